/* A file that keeps printf and the runtime's calls as they are. */
#define KPRINTF_NO_HOOKS
#include <kprintf.h>

#include "other_files.h"

static __global__ void print_line(unsigned line) { kprintf("0 %u\n", line); }

void print_without_hooks(unsigned line) { print_line<<<1, 1>>>(line); }

/* A file whose device printing compiles to nothing. */
#define KPRINTF_DISABLE
#include <kprintf.h>

#include "other_files.h"

static __global__ void print_line()
{
#ifndef STANDIN /* which has no device pass to remove them from */
    printf("disabled printf %d\n", 1);
    kprintf("disabled kprintf %d\n", 2);
#endif
}

void print_disabled(void) { print_line<<<1, 1>>>(); }

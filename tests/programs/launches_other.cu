/* A device function that another file calls. */
#include <kprintf.h>

__device__ void print_from_another_file(unsigned line) { printf("%u %u\n", threadIdx.x, line); }

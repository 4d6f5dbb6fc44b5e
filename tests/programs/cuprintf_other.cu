/* A second file that includes cuPrintf.cu. */
#include "cuPrintf.cu"

static __global__ void print_here() { cuPrintf("second file\n"); }

void print_from_second_file(void) { print_here<<<1, 1>>>(); }

/* A small program that uses each device call, for builds under many options. */
#ifdef NEIGHBOURS_BEFORE
#include "neighbours.h"
#endif

#include <kprintf.h>

#ifdef NEIGHBOURS_AFTER
#include "neighbours.h"
#endif

#include <cstdio>

#if !defined(NEIGHBOURS_BEFORE) && !defined(NEIGHBOURS_AFTER)
/* Names that the system's headers would take. */
__attribute__((unused)) static int signal, link, pause, open;
#endif

__global__ void kernel(const char *text, int number)
{
    if (threadIdx.x == blockDim.x - 1) {
        std::printf("native %d\n", number);
        printf("diverted %zu\n", sizeof number);
        kprintf("typed %s %.1f\n", text ? text : "text", 1.5f);
    }
}

int main()
{
    kernel<<<1, 1024>>>(0, 1);
    cudaError_t status = cudaStreamSynchronize(0);
    fputs("synchronised\n", stdout);
    return status != cudaSuccess;
}

/* The other ways to launch, which only a GPU has. Built with -rdc. */
#include <kprintf.h>

#include "scenario.h"

#include <cooperative_groups.h>

/* The capture is the program's first launch, so kprintf is set up inside it. */
SCENARIO(graph)
{
    cudaStream_t stream;
    cudaGraph_t captured;
    cudaGraphExec_t replay;
    CHECK(cudaStreamCreate(&stream) || cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    launch_numbered(250, 0, 40, 0, stream);
    CHECK(cudaStreamEndCapture(stream, &captured) ||
          cudaGraphInstantiateWithFlags(&replay, captured, 0));
    for (int round = 0; round < 3; round++) {
        CHECK(cudaGraphLaunch(replay, stream) || cudaStreamSynchronize(stream));
        mark("replayed\n");
        if (round == 1)
            kprintf_end();
    }
}

__global__ void print_in_step(unsigned lines)
{
    for (unsigned line = 0; line < lines; line++) {
        printf("%u %u\n", global_thread(), line);
        cooperative_groups::this_grid().sync();
    }
}

SCENARIO(cooperative)
{
    unsigned lines = 100;
    void *arguments[] = {&lines};
    CHECK(cudaLaunchCooperativeKernel((const void *)print_in_step, 20, 250, arguments));
}

SCENARIO(by_function)
{
    unsigned zero = 0, lines = 40;
    void *arguments[] = {&zero, &zero, &lines};
    CHECK(cudaLaunchKernel(print_numbered, 1, 250, arguments));
}

SCENARIO(extended)
{
    cudaLaunchConfig_t config = cudaLaunchConfig_t();
    config.gridDim = 1;
    config.blockDim = 250;
    CHECK(cudaLaunchKernelEx(&config, print_numbered, 0u, 0u, 40u));
}

__global__ void launch_children() { print_numbered<<<1, 250>>>(threadIdx.x * 250, 0, 40); }

SCENARIO(nested) { launch_children<<<1, 4>>>(); }

__device__ void print_from_another_file(unsigned line);

/* The bound limits the registers, also of what the kernel calls. */
__global__ void __launch_bounds__(1024) call_another_file()
{
    for (unsigned line = 0; line < 40; line += 2) {
        printf("%u %u\n", threadIdx.x, line);
        print_from_another_file(line + 1);
    }
}

SCENARIO(linked) { call_another_file<<<1, 1024>>>(); }

/* When text appears, and that none is lost on the way. */
#include <kprintf.h>

#include "scenario.h"

#include <pthread.h>

__global__ void hello(float f) { printf("Hello thread %d, f=%f\n", threadIdx.x, f); }

SCENARIO(reset_only)
{
    hello<<<1, 1>>>(1.2345f);
    cudaDeviceReset();
    _Exit(0);
}

SCENARIO(no_call) { hello<<<1, 1>>>(1.2345f); }

/* %zu takes the call off native printf, which would otherwise do the flushing. */
__global__ void say(int number) { printf("%zu\n", (size_t)number); }

SCENARIO(flush_points)
{
    cudaStream_t stream;
    cudaEvent_t event;
    int *on_device, value;
    CHECK(cudaMalloc(&on_device, sizeof value) || cudaStreamCreate(&stream) ||
          cudaEventCreate(&event));
    say<<<1, 1>>>(1);
    CHECK(cudaDeviceSynchronize());
    mark("device\n");
    say<<<1, 1, 0, stream>>>(2);
    CHECK(cudaStreamSynchronize(stream));
    mark("stream\n");
    say<<<1, 1>>>(3);
    CHECK(cudaEventRecord(event) || cudaEventSynchronize(event));
    mark("event\n");
    say<<<1, 1>>>(4);
    CHECK(cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost));
    mark("copy\n");
    say<<<1, 1>>>(5);
    CHECK(kprintf_flush());
    mark("flush\n");
    say<<<1, 1>>>(6);
    kprintf_end();
    mark("end\n");
}

#if CUDART_VERSION >= 10000
static void mark_callback(void *) { mark("callback\n"); }

SCENARIO(query_and_callback)
{
    say<<<1, 1>>>(1);
    while (cudaStreamQuery(0) == cudaErrorNotReady)
        usleep(100);
    mark("query\n");
    say<<<1, 1>>>(2);
    CHECK(cudaLaunchHostFunc(0, mark_callback, NULL));
}
#endif

/* Parameters: threads; lines from each. */
SCENARIO(numbered)
{
    launch_numbered(parameter(0), 0, parameter(1));
    CHECK(cudaDeviceSynchronize());
}

/* The same, and then the peak memory in kB on stderr. */
SCENARIO(soak)
{
    numbered();
    report_peak_memory();
}

SCENARIO(rounds)
{
    for (unsigned round = 0; round < parameter(0); round++) {
        launch_numbered(4, round, 1);
        CHECK(round % 2 ? kprintf_flush() : cudaDeviceSynchronize());
        REQUIRE(lseek(STDOUT_FILENO, 0, SEEK_CUR) >= 16 * ((off_t)round + 1));
    }
}

/* Lanes part ways, use several formats, and pass strings of different lengths. */
__global__ void print_divergent(unsigned lines)
{
    for (unsigned line = 0; line < lines; line++) {
        unsigned choice = (threadIdx.x * 7 + line) % 5;
        if (choice < 2)
            printf("%u %u\n", global_thread(), line);
        else if (choice < 4)
            printf("%u %u%s\n", global_thread(), line,
                   &"                                "[threadIdx.x % 32]);
        else
            kprintf("%u %.0f\n", global_thread(), (float)line);
    }
}

SCENARIO(divergent) { print_divergent<<<parameter(0) / 50, 50>>>(parameter(1)); }

__global__ void print_from_few(unsigned line, unsigned every)
{
    unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
    if (block % every == every - 1 && threadIdx.x == blockDim.x - 1 &&
        threadIdx.y == blockDim.y - 1)
        printf("%u %u\n", block / every, line);
}

/* Ten threads print in each launch, never thread 0, and nothing is flushed in between. */
SCENARIO(shapes)
{
    print_from_few<<<10, 2>>>(0, 1);
    print_from_few<<<dim3(500, 40), dim3(8, 4)>>>(1, 2000);
    print_from_few<<<dim3(2, 10), 512>>>(2, 2);
}

/* Parameters: threads in each stream; lines from each. */
SCENARIO(two_streams)
{
    cudaStream_t first, second;
    CHECK(cudaStreamCreate(&first) || cudaStreamCreate(&second));
    for (unsigned round = 0; round < 4; round++) {
        unsigned lines = parameter(1) / 4;
        launch_numbered(parameter(0), round * lines, lines, 0, first);
        launch_numbered(parameter(0), round * lines, lines, parameter(0), second);
        CHECK(cudaStreamSynchronize(first));
    }
}

enum { HOST_THREADS = 8, THREADS_EACH = 50 };

static void *launch_rounds(void *argument)
{
    unsigned index = (unsigned)(size_t)argument;
    cudaStream_t stream;
    int devices;
    CHECK(cudaGetDeviceCount(&devices) || cudaSetDevice((int)index % devices) ||
          cudaStreamCreate(&stream));
    for (unsigned round = 0; round < parameter(0); round++) {
        launch_numbered(THREADS_EACH, round * 5, 5, index * THREADS_EACH, stream);
        if (round % 4 == index % 4)
            CHECK(index % 3 == 0   ? cudaDeviceSynchronize()
                  : index % 3 == 1 ? cudaStreamSynchronize(stream)
                                   : kprintf_flush());
        if (round % 16 == 15 && index == 0)
            kprintf_end();
    }
    return NULL;
}

/* Spreads over all the devices that there are. */
SCENARIO(host_threads)
{
    pthread_t threads[HOST_THREADS];
    for (size_t i = 0; i < HOST_THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, launch_rounds, (void *)i));
    for (size_t i = 0; i < HOST_THREADS; i++)
        CHECK(pthread_join(threads[i], NULL));
}

__global__ void print_in_parts()
{
    printf("block %u", blockIdx.x);
    printf(" thread %u", threadIdx.x);
    printf(" done\n");
}

SCENARIO(line_in_parts)
{
    print_in_parts<<<parameter(0), parameter(1)>>>();
    print_in_parts<<<1, 1>>>();
}

__global__ void print_place()
{
    printf("%u,%u,%u %u,%u,%u\n", blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
           threadIdx.z);
}

SCENARIO(places)
{
    print_place<<<dim3(300, 300), dim3(2, 1, 3)>>>();
    CHECK(cudaDeviceSynchronize());
}

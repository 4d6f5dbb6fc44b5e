/* What the include costs a program that prints little. Built with and without -DNATIVE; prints
 * "name value" lines on stderr. */
#ifndef NATIVE
#include <kprintf.h>
#endif

#include "measure.h"

__global__ void trivial(int value)
{
    if (value)
        printf("value %d\n", value);
}

/* Its print is never taken. */
__global__ void hot(float *values, int steps)
{
    float x = values[blockIdx.x * blockDim.x + threadIdx.x], y = 1;
    for (int step = 0; step < steps; step++) {
        x = x * 0.999f + y;
        y = y * 0.5f + 0.25f;
        if (x < 0)
            printf("step %d: x = %f\n", step, x);
    }
    values[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

static void show(const char *name, double value) { fprintf(stderr, "%s %.3f\n", name, value); }

static void time_start(void)
{
    CHECK(cudaFree(NULL));
    double memory = peak_megabytes(), start = milliseconds();
    trivial<<<1, 1>>>(1);
    CHECK(cudaDeviceSynchronize());
    show("first-launch-ms", milliseconds() - start);
    show("memory-MB", peak_megabytes() - memory);
}

static void time_silent_launch(void)
{
    double times[MOST_RUNS];
    for (int run = 0; run < MOST_RUNS; run++) {
        double start = milliseconds();
        for (int i = 0; i < 100; i++) {
            trivial<<<1, 1>>>(0);
            CHECK(cudaDeviceSynchronize());
        }
        times[run] = (milliseconds() - start) * 10;
    }
    show("silent-launch-and-sync-us", median(times, MOST_RUNS));
}

static void time_hot_kernel(void)
{
    enum { THREADS = 1 << 22, RUNS = 9 };
    double times[RUNS];
    float *values;
    CHECK(cudaMalloc(&values, THREADS * sizeof *values));
    CHECK(cudaMemset(values, 0x3f, THREADS * sizeof *values));
    for (int run = 0; run < RUNS; run++) {
        double start = milliseconds();
        hot<<<THREADS / 256, 256>>>(values, 4000);
        CHECK(cudaDeviceSynchronize());
        times[run] = milliseconds() - start;
    }
    show("hot-kernel-ms", median(times, RUNS));
}

static void time_idling(void)
{
    usleep(300000);
    double start = milliseconds_on(CLOCK_PROCESS_CPUTIME_ID);
    usleep(1000000);
    show("idle-cpu-percent", (milliseconds_on(CLOCK_PROCESS_CPUTIME_ID) - start) / 10);
}

int main(void)
{
    cudaFuncAttributes attributes;
    time_start();
    time_silent_launch();
    time_hot_kernel();
    time_idling();
    CHECK(cudaFuncGetAttributes(&attributes, trivial));
    show("registers", attributes.numRegs);
    show("stack-bytes", (double)attributes.localSizeBytes);
    CHECK(cudaFuncGetAttributes(&attributes, hot));
    show("hot-kernel-registers", attributes.numRegs);
    return 0;
}

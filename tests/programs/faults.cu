/* Printing from programs that are failing. */
#include <kprintf.h>

#include "scenario.h"

#include <assert.h>
#include <signal.h>

enum fault { TRAP, ILLEGAL_ADDRESS, ASSERTION, SHARED_OUT_OF_BOUNDS };

static __device__ void fail(unsigned kind)
{
#ifdef STANDIN
    (void)kind;
    standin_trap();
#else
    extern __shared__ int missing[];
    if (kind == ILLEGAL_ADDRESS)
        *(volatile int *)(size_t)(kind * 8) = 1;
#if __CUDA_ARCH__ >= 200
    assert(kind != ASSERTION);
#endif
    if (kind == SHARED_OUT_OF_BOUNDS)
        ((volatile int *)missing)[kind << 20] = 1;
    if (kind == TRAP)
        asm volatile("trap;");
#endif
}

__global__ void print_then_fail(unsigned kind)
{
    printf("before the fault %d\n", 1);
    fail(kind);
}

SCENARIO(fault)
{
    print_then_fail<<<1, 1>>>(parameter(0));
    REQUIRE(cudaDeviceSynchronize() != cudaSuccess);
    mark("synchronised\n");
    REQUIRE(cudaGetLastError() != cudaSuccess && kprintf_flush() != cudaSuccess);
}

SCENARIO(fault_then_exit) { print_then_fail<<<1, 1>>>(parameter(0)); }

/* Each thread notes in host memory how many of its calls have returned. */
__global__ void print_until_fault(volatile unsigned *completed, unsigned kind, unsigned lines)
{
    for (unsigned line = 0; line < lines; line++) {
        printf("%u %u\n", global_thread(), line);
        completed[global_thread()] = line + 1;
        if (blockIdx.x == gridDim.x / 2 && threadIdx.x == 5 && line == lines / 2)
            fail(kind);
    }
}

#if CUDART_VERSION >= 4000
static void *mapped_pages(size_t size)
{
    static void *pages;
    CHECK(posix_memalign(&pages, 4096, size));
    memset(pages, 0, size);
    CHECK(cudaHostRegister(pages, size, cudaHostRegisterMapped));
    return pages;
}

/* Parameters: the fault; blocks of 128; lines from each thread. The counts go to descriptor 3. */
SCENARIO(fault_amid_printing)
{
    size_t size = sizeof(unsigned) * 128 * parameter(1);
    unsigned *completed = (unsigned *)mapped_pages(size);
    print_until_fault<<<parameter(1), 128>>>(completed, parameter(0), parameter(2));
    REQUIRE(cudaDeviceSynchronize() != cudaSuccess);
    REQUIRE(write(3, completed, size) == (ssize_t)size);
    _Exit(0);
}
#endif

__global__ void print_then_spin(unsigned *never_set)
{
    printf("first\n");
    printf("second %zu\n", sizeof(int));
    while (!*(volatile unsigned *)never_set)
#ifdef STANDIN
        usleep(10000)
#endif
            ;
}

static void launch_spinner(void)
{
    unsigned zero = 0, *never_set;
    CHECK(cudaMalloc(&never_set, sizeof zero) ||
          cudaMemcpy(never_set, &zero, sizeof zero, cudaMemcpyHostToDevice));
    print_then_spin<<<1, 1>>>(never_set);
}

/* The alarm ends the program with no chance to flush. */
SCENARIO(hang)
{
    launch_spinner();
    alarm(2);
    cudaDeviceSynchronize();
}

SCENARIO(exit_while_running) { launch_spinner(); }

SCENARIO(bad_launch)
{
    for (int i = 0; i < 3; i++)
        print_numbered<<<1, 2048>>>(0, 0, 1);
    REQUIRE(cudaGetLastError() != cudaSuccess);
    CHECK(cudaGetLastError());
}

#if KPRINTF_ARCH
#define device_state() (kprintf_file_link()->state)
#else /* the host pass only parses the kernels */
#define device_state() ((kprintf_state *)0)
#define KPRINTF_STORE64(place, value) ((place) = (value))
#endif

/* Prints, overwrites some of its own records, and prints on. */
__global__ void print_and_overwrite(unsigned lines, unsigned long long garbage)
{
    kprintf_state *state = device_state();
    for (unsigned line = 0; line < lines; line++) {
        printf("0 %u\n", line);
        if (line != 4)
            continue;
        unsigned share = 0;
        while (state->shares.words &&
               (!state->shares.shares[share].owner || state->shares.shares[share].sequence))
            share++;
        kprintf_word *words = state->ring.words ? state->ring.words
                              : state->cursor.words
                                  ? state->cursor.words
                                  : state->shares.words + (size_t)share * KPRINTF_SHARE_WORDS;
        for (unsigned i = 8; i < 18; i++) /* the second and third records */
            KPRINTF_STORE64(words[i], garbage);
    }
}

/* Parameters: the lines; the garbage. */
SCENARIO(overwritten)
{
    print_and_overwrite<<<1, 1>>>(parameter(0), parameter(1) * 0x0101010101010101ull);
    CHECK(cudaDeviceSynchronize());
    launch_numbered(1, parameter(0), 1);
}

__global__ void move_cursors(unsigned long long position)
{
    device_state()->ring.reserved = device_state()->ring.known_read = position;
}

/* Starts the ring just short of 2^32 words. */
SCENARIO(past_32_bits)
{
#ifndef __CUDA_ARCH__
    const unsigned long long start = (1ull << 32) - 1000;
    CHECK(kprintf_init());
    kprintf_session *session = kprintf_get_session();
    pthread_mutex_lock(&session->drain.lock);
    session->devices->ring.head = session->devices->ring.source.head = start;
    pthread_mutex_unlock(&session->drain.lock);
#else
    const unsigned long long start = 0;
#endif
    move_cursors<<<1, 1>>>(start);
    launch_numbered(250, 0, 400);
}

/* Stops the heartbeat, as a profiler's replay does, until the kernel has given up. */
SCENARIO(silent_host)
{
#ifndef __CUDA_ARCH__
    CHECK(kprintf_init());
    kprintf_drain *drain = &kprintf_get_session()->drain;
    launch_numbered(250, 0, 100);
    pthread_mutex_lock(&drain->lock);
    CHECK(kprintf_synchronize());
    pthread_mutex_unlock(&drain->lock);
#endif
    CHECK(cudaDeviceSynchronize());
    launch_numbered(250, 100, 100);
}

/* For STANDIN_FAIL: touches every part, and asks only that the program's own calls succeed. */
SCENARIO(survive)
{
    launch_numbered(50, 0, 100);
    CHECK(cudaDeviceSynchronize() || cudaGetLastError());
    launch_numbered(50, 100, 1);
    kprintf_end();
    CHECK(cudaGetLastError());
    launch_numbered(50, 101, 1);
}

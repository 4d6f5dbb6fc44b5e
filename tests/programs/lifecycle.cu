/* Several files, setting up and ending, resets, forks and exits. */
#include <kprintf.h>

#include "other_files.h"
#include "scenario.h"

#include <pthread.h>
#include <sys/wait.h>

static void print_line(unsigned line) { launch_numbered(1, line, 1); }

SCENARIO(several_files)
{
    for (unsigned line = 1; line < 30; line += 3) {
        print_line(line - 1);
        print_after_macro(line);
        print_without_hooks(line + 1);
        print_disabled();
    }
}

SCENARIO(macro_before) { print_after_macro(0); }

SCENARIO(explicit_calls)
{
    CHECK(kprintf_init());
    print_without_hooks(0);
    CHECK(kprintf_flush());
    mark("flushed\n");
}

SCENARIO(never_set_up)
{
    print_without_hooks(0);
    synchronize_without_header();
    CHECK(kprintf_flush());
}

SCENARIO(any_order)
{
    kprintf_end();
    CHECK(kprintf_flush() || kprintf_init() || kprintf_init());
    for (unsigned line = 0; line < 6; line += 2) {
        print_line(line);
        kprintf_end();
        kprintf_end();
        print_line(line + 1);
        CHECK(line ? cudaDeviceReset() : kprintf_flush());
        CHECK(kprintf_flush());
    }
    CHECK(cudaGetLastError());
}

/* Parameters: threads; lines from each. */
SCENARIO(fifo_taken)
{
    print_without_header();
    launch_numbered(parameter(0), 0, parameter(1));
    CHECK(cudaDeviceSynchronize());
    CHECK(last_error_without_header());
}

/* The FIFO cannot be raised, so one of our calls fails while the program's error is pending. */
SCENARIO(pending_error)
{
    print_without_header();
    cudaError_t error = cudaSetDevice(1000);
    print_line(0);
    CHECK(cudaDeviceSynchronize());
    REQUIRE(error != cudaSuccess && cudaGetLastError() == error);
    CHECK(cudaGetLastError());
}

/* Parameter: whether the lines are flushed before the reset. */
SCENARIO(reset_elsewhere)
{
    for (unsigned round = 0; round < 3; round++) {
        launch_numbered(250, round * 40, 40);
        if (parameter(0) || round == 2)
            CHECK(cudaDeviceSynchronize());
        else
            synchronize_without_header();
        reset_without_header();
    }
    CHECK(cudaGetLastError());
}

SCENARIO(sync_elsewhere)
{
    launch_numbered(250, 0, 40);
    synchronize_without_header();
}

SCENARIO(forked)
{
    int status;
    launch_numbered(250, 0, 40);
    synchronize_without_header();
    pid_t child = fork();
    if (child == 0)
        exit(0);
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static void *exit_now(void *) { exit(0); }

SCENARIO(exit_from_thread)
{
    pthread_t thread;
    launch_numbered(250, 0, 40);
    CHECK(pthread_create(&thread, NULL, exit_now, NULL));
    pthread_join(thread, NULL);
}

static void print_last(void) { print_line(1); }

/* The handler is registered before ours, and so runs after it. */
SCENARIO(print_in_exit_handler)
{
    print_without_header();
    CHECK(atexit(print_last));
    print_line(0);
}

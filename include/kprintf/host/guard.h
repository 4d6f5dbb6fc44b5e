/* Keeps our CUDA calls out of the program's last error and out of its stream captures. */
#ifndef KPRINTF_HOST_GUARD_H
#define KPRINTF_HOST_GUARD_H

#include "toolkit.h"

/* The runtime cannot be given an error back. If one of ours has replaced the program's, the hooks
 * on cudaGetLastError and cudaPeekAtLastError change it back. */
typedef struct kprintf_displaced_error {
    cudaError_t ours, theirs;
} kprintf_displaced_error;

KPRINTF_ONE_COPY __thread kprintf_displaced_error KPRINTF_VERSIONED(displaced);

typedef struct kprintf_guard {
    cudaError_t pending;
    int capture_mode;
} kprintf_guard;

KPRINTF_HOST cudaError_t kprintf_programs_error(cudaError_t seen, kprintf_bool clear)
{
    kprintf_displaced_error *displaced = &KPRINTF_VERSIONED(displaced);
    cudaError_t error = seen == displaced->ours ? displaced->theirs : seen;
    if (clear)
        displaced->ours = displaced->theirs = cudaSuccess;
    return error;
}

KPRINTF_HOST kprintf_guard kprintf_enter_guard(void)
{
    kprintf_guard guard;
    guard.pending = KPRINTF_REAL(KPRINTF_LOOK_AT_ERROR)();
    guard.capture_mode = KPRINTF_RELAXED_CAPTURE;
    kprintf_swap_capture_mode(&guard.capture_mode);
    return guard;
}

KPRINTF_HOST void kprintf_leave_guard(kprintf_guard guard)
{
    cudaError_t now, theirs;
    kprintf_swap_capture_mode(&guard.capture_mode);
    now = KPRINTF_REAL(KPRINTF_LOOK_AT_ERROR)();
    if (now == guard.pending && CUDART_VERSION >= 3020)
        return;
    theirs = kprintf_programs_error(guard.pending, 1);
    if (!theirs || CUDART_VERSION < 3020) {
        KPRINTF_REAL(cudaGetLastError)();
        now = cudaSuccess;
    }
    KPRINTF_VERSIONED(displaced).ours = now;
    KPRINTF_VERSIONED(displaced).theirs = theirs;
}

#endif

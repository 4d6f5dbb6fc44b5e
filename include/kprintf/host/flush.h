/* What happens at a launch and at a flush point. */
#ifndef KPRINTF_HOST_FLUSH_H
#define KPRINTF_HOST_FLUSH_H

#include "fixed.h"

#define KPRINTF_NOT_IDLE (~0ull)

/* What a call of the program's has waited for. */
typedef enum kprintf_wait {
    KPRINTF_WAITED_FOR_DEVICE,
    KPRINTF_WAITED_FOR_PART, /* a stream, an event or a copy */
    KPRINTF_ONLY_LOOKED      /* a query, which must not block on kernels */
} kprintf_wait;

/* Null without a usable device. Runs under a guard. */
KPRINTF_HOST kprintf_device *kprintf_current_device(kprintf_session *session, cudaError_t *status)
{
    int ordinal = 0;
    kprintf_device *device;
    *status = cudaGetDevice(&ordinal);
    device = *status ? NULL : kprintf_get_device(session, ordinal);
    if (!device && !*status)
        *status = cudaErrorMemoryAllocation;
    return device;
}

/* Binds the current device, and returns it if there is one. */
KPRINTF_HOST kprintf_device *kprintf_prepare(kprintf_bool launching, cudaError_t *status)
{
    kprintf_session *session = kprintf_get_session();
    kprintf_guard guard = kprintf_enter_guard();
    kprintf_device *device = kprintf_current_device(session, status);
    if (device) {
        pthread_mutex_lock(&device->lock);
        *status = kprintf_bind(session, device);
        if (launching) {
            device->binding.unread = device->binding.has_fixed;
            KPRINTF_POKE(device->launches_begun, device->launches_begun + 1);
        }
        kprintf_note_launch(&session->drain, &device->ring);
        pthread_mutex_unlock(&device->lock);
    }
    kprintf_leave_guard(guard);
    return device;
}

KPRINTF_HOST kprintf_device *kprintf_before_launch(void)
{
    cudaError_t ignored;
    return kprintf_prepare(1, &ignored);
}

/* A launch that fails unnoticed looks like a printf that does not work, so it is reported. */
KPRINTF_HOST cudaError_t kprintf_after_launch(kprintf_device *device, cudaError_t status)
{
    if (device)
        __atomic_fetch_add(&device->launches_made, 1, __ATOMIC_RELEASE);
    if (status && __atomic_exchange_n(&KPRINTF_VERSIONED(session).last_launch_error, (int)status,
                                      __ATOMIC_RELAXED) != (int)status)
        kprintf_report(KPRINTF_EVERY_TIME, "a kernel launch failed: %s",
                       cudaGetErrorString(status));
    return status;
}

/* Taken before a sync. If it is the same afterwards, and not KPRINTF_NOT_IDLE, no thread has
 * launched meanwhile. */
KPRINTF_HOST kprintf_u64 kprintf_launch_ticket(kprintf_device *device)
{
    kprintf_u64 made = KPRINTF_PEEK(device->launches_made);
    return KPRINTF_PEEK(device->launches_begun) == made ? made : KPRINTF_NOT_IDLE;
}

/* From here to kprintf_quiesce, the device's lock is held, under a guard. */

/* The device is idle: clears up after writers that gave up, and lets calls go native again. */
KPRINTF_HOST void kprintf_tidy_ring(kprintf_session *session, kprintf_device *device,
                                    kprintf_bool gap)
{
    kprintf_state *state = device->binding.state;
    kprintf_u64 skipped = kprintf_take_skipped(&session->drain, &device->ring);
    const kprintf_word zero = 0;
    kprintf_ring_state ring;
    KPRINTF_POKE(device->ring.may_print_natively, 0);
    if ((gap || skipped) && !kprintf_download(device->stream, &ring, &state->ring, sizeof ring)) {
        kprintf_settle_ring(&session->drain, &device->ring, ring.reserved);
        skipped += kprintf_take_skipped(&session->drain, &device->ring);
        if (ring.dropped) {
            kprintf_report(KPRINTF_EVERY_TIME,
                           "%llu messages were dropped while the host was stopped; "
                           "raise KPRINTF_BUFFER_SIZE",
                           (kprintf_u64)ring.dropped);
            skipped = ring.dropped = ring.silent_asks = 0;
            kprintf_upload(device->stream, &state->ring, &ring, sizeof ring);
        }
    }
    kprintf_report_damage(skipped);
    if (!KPRINTF_PEEK(device->ring.not_before))
        return;
    kprintf_release(session, KPRINTF_DIVERTED_TEXT); /* before a native line can overtake it */
    if (!kprintf_upload(device->stream, &state->native_used, &zero, sizeof zero))
        kprintf_set_follows_native(&session->drain, &device->ring, 1);
}

/* After an error: if it has killed the context, saves what the ring holds. Only such an error
 * comes back at every call. */
KPRINTF_HOST void kprintf_check_for_fault(kprintf_session *session, kprintf_device *device)
{
    if (device->binding.state && !device->binding.dead && kprintf_is_still_bound(device) &&
        KPRINTF_REAL(cudaStreamSynchronize)(device->stream) &&
        KPRINTF_REAL(cudaStreamSynchronize)(device->stream)) {
        kprintf_close_ring(session, device, 1);
        device->binding.dead = 1;
    }
}

/* Waits for the current device, and submits all its output. */
KPRINTF_HOST cudaError_t kprintf_quiesce(kprintf_session *session, kprintf_device *device)
{
    cudaError_t status;
    while (kprintf_launch_ticket(device) == KPRINTF_NOT_IDLE)
        kprintf_libc_usleep(10);
    kprintf_notice_reset(session, device);
    status = kprintf_synchronize();
    if (status)
        kprintf_check_for_fault(session, device);
    kprintf_display_buffers(session, device, status);
    if (device->pages) {
        kprintf_bool gap = kprintf_catch_up(&session->drain, &device->ring, KPRINTF_WRITERS_IDLE);
        if (!status)
            kprintf_tidy_ring(session, device, gap);
    }
    return status;
}

/* Submits the output of the work that the program has waited for. A ticket says that this was all
 * of the device's. Makes CUDA calls only for 1.x, diverted calls and trouble. */
KPRINTF_HOST void kprintf_collect(kprintf_session *session, kprintf_device *device,
                                  kprintf_bool may_block, kprintf_u64 ticket, cudaError_t status)
{
    kprintf_bool idle = ticket != KPRINTF_NOT_IDLE && !status, gap = 0;
    kprintf_guard guard = kprintf_enter_guard();
    pthread_mutex_lock(&device->lock);
    if (device->binding.unread && may_block)
        kprintf_quiesce(session, device);
    else if (status)
        kprintf_check_for_fault(session, device);
    idle = idle && ticket == kprintf_launch_ticket(device);
    pthread_mutex_unlock(&device->lock);

    gap = kprintf_catch_up(&session->drain, &device->ring,
                           idle ? KPRINTF_WRITERS_IDLE : KPRINTF_WRITERS_LIVE);

    pthread_mutex_lock(&device->lock);
    idle = idle && ticket == kprintf_launch_ticket(device) && device->pages;
    if (idle && (gap || KPRINTF_PEEK(device->ring.not_before)))
        kprintf_notice_reset(session, device);
    if (idle && device->pages)
        kprintf_tidy_ring(session, device, gap);
    pthread_mutex_unlock(&device->lock);
    if (gap && !idle)
        kprintf_catch_up(&session->drain, &device->ring, KPRINTF_WRITERS_LIVE);
    kprintf_leave_guard(guard);
}

typedef struct kprintf_sync {
    kprintf_wait wait;
    kprintf_device *device; /* the current one, if it has been used */
    kprintf_u64 ticket;
} kprintf_sync;

KPRINTF_HOST kprintf_sync kprintf_before_sync(kprintf_wait wait)
{
    kprintf_session *session = &KPRINTF_VERSIONED(session);
    kprintf_sync sync;
    int ordinal = 0;
    sync.wait = wait;
    sync.device = NULL;
    /* If this fails, so does the program's own call. */
    if (KPRINTF_PEEK(session->devices) && !cudaGetDevice(&ordinal))
        sync.device = kprintf_find_device(session, ordinal);
    sync.ticket = sync.device && wait == KPRINTF_WAITED_FOR_DEVICE
                      ? kprintf_launch_ticket(sync.device)
                      : KPRINTF_NOT_IDLE;
    return sync;
}

/* A stream or event may belong to any device, so all of them are collected. */
KPRINTF_HOST cudaError_t kprintf_after_sync(kprintf_sync sync, cudaError_t status)
{
    kprintf_session *session = &KPRINTF_VERSIONED(session);
    if (status == cudaErrorNotReady || !KPRINTF_PEEK(session->devices))
        return status;
    KPRINTF_EACH_DEVICE (device, session) {
        if (device == sync.device)
            kprintf_collect(session, device, sync.wait != KPRINTF_ONLY_LOOKED, sync.ticket, status);
        else if (sync.wait != KPRINTF_WAITED_FOR_DEVICE)
            kprintf_collect(session, device, 0, KPRINTF_NOT_IDLE, status);
    }
    kprintf_release(session, KPRINTF_SYNCED_TEXT);
    return status;
}

/* Runs on the driver's thread before a host callback, where CUDA calls and sinks are forbidden. */
KPRINTF_HOST void kprintf_before_callback(void *unused)
{
    kprintf_session *session = &KPRINTF_VERSIONED(session);
    kprintf_chunk nothing;
    (void)unused;
    memset(&nothing, 0, sizeof nothing);
    KPRINTF_EACH_DEVICE (device, session)
        kprintf_catch_up(&session->drain, &device->ring, KPRINTF_WRITERS_LIVE);
    /* The driver has just written the native lines. */
    pthread_mutex_lock(&session->output.lock);
    session->output.not_before = 0;
    pthread_mutex_unlock(&session->output.lock);
    kprintf_submit(&session->output, &nothing, 0);
}

#endif

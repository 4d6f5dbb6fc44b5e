/* The calls that act on every device: flush, end, a change of sink, reset and exit. */
#ifndef KPRINTF_HOST_CONTROL_H
#define KPRINTF_HOST_CONTROL_H

#include "flush.h"

/* How long exit waits for a kernel that prints nothing new. */
#ifndef KPRINTF_EXIT_PATIENCE
#define KPRINTF_EXIT_PATIENCE (10 * KPRINTF_SECOND)
#endif

typedef cudaError_t kprintf_device_action(kprintf_session *session, kprintf_device *device);

/* Runs the action on each device in use, with it current and locked. Returns the first error. */
KPRINTF_HOST cudaError_t kprintf_on_each_device(kprintf_session *session,
                                                kprintf_device_action *act)
{
    cudaError_t first_error = cudaSuccess;
    KPRINTF_EACH_DEVICE (device, session) {
        pthread_mutex_lock(&device->lock);
        if (device->binding.files) {
            kprintf_guard guard = kprintf_enter_guard();
            int current = 0;
            cudaError_t status = cudaGetDevice(&current);
            kprintf_bool switched = !status && current != device->ordinal;
            if (switched)
                status = cudaSetDevice(device->ordinal);
            if (status)
                kprintf_report(KPRINTF_CANNOT_SET_UP, "cannot reach device %d: %s", device->ordinal,
                               cudaGetErrorString(status));
            else
                status = act(session, device);
            if (switched)
                cudaSetDevice(current);
            first_error = first_error ? first_error : status;
            kprintf_leave_guard(guard);
        }
        pthread_mutex_unlock(&device->lock);
    }
    return first_error;
}

/* Waits without the lock first, so that other threads can go on launching. */
KPRINTF_HOST cudaError_t kprintf_flush_device(kprintf_session *session, kprintf_device *device)
{
    kprintf_u64 ticket = kprintf_launch_ticket(device);
    cudaError_t status;
    if (device->binding.has_fixed)
        return kprintf_quiesce(session, device);
    pthread_mutex_unlock(&device->lock);
    status = kprintf_synchronize();
    kprintf_collect(session, device, 1, ticket, status);
    pthread_mutex_lock(&device->lock);
    return status;
}

KPRINTF_HOST cudaError_t kprintf_end_device(kprintf_session *session, kprintf_device *device)
{
    cudaError_t status = kprintf_quiesce(session, device);
    kprintf_unbind(session, device);
    return status;
}

KPRINTF_HOST cudaError_t kprintf_reroute_device(kprintf_session *session, kprintf_device *device)
{
    kprintf_notice_reset(session, device);
    return device->binding.state ? kprintf_upload_policy(session, device, sizeof(kprintf_word))
                                 : cudaSuccess;
}

/* Prints all that is held, and returns the first CUDA or write error. */
KPRINTF_HOST cudaError_t kprintf_display(FILE *file, kprintf_bool show_ids)
{
    kprintf_session *session = kprintf_get_session();
    kprintf_stream *stream = &session->output.stream;
    cudaError_t status = kprintf_on_each_device(session, kprintf_flush_device);
    kprintf_release_to(session, KPRINTF_ALL_TEXT, file, show_ids);
    kprintf_flush_stream(stream);
    if (__atomic_exchange_n(&stream->failed, 0, __ATOMIC_ACQ_REL) && !status)
        return KPRINTF_WRITE_ERROR;
    return status;
}

KPRINTF_HOST cudaError_t kprintf_init(void)
{
    cudaError_t status;
    kprintf_prepare(0, &status);
    return status;
}

KPRINTF_HOST cudaError_t kprintf_flush(void)
{
    cudaError_t set_up = kprintf_init(), status = kprintf_display(NULL, 0);
    return status ? status : set_up;
}

KPRINTF_HOST void kprintf_end_with(kprintf_device_action *end_device)
{
    kprintf_session *session = kprintf_get_session();
    kprintf_on_each_device(session, end_device);
    kprintf_release(session, KPRINTF_ALL_TEXT);
    kprintf_flush_stream(&session->output.stream);
    kprintf_stop_drain(&session->drain);
}

KPRINTF_HOST void kprintf_end(void) { kprintf_end_with(kprintf_end_device); }

KPRINTF_HOST void kprintf_store_sink(kprintf_output *output, kprintf_sink *sink, void *user)
{
    pthread_mutex_lock(&output->lock);
    output->sink = sink;
    output->user = user;
    pthread_mutex_unlock(&output->lock);
}

KPRINTF_HOST void kprintf_set_sink(kprintf_sink *sink, void *user)
{
    kprintf_session *session = kprintf_get_session();
    kprintf_on_each_device(session, kprintf_flush_device);
    kprintf_release(session, KPRINTF_SYNCED_TEXT);
    kprintf_store_sink(&session->output, sink, user);
    kprintf_on_each_device(session, kprintf_reroute_device);
}

/* Returns the device, for kprintf_after_reset. */
KPRINTF_HOST kprintf_device *kprintf_before_reset(void)
{
    kprintf_session *session = &KPRINTF_VERSIONED(session);
    kprintf_device *device = kprintf_before_sync(KPRINTF_WAITED_FOR_DEVICE).device;
    if (device) {
        kprintf_guard guard = kprintf_enter_guard();
        pthread_mutex_lock(&device->lock);
        if (device->binding.files)
            kprintf_quiesce(session, device);
        pthread_mutex_unlock(&device->lock);
        kprintf_leave_guard(guard);
        kprintf_release(session, KPRINTF_ALL_TEXT);
    }
    return device;
}

KPRINTF_HOST cudaError_t kprintf_after_reset(kprintf_device *device, cudaError_t status)
{
    if (device && !status) {
        pthread_mutex_lock(&device->lock);
        kprintf_forget_device(&KPRINTF_VERSIONED(session), device, 0);
        pthread_mutex_unlock(&device->lock);
    }
    return status;
}

/* No call waits for a whole device with a timeout, so this thread waits in exit's place. */
KPRINTF_HOST void *kprintf_wait_for_device(void *context)
{
    kprintf_device *device = (kprintf_device *)context;
    if (!cudaSetDevice(device->ordinal))
        kprintf_synchronize();
    KPRINTF_POKE(device->finished, 1);
    return NULL;
}

/* A number that changes while the device prints, or while output of its is still on the way. */
KPRINTF_HOST kprintf_u64 kprintf_progress(kprintf_session *session, kprintf_device *device)
{
    kprintf_drain *drain = &session->drain;
    kprintf_word progress = 0;
    if (device->pages && device->stream)
        kprintf_download(device->stream, &progress, &device->binding.state->native_used,
                         sizeof progress);
    pthread_mutex_lock(&drain->lock);
    progress += device->ring.head;
    if (drain->emitted < drain->scanned || (device->pages && kprintf_backlog(&device->ring)))
        progress += kprintf_now();
    pthread_mutex_unlock(&drain->lock);
    return progress;
}

/* False if a kernel is still running, and has printed nothing for KPRINTF_EXIT_PATIENCE. */
KPRINTF_HOST kprintf_bool kprintf_outwait_kernels(kprintf_session *session, kprintf_device *device)
{
    const kprintf_u64 look = KPRINTF_EXIT_PATIENCE / 20;
    kprintf_u64 progress = 0, quiet = 0, nap = 20;
    pthread_t waiter;
    KPRINTF_POKE(device->finished, 0);
    if (KPRINTF_CONTEXT_PER_THREAD || session->unloading ||
        kprintf_start_thread(&waiter, kprintf_wait_for_device, device))
        return 1;
    for (kprintf_u64 since_look = 0; !KPRINTF_PEEK(device->finished); since_look += nap) {
        nap = KPRINTF_MIN(nap + nap / 4, 5 * KPRINTF_MILLISECOND);
        kprintf_libc_usleep((unsigned)nap);
        if (since_look >= look) {
            kprintf_u64 before = progress;
            progress = kprintf_progress(session, device);
            quiet = progress == before ? quiet + since_look : 0;
            since_look = 0;
        }
        if (quiet >= KPRINTF_EXIT_PATIENCE) {
            pthread_detach(waiter);
            return 0;
        }
    }
    pthread_join(waiter, NULL);
    return 1;
}

KPRINTF_HOST cudaError_t kprintf_end_device_at_exit(kprintf_session *session,
                                                    kprintf_device *device)
{
    kprintf_notice_reset(session, device);
    if (kprintf_outwait_kernels(session, device))
        return kprintf_end_device(session, device);
    kprintf_report(KPRINTF_EVERY_TIME,
                   "exiting while a kernel is still running on device %d; "
                   "it has printed nothing for %llu s",
                   device->ordinal, KPRINTF_EXIT_PATIENCE / KPRINTF_SECOND);
    kprintf_catch_up(&session->drain, &device->ring, KPRINTF_WRITERS_IDLE);
    return cudaErrorNotReady;
}

/* Also runs in dlclose. Whatever the sink belongs to may be gone, so the rest goes to the stream.
 * A launch by a later exit handler registers this again. */
KPRINTF_HOST void kprintf_at_exit(void)
{
    kprintf_session *session = &KPRINTF_VERSIONED(session);
    KPRINTF_POKE(session->exit_registered, 0);
    kprintf_store_sink(&session->output, NULL, NULL);
    kprintf_end_with(kprintf_end_device_at_exit);
}

/* Runs after kprintf_at_exit. In exit, other threads may still use what dlclose must free. */
KPRINTF_HOST void kprintf_at_unload(void)
{
    kprintf_session *session = &KPRINTF_VERSIONED(session);
    FILE *file = session->output.stream.file;
    if (session->output.stream.whole_lines)
        kprintf_flush_stream(&session->output.stream);
    if (!session->unloading)
        return;
    while (session->devices) {
        kprintf_device *device = session->devices;
        kprintf_close_ring(session, device, 0);
        session->devices = device->next;
        free(device);
    }
    kprintf_stop_drain(&session->drain);
    session->output.stream.file = NULL;
    if (file && file != stderr)
        fclose(file);
}

#endif

/* Lets held text out at a flush point, after the native lines that came before it. */
#ifndef KPRINTF_HOST_RELEASE_H
#define KPRINTF_HOST_RELEASE_H

#include "session.h"

/* Any sync makes the driver write the native lines that it has. */
KPRINTF_HOST void kprintf_flush_native(kprintf_device *device)
{
    kprintf_guard guard = kprintf_enter_guard();
    pthread_mutex_lock(&device->stream_lock);
    if (device->pages && device->stream && kprintf_is_mapped(device->pages))
        KPRINTF_REAL(cudaStreamSynchronize)(device->stream);
    pthread_mutex_unlock(&device->stream_lock);
    kprintf_leave_guard(guard);
}

/* A kernel still running may have printed natively since the program's sync, so those lines are
 * flushed after the text is claimed and before it goes out. */
KPRINTF_HOST void kprintf_release_to(kprintf_session *session, kprintf_scope scope, FILE *file,
                                     kprintf_bool show_ids)
{
    kprintf_turn turn;
    memset(&turn, 0, sizeof turn);
    turn.file = file;
    turn.show_ids = show_ids;
    if (!kprintf_begin_release(&session->output, scope, &turn))
        return;
    KPRINTF_EACH_DEVICE (device, session)
        if (KPRINTF_PEEK(device->ring.not_before))
            kprintf_flush_native(device);
    kprintf_end_turn(&turn);
}

KPRINTF_HOST void kprintf_release(kprintf_session *session, kprintf_scope scope)
{
    kprintf_release_to(session, scope, NULL, 0);
}

#endif

/* What the program's own threads ask of the drain. Each function takes the drain's lock itself. */
#ifndef KPRINTF_HOST_CATCH_UP_H
#define KPRINTF_HOST_CATCH_UP_H

#include "drain.h"

/* What a flush point knows about a ring's writers. */
typedef enum kprintf_writers {
    KPRINTF_WRITERS_LIVE, /* some may be at work: wait for the records that they have begun */
    KPRINTF_WRITERS_IDLE  /* none should be: stop at the first gap */
} kprintf_writers;

/* Returns an errno value. */
KPRINTF_HOST int kprintf_attach_ring(kprintf_drain *drain, kprintf_ring *ring,
                                     const kprintf_ring *made)
{
    int error = 0;
    pthread_mutex_lock(&drain->lock);
    while (drain->stopping)
        pthread_cond_wait(&drain->task_done, &drain->lock);
    if (!drain->running) {
        drain->worker_limit = KPRINTF_MIN(kprintf_libc_get_nprocs(), KPRINTF_WORKERS);
        error = kprintf_start_thread(&drain->watcher, kprintf_run_watcher, drain);
        drain->running = !error;
    }
    if (!error) {
        *ring = *made;
        ring->next = drain->rings;
        drain->rings = ring;
    }
    pthread_mutex_unlock(&drain->lock);
    return error;
}

/* The lock is held. Does a task, or else waits briefly for another thread or for a writer. */
KPRINTF_HOST void kprintf_help(kprintf_drain *drain)
{
    if (kprintf_work(drain))
        return;
    kprintf_wait_until(&drain->task_done, &drain->lock, kprintf_now() + KPRINTF_BUSY_PERIOD);
    for (kprintf_ring *ring = drain->rings; ring; ring = ring->next)
        ring->resting = 0;
}

/* The lock is held. Helps until the ring's head reaches `position`. */
KPRINTF_HOST void kprintf_scan_to(kprintf_drain *drain, kprintf_ring *ring, kprintf_u64 position)
{
    ring->wanted = KPRINTF_MAX(ring->wanted, position);
    ring->resting = 0;
    while (ring->head < position && ring->wanted >= position)
        kprintf_help(drain);
}

/* The lock is held. Helps until all that has been scanned is out. */
KPRINTF_HOST void kprintf_emit_scanned(kprintf_drain *drain)
{
    for (kprintf_u64 ticket = drain->scanned; drain->emitted < ticket;)
        kprintf_help(drain);
    kprintf_recruit(drain);
}

/* Submits every record that was complete at the call. Returns whether a gap remains. */
KPRINTF_HOST kprintf_bool kprintf_catch_up(kprintf_drain *drain, kprintf_ring *ring,
                                           kprintf_writers writers)
{
    kprintf_bool gap = 0;
    kprintf_u64 bound; /* keeps a kernel that prints for ever from holding this thread */
    pthread_mutex_lock(&drain->lock);
    for (bound = ring->head + ring->capacity; ring->control && ring->head < bound;) {
        if (drain->scanning) {
            kprintf_help(drain);
        } else if (kprintf_has_record(&ring->source, ring->head + ring->capacity) ||
                   ((gap = kprintf_backlog(ring) != 0) && writers == KPRINTF_WRITERS_LIVE)) {
            gap = 0;
            kprintf_scan_to(drain, ring, ring->head + 1);
        } else {
            break;
        }
    }
    kprintf_emit_scanned(drain);
    pthread_mutex_unlock(&drain->lock);
    return gap;
}

/* The lock is held. */
KPRINTF_HOST void kprintf_skip_to(kprintf_drain *drain, kprintf_ring *ring, kprintf_u64 position)
{
    ring->settled = KPRINTF_MAX(ring->settled, position);
    kprintf_scan_to(drain, ring, position);
    kprintf_emit_scanned(drain);
}

/* Submits every intact record before `reserved`, where no writer is at work any more. */
KPRINTF_HOST void kprintf_settle_ring(kprintf_drain *drain, kprintf_ring *ring,
                                      kprintf_u64 reserved)
{
    pthread_mutex_lock(&drain->lock);
    if (reserved - ring->head >= KPRINTF_PLAUSIBLE_LEAD)
        reserved = ring->head + kprintf_backlog(ring);
    kprintf_skip_to(drain, ring, reserved);
    pthread_mutex_unlock(&drain->lock);
}

/* The words skipped since the last call. */
KPRINTF_HOST kprintf_u64 kprintf_take_skipped(kprintf_drain *drain, kprintf_ring *ring)
{
    kprintf_u64 skipped;
    pthread_mutex_lock(&drain->lock);
    skipped = ring->skipped;
    ring->skipped = 0;
    pthread_mutex_unlock(&drain->lock);
    return skipped;
}

/* Submits what is left in a ring whose writers are gone for good, and frees it. With `search`, it
 * also looks beyond the marks, since a fault can lose one. */
KPRINTF_HOST void kprintf_retire_ring(kprintf_drain *drain, kprintf_ring *ring, kprintf_bool search)
{
    kprintf_ring **place = &drain->rings;
    kprintf_u64 skipped;
    kprintf_catch_up(drain, ring, KPRINTF_WRITERS_IDLE);
    pthread_mutex_lock(&drain->lock);
    kprintf_skip_to(drain, ring, ring->head + kprintf_backlog(ring));
    skipped = ring->skipped;
    if (search)
        kprintf_skip_to(drain, ring, ring->head + ring->capacity);
    while (drain->scanning)
        pthread_cond_wait(&drain->task_done, &drain->lock);
    while (*place != ring)
        place = &(*place)->next;
    *place = ring->next;
    kprintf_free_ring(ring);
    pthread_mutex_unlock(&drain->lock);
    kprintf_report_damage(skipped);
}

/* Says whether the ring's records are diverted calls, and forgets that any have been. */
KPRINTF_HOST void kprintf_set_follows_native(kprintf_drain *drain, kprintf_ring *ring,
                                             kprintf_bool follows)
{
    pthread_mutex_lock(&drain->lock);
    ring->follows_native = follows;
    KPRINTF_POKE(ring->not_before, 0);
    pthread_mutex_unlock(&drain->lock);
}

KPRINTF_HOST void kprintf_note_launch(kprintf_drain *drain, kprintf_ring *ring)
{
    KPRINTF_POKE(ring->may_print_natively, 1);
    KPRINTF_POKE(drain->launched, 1);
    if (KPRINTF_PEEK(drain->dozing)) {
        KPRINTF_POKE(drain->dozing, 0);
        pthread_cond_signal(&drain->watcher_woken);
    }
}

/* Stops the threads and frees their memory, unless a ring still needs them. */
KPRINTF_HOST void kprintf_stop_drain(kprintf_drain *drain)
{
    pthread_mutex_lock(&drain->lock);
    if (drain->running && !drain->stopping && !drain->rings) {
        drain->stopping = 1;
        pthread_cond_broadcast(&drain->task_ready);
        pthread_cond_signal(&drain->watcher_woken);
        pthread_mutex_unlock(&drain->lock);
        pthread_join(drain->watcher, NULL);
        for (int i = 0; i < drain->worker_count; i++)
            pthread_join(drain->workers[i], NULL);
        pthread_mutex_lock(&drain->lock);
        kprintf_emit_scanned(drain);
        for (int i = 0; i < KPRINTF_JOBS; i++)
            kprintf_free_decoder(&drain->jobs[i].decoder);
        drain->running = drain->stopping = 0;
        drain->worker_count = 0;
        pthread_cond_broadcast(&drain->task_done);
    }
    pthread_mutex_unlock(&drain->lock);
}

#endif

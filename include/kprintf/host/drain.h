/* The threads that empty the rings while kernels run. None of them calls CUDA.
 *
 * Each batch is scanned out of a ring, decoded, and emitted. Scanning and emitting go one batch at
 * a time and in order; decoding is parallel. A worker, or a thread at a flush point, takes
 * whichever task is ready. The watcher only keeps the heartbeat going and wakes workers, so that
 * blocked output never looks like a dead host. */
#ifndef KPRINTF_HOST_DRAIN_H
#define KPRINTF_HOST_DRAIN_H

#include "decoder.h"
#include "output.h"
#include "ring.h"

#define KPRINTF_JOBS 32
#define KPRINTF_WORKERS 8

/* The watcher's periods: output is flowing, kernels are being launched, nothing is happening. */
#define KPRINTF_BUSY_PERIOD 100
#define KPRINTF_ALERT_PERIOD KPRINTF_MILLISECOND
#define KPRINTF_IDLE_PERIOD (20 * KPRINTF_MILLISECOND)

typedef struct kprintf_job {
    kprintf_decoder decoder;
    kprintf_u64 not_before;
    kprintf_bool decoded;
} kprintf_job;

typedef struct kprintf_drain {
    kprintf_output *output;
    int launched; /* atomic; since the watcher last looked */
    int dozing;   /* atomic; the watcher needs waking at a launch */

    pthread_mutex_t lock; /* for what follows; never held during a task */
    pthread_cond_t task_ready, task_done, watcher_woken;
    kprintf_ring *rings;
    kprintf_job jobs[KPRINTF_JOBS];
    kprintf_u64 scanned, claimed, emitted; /* jobs that have reached each stage */
    kprintf_bool scanning, emitting, tending_due;

    kprintf_bool running, stopping;
    pthread_t watcher, workers[KPRINTF_WORKERS];
    int worker_count, worker_limit, sleepers;
} kprintf_drain;

KPRINTF_HOST void kprintf_prepare_decoder(kprintf_decoder *decoder, kprintf_output *output,
                                          kprintf_u16 device)
{
    decoder->labelled = kprintf_wants_labels(output);
    decoder->prefix = output->settings->prefix;
    decoder->rank = output->settings->rank;
    decoder->device = device;
}

/* Submits the chunk at hand, and then the rest of the batch. */
KPRINTF_HOST void kprintf_submit_batch(kprintf_output *output, kprintf_decoder *decoder,
                                       kprintf_u64 not_before)
{
    do
        kprintf_submit(output, &decoder->chunk, not_before);
    while (kprintf_decode(decoder));
    if (decoder->batch.capacity > KPRINTF_CHUNK_LIMIT ||
        decoder->chunk.text.capacity > 2 * KPRINTF_CHUNK_LIMIT)
        kprintf_free_decoder(decoder);
}

/* From here on, all functions but the threads' own are called with the lock held. */

KPRINTF_HOST kprintf_bool kprintf_can_emit(const kprintf_drain *drain)
{
    return !drain->emitting &&
           (drain->tending_due || drain->jobs[drain->emitted % KPRINTF_JOBS].decoded);
}

/* Of the rings that need it, the one that has waited longest. */
KPRINTF_HOST kprintf_ring *kprintf_ring_to_scan(const kprintf_drain *drain)
{
    kprintf_ring *chosen = NULL;
    if (drain->scanning || drain->scanned - drain->emitted == KPRINTF_JOBS)
        return NULL;
    for (kprintf_ring *ring = drain->rings; ring; ring = ring->next)
        if ((!chosen || ring->stuck > chosen->stuck) && kprintf_needs_scan(ring))
            chosen = ring;
    return chosen;
}

KPRINTF_HOST void *kprintf_run_worker(void *context);

/* Finds a worker for a task that is ready, if there is one. */
KPRINTF_HOST void kprintf_recruit(kprintf_drain *drain)
{
    int error;
    if (!drain->running || drain->stopping ||
        !(drain->claimed < drain->scanned || kprintf_can_emit(drain) ||
          kprintf_ring_to_scan(drain)))
        return;
    if (drain->sleepers) {
        pthread_cond_signal(&drain->task_ready);
    } else if (drain->worker_count < drain->worker_limit) {
        error =
            kprintf_start_thread(&drain->workers[drain->worker_count], kprintf_run_worker, drain);
        if (error) {
            kprintf_report(KPRINTF_NO_THREAD, "cannot start a thread: %s; printing will be slower",
                           strerror(error));
            drain->worker_limit = drain->worker_count;
        } else {
            drain->worker_count++;
        }
    }
}

KPRINTF_HOST void kprintf_begin_task(kprintf_drain *drain)
{
    kprintf_recruit(drain);
    pthread_mutex_unlock(&drain->lock);
}

KPRINTF_HOST void kprintf_scan_task(kprintf_drain *drain, kprintf_ring *ring)
{
    kprintf_job *job = &drain->jobs[drain->scanned % KPRINTF_JOBS];
    kprintf_u64 settled = ring->settled;
    kprintf_u64 reach =
        ring->head < settled ? KPRINTF_MAX(settled, ring->head + kprintf_backlog(ring)) : 0;
    drain->scanning = 1;
    kprintf_begin_task(drain);
    kprintf_prepare_decoder(&job->decoder, drain->output, ring->device);
    kprintf_fill_batch(&ring->source, settled, reach, &job->decoder.batch);
    pthread_mutex_lock(&drain->lock);
    drain->scanning = 0;
    kprintf_end_scan(ring);
    if (!job->decoder.batch.length)
        return;
    if (ring->follows_native && !ring->not_before)
        KPRINTF_POKE(ring->not_before, kprintf_now() + KPRINTF_NATIVE_DELAY);
    job->not_before = ring->not_before;
    drain->scanned++;
}

KPRINTF_HOST void kprintf_decode_task(kprintf_drain *drain)
{
    kprintf_job *job = &drain->jobs[drain->claimed++ % KPRINTF_JOBS];
    kprintf_begin_task(drain);
    kprintf_decode(&job->decoder);
    pthread_mutex_lock(&drain->lock);
    job->decoded = 1;
}

KPRINTF_HOST void kprintf_emit_task(kprintf_drain *drain)
{
    kprintf_job *job = drain->tending_due ? NULL : &drain->jobs[drain->emitted % KPRINTF_JOBS];
    drain->emitting = 1;
    drain->tending_due = 0;
    kprintf_begin_task(drain);
    if (job)
        kprintf_submit_batch(drain->output, &job->decoder, job->not_before);
    else
        kprintf_tend_output(drain->output);
    pthread_mutex_lock(&drain->lock);
    drain->emitting = 0;
    if (job) {
        job->decoded = 0;
        drain->emitted++;
    }
}

/* Does one task, the serial stages first. False if none is ready. */
KPRINTF_HOST kprintf_bool kprintf_work(kprintf_drain *drain)
{
    kprintf_ring *ring;
    if (kprintf_can_emit(drain))
        kprintf_emit_task(drain);
    else if ((ring = kprintf_ring_to_scan(drain)) != NULL)
        kprintf_scan_task(drain, ring);
    else if (drain->claimed < drain->scanned)
        kprintf_decode_task(drain);
    else
        return 0;
    pthread_cond_broadcast(&drain->task_done);
    return 1;
}

KPRINTF_HOST void *kprintf_run_worker(void *context)
{
    kprintf_drain *drain = (kprintf_drain *)context;
    pthread_mutex_lock(&drain->lock);
    while (!drain->stopping) {
        if (kprintf_work(drain))
            continue;
        drain->sleepers++;
        pthread_cond_wait(&drain->task_ready, &drain->lock);
        drain->sleepers--;
    }
    pthread_mutex_unlock(&drain->lock);
    return NULL;
}

/* Returns whether any ring has heavy output. */
KPRINTF_HOST kprintf_bool kprintf_watch_rings(kprintf_drain *drain, kprintf_u64 slept,
                                              kprintf_bool tend)
{
    kprintf_bool busy = drain->scanning;
    for (kprintf_ring *ring = drain->rings; ring; ring = ring->next) {
        kprintf_watch_ring(ring, slept);
        busy |= ring->stuck < KPRINTF_LINGER && kprintf_needs_scan(ring);
        if (tend && ring->follows_native && KPRINTF_PEEK(ring->may_print_natively))
            drain->tending_due = 1;
    }
    if (tend && KPRINTF_PEEK(drain->output->has_held))
        drain->tending_due = 1;
    kprintf_recruit(drain);
    while (!drain->worker_limit && kprintf_work(drain))
        busy = 1;
    return busy;
}

KPRINTF_HOST void *kprintf_run_watcher(void *context)
{
    kprintf_drain *drain = (kprintf_drain *)context;
    kprintf_u64 period = KPRINTF_ALERT_PERIOD, since_launch = 0, since_tending = 0;
    pthread_mutex_lock(&drain->lock);
    while (!drain->stopping) {
        kprintf_u64 slept =
            kprintf_wait_until(&drain->watcher_woken, &drain->lock, kprintf_now() + period)
                ? 0
                : period;
        kprintf_bool tend = (since_tending += slept) >= KPRINTF_LINGER;
        if (tend)
            since_tending = 0;
        since_launch =
            __atomic_exchange_n(&drain->launched, 0, __ATOMIC_RELAXED) ? 0 : since_launch + slept;
        if (kprintf_watch_rings(drain, slept, tend))
            period = KPRINTF_BUSY_PERIOD;
        else
            period = KPRINTF_MIN(period + period / 4, since_launch < KPRINTF_LINGER
                                                          ? KPRINTF_ALERT_PERIOD
                                                          : KPRINTF_IDLE_PERIOD);
        KPRINTF_POKE(drain->dozing, period > KPRINTF_ALERT_PERIOD);
    }
    pthread_mutex_unlock(&drain->lock);
    return NULL;
}

#endif

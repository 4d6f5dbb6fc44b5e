/* The host's side of one device's ring. The drain's lock guards all but `source`, which belongs to
 * the one thread that is scanning. */
#ifndef KPRINTF_HOST_RING_H
#define KPRINTF_HOST_RING_H

#include "reader.h"

#define KPRINTF_CONTROL_BYTES 4096u
#define KPRINTF_BATCH_BYTES (128u << 10)

/* A little output waits this long for a sync, so that it comes out where native printf's would. */
#define KPRINTF_LINGER (100 * KPRINTF_MILLISECOND)

/* A record that stays unfinished this long was overwritten or given up. */
#ifndef KPRINTF_RECORD_PATIENCE
#define KPRINTF_RECORD_PATIENCE (10 * KPRINTF_SECOND)
#endif

typedef struct kprintf_ring {
    struct kprintf_ring *next;
    kprintf_ring_control *control; /* null while there is no ring; the words follow it */
    kprintf_u64 capacity;
    kprintf_u16 device;
    kprintf_source source;

    kprintf_u64 head;    /* the source's, as of the last scan */
    kprintf_u64 wanted;  /* scan until the head is here */
    kprintf_u64 settled; /* no writer is at work before here, so damage can be skipped */
    kprintf_u64 skipped; /* words, not yet reported */
    kprintf_u64 stuck;   /* for how long the head has stood before reserved words */
    kprintf_u64 heartbeat;
    kprintf_bool resting; /* the last scan came up short; do not spin */

    kprintf_bool follows_native; /* its records are calls diverted from native printf */
    kprintf_u64 not_before;      /* atomic; when the first of them may be shown, or 0 */
    int may_print_natively;      /* atomic; a kernel was launched since the device was idle */
} kprintf_ring;

KPRINTF_HOST size_t kprintf_ring_bytes(kprintf_u64 capacity)
{
    return KPRINTF_CONTROL_BYTES + 8 * (size_t)capacity;
}

/* The pages are ours, not CUDA's: a device reset must not free them under the reader. */
KPRINTF_HOST kprintf_bool kprintf_allocate_ring(kprintf_ring *ring, size_t bytes)
{
    kprintf_u64 capacity = 1;
    void *pages;
    while (8 * capacity < bytes)
        capacity *= 2;
    if (kprintf_libc_posix_memalign(&pages, 2u << 20, kprintf_ring_bytes(capacity)))
        return 0;
    kprintf_libc_madvise(pages, kprintf_ring_bytes(capacity), KPRINTF_MADV_HUGEPAGE);
    memset(pages, 0, kprintf_ring_bytes(capacity));
    memset(ring, 0, sizeof *ring);
    ring->control = (kprintf_ring_control *)pages;
    ring->capacity = capacity;
    ring->source.words = (const kprintf_word *)pages + KPRINTF_CONTROL_BYTES / 8;
    ring->source.index_mask = capacity - 1;
    ring->source.payload_limit = KPRINTF_RING_PAYLOAD_LIMIT;
    return 1;
}

KPRINTF_HOST void kprintf_free_ring(kprintf_ring *ring)
{
    free(ring->control);
    kprintf_free_buffer(&ring->source.partial);
    memset(ring, 0, sizeof *ring);
}

KPRINTF_BEGIN_HOT

/* The words reserved beyond the head, as far as the marks tell. A late writer can hide a mark. */
KPRINTF_HOST kprintf_u64 kprintf_backlog(const kprintf_ring *ring)
{
    kprintf_u64 most = 0;
    for (int i = 0; i < KPRINTF_MARKS; i++) {
        kprintf_u64 key = __atomic_load_n(&ring->control->marks[i][0], __ATOMIC_RELAXED);
        kprintf_u64 lead = kprintf_key_position(key) - ring->head;
        if (lead > most && lead < KPRINTF_PLAUSIBLE_LEAD)
            most = lead;
    }
    return most;
}

KPRINTF_END_HOT

KPRINTF_HOST kprintf_bool kprintf_needs_scan(const kprintf_ring *ring)
{
    return !ring->resting &&
           (ring->head < ring->wanted ||
            kprintf_backlog(ring) >= KPRINTF_MIN(ring->capacity / 4, KPRINTF_BATCH_BYTES / 16));
}

/* Moves records into the batch until it is full. Damage before `settled` is skipped, up to the
 * next intact record or to `reach`. Needs no lock. */
KPRINTF_HOST void kprintf_fill_batch(kprintf_source *source, kprintf_u64 settled, kprintf_u64 reach,
                                     kprintf_buffer *batch)
{
    kprintf_u64 end = source->head + source->index_mask + 1; /* no writer has been let past it */
    kprintf_u64 enough = source->head + KPRINTF_BATCH_BYTES / 8;
    while (source->head < enough) {
        if (kprintf_take_record(source, end, batch))
            continue;
        if (source->head >= settled || kprintf_has_record(source, end + KPRINTF_RING_PAYLOAD_LIMIT))
            return;
        kprintf_skip_damage(source, KPRINTF_MIN(reach, end), end);
        if (source->head == end && settled > end) {
            source->skipped += settled - end;
            source->head = settled;
        }
    }
}

/* Lets the writers have the room that a scan has freed. */
KPRINTF_HOST void kprintf_publish_head(kprintf_ring *ring)
{
    KPRINTF_POKE(ring->control->read, kprintf_position_key(ring->head));
}

KPRINTF_HOST void kprintf_end_scan(kprintf_ring *ring)
{
    kprintf_u64 progress = ring->source.head - ring->head;
    ring->resting = !progress;
    ring->head = ring->source.head;
    if (progress)
        ring->stuck = 0;
    /* Writers that gave up leave a whole ring empty, and the next lap is likely to be the same. */
    if (ring->source.skipped >= ring->capacity && kprintf_backlog(ring) > ring->capacity)
        ring->stuck = KPRINTF_RECORD_PATIENCE - 2 * KPRINTF_LINGER;
    ring->skipped += ring->source.skipped;
    ring->source.skipped = 0;
    kprintf_publish_head(ring);
}

/* The watcher's round, after it slept for `slept`. That is not read from a clock, so time in which
 * the whole process was stopped does not count against the writers. */
KPRINTF_HOST void kprintf_watch_ring(kprintf_ring *ring, kprintf_u64 slept)
{
    kprintf_u64 backlog = kprintf_backlog(ring);
    KPRINTF_POKE(ring->control->heartbeat, ++ring->heartbeat);
    kprintf_publish_head(ring);
    ring->resting = 0;
    ring->stuck = backlog ? ring->stuck + slept : 0;
    if (ring->stuck >= KPRINTF_LINGER)
        ring->wanted = KPRINTF_MAX(ring->wanted, ring->head + backlog);
    if (ring->stuck >= KPRINTF_RECORD_PATIENCE)
        ring->settled = KPRINTF_MAX(ring->settled, ring->head + 1);
}

#endif

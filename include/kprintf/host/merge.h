/* Thread order: a stable merge of sorted runs of messages, from memory and from a spill file. */
#ifndef KPRINTF_HOST_MERGE_H
#define KPRINTF_HOST_MERGE_H

#include "spill.h"

#define KPRINTF_MERGED_CHUNK (64u << 10)

typedef struct kprintf_run {
    const kprintf_label *label, *end; /* the messages at hand */
    const char *text;
    size_t age;           /* of equal messages, the older run's go first */
    kprintf_chunk *store; /* for a run in the file, which goes on from `offset` to `stop` */
    kprintf_u64 offset, stop;
} kprintf_run;

typedef struct kprintf_merge {
    const kprintf_spill *spill;
    kprintf_buffer runs;
    kprintf_consumer *consume;
    void *context;
} kprintf_merge;

KPRINTF_BEGIN_HOT

/* By device, launch, block and thread. */
static KPRINTF_FORCE_INLINE int kprintf_compare_labels(const kprintf_label *a,
                                                       const kprintf_label *b)
{
    if (a->device != b->device)
        return a->device - b->device;
    if (a->launch != b->launch)
        return a->launch < b->launch ? -1 : 1;
    if (a->block != b->block)
        return a->block < b->block ? -1 : 1;
    return a->thread - b->thread;
}

static KPRINTF_FORCE_INLINE kprintf_bool kprintf_runs_before(const kprintf_run *a,
                                                             const kprintf_run *b)
{
    int order = kprintf_compare_labels(a->label, b->label);
    return order ? order < 0 : a->age < b->age;
}

KPRINTF_HOST void kprintf_sift_down(kprintf_run *heap, size_t count, size_t at)
{
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        kprintf_run parent;
        if (child + 1 < count && kprintf_runs_before(heap + child + 1, heap + child))
            child++;
        if (!kprintf_runs_before(heap + child, heap + at))
            return;
        parent = heap[at];
        heap[at] = heap[child];
        heap[child] = parent;
    }
}

/* Loads a file run's next chunk, passing on any without labels. False, and freed, at its end. */
KPRINTF_HOST kprintf_bool kprintf_refill_run(const kprintf_merge *merge, kprintf_run *run)
{
    while (run->offset < run->stop && kprintf_load_chunk(merge->spill, &run->offset, run->store)) {
        run->text = run->store->text.data;
        run->label = KPRINTF_ITEMS(kprintf_label, run->store->labels);
        run->end = run->label + KPRINTF_COUNT(kprintf_label, run->store->labels);
        if (run->label != run->end)
            return 1;
        merge->consume(run->store, merge->context);
    }
    if (run->store)
        kprintf_free_chunk(run->store);
    free(run->store);
    return 0;
}

KPRINTF_HOST void kprintf_add_run(kprintf_merge *merge, kprintf_run run)
{
    run.age = merge->runs.length;
    if (!kprintf_add(&merge->runs, &run, sizeof run)) {
        run.stop = 0;
        kprintf_refill_run(merge, &run);
    }
}

KPRINTF_HOST void kprintf_merge_file_run(kprintf_merge *merge, kprintf_u64 offset, kprintf_u64 stop)
{
    kprintf_run run = {NULL, NULL, NULL, 0, NULL, 0, 0};
    run.offset = offset;
    run.stop = stop;
    run.store = (kprintf_chunk *)calloc(1, sizeof *run.store);
    if (!run.store)
        kprintf_report_no_memory();
    else if (kprintf_refill_run(merge, &run))
        kprintf_add_run(merge, run);
}

/* A warp's messages arrive in order, so a chunk is already made of runs. */
KPRINTF_HOST void kprintf_merge_chunk(kprintf_merge *merge, kprintf_chunk *chunk)
{
    const kprintf_label *labels = KPRINTF_ITEMS(kprintf_label, chunk->labels);
    size_t count = KPRINTF_COUNT(kprintf_label, chunk->labels);
    const char *text = chunk->text.data;
    if (!count)
        merge->consume(chunk, merge->context);
    for (size_t at = 0; at < count;) {
        kprintf_run run = {NULL, NULL, NULL, 0, NULL, 0, 0};
        run.label = labels + at;
        run.text = text;
        do
            text += labels[at++].length;
        while (at < count && kprintf_compare_labels(labels + at - 1, labels + at) <= 0);
        run.end = labels + at;
        kprintf_add_run(merge, run);
    }
}

KPRINTF_HOST void kprintf_finish_merge(kprintf_merge *merge)
{
    kprintf_run *heap = KPRINTF_ITEMS(kprintf_run, merge->runs);
    size_t count = KPRINTF_COUNT(kprintf_run, merge->runs);
    kprintf_chunk merged;
    memset(&merged, 0, sizeof merged);
    for (size_t at = count / 2; at-- > 0;)
        kprintf_sift_down(heap, count, at);
    while (count) {
        size_t length = (size_t)heap->label->length;
        if (kprintf_make_room(&merged.text, length) &&
            kprintf_add(&merged.labels, heap->label, sizeof *heap->label))
            kprintf_add(&merged.text, heap->text, length);
        heap->text += length;
        if (++heap->label == heap->end && !kprintf_refill_run(merge, heap))
            *heap = heap[--count];
        kprintf_sift_down(heap, count, 0);
        if (!count || merged.text.length + merged.labels.length >= KPRINTF_MERGED_CHUNK) {
            merge->consume(&merged, merge->context);
            merged.text.length = merged.labels.length = 0;
        }
    }
    kprintf_free_chunk(&merged);
    kprintf_free_buffer(&merge->runs);
}

KPRINTF_END_HOT

#endif

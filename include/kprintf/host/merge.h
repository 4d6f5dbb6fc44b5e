/* Thread order: a stable merge of sorted runs of messages, from memory and from a spill file. */
#ifndef KPRINTF_HOST_MERGE_H
#define KPRINTF_HOST_MERGE_H

#include "spill.h"

#define KPRINTF_MERGED_CHUNK (64u << 10)

typedef struct kprintf_run {
    const kprintf_label *label, *end; /* the messages at hand */
    const char *text;
    kprintf_chunk *store; /* for a run in the file, which goes on from `offset` to `stop` */
    kprintf_u64 offset, stop;
} kprintf_run;

/* A run's place in the heap. It has a copy of the next label, which is in no cache. */
typedef struct kprintf_next_message {
    kprintf_label label;
    size_t run; /* of equal messages, the older run's go first */
} kprintf_next_message;

typedef struct kprintf_merge {
    const kprintf_spill *spill;
    kprintf_buffer runs, heap;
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

static KPRINTF_FORCE_INLINE kprintf_bool kprintf_goes_before(const kprintf_label *label, size_t run,
                                                             const kprintf_next_message *other)
{
    int order = kprintf_compare_labels(label, &other->label);
    return order ? order < 0 : run < other->run;
}

/* The child of `at` that goes first. There is at least one. */
static KPRINTF_FORCE_INLINE size_t kprintf_first_child(const kprintf_next_message *heap,
                                                       size_t count, size_t at)
{
    size_t left = 2 * at + 1, right = left + 1;
    return right < count && kprintf_goes_before(&heap[right].label, heap[right].run, heap + left)
               ? right
               : left;
}

KPRINTF_HOST void kprintf_sift_down(kprintf_next_message *heap, size_t count, size_t at)
{
    kprintf_next_message sinking = heap[at];
    for (size_t child; 2 * at + 1 < count; at = child) {
        child = kprintf_first_child(heap, count, at);
        if (kprintf_goes_before(&sinking.label, sinking.run, heap + child))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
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
    kprintf_next_message next;
    next.label = *run.label;
    next.run = KPRINTF_COUNT(kprintf_run, merge->runs);
    if (!kprintf_add(&merge->runs, &run, sizeof run) ||
        !kprintf_add(&merge->heap, &next, sizeof next)) {
        run.stop = 0;
        kprintf_refill_run(merge, &run);
    }
}

KPRINTF_HOST void kprintf_merge_file_run(kprintf_merge *merge, kprintf_u64 offset, kprintf_u64 stop)
{
    kprintf_run run = {NULL, NULL, NULL, NULL, 0, 0};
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
        kprintf_run run = {NULL, NULL, NULL, NULL, 0, 0};
        run.label = labels + at;
        run.text = text;
        do
            text += labels[at++].length;
        while (at < count && kprintf_compare_labels(labels + at - 1, labels + at) <= 0);
        run.end = labels + at;
        kprintf_add_run(merge, run);
    }
}

/* Moves a run's messages until a chunk is full or it is the rival's turn, if there is one. */
KPRINTF_HOST void kprintf_take_messages(kprintf_run *run, size_t number,
                                        const kprintf_next_message *rival, kprintf_chunk *merged)
{
    const kprintf_label *label = run->label;
    size_t length = 0;
    do
        length += (size_t)label++->length;
    while (label != run->end && length < KPRINTF_MERGED_CHUNK &&
           (!rival || kprintf_goes_before(label, number, rival)));
    if (kprintf_make_room(&merged->text, length) &&
        kprintf_add(&merged->labels, run->label, (size_t)(label - run->label) * sizeof *label))
        kprintf_add(&merged->text, run->text, length);
    run->label = label;
    run->text += length;
}

KPRINTF_HOST void kprintf_finish_merge(kprintf_merge *merge)
{
    kprintf_run *runs = KPRINTF_ITEMS(kprintf_run, merge->runs);
    kprintf_next_message *heap = KPRINTF_ITEMS(kprintf_next_message, merge->heap);
    size_t count = KPRINTF_COUNT(kprintf_next_message, merge->heap);
    kprintf_chunk merged;
    memset(&merged, 0, sizeof merged);
    for (size_t at = count / 2; at-- > 0;)
        kprintf_sift_down(heap, count, at);
    while (count) {
        kprintf_run *run = runs + heap->run;
        const kprintf_next_message *rival =
            count > 1 ? heap + kprintf_first_child(heap, count, 0) : NULL;
        if (rival) { /* its messages come next */
            __builtin_prefetch(runs[rival->run].label);
            __builtin_prefetch(runs[rival->run].text);
        }
        kprintf_take_messages(run, heap->run, rival, &merged);
        if (run->label != run->end || kprintf_refill_run(merge, run))
            heap->label = *run->label;
        else
            *heap = heap[--count];
        kprintf_sift_down(heap, count, 0);
        if (!count || merged.text.length + merged.labels.length >= KPRINTF_MERGED_CHUNK) {
            merge->consume(&merged, merge->context);
            merged.text.length = merged.labels.length = 0;
        }
    }
    kprintf_free_chunk(&merged);
    kprintf_free_buffer(&merge->runs);
    kprintf_free_buffer(&merge->heap);
}

KPRINTF_END_HOT

#endif

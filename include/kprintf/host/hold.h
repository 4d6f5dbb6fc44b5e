/* Text that may not go out yet. What passes KPRINTF_HOLD_MEMORY goes to a temporary file. */
#ifndef KPRINTF_HOST_HOLD_H
#define KPRINTF_HOST_HOLD_H

#include "merge.h"

#ifndef KPRINTF_HOLD_MEMORY
#define KPRINTF_HOLD_MEMORY (64u << 20)
#endif

/* A zeroed hold is empty. */
typedef struct kprintf_hold {
    kprintf_chunk *oldest;       /* unsorted text from before the file, which stays in memory */
    kprintf_chunk *first, *last; /* newer than all that is in the file */
    size_t bytes;                /* of those */
    kprintf_spill spill;
    kprintf_buffer run_ends; /* offsets; in thread order each run is sorted */
} kprintf_hold;

KPRINTF_HOST kprintf_bool kprintf_is_holding(const kprintf_hold *hold)
{
    return hold->oldest || hold->first || hold->run_ends.length;
}

/* Hands over the first `file_runs` runs of the file and then the chunks in memory. */
KPRINTF_HOST void kprintf_replay(const kprintf_hold *hold, size_t file_runs, kprintf_bool sorted,
                                 kprintf_consumer *consume, void *context)
{
    const kprintf_u64 *ends = KPRINTF_ITEMS(kprintf_u64, hold->run_ends);
    kprintf_merge merge = {NULL, {NULL, 0, 0}, {NULL, 0, 0}, NULL, NULL};
    kprintf_chunk loaded;
    kprintf_u64 offset = 0;
    merge.spill = &hold->spill;
    merge.consume = consume;
    merge.context = context;
    memset(&loaded, 0, sizeof loaded);
    for (size_t run = 0; run < file_runs; offset = ends[run++]) {
        if (sorted)
            kprintf_merge_file_run(&merge, offset, ends[run]);
        while (!sorted && offset < ends[run] && kprintf_load_chunk(&hold->spill, &offset, &loaded))
            consume(&loaded, context);
    }
    kprintf_free_chunk(&loaded);
    for (kprintf_chunk *chunk = hold->first; chunk; chunk = chunk->next) {
        if (sorted)
            kprintf_merge_chunk(&merge, chunk);
        else
            consume(chunk, context);
    }
    kprintf_finish_merge(&merge);
}

KPRINTF_HOST void kprintf_free_chunks(kprintf_chunk *first)
{
    while (first) {
        kprintf_chunk *chunk = first;
        first = chunk->next;
        kprintf_free_chunk(chunk);
        free(chunk);
    }
}

/* Leaves the newer chunks to the caller. */
KPRINTF_HOST kprintf_chunk *kprintf_detach_chunks(kprintf_hold *hold)
{
    kprintf_chunk *first = hold->first;
    hold->first = hold->last = NULL;
    hold->bytes = 0;
    return first;
}

/* If the file cannot take the chunks, they and all later ones stay in memory. */
KPRINTF_HOST void kprintf_spill_hold(kprintf_hold *hold, kprintf_bool sorted)
{
    if (hold->spill.error || !kprintf_make_room(&hold->run_ends, sizeof(kprintf_u64)))
        return;
    kprintf_replay(hold, 0, sorted, kprintf_spill_chunk, &hold->spill);
    if (hold->spill.error) {
        kprintf_report(KPRINTF_CANNOT_SPILL,
                       "cannot write a temporary file in %s (TMPDIR): %s; holding output in memory",
                       kprintf_temporary_folder(), strerror(hold->spill.error));
        return;
    }
    kprintf_add(&hold->run_ends, &hold->spill.size, sizeof(kprintf_u64));
    kprintf_free_chunks(kprintf_detach_chunks(hold));
}

/* Takes a buffer's memory, less what it does not use. */
KPRINTF_HOST kprintf_buffer kprintf_take_buffer(kprintf_buffer *buffer)
{
    kprintf_buffer taken = *buffer;
    char *fitted = taken.data ? (char *)realloc(taken.data, taken.length + 1) : NULL;
    if (fitted) {
        taken.data = fitted;
        taken.capacity = taken.length + 1;
    }
    buffer->data = NULL;
    buffer->length = buffer->capacity = 0;
    return taken;
}

/* Leaves the chunk empty. */
KPRINTF_HOST void kprintf_hold_chunk(kprintf_hold *hold, kprintf_chunk *chunk, kprintf_bool sorted)
{
    kprintf_chunk *held = (kprintf_chunk *)calloc(1, sizeof *held);
    if (!held) {
        kprintf_report_no_memory();
        return;
    }
    held->text = kprintf_take_buffer(&chunk->text);
    held->labels = kprintf_take_buffer(&chunk->labels);
    *(hold->last ? &hold->last->next : &hold->first) = held;
    hold->last = held;
    hold->bytes += sizeof *held + held->text.capacity + held->labels.capacity;
    /* Only sorting gains from long runs. Short ones are written while they are in the cache. */
    if (hold->bytes <= (hold->oldest ? KPRINTF_HOLD_MEMORY / 32 : KPRINTF_HOLD_MEMORY))
        return;
    if (sorted || hold->oldest)
        kprintf_spill_hold(hold, sorted);
    else
        hold->oldest = kprintf_detach_chunks(hold);
}

/* Hands over everything, and leaves the hold empty. */
KPRINTF_HOST void kprintf_empty_hold(kprintf_hold *hold, kprintf_bool sorted,
                                     kprintf_consumer *consume, void *context)
{
    for (kprintf_chunk *chunk = hold->oldest; chunk; chunk = chunk->next)
        consume(chunk, context);
    kprintf_replay(hold, KPRINTF_COUNT(kprintf_u64, hold->run_ends), sorted, consume, context);
    kprintf_free_chunks(hold->oldest);
    kprintf_free_chunks(hold->first);
    kprintf_free_buffer(&hold->run_ends);
    if (hold->spill.is_open)
        kprintf_libc_close(hold->spill.file);
    memset(hold, 0, sizeof *hold);
}

#endif

/* Text that may not go out yet. Past KPRINTF_HOLD_MEMORY it moves to a temporary file. */
#ifndef KPRINTF_HOST_HOLD_H
#define KPRINTF_HOST_HOLD_H

#include "merge.h"

#ifndef KPRINTF_HOLD_MEMORY
#define KPRINTF_HOLD_MEMORY (64u << 20)
#endif

/* A zeroed hold is empty. */
typedef struct kprintf_hold {
    kprintf_chunk *first, *last; /* newer than all that is in the file */
    size_t bytes;
    kprintf_spill spill;
    kprintf_buffer run_ends; /* offsets; in thread order each run is sorted */
} kprintf_hold;

KPRINTF_HOST kprintf_bool kprintf_is_holding(const kprintf_hold *hold)
{
    return hold->first || hold->run_ends.length;
}

/* Hands over the first `file_runs` runs of the file and then the chunks in memory. */
KPRINTF_HOST void kprintf_replay(const kprintf_hold *hold, size_t file_runs, kprintf_bool sorted,
                                 kprintf_consumer *consume, void *context)
{
    const kprintf_u64 *ends = KPRINTF_ITEMS(kprintf_u64, hold->run_ends);
    kprintf_merge merge = {NULL, {NULL, 0, 0}, NULL, NULL};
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

KPRINTF_HOST void kprintf_free_held_chunks(kprintf_hold *hold)
{
    while (hold->first) {
        kprintf_chunk *chunk = hold->first;
        hold->first = chunk->next;
        kprintf_free_chunk(chunk);
        free(chunk);
    }
    hold->last = NULL;
    hold->bytes = 0;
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
    kprintf_free_held_chunks(hold);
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
    if (hold->bytes > KPRINTF_HOLD_MEMORY)
        kprintf_spill_hold(hold, sorted);
}

/* Hands over everything, and leaves the hold empty. */
KPRINTF_HOST void kprintf_empty_hold(kprintf_hold *hold, kprintf_bool sorted,
                                     kprintf_consumer *consume, void *context)
{
    kprintf_replay(hold, KPRINTF_COUNT(kprintf_u64, hold->run_ends), sorted, consume, context);
    kprintf_free_held_chunks(hold);
    kprintf_free_buffer(&hold->run_ends);
    if (hold->spill.is_open)
        kprintf_libc_close(hold->spill.file);
    memset(hold, 0, sizeof *hold);
}

#endif

/* Copies intact records out of a buffer. The buffer is untrusted: writers may still be at work
 * in it, and a stray kernel can overwrite it at any moment. */
#ifndef KPRINTF_HOST_READER_H
#define KPRINTF_HOST_READER_H

#include "../channel.h"
#include "buffer.h"

#define KPRINTF_READ_AHEAD 4096 /* bytes */

typedef struct kprintf_source {
    const kprintf_word *words;
    kprintf_u64 index_mask;
    kprintf_u32 payload_limit;
    kprintf_u64 head;       /* the position of the next record */
    kprintf_u64 skipped;    /* words that held no intact record */
    kprintf_buffer partial; /* a long call whose last record has not come yet */
} kprintf_source;

/* The reader's product is a batch: for each call, this header and then the whole payload. */
typedef struct kprintf_entry {
    kprintf_u32 lanes;
    kprintf_u32 words;
} kprintf_entry;

KPRINTF_BEGIN_HOT

static KPRINTF_FORCE_INLINE kprintf_u64 kprintf_word_at(const kprintf_word *words,
                                                        kprintf_u64 index_mask,
                                                        kprintf_u64 position)
{
    return __atomic_load_n(words + (position & index_mask), __ATOMIC_RELAXED);
}

/* Whether the head could start a record that ends by `end`. */
static KPRINTF_FORCE_INLINE kprintf_bool kprintf_read_shape(const kprintf_source *source,
                                                            kprintf_u64 end, kprintf_shape *shape)
{
    kprintf_u64 head = source->head;
    if (head >= end)
        return 0;
    *shape = kprintf_unpack_shape(kprintf_word_at(source->words, source->index_mask, head), head);
    return shape->flags <= 3 && shape->lanes && shape->words &&
           shape->words <= source->payload_limit &&
           shape->words + KPRINTF_FRAME_WORDS <= end - head;
}

static KPRINTF_FORCE_INLINE kprintf_u64 kprintf_take_word(const kprintf_word *from, size_t index,
                                                          kprintf_u64 position, kprintf_u64 *to)
{
    to[index] = __atomic_load_n(from + index, __ATOMIC_RELAXED);
    return kprintf_check_term(to[index], position + index);
}

/* Copies neighbouring words, and returns their part of the check. Only one thread can be here for
 * each ring, so this loop sets the pace of heavy output. */
KPRINTF_HOST kprintf_u64 kprintf_take_words(const kprintf_word *from, size_t count,
                                            kprintf_u64 position, kprintf_u64 *to)
{
    kprintf_u64 check = 0;
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        /* The GPU's writes are in no cache, and the hardware does not look this far ahead. */
        __builtin_prefetch((const void *)((size_t)(from + i) + KPRINTF_READ_AHEAD));
        check += kprintf_take_word(from, i, position, to);
        check += kprintf_take_word(from, i + 1, position, to);
        check += kprintf_take_word(from, i + 2, position, to);
        check += kprintf_take_word(from, i + 3, position, to);
    }
    for (; i < count; i++)
        check += kprintf_take_word(from, i, position, to);
    return check;
}

/* Checks the record at the head, and copies its payload if there is somewhere to put it. */
KPRINTF_HOST kprintf_bool kprintf_check_record(const kprintf_source *source, kprintf_shape shape,
                                               kprintf_u64 *payload)
{
    kprintf_u64 nowhere[64], mask = source->index_mask, position = source->head;
    kprintf_u64 check = kprintf_check_term(
        kprintf_pack_shape(shape.lanes, shape.words, shape.flags, position), position);
    position++;
    for (size_t done = 0, count; done < shape.words; done += count, position += count) {
        count = payload ? shape.words - done : KPRINTF_MIN(shape.words - done, sizeof nowhere / 8);
        count = (size_t)KPRINTF_MIN(count - 1, mask - (position & mask)) + 1;
        check += kprintf_take_words(source->words + (position & mask), count, position,
                                    payload ? payload + done : nowhere);
    }
    return check == kprintf_word_at(source->words, mask, position);
}

KPRINTF_HOST kprintf_bool kprintf_has_record(const kprintf_source *source, kprintf_u64 end)
{
    kprintf_shape shape;
    return kprintf_read_shape(source, end, &shape) && kprintf_check_record(source, shape, NULL);
}

/* Adds a record's payload, already copied past the end of `partial`, to the call it belongs to. */
KPRINTF_HOST void kprintf_join_record(kprintf_buffer *partial, kprintf_shape shape,
                                      kprintf_buffer *batch)
{
    kprintf_entry entry;
    partial->length += 8 * (size_t)shape.words;
    if (shape.flags & KPRINTF_RECORD_CONTINUES)
        return;
    entry.lanes = shape.lanes;
    entry.words = (kprintf_u32)(partial->length / 8);
    if (kprintf_make_room(batch, sizeof entry + partial->length)) {
        kprintf_add(batch, &entry, sizeof entry);
        kprintf_add(batch, partial->data, 8 * (size_t)entry.words);
    }
    kprintf_free_buffer(partial);
}

/* Moves the record at the head into the batch. False if it is not intact, or not there yet. */
KPRINTF_HOST kprintf_bool kprintf_take_record(kprintf_source *source, kprintf_u64 end,
                                              kprintf_buffer *batch)
{
    kprintf_buffer *partial = &source->partial;
    kprintf_u64 *payload = NULL;
    kprintf_shape shape;
    size_t size;
    if (!kprintf_read_shape(source, end, &shape))
        return 0;
    size = 8 * (size_t)shape.words;
    if (!shape.flags) {
        if (kprintf_make_room(batch, sizeof(kprintf_entry) + size))
            payload = (kprintf_u64 *)(void *)(batch->data + batch->length) + 1;
    } else if ((partial->length != 0) == !!(shape.flags & KPRINTF_RECORD_CONTINUED) &&
               kprintf_make_room(partial, size)) {
        payload = (kprintf_u64 *)(void *)(partial->data + partial->length);
    }
    if (!kprintf_check_record(source, shape, payload))
        return 0;
    source->head += shape.words + KPRINTF_FRAME_WORDS;
    if (payload && shape.flags) {
        kprintf_join_record(partial, shape, batch);
        return 1;
    }
    partial->length = 0;
    if (payload) {
        payload[-1] = (kprintf_u64)shape.words << 32 | shape.lanes;
        batch->length += sizeof(kprintf_entry) + size;
    }
    return 1;
}

/* Moves past damage to the next intact record that starts before `limit`, or else to `limit`. */
KPRINTF_HOST void kprintf_skip_damage(kprintf_source *source, kprintf_u64 limit, kprintf_u64 end)
{
    kprintf_u64 start = source->head;
    do
        source->head++;
    while (source->head < limit && !kprintf_has_record(source, end));
    source->skipped += source->head - start;
    source->partial.length = 0;
}

KPRINTF_END_HOT

KPRINTF_HOST void kprintf_report_damage(kprintf_u64 words)
{
    if (words)
        kprintf_report(KPRINTF_EVERY_TIME,
                       "%llu bytes of the print buffer were overwritten or left unfinished; "
                       "their messages are lost",
                       8 * words);
}

#endif

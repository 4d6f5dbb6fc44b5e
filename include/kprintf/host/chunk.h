/* Formatted text on its way out: whole messages, and who printed them where that matters later. */
#ifndef KPRINTF_HOST_CHUNK_H
#define KPRINTF_HOST_CHUNK_H

#include "../format/format.h"
#include "buffer.h"

typedef struct kprintf_label {
    kprintf_u64 block;
    kprintf_u64 length; /* of the message */
    kprintf_u32 launch;
    kprintf_u16 device;
    kprintf_u16 thread;
} kprintf_label;

typedef struct kprintf_chunk {
    struct kprintf_chunk *next;
    kprintf_buffer text;
    kprintf_buffer labels; /* one for each message, or none at all */
} kprintf_chunk;

/* Whoever takes the chunks of a replay. */
typedef void kprintf_consumer(kprintf_chunk *chunk, void *context);

KPRINTF_HOST void kprintf_free_chunk(kprintf_chunk *chunk)
{
    kprintf_free_buffer(&chunk->text);
    kprintf_free_buffer(&chunk->labels);
}

KPRINTF_BEGIN_HOT

/* Writes `before`, which has `length` bytes, and then the number. */
static KPRINTF_FORCE_INLINE char *kprintf_write_id(char *to, const char *before, size_t length,
                                                   kprintf_u64 id)
{
    __builtin_memcpy(to, before, length);
    return kprintf_write_long(to + length, id);
}

/* Adds "[block, thread]: ", after "[rank r] " unless the rank is negative. */
KPRINTF_HOST void kprintf_add_prefix(kprintf_buffer *buffer, long rank, const kprintf_label *label)
{
    char *to;
    if (!kprintf_make_room(buffer, 80))
        return;
    to = buffer->data + buffer->length;
    if (rank >= 0) {
        to = kprintf_write_id(to, "[rank ", 6, (kprintf_u64)rank);
        *to++ = ']';
        *to++ = ' ';
    }
    to = kprintf_write_id(kprintf_write_id(to, "[", 1, label->block), ", ", 2, label->thread);
    __builtin_memcpy(to, "]: ", 3);
    buffer->length = (size_t)(to + 3 - buffer->data);
}

/* Adds the chunk's text, with a prefix before each message. */
KPRINTF_HOST void kprintf_add_prefixed(kprintf_buffer *buffer, long rank,
                                       const kprintf_chunk *chunk)
{
    const kprintf_label *label = KPRINTF_ITEMS(kprintf_label, chunk->labels);
    const kprintf_label *end = label + KPRINTF_COUNT(kprintf_label, chunk->labels);
    for (const char *text = chunk->text.data; label < end; text += label++->length) {
        kprintf_add_prefix(buffer, rank, label);
        kprintf_add(buffer, text, (size_t)label->length);
    }
}

KPRINTF_END_HOT

#endif

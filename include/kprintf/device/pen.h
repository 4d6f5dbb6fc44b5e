/* Writes one lane's part of a record into room that an engine has reserved. */
#ifndef KPRINTF_DEVICE_PEN_H
#define KPRINTF_DEVICE_PEN_H

#include "caller.h"

struct kprintf_pen {
    kprintf_word *words;
    kprintf_u64 position; /* of this lane's next word */
    kprintf_u64 check;
    kprintf_u64 pending; /* bytes that do not fill a word yet */
    kprintf_u32 pending_count;
    kprintf_u32 index_mask;
    kprintf_u32 step;    /* the number of lanes in the record */
    kprintf_u32 room;    /* words that this lane may still put in the record */
    kprintf_u32 written; /* bytes of the argument at hand */
};

KPRINTF_DEVICE void kprintf_pen_store(kprintf_pen *pen, kprintf_u64 word)
{
    KPRINTF_STORE64(pen->words[(kprintf_u32)pen->position & pen->index_mask], word);
}

KPRINTF_DEVICE void kprintf_pen_word(kprintf_pen *pen, kprintf_u64 word)
{
    kprintf_pen_store(pen, word);
    pen->check += kprintf_check_term(word, pen->position);
    pen->position += pen->step;
    pen->room--;
}

/* Adds `count` bytes, from 1 to 8. The value's other bytes are zero. */
KPRINTF_DEVICE void kprintf_pen_bytes(kprintf_pen *pen, kprintf_u64 value, kprintf_u32 count)
{
    kprintf_u32 held = pen->pending_count;
    kprintf_u64 word = pen->pending | value << 8 * held;
    pen->pending_count = (held + count) % 8;
    pen->pending = held + count < 8 ? word : value >> 8 >> 8 * (7 - held);
    if (held + count >= 8)
        kprintf_pen_word(pen, word);
}

/* Up to 8 bytes of a string, which may lie in any memory space and have any alignment. */
KPRINTF_DEVICE kprintf_u64 kprintf_gather(const char *text, kprintf_u32 count)
{
    kprintf_u64 word = 0;
#pragma unroll
    for (kprintf_u32 i = 0; i < 8; i++)
        if (i < count)
            word |= (kprintf_u64)(kprintf_u8)text[i] << 8 * i;
    return word;
}

/* Goes on with an argument until it is written or the record is full. `text` is its string, if it
 * is one. It never passes the reservation, even if another thread has lengthened that meanwhile. */
KPRINTF_DEVICE void kprintf_pen_argument(kprintf_pen *pen, const kprintf_arg *arg, const char *text)
{
#pragma unroll 1
    while (pen->room && pen->written < kprintf_encoded_size(*arg)) {
        kprintf_u32 at = pen->written,
                    count = KPRINTF_MIN(kprintf_encoded_size(*arg) - at, at ? 8u : 5u);
        kprintf_u64 bytes;
        if (!kprintf_is_string(arg->kind))
            bytes = at ? arg->bits >> 32 : arg->bits << 32 >> 24 | arg->kind;
        else if (at)
            bytes = kprintf_gather(text + (at - 5), count);
        else
            bytes = (kprintf_u64)arg->length << 8 | arg->kind;
        pen->written = at + count;
        kprintf_pen_bytes(pen, bytes, count);
    }
}

/* One of the payload words that all lanes share. */
KPRINTF_DEVICE kprintf_u64 kprintf_shared_word(kprintf_u32 index, const char *format,
                                               kprintf_u32 format_length)
{
    if (index == 0)
        return kprintf_block_number();
    if (index == 1)
        return (kprintf_u64)kprintf_launch_number() << 32 | kprintf_thread_number() / 32;
    kprintf_u32 at = (index - KPRINTF_ORIGIN_WORDS) * 8;
    return kprintf_gather(format + at, KPRINTF_MIN(format_length - at, 8u));
}

/* Writes the last bytes, and pads to the end of the reservation. */
KPRINTF_DEVICE void kprintf_pen_finish(kprintf_pen *pen)
{
#pragma unroll 1
    for (; pen->room; pen->pending = 0)
        kprintf_pen_word(pen, pen->pending);
}

#endif

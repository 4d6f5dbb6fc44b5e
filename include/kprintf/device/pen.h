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

/* The next two go on with an argument, from `written` on, and are false if the record is full
 * first. They never pass the reservation, even if another thread has lengthened a string. */

/* The kind, and the value or a string's length. */
KPRINTF_DEVICE bool kprintf_pen_head(kprintf_pen *pen, kprintf_arg arg)
{
    bool is_string = kprintf_is_string(arg.kind);
    kprintf_u32 size = is_string ? KPRINTF_STRING_HEAD : kprintf_encoded_size(arg);
    kprintf_u64 bits = is_string ? arg.length : arg.bits;
#pragma unroll 1
    while (pen->room && pen->written < size) {
        kprintf_u32 count = KPRINTF_MIN(size - pen->written, 8u);
        kprintf_pen_bytes(pen, pen->written ? bits >> 56 : bits << 8 | arg.kind, count);
        pen->written += count;
    }
    return pen->written >= size;
}

/* A string's bytes, after its head. */
KPRINTF_DEVICE bool kprintf_pen_text(kprintf_pen *pen, const char *text, kprintf_u32 length)
{
    kprintf_u32 left = KPRINTF_STRING_HEAD + length - pen->written;
#pragma unroll 1
    for (text += length - left; pen->room && left; text += 8) {
        kprintf_u32 count = KPRINTF_MIN(left, 8u);
        kprintf_pen_bytes(pen, kprintf_gather(text, count), count);
        left -= count;
    }
    pen->written = KPRINTF_STRING_HEAD + length - left;
    return !left;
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

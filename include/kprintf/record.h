/* The record format, the same for every engine. Everything is in little-endian 64-bit words.
 *
 * A record holds one call made by one or more lanes of a warp:
 *
 *     shape    lanes (32 bits), payload words (20), flags (2); scrambled with the position
 *     payload  block number
 *              launch number (high half) and warp number (low half)
 *              the format, terminated and padded to whole words
 *              the lanes' arguments, interleaved word by word, each padded with zeros
 *     check    the sum of kprintf_check_term over the shape and the payload
 *
 * An argument is a kind byte, then a value of 4 or 8 bytes, or a 4-byte length and a string.
 *
 * The check word is the only sign that a record is complete. It needs no memory fence, and it
 * exposes stale, unfinished and overwritten records alike. A payload too long for one record of
 * the ring goes on in the records that follow it. */
#ifndef KPRINTF_RECORD_H
#define KPRINTF_RECORD_H

#include "format/argument.h"

#define KPRINTF_FRAME_WORDS 2  /* shape and check */
#define KPRINTF_ORIGIN_WORDS 2 /* block; launch and warp */
#define KPRINTF_STRING_HEAD 5u /* bytes of kind and length */
#define KPRINTF_PAYLOAD_LIMIT 0xfffffu
#define KPRINTF_RING_PAYLOAD_LIMIT 4094u

enum kprintf_record_flag { KPRINTF_RECORD_CONTINUES = 1, KPRINTF_RECORD_CONTINUED = 2 };

typedef struct kprintf_shape {
    kprintf_u32 lanes;
    kprintf_u32 words;
    kprintf_u32 flags; /* above 3 only in something that is no record */
} kprintf_shape;

KPRINTF_BEGIN_HOT

KPRINTF_INLINE kprintf_u64 kprintf_position_key(kprintf_u64 position)
{
    return (position + 1) * 0x9e3779b97f4a7c15ull;
}

KPRINTF_INLINE kprintf_u64 kprintf_key_position(kprintf_u64 key)
{
    return key * 0xf1de83e19937733dull - 1; /* the inverse factor */
}

KPRINTF_INLINE kprintf_u64 kprintf_check_term(kprintf_u64 word, kprintf_u64 position)
{
    word += kprintf_position_key(position);
    word = (word ^ word >> 32) * 0xd6e8feb86659fd93ull;
    return word ^ word >> 29;
}

KPRINTF_INLINE kprintf_u64 kprintf_pack_shape(kprintf_u32 lanes, kprintf_u32 words,
                                              kprintf_u32 flags, kprintf_u64 position)
{
    return ((kprintf_u64)(flags << 20 | words) << 32 | lanes) ^ kprintf_position_key(position);
}

KPRINTF_INLINE kprintf_shape kprintf_unpack_shape(kprintf_u64 word, kprintf_u64 position)
{
    kprintf_shape shape;
    word ^= kprintf_position_key(position);
    shape.lanes = (kprintf_u32)word;
    shape.words = (kprintf_u32)(word >> 32) & KPRINTF_PAYLOAD_LIMIT;
    shape.flags = (kprintf_u32)(word >> 52);
    return shape;
}

KPRINTF_INLINE kprintf_u32 kprintf_format_words(kprintf_u32 format_length)
{
    return format_length / 8 + 1;
}

KPRINTF_INLINE kprintf_u32 kprintf_encoded_size(kprintf_arg arg)
{
    return kprintf_is_string(arg.kind) ? KPRINTF_STRING_HEAD + arg.length
                                       : 1 + kprintf_value_size(arg.kind);
}

/* `previous` is the argument before the string, as a star would take it. */
KPRINTF_INLINE int kprintf_string_precision(const kprintf_spec *spec, int previous)
{
    return spec->flags & KPRINTF_FLAG_STAR_PRECISION ? previous : spec->precision;
}

/* Settles how a string travels. Its text goes only where a %s asks for it, so that a pointer given
 * to %p is never followed. */
KPRINTF_INLINE kprintf_arg kprintf_string_for_record(const char *text, kprintf_u32 kind,
                                                     kprintf_u32 wanted, int precision)
{
    kprintf_arg arg = kprintf_make_arg(KPRINTF_KIND_POINTER, (size_t)text);
    if (text && kprintf_is_string(wanted)) {
        arg.length = kprintf_measure_string(text, kind, precision);
        arg.kind = arg.length > KPRINTF_STRING_LIMIT ? (kprintf_u32)KPRINTF_KIND_OVERLONG : kind;
    }
    return arg;
}

KPRINTF_END_HOT

#endif

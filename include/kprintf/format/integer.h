/* Conversions of integers and pointers. */
#ifndef KPRINTF_FORMAT_INTEGER_H
#define KPRINTF_FORMAT_INTEGER_H

#include "argument.h"
#include "digits.h"
#include "text.h"

KPRINTF_BEGIN_HOT

KPRINTF_OUTLINE void kprintf_put_magnitude(kprintf_text *text, const kprintf_spec *spec, char sign,
                                           kprintf_u64 value)
{
    char spare[64], *room, conversion = (char)spec->conversion, radix = 0;
    int bits = (conversion | 0x20) == 'x' ? 4 : conversion == 'o' ? 3 : conversion == 'b';
    int count = !bits       ? kprintf_count_digits(value | 1)
                : bits == 4 ? (kprintf_count_bits(value) + 3) >> 2
                            : (kprintf_count_bits(value) + bits - 1) / bits;
    int owed;
    if (!value && !spec->precision)
        count = 0;
    if (spec->flags & KPRINTF_FLAG_ALTERNATE) {
        if (bits == 3)
            count += value || !count;
        else if (bits && value)
            radix = conversion;
    }
    if (spec->precision >= 0)
        count = KPRINTF_MAX(count, spec->precision);
    else if ((spec->flags & (KPRINTF_FLAG_ZERO | KPRINTF_FLAG_LEFT)) == KPRINTF_FLAG_ZERO)
        count = KPRINTF_MAX(count, spec->width - (sign != 0) - 2 * (radix != 0));
    owed = kprintf_open_number(text, spec, sign, radix, count, 0);
    kprintf_repeat(text, '0', count - (int)sizeof spare);
    count = KPRINTF_MIN(count, (int)sizeof spare);
    room = kprintf_room_for(text, (size_t)count, spare);
    if (bits == 4)
        kprintf_write_bits(room + count, value, count, 4, conversion == 'X');
    else if (bits)
        kprintf_write_bits(room + count, value, count, bits, 0);
    else
        kprintf_write_digits(room + count, value, count);
    kprintf_commit(text, room, (size_t)count, spare);
    kprintf_repeat(text, ' ', owed);
}

KPRINTF_INLINE kprintf_bool kprintf_is_signed(kprintf_u32 kind)
{
    return kind == KPRINTF_KIND_INT32 || kind == KPRINTF_KIND_INT64;
}

/* Plain %d and %u, which are most of what people print. Needs KPRINTF_DECIMAL_ROOM bytes. */
KPRINTF_INLINE char *kprintf_write_plain(char *to, const kprintf_arg *arg)
{
    kprintf_u64 value = arg->bits;
    if (value >= KPRINTF_TEN_TO_8) {
        if (arg->kind == KPRINTF_KIND_INT32)
            value = (kprintf_u64)(long long)(int)value;
        if (kprintf_is_signed(arg->kind) && value >> 63) {
            *to++ = '-';
            value = 0 - value;
        }
    }
    return kprintf_write_decimal(to, value);
}

KPRINTF_INLINE void kprintf_put_plain(kprintf_text *text, const kprintf_arg *arg)
{
    char spare[KPRINTF_DECIMAL_ROOM], *room = kprintf_room_for(text, sizeof spare, spare);
    kprintf_commit(text, room, (size_t)(kprintf_write_plain(room, arg) - room), spare);
}

/* C's rules where the argument has the size that the conversion names; else its true value. */
KPRINTF_OUTLINE void kprintf_put_integer(kprintf_text *text, const kprintf_spec *spec,
                                         kprintf_arg arg)
{
    unsigned size = kprintf_value_size(arg.kind), named = kprintf_integer_size(spec);
    kprintf_bool is_signed = spec->style == KPRINTF_AS_SIGNED, negative;
    kprintf_u64 mask, value;
    char sign = 0;
    if (size == 4 && named < 4)
        size = named;
    else if (size != named && (is_signed || spec->conversion == 'u'))
        is_signed = kprintf_is_signed(arg.kind);
    mask = ~0ull >> (64 - 8 * size);
    negative = is_signed && (arg.bits >> (8 * size - 1) & 1);
    value = (negative ? 0 - arg.bits : arg.bits) & mask;
    if (negative || spec->style == KPRINTF_AS_SIGNED)
        sign = kprintf_sign(spec, negative);
    kprintf_put_magnitude(text, spec, sign, value);
}

KPRINTF_OUTLINE void kprintf_put_pointer(kprintf_text *text, kprintf_spec spec, kprintf_u64 address)
{
    spec.conversion = 'x';
    spec.flags |= KPRINTF_FLAG_ALTERNATE;
    if (address)
        kprintf_put_magnitude(text, &spec, kprintf_sign(&spec, 0), address);
    else
        kprintf_put_padded(text, &spec, 0, "(nil)", 5);
}

KPRINTF_END_HOT

#endif

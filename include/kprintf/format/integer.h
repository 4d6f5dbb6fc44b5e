/* Conversions of integers and pointers. */
#ifndef KPRINTF_FORMAT_INTEGER_H
#define KPRINTF_FORMAT_INTEGER_H

#include "argument.h"
#include "digits.h"
#include "text.h"

KPRINTF_BEGIN_HOT

KPRINTF_OUTLINE void kprintf_put_last_decimal(kprintf_text *text, kprintf_u64 value)
{
    char digits[KPRINTF_DECIMAL_ROOM];
    kprintf_put(text, digits, (size_t)kprintf_write_decimal(digits, value));
}

/* Plain %d and %u, which are most of what people print. */
KPRINTF_INLINE void kprintf_put_decimal(kprintf_text *text, kprintf_u64 value)
{
    size_t at = text->length;
    if (kprintf_fits(text, KPRINTF_DECIMAL_ROOM))
        text->length = at + (size_t)kprintf_write_decimal(text->data + at, value);
    else
        kprintf_put_last_decimal(text, value);
}

KPRINTF_OUTLINE void kprintf_put_magnitude(kprintf_text *text, const kprintf_spec *spec, char sign,
                                           kprintf_u64 value)
{
    char storage[64], *end = storage + sizeof storage, conversion = spec->conversion, radix = 0;
    kprintf_bool alternate = (spec->flags & KPRINTF_FLAG_ALTERNATE) != 0;
    int count = 0, least = spec->precision < 0 ? 1 : spec->precision, owed;
    if (conversion == 'x' || conversion == 'X') {
        count = kprintf_write_bits(end, value, 4, conversion == 'X');
        radix = conversion;
    } else if (conversion == 'o') {
        count = kprintf_write_bits(end, value, 3, 0);
        least = KPRINTF_MAX(least, count + alternate);
    } else if (conversion == 'b') {
        count = kprintf_write_bits(end, value, 1, 0);
        radix = conversion;
    } else if (value) {
        count = kprintf_write_decimal(storage, value);
        end = storage + count;
    }
    least = KPRINTF_MAX(least, count);
    owed = kprintf_open_field(text, spec, sign, (char)(alternate && value ? radix : 0), least,
                              spec->precision < 0);
    kprintf_repeat(text, '0', least - count);
    kprintf_put_inline(text, end - count, (size_t)count);
    kprintf_repeat(text, ' ', owed);
}

KPRINTF_INLINE kprintf_bool kprintf_is_signed(kprintf_u32 kind)
{
    return kind == KPRINTF_KIND_INT32 || kind == KPRINTF_KIND_INT64;
}

/* C's rules where the argument has the size that the conversion names; else its true value. */
KPRINTF_INLINE void kprintf_put_integer(kprintf_text *text, const kprintf_spec *spec,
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

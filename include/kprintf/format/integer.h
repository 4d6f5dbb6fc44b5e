/* Conversions of integers and pointers. */
#ifndef KPRINTF_FORMAT_INTEGER_H
#define KPRINTF_FORMAT_INTEGER_H

#include "argument.h"
#include "text.h"

KPRINTF_BEGIN_HOT

KPRINTF_INLINE int kprintf_count_digits(kprintf_u64 value)
{
    int count = 1;
    for (; value >= 100000000; value /= 100000000)
        count += 8;
    return count + (value >= 10) + (value >= 100) + (value >= 1000) + (value >= 10000) +
           (value >= 100000) + (value >= 1000000) + (value >= 10000000);
}

/* Writes the last `count` decimal digits of a value. */
KPRINTF_INLINE void kprintf_write_digits(char *to, kprintf_u64 value, int count)
{
    const char *pairs = "00010203040506070809101112131415161718192021222324"
                        "25262728293031323334353637383940414243444546474849"
                        "50515253545556575859606162636465666768697071727374"
                        "75767778798081828384858687888990919293949596979899";
    for (; count >= 2; count -= 2, value /= 100)
        KPRINTF_COPY(to + count - 2, pairs + value % 100 * 2, 2);
    if (count)
        *to = (char)('0' + value % 10);
}

KPRINTF_INLINE char kprintf_hex_digit(kprintf_u64 digit, kprintf_bool upper)
{
    return (char)(digit + (digit < 10 ? '0' : upper ? 'A' - 10 : 'a' - 10));
}

/* Plain %d and %u, which are most of what people print. */
KPRINTF_INLINE void kprintf_put_decimal(kprintf_text *text, kprintf_u64 value)
{
    char spare[20];
    int count = kprintf_count_digits(value);
    kprintf_bool fits = kprintf_fits(text, (size_t)count);
    kprintf_write_digits(fits ? text->data + text->length : spare, value, count);
    if (fits)
        text->length += (size_t)count;
    else
        kprintf_put(text, spare, (size_t)count);
}

KPRINTF_OUTLINE void kprintf_put_magnitude(kprintf_text *text, const kprintf_spec *spec, char sign,
                                           kprintf_u64 value)
{
    char digits[64], conversion = spec->conversion, radix = 0;
    unsigned shift = conversion == 'x' || conversion == 'X' ? 4
                     : conversion == 'o'                    ? 3
                                                            : conversion == 'b';
    kprintf_bool alternate = (spec->flags & KPRINTF_FLAG_ALTERNATE) != 0;
    int count = 0, zeros, owed;
    if (value && !shift) {
        count = kprintf_count_digits(value);
        kprintf_write_digits(digits + 64 - count, value, count);
    } else if (value) {
        if (alternate && conversion != 'o')
            radix = conversion;
        for (; value; value >>= shift)
            digits[63 - count++] = kprintf_hex_digit(value % (1u << shift), conversion == 'X');
    }
    zeros = (spec->precision < 0 ? 1 : spec->precision) - count;
    zeros = KPRINTF_MAX(zeros, alternate && conversion == 'o');
    owed = kprintf_open_field(text, spec, sign, radix, zeros + count, spec->precision < 0);
    kprintf_repeat(text, '0', zeros);
    kprintf_put(text, digits + 64 - count, (size_t)count);
    kprintf_repeat(text, ' ', owed);
}

KPRINTF_INLINE kprintf_bool kprintf_is_signed(kprintf_u32 kind)
{
    return kind == KPRINTF_KIND_INT32 || kind == KPRINTF_KIND_INT64;
}

/* C's rules where the argument has the size that the conversion names; else its true value. */
KPRINTF_OUTLINE void kprintf_put_integer(kprintf_text *text, const kprintf_spec *spec,
                                         kprintf_arg arg)
{
    unsigned size = kprintf_value_size(arg.kind), named = kprintf_integer_size(spec);
    kprintf_bool is_signed = spec->style == KPRINTF_AS_SIGNED, negative;
    kprintf_u64 mask, value;
    if (size == 4 && named < 4)
        size = named;
    else if (size != named && (is_signed || spec->conversion == 'u'))
        is_signed = kprintf_is_signed(arg.kind);
    mask = ~0ull >> (64 - 8 * size);
    negative = is_signed && (arg.bits >> (8 * size - 1) & 1);
    value = (negative ? 0 - arg.bits : arg.bits) & mask;
    if (negative || spec->style == KPRINTF_AS_SIGNED)
        kprintf_put_magnitude(text, spec, kprintf_sign(spec, negative), value);
    else
        kprintf_put_magnitude(text, spec, 0, value);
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

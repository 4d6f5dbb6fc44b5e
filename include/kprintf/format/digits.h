/* The digits of an integer. */
#ifndef KPRINTF_FORMAT_DIGITS_H
#define KPRINTF_FORMAT_DIGITS_H

#include "../base.h"

#define KPRINTF_TEN_TO_8 100000000u
#define KPRINTF_DECIMAL_ROOM 20

/* Dividing by multiplying leaves the quotient above this bit, and the rest as a fraction below. */
#define KPRINTF_POINT 57
#define KPRINTF_OVER(divisor) ((1ull << KPRINTF_POINT) / (divisor) + 1)

KPRINTF_BEGIN_HOT

KPRINTF_INLINE const char *kprintf_digit_pair(kprintf_u64 value)
{
    const char *pairs = "00010203040506070809101112131415161718192021222324"
                        "25262728293031323334353637383940414243444546474849"
                        "50515253545556575859606162636465666768697071727374"
                        "75767778798081828384858687888990919293949596979899";
    return pairs + 2 * value;
}

/* Writes the whole part of a fixed-point number, which is below 100, and up to three more pairs of
 * digits. With `trim`, a leading zero is left out. Returns the end. */
KPRINTF_INLINE char *kprintf_write_pairs(char *to, kprintf_u64 fixed, int more, kprintf_bool trim)
{
    const kprintf_u64 fraction = (1ull << KPRINTF_POINT) - 1;
    int skip = trim && fixed >> KPRINTF_POINT < 10;
    KPRINTF_COPY(to, kprintf_digit_pair(fixed >> KPRINTF_POINT) + skip, 2);
    for (to += 2 - skip; more--; to += 2) {
        fixed = (fixed & fraction) * 100;
        KPRINTF_COPY(to, kprintf_digit_pair(fixed >> KPRINTF_POINT), 2);
    }
    return to;
}

/* All eight digits of a value below 10^8. */
KPRINTF_INLINE char *kprintf_write_eight(char *to, kprintf_u64 value)
{
    return kprintf_write_pairs(to, value * KPRINTF_OVER(1000000), 3, 0);
}

/* A value below 10^8. After a lone digit, it spoils the next byte. */
KPRINTF_INLINE char *kprintf_write_short(char *to, kprintf_u64 value)
{
    if (value < 10000)
        return value < 100 ? kprintf_write_pairs(to, value << KPRINTF_POINT, 0, 1)
                           : kprintf_write_pairs(to, value * KPRINTF_OVER(100), 1, 1);
    return value < 1000000 ? kprintf_write_pairs(to, value * KPRINTF_OVER(10000), 2, 1)
                           : kprintf_write_pairs(to, value * KPRINTF_OVER(1000000), 3, 1);
}

KPRINTF_OUTLINE char *kprintf_write_long(char *to, kprintf_u64 value)
{
    kprintf_u64 high = value / KPRINTF_TEN_TO_8;
    kprintf_bool three_parts = high >= KPRINTF_TEN_TO_8;
    to = kprintf_write_short(to, three_parts ? high / KPRINTF_TEN_TO_8 : high);
    if (three_parts)
        to = kprintf_write_eight(to, high % KPRINTF_TEN_TO_8);
    return kprintf_write_eight(to, value % KPRINTF_TEN_TO_8);
}

/* Needs KPRINTF_DECIMAL_ROOM bytes, and returns how many are digits. */
KPRINTF_INLINE int kprintf_write_decimal(char *to, kprintf_u64 value)
{
    return (int)((value < KPRINTF_TEN_TO_8 ? kprintf_write_short(to, value)
                                           : kprintf_write_long(to, value)) -
                 to);
}

/* Writes digits of `bits` bits each, so that they end at `end`. Returns how many; zero has none. */
KPRINTF_INLINE int kprintf_write_bits(char *end, kprintf_u64 value, unsigned bits,
                                      kprintf_bool upper)
{
    const char *digits = upper ? "0123456789ABCDEF" : "0123456789abcdef";
    char *first = end;
    for (; value; value >>= bits)
        *--first = digits[value % (1u << bits)];
    return (int)(end - first);
}

KPRINTF_END_HOT

#endif

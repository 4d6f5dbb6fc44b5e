/* The digits of an integer. */
#ifndef KPRINTF_FORMAT_DIGITS_H
#define KPRINTF_FORMAT_DIGITS_H

#include "../base.h"

#define KPRINTF_TEN_TO_8 100000000u
#define KPRINTF_DECIMAL_ROOM 21 /* with a sign */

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

KPRINTF_INLINE kprintf_u64 kprintf_write_next_pair(char *to, kprintf_u64 fixed)
{
    fixed = (fixed & ((1ull << KPRINTF_POINT) - 1)) * 100;
    KPRINTF_COPY(to, kprintf_digit_pair(fixed >> KPRINTF_POINT), 2);
    return fixed;
}

/* Writes the whole part of a fixed-point number, which is below 100, and up to three more pairs of
 * digits. With `trim`, a leading zero is left out. Returns the end. */
KPRINTF_INLINE char *kprintf_write_pairs(char *to, kprintf_u64 fixed, size_t more,
                                         kprintf_bool trim)
{
    size_t skip = trim && fixed >> KPRINTF_POINT < 10;
    KPRINTF_COPY(to, kprintf_digit_pair(fixed >> KPRINTF_POINT) + skip, 2);
    to += 2 - skip;
    if (more > 0)
        fixed = kprintf_write_next_pair(to, fixed);
    if (more > 1)
        fixed = kprintf_write_next_pair(to + 2, fixed);
    if (more > 2)
        kprintf_write_next_pair(to + 4, fixed);
    return to + 2 * more;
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

/* Up to 5^27. */
KPRINTF_INLINE kprintf_u64 kprintf_power_of_five(int power)
{
#ifdef __CUDA_ARCH__ /* a table would be built on the stack each time */
    kprintf_u64 result = 1;
    for (kprintf_u64 square = 5; power; power >>= 1, square *= square)
        result *= power & 1 ? square : 1;
    return result;
#else
#define KPRINTF_FOUR_POWERS(first) (first), 5 * (first), 25 * (first), 125 * (first)
    static const kprintf_u64 powers[28] = {KPRINTF_FOUR_POWERS(1ull),
                                           KPRINTF_FOUR_POWERS(625ull),
                                           KPRINTF_FOUR_POWERS(390625ull),
                                           KPRINTF_FOUR_POWERS(244140625ull),
                                           KPRINTF_FOUR_POWERS(152587890625ull),
                                           KPRINTF_FOUR_POWERS(95367431640625ull),
                                           KPRINTF_FOUR_POWERS(59604644775390625ull)};
    return powers[power];
#endif
}

/* Past 10^19, the largest value. */
KPRINTF_INLINE kprintf_u64 kprintf_power_of_ten(int power)
{
    return power < 20 ? kprintf_power_of_five(power) << power : ~0ull;
}

/* 1 for zero. */
KPRINTF_INLINE int kprintf_count_bits(kprintf_u64 value)
{
#ifdef __CUDA_ARCH__
    return 64 - __clzll((long long)(value | 1));
#else
    return 64 - __builtin_clzll(value | 1);
#endif
}

/* 0 for zero. */
KPRINTF_INLINE int kprintf_count_digits(kprintf_u64 value)
{
    int least = kprintf_count_bits(value) * 1233 >> 12; /* times log10(2) */
    return least + (value >> least >= kprintf_power_of_five(least));
}

/* Writes `count` decimal digits, with leading zeros, so that they end at `end`. The value has no
 * more than that. */
KPRINTF_INLINE void kprintf_write_digits(char *end, kprintf_u64 value, int count)
{
    kprintf_u32 rest;
    KPRINTF_ROLLED
    for (; count >= 8; count -= 8, value /= KPRINTF_TEN_TO_8)
        kprintf_write_pairs(end -= 8, value % KPRINTF_TEN_TO_8 * KPRINTF_OVER(1000000), 3, 0);
    KPRINTF_ROLLED
    for (rest = (kprintf_u32)value; count >= 2; count -= 2, rest /= 100)
        KPRINTF_COPY(end -= 2, kprintf_digit_pair(rest % 100), 2);
    if (count)
        end[-1] = (char)('0' + rest);
}

/* The same, for digits of `bits` bits each. */
KPRINTF_INLINE void kprintf_write_bits(char *end, kprintf_u64 value, int count, int bits,
                                       kprintf_bool upper)
{
    const char *digits = upper ? "0123456789ABCDEF" : "0123456789abcdef";
    KPRINTF_ROLLED
    for (char *first = end - count; end != first; value >>= bits)
        *--end = digits[value & ((1u << bits) - 1)];
}

KPRINTF_OUTLINE char *kprintf_write_long(char *to, kprintf_u64 value)
{
    int count = kprintf_count_digits(value | 1);
    kprintf_write_digits(to + count, value, count);
    return to + count;
}

/* Needs KPRINTF_DECIMAL_ROOM bytes, and returns the end. */
KPRINTF_INLINE char *kprintf_write_decimal(char *to, kprintf_u64 value)
{
    return value < KPRINTF_TEN_TO_8 ? kprintf_write_short(to, value)
                                    : kprintf_write_long(to, value);
}

KPRINTF_END_HOT

#endif

/* The exact decimal digits of a binary number: mantissa * 2^exponent * 10^scale, rounded to the
 * nearest integer, ties to even. Since 10 = 5 * 2, that is a product with 5^scale and a shift. */
#ifndef KPRINTF_FORMAT_DECIMAL_H
#define KPRINTF_FORMAT_DECIMAL_H

#include "integer.h"

/* The largest product, 2^53 * 5^1074, has 2,547 bits and 767 digits. */
#define KPRINTF_BIG_LIMBS 82
#define KPRINTF_DECIMAL_DIGITS 776
#define KPRINTF_FIVE_TO_13 1220703125u /* the largest power of five in a limb */

typedef struct kprintf_decimal {
    const char *digits; /* no leading zero, and none at all for zero */
    int count;
    int zeros; /* that follow the digits */
} kprintf_decimal;

typedef struct kprintf_big {
    int count;
    kprintf_u32 limbs[KPRINTF_BIG_LIMBS]; /* least significant first */
} kprintf_big;

KPRINTF_BEGIN_HOT

KPRINTF_INLINE kprintf_u64 kprintf_multiply_high(kprintf_u64 a, kprintf_u64 b)
{
#if defined(__SIZEOF_INT128__) && !defined(__CUDA_ARCH__)
    return (kprintf_u64)((__uint128_t)a * b >> 64);
#else
    const kprintf_u64 low = 0xffffffffu;
    kprintf_u64 cross = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
    return (a >> 32) * (b >> 32) + (cross >> 32) + (((a & low) * (b >> 32) + (cross & low)) >> 32);
#endif
}

/* `doubled` is twice the exact result, rounded down; `inexact` says whether that lost anything. */
KPRINTF_INLINE kprintf_u64 kprintf_round_half(kprintf_u64 doubled, kprintf_bool inexact)
{
    return (doubled >> 1) + (doubled & 1 & (doubled >> 1 | (kprintf_u64)inexact));
}

/* The fast path, for everyday numbers. The mantissa is below 2^53. False if 128 bits are not
 * enough. */
KPRINTF_INLINE kprintf_bool kprintf_scale_small(kprintf_u64 mantissa, int exponent, int scale,
                                                kprintf_u64 *result)
{
    int shift = -(exponent + scale + 1); /* to the right, keeping one bit for rounding */
    kprintf_u64 power, high, low;
    if (scale > 27 || scale < -27 || shift > 127 || shift < -10)
        return 0;
    if (shift < 0) {
        mantissa <<= -shift;
        shift = 0;
    }
    power = kprintf_power_of_five(scale < 0 ? -scale : scale);
    high = scale < 0 ? 0 : kprintf_multiply_high(mantissa, power);
    low = scale < 0 ? mantissa / power : mantissa * power;
    if (scale < 0 && low * power != mantissa) { /* keep the remainder as a sticky bit */
        low = low << 1 | 1;
        shift = KPRINTF_MIN(shift + 1, 127);
    }
    if (shift >= 64)
        *result = kprintf_round_half(high >> (shift - 64), low || high << 1 << (127 - shift));
    else if (high >> shift)
        return 0;
    else
        *result = kprintf_round_half(high << 1 << (63 - shift) | low >> shift,
                                     low << 1 << (63 - shift) != 0);
    return 1;
}

KPRINTF_OUTLINE void kprintf_big_multiply_add(kprintf_big *big, kprintf_u32 factor,
                                              kprintf_u32 addend)
{
    kprintf_u64 carry = addend;
    int count = big->count;
    for (int i = 0; i < count; i++, carry >>= 32) {
        carry += (kprintf_u64)big->limbs[i] * factor;
        big->limbs[i] = (kprintf_u32)carry;
    }
    if (carry)
        big->limbs[big->count++] = (kprintf_u32)carry;
}

/* Returns the remainder. Inlined, so that constant divisors become multiplications. */
KPRINTF_INLINE kprintf_u32 kprintf_big_divide(kprintf_big *big, kprintf_u32 divisor)
{
    kprintf_u64 rest = 0;
    for (int i = big->count; i-- > 0; rest %= divisor) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (kprintf_u32)(rest / divisor);
    }
    if (big->count && !big->limbs[big->count - 1])
        big->count--;
    return (kprintf_u32)rest;
}

/* Multiplies by 2^bits. Returns whether a negative `bits` dropped any ones. */
KPRINTF_INLINE kprintf_bool kprintf_big_shift(kprintf_big *big, int bits)
{
    int odd_bits = bits & 31, limbs = (bits - odd_bits) / 32;
    kprintf_u32 dropped = 0;
    kprintf_big_multiply_add(big, 1u << odd_bits, 0);
    if (limbs > 0) {
        for (int i = big->count + limbs; i-- > 0;)
            big->limbs[i] = i >= limbs ? big->limbs[i - limbs] : 0;
    } else {
        for (int i = 0; i < big->count; i++) {
            if (i + limbs < 0)
                dropped |= big->limbs[i];
            else
                big->limbs[i + limbs] = big->limbs[i];
        }
    }
    big->count = KPRINTF_MAX(big->count + limbs, 0);
    return dropped != 0;
}

/* The storage has KPRINTF_DECIMAL_DIGITS bytes. */
KPRINTF_OUTLINE void kprintf_scale_big(kprintf_u64 mantissa, int exponent, int scale, char *storage,
                                       kprintf_decimal *decimal)
{
    char *end = storage + KPRINTF_DECIMAL_DIGITS, *first = end;
    int exact_scale = KPRINTF_MAX(-exponent, 0), left; /* past it, only zeros follow */
    kprintf_bool inexact;
    kprintf_big big;
    decimal->zeros = KPRINTF_MAX(scale - exact_scale, 0);
    scale -= decimal->zeros;
    big.limbs[0] = (kprintf_u32)mantissa;
    big.limbs[1] = (kprintf_u32)(mantissa >> 32);
    big.count = big.limbs[1] ? 2 : mantissa != 0;

    for (left = scale; left > 0; left -= 13)
        kprintf_big_multiply_add(&big, (kprintf_u32)kprintf_power_of_five(KPRINTF_MIN(left, 13)),
                                 0);
    inexact = kprintf_big_shift(&big, exponent + scale + 1);
    for (left = -scale; left >= 13; left -= 13)
        inexact |= kprintf_big_divide(&big, KPRINTF_FIVE_TO_13) != 0;
    if (left > 0)
        inexact |= kprintf_big_divide(&big, (kprintf_u32)kprintf_power_of_five(left)) != 0;
    if (kprintf_big_divide(&big, 2) && (inexact || (big.count && (big.limbs[0] & 1))))
        kprintf_big_multiply_add(&big, 1, 1);

    for (; big.count; first -= 8)
        kprintf_write_digits(first, kprintf_big_divide(&big, KPRINTF_TEN_TO_8), 8);
    while (first < end && *first == '0')
        first++;
    decimal->digits = first;
    decimal->count = (int)(end - first);
}

/* The power of ten of a number's first digit, or one less. */
KPRINTF_INLINE int kprintf_estimate_power(kprintf_u64 mantissa, int exponent)
{
    int top_bit = exponent + kprintf_count_bits(mantissa) - 1;
    return ((top_bit * 78913 + (400 << 18)) >> 18) - 400; /* floor(top_bit * log10(2)) */
}

KPRINTF_END_HOT

#endif

/* Conversions of floating-point numbers: %f, %e, %g and %a. */
#ifndef KPRINTF_FORMAT_FLOATING_H
#define KPRINTF_FORMAT_FLOATING_H

#include "decimal.h"

/* A finite value, as mantissa * 2^exponent, with the sign to print. */
typedef struct kprintf_finite {
    kprintf_u64 mantissa;
    int exponent;
    char sign;
} kprintf_finite;

KPRINTF_BEGIN_HOT

KPRINTF_INLINE kprintf_bool kprintf_is_upper(const kprintf_spec *spec)
{
    return spec->conversion < 'a';
}

/* Writes an exponent such as e+05, and returns its length. */
KPRINTF_INLINE int kprintf_write_exponent(char *to, char letter, int power, int least_digits)
{
    kprintf_u32 size = (kprintf_u32)(power < 0 ? -power : power);
    char *digits = to + 2 + (size < 10 && least_digits == 2);
    to[0] = letter;
    to[1] = power < 0 ? '-' : '+';
    to[2] = '0';
    return (int)(kprintf_write_short(digits, size) - to);
}

/* Writes the decimal with a point before its last `fraction` digits, then the suffix. */
KPRINTF_INLINE void kprintf_put_with_point(kprintf_text *text, const kprintf_spec *spec, char sign,
                                           const kprintf_decimal *decimal, int fraction,
                                           const char *suffix, int suffix_length)
{
    int whole = decimal->count + decimal->zeros - fraction; /* negative for 0.00ddd */
    int stored = KPRINTF_MAX(KPRINTF_MIN(whole, decimal->count), 0), owed = 0;
    kprintf_bool point = fraction > 0 || (spec->flags & KPRINTF_FLAG_ALTERNATE);
    if (spec->width)
        owed = kprintf_open_field(text, spec, sign, 0,
                                  KPRINTF_MAX(whole, 1) + point + fraction + suffix_length, 1);
    else if (sign)
        kprintf_put_char(text, sign);
    if (whole <= 0)
        kprintf_put_char(text, '0');
    kprintf_put_inline(text, decimal->digits, (size_t)stored);
    kprintf_repeat(text, '0', whole - stored);
    if (point)
        kprintf_put_char(text, '.');
    kprintf_repeat(text, '0', -whole);
    kprintf_put_inline(text, decimal->digits + stored, (size_t)(decimal->count - stored));
    kprintf_repeat(text, '0', KPRINTF_MIN(decimal->zeros, fraction));
    if (suffix_length)
        kprintf_put(text, suffix, (size_t)suffix_length);
    kprintf_repeat(text, ' ', owed);
}

/* For %g: drops zeros from the end of the fraction, and returns its new length. */
KPRINTF_INLINE int kprintf_trim_zeros(kprintf_decimal *decimal, int fraction)
{
    int implied = KPRINTF_MIN(decimal->zeros, fraction);
    decimal->zeros -= implied;
    fraction -= implied;
    for (; fraction && decimal->count && decimal->digits[decimal->count - 1] == '0'; fraction--)
        decimal->count--;
    return decimal->count ? fraction : 0;
}

/* For %#g, glibc drops the fraction when rounding alone takes a value into exponent form. */
KPRINTF_OUTLINE kprintf_bool kprintf_is_below_power(kprintf_finite value, int power)
{
    kprintf_decimal exact;
    int scale = KPRINTF_MAX(-value.exponent, 0);
    kprintf_scale(value.mantissa, value.exponent, scale, &exact);
    return exact.count + exact.zeros - scale <= power;
}

KPRINTF_INLINE void kprintf_put_decimal_float(kprintf_text *text, const kprintf_spec *spec,
                                              kprintf_finite value)
{
    char form = (char)(spec->conversion | 0x20), suffix[16];
    int fraction = spec->precision < 0 ? 6 : spec->precision, suffix_length = 0;
    kprintf_decimal decimal;
    if (form == 'f') {
        kprintf_scale(value.mantissa, value.exponent, fraction, &decimal);
    } else {
        int count = form == 'e' ? fraction + 1 : KPRINTF_MAX(fraction, 1);
        int power = kprintf_significant_digits(value.mantissa, value.exponent, count, &decimal);
        fraction = count - 1;
        if (form == 'g' && power >= -4 && power < count)
            fraction -= power;
        else
            suffix_length =
                kprintf_write_exponent(suffix, kprintf_is_upper(spec) ? 'E' : 'e', power, 2);
        if (form == 'g' && (!(spec->flags & KPRINTF_FLAG_ALTERNATE) ||
                            (power == count && kprintf_is_below_power(value, power))))
            fraction = kprintf_trim_zeros(&decimal, fraction);
    }
    kprintf_put_with_point(text, spec, value.sign, &decimal, fraction, suffix, suffix_length);
}

KPRINTF_OUTLINE void kprintf_put_hex_float(kprintf_text *text, const kprintf_spec *spec,
                                           kprintf_finite value)
{
    kprintf_bool upper = kprintf_is_upper(spec), point;
    kprintf_u64 mantissa = value.mantissa;
    char suffix[16], hex[16], *end = hex + sizeof hex;
    int suffix_length =
        kprintf_write_exponent(suffix, upper ? 'P' : 'p', mantissa ? value.exponent + 52 : 0, 1);
    int digits = 13, zeros = KPRINTF_MAX(spec->precision - digits, 0), owed;
    if (spec->precision < 0) {
        for (; digits && !(mantissa & 15); digits--)
            mantissa >>= 4;
    } else if (spec->precision < digits) {
        int shift = 4 * (digits - spec->precision) - 1;
        mantissa = kprintf_round_half(mantissa >> shift, mantissa << (64 - shift) != 0);
        digits = spec->precision;
    }
    point = digits || (spec->flags & KPRINTF_FLAG_ALTERNATE);
    owed = kprintf_open_field(text, spec, value.sign, upper ? 'X' : 'x',
                              1 + point + digits + zeros + suffix_length, 1);
    /* The extra bit makes it write the leading zeros of a subnormal number. */
    kprintf_write_bits(end, mantissa | 1ull << 63, 4, upper);
    kprintf_put_char(text, end[-digits - 1]);
    if (point)
        kprintf_put_char(text, '.');
    kprintf_put(text, end - digits, (size_t)digits);
    kprintf_repeat(text, '0', zeros);
    kprintf_put(text, suffix, (size_t)suffix_length);
    kprintf_repeat(text, ' ', owed);
}

KPRINTF_OUTLINE void kprintf_put_double(kprintf_text *text, const kprintf_spec *spec,
                                        kprintf_u64 bits)
{
    int biased = (int)(bits >> 52 & 0x7ff);
    kprintf_finite value;
    value.sign = kprintf_sign(spec, bits >> 63 != 0);
    value.mantissa = bits & ((1ull << 52) - 1);
    if (biased == 0x7ff) {
        const char *names = kprintf_is_upper(spec) ? "INFNAN" : "infnan";
        kprintf_put_padded(text, spec, value.sign, value.mantissa ? names + 3 : names, 3);
        return;
    }
    value.mantissa |= (kprintf_u64)(biased != 0) << 52;
    value.exponent = KPRINTF_MAX(biased, 1) - 1075;
    if ((spec->conversion | 0x20) == 'a')
        kprintf_put_hex_float(text, spec, value);
    else
        kprintf_put_decimal_float(text, spec, value);
}

KPRINTF_END_HOT

#endif

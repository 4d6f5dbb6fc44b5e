/* Conversions of floating-point numbers: %f, %e, %g and %a. */
#ifndef KPRINTF_FORMAT_FLOATING_H
#define KPRINTF_FORMAT_FLOATING_H

#include "layout.h"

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

/* For %g: these drop zeros from the end of the fraction, and return its new length. */

KPRINTF_INLINE int kprintf_trim_small(kprintf_u64 *small, int fraction)
{
    KPRINTF_ROLLED
    for (; fraction && *small % 10 == 0; fraction--)
        *small /= 10;
    return fraction;
}

KPRINTF_INLINE int kprintf_trim_big(kprintf_decimal *decimal, int fraction)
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
    char storage[KPRINTF_DECIMAL_DIGITS];
    kprintf_decimal exact;
    int scale = KPRINTF_MAX(-value.exponent, 0);
    kprintf_scale_big(value.mantissa, value.exponent, scale, storage, &exact);
    return exact.count + exact.zeros - scale <= power;
}

/* `form` is f, e or g. False, with nothing written, if it needs storage and has none. */
KPRINTF_INLINE kprintf_bool kprintf_put_in_form(kprintf_text *text, const kprintf_spec *spec,
                                                kprintf_finite value, int form, char *storage)
{
    int significant = 0;
    kprintf_bool alternate = (spec->flags & KPRINTF_FLAG_ALTERNATE) != 0;
    kprintf_layout layout = {6, 0, 0, 0, 0};
    kprintf_u64 small = 0;
    kprintf_decimal big;
    if (spec->precision >= 0)
        layout.fraction = spec->precision;
    if (form != 'f') {
        significant = form == 'e' ? layout.fraction + 1 : KPRINTF_MAX(layout.fraction, 1);
        layout.fraction = significant - 1;
        layout.power = value.mantissa ? kprintf_estimate_power(value.mantissa, value.exponent) : 0;
        layout.letter = kprintf_is_upper(spec) ? 'E' : 'e';
    }
    /* It goes round again if the estimate was low, or if rounding carried. */
    for (;; layout.power++) {
        int scale = layout.fraction - layout.power;
        if (storage)
            kprintf_scale_big(value.mantissa, value.exponent, scale, storage, &big);
        else if (!kprintf_scale_small(value.mantissa, value.exponent, scale, &small))
            return 0;
        if (form == 'f' || (storage ? big.count + big.zeros <= significant
                                    : small < kprintf_power_of_ten(significant)))
            break;
    }
    if (form == 'g') {
        if (layout.power >= -4 && layout.power < significant) {
            layout.fraction -= layout.power;
            layout.letter = 0;
        }
        if (!alternate ||
            (layout.power == significant && kprintf_is_below_power(value, layout.power)))
            layout.fraction = storage ? kprintf_trim_big(&big, layout.fraction)
                                      : kprintf_trim_small(&small, layout.fraction);
    }
    layout.sign = value.sign;
    layout.point = layout.fraction || alternate;
    if (storage)
        kprintf_put_big(text, spec, &big, layout);
    else
        kprintf_put_small(text, spec, small, layout, form);
    return 1;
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
    kprintf_write_bits(end, mantissa, digits + 1, 4, upper);
    kprintf_put_char(text, end[-digits - 1]);
    if (point)
        kprintf_put_char(text, '.');
    kprintf_put(text, end - digits, (size_t)digits);
    kprintf_repeat(text, '0', zeros);
    kprintf_put(text, suffix, (size_t)suffix_length);
    kprintf_repeat(text, ' ', owed);
}

KPRINTF_INLINE int kprintf_biased_exponent(kprintf_u64 bits) { return (int)(bits >> 52 & 0x7ff); }

/* Infinities and NaNs come out too large for the fast path. */
KPRINTF_INLINE kprintf_finite kprintf_take_apart(const kprintf_spec *spec, kprintf_u64 bits)
{
    int biased = kprintf_biased_exponent(bits);
    kprintf_finite value;
    value.sign = kprintf_sign(spec, bits >> 63 != 0);
    value.mantissa = bits & ((1ull << 52) - 1);
    if (biased) {
        value.mantissa |= 1ull << 52;
        value.exponent = biased - 1075;
    } else {
        value.exponent = value.mantissa ? -1074 : -52; /* keeps zero on the fast path */
    }
    return value;
}

KPRINTF_OUTLINE void kprintf_put_any_double(kprintf_text *text, const kprintf_spec *spec,
                                            kprintf_u64 bits)
{
    char storage[KPRINTF_DECIMAL_DIGITS];
    kprintf_finite value = kprintf_take_apart(spec, bits);
    if (kprintf_biased_exponent(bits) == 0x7ff) {
        const char *names = kprintf_is_upper(spec) ? "INFNAN" : "infnan";
        kprintf_put_padded(text, spec, value.sign, bits << 12 ? names + 3 : names, 3);
    } else if ((spec->conversion | 0x20) == 'a') {
        kprintf_put_hex_float(text, spec, value);
    } else {
        kprintf_put_in_form(text, spec, value, spec->conversion | 0x20, storage);
    }
}

/* Everyday numbers, in code that is compiled for one form. */
#define KPRINTF_DEFINE_FORM(name, form) \
    KPRINTF_OUTLINE void name(kprintf_text *text, const kprintf_spec *spec, kprintf_u64 bits) \
    { \
        if (!kprintf_put_in_form(text, spec, kprintf_take_apart(spec, bits), form, NULL)) \
            kprintf_put_any_double(text, spec, bits); \
    }
KPRINTF_DEFINE_FORM(kprintf_put_f, 'f')
KPRINTF_DEFINE_FORM(kprintf_put_e, 'e')
KPRINTF_DEFINE_FORM(kprintf_put_g, 'g')

KPRINTF_INLINE void kprintf_put_double(kprintf_text *text, const kprintf_spec *spec,
                                       kprintf_u64 bits)
{
    int form = spec->conversion | 0x20;
    if (form == 'f')
        kprintf_put_f(text, spec, bits);
    else if (form == 'e')
        kprintf_put_e(text, spec, bits);
    else if (form == 'g')
        kprintf_put_g(text, spec, bits);
    else
        kprintf_put_any_double(text, spec, bits);
}

KPRINTF_END_HOT

#endif

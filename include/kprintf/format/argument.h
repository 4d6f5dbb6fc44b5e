/* Arguments: what they are, and which of them a format asks for. */
#ifndef KPRINTF_FORMAT_ARGUMENT_H
#define KPRINTF_FORMAT_ARGUMENT_H

#include "spec.h"

#define KPRINTF_STRING_LIMIT 100000000 /* bytes */
#define KPRINTF_UNMEASURED 0xffffffffu

/* The order matters: four-byte values, eight-byte values, strings. */
enum kprintf_kind {
    KPRINTF_KIND_NONE,
    KPRINTF_KIND_INT32,
    KPRINTF_KIND_UINT32,
    KPRINTF_KIND_FLOAT,
    KPRINTF_KIND_INT64,
    KPRINTF_KIND_UINT64,
    KPRINTF_KIND_DOUBLE,
    KPRINTF_KIND_POINTER,
    KPRINTF_KIND_OVERLONG, /* a string past KPRINTF_STRING_LIMIT */
    KPRINTF_KIND_STRING,
    KPRINTF_KIND_WIDE_STRING
};

typedef struct kprintf_arg {
    kprintf_u64 bits;   /* the value, zero-extended, or a string's address */
    kprintf_u32 length; /* a string's bytes, or KPRINTF_UNMEASURED */
    kprintf_u32 kind;
} kprintf_arg;

/* Walks a format one argument at a time; each star counts as one. */
typedef struct kprintf_scanner {
    const char *at;
    kprintf_spec spec; /* the conversion that the last argument belongs to */
    unsigned owed;     /* its star flags not yet served, and 1 for its value */
    unsigned unusual;  /* something was seen that native printf gets wrong */
} kprintf_scanner;

KPRINTF_BEGIN_HOT

KPRINTF_INLINE kprintf_arg kprintf_make_arg(kprintf_u32 kind, kprintf_u64 bits)
{
    kprintf_arg arg;
    arg.bits = bits;
    arg.length = KPRINTF_UNMEASURED;
    arg.kind = kind;
    return arg;
}

KPRINTF_INLINE kprintf_arg kprintf_float_arg(float value)
{
    union {
        float value;
        kprintf_u32 bits;
    } both;
    both.value = value;
    return kprintf_make_arg(KPRINTF_KIND_FLOAT, both.bits);
}

KPRINTF_INLINE kprintf_arg kprintf_double_arg(double value)
{
    union {
        double value;
        kprintf_u64 bits;
    } both;
    both.value = value;
    return kprintf_make_arg(KPRINTF_KIND_DOUBLE, both.bits);
}

KPRINTF_INLINE kprintf_arg kprintf_half_arg(kprintf_u32 bits)
{
    kprintf_u32 sign = (bits & 0x8000u) << 16, rest = bits & 0x7fffu;
    kprintf_u64 magnitude = (rest << 13) + (rest >= 0x7c00u ? 0x70000000u : 0x38000000u);
    if (rest < 0x400u) /* subnormal: a count of 2^-24 */
        magnitude = kprintf_float_arg((float)rest * 5.9604644775390625e-8f).bits;
    return kprintf_make_arg(KPRINTF_KIND_FLOAT, sign | magnitude);
}

KPRINTF_INLINE kprintf_arg kprintf_bfloat16_arg(kprintf_u32 bits)
{
    return kprintf_make_arg(KPRINTF_KIND_FLOAT, (kprintf_u64)bits << 16);
}

/* The bits of a float or double argument as a double. */
KPRINTF_INLINE kprintf_u64 kprintf_double_bits(kprintf_arg arg)
{
    union {
        kprintf_u32 bits;
        float value;
    } single;
    if (arg.kind == KPRINTF_KIND_DOUBLE)
        return arg.bits;
    single.bits = (kprintf_u32)arg.bits;
    /* A GPU's conversion may drop the sign of a NaN. */
    return kprintf_double_arg(single.value).bits | (arg.bits >> 31 << 63);
}

KPRINTF_INLINE kprintf_bool kprintf_is_floating(kprintf_u32 kind)
{
    return kind == KPRINTF_KIND_FLOAT || kind == KPRINTF_KIND_DOUBLE;
}

KPRINTF_INLINE kprintf_bool kprintf_is_string(kprintf_u32 kind)
{
    return kind >= KPRINTF_KIND_STRING;
}

KPRINTF_INLINE unsigned kprintf_value_size(kprintf_u32 kind)
{
    return kind <= KPRINTF_KIND_FLOAT ? 4 : 8;
}

/* The width or precision that an argument gives to a star; 0 if it is no integer. */
KPRINTF_INLINE int kprintf_star_value(kprintf_arg arg)
{
    long long value = kprintf_value_size(arg.kind) == 4 ? (int)arg.bits : (long long)arg.bits;
    if (arg.kind == KPRINTF_KIND_FLOAT || arg.kind > KPRINTF_KIND_UINT64)
        return 0;
    return (int)KPRINTF_MAX(KPRINTF_MIN(value, KPRINTF_STRING_LIMIT + 1),
                            -KPRINTF_STRING_LIMIT - 1);
}

/* The bytes before a string's terminator, looking at no more than `precision` characters if that
 * is not negative. Stops just past KPRINTF_STRING_LIMIT. */
KPRINTF_INLINE kprintf_u32 kprintf_measure_string(const char *text, kprintf_u32 kind, int precision)
{
    kprintf_u32 most = KPRINTF_MIN((kprintf_u32)precision, KPRINTF_STRING_LIMIT + 1u);
    kprintf_u32 length = 0;
    if (kind == KPRINTF_KIND_STRING) {
        KPRINTF_ROLLED
        while (length < most && text[length])
            length++;
    } else {
        KPRINTF_ROLLED
        while (length < 4 * most && length <= KPRINTF_STRING_LIMIT &&
               (text[length] | text[length + 1] | text[length + 2] | text[length + 3]))
            length += 4;
    }
    return length;
}

/* What C would pass for this conversion. */
KPRINTF_INLINE kprintf_u32 kprintf_wanted_kind(const kprintf_spec *spec)
{
    /* A kprintf_kind for each kprintf_style. */
    kprintf_u32 kind = (kprintf_u32)(0x0001261977000000ull << 4 * spec->style >> 60);
    if (!spec->modifier)
        return kind;
    if (spec->style <= KPRINTF_AS_UNSIGNED && kprintf_integer_size(spec) == 8)
        return kind + KPRINTF_KIND_INT64 - KPRINTF_KIND_INT32;
    return kind + (kind == KPRINTF_KIND_STRING && spec->modifier == 'l');
}

/* True unless native printf is known to print this conversion of an argument as glibc does. */
KPRINTF_INLINE kprintf_bool kprintf_is_unusual(const kprintf_spec *spec)
{
    unsigned last_style = !spec->modifier         ? KPRINTF_AS_POINTER
                          : spec->modifier == 'l' ? KPRINTF_AS_FLOAT
                                                  : KPRINTF_AS_UNSIGNED;
    return ((spec->flags & (KPRINTF_FLAG_STARS | KPRINTF_FLAG_RARE)) != 0) |
           (KPRINTF_MAX(spec->width, spec->precision) > 255) | (spec->style > last_style) |
           (spec->conversion == 'b') |
           /* It reads a string to its end whatever the precision. */
           ((spec->style == KPRINTF_AS_STRING) & (spec->precision >= 0));
}

KPRINTF_INLINE void kprintf_start_scan(kprintf_scanner *scanner, const char *format)
{
    const kprintf_spec none = {0, KPRINTF_NO_PRECISION, 0, KPRINTF_AS_NOTHING, 0, 0};
    scanner->at = format;
    scanner->spec = none;
    scanner->owed = 0;
    scanner->unusual = 0;
}

/* The kind of the next argument; KPRINTF_KIND_NONE leaves `at` on the terminator. */
KPRINTF_INLINE kprintf_u32 kprintf_scan(kprintf_scanner *scanner)
{
    while (!scanner->owed) {
        kprintf_place percent = kprintf_skip_literal(scanner->at);
        scanner->at = percent.at;
        if (!percent.c)
            return KPRINTF_KIND_NONE;
        scanner->at = kprintf_parse_spec(percent.at, &scanner->spec);
        if (scanner->spec.style >= KPRINTF_AS_SIGNED) {
            scanner->unusual |= kprintf_is_unusual(&scanner->spec);
            scanner->owed = (scanner->spec.flags & KPRINTF_FLAG_STARS) | 1;
        } else if (scanner->spec.style != KPRINTF_AS_PERCENT || scanner->at != percent.at + 2) {
            scanner->unusual = 1;
        }
    }
    if (scanner->owed == 1) {
        scanner->owed = 0;
        return kprintf_wanted_kind(&scanner->spec);
    }
    scanner->owed = scanner->owed == (KPRINTF_FLAG_STARS | 1) ? KPRINTF_FLAG_STAR_PRECISION | 1 : 1;
    return KPRINTF_KIND_INT32;
}

KPRINTF_END_HOT

#endif

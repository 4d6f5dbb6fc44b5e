/* The parser: one conversion specification, such as %-8.3f. */
#ifndef KPRINTF_FORMAT_SPEC_H
#define KPRINTF_FORMAT_SPEC_H

#include "../base.h"

#define KPRINTF_FIELD_LIMIT 1000000 /* the largest width or precision */
#define KPRINTF_NO_PRECISION (-1)

enum kprintf_flag {
    KPRINTF_FLAG_LEFT = 1,
    KPRINTF_FLAG_PLUS = 2,
    KPRINTF_FLAG_SPACE = 4,
    KPRINTF_FLAG_ALTERNATE = 8,
    KPRINTF_FLAG_ZERO = 16,
    KPRINTF_FLAG_STAR_WIDTH = 32,
    KPRINTF_FLAG_STAR_PRECISION = 64,
    KPRINTF_FLAG_STARS = KPRINTF_FLAG_STAR_WIDTH | KPRINTF_FLAG_STAR_PRECISION,
    KPRINTF_FLAG_RARE = 128 /* ', hh, j, z, t or L, none of which native printf knows */
};

/* Those from KPRINTF_AS_SIGNED on take an argument. */
enum kprintf_style {
    KPRINTF_AS_NOTHING,
    KPRINTF_AS_MALFORMED,
    KPRINTF_AS_PERCENT,
    KPRINTF_AS_SIGNED,
    KPRINTF_AS_UNSIGNED,
    KPRINTF_AS_FLOAT,
    KPRINTF_AS_CHARACTER,
    KPRINTF_AS_STRING,
    KPRINTF_AS_POINTER,
    KPRINTF_AS_COUNT
};

typedef struct kprintf_spec {
    int width; /* like precision, stops counting just past KPRINTF_FIELD_LIMIT */
    int precision;
    kprintf_u8 flags;
    kprintf_u8 style;
    char modifier; /* as written, with hh as H and ll as q; or 0 */
    char conversion;
} kprintf_spec;

KPRINTF_BEGIN_HOT

/* Tables rather than branches, which are slow for a lone GPU thread. */
KPRINTF_INLINE unsigned kprintf_flag_of(char c)
{
    /* The kprintf_flag of each character from the space to the 0. */
    const char *flags = "\4\0\0\10\0\0\0\200\0\0\0\2\0\1\0\0\20";
    return c >= ' ' && c <= '0' ? (kprintf_u8)flags[c - ' '] : 0;
}

KPRINTF_INLINE kprintf_u8 kprintf_style_of(char c)
{
    /* The kprintf_style of each of
     *                    ABCDEFGHIJKLMNOPQRSTUVWXYZ......abcdefghijklmnopqrstuvwx */
    const char *styles = "51115551111111111111111411111111546355513111194811714114";
    if (c >= 'A' && c <= 'x')
        return (kprintf_u8)(styles[c - 'A'] - '0');
    return c == '%' ? KPRINTF_AS_PERCENT : KPRINTF_AS_MALFORMED;
}

/* The specification that has nothing between the percent sign and this letter. */
KPRINTF_INLINE kprintf_spec kprintf_bare_spec(char conversion)
{
    kprintf_spec spec = {0, KPRINTF_NO_PRECISION, 0, 0, 0, 0};
    spec.style = kprintf_style_of(conversion);
    spec.conversion = conversion;
    return spec;
}

/* Reads a width or a precision. */
KPRINTF_INLINE const char *kprintf_parse_amount(const char *at, int *amount, unsigned *flags,
                                                unsigned star_flag)
{
    int value = 0;
    if (*at == '*') {
        *flags |= star_flag;
        at++;
    } else {
        for (; *at >= '0' && *at <= '9'; at++)
            if (value <= KPRINTF_FIELD_LIMIT)
                value = value * 10 + (*at - '0');
    }
    *amount = value;
    return at;
}

/* `at` follows the percent sign. Returns the end, which never passes the terminator. */
KPRINTF_INLINE const char *kprintf_parse_spec(const char *at, kprintf_spec *spec)
{
    unsigned flags = 0;
    char modifier = 0;
    int width = 0, precision = KPRINTF_NO_PRECISION;
    if (*at < 'A') {
        for (; kprintf_flag_of(*at); at++)
            flags |= kprintf_flag_of(*at);
        at = kprintf_parse_amount(at, &width, &flags, KPRINTF_FLAG_STAR_WIDTH);
        if (*at == '.')
            at = kprintf_parse_amount(at + 1, &precision, &flags, KPRINTF_FLAG_STAR_PRECISION);
    }
    if (*at == 'l' || *at == 'h') {
        modifier = *at++;
        if (*at == modifier) {
            flags |= modifier == 'h' ? KPRINTF_FLAG_RARE : 0;
            modifier = modifier == 'h' ? 'H' : 'q';
            at++;
        }
    } else if (*at == 'z' || *at == 'j' || *at == 't' || *at == 'L') {
        flags |= KPRINTF_FLAG_RARE;
        modifier = *at++;
    }
    *spec = kprintf_bare_spec(*at);
    spec->width = width;
    spec->precision = precision;
    spec->flags = (kprintf_u8)flags;
    spec->modifier = modifier;
    return spec->conversion ? at + 1 : at;
}

/* The bytes in the integer that the length modifier names. */
KPRINTF_INLINE unsigned kprintf_integer_size(const kprintf_spec *spec)
{
    char modifier = spec->modifier;
    if (!modifier)
        return 4;
    if (modifier == 'l' || modifier == 'z' || modifier == 't')
        return sizeof(size_t);
    return modifier == 'H' ? 1 : modifier == 'h' ? 2 : 8;
}

KPRINTF_END_HOT

#endif

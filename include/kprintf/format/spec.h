/* The parser: one conversion specification, such as %-8.3f. */
#ifndef KPRINTF_FORMAT_SPEC_H
#define KPRINTF_FORMAT_SPEC_H

#include "../base.h"

#define KPRINTF_FIELD_LIMIT 1000000 /* the largest width or precision */
#define KPRINTF_NO_PRECISION (-1)

/* A flag's bit is its character's distance from the space. */
enum kprintf_flag {
    KPRINTF_FLAG_SPACE = 1,
    KPRINTF_FLAG_ALTERNATE = 1 << ('#' - ' '),
    KPRINTF_FLAG_RARE = 1 << ('\'' - ' '), /* also hh, j, z, t and L: native printf knows none */
    KPRINTF_FLAG_PLUS = 1 << ('+' - ' '),
    KPRINTF_FLAG_LEFT = 1 << ('-' - ' '),
    KPRINTF_FLAG_ZERO = 1 << ('0' - ' '),
    KPRINTF_FLAG_STAR_WIDTH = KPRINTF_FLAG_ZERO << 1,
    KPRINTF_FLAG_STAR_PRECISION = KPRINTF_FLAG_ZERO << 2,
    KPRINTF_FLAG_STARS = KPRINTF_FLAG_STAR_WIDTH | KPRINTF_FLAG_STAR_PRECISION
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
    unsigned flags;
    unsigned style;
    int modifier; /* as written, with hh as H and ll as q; or 0 */
    int conversion;
} kprintf_spec;

KPRINTF_BEGIN_HOT

/* A lone GPU thread waits for every load and branch. So each character is read once, and tables
 * are constants that are shifted. */

KPRINTF_INLINE unsigned kprintf_flag_of(int c)
{
    const unsigned all = KPRINTF_FLAG_SPACE | KPRINTF_FLAG_ALTERNATE | KPRINTF_FLAG_RARE |
                         KPRINTF_FLAG_PLUS | KPRINTF_FLAG_LEFT | KPRINTF_FLAG_ZERO;
    return (unsigned)(c - ' ') < 32 ? 1u << (c & 31) & all : 0;
}

KPRINTF_INLINE unsigned kprintf_style_of(int c)
{
    /* clang-format off */
    /* A kprintf_style for each of    `abcdefghijklmno          pqrstuvwxyz..... */
    kprintf_u64 lower = c < 'p' ? 0x1546355513111194ull : 0x8117141141111111ull;
    /*                                @ABCDEFGHIJKLMNO          PQRSTUVWXYZ..... */
    kprintf_u64 upper = c < 'P' ? 0x1511155511111111ull : 0x1111111141111111ull;
    /* clang-format on */
    unsigned style = (unsigned)((c < '`' ? upper : lower) << 4 * (c & 15) >> 60);
    unsigned other = c == '%' ? KPRINTF_AS_PERCENT : KPRINTF_AS_MALFORMED;
    return c >> 6 == 1 ? style : other;
}

/* A place in a format, and the character there. */
typedef struct kprintf_place {
    const char *at;
    int c;
} kprintf_place;

KPRINTF_INLINE void kprintf_advance(kprintf_place *place) { place->c = (kprintf_u8) * ++place->at; }

/* Reads a width or a precision. */
KPRINTF_INLINE int kprintf_parse_amount(kprintf_place *place, unsigned *flags, unsigned star_flag)
{
    int value = 0;
    if (place->c == '*') {
        *flags |= star_flag;
        kprintf_advance(place);
        return 0;
    }
    KPRINTF_ROLLED
    for (; (unsigned)(place->c - '0') < 10; kprintf_advance(place))
        value = KPRINTF_MIN(value * 10 + (place->c - '0'), KPRINTF_FIELD_LIMIT + 1);
    return value;
}

KPRINTF_INLINE int kprintf_parse_modifier(kprintf_place *place, unsigned *flags)
{
    int first = place->c;
    if (first != 'l' && first != 'h' && first != 'z' && first != 'j' && first != 't' &&
        first != 'L')
        return 0;
    kprintf_advance(place);
    if (place->c == first && (first == 'l' || first == 'h')) {
        kprintf_advance(place);
        if (first == 'l')
            return 'q';
        first = 'H';
    }
    if (first != 'l' && first != 'h')
        *flags |= KPRINTF_FLAG_RARE;
    return first;
}

/* Returns the end, which never passes the terminator. */
KPRINTF_INLINE const char *kprintf_parse_spec(const char *percent, kprintf_spec *spec)
{
    kprintf_spec found = {0, KPRINTF_NO_PRECISION, 0, 0, 0, 0};
    kprintf_place place;
    place.at = percent;
    kprintf_advance(&place);
    if (place.c < 'A') {
        KPRINTF_ROLLED
        for (; kprintf_flag_of(place.c); kprintf_advance(&place))
            found.flags |= kprintf_flag_of(place.c);
        found.width = kprintf_parse_amount(&place, &found.flags, KPRINTF_FLAG_STAR_WIDTH);
        if (place.c == '.') {
            kprintf_advance(&place);
            found.precision =
                kprintf_parse_amount(&place, &found.flags, KPRINTF_FLAG_STAR_PRECISION);
        }
    }
    found.style = kprintf_style_of(place.c);
    if (found.style == KPRINTF_AS_MALFORMED) {
        found.modifier = kprintf_parse_modifier(&place, &found.flags);
        found.style = kprintf_style_of(place.c);
        place.at -= !place.c;
    }
    found.conversion = place.c;
    *spec = found;
    return place.at + 1;
}

/* The next percent sign, or else the terminator. */
KPRINTF_INLINE kprintf_place kprintf_skip_literal(const char *at)
{
    kprintf_place place;
    place.at = at;
    KPRINTF_ROLLED
    for (place.c = (kprintf_u8)*at; place.c && place.c != '%';)
        kprintf_advance(&place);
    return place;
}

/* The bytes in the integer that the length modifier names. */
KPRINTF_INLINE unsigned kprintf_integer_size(const kprintf_spec *spec)
{
    int modifier = spec->modifier;
    if (!modifier)
        return 4;
    if (modifier == 'l' || modifier == 'z' || modifier == 't')
        return sizeof(size_t);
    return modifier == 'H' ? 1 : modifier == 'h' ? 2 : 8;
}

KPRINTF_END_HOT

#endif

/* Lays a decimal's digits out as a field, with its point and exponent. */
#ifndef KPRINTF_FORMAT_LAYOUT_H
#define KPRINTF_FORMAT_LAYOUT_H

#include "decimal.h"

KPRINTF_BEGIN_HOT

/* Writes the letter and the sign, and returns the number that is to follow them. */
KPRINTF_INLINE kprintf_u32 kprintf_open_exponent(char *to, char letter, int power)
{
    to[0] = letter;
    to[1] = power < 0 ? '-' : '+';
    return (kprintf_u32)(power < 0 ? -power : power);
}

/* Writes an exponent such as e+05, and returns its length, at most 6. */
KPRINTF_OUTLINE int kprintf_write_exponent(char *to, char letter, int power, int least_digits)
{
    kprintf_u32 size = kprintf_open_exponent(to, letter, power);
    int digits = KPRINTF_MAX(kprintf_count_digits(size), least_digits);
    kprintf_write_digits(to + 2 + digits, size, digits);
    return 2 + digits;
}

typedef struct kprintf_layout {
    int fraction; /* digits after the point */
    int power;
    char letter; /* before the power, or 0 if that is not shown */
    char sign;
    kprintf_bool point;
} kprintf_layout;

/* For the fast path, which has at most 27 digits after its point, and two in its power. Lengths
 * come from branches where they can, so that the next conversion need not wait for this one's
 * arithmetic. */
KPRINTF_INLINE void kprintf_put_small(kprintf_text *text, const kprintf_spec *spec,
                                      kprintf_u64 small, kprintf_layout layout, int form)
{
    kprintf_u64 one = kprintf_power_of_ten(layout.fraction), whole = small / one;
    int rest = layout.point + layout.fraction + (layout.letter ? 4 : 0), owed = 0;
    char spare[64], *room, *to;
    if (spec->width)
        owed = kprintf_open_field(text, spec, layout.sign, 0,
                                  kprintf_count_digits(whole | 1) + rest, 1);
    else if (layout.sign)
        kprintf_put_char(text, layout.sign);
    to = room = kprintf_room_for(text, KPRINTF_DECIMAL_ROOM + (size_t)rest, spare);
    if (form == 'e')
        *to++ = (char)('0' + whole);
    else
        to = kprintf_write_decimal(to, whole);
    if (layout.point)
        *to++ = '.';
    kprintf_write_digits(to += layout.fraction, small % one, layout.fraction);
    if (layout.letter) {
        KPRINTF_COPY(to + 2,
                     kprintf_digit_pair(kprintf_open_exponent(to, layout.letter, layout.power)), 2);
        to += 4;
    }
    kprintf_commit(text, room, (size_t)(to - room), spare);
    kprintf_repeat(text, ' ', owed);
}

KPRINTF_OUTLINE void kprintf_put_big(kprintf_text *text, const kprintf_spec *spec,
                                     const kprintf_decimal *decimal, kprintf_layout layout)
{
    char suffix[8];
    int whole = decimal->count + decimal->zeros - layout.fraction; /* negative for 0.00ddd */
    int stored = KPRINTF_MAX(KPRINTF_MIN(whole, decimal->count), 0);
    int suffix_length =
        layout.letter ? kprintf_write_exponent(suffix, layout.letter, layout.power, 2) : 0;
    int owed = kprintf_open_number(
        text, spec, layout.sign, 0,
        KPRINTF_MAX(whole, 1) + layout.point + layout.fraction + suffix_length, 1);
    kprintf_repeat(text, '0', whole <= 0);
    kprintf_put(text, decimal->digits, (size_t)stored);
    kprintf_repeat(text, '0', whole - stored);
    kprintf_put(text, ".", layout.point);
    kprintf_repeat(text, '0', -whole);
    kprintf_put(text, decimal->digits + stored, (size_t)(decimal->count - stored));
    kprintf_repeat(text, '0', KPRINTF_MIN(decimal->zeros, layout.fraction));
    kprintf_put(text, suffix, (size_t)suffix_length);
    kprintf_repeat(text, ' ', owed);
}

KPRINTF_END_HOT

#endif

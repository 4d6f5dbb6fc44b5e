/* Where formatted text goes: bounded memory that keeps counting past its end, as snprintf does. */
#ifndef KPRINTF_FORMAT_TEXT_H
#define KPRINTF_FORMAT_TEXT_H

#include "spec.h"

typedef struct kprintf_text {
    char *data;
    size_t capacity;
    size_t length;        /* above capacity once something has not fitted */
    kprintf_bool refused; /* a conversion was past a limit */
} kprintf_text;

KPRINTF_BEGIN_HOT

KPRINTF_INLINE kprintf_text kprintf_make_text(char *data, size_t capacity)
{
    kprintf_text text;
    text.data = data;
    text.capacity = capacity;
    text.length = 0;
    text.refused = 0;
    return text;
}

/* Most pieces are a few bytes, for which a call to memcpy costs more than the copy. */
KPRINTF_INLINE void kprintf_copy(char *to, const char *from, size_t count)
{
#ifdef __CUDA_ARCH__
    memcpy(to, from, count);
#else
    if (count < 4) {
        if (count) {
            to[0] = from[0];
            to[count / 2] = from[count / 2];
            to[count - 1] = from[count - 1];
        }
    } else if (count <= 8) {
        KPRINTF_COPY(to, from, 4);
        KPRINTF_COPY(to + count - 4, from + count - 4, 4);
    } else if (count <= 16) {
        KPRINTF_COPY(to, from, 8);
        KPRINTF_COPY(to + count - 8, from + count - 8, 8);
    } else {
        KPRINTF_COPY(to, from, count);
    }
#endif
}

KPRINTF_INLINE kprintf_bool kprintf_fits(const kprintf_text *text, size_t count)
{
    return text->length + count < text->capacity;
}

/* Copies whatever part fits. */
KPRINTF_OUTLINE void kprintf_put(kprintf_text *text, const char *from, size_t count)
{
    size_t at = text->length;
    text->length = at + count;
    if (at < text->capacity)
        kprintf_copy(text->data + at, from, KPRINTF_MIN(count, text->capacity - at));
}

KPRINTF_INLINE void kprintf_put_inline(kprintf_text *text, const char *from, size_t count)
{
    if (kprintf_fits(text, count)) {
        char *to = text->data + text->length;
        text->length += count;
        kprintf_copy(to, from, count);
    } else {
        kprintf_put(text, from, count);
    }
}

/* Where to write the next `count` bytes, before kprintf_commit: in the text, or else in `spare`. */
KPRINTF_INLINE char *kprintf_room_for(kprintf_text *text, size_t count, char *spare)
{
    return kprintf_fits(text, count) ? text->data + text->length : spare;
}

KPRINTF_INLINE void kprintf_commit(kprintf_text *text, const char *room, size_t count,
                                   const char *spare)
{
    if (room == spare)
        kprintf_put(text, spare, count);
    else
        text->length += count;
}

KPRINTF_INLINE void kprintf_put_char(kprintf_text *text, char c)
{
    size_t at = text->length++;
    if (at < text->capacity)
        text->data[at] = c;
}

KPRINTF_OUTLINE void kprintf_put_run(kprintf_text *text, char c, size_t count)
{
    size_t at = text->length;
    text->length = at + count;
    if (at < text->capacity)
        KPRINTF_FILL(text->data + at, c, KPRINTF_MIN(count, text->capacity - at));
}

KPRINTF_INLINE void kprintf_repeat(kprintf_text *text, char c, int count)
{
    if (count > 0)
        kprintf_put_run(text, c, (size_t)count);
}

/* The sign that the flags call for, or 0. */
KPRINTF_INLINE char kprintf_sign(const kprintf_spec *spec, kprintf_bool negative)
{
    if (negative)
        return '-';
    if (spec->flags & KPRINTF_FLAG_PLUS)
        return '+';
    return spec->flags & KPRINTF_FLAG_SPACE ? ' ' : '\0';
}

/* Writes all that stands before a field's `length` bytes: padding, the sign, and 0 with the
 * radix letter. Returns the spaces owed after them. */
KPRINTF_OUTLINE int kprintf_open_field(kprintf_text *text, const kprintf_spec *spec, char sign,
                                       char radix, int length, kprintf_bool may_pad_with_zeros)
{
    int padding = spec->width - length - (sign != 0) - 2 * (radix != 0);
    kprintf_bool left = (spec->flags & KPRINTF_FLAG_LEFT) != 0;
    kprintf_bool zeros = may_pad_with_zeros && (spec->flags & KPRINTF_FLAG_ZERO);
    if (!left && !zeros)
        kprintf_repeat(text, ' ', padding);
    if (sign)
        kprintf_put_char(text, sign);
    if (radix) {
        kprintf_put_char(text, '0');
        kprintf_put_char(text, radix);
    }
    if (!left && zeros)
        kprintf_repeat(text, '0', padding);
    return left ? padding : 0;
}

/* The same, with no call where there is no more than a sign. */
KPRINTF_INLINE int kprintf_open_number(kprintf_text *text, const kprintf_spec *spec, char sign,
                                       char radix, int length, kprintf_bool may_pad_with_zeros)
{
    if (spec->width > length || radix)
        return kprintf_open_field(text, spec, sign, radix, length, may_pad_with_zeros);
    if (sign)
        kprintf_put_char(text, sign);
    return 0;
}

KPRINTF_OUTLINE void kprintf_put_padded(kprintf_text *text, const kprintf_spec *spec, char sign,
                                        const char *from, int length)
{
    int owed = kprintf_open_field(text, spec, sign, 0, length, 0);
    kprintf_put(text, from, (size_t)length);
    kprintf_repeat(text, ' ', owed);
}

KPRINTF_END_HOT

#endif

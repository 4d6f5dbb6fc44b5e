/* Conversions of characters and strings. Wide ones become UTF-8. */
#ifndef KPRINTF_FORMAT_CHARACTERS_H
#define KPRINTF_FORMAT_CHARACTERS_H

#include "argument.h"
#include "text.h"

/* Returns the length, at most 4. */
KPRINTF_OUTLINE int kprintf_write_utf8(char *to, kprintf_u32 code)
{
    int count;
    if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        code = 0xfffd;
    count = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = count - 1; i > 0; i--, code >>= 6)
        to[i] = (char)(0x80 | (code & 0x3f));
    to[0] = (char)(count == 1 ? code : (0xf00u >> count | code) & 0xff);
    return count;
}

KPRINTF_OUTLINE void kprintf_put_character(kprintf_text *text, const kprintf_spec *spec,
                                           kprintf_u32 code)
{
    char bytes[4];
    bytes[0] = (char)code;
    kprintf_put_padded(text, spec, 0, bytes,
                       spec->modifier == 'l' ? kprintf_write_utf8(bytes, code) : 1);
}

/* Writes as many whole characters as the precision allows. Their bytes may be unaligned. */
KPRINTF_OUTLINE void kprintf_put_wide(kprintf_text *text, const char *from, kprintf_u32 length,
                                      int precision)
{
    kprintf_u32 left = (kprintf_u32)precision;
    for (kprintf_u32 at = 0; at + 4 <= length; at += 4) {
        char bytes[4];
        kprintf_u32 code, count;
        KPRINTF_COPY(&code, from + at, 4);
        count = (kprintf_u32)kprintf_write_utf8(bytes, code);
        if (count > left)
            return;
        left -= count;
        kprintf_put(text, bytes, count);
    }
}

KPRINTF_OUTLINE void kprintf_put_wide_padded(kprintf_text *text, const kprintf_spec *spec,
                                             const char *from, kprintf_u32 length)
{
    kprintf_text counter = kprintf_make_text(NULL, 0);
    int owed;
    kprintf_put_wide(&counter, from, length, spec->precision);
    owed = kprintf_open_field(text, spec, 0, 0, (int)counter.length, 0);
    kprintf_put_wide(text, from, length, spec->precision);
    kprintf_repeat(text, ' ', owed);
}

/* False, with nothing written, for a string past the limit. */
KPRINTF_INLINE kprintf_bool kprintf_put_string(kprintf_text *text, const kprintf_spec *spec,
                                               kprintf_arg arg)
{
    const char *from = (const char *)(size_t)arg.bits;
    kprintf_u32 length = arg.length;
    if (!from) { /* as glibc: all of the word or none of it */
        kprintf_put_padded(text, spec, 0, "(null)", (kprintf_u32)spec->precision < 6 ? 0 : 6);
        return 1;
    }
    if (length == KPRINTF_UNMEASURED)
        length = kprintf_measure_string(from, arg.kind, spec->precision);
    if (length > KPRINTF_STRING_LIMIT)
        return 0;
    if (arg.kind == KPRINTF_KIND_WIDE_STRING)
        kprintf_put_wide_padded(text, spec, from, length);
    else if (spec->width)
        kprintf_put_padded(text, spec, 0, from, (int)length);
    else
        kprintf_put(text, from, length);
    return 1;
}

#endif

/* kprintf_to: formats on the device, into a buffer that the caller owns. */
#ifndef KPRINTF_DEVICE_APPEND_H
#define KPRINTF_DEVICE_APPEND_H

#include "../format/format.h"

/* The buffer starts with a count of the bytes of text asked for, whether or not they fitted. */
#define kprintf_append KPRINTF_VERSIONED(append)
inline __device__ KPRINTF_NOT_INLINED int
kprintf_append(void *buffer, size_t size, const char *format, const kprintf_arg *args, size_t count)
{
    char first_try[128]; /* spares most messages a second formatting */
    kprintf_text text = kprintf_make_text(first_try, sizeof first_try);
    if (!format || !buffer || (size_t)buffer % 8 || size < 8)
        return -1;
    kprintf_format(&text, format, args, count);
    size_t length = text.length;
    kprintf_u64 start = 8 + atomicAdd((kprintf_u64 *)buffer, (kprintf_u64)length);
    if (start < 8 || start > size || length > size - start)
        return -1;
    text = kprintf_make_text((char *)buffer + start, length);
    if (length <= sizeof first_try)
        KPRINTF_COPY(text.data, first_try, length);
    else
        kprintf_format(&text, format, args, count);
    return (int)KPRINTF_MIN(length, (size_t)0x7fffffff);
}

#endif

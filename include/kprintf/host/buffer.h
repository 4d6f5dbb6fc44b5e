/* Bytes that grow. A zeroed buffer is empty. */
#ifndef KPRINTF_HOST_BUFFER_H
#define KPRINTF_HOST_BUFFER_H

#include "report.h"

typedef struct kprintf_buffer {
    char *data;
    size_t length;
    size_t capacity;
} kprintf_buffer;

/* The buffer as an array. malloc aligns it for any type. */
#define KPRINTF_ITEMS(type, buffer) ((type *)(void *)(buffer).data)
#define KPRINTF_COUNT(type, buffer) ((buffer).length / sizeof(type))

KPRINTF_HOST kprintf_bool kprintf_grow(kprintf_buffer *buffer, size_t extra)
{
    size_t capacity = KPRINTF_MAX(buffer->length + extra + 1, 2 * buffer->capacity);
    char *data = extra < (size_t)-1 / 4 ? (char *)realloc(buffer->data, capacity) : NULL;
    if (!data) {
        kprintf_report_no_memory();
        return 0;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return 1;
}

/* Makes room for `extra` bytes and a terminator. A failure has been reported. */
static KPRINTF_FORCE_INLINE kprintf_bool kprintf_make_room(kprintf_buffer *buffer, size_t extra)
{
    return extra < buffer->capacity - buffer->length || kprintf_grow(buffer, extra);
}

static KPRINTF_FORCE_INLINE kprintf_bool kprintf_add(kprintf_buffer *buffer, const void *data,
                                                     size_t size)
{
    if (!kprintf_make_room(buffer, size))
        return 0;
    __builtin_memcpy(buffer->data + buffer->length, data, size);
    buffer->length += size;
    return 1;
}

KPRINTF_HOST void kprintf_free_buffer(kprintf_buffer *buffer)
{
    free(buffer->data);
    memset(buffer, 0, sizeof *buffer);
}

#endif

/* kprintf_array: prints device, managed or host memory, a piece at a time. */
#ifndef KPRINTF_HOST_ARRAY_H
#define KPRINTF_HOST_ARRAY_H

#include "control.h"

#define KPRINTF_ARRAY_PIECE (1u << 20)
#define KPRINTF_PIPE_BYTES 4096u /* what any pipe takes without blocking */

typedef struct kprintf_array_source {
    const char *start;
    size_t element_size;
    kprintf_bool on_device;
    kprintf_device *device; /* the current one, if it has been flushed */
    int pipe[2];            /* for host memory: it turns a bad address into an error, not a crash */
} kprintf_array_source;

/* 0 for a value that names no type. */
KPRINTF_HOST size_t kprintf_element_size(kprintf_element type)
{
    static const kprintf_u8 sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8, sizeof(long double)};
    return (size_t)type < sizeof sizes ? sizes[type] : 0;
}

KPRINTF_HOST cudaError_t kprintf_fetch_from_device(kprintf_device *device, char *to,
                                                   const char *from, size_t size)
{
    kprintf_ring_control *control;
    cudaError_t status;
    if (!device || size > sizeof control->small_copy)
        return kprintf_download(0, to, from, size);
    pthread_mutex_lock(&device->lock);
    control = (kprintf_ring_control *)device->pages;
    status = kprintf_download(0, control ? control->small_copy : to, from, size);
    if (control)
        memcpy(to, control->small_copy, size);
    pthread_mutex_unlock(&device->lock);
    return status;
}

KPRINTF_HOST cudaError_t kprintf_fetch_array(const kprintf_array_source *source, char *to,
                                             size_t offset, size_t size)
{
    if (source->on_device)
        return kprintf_fetch_from_device(source->device, to, source->start + offset, size);
    for (size_t done = 0; done < size;) {
        long count = kprintf_libc_write(source->pipe[1], source->start + offset + done,
                                        KPRINTF_MIN(size - done, KPRINTF_PIPE_BYTES));
        if (count <= 0 || kprintf_libc_read(source->pipe[0], to + done, (size_t)count) != count)
            return cudaErrorInvalidValue;
        done += (size_t)count;
    }
    return cudaSuccess;
}

KPRINTF_BEGIN_HOT

static KPRINTF_FORCE_INLINE kprintf_arg kprintf_element_arg(const char *at, kprintf_element type,
                                                            size_t size)
{
    kprintf_u64 bits;
    unsigned unused_bits = 64 - 8 * (unsigned)KPRINTF_MIN(size, 8);
    if (type == KPRINTF_LONG_DOUBLE) {
        long double value;
        __builtin_memcpy(&value, at, sizeof value);
        return kprintf_double_arg((double)value);
    }
    __builtin_memcpy(&bits, at, 8);
    bits = bits << unused_bits >> unused_bits;
    switch (type) {
    case KPRINTF_INT8:
        return kprintf_make_arg(KPRINTF_KIND_INT32, (kprintf_u32)(signed char)bits);
    case KPRINTF_INT16:
        return kprintf_make_arg(KPRINTF_KIND_INT32, (kprintf_u32)(short)bits);
    case KPRINTF_UINT32:
        return kprintf_make_arg(KPRINTF_KIND_UINT32, bits);
    case KPRINTF_INT64:
        return kprintf_make_arg(KPRINTF_KIND_INT64, bits);
    case KPRINTF_UINT64:
        return kprintf_make_arg(KPRINTF_KIND_UINT64, bits);
    case KPRINTF_HALF:
        return kprintf_half_arg((kprintf_u32)bits);
    case KPRINTF_BFLOAT16:
        return kprintf_bfloat16_arg((kprintf_u32)bits);
    case KPRINTF_FLOAT:
        return kprintf_make_arg(KPRINTF_KIND_FLOAT, bits);
    case KPRINTF_DOUBLE:
        return kprintf_make_arg(KPRINTF_KIND_DOUBLE, bits);
    default: /* promoted to int */
        return kprintf_make_arg(KPRINTF_KIND_INT32, bits);
    }
}

KPRINTF_HOST void kprintf_print_elements(const kprintf_script *script, kprintf_buffer *text,
                                         const char *at, size_t bytes, kprintf_element type)
{
    size_t size = kprintf_element_size(type);
    for (const char *end = at + bytes; at < end; at += size) {
        kprintf_arg arg = kprintf_element_arg(at, type, size);
        kprintf_add_message(text, script, &arg, 1);
        if (text->length && (at + size == end || text->length >= KPRINTF_BATCH_BYTES)) {
            kprintf_print_now(&kprintf_get_session()->output, text->data, text->length);
            text->length = 0;
        }
    }
}

KPRINTF_END_HOT

/* CUDA refuses a copy that leaves its allocation. Each piece overlaps the one before by a byte, so
 * none can land in a neighbouring allocation; and the last byte is tried first. */
KPRINTF_HOST cudaError_t kprintf_print_pieces(const kprintf_array_source *source,
                                              const char *format, size_t bytes,
                                              kprintf_element type)
{
    const size_t piece = KPRINTF_ARRAY_PIECE / source->element_size * source->element_size;
    kprintf_script script = {{NULL, 0, 0}, 0};
    kprintf_buffer text = {NULL, 0, 0};
    char *copy = (char *)calloc(1, KPRINTF_MIN(bytes, piece) + 1 + 8);
    cudaError_t status =
        copy && kprintf_parse_script(&script, format) ? cudaSuccess : cudaErrorMemoryAllocation;
    if (!status && bytes > piece)
        status = kprintf_fetch_array(source, copy, bytes - 1, 1);
    for (size_t offset = 0; offset < bytes && !status; offset += piece) {
        size_t size = KPRINTF_MIN(bytes - offset, piece), overlap = offset != 0;
        status = kprintf_fetch_array(source, copy, offset - overlap, size + overlap);
        if (!status)
            kprintf_print_elements(&script, &text, copy + overlap, size, type);
    }
    free(copy);
    kprintf_free_buffer(&script.steps);
    kprintf_free_buffer(&text);
    return status;
}

/* The current device, if it is bound and so has just been waited for. */
KPRINTF_HOST kprintf_device *kprintf_flushed_device(void)
{
    kprintf_device *device = kprintf_before_sync(KPRINTF_ONLY_LOOKED).device;
    kprintf_bool bound = 0;
    if (device) {
        pthread_mutex_lock(&device->lock);
        bound = device->binding.files != NULL;
        pthread_mutex_unlock(&device->lock);
    }
    return bound ? device : NULL;
}

KPRINTF_HOST cudaError_t kprintf_print_array(const char *format, const void *elements, size_t count,
                                             kprintf_element type)
{
    kprintf_array_source source;
    cudaError_t status;
    source.start = (const char *)elements;
    source.element_size = kprintf_element_size(type);
    if (!elements || count > ((size_t)-1 - (size_t)elements) / source.element_size)
        return cudaErrorInvalidValue;
    source.on_device = kprintf_is_on_device(elements);
    if (source.on_device) {
        source.device = kprintf_flushed_device();
        status = source.device ? cudaSuccess : kprintf_synchronize();
        return status ? status
                      : kprintf_print_pieces(&source, format, count * source.element_size, type);
    }
    if (kprintf_libc_pipe2(source.pipe, KPRINTF_O_CLOEXEC))
        return KPRINTF_WRITE_ERROR;
    status = kprintf_print_pieces(&source, format, count * source.element_size, type);
    kprintf_libc_close(source.pipe[0]);
    kprintf_libc_close(source.pipe[1]);
    return status;
}

KPRINTF_HOST kprintf_bool kprintf_takes_one_argument(const char *format)
{
    kprintf_scanner scanner;
    kprintf_start_scan(&scanner, format);
    if (kprintf_scan(&scanner) == KPRINTF_KIND_NONE)
        return 0;
    return kprintf_scan(&scanner) == KPRINTF_KIND_NONE;
}

KPRINTF_HOST cudaError_t kprintf_array_as(const char *format, const void *elements, size_t count,
                                          kprintf_element type)
{
    kprintf_session *session = kprintf_get_session();
    kprintf_guard guard;
    cudaError_t status;
    if (!format || !kprintf_takes_one_argument(format) || !kprintf_element_size(type)) {
        kprintf_report(
            KPRINTF_EVERY_TIME,
            "kprintf_array needs a format with one conversion, and a known element type");
        return cudaErrorInvalidValue;
    }
    kprintf_on_each_device(session, kprintf_flush_device);
    kprintf_release(session, KPRINTF_SYNCED_TEXT);
    guard = kprintf_enter_guard();
    status = count ? kprintf_print_array(format, elements, count, type) : cudaSuccess;
    kprintf_leave_guard(guard);
    if (status)
        kprintf_report(KPRINTF_EVERY_TIME, "kprintf_array cannot read %llu elements at %p: %s",
                       (kprintf_u64)count, elements, cudaGetErrorString(status));
    kprintf_write_file(&session->output.stream, stdout, NULL, 0);
    return status || !KPRINTF_PEEK(session->output.stream.failed) ? status : KPRINTF_WRITE_ERROR;
}

#endif

/* kprintf: printf in CUDA kernels, on every architecture.
 *
 * Add #include <kprintf.h> to a .cu file and change nothing else. Then printf in its kernels
 *   - works on every target from sm_10 on,
 *   - prints what the host's printf would,
 *   - loses no line, and keeps each thread's lines in order,
 *   - has appeared by the time a synchronise, blocking copy or reset returns, or the program exits.
 * All that follows is optional. The manual is kprintf(3).
 *
 * Define before the include:
 *   KPRINTF_BUFFERED   use the buffer engine on every target, not native printf
 *   KPRINTF_DISABLE    compile this file's device printing to nothing
 *   KPRINTF_NO_HOOKS   leave printf and the runtime's calls alone; call kprintf_init before the
 *                      first launch, and kprintf_flush to see the text
 *
 * Set in the environment:
 *   KPRINTF_ROUTE        native or buffer
 *   KPRINTF_FIFO_SIZE    native printf's FIFO (32M)
 *   KPRINTF_BUFFER_SIZE  the buffer engine's memory on each device (16M)
 *   KPRINTF_OUTPUT       stderr, or a file to append to; %r is the rank and %p the process id
 *   KPRINTF_PREFIX       1 puts "[block, thread]: " before each message
 *   KPRINTF_BLOCK        only these blocks print, such as 0 or 0-3,7
 *   KPRINTF_THREAD       only these threads of each block print
 *   KPRINTF_ORDER        thread sorts each flush by launch, block and thread */
#ifndef KPRINTF_H
#define KPRINTF_H

#define KPRINTF_VERSION "1.0.1"

#ifdef __cplusplus
extern "C++" { /* PyCUDA wraps its source in extern "C" */
#endif

#ifndef __CUDACC_RTC__
/* A printf macro from before the include must not reach the system's headers. */
#pragma push_macro("printf")
#undef printf
#include <cuda_runtime_api.h>
#include <stdio.h>
#pragma pop_macro("printf")

#ifdef __CUDA_ARCH__
#define KPRINTF_API extern
#else
#define KPRINTF_API static __inline__ __attribute__((__unused__))
#endif

/* Sets the current device up now, rather than at its first launch. */
KPRINTF_API cudaError_t kprintf_init(void);

/* Waits for the kernels, then prints what is new. Returns a kernel's error, or
 * cudaErrorOperatingSystem if text could not be written since the last flush. */
KPRINTF_API cudaError_t kprintf_flush(void);

/* Flushes, then frees all memory and threads. The next launch or kprintf_init starts afresh. */
KPRINTF_API void kprintf_end(void);

/* Sends all further text to `sink`; null goes back to the stream. The sink gets one or more whole
 * messages, terminated, and only on a thread that flushes or synchronises. */
typedef void kprintf_sink(const char *text, size_t length, void *user);
KPRINTF_API void kprintf_set_sink(kprintf_sink *sink, void *user);

typedef enum kprintf_element {
    KPRINTF_INT8,
    KPRINTF_UINT8,
    KPRINTF_INT16,
    KPRINTF_UINT16,
    KPRINTF_INT32,
    KPRINTF_UINT32,
    KPRINTF_INT64,
    KPRINTF_UINT64,
    KPRINTF_HALF,
    KPRINTF_BFLOAT16,
    KPRINTF_FLOAT,
    KPRINTF_DOUBLE,
    KPRINTF_LONG_DOUBLE
} kprintf_element;

/* Prints a device, managed or host array, with `format` applied to each element. */
KPRINTF_API cudaError_t kprintf_array_as(const char *format, const void *elements, size_t count,
                                         kprintf_element type);

#ifdef __cplusplus
/* The same, with the type taken from the pointer. */
template <class ElementType>
static cudaError_t kprintf_array(const char *format, const ElementType *elements, size_t count);
#endif
#endif /* no host code under NVRTC */

#ifdef __cplusplus
/* int kprintf(const char *format, ...)
 * printf that knows its arguments' types: a wrong conversion prints the true value and spoils
 * nothing after it. In host code it prints at once. */
#define kprintf(...) kprintf_print(KPRINTF_LIST(__VA_ARGS__))

/* int ksnprintf(char *destination, size_t size, const char *format, ...)
 * C99's snprintf, on the host and on compute 2.0 and newer. */
#define ksnprintf(destination, size, ...) \
    kprintf_print_to_string(destination, size, KPRINTF_LIST(__VA_ARGS__))

/* int kprintf_to(void *buffer, size_t size, const char *format, ...)
 * Appends a whole message to a zeroed device buffer, for hosts that only load PTX. Its first 8
 * bytes count the text asked for, and the text follows. Returns the length, or -1 if it did not
 * fit. Compute 2.0 and newer. */
#define kprintf_to(buffer, size, ...) \
    kprintf_print_to_buffer(buffer, size, KPRINTF_LIST(__VA_ARGS__))
#else
KPRINTF_API int kprintf(const char *format, ...) __attribute__((__format__(__printf__, 1, 2)));
KPRINTF_API int ksnprintf(char *destination, size_t size, const char *format, ...)
    __attribute__((__format__(__printf__, 3, 4)));
#endif

#define KPRINTF_INSIDE
#include "kprintf/parts.h"

#ifdef __cplusplus
}
#endif

#endif

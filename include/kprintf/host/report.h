/* Our own messages, on stderr. */
#ifndef KPRINTF_HOST_REPORT_H
#define KPRINTF_HOST_REPORT_H

#include "system.h"

/* A trouble that would recur is reported the first time only. */
typedef enum kprintf_trouble {
    KPRINTF_EVERY_TIME = 0,
    KPRINTF_NO_MEMORY = 1,
    KPRINTF_NO_THREAD = 2,
    KPRINTF_CANNOT_WRITE = 4,
    KPRINTF_CANNOT_SPILL = 8,
    KPRINTF_CANNOT_SET_UP = 16
} kprintf_trouble;

KPRINTF_ONE_COPY unsigned KPRINTF_VERSIONED(troubles);

static __inline__ __attribute__((__format__(__printf__, 2, 3))) void
kprintf_report(kprintf_trouble trouble, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    if (__atomic_fetch_or(&KPRINTF_VERSIONED(troubles), (unsigned)trouble, __ATOMIC_RELAXED) &
        trouble)
        return;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "kprintf: %s\n", message);
}

KPRINTF_HOST kprintf_bool kprintf_was_reported(unsigned troubles)
{
    return (KPRINTF_PEEK(KPRINTF_VERSIONED(troubles)) & troubles) != 0;
}

KPRINTF_HOST void kprintf_report_no_memory(void)
{
    kprintf_report(KPRINTF_NO_MEMORY, "out of host memory; some output may be missing");
}

#endif

/* kprintf and ksnprintf in host code. */
#ifndef KPRINTF_HOST_PRINT_H
#define KPRINTF_HOST_PRINT_H

#include "control.h"

KPRINTF_BEGIN_HOT

/* Returns what the device's does: the number of arguments, or -1 for a null format. */
KPRINTF_HOST int kprintf_host_print(const char *format, const kprintf_arg *args, size_t count)
{
    char small[512], *large = NULL;
    kprintf_text text = kprintf_make_text(small, sizeof small - 1);
    if (!format)
        return -1;
    kprintf_format(&text, format, args, count);
    if (text.length > text.capacity) {
        large = (char *)malloc(text.length + 1);
        if (!large) {
            kprintf_report_no_memory();
            return -1;
        }
        text = kprintf_make_text(large, text.length);
        kprintf_format(&text, format, args, count);
    }
    kprintf_print_now(&kprintf_get_session()->output, text.data,
                      KPRINTF_MIN(text.length, text.capacity));
    free(large);
    return (int)count;
}

KPRINTF_END_HOT

#ifndef __cplusplus

/* C has no overloads, so the format is trusted to name the types, as it is by printf. */
KPRINTF_HOST kprintf_arg kprintf_next_va_arg(va_list *list, kprintf_u32 kind, int modifier)
{
    if (kind == KPRINTF_KIND_DOUBLE)
        return kprintf_double_arg(modifier == 'L' ? (double)va_arg(*list, long double)
                                                  : va_arg(*list, double));
    if (kind >= KPRINTF_KIND_POINTER)
        return kprintf_make_arg(kind, (size_t)va_arg(*list, const void *));
    return kprintf_make_arg(kind, kprintf_value_size(kind) == 4 ? va_arg(*list, unsigned)
                                                                : va_arg(*list, kprintf_u64));
}

KPRINTF_HOST kprintf_buffer kprintf_collect_va_args(const char *format, va_list *list)
{
    kprintf_buffer args = {NULL, 0, 0};
    kprintf_scanner scanner;
    kprintf_u32 kind;
    kprintf_start_scan(&scanner, format ? format : "");
    while (kprintf_make_room(&args, 8 * sizeof(kprintf_arg)) &&
           (kind = kprintf_scan(&scanner)) != KPRINTF_KIND_NONE) {
        kprintf_arg arg = kprintf_next_va_arg(list, kind, scanner.spec.modifier);
        kprintf_add(&args, &arg, sizeof arg);
    }
    return args;
}

KPRINTF_HOST int kprintf(const char *format, ...)
{
    kprintf_buffer args;
    va_list list;
    int result;
    va_start(list, format);
    args = kprintf_collect_va_args(format, &list);
    va_end(list);
    result = kprintf_host_print(format, KPRINTF_ITEMS(kprintf_arg, args),
                                KPRINTF_COUNT(kprintf_arg, args));
    free(args.data);
    return result;
}

KPRINTF_HOST int ksnprintf(char *destination, size_t size, const char *format, ...)
{
    kprintf_buffer args;
    va_list list;
    int result;
    va_start(list, format);
    args = kprintf_collect_va_args(format, &list);
    va_end(list);
    result = kprintf_format_string(destination, size, format, KPRINTF_ITEMS(kprintf_arg, args),
                                   KPRINTF_COUNT(kprintf_arg, args));
    free(args.data);
    return result;
}

#endif

#endif

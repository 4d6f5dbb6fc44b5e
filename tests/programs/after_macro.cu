/* A file where printf is a macro before the include: mex.h's, or the old guard for 1.x. */
#include <stdarg.h>
#include <stdio.h>

#include "other_files.h"

inline int mexPrintf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(stderr, format, arguments);
    va_end(arguments);
    return length;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 200
#define printf(...) ((void)0)
#elif !defined(STANDIN) /* which has no device pass to undefine it in */
#define printf mexPrintf
#endif

#include <kprintf.h>

static __global__ void print_line(unsigned line) { printf("0 %u\n", line); }

void print_after_macro(unsigned line)
{
    print_line<<<1, 1>>>(line);
    if (line == 0)
        printf("the host's macro\n");
}

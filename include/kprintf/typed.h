/* The C++ front of the calls that take their types from their arguments. */
#ifndef KPRINTF_TYPED_H
#define KPRINTF_TYPED_H

#include "format/format.h"
#include "list.h"

template <class List> KPRINTF_MEMBER int kprintf_print(const List &list)
{
#ifndef __CUDA_ARCH__
    kprintf_arg args[List::count + 1];
    list.copy_to(args);
    return kprintf_host_print(list.format(), args, List::count);
#elif defined(KPRINTF_DISABLE)
    return (void)list, 0;
#else
    return kprintf_device_print(list);
#endif
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 200

/* Host functions, so that the error for a call from a kernel names the cause. */
template <class List>
int ksnprintf_needs_compute_2_0(char *destination, size_t size, const List &list);
template <class List> int kprintf_to_needs_compute_2_0(void *buffer, size_t size, const List &list);
#define kprintf_print_to_string ksnprintf_needs_compute_2_0
#define kprintf_print_to_buffer kprintf_to_needs_compute_2_0

#else

template <class List>
KPRINTF_MEMBER int kprintf_print_to_string(char *destination, size_t size, const List &list)
{
    kprintf_arg args[List::count + 1];
    list.copy_to(args);
    return kprintf_format_string(destination, size, list.format(), args, List::count);
}

#ifdef __CUDACC__
#include "device/append.h"

template <class List>
__device__ __forceinline__ int kprintf_print_to_buffer(void *buffer, size_t size, const List &list)
{
#ifdef KPRINTF_DISABLE
    return (void)buffer, (void)size, (void)list, 0;
#else
    kprintf_arg args[List::count + 1];
    list.copy_to(args);
    return kprintf_append(buffer, size, list.format(), args, List::count);
#endif
}
#endif

#endif

#ifndef __CUDACC_RTC__

/* clang-format off */
KPRINTF_HOST kprintf_element kprintf_element_of(const float *) { return KPRINTF_FLOAT; }
KPRINTF_HOST kprintf_element kprintf_element_of(const double *) { return KPRINTF_DOUBLE; }
KPRINTF_HOST kprintf_element kprintf_element_of(const long double *) { return KPRINTF_LONG_DOUBLE; }
KPRINTF_HOST kprintf_element kprintf_element_of(const bool *) { return KPRINTF_UINT8; }
#if KPRINTF_HAS_HALF
KPRINTF_HOST kprintf_element kprintf_element_of(const __half *) { return KPRINTF_HALF; }
KPRINTF_HOST kprintf_element kprintf_element_of(const __nv_bfloat16 *) { return KPRINTF_BFLOAT16; }
#endif
/* clang-format on */

template <class IntegerType> static kprintf_element kprintf_element_of(const IntegerType *)
{
    enum { needs_an_arithmetic_element_type = (int)IntegerType(1), size = sizeof(IntegerType) };
    (void)sizeof(char[size <= 8 ? needs_an_arithmetic_element_type : -1]);
    int signed_type = size == 1   ? KPRINTF_INT8
                      : size == 2 ? KPRINTF_INT16
                      : size == 4 ? KPRINTF_INT32
                                  : KPRINTF_INT64;
    return (kprintf_element)(signed_type + (IntegerType(-1) > IntegerType(1)));
}

template <class ElementType>
static cudaError_t kprintf_array(const char *format, const ElementType *elements, size_t count)
{
    return kprintf_array_as(format, elements, count, kprintf_element_of(elements));
}

#endif

#endif

/* Makes plain printf in device code come to us. */
#ifndef KPRINTF_DEVICE_INTERCEPT_H
#define KPRINTF_DEVICE_INTERCEPT_H

/* A macro from before the include, such as mex.h's, is for host code. */
#undef printf

#if KPRINTF_ENGINE == KPRINTF_ENGINE_RING && !(defined(__NVCC__) && defined(__clang__))

/* The compiler turns printf into a call of vprintf, so a vprintf of our own gets every call,
 * whatever the include order, and leaves the name printf and its warnings alone. */
#ifdef __clang__
typedef const char *kprintf_packed_pointer;
#else
typedef void *kprintf_packed_pointer;
#endif

#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 338 /* the host's vprintf has C linkage too */
#endif

/* Declared apart from its definition: under -O glibc defines the host's, and nvcc refuses a first
 * declaration that is also a definition. Always inlined, so that in the PTX the name means the
 * driver's. */
namespace kprintf_detail {
extern "C" __device__ __forceinline__ int vprintf(const char *format,
                                                  kprintf_packed_pointer packed);
}

extern "C" __device__ __forceinline__ int kprintf_detail::vprintf(const char *format,
                                                                  kprintf_packed_pointer packed)
{
#ifdef KPRINTF_DISABLE
    return (void)format, (void)packed, 0;
#else
    return kprintf_route(format, (void *)packed, KPRINTF_PACKED, kprintf_make_plan(format));
#endif
}

/* Without a use, the definition is dropped before printf is turned into it. */
static __device__ __attribute__((used)) int kprintf_keep_vprintf(const char *format,
                                                                 kprintf_packed_pointer packed)
{
    return kprintf_detail::vprintf(format, packed);
}

#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diagnostic pop
#endif

#else /* 1.x has no vprintf, and nvcc lets nobody define it when clang is the host compiler */

#include <cstdio> /* it would undefine the macro if it came later */

namespace std {
using ::kprintf_print;
}

#define printf(...) kprintf_print((kprintf_list_start(), __VA_ARGS__))

#endif

#endif

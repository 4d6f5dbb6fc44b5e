/* What this pass compiles for. KPRINTF_ARCH is 0 in the host pass. */
#ifndef KPRINTF_TARGET_H
#define KPRINTF_TARGET_H

#include "channel.h"

#ifndef KPRINTF_ARCH
#ifdef __CUDA_ARCH__
#define KPRINTF_ARCH __CUDA_ARCH__
#else
#define KPRINTF_ARCH 0
#endif
#endif

#ifdef __CUDACC_RTC__
#define KPRINTF_TOOLKIT (__CUDACC_VER_MAJOR__ * 1000)
#else
#define KPRINTF_TOOLKIT CUDART_VERSION
#endif

/* The ring needs cudaHostRegister, which came with toolkit 4.0. */
#if KPRINTF_ARCH >= 200 && KPRINTF_TOOLKIT >= 4000
#define KPRINTF_ENGINE KPRINTF_ENGINE_RING
#elif KPRINTF_ARCH >= 110
#define KPRINTF_ENGINE KPRINTF_ENGINE_CURSOR
#elif KPRINTF_ARCH
#define KPRINTF_ENGINE KPRINTF_ENGINE_SHARES
#else
#define KPRINTF_ENGINE 0
#endif

/* Below sm_13 a double takes eight bytes but is no IEEE double. */
#if KPRINTF_ARCH && KPRINTF_ARCH < 130
#define KPRINTF_DOUBLE_ARG(value) kprintf_float_arg((float)(value))
#else
#define KPRINTF_DOUBLE_ARG(value) kprintf_double_arg(value)
#endif

#define KPRINTF_HAS_HALF (KPRINTF_TOOLKIT >= 9000)

#if defined(__CUDACC__) && !defined(KPRINTF_DISABLE)
static __device__ kprintf_link kprintf_this_file __attribute__((unused)) = {KPRINTF_ENGINE, 0, 0};

#ifndef __CUDACC_RTC__
/* In every pass, because clang drops a static variable unless it sees the host use it. Before
 * toolkit 5.0 a symbol's address is not accepted, so the variable itself is passed. */
KPRINTF_HOST cudaError_t kprintf_locate_this_file(void **link)
{
    return cudaGetSymbolAddress(link, kprintf_this_file);
}
#endif
#endif

#endif

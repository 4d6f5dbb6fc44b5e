/* Types and function qualifiers that mean the same in C, C++, CUDA and NVRTC. */
#ifndef KPRINTF_BASE_H
#define KPRINTF_BASE_H

#ifndef KPRINTF_INSIDE
#error "Include <kprintf.h>, not the headers under kprintf/."
#endif

#ifndef __CUDACC_RTC__
#include <stddef.h>
#endif

/* NVRTC has no <stdint.h>, and <stdbool.h> would clash with a program's own bool. */
typedef unsigned char kprintf_u8;
typedef unsigned short kprintf_u16;
typedef unsigned int kprintf_u32;
typedef unsigned long long kprintf_u64;
#ifdef __cplusplus
typedef bool kprintf_bool;
#else
typedef _Bool kprintf_bool;
#endif

#ifdef __CUDACC__
#define KPRINTF_ANYWHERE __host__ __device__
#else
#define KPRINTF_ANYWHERE
#endif

/* Under -G, inlined variables would each keep a register and large blocks could not launch. */
#if defined(__CUDA_ARCH__) && defined(__CUDACC_DEBUG__) && __CUDA_ARCH__ >= 200
#define KPRINTF_FORCE_INLINE inline
#elif defined(__CUDACC_RTC__)
#define KPRINTF_FORCE_INLINE __forceinline__
#else
#define KPRINTF_FORCE_INLINE __inline__ __attribute__((__always_inline__, __unused__))
#endif

/* Functions for both sides, inlined or not, and functions for the host alone. */
#define KPRINTF_INLINE static KPRINTF_ANYWHERE KPRINTF_FORCE_INLINE
#if defined(__cplusplus) && !defined(__CUDA_ARCH__)
/* Without -O, an unused function is dropped only if it is inline. */
#define KPRINTF_OUTLINE static inline KPRINTF_ANYWHERE KPRINTF_NOT_INLINED
#else
#define KPRINTF_OUTLINE static KPRINTF_ANYWHERE KPRINTF_NOT_INLINED
#endif
#define KPRINTF_HOST static __inline__ __attribute__((__unused__))
#ifdef __CUDA_ARCH__
#if defined(__CUDACC_RDC__) && defined(__local_maxnreg__)
/* Compiled apart from its callers, a function would spread over a hundred registers. */
#define KPRINTF_NOT_INLINED __attribute__((noinline, unused)) __local_maxnreg__(32)
#else
#define KPRINTF_NOT_INLINED __attribute__((noinline, unused))
#endif
#define KPRINTF_COPY memcpy
#define KPRINTF_FILL memset
#define KPRINTF_ROLLED _Pragma("unroll 1")
#else
#define KPRINTF_NOT_INLINED __attribute__((noinline, unused))
#define KPRINTF_COPY __builtin_memcpy
#define KPRINTF_FILL __builtin_memset
#define KPRINTF_ROLLED
#endif

/* For symbols that the linker merges: two versions of kprintf in one program must not mix. */
#define KPRINTF_VERSIONED(name) kprintf_1_0_1_##name

#define KPRINTF_QUOTE(text) #text
#define KPRINTF_EXPAND_AND_QUOTE(text) KPRINTF_QUOTE(text)
#define KPRINTF_PRAGMA(text) _Pragma(KPRINTF_QUOTE(text))

/* nvcc compiles host code at -O0 unless told otherwise, so the loops that touch every byte ask
 * for optimisation themselves. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE__) && !defined(__CUDA_ARCH__)
#if defined(__NVCC_DIAG_PRAGMA_SUPPORT__) && defined(__CUDACC__)
#define KPRINTF_HOST_PRAGMA(text) \
    KPRINTF_PRAGMA(nv_diag_suppress 1675) KPRINTF_PRAGMA(text) KPRINTF_PRAGMA(nv_diag_default 1675)
#else
#define KPRINTF_HOST_PRAGMA(text) KPRINTF_PRAGMA(text)
#endif
#define KPRINTF_BEGIN_HOT \
    KPRINTF_HOST_PRAGMA(GCC push_options) KPRINTF_HOST_PRAGMA(GCC optimize("O2,inline"))
#define KPRINTF_END_HOT KPRINTF_HOST_PRAGMA(GCC pop_options)
#else
#define KPRINTF_BEGIN_HOT
#define KPRINTF_END_HOT
#endif

#define KPRINTF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KPRINTF_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif

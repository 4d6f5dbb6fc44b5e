/* The hardware's operations, under one name for all architectures and compilers. */
#ifndef KPRINTF_DEVICE_INTRINSICS_H
#define KPRINTF_DEVICE_INTRINSICS_H

#include "../target.h"

#define KPRINTF_DEVICE static __device__ KPRINTF_FORCE_INLINE
#define KPRINTF_DEVICE_OUTLINE static __device__ KPRINTF_NOT_INLINED

/* Each ask is a round trip over the bus, so this is about ten seconds. */
#define KPRINTF_PATIENCE (1u << 22)

KPRINTF_DEVICE kprintf_link *kprintf_file_link() { return &kprintf_this_file; }

#define KPRINTF_GLANCE64(place) (place) /* may come from the cache, and so be stale */
#define KPRINTF_LOAD32(place) (*(volatile kprintf_u32 *)&(place))
#define KPRINTF_LOAD64(place) (*(volatile kprintf_u64 *)&(place))
#define KPRINTF_STORE32(place, value) (*(volatile kprintf_u32 *)&(place) = (value))
#define KPRINTF_STORE64(place, value) (*(volatile kprintf_u64 *)&(place) = (value))

KPRINTF_DEVICE kprintf_u32 kprintf_launch_number()
{
    kprintf_u32 number;
    asm volatile("mov.u32 %0, %%gridid;" : "=r"(number));
    return number;
}

#if KPRINTF_ENGINE == KPRINTF_ENGINE_RING

#if KPRINTF_ARCH >= 300 && KPRINTF_TOOLKIT >= 9000
KPRINTF_DEVICE kprintf_u32 kprintf_active_lanes() { return __activemask(); }
KPRINTF_DEVICE kprintf_u32 kprintf_ballot(kprintf_u32 lanes, bool vote)
{
    return __ballot_sync(lanes, vote);
}
#else
/* In PTX, because clang has no __ballot for 2.x. */
KPRINTF_DEVICE kprintf_u32 kprintf_ballot(kprintf_u32, bool vote)
{
    kprintf_u32 lanes;
    asm volatile("{ .reg .pred vote; setp.ne.u32 vote, %1, 0; vote.ballot.b32 %0, vote; }"
                 : "=r"(lanes)
                 : "r"((kprintf_u32)vote));
    return lanes;
}
KPRINTF_DEVICE kprintf_u32 kprintf_active_lanes() { return kprintf_ballot(0, true); }
#endif

#if KPRINTF_ARCH >= 700
KPRINTF_DEVICE kprintf_u64 kprintf_from_lane(kprintf_u32 lanes, kprintf_u64 value, int lane)
{
    return lanes & (lanes - 1) ? __shfl_sync(lanes, value, lane) : value;
}

/* The lanes that print the same text. Equal local addresses hold different text in each. */
KPRINTF_DEVICE kprintf_u32 kprintf_peers(kprintf_u32 lanes, kprintf_u32 self, const char *format)
{
    return __match_any_sync(lanes, __isLocal(format) ? ~(kprintf_u64)self : (kprintf_u64)format);
}

KPRINTF_DEVICE void kprintf_pause() { __nanosleep(2000); }
#else /* each lane writes a record of its own */
KPRINTF_DEVICE kprintf_u64 kprintf_from_lane(kprintf_u32, kprintf_u64 value, int) { return value; }
KPRINTF_DEVICE kprintf_u32 kprintf_peers(kprintf_u32, kprintf_u32 self, const char *)
{
    return self;
}
KPRINTF_DEVICE void kprintf_pause() {}
#endif

/* The driver's vprintf. In C++ that name may mean ours, so the call is made in PTX. */
KPRINTF_DEVICE int kprintf_native_printf(const char *format, const void *packed)
{
    int result;
#if defined(__LP64__) || defined(__CUDACC_RTC__)
#define KPRINTF_ADDRESS ".b64"
#define KPRINTF_ADDRESS_CONSTRAINT "l"
#else
#define KPRINTF_ADDRESS ".b32"
#define KPRINTF_ADDRESS_CONSTRAINT "r"
#endif
    /* clang-format off */
    asm volatile("{\n"
                 ".extern .func (.param .b32 r) vprintf(.param " KPRINTF_ADDRESS " a, .param " KPRINTF_ADDRESS " b);\n"
                 ".param " KPRINTF_ADDRESS " format;\n"
                 ".param " KPRINTF_ADDRESS " packed;\n"
                 ".param .b32 result;\n"
                 "st.param" KPRINTF_ADDRESS " [format], %1;\n"
                 "st.param" KPRINTF_ADDRESS " [packed], %2;\n"
                 "call (result), vprintf, (format, packed);\n"
                 "ld.param.b32 %0, [result];\n"
                 "}"
                 : "=r"(result)
                 : KPRINTF_ADDRESS_CONSTRAINT(format), KPRINTF_ADDRESS_CONSTRAINT(packed)
                 : "memory");
    /* clang-format on */
    return result;
}

#endif

#endif

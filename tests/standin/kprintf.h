/* The real kprintf.h, with the stand-in's hardware in place of kprintf/device/intrinsics.h. With
 * one pass for both sides, a print finds out at run time which it is on. */
#ifndef STANDIN_KPRINTF_H
#define STANDIN_KPRINTF_H

#if defined(STANDIN) && !defined(KPRINTF_DISABLE)
#define KPRINTF_DEVICE_INTRINSICS_H
#define KPRINTF_INSIDE
#include <kprintf/target.h>

#define KPRINTF_DEVICE static inline
#define KPRINTF_DEVICE_OUTLINE static inline
#define KPRINTF_PATIENCE 10000u

#define kprintf_file_link() \
    ((kprintf_link *)standin_variable(&kprintf_this_file, sizeof kprintf_this_file))

/* A fault stops every thread at its next access, in the middle of a record if need be. */
#define STANDIN_PLACE(type, place) (standin_stop_if_failed(), (type *)(void *)&(place))
#define KPRINTF_LOAD32(place) __atomic_load_n(STANDIN_PLACE(kprintf_u32, place), __ATOMIC_SEQ_CST)
#define KPRINTF_LOAD64(place) __atomic_load_n(STANDIN_PLACE(kprintf_u64, place), __ATOMIC_SEQ_CST)
#define KPRINTF_GLANCE64 KPRINTF_LOAD64
#define KPRINTF_STORE32(place, value) \
    __atomic_store_n(STANDIN_PLACE(kprintf_u32, place), value, __ATOMIC_SEQ_CST)
#define KPRINTF_STORE64(place, value) \
    __atomic_store_n(STANDIN_PLACE(kprintf_u64, place), value, __ATOMIC_SEQ_CST)

#define kprintf_launch_number() (standin_this_thread()->launch)
#define kprintf_active_lanes standin_active_lanes
#define kprintf_native_printf standin_native_printf
#define kprintf_pause sched_yield

static inline kprintf_u32 standin_lanes_with(kprintf_u32 lanes, kprintf_u64 mine,
                                             kprintf_u64 wanted)
{
    kprintf_u64 values[32];
    kprintf_u32 found = 0;
    standin_exchange(lanes, mine, values);
    for (int lane = 0; lane < 32; lane++)
        found |= (kprintf_u32)((lanes >> lane & 1) && values[lane] == wanted) << lane;
    return found;
}

#define kprintf_ballot(lanes, vote) standin_lanes_with(lanes, vote, 1)
#define kprintf_peers(lanes, self, format) \
    standin_lanes_with(lanes, (size_t)(format), (size_t)(format))

static inline kprintf_u64 kprintf_from_lane(kprintf_u32 lanes, kprintf_u64 value, int lane)
{
    kprintf_u64 values[32];
    standin_exchange(lanes, value, values);
    return values[lane];
}
#endif

#include "../../include/kprintf.h"

#if defined(STANDIN) && !defined(KPRINTF_DISABLE)
#define kprintf_print(list) \
    (standin_this_thread() ? kprintf_device_print(list) : kprintf_print(list))

#if KPRINTF_ENGINE == KPRINTF_ENGINE_RING
/* Packs the arguments as nvcc does for vprintf. */
template <class List> static int standin_device_printf(const List &list)
{
    kprintf_arg args[List::count + 1];
    kprintf_u64 packed[List::count + 1];
    size_t offset = 0;
    list.copy_to(args);
    for (int i = 0; i < List::count; i++) {
        bool floating = kprintf_is_floating(args[i].kind);
        kprintf_u64 bits = floating ? kprintf_double_bits(args[i]) : args[i].bits;
        size_t size = floating ? 8 : kprintf_packed_size(args[i].kind);
        offset = (offset + size - 1) / size * size;
        memcpy((char *)packed + offset, &bits, size);
        offset += size;
    }
#ifdef KPRINTF_NO_HOOKS
    return standin_native_printf(list.format(), packed);
#else
    return kprintf_route(list.format(), offset ? packed : NULL, KPRINTF_PACKED,
                         kprintf_make_plan(list.format()));
#endif
}
#else
#define standin_device_printf kprintf_device_print
#endif

#define printf(...) \
    (standin_this_thread() ? standin_device_printf((kprintf_list_start(), __VA_ARGS__)) \
                           : printf(__VA_ARGS__))
#endif

#endif

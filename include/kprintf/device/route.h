/* On 2.0 and newer: sends each call to native printf or to the ring. */
#ifndef KPRINTF_DEVICE_ROUTE_H
#define KPRINTF_DEVICE_ROUTE_H

#include "../list.h"
#include "ring_writer.h"

/* Charges the call to the device's FIFO budget. One that fails, because it is too large or native
 * printf would garble it, uses the budget up: all later calls follow it, which keeps the order. */
KPRINTF_DEVICE bool kprintf_may_go_native(const kprintf_call *call)
{
    kprintf_state *state = call->state;
    kprintf_u64 budget = state->policy.native_budget;
    if (!budget || KPRINTF_GLANCE64(state->native_used) > budget)
        return false;
    /* The FIFO is spent 256 bytes at a time. */
    kprintf_u64 cost =
        (64ull + call->format_length + 8ull * (call->words + call->used) + 255) & ~255ull;
    if (call->scanner.unusual)
        cost = budget + 1;
    return atomicAdd(&state->native_used, cost) + cost <= budget;
}

/* Moves a typed argument to its place in vprintf's layout, which is never past its place in the
 * array. False if it does not suit the format. */
KPRINTF_DEVICE_OUTLINE bool kprintf_pack_argument(kprintf_call *call, kprintf_u32 wanted)
{
    if (call->used == call->count)
        return false;
    kprintf_arg arg = ((const kprintf_arg *)call->arguments)[call->used++];
    kprintf_u32 size = kprintf_packed_size(wanted);
    char *place = kprintf_next_packed(call->arguments, &call->offset, size);
    if (size == 4)
        KPRINTF_STORE32(*place, (kprintf_u32)arg.bits);
    else
        KPRINTF_STORE64(*place,
                        kprintf_is_floating(arg.kind) ? kprintf_double_bits(arg) : arg.bits);
    return kprintf_suits(arg.kind, wanted);
}

KPRINTF_DEVICE int kprintf_go_native(kprintf_call *call)
{
    kprintf_start_walk(call);
    while (kprintf_u32 wanted = call->count == KPRINTF_PACKED ? 0 : kprintf_scan_call(call)) {
        if (!kprintf_pack_argument(call, wanted)) { /* only when unbound: print the format itself */
            KPRINTF_STORE64(*(char *)call->arguments, (size_t)call->format);
            call->format = "%s";
            break;
        }
    }
    return kprintf_native_printf(call->format, call->arguments);
}

/* Returns what native printf does: the number of arguments, or -1 for a null format. It is not
 * static because ptxas would then ignore its register limit. Under -rdc one copy serves all. */
#define kprintf_route KPRINTF_VERSIONED(route)
inline __device__ KPRINTF_NOT_INLINED int kprintf_route(const char *format, void *arguments,
                                                        int count)
{
    kprintf_writer writer;
    kprintf_call *call = &writer.call;
    if (!format)
        return -1;
    call->state = kprintf_file_link()->state;
    if (call->state && !kprintf_is_selected(call->state))
        return 0;
    call->format = format;
    call->arguments = arguments;
    call->count = count;
    if (call->state) {
        kprintf_measure_call(call);
        if (!kprintf_may_go_native(call)) {
            kprintf_write_to_ring(&writer);
            return call->used;
        }
    }
    return kprintf_go_native(call);
}

template <class List> __device__ __forceinline__ int kprintf_device_print(const List &list)
{
    kprintf_arg args[List::count + 1];
    list.copy_to(args);
    return kprintf_route(list.format(), args, List::count);
}

#endif

/* On 2.0 and newer: sends each call to native printf or to the ring. */
#ifndef KPRINTF_DEVICE_ROUTE_H
#define KPRINTF_DEVICE_ROUTE_H

#include "../list.h"
#include "budget.h"
#include "ring_writer.h"

/* Moves typed arguments to their places in vprintf's layout, which are never past those in the
 * array. If they do not suit the format, as only in an unbound kernel, that is printed itself. */
KPRINTF_DEVICE_OUTLINE void kprintf_pack_arguments(kprintf_call *call)
{
    kprintf_u32 offset = 0;
    if (call->obstacles & KPRINTF_MISMATCHED) {
        KPRINTF_STORE64(*(char *)call->arguments, (size_t)call->format);
        call->format = "%s";
        return;
    }
#pragma unroll 1
    for (int i = 0; i < call->used; i++) {
        kprintf_arg arg = ((const kprintf_arg *)call->arguments)[i];
        bool floating = kprintf_is_floating(arg.kind);
        kprintf_u32 size = floating ? 8 : kprintf_packed_size(arg.kind);
        char *place = kprintf_next_packed(call->arguments, &offset, size);
        if (size == 4)
            KPRINTF_STORE32(*place, (kprintf_u32)arg.bits);
        else
            KPRINTF_STORE64(*place, floating ? kprintf_double_bits(arg) : arg.bits);
    }
}

/* Returns what native printf does: the number of arguments, or -1 for a null format. It is not
 * static because ptxas would then ignore its register limit. Under -rdc one copy serves all. */
#define kprintf_route KPRINTF_VERSIONED(route)
inline __device__ KPRINTF_NOT_INLINED int kprintf_route(const char *format, void *arguments,
                                                        int count, kprintf_plan plan)
{
    kprintf_writer writer;
    kprintf_call *call = &writer.call;
    if (!format)
        return -1;
    call->state = kprintf_file_link()->state;
    if (call->state && plan && count == KPRINTF_PACKED &&
        (arguments || !kprintf_planned_kinds(plan)) &&
        kprintf_is_plainly_native(call->state, plan, arguments))
        return kprintf_native_printf(format, arguments);
    if (call->state && !kprintf_is_selected(call->state))
        return 0;
    call->format = format;
    call->arguments = arguments;
    call->count = arguments ? count : 0;
    if (call->state || count != KPRINTF_PACKED)
        kprintf_measure_call(call, plan);
    if (call->state && !kprintf_may_go_native(call)) {
        kprintf_write_to_ring(&writer);
        return call->used;
    }
    if (call->count != KPRINTF_PACKED && call->arguments)
        kprintf_pack_arguments(call);
    return kprintf_native_printf(call->format, call->arguments);
}

template <class List> __device__ __forceinline__ int kprintf_device_print(const List &list)
{
    kprintf_arg args[List::count + 1];
    list.copy_to(args);
    return kprintf_route(list.format(), args, List::count, kprintf_make_plan(list.format()));
}

#endif

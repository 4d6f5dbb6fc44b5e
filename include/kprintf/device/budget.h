/* Whether a call may go to native printf, and its charge to the device's share of the FIFO. */
#ifndef KPRINTF_DEVICE_BUDGET_H
#define KPRINTF_DEVICE_BUDGET_H

#include "call.h"

#define KPRINTF_NATIVE_ARGUMENTS 32
#define KPRINTF_SHORT_STRING 255

KPRINTF_DEVICE bool kprintf_has_budget(kprintf_state *state)
{
    kprintf_u64 budget = state->policy.native_budget;
    return budget && KPRINTF_GLANCE64(state->native_used) <= budget;
}

/* The FIFO is spent 256 bytes at a time. `text` is the bytes of the format and the strings. */
KPRINTF_DEVICE kprintf_u64 kprintf_native_cost(kprintf_u64 text, kprintf_u32 arguments)
{
    return (64 + text + 16ull * arguments + 255) & ~255ull;
}

/* A charge that fails uses the budget up: all later calls follow it, which keeps the order. */
KPRINTF_DEVICE bool kprintf_charge(kprintf_state *state, kprintf_u64 cost)
{
    kprintf_u64 budget = state->policy.native_budget;
    return atomicAdd(&state->native_used, cost) + cost <= budget;
}

/* The short way for a planned printf, which looks at nothing but its strings and characters. If
 * this is false, the call is measured and judged in full. */
KPRINTF_DEVICE bool kprintf_is_plainly_native(kprintf_state *state, kprintf_plan plan, void *packed)
{
    kprintf_u32 text = kprintf_planned_size(plan), offset = 0;
    if (state->filtered || !kprintf_has_budget(state))
        return false;
#pragma unroll 1
    for (kprintf_u64 kinds = kprintf_planned_kinds(plan); kinds & KPRINTF_ANY_TEXT; kinds >>= 4) {
        kprintf_u32 kind = (kprintf_u32)kinds % 16;
        bool is_character = kind == KPRINTF_WANTS_CHARACTER;
        const char *place =
            kprintf_next_packed(packed, &offset, is_character ? 4 : kprintf_packed_size(kind));
        if (is_character && !*place)
            return false;
        if (kind == KPRINTF_KIND_STRING) {
            const char *string = *(const char *const *)place;
            kprintf_u32 length = string ? kprintf_measure_string(string, kind, KPRINTF_SHORT_STRING)
                                        : KPRINTF_SHORT_STRING;
            if (length == KPRINTF_SHORT_STRING)
                return false;
            text += length;
        }
    }
    return kprintf_charge(state, kprintf_native_cost(text, kprintf_planned_arguments(plan)));
}

/* For a call that has been measured. One that native printf would garble fails its charge. */
KPRINTF_DEVICE bool kprintf_may_go_native(const kprintf_call *call)
{
    if (!kprintf_has_budget(call->state))
        return false;
    kprintf_u64 cost = kprintf_native_cost(call->format_length + 1 + call->bytes, call->used);
    if (call->obstacles || call->used > KPRINTF_NATIVE_ARGUMENTS)
        cost = call->state->policy.native_budget + 1;
    return kprintf_charge(call->state, cost);
}

#endif

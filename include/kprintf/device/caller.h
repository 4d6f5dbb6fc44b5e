/* Who is calling, and whether the filters let it print. */
#ifndef KPRINTF_DEVICE_CALLER_H
#define KPRINTF_DEVICE_CALLER_H

#include "intrinsics.h"

/* Ids are linear, x fastest. */
KPRINTF_DEVICE kprintf_u32 kprintf_thread_number()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

KPRINTF_DEVICE kprintf_u64 kprintf_block_number()
{
    return ((kprintf_u64)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

KPRINTF_DEVICE kprintf_u32 kprintf_lane_bit() { return 1u << kprintf_thread_number() % 32; }

KPRINTF_DEVICE bool kprintf_passes(const kprintf_filter *filter, kprintf_u64 number)
{
#pragma unroll 1
    for (kprintf_u32 i = 0; i < filter->count; i++)
        if (number >= filter->ranges[i].first && number <= filter->ranges[i].last)
            return true;
    return !filter->count;
}

KPRINTF_DEVICE bool kprintf_is_selected(const kprintf_state *state)
{
    return !state->filtered || (kprintf_passes(&state->threads, kprintf_thread_number()) &&
                                kprintf_passes(&state->blocks, kprintf_block_number()));
}

#endif

/* Reservation on 1.1 to 1.3: an atomic cursor in a fixed buffer, emptied by each display step. */
#ifndef KPRINTF_DEVICE_CURSOR_H
#define KPRINTF_DEVICE_CURSOR_H

#include "pen.h"

/* Only threads that saw the cursor below the capacity move it. With records this short, all the
 * threads that a GPU runs at once cannot take it past 2^32; longer ones compare and swap. */
#define KPRINTF_SHORT_RECORD 2048u

KPRINTF_DEVICE bool kprintf_reserve_fixed(kprintf_state *state, kprintf_u32 words, kprintf_pen *pen)
{
    kprintf_fixed_state *buffer = &state->cursor;
    kprintf_u32 capacity = buffer->capacity, start = KPRINTF_LOAD32(buffer->used);
    if (words > KPRINTF_PAYLOAD_LIMIT) {
        start = capacity;
    } else if (words > KPRINTF_SHORT_RECORD) {
        for (kprintf_u32 seen = ~start; start < capacity && seen != start;) {
            seen = start;
            start = atomicCAS(&buffer->used, seen, seen + words);
        }
    } else if (start < capacity) {
        start = atomicAdd(&buffer->used, words);
    }
    if (start >= capacity || words > capacity - start) {
        if (start < capacity)
            buffer->unused = capacity - start;
        if (atomicAdd(&buffer->dropped, 1u) == ~0u)
            atomicAdd(&buffer->dropped_high, 1u);
        return false;
    }
    pen->words = buffer->words;
    pen->position = start;
    return true;
}

#endif

/* Reservation on 2.0 and newer: a ring in host memory. Writers wait while it is full. */
#ifndef KPRINTF_DEVICE_RING_H
#define KPRINTF_DEVICE_RING_H

#include "caller.h"

/* Tells the host how far reservations reach. The slots spread the traffic over cache lines. */
KPRINTF_DEVICE void kprintf_post_mark(kprintf_ring_state *ring, kprintf_u64 end)
{
    kprintf_u64 key = kprintf_position_key(end);
    KPRINTF_STORE64(ring->control->marks[(key >> 32) % KPRINTF_MARKS][0], key);
}

/* Refreshes the device's copy of the host's progress, unless another thread is doing so. */
KPRINTF_DEVICE void kprintf_ask_host(kprintf_ring_state *ring, kprintf_u64 end)
{
    if (KPRINTF_LOAD32(ring->asking) || atomicExch(&ring->asking, 1u)) {
        kprintf_pause();
        return;
    }
    kprintf_post_mark(ring, end);
    kprintf_u64 read = kprintf_key_position(KPRINTF_LOAD64(ring->control->read));
    kprintf_u64 heartbeat = KPRINTF_LOAD64(ring->control->heartbeat);
    if (read < KPRINTF_LOAD64(ring->reserved) + KPRINTF_PLAUSIBLE_LEAD)
        KPRINTF_STORE64(ring->known_read, read);
    kprintf_u32 silent = KPRINTF_MIN(KPRINTF_LOAD32(ring->silent_asks) + 1, KPRINTF_PATIENCE);
    KPRINTF_STORE32(ring->silent_asks,
                    heartbeat == KPRINTF_LOAD64(ring->known_heartbeat) ? silent : 0);
    KPRINTF_STORE64(ring->known_heartbeat, heartbeat);
    __threadfence();
    atomicExch(&ring->asking, 0u);
}

/* True when the host is stopped, as under a profiler's replay or a debugger. */
KPRINTF_DEVICE bool kprintf_host_is_silent(kprintf_ring_state *ring)
{
    return KPRINTF_LOAD32(ring->silent_asks) >= KPRINTF_PATIENCE;
}

/* Waits until the ring is free up to `end`. False if the host is silent. */
KPRINTF_DEVICE_OUTLINE bool kprintf_wait_for_room(kprintf_ring_state *ring, kprintf_u64 end)
{
    while (end > KPRINTF_LOAD64(ring->known_read) + ring->capacity) {
        kprintf_ask_host(ring, end);
        if (kprintf_host_is_silent(ring))
            return false;
    }
    return true;
}

#endif

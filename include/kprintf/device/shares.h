/* Reservation on 1.0, which has no atomics. The buffer is cut into shares. A thread hashes its
 * identity to find a run of them that it owns, or free ones to claim. */
#ifndef KPRINTF_DEVICE_SHARES_H
#define KPRINTF_DEVICE_SHARES_H

#include "pen.h"

#define KPRINTF_PROBES 64u
#define KPRINTF_NO_SHARE 0xffffffffu

/* Sorts by launch, block and thread. 1.x has under 2^32 blocks, of at most 2^9 threads. */
KPRINTF_DEVICE kprintf_u64 kprintf_owner_key()
{
    return 1ull << 63 | (kprintf_u64)kprintf_launch_number() << 42 | kprintf_block_number() << 10 |
           kprintf_thread_number();
}

KPRINTF_DEVICE kprintf_u32 kprintf_probe(kprintf_u64 owner, kprintf_u32 attempt, kprintf_u32 shares)
{
    return (kprintf_u32)(kprintf_check_term(owner, attempt) >> 32) % shares;
}

/* Tells the host which part of the directory it must read and clear. */
KPRINTF_DEVICE kprintf_share *kprintf_touch_share(kprintf_fixed_state *buffer, kprintf_u32 index)
{
    KPRINTF_STORE32(buffer->touched[index / kprintf_section_size(buffer->capacity)], 1);
    return buffer->shares + index;
}

/* Lamport's splitter: of all the threads that try, at most one wins, and none waits. */
KPRINTF_DEVICE bool kprintf_claim_share(kprintf_share *share, kprintf_u64 owner)
{
    KPRINTF_STORE64(share->claimant, owner);
    __threadfence();
    if (KPRINTF_LOAD32(share->taken))
        return false;
    KPRINTF_STORE32(share->taken, 1);
    __threadfence();
    return KPRINTF_LOAD64(share->claimant) == owner;
}

/* Claims neighbouring shares for at least `words`. Returns the first, or KPRINTF_NO_SHARE. */
KPRINTF_DEVICE kprintf_u32 kprintf_claim_run(kprintf_fixed_state *buffer, kprintf_u64 owner,
                                             kprintf_u32 sequence, kprintf_u32 words)
{
    kprintf_u32 count = (words - 1) / KPRINTF_SHARE_WORDS + 1;
#pragma unroll 1
    for (kprintf_u32 attempt = 0; attempt < KPRINTF_PROBES && count <= buffer->capacity;
         attempt++) {
        kprintf_u32 first =
            kprintf_probe(owner, sequence * KPRINTF_PROBES + attempt, buffer->capacity - count + 1);
        kprintf_share *run = buffer->shares + first;
        kprintf_u32 ready = 0, claimed = 0;
        while (ready < count && !KPRINTF_LOAD32(run[ready].taken))
            ready++;
        while (ready == count && claimed < count &&
               kprintf_claim_share(kprintf_touch_share(buffer, first + claimed), owner))
            claimed++;
        if (claimed == count) {
            run->sequence = sequence;
            run->newest = first;
            run->size = count * KPRINTF_SHARE_WORDS;
            KPRINTF_STORE64(run->owner, owner);
            KPRINTF_STORE32(buffer->used, 1);
            return first;
        }
    }
    return KPRINTF_NO_SHARE;
}

/* Finds the thread's first share by the search that claimed it, or else claims one. */
KPRINTF_DEVICE kprintf_u32 kprintf_first_share(kprintf_fixed_state *buffer, kprintf_u64 owner)
{
#pragma unroll 1
    for (kprintf_u32 attempt = 0; attempt < KPRINTF_PROBES; attempt++) {
        kprintf_u32 index = kprintf_probe(owner, attempt, buffer->capacity);
        if (KPRINTF_LOAD64(buffer->shares[index].owner) == owner)
            return index;
        if (!KPRINTF_LOAD32(buffer->shares[index].taken))
            break;
    }
    return kprintf_claim_run(buffer, owner, 0, 1);
}

/* Returns the thread's newest run, once that has room for `words`; or KPRINTF_NO_SHARE. */
KPRINTF_DEVICE kprintf_u32 kprintf_run_with_room(kprintf_fixed_state *buffer, kprintf_u64 owner,
                                                 kprintf_u32 words)
{
    kprintf_u32 first = kprintf_first_share(buffer, owner);
    if (first == KPRINTF_NO_SHARE)
        return first;
    kprintf_u32 newest = buffer->shares[first].newest;
    kprintf_share *run = buffer->shares + newest;
    if (words > run->size - run->used) {
        newest = kprintf_claim_run(buffer, owner, run->sequence + 1, words);
        if (newest != KPRINTF_NO_SHARE)
            buffer->shares[first].newest = newest;
    }
    return newest;
}

KPRINTF_DEVICE bool kprintf_reserve_fixed(kprintf_state *state, kprintf_u32 words, kprintf_pen *pen)
{
    kprintf_fixed_state *buffer = &state->shares;
    kprintf_u64 owner = kprintf_owner_key();
    kprintf_u32 index = KPRINTF_NO_SHARE;
    if (words <= KPRINTF_PAYLOAD_LIMIT && !KPRINTF_LOAD32(buffer->dropped))
        index = kprintf_run_with_room(buffer, owner, words);
    if (index == KPRINTF_NO_SHARE) { /* counts can race, so they are spread over the directory */
        kprintf_share *counter =
            kprintf_touch_share(buffer, kprintf_probe(owner, 0, buffer->capacity));
        KPRINTF_STORE32(counter->dropped, KPRINTF_LOAD32(counter->dropped) + 1);
        if (words <= KPRINTF_PAYLOAD_LIMIT)
            KPRINTF_STORE32(buffer->dropped, 1);
        KPRINTF_STORE32(buffer->used, 1);
        return false;
    }
    pen->words = buffer->words;
    pen->position = index * KPRINTF_SHARE_WORDS + buffer->shares[index].used;
    buffer->shares[index].used += words;
    return true;
}

#endif

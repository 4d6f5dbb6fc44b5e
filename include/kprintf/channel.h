/* The memory that the device and the host both use. Layouts are the same in every pass. */
#ifndef KPRINTF_CHANNEL_H
#define KPRINTF_CHANNEL_H

#include "record.h"

/* How a file's kernels reserve room for a record. */
#define KPRINTF_ENGINE_SHARES 1 /* 1.0: no atomics */
#define KPRINTF_ENGINE_CURSOR 2 /* 1.1 to 1.3: a fixed buffer in device memory */
#define KPRINTF_ENGINE_RING 3   /* 2.0 and newer: a ring in host memory */

#define KPRINTF_FILTER_RANGES 16
#define KPRINTF_MARKS 16
#define KPRINTF_SHARE_WORDS 32u
#define KPRINTF_SECTIONS 64u
#define KPRINTF_PLAUSIBLE_LEAD (1ull << 40) /* a position further ahead than this is garbage */

/* Aligned so that C and CUDA files agree on 32-bit hosts too. */
#ifdef __CUDACC_RTC__
typedef kprintf_u64 kprintf_word;
#else
typedef kprintf_u64 kprintf_word __attribute__((__aligned__(8)));
#endif

typedef struct kprintf_range {
    kprintf_word first, last;
} kprintf_range;

typedef struct kprintf_filter {
    kprintf_u32 count; /* 0 lets everything through */
    kprintf_range ranges[KPRINTF_FILTER_RANGES];
} kprintf_filter;

/* What can change while the program runs. */
typedef struct kprintf_policy {
    kprintf_word native_budget;    /* FIFO bytes that calls may use; 0 on the buffer route */
    kprintf_u32 displaying;        /* between cudaPrintfInit and cudaPrintfEnd */
    kprintf_word restricted_block; /* cuPrintfRestrict's choice plus 1, or 0 */
    kprintf_u32 restricted_thread; /* likewise */
} kprintf_policy;

/* In host memory, before the ring's words. Each side writes cache lines of its own. Positions are
 * stored as kprintf_position_key, so that garbage does not pass for one. */
typedef struct kprintf_ring_control {
    kprintf_word read; /* the ring is free up to here */
    kprintf_word heartbeat;
    kprintf_word padding[14];
    kprintf_word marks[KPRINTF_MARKS][16]; /* the ends of recent reservations */
    char small_copy[1024]; /* for the host: a copy into pinned memory is a quarter quicker */
} kprintf_ring_control;

/* Positions count words and never wrap. */
typedef struct kprintf_ring_state {
    kprintf_word known_read; /* a copy of the control's field: the bus is slow */
    kprintf_word capacity;   /* a power of two */
    kprintf_word *words;
    kprintf_ring_control *control;
    kprintf_word padding[12]; /* an atomic operation takes its whole line out of the cache */
    kprintf_word reserved;
    kprintf_word dropped;
    kprintf_word known_heartbeat;
    kprintf_u32 silent_asks; /* how often in a row the heartbeat was found unchanged */
    kprintf_u32 asking;      /* held by the one thread that crosses the bus */
} kprintf_ring_state;

/* The directory entry of one share of the 1.0 buffer. A thread's records go into runs of
 * neighbouring shares; the fields from `owner` to `used` are set in the first share of a run. */
typedef struct kprintf_share {
    kprintf_word claimant;
    kprintf_word owner;
    kprintf_u32 sequence; /* the run's place among its owner's */
    kprintf_u32 newest;   /* in the owner's first run: the share that starts its last one */
    kprintf_u32 size;
    kprintf_u32 used;
    kprintf_u32 taken;
    kprintf_u32 dropped; /* by the threads whose search starts here */
} kprintf_share;

#define KPRINTF_SHARE_BYTES (KPRINTF_SHARE_WORDS * sizeof(kprintf_word) + sizeof(kprintf_share))

/* A buffer in device memory, for either 1.x engine. */
typedef struct kprintf_fixed_state {
    kprintf_u32 used;                  /* the cursor; for shares, 1 once any is taken */
    kprintf_u32 dropped, dropped_high; /* for shares, 1 once any call was dropped */
    kprintf_u32 unused;                /* words at the end that the next record did not fit in */
    kprintf_u32 touched[KPRINTF_SECTIONS]; /* 1 for each section of the directory that is in use */
    kprintf_u32 capacity;                  /* in words, or in shares */
    kprintf_word *words;
    kprintf_share *shares;
} kprintf_fixed_state;

/* The shares in each section of the directory; the last ones may have fewer. */
KPRINTF_INLINE kprintf_u32 kprintf_section_size(kprintf_u32 shares)
{
    return shares / KPRINTF_SECTIONS + 1;
}

/* One for each device, in device memory, shared by all files. */
typedef struct kprintf_state {
    kprintf_ring_state ring; /* aligned, so that a writer's first load brings four fields */
    kprintf_word padding[12];
    kprintf_word native_used; /* FIFO bytes; calls are diverted once it passes the budget */
    kprintf_u32 filtered;     /* either filter has a range */
    kprintf_policy policy;    /* next to those, so that a native call waits for one load */
    kprintf_filter blocks, threads;
    kprintf_fixed_state cursor, shares;
} kprintf_state;

/* One for each file and device. */
typedef struct kprintf_link {
    kprintf_u32 engine;   /* set by the device pass, since a fat binary mixes engines */
    kprintf_u32 missed;   /* 1.x calls made while unbound */
    kprintf_state *state; /* null until the host binds the file */
} kprintf_link;

#endif

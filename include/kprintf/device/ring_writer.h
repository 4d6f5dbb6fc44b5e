/* Writes a call to the ring. Lanes that print the same format share one record, so the format
 * crosses the bus once for all of them, and their stores coalesce.
 *
 * A kernel needs the registers of its deepest chain of calls. So each step here is a function that
 * calls no other, and all that lives between steps is in local memory. */
#ifndef KPRINTF_DEVICE_RING_WRITER_H
#define KPRINTF_DEVICE_RING_WRITER_H

#include "call.h"
#include "pen.h"
#include "ring.h"

/* One lane's view of the record that its group writes. */
struct kprintf_writer {
    kprintf_call call;
    kprintf_pen pen;
    kprintf_u64 start;   /* of the record */
    kprintf_u32 present; /* the lanes that came together */
    kprintf_u32 lanes;   /* those of them in this group; 0 once it is done */
    kprintf_u32 rank;    /* this lane's place in the group */
    kprintf_u32 shared;  /* payload words before the arguments */
    kprintf_u32 stride;  /* argument words of each lane */
    kprintf_u32 next_shared;
    kprintf_u32 next_kept;
    kprintf_u32 payload;   /* of the record */
    kprintf_u32 remaining; /* payload words for further records */
    kprintf_u32 flags;
};

KPRINTF_DEVICE int kprintf_first_lane(kprintf_u32 lanes) { return __ffs((int)lanes) - 1; }

/* A group's payload must fit one record. If it would not, each lane goes alone. */
KPRINTF_DEVICE_OUTLINE void kprintf_form_group(kprintf_writer *writer)
{
    kprintf_u32 present = kprintf_active_lanes(), self = kprintf_lane_bit();
    kprintf_u32 lanes = kprintf_peers(present, self, writer->call.format);
    kprintf_u32 words = (kprintf_u32)KPRINTF_MIN((writer->call.bytes + 7) / 8, 1ull << 31),
                stride = 0;
    kprintf_u32 shared = KPRINTF_ORIGIN_WORDS + kprintf_format_words(writer->call.format_length);
    while (kprintf_u32 longer = lanes == self ? 0 : kprintf_ballot(lanes, words > stride))
        stride = (kprintf_u32)kprintf_from_lane(lanes, words, kprintf_first_lane(longer));
    if (lanes == self ||
        shared + (kprintf_u64)stride * __popc(lanes) > KPRINTF_RING_PAYLOAD_LIMIT) {
        lanes = self;
        stride = words;
    }
    writer->present = present;
    writer->lanes = lanes;
    writer->next_shared = writer->rank = __popc(lanes & (self - 1));
    writer->shared = shared;
    writer->stride = stride;
    writer->pen.step = __popc(lanes);
    writer->remaining = shared + stride * __popc(lanes);
    writer->flags = 0;
}

/* The group's first lane gets room for the next record. False if the host is silent. All of a
 * call's records are reserved at once, so that they follow one another. */
KPRINTF_DEVICE bool kprintf_lead_record(kprintf_writer *writer)
{
    kprintf_ring_state *ring = &writer->call.state->ring;
    kprintf_u64 known_read = KPRINTF_GLANCE64(ring->known_read);
    if (!writer->flags) {
        /* An abandoned reservation leaves a hole, so a host that was silent is asked first. */
        if (kprintf_host_is_silent(ring) &&
            !kprintf_wait_for_room(ring, KPRINTF_LOAD64(ring->reserved)))
            return false;
        kprintf_u32 records = (writer->remaining - 1) / KPRINTF_RING_PAYLOAD_LIMIT + 1;
        writer->start = atomicAdd(&ring->reserved,
                                  writer->remaining + (kprintf_u64)records * KPRINTF_FRAME_WORDS);
    }
    kprintf_u64 end = writer->start + KPRINTF_FRAME_WORDS +
                      KPRINTF_MIN(writer->remaining, KPRINTF_RING_PAYLOAD_LIMIT);
    kprintf_post_mark(ring, end);
    return end <= known_read + ring->capacity || kprintf_wait_for_room(ring, end);
}

/* Passes on what the first lane got, and writes the shape. */
KPRINTF_DEVICE_OUTLINE bool kprintf_open_record(kprintf_writer *writer, bool has_room)
{
    const kprintf_u64 no_room = ~0ull;
    kprintf_pen *pen = &writer->pen;
    kprintf_u64 start = kprintf_from_lane(writer->lanes, has_room ? writer->start : no_room,
                                          kprintf_first_lane(writer->lanes));
    if (start == no_room)
        return false;
    writer->start = start;
    writer->payload = KPRINTF_MIN(writer->remaining, KPRINTF_RING_PAYLOAD_LIMIT);
    writer->remaining -= writer->payload;
    kprintf_u32 flags = writer->flags | (writer->remaining ? KPRINTF_RECORD_CONTINUES : 0);
    writer->flags = KPRINTF_RECORD_CONTINUED;
    pen->words = writer->call.state->ring.words;
    pen->index_mask = (kprintf_u32)writer->call.state->ring.capacity - 1;
    pen->position = start;
    pen->check = 0;
    if (!writer->rank)
        kprintf_pen_word(pen, kprintf_pack_shape(writer->lanes, writer->payload, flags, start));
    pen->position = start + 1 + writer->rank;
    pen->room = writer->payload;
    return true;
}

/* The lanes take turns at the shared words, then each goes to its first argument. */
KPRINTF_DEVICE_OUTLINE void kprintf_write_shared(kprintf_writer *writer)
{
    kprintf_pen *pen = &writer->pen;
    kprintf_u32 next = writer->next_shared;
#pragma unroll 1
    for (; pen->room && next < writer->shared; next += pen->step)
        kprintf_pen_word(
            pen, kprintf_shared_word(next, writer->call.format, writer->call.format_length));
    if (pen->step > 1) {
        pen->position = writer->start + 1 + writer->shared + writer->rank;
        pen->room = writer->stride;
    }
    writer->next_shared = next;
}

/* Goes on with the kept arguments, up to a string's bytes or the end of the record. */
KPRINTF_DEVICE_OUTLINE void kprintf_write_heads(kprintf_writer *writer)
{
    kprintf_pen *pen = &writer->pen;
    kprintf_u32 next = writer->next_kept;
#pragma unroll 1
    for (; next < writer->call.kept_count; next++, pen->written = 0)
        if (!kprintf_pen_head(pen, writer->call.kept[next]) ||
            kprintf_is_string(writer->call.kept[next].kind))
            break;
    writer->next_kept = next;
}

KPRINTF_DEVICE_OUTLINE void kprintf_write_text(kprintf_writer *writer)
{
    const kprintf_arg *string = writer->call.kept + writer->next_kept;
    if (kprintf_pen_text(&writer->pen, (const char *)(size_t)string->bits, string->length)) {
        writer->next_kept++;
        writer->pen.written = 0;
    }
}

/* Until they are all written, or the record is full. */
KPRINTF_DEVICE void kprintf_write_arguments(kprintf_writer *writer)
{
    for (kprintf_write_heads(writer); writer->pen.room; kprintf_write_heads(writer)) {
        if (writer->next_kept < writer->call.kept_count) {
            kprintf_write_text(writer);
        } else if (writer->call.unfinished) {
            kprintf_scan_arguments(&writer->call);
            writer->next_kept = 0;
        }
        if (writer->next_kept == writer->call.kept_count && !writer->call.unfinished)
            return;
    }
}

KPRINTF_DEVICE_OUTLINE void kprintf_close_record(kprintf_writer *writer)
{
    kprintf_pen *pen = &writer->pen;
    kprintf_u64 sum = 0;
    kprintf_pen_finish(pen);
#pragma unroll 1
    for (kprintf_u32 rest = writer->lanes; rest; rest &= rest - 1)
        sum += kprintf_from_lane(writer->lanes, pen->check, kprintf_first_lane(rest));
    if (!writer->rank)
        kprintf_pen_store(pen, sum);
    writer->start = pen->position + 1;
}

/* False if the host is silent. */
KPRINTF_DEVICE bool kprintf_write_records(kprintf_writer *writer)
{
    if (writer->call.used != (int)writer->call.kept_count)
        kprintf_start_scanning(&writer->call);
    writer->next_kept = 0;
    writer->pen.pending = 0;
    writer->pen.pending_count = 0;
    writer->pen.written = 0;
    do {
        if (!kprintf_open_record(writer, !writer->rank && kprintf_lead_record(writer)))
            return false;
        kprintf_write_shared(writer);
        kprintf_write_arguments(writer);
        kprintf_close_record(writer);
    } while (writer->remaining);
    return true;
}

/* The call has been measured. A warp's groups write one after another: before Volta, a lane that
 * waited for room while its neighbour held an earlier reservation would stop them both. */
KPRINTF_DEVICE void kprintf_write_to_ring(kprintf_writer *writer)
{
    kprintf_form_group(writer);
    while (kprintf_u32 waiting = kprintf_ballot(writer->present, writer->lanes != 0)) {
        if (writer->lanes >> kprintf_first_lane(waiting) & 1) {
            if (!kprintf_write_records(writer))
                atomicAdd(&writer->call.state->ring.dropped, 1ull);
            writer->lanes = 0;
        }
    }
}

#endif

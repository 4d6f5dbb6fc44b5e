/* Writes a call on 1.x. All of it is inlined and each string goes straight down as a pointer,
 * because there every load needs a memory space that is known at compile time. */
#ifndef KPRINTF_DEVICE_FIXED_WRITER_H
#define KPRINTF_DEVICE_FIXED_WRITER_H

#include "../list.h"
#include "pen.h"

#if KPRINTF_ENGINE == KPRINTF_ENGINE_SHARES
#include "shares.h"
#else
#include "cursor.h"
#endif

/* How far the measuring of a list has come. */
struct kprintf_tally {
    kprintf_u32 bytes; /* stops growing once no buffer could hold them */
    int previous;      /* the last argument as a precision */
};

KPRINTF_DEVICE void kprintf_settle(kprintf_arg *, const char *, int, int) {}

KPRINTF_DEVICE void kprintf_settle(kprintf_string_item *item, const char *format, int number,
                                   int previous)
{
    kprintf_scanner scanner;
    kprintf_u32 wanted = KPRINTF_KIND_NONE;
    kprintf_start_scan(&scanner, format);
#pragma unroll 1
    for (int i = 0; i < number; i++)
        wanted = kprintf_scan(&scanner);
    item->arg = kprintf_string_for_record(item->text, item->arg.kind, wanted,
                                          kprintf_string_precision(&scanner.spec, previous));
}

KPRINTF_DEVICE void kprintf_measure_list(kprintf_empty_list *, kprintf_tally *) {}

template <class Before, class Last>
__device__ __forceinline__ void kprintf_measure_list(kprintf_list<Before, Last> *list,
                                                     kprintf_tally *tally)
{
    kprintf_measure_list(&list->before, tally);
    kprintf_settle(&list->last, list->format(), Before::count + 1, tally->previous);
    kprintf_arg arg = kprintf_item_arg(list->last);
    tally->bytes = KPRINTF_MIN(tally->bytes + kprintf_encoded_size(arg), 1u << 30);
    tally->previous = kprintf_star_value(arg);
}

KPRINTF_DEVICE void kprintf_write_item(kprintf_pen *pen, kprintf_arg item)
{
    pen->written = 0;
    kprintf_pen_head(pen, item);
}

KPRINTF_DEVICE void kprintf_write_item(kprintf_pen *pen, kprintf_string_item item)
{
    pen->written = 0;
    if (kprintf_pen_head(pen, item.arg) && kprintf_is_string(item.arg.kind))
        kprintf_pen_text(pen, item.text, item.arg.length);
}

KPRINTF_DEVICE void kprintf_write_list(kprintf_pen *, const kprintf_empty_list &) {}

template <class Before, class Last>
__device__ __forceinline__ void kprintf_write_list(kprintf_pen *pen,
                                                   const kprintf_list<Before, Last> &list)
{
    kprintf_write_list(pen, list.before);
    kprintf_write_item(pen, list.last);
}

/* Reserves a record and writes all that comes before its arguments. False if there is no room. */
KPRINTF_DEVICE bool kprintf_open_fixed(kprintf_state *state, kprintf_pen *pen, const char *format,
                                       kprintf_u32 argument_bytes)
{
    kprintf_u32 length = kprintf_measure_string(format, KPRINTF_KIND_STRING, KPRINTF_NO_PRECISION);
    kprintf_u32 shared = KPRINTF_ORIGIN_WORDS + kprintf_format_words(length);
    kprintf_u32 payload = shared + (argument_bytes + 7) / 8;
    if (!kprintf_reserve_fixed(state, payload + KPRINTF_FRAME_WORDS, pen))
        return false;
    pen->check = pen->pending = 0;
    pen->pending_count = 0;
    pen->index_mask = ~0u;
    pen->step = 1;
    pen->room = payload + 1;
    kprintf_pen_word(pen, kprintf_pack_shape(kprintf_lane_bit(), payload, 0, pen->position));
#pragma unroll 1
    for (kprintf_u32 index = 0; index < shared; index++)
        kprintf_pen_word(pen, kprintf_shared_word(index, format, length));
    return true;
}

template <class List> __device__ __forceinline__ int kprintf_device_print(List list)
{
    kprintf_link *link = kprintf_file_link();
    kprintf_state *state = link->state;
    kprintf_tally tally = {0, 0};
    kprintf_pen pen;
    if (!list.format())
        return -1;
    if (!state) {
        KPRINTF_STORE32(link->missed, KPRINTF_LOAD32(link->missed) + 1);
        return 0;
    }
    if (!kprintf_is_selected(state))
        return 0;
    kprintf_measure_list(&list, &tally);
    if (kprintf_open_fixed(state, &pen, list.format(), tally.bytes)) {
        kprintf_write_list(&pen, list);
        kprintf_pen_finish(&pen);
        kprintf_pen_store(&pen, pen.check);
    }
    return List::count;
}

#endif

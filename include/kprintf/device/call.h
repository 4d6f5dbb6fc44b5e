/* One call on 2.0 and newer: its format, and a walk over its arguments. */
#ifndef KPRINTF_DEVICE_CALL_H
#define KPRINTF_DEVICE_CALL_H

#include "../format/plan.h"
#include "caller.h"

#define KPRINTF_PACKED (-1)
#define KPRINTF_KEPT KPRINTF_PLAN_ARGUMENTS /* a call with more has its format scanned twice */

/* Why native printf cannot have a call. */
enum kprintf_obstacle { KPRINTF_UNUSUAL = 1, KPRINTF_MISMATCHED = 2 };

struct kprintf_call {
    kprintf_state *state;
    const char *format;
    void *arguments; /* an array of kprintf_arg, or vprintf's packed bytes */
    int count;       /* of that array, or KPRINTF_PACKED */

    /* The walk. */
    kprintf_u32 offset; /* into the packed bytes */
    int used;
    kprintf_u32 kept_count;
    kprintf_arg kept[KPRINTF_KEPT]; /* the latest arguments, as a record takes them */
    kprintf_scanner scanner;        /* for a format without a plan */
    int precision;                  /* of the conversion that it has reached */
    kprintf_u32 unfinished;         /* more may follow the kept arguments */

    /* What the walk has found. */
    kprintf_u64 bytes; /* of this lane's arguments in a record */
    kprintf_u32 obstacles;
    kprintf_u32 format_length;
};

KPRINTF_DEVICE void kprintf_start_walk(kprintf_call *call)
{
    call->offset = 0;
    call->used = 0;
    call->kept_count = 0;
    call->precision = KPRINTF_NO_PRECISION;
    call->unfinished = 0;
}

KPRINTF_DEVICE void kprintf_start_scanning(kprintf_call *call)
{
    kprintf_start_walk(call);
    kprintf_start_scan(&call->scanner, call->format);
    call->unfinished = 1;
}

/* The place of the next argument in vprintf's layout, where each is aligned to its size. */
KPRINTF_DEVICE char *kprintf_next_packed(void *packed, kprintf_u32 *offset, kprintf_u32 size)
{
    *offset = ((*offset + size - 1) & ~(size - 1)) + size;
    return (char *)packed + *offset - size;
}

KPRINTF_DEVICE kprintf_u32 kprintf_packed_size(kprintf_u32 kind)
{
    return kind >= KPRINTF_KIND_POINTER ? sizeof(void *) : kprintf_value_size(kind);
}

/* Whether native printf would take an argument of this kind for the wanted one. */
KPRINTF_DEVICE bool kprintf_suits(kprintf_u32 kind, kprintf_u32 wanted)
{
    if (kprintf_is_floating(kind) || kprintf_is_floating(wanted))
        return kprintf_is_floating(kind) && kprintf_is_floating(wanted);
    if (kprintf_is_string(wanted))
        return kind == KPRINTF_KIND_STRING;
    return kprintf_packed_size(kind) == kprintf_packed_size(wanted);
}

/* Keeps an argument for each four bits of `kinds`, which are as in a plan. */
KPRINTF_DEVICE_OUTLINE void kprintf_keep_arguments(kprintf_call *call, kprintf_u64 kinds)
{
    kprintf_u32 kept = call->kept_count, offset = call->offset, bytes = 0, obstacles = 0;
    int used = call->used;
#pragma unroll 1
    for (; kinds && used != call->count; kinds >>= 4, used++) {
        kprintf_u32 wanted = (kprintf_u32)kinds % 16;
        bool is_character = wanted == KPRINTF_WANTS_CHARACTER;
        if (is_character)
            wanted = KPRINTF_KIND_INT32;
        kprintf_arg arg;
        if (call->count == KPRINTF_PACKED) {
            kprintf_u32 size = kprintf_packed_size(wanted);
            const char *place = kprintf_next_packed(call->arguments, &offset, size);
            arg = kprintf_make_arg(wanted, size == 4 ? *(const kprintf_u32 *)place
                                                     : *(const kprintf_u64 *)place);
        } else {
            arg = ((const kprintf_arg *)call->arguments)[used];
            obstacles |= kprintf_suits(arg.kind, wanted) ? 0 : KPRINTF_MISMATCHED;
        }
        if (kprintf_is_string(arg.kind)) {
            arg = kprintf_string_for_record((const char *)(size_t)arg.bits, arg.kind, wanted,
                                            call->precision);
            obstacles |=
                kprintf_is_string(wanted) && arg.kind != KPRINTF_KIND_STRING ? KPRINTF_UNUSUAL : 0;
        }
        obstacles |= is_character && !(char)arg.bits ? KPRINTF_UNUSUAL : 0;
        bytes += kprintf_encoded_size(arg);
        call->kept[kept++] = arg;
    }
    call->kept_count = kept;
    call->offset = offset;
    call->used = used;
    call->bytes += bytes;
    call->obstacles |= obstacles | (kinds ? KPRINTF_MISMATCHED : 0);
}

/* What the format wants next, as in a plan; 0 at its end. */
KPRINTF_DEVICE_OUTLINE kprintf_u32 kprintf_scan_call(kprintf_call *call)
{
    const kprintf_spec *spec = &call->scanner.spec;
    kprintf_u32 wanted = kprintf_scan(&call->scanner);
    call->unfinished = wanted;
    if (kprintf_is_string(wanted))
        call->precision = kprintf_string_precision(
            spec, call->used ? kprintf_star_value(call->kept[(call->used - 1) % KPRINTF_KEPT]) : 0);
    return wanted && spec->style == KPRINTF_AS_CHARACTER && !call->scanner.owed
               ? KPRINTF_WANTS_CHARACTER
               : wanted;
}

/* Replaces the kept arguments with the next ones. */
KPRINTF_DEVICE void kprintf_scan_arguments(kprintf_call *call)
{
    call->kept_count = 0;
    do
        kprintf_keep_arguments(call, kprintf_scan_call(call));
    while (call->unfinished && call->kept_count < KPRINTF_KEPT);
}

KPRINTF_DEVICE void kprintf_measure_call(kprintf_call *call, kprintf_plan plan)
{
    call->obstacles = 0;
    call->bytes = 0;
    if (plan != KPRINTF_NO_PLAN) {
        kprintf_start_walk(call);
        call->format_length = kprintf_planned_size(plan) - 1;
        kprintf_keep_arguments(call, kprintf_planned_kinds(plan));
        return;
    }
    for (kprintf_start_scanning(call); call->unfinished;)
        kprintf_scan_arguments(call);
    call->format_length = (kprintf_u32)(call->scanner.at - call->format);
    call->obstacles |= call->scanner.unusual * KPRINTF_UNUSUAL;
}

#endif

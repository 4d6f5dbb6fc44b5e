/* One call on 2.0 and newer: its format, and a walk over its arguments. */
#ifndef KPRINTF_DEVICE_CALL_H
#define KPRINTF_DEVICE_CALL_H

#include "caller.h"

#define KPRINTF_PACKED (-1)
#define KPRINTF_KEPT 6 /* arguments; a call with more has its format scanned twice */

struct kprintf_call {
    kprintf_state *state;
    const char *format;
    void *arguments; /* an array of kprintf_arg, or vprintf's packed bytes */
    int count;       /* of that array, or KPRINTF_PACKED */

    /* The walk. `unusual` in the scanner also covers the arguments. */
    kprintf_scanner scanner;
    kprintf_arg arg;
    kprintf_u32 offset; /* into the packed bytes */
    int used;

    /* What kprintf_measure_call found. */
    kprintf_u32 format_length;
    kprintf_u32 words; /* of this lane's arguments */
    kprintf_u64 bytes;
    int total;
    kprintf_arg kept[KPRINTF_KEPT];
};

KPRINTF_DEVICE void kprintf_start_walk(kprintf_call *call)
{
    kprintf_start_scan(&call->scanner, call->format);
    call->arg = kprintf_make_arg(KPRINTF_KIND_INT32, 0);
    call->offset = 0;
    call->used = 0;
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

KPRINTF_DEVICE_OUTLINE kprintf_u32 kprintf_scan_call(kprintf_call *call)
{
    return kprintf_scan(&call->scanner);
}

KPRINTF_DEVICE_OUTLINE bool kprintf_fetch_argument(kprintf_call *call, kprintf_u32 wanted)
{
    const kprintf_spec *spec = &call->scanner.spec;
    kprintf_arg arg;
    if (call->used == call->count || !call->arguments) {
        call->scanner.unusual = true;
        return false;
    }
    if (call->count == KPRINTF_PACKED) {
        kprintf_u32 size = kprintf_packed_size(wanted);
        const char *place = kprintf_next_packed(call->arguments, &call->offset, size);
        arg = kprintf_make_arg(wanted, size == 4 ? *(const kprintf_u32 *)place
                                                 : *(const kprintf_u64 *)place);
    } else {
        arg = ((const kprintf_arg *)call->arguments)[call->used];
    }
    if (kprintf_is_string(arg.kind))
        arg = kprintf_string_for_record((const char *)(size_t)arg.bits, arg.kind, wanted, spec,
                                        kprintf_star_value(call->arg));
    /* Native printf takes 32 arguments, and reads a string to its end whatever the precision. */
    if (++call->used > 32 || !kprintf_suits(arg.kind, wanted) ||
        (kprintf_is_string(wanted) && spec->precision >= 0) ||
        (spec->style == KPRINTF_AS_CHARACTER && !(char)arg.bits))
        call->scanner.unusual = true;
    call->arg = arg;
    return true;
}

/* Moves `arg` on to the next argument that the format asks for. False if there is none. */
KPRINTF_DEVICE bool kprintf_next_argument(kprintf_call *call)
{
    kprintf_u32 wanted = kprintf_scan_call(call);
    return wanted && kprintf_fetch_argument(call, wanted);
}

KPRINTF_DEVICE void kprintf_measure_call(kprintf_call *call)
{
    kprintf_start_walk(call);
    call->bytes = 0;
    while (kprintf_next_argument(call)) {
        call->bytes += kprintf_encoded_size(call->arg);
        if (call->used <= KPRINTF_KEPT)
            call->kept[call->used - 1] = call->arg;
    }
    call->total = call->used;
    call->words = (kprintf_u32)KPRINTF_MIN((call->bytes + 7) / 8, 1ull << 31);
    const char *end = call->scanner.at;
    while (*end)
        end++;
    call->format_length = (kprintf_u32)(end - call->format);
}

/* kprintf_next_argument, for a call that has been measured. */
KPRINTF_DEVICE bool kprintf_argument_again(kprintf_call *call)
{
    if (call->total > KPRINTF_KEPT)
        return kprintf_next_argument(call);
    if (call->used == call->total)
        return false;
    call->arg = call->kept[call->used++];
    return true;
}

#endif

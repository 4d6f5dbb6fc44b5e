/* A format that is parsed once, for many messages. */
#ifndef KPRINTF_HOST_SCRIPT_H
#define KPRINTF_HOST_SCRIPT_H

#include "../format/format.h"
#include "buffer.h"

typedef struct kprintf_script_step {
    char head[16]; /* of the literal text, to be copied whole whatever its length */
    kprintf_step step;
} kprintf_script_step;

/* It starts zeroed, and is parsed before it is run. */
typedef struct kprintf_script {
    kprintf_buffer steps;
    size_t room; /* is enough for the literal text and the plain integers */
} kprintf_script;

KPRINTF_BEGIN_HOT

/* The format must outlive the script. A failure has been reported. */
KPRINTF_HOST kprintf_bool kprintf_parse_script(kprintf_script *script, const char *format)
{
    kprintf_buffer *steps = &script->steps;
    kprintf_script_step *last;
    script->room = sizeof last->head;
    for (steps->length = 0; kprintf_make_room(steps, sizeof *last); steps->length += sizeof *last) {
        if (!*format)
            return 1;
        last = (kprintf_script_step *)(void *)(steps->data + steps->length);
        format = kprintf_parse_step(format, &last->step);
        kprintf_copy(last->head, last->step.literal,
                     KPRINTF_MIN(last->step.literal_length, sizeof last->head));
        script->room += last->step.literal_length + KPRINTF_DECIMAL_ROOM;
    }
    return 0;
}

/* Writes a message at `to`, and returns its end. The script's room lies beyond `limit`. If a
 * conversion would pass that, it sets `needed` to the length so far and returns null. */
static KPRINTF_FORCE_INLINE char *kprintf_run_script(const kprintf_script *script,
                                                     kprintf_args args, char *to, const char *limit,
                                                     size_t *needed)
{
    const kprintf_script_step *at = KPRINTF_ITEMS(kprintf_script_step, script->steps);
    const char *end = script->steps.data + script->steps.length, *start = to;
    for (; (const char *)at != end; at++) {
        const kprintf_step *step = &at->step;
        size_t length = step->literal_length;
        __builtin_memcpy(to, at->head, sizeof at->head);
        if (length > sizeof at->head)
            __builtin_memcpy(to, step->literal, length);
        to += length;
        if (kprintf_is_plain(step, &args)) {
            to = kprintf_write_plain(to, args.next++);
        } else if (step->spec_length) {
            kprintf_text text = kprintf_make_text(to, to < limit ? (size_t)(limit - to) : 0);
            kprintf_convert(&text, step, &args);
            if (text.length > text.capacity) {
                *needed = (size_t)(to - start) + text.length;
                return NULL;
            }
            to += text.length;
        }
    }
    return to;
}

/* A failure has been reported. */
static KPRINTF_FORCE_INLINE void kprintf_add_message(kprintf_buffer *buffer,
                                                     const kprintf_script *script,
                                                     const kprintf_arg *arguments, size_t count)
{
    kprintf_args args;
    args.next = arguments;
    args.end = arguments + count;
    for (size_t needed = 0; kprintf_make_room(buffer, needed + script->room);) {
        char *end = kprintf_run_script(script, args, buffer->data + buffer->length,
                                       buffer->data + buffer->capacity - script->room, &needed);
        if (end) {
            buffer->length = (size_t)(end - buffer->data);
            return;
        }
    }
}

KPRINTF_END_HOT

#endif

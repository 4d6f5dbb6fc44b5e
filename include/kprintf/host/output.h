/* Decides when text goes out, and where: to the stream, a sink, or a Display's FILE. */
#ifndef KPRINTF_HOST_OUTPUT_H
#define KPRINTF_HOST_OUTPUT_H

#include "hold.h"
#include "stream.h"

/* By this long after it was diverted, the driver has written the native lines before a call. */
#define KPRINTF_NATIVE_DELAY KPRINTF_SECOND

typedef struct kprintf_output {
    const kprintf_settings *settings;
    kprintf_stream stream;
    pthread_mutex_t lock; /* for what follows; never held while text goes out */
    pthread_cond_t turn_ended;
    kprintf_sink *sink;
    void *user;
    kprintf_bool displaying; /* everything waits for cudaPrintfDisplay */
    kprintf_u64 not_before;  /* diverted text waits for this time, or for a flush point */
    kprintf_hold hold;
    int has_held;            /* atomic */
    kprintf_bool turn_taken; /* one thread at a time delivers */
    kprintf_bool turn_is_sinks;
    kprintf_bool once_more; /* another thread left its text to this turn */
    pthread_t turn_owner;
} kprintf_output;

/* Which held text a release lets out. */
typedef enum kprintf_scope {
    KPRINTF_DIVERTED_TEXT, /* only what waits for native lines; safe under a device's lock */
    KPRINTF_SYNCED_TEXT,   /* also what waits for a sink or for sorting */
    KPRINTF_ALL_TEXT       /* also what waits for Display */
} kprintf_scope;

/* One turn at delivering. */
typedef struct kprintf_turn {
    kprintf_bool show_ids; /* Display's prefix */
    FILE *file;            /* instead of the sink or the stream */
    kprintf_output *output;
    kprintf_sink *sink;
    void *user;
    kprintf_hold hold;
    kprintf_buffer prefixed;
} kprintf_turn;

/* The byte after the text is writable. */
KPRINTF_HOST void kprintf_deliver_text(kprintf_turn *turn, char *text, size_t length)
{
    if (!length)
        return;
    text[length] = '\0';
    if (turn->file)
        kprintf_write_file(&turn->output->stream, turn->file, text, length);
    else if (turn->sink)
        turn->sink(text, length, turn->user);
    else
        kprintf_write_stream(&turn->output->stream, text, length, 1);
}

/* A kprintf_consumer. */
KPRINTF_HOST void kprintf_deliver(kprintf_chunk *chunk, void *context)
{
    kprintf_turn *turn = (kprintf_turn *)context;
    const kprintf_settings *settings = turn->output->settings;
    kprintf_buffer *text = &chunk->text;
    if (chunk->labels.length && (turn->show_ids || settings->prefix)) {
        text = &turn->prefixed;
        text->length = 0;
        kprintf_add_prefixed(text, settings->prefix ? settings->rank : -1, chunk);
    }
    kprintf_deliver_text(turn, text->data, text->length);
}

/* The functions down to kprintf_wait_for_turn are called with the lock held. */

KPRINTF_HOST void kprintf_keep(kprintf_output *output, kprintf_chunk *chunk)
{
    if (!chunk->text.length && !chunk->labels.length)
        return;
    kprintf_hold_chunk(&output->hold, chunk, output->settings->thread_order);
    KPRINTF_POKE(output->has_held, 1);
}

KPRINTF_HOST void kprintf_claim_held(kprintf_output *output, kprintf_turn *turn)
{
    turn->hold = output->hold;
    memset(&output->hold, 0, sizeof output->hold);
    KPRINTF_POKE(output->has_held, 0);
}

KPRINTF_HOST void kprintf_begin_turn(kprintf_output *output, kprintf_turn *turn)
{
    turn->output = output;
    turn->sink = turn->file ? NULL : output->sink;
    turn->user = output->user;
    output->turn_taken = 1;
    output->turn_is_sinks = turn->sink != NULL;
    output->turn_owner = pthread_self();
}

KPRINTF_HOST kprintf_bool kprintf_is_in_sink(const kprintf_output *output)
{
    return output->turn_taken && pthread_equal(output->turn_owner, pthread_self());
}

KPRINTF_HOST kprintf_bool kprintf_is_in_scope(const kprintf_output *output, kprintf_scope scope)
{
    if (output->displaying)
        return scope == KPRINTF_ALL_TEXT;
    return scope != KPRINTF_DIVERTED_TEXT ||
           !(output->sink || output->turn_is_sinks || output->settings->thread_order);
}

KPRINTF_HOST kprintf_bool kprintf_must_hold(const kprintf_output *output)
{
    return !kprintf_is_in_scope(output, KPRINTF_DIVERTED_TEXT) ||
           kprintf_now() < output->not_before;
}

/* False inside a sink. False too if another thread's sink takes long, since it may be waiting for
 * a lock that this thread holds, such as Python's: that thread then delivers for both. */
KPRINTF_HOST kprintf_bool kprintf_wait_for_turn(kprintf_output *output)
{
    while (output->turn_taken) {
        if (kprintf_is_in_sink(output))
            return 0;
        if (!kprintf_wait_until(&output->turn_ended, &output->lock,
                                kprintf_now() + KPRINTF_SECOND) &&
            output->turn_is_sinks) {
            output->once_more = 1;
            return 0;
        }
    }
    return 1;
}

KPRINTF_HOST void kprintf_deliver_held(kprintf_turn *turn)
{
    if (kprintf_is_holding(&turn->hold))
        kprintf_empty_hold(&turn->hold, turn->output->settings->thread_order, kprintf_deliver,
                           turn);
}

/* Delivers what the turn has claimed, and lets the next thread have one. */
KPRINTF_HOST void kprintf_end_turn(kprintf_turn *turn)
{
    kprintf_output *output = turn->output;
    for (kprintf_bool more = 1; more;) {
        kprintf_deliver_held(turn);
        pthread_mutex_lock(&output->lock);
        more = output->once_more && !output->displaying;
        output->once_more = 0;
        if (more) {
            kprintf_claim_held(output, turn);
        } else {
            output->turn_taken = output->turn_is_sinks = 0;
            pthread_cond_broadcast(&output->turn_ended);
        }
        pthread_mutex_unlock(&output->lock);
    }
    kprintf_free_buffer(&turn->prefixed);
}

/* At a flush point: takes a turn and all that is held. If true, kprintf_end_turn must follow. */
KPRINTF_HOST kprintf_bool kprintf_begin_release(kprintf_output *output, kprintf_scope scope,
                                                kprintf_turn *turn)
{
    kprintf_bool begun;
    pthread_mutex_lock(&output->lock);
    begun = kprintf_is_in_scope(output, scope) && kprintf_wait_for_turn(output) &&
            kprintf_is_in_scope(output, scope) && kprintf_is_holding(&output->hold);
    if (begun) {
        kprintf_begin_turn(output, turn);
        kprintf_claim_held(output, turn);
    }
    pthread_mutex_unlock(&output->lock);
    return begun;
}

/* Takes a kernel's text, on any thread. Waiting here for a slow stream is what slows the kernel. */
KPRINTF_HOST void kprintf_submit(kprintf_output *output, kprintf_chunk *chunk,
                                 kprintf_u64 not_before)
{
    kprintf_turn turn;
    kprintf_bool held;
    memset(&turn, 0, sizeof turn);
    pthread_mutex_lock(&output->lock);
    output->not_before = KPRINTF_MAX(output->not_before, not_before);
    while (!(held = kprintf_must_hold(output)) && output->turn_taken)
        pthread_cond_wait(&output->turn_ended, &output->lock);
    if (held) {
        kprintf_keep(output, chunk);
    } else {
        kprintf_begin_turn(output, &turn);
        kprintf_claim_held(output, &turn);
    }
    pthread_mutex_unlock(&output->lock);
    if (!held) {
        kprintf_deliver_held(&turn);
        kprintf_deliver(chunk, &turn);
        kprintf_end_turn(&turn);
    }
}

/* While kernels run: pushes out native lines, and diverted ones whose time has come. If stdout is
 * slow, so is the driver's writing, and the diverted lines wait longer. */
KPRINTF_HOST void kprintf_tend_output(kprintf_output *output)
{
    kprintf_u64 start = kprintf_now(), end;
    kprintf_chunk nothing;
    memset(&nothing, 0, sizeof nothing);
    kprintf_write_file(&output->stream, stdout, NULL, 0);
    end = kprintf_now();
    pthread_mutex_lock(&output->lock);
    if (start < output->not_before && end - start > 5 * KPRINTF_MILLISECOND)
        output->not_before = end + KPRINTF_NATIVE_DELAY;
    pthread_mutex_unlock(&output->lock);
    kprintf_submit(output, &nothing, 0);
}

/* Prints host text now. The byte after it is writable. A sink's own text goes to the stream. */
KPRINTF_HOST void kprintf_print_now(kprintf_output *output, char *text, size_t length)
{
    kprintf_turn turn;
    kprintf_bool to_sink;
    turn.output = NULL;
    pthread_mutex_lock(&output->lock);
    to_sink = output->sink && !kprintf_is_in_sink(output);
    if (to_sink && kprintf_wait_for_turn(output)) {
        memset(&turn, 0, sizeof turn);
        kprintf_begin_turn(output, &turn);
    } else if (to_sink) {
        kprintf_chunk copy;
        memset(&copy, 0, sizeof copy);
        kprintf_add(&copy.text, text, length);
        kprintf_keep(output, &copy);
        kprintf_free_chunk(&copy);
    }
    pthread_mutex_unlock(&output->lock);
    if (turn.output) {
        kprintf_deliver_text(&turn, text, length);
        kprintf_end_turn(&turn);
    } else if (!to_sink) {
        kprintf_write_stream(&output->stream, text, length, 0);
    }
}

/* Whether text must know its thread when it is released. */
KPRINTF_HOST kprintf_bool kprintf_wants_labels(kprintf_output *output)
{
    kprintf_bool wanted;
    pthread_mutex_lock(&output->lock);
    wanted = output->displaying || output->settings->thread_order;
    pthread_mutex_unlock(&output->lock);
    return wanted;
}

#endif

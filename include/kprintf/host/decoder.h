/* Turns a batch of checked records into text. It trusts no length that it finds in them. */
#ifndef KPRINTF_HOST_DECODER_H
#define KPRINTF_HOST_DECODER_H

#include "chunk.h"
#include "reader.h"

/* Wide fields can make a batch's text huge, so decoding pauses once it has this much. */
#define KPRINTF_CHUNK_LIMIT ((size_t)1 << 20)

typedef struct kprintf_decoder {
    kprintf_buffer batch;
    size_t decoded; /* bytes of the batch */
    kprintf_chunk chunk;

    kprintf_bool labelled; /* else `prefix` applies */
    kprintf_bool prefix;
    long rank;
    kprintf_u16 device;

    kprintf_buffer steps, lane, args; /* scratch */
} kprintf_decoder;

KPRINTF_BEGIN_HOT

/* Parses a format once, for many messages. */
KPRINTF_HOST kprintf_bool kprintf_parse_steps(kprintf_buffer *steps, const char *format)
{
    for (steps->length = 0; *format; steps->length += sizeof(kprintf_step)) {
        if (!kprintf_make_room(steps, sizeof(kprintf_step)))
            return 0;
        format = kprintf_parse_step(format, (kprintf_step *)(void *)(steps->data + steps->length));
    }
    return 1;
}

KPRINTF_HOST void kprintf_add_message(kprintf_buffer *buffer, const kprintf_buffer *steps,
                                      const kprintf_arg *arguments, size_t count)
{
    const kprintf_step *first = KPRINTF_ITEMS(kprintf_step, *steps);
    size_t step_count = KPRINTF_COUNT(kprintf_step, *steps), needed = 0;
    while (kprintf_make_room(buffer, needed)) {
        kprintf_text text =
            kprintf_make_text(buffer->data + buffer->length, buffer->capacity - buffer->length);
        kprintf_args args;
        args.next = arguments;
        args.end = arguments + count;
        for (size_t i = 0; i < step_count; i++)
            kprintf_format_step(&text, first + i, &args);
        needed = text.length;
        if (needed < text.capacity) {
            buffer->length += needed;
            return;
        }
    }
}

/* Reads arguments until the padding, or the first that is not whole. Returns their number. Eight
 * bytes past `end` are readable. */
static KPRINTF_FORCE_INLINE size_t kprintf_unpack_arguments(const char *at, const char *end,
                                                            kprintf_arg *args)
{
    kprintf_arg *arg = args;
    for (; end - at >= 5; arg++) {
        kprintf_u32 kind = (kprintf_u8)*at;
        kprintf_u64 bits, size = kprintf_value_size(kind);
        if (kind == KPRINTF_KIND_NONE || kind > KPRINTF_KIND_WIDE_STRING)
            break;
        __builtin_memcpy(&bits, at + 1, 8);
        arg->kind = kind;
        arg->length = (kprintf_u32)bits;
        arg->bits = size == 4 ? arg->length : bits;
        if (kprintf_is_string(kind)) {
            arg->bits = (size_t)(at + 5);
            size = 4ull + arg->length;
        }
        if (size >= (kprintf_u64)(end - at))
            break;
        at += 1 + size;
    }
    return (size_t)(arg - args);
}

/* Decodes the lane whose words start at `column` and lie `lanes` apart. */
static KPRINTF_FORCE_INLINE void kprintf_decode_lane(kprintf_decoder *decoder, kprintf_label *label,
                                                     const kprintf_u64 *column, size_t lanes,
                                                     size_t stride)
{
    kprintf_u64 *words = KPRINTF_ITEMS(kprintf_u64, decoder->lane);
    kprintf_arg *args = KPRINTF_ITEMS(kprintf_arg, decoder->args);
    kprintf_chunk *chunk = &decoder->chunk;
    size_t start = chunk->text.length;
    for (size_t i = 0; i < stride; i++)
        words[i] = column[i * lanes];
    words[stride] = 0;
    if (decoder->prefix && !decoder->labelled)
        kprintf_add_prefix(&chunk->text, decoder->rank, label);
    kprintf_add_message(
        &chunk->text, &decoder->steps, args,
        kprintf_unpack_arguments((const char *)words, (const char *)(words + stride), args));
    label->length = chunk->text.length - start;
    if (decoder->labelled && !kprintf_add(&chunk->labels, label, sizeof *label))
        chunk->text.length = start;
}

KPRINTF_HOST void kprintf_decode_call(kprintf_decoder *decoder, kprintf_entry entry,
                                      const kprintf_u64 *payload)
{
    const char *format = (const char *)(payload + KPRINTF_ORIGIN_WORDS), *terminator;
    size_t lanes = (size_t)__builtin_popcount(entry.lanes), shared, stride;
    kprintf_label label;
    if (entry.words <= KPRINTF_ORIGIN_WORDS)
        return;
    terminator = (const char *)memchr(format, 0, 8 * (size_t)(entry.words - KPRINTF_ORIGIN_WORDS));
    if (!terminator)
        return;
    shared = KPRINTF_ORIGIN_WORDS + kprintf_format_words((kprintf_u32)(terminator - format));
    stride = (entry.words - shared) / lanes;
    if (!kprintf_parse_steps(&decoder->steps, format) ||
        !kprintf_make_room(&decoder->lane, 8 * stride + 8) ||
        !kprintf_make_room(&decoder->args, (8 * stride / 5 + 1) * sizeof(kprintf_arg)))
        return;
    label.block = payload[0];
    label.launch = (kprintf_u32)(payload[1] >> 32);
    label.device = decoder->device;
    for (kprintf_u32 rest = entry.lanes; rest; rest &= rest - 1) {
        label.thread = (kprintf_u16)(payload[1] * 32 + (unsigned)__builtin_ctz(rest));
        kprintf_decode_lane(decoder, &label, payload + shared++, lanes, stride);
    }
}

/* Decodes more of the batch into a fresh chunk. False, with the batch emptied, if none was left. */
KPRINTF_HOST kprintf_bool kprintf_decode(kprintf_decoder *decoder)
{
    decoder->chunk.text.length = decoder->chunk.labels.length = 0;
    if (decoder->decoded == decoder->batch.length) {
        decoder->decoded = decoder->batch.length = 0;
        return 0;
    }
    kprintf_make_room(&decoder->chunk.text,
                      KPRINTF_MIN(2 * decoder->batch.length, KPRINTF_CHUNK_LIMIT));
    while (decoder->decoded < decoder->batch.length &&
           decoder->chunk.text.length < KPRINTF_CHUNK_LIMIT) {
        const char *at = decoder->batch.data + decoder->decoded;
        kprintf_entry entry;
        __builtin_memcpy(&entry, at, sizeof entry);
        kprintf_decode_call(decoder, entry, (const kprintf_u64 *)(const void *)at + 1);
        decoder->decoded += sizeof entry + 8 * (size_t)entry.words;
    }
    return 1;
}

KPRINTF_END_HOT

KPRINTF_HOST void kprintf_free_decoder(kprintf_decoder *decoder)
{
    kprintf_free_buffer(&decoder->batch);
    kprintf_free_chunk(&decoder->chunk);
    kprintf_free_buffer(&decoder->steps);
    kprintf_free_buffer(&decoder->lane);
    kprintf_free_buffer(&decoder->args);
}

#endif

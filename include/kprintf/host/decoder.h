/* Turns a batch of checked records into text. It trusts no length that it finds in them. */
#ifndef KPRINTF_HOST_DECODER_H
#define KPRINTF_HOST_DECODER_H

#include "chunk.h"
#include "reader.h"
#include "script.h"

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

    kprintf_script script; /* scratch, like the next two */
    kprintf_buffer lanes, args;
} kprintf_decoder;

KPRINTF_BEGIN_HOT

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

/* `words` are one lane's, and another readable one follows them. */
static KPRINTF_FORCE_INLINE void kprintf_decode_lane(kprintf_decoder *decoder, kprintf_label *label,
                                                     const kprintf_u64 *words, size_t stride)
{
    kprintf_arg *args = KPRINTF_ITEMS(kprintf_arg, decoder->args);
    kprintf_chunk *chunk = &decoder->chunk;
    size_t start = chunk->text.length;
    if (decoder->prefix && !decoder->labelled)
        kprintf_add_prefix(&chunk->text, decoder->rank, label);
    kprintf_add_message(
        &chunk->text, &decoder->script, args,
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
    kprintf_u64 *words;
    kprintf_label label;
    if (entry.words <= KPRINTF_ORIGIN_WORDS)
        return;
    terminator = (const char *)memchr(format, 0, 8 * (size_t)(entry.words - KPRINTF_ORIGIN_WORDS));
    if (!terminator)
        return;
    shared = KPRINTF_ORIGIN_WORDS + kprintf_format_words((kprintf_u32)(terminator - format));
    stride = (entry.words - shared) / lanes;
    if (!kprintf_parse_script(&decoder->script, format) ||
        !kprintf_make_room(&decoder->lanes, 8 * stride * lanes + 8) ||
        !kprintf_make_room(&decoder->args, (8 * stride / 5 + 1) * sizeof(kprintf_arg)))
        return;
    /* All lanes at once: a load that spans two stores just made would wait for them. */
    words = KPRINTF_ITEMS(kprintf_u64, decoder->lanes);
    for (size_t word = 0; word < stride; word++)
        for (size_t lane = 0; lane < lanes; lane++)
            words[lane * stride + word] = payload[shared + word * lanes + lane];
    words[lanes * stride] = 0;
    label.block = payload[0];
    label.launch = (kprintf_u32)(payload[1] >> 32);
    label.device = decoder->device;
    for (kprintf_u32 rest = entry.lanes; rest; rest &= rest - 1, words += stride) {
        label.thread = (kprintf_u16)(payload[1] * 32 + (unsigned)__builtin_ctz(rest));
        kprintf_decode_lane(decoder, &label, words, stride);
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
    kprintf_free_buffer(&decoder->script.steps);
    kprintf_free_buffer(&decoder->lanes);
    kprintf_free_buffer(&decoder->args);
}

#endif

/* Writes records as record.h describes them, independently of the device's writers, and reads a
 * ring of them back as text. */
#ifndef RECORDS_H
#define RECORDS_H

#include <kprintf/host/decoder.h>
#include <kprintf/host/ring.h>

enum { RING_WORDS = 8192 };

typedef struct test_ring {
    kprintf_word words[RING_WORDS];
    kprintf_u64 start, end;
} test_ring;

static inline void put_record(test_ring *ring, kprintf_u32 lanes, kprintf_u32 flags,
                              const void *payload, kprintf_u32 count)
{
    kprintf_u64 word = kprintf_pack_shape(lanes, count, flags, ring->end), check = 0;
    for (kprintf_u32 i = 0; i <= count; i++) {
        if (i)
            memcpy(&word, (const char *)payload + 8 * (size_t)(i - 1), 8);
        check += kprintf_check_term(word, ring->end);
        ring->words[ring->end++ % RING_WORDS] = word;
    }
    ring->words[ring->end++ % RING_WORDS] = check;
}

/* Returns the words skipped. The text is terminated. */
static inline kprintf_u64 read_ring(const test_ring *ring, kprintf_bool prefix,
                                    kprintf_buffer *text)
{
    kprintf_source source = {ring->words, RING_WORDS - 1, KPRINTF_RING_PAYLOAD_LIMIT, ring->start,
                             0,           {NULL, 0, 0}};
    kprintf_decoder decoder = {.prefix = prefix, .rank = -1};
    text->length = 0;
    while (source.head < ring->end) {
        kprintf_fill_batch(&source, ring->end, ring->end, &decoder.batch);
        while (kprintf_decode(&decoder))
            kprintf_add(text, decoder.chunk.text.data, decoder.chunk.text.length);
    }
    kprintf_add(text, "", 1);
    kprintf_free_decoder(&decoder);
    kprintf_free_buffer(&source.partial);
    return source.skipped;
}

#endif

/* libFuzzer target: a ring of garbage, and of records with right checks around any payload. */
#define KPRINTF_INSIDE
#include "../unit/records.h"

#include "../programs/require.h"

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    static const kprintf_u64 last[] = {0, 0, 0x646e65}; /* "end" */
    static test_ring ring;
    kprintf_buffer text = {0};
    memset(&ring, 0, sizeof ring);
    ring.start = ring.end = RING_WORDS - 10;

    /* Each stretch: its length in words, what it is, and its lanes. */
    for (size_t at = 0; at < size && at + 3 + 8 * (size_t)data[at] <= size &&
                        ring.end - ring.start < RING_WORDS / 2;
         at += 3 + 8 * (size_t)data[at]) {
        if (data[at + 1] < 128)
            put_record(&ring, data[at + 2], data[at + 1] % 4, data + at + 3, data[at]);
        for (size_t word = 0; data[at + 1] >= 128 && word < data[at]; word++)
            memcpy(&ring.words[ring.end++ % RING_WORDS], data + at + 3 + 8 * word, 8);
    }

    /* Whatever came before it, an intact record is read. */
    put_record(&ring, 1, 0, last, 3);
    read_ring(&ring, 0, &text);
    REQUIRE(text.length >= 4 && strcmp(text.data + text.length - 4, "end") == 0);
    kprintf_free_buffer(&text);
    return 0;
}

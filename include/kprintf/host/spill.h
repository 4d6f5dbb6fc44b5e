/* Chunks in a temporary file, which has no name and so vanishes with the process. */
#ifndef KPRINTF_HOST_SPILL_H
#define KPRINTF_HOST_SPILL_H

#include "chunk.h"

typedef struct kprintf_spill {
    kprintf_bool is_open;
    int file;
    int error; /* of the first write that failed */
    kprintf_u64 size;
} kprintf_spill;

KPRINTF_HOST const char *kprintf_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

KPRINTF_HOST void kprintf_open_spill(kprintf_spill *spill)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/kprintf-XXXXXX", kprintf_temporary_folder());
    spill->file = kprintf_libc_mkostemp64(path, KPRINTF_O_CLOEXEC);
    spill->is_open = spill->file >= 0;
    if (spill->is_open)
        kprintf_libc_unlink(path);
    else
        spill->error = errno;
}

/* A kprintf_consumer. Each chunk is its two lengths, its text and its labels. */
KPRINTF_HOST void kprintf_spill_chunk(kprintf_chunk *chunk, void *context)
{
    kprintf_spill *spill = (kprintf_spill *)context;
    size_t lengths[2];
    lengths[0] = chunk->text.length;
    lengths[1] = chunk->labels.length;
    if (!spill->is_open && !spill->error)
        kprintf_open_spill(spill);
    if (!spill->error)
        spill->error = kprintf_write_all(spill->file, lengths, sizeof lengths);
    if (!spill->error)
        spill->error = kprintf_write_all(spill->file, chunk->text.data, lengths[0]);
    if (!spill->error)
        spill->error = kprintf_write_all(spill->file, chunk->labels.data, lengths[1]);
    spill->size += sizeof lengths + lengths[0] + lengths[1];
}

KPRINTF_HOST kprintf_bool kprintf_read_spill(const kprintf_spill *spill, kprintf_u64 *offset,
                                             void *to, size_t size)
{
    for (size_t done = 0; done < size;) {
        long count =
            kprintf_libc_pread64(spill->file, (char *)to + done, size - done, (long long)*offset);
        if (count <= 0) {
            kprintf_report(KPRINTF_EVERY_TIME, "cannot read held output back: %s", strerror(errno));
            return 0;
        }
        done += (size_t)count;
        *offset += (size_t)count;
    }
    return 1;
}

/* Reads the chunk at `offset` and moves that on. A failure has been reported. */
KPRINTF_HOST kprintf_bool kprintf_load_chunk(const kprintf_spill *spill, kprintf_u64 *offset,
                                             kprintf_chunk *chunk)
{
    size_t lengths[2];
    chunk->text.length = chunk->labels.length = 0;
    if (!kprintf_read_spill(spill, offset, lengths, sizeof lengths) ||
        !kprintf_make_room(&chunk->text, lengths[0]) ||
        !kprintf_make_room(&chunk->labels, lengths[1]))
        return 0;
    chunk->text.length = lengths[0];
    chunk->labels.length = lengths[1];
    return kprintf_read_spill(spill, offset, chunk->text.data, lengths[0]) &&
           kprintf_read_spill(spill, offset, chunk->labels.data, lengths[1]);
}

#endif

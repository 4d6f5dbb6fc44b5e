/* The display step for 1.x: copies a buffer to the host, submits it, and empties it. The device is
 * idle, and its lock is held. */
#ifndef KPRINTF_HOST_FIXED_H
#define KPRINTF_HOST_FIXED_H

#include "binding.h"

/* Up to this many runs of shares are copied one by one, rather than the whole buffer. */
#define KPRINTF_FEW_RUNS 128

typedef struct kprintf_display_step {
    kprintf_output *output;
    cudaStream_t stream;
    kprintf_fixed_state buffer; /* as found on the device */
    kprintf_word *words;        /* the host's copies */
    kprintf_share *shares;
    kprintf_source source;
    kprintf_decoder decoder;
    kprintf_u64 dropped;
} kprintf_display_step;

typedef struct kprintf_share_run {
    kprintf_u64 owner;
    kprintf_u32 sequence, start, end;
} kprintf_share_run;

KPRINTF_HOST cudaError_t kprintf_fetch_words(kprintf_display_step *step, size_t start, size_t end)
{
    return kprintf_download(step->stream, step->words + start, step->buffer.words + start,
                            8 * (end - start));
}

KPRINTF_HOST void kprintf_submit_span(kprintf_display_step *step, kprintf_u64 start,
                                      kprintf_u64 end)
{
    kprintf_source *source = &step->source;
    for (source->head = start; source->head < end;) {
        if (!kprintf_take_record(source, end, &step->decoder.batch))
            kprintf_skip_damage(source, end, end);
        if (step->decoder.batch.length >= KPRINTF_BATCH_BYTES)
            kprintf_submit_batch(step->output, &step->decoder, 0);
    }
}

KPRINTF_HOST cudaError_t kprintf_read_cursor(kprintf_display_step *step)
{
    const kprintf_fixed_state *buffer = &step->buffer;
    kprintf_u32 end = KPRINTF_MIN(buffer->used, buffer->capacity);
    cudaError_t status;
    end -= KPRINTF_MIN(buffer->unused, end);
    status = end ? kprintf_fetch_words(step, 0, end) : cudaSuccess;
    step->dropped = (kprintf_u64)buffer->dropped_high << 32 | buffer->dropped;
    if (!status)
        kprintf_submit_span(step, 0, end);
    return status;
}

KPRINTF_HOST int kprintf_compare_share_runs(const void *first, const void *second)
{
    const kprintf_share_run *a = (const kprintf_share_run *)first,
                            *b = (const kprintf_share_run *)second;
    if (a->owner != b->owner)
        return a->owner < b->owner ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

/* Copies the sections of the directory that are in use, and clears them on the device. */
KPRINTF_HOST cudaError_t kprintf_take_directory(kprintf_display_step *step)
{
    const kprintf_fixed_state *buffer = &step->buffer;
    size_t size = kprintf_section_size(buffer->capacity);
    cudaError_t status = cudaSuccess;
    for (size_t section = 0; section < KPRINTF_SECTIONS && !status; section++) {
        size_t start = section * size, end;
        while (section < KPRINTF_SECTIONS && buffer->touched[section])
            section++;
        end = KPRINTF_MIN(section * size, buffer->capacity);
        if (start >= end)
            continue;
        status = kprintf_download(step->stream, step->shares + start, buffer->shares + start,
                                  (end - start) * sizeof *step->shares);
        if (!status)
            status = kprintf_clear_shares(step->stream, buffer->shares + start, end - start);
    }
    return status;
}

/* Lists the runs that hold records, by launch and thread. */
KPRINTF_HOST void kprintf_list_share_runs(kprintf_display_step *step, kprintf_buffer *runs)
{
    const kprintf_share *shares = step->shares;
    kprintf_u32 count = step->buffer.capacity, size = kprintf_section_size(count);
    for (kprintf_u32 i = 0; i < count; i++) {
        if (!step->buffer.touched[i / size]) {
            i += size - 1 - i % size;
            continue;
        }
        step->dropped += shares[i].dropped;
        if (shares[i].owner && shares[i].used) {
            kprintf_share_run run;
            run.owner = shares[i].owner;
            run.sequence = shares[i].sequence;
            run.start = i * KPRINTF_SHARE_WORDS;
            run.end = run.start + KPRINTF_MIN(shares[i].used, (count - i) * KPRINTF_SHARE_WORDS);
            kprintf_add(runs, &run, sizeof run);
            i = (run.end - 1) / KPRINTF_SHARE_WORDS; /* runs never overlap, whatever damage says */
        }
    }
    if (runs->length)
        qsort(runs->data, KPRINTF_COUNT(kprintf_share_run, *runs), sizeof(kprintf_share_run),
              kprintf_compare_share_runs);
}

KPRINTF_HOST cudaError_t kprintf_read_shares(kprintf_display_step *step)
{
    kprintf_buffer runs = {NULL, 0, 0};
    cudaError_t status = cudaSuccess;
    size_t count;
    kprintf_list_share_runs(step, &runs);
    count = KPRINTF_COUNT(kprintf_share_run, runs);
    if (count > KPRINTF_FEW_RUNS)
        status = kprintf_fetch_words(step, 0, (size_t)step->buffer.capacity * KPRINTF_SHARE_WORDS);
    for (size_t i = 0; i < count && !status; i++) {
        kprintf_share_run run = KPRINTF_ITEMS(kprintf_share_run, runs)[i];
        if (count <= KPRINTF_FEW_RUNS)
            status = kprintf_fetch_words(step, run.start, run.end);
        if (!status)
            kprintf_submit_span(step, run.start, run.end);
    }
    kprintf_free_buffer(&runs);
    return status;
}

/* `empty` is the host's record of the buffer. Only the counters are taken from the device. */
KPRINTF_HOST cudaError_t kprintf_display_fixed(kprintf_session *session, kprintf_device *device,
                                               const kprintf_fixed_state *empty)
{
    kprintf_state *state = device->binding.state;
    kprintf_display_step step;
    cudaError_t status;
    if (!empty->words)
        return cudaSuccess;
    memset(&step, 0, sizeof step);
    step.output = &session->output;
    step.stream = device->stream;
    step.buffer = *empty;
    status =
        kprintf_download(step.stream, &step.buffer, empty->shares ? &state->shares : &state->cursor,
                         offsetof(kprintf_fixed_state, capacity));
    if (status || !(step.buffer.used || step.buffer.dropped))
        return status;
    step.words = (kprintf_word *)malloc(
        empty->shares ? empty->capacity * KPRINTF_SHARE_BYTES
                      : 8 * (size_t)KPRINTF_MIN(step.buffer.used, empty->capacity) + 8);
    if (!step.words)
        return cudaErrorMemoryAllocation;
    step.source.words = step.words;
    step.source.index_mask = ~0ull;
    step.source.payload_limit = KPRINTF_PAYLOAD_LIMIT;
    kprintf_prepare_decoder(&step.decoder, step.output, (kprintf_u16)device->ordinal);
    if (empty->shares) {
        step.shares = (kprintf_share *)(step.words + (size_t)empty->capacity * KPRINTF_SHARE_WORDS);
        status = kprintf_take_directory(&step);
    }
    /* Emptied first, so that nothing can print twice. That leaves the records where they are. */
    if (!status && (status = kprintf_clear_fixed(device, empty)) == cudaSuccess)
        status = empty->shares ? kprintf_read_shares(&step) : kprintf_read_cursor(&step);
    kprintf_submit_batch(step.output, &step.decoder, 0);
    kprintf_free_decoder(&step.decoder);
    kprintf_free_buffer(&step.source.partial);
    free(step.words);
    kprintf_report_damage(step.source.skipped);
    if (step.dropped)
        kprintf_report(KPRINTF_EVERY_TIME,
                       "%s%llu messages were dropped because the buffer was full; raise "
                       "KPRINTF_BUFFER_SIZE, or flush more often",
                       empty->shares ? "at least " : "", step.dropped);
    return status;
}

/* `status` is that of the sync that made the device idle. */
KPRINTF_HOST void kprintf_display_buffers(kprintf_session *session, kprintf_device *device,
                                          cudaError_t status)
{
    kprintf_binding *binding = &device->binding;
    if (!binding->has_fixed)
        return;
    if (!status)
        status = kprintf_display_fixed(session, device, &binding->cursor);
    if (!status)
        status = kprintf_display_fixed(session, device, &binding->shares);
    if (status && binding->unread)
        kprintf_report(KPRINTF_EVERY_TIME, "a kernel or copy failed (%s), and output was lost",
                       cudaGetErrorString(status));
    binding->unread = 0;
}

#endif

/* Sets a device up for printing, and takes that down again. All of it runs under a guard, with
 * the device's lock held and the device current. */
#ifndef KPRINTF_HOST_BINDING_H
#define KPRINTF_HOST_BINDING_H

#include "release.h"

/* Our share of the FIFO. Other libraries use it too, and the ring is faster for heavy output. */
#define KPRINTF_FIFO_SHARE 32

/* Uploads the policy from its start up to `size`. */
KPRINTF_HOST cudaError_t kprintf_upload_policy(kprintf_session *session, kprintf_device *device,
                                               size_t size)
{
    kprintf_output *output = &session->output;
    kprintf_policy policy;
    memset(&policy, 0, sizeof policy);
    pthread_mutex_lock(&output->lock);
    policy.displaying = output->displaying;
    if (!session->settings.buffered && !output->sink && !output->displaying)
        policy.native_budget = device->binding.fifo_budget;
    pthread_mutex_unlock(&output->lock);
    kprintf_set_follows_native(&session->drain, &device->ring, policy.native_budget != 0);
    return kprintf_upload(device->stream, &device->binding.state->policy, &policy, size);
}

KPRINTF_HOST void kprintf_set_handles(kprintf_device *device, cudaStream_t stream, void *pages)
{
    pthread_mutex_lock(&device->stream_lock);
    device->stream = stream;
    device->pages = pages;
    pthread_mutex_unlock(&device->stream_lock);
}

KPRINTF_HOST cudaError_t kprintf_open_state(kprintf_session *session, kprintf_device *device)
{
    kprintf_state empty;
    cudaStream_t stream = 0;
    void *state = NULL;
    cudaError_t status = kprintf_create_stream(&stream);
    if (status)
        return status;
    kprintf_set_handles(device, stream, NULL);
    status = cudaMalloc(&state, sizeof empty);
    if (status)
        return status;
    device->binding.state = (kprintf_state *)state;
    memset(&empty, 0, sizeof empty);
    empty.blocks = session->settings.blocks;
    empty.threads = session->settings.threads;
    empty.filtered = empty.blocks.count || empty.threads.count;
    status = kprintf_upload(stream, state, &empty, sizeof empty);
    return status ? status : kprintf_upload_policy(session, device, sizeof empty.policy);
}

KPRINTF_HOST cudaError_t kprintf_open_ring(kprintf_session *session, kprintf_device *device)
{
    const kprintf_settings *settings = &session->settings;
    kprintf_ring_state shared;
    kprintf_ring ring;
    void *mapped = NULL;
    cudaError_t status;
    device->binding.fifo_budget =
        kprintf_raise_fifo(settings->buffered ? 0 : settings->fifo_size) / KPRINTF_FIFO_SHARE;
    if (!kprintf_allocate_ring(&ring, settings->buffer_size))
        return cudaErrorMemoryAllocation;
    ring.device = (kprintf_u16)device->ordinal;
    status = kprintf_map_pages(ring.control, kprintf_ring_bytes(ring.capacity), &mapped);
    if (!status && kprintf_attach_ring(&session->drain, &device->ring, &ring)) {
        kprintf_unmap_pages(ring.control);
        status = cudaErrorMemoryAllocation;
    }
    if (status) {
        kprintf_free_ring(&ring);
        return status;
    }
    kprintf_set_handles(device, device->stream, ring.control);
    memset(&shared, 0, sizeof shared);
    shared.capacity = ring.capacity;
    shared.control = (kprintf_ring_control *)mapped;
    shared.words = (kprintf_word *)mapped + KPRINTF_CONTROL_BYTES / 8;
    status = kprintf_upload(device->stream, &device->binding.state->ring, &shared, sizeof shared);
    return status ? status : kprintf_upload_policy(session, device, sizeof(kprintf_word));
}

KPRINTF_HOST cudaError_t kprintf_clear_shares(cudaStream_t stream, kprintf_share *shares,
                                              size_t count)
{
    void *zeros = calloc(count, sizeof *shares);
    cudaError_t status = zeros ? kprintf_upload(stream, shares, zeros, count * sizeof *shares)
                               : cudaErrorMemoryAllocation;
    free(zeros);
    return status;
}

/* Makes a 1.x buffer empty on the device, once any directory has been cleared. */
KPRINTF_HOST cudaError_t kprintf_clear_fixed(kprintf_device *device,
                                             const kprintf_fixed_state *buffer)
{
    kprintf_state *state = device->binding.state;
    return kprintf_upload(device->stream, buffer->shares ? &state->shares : &state->cursor, buffer,
                          sizeof *buffer);
}

KPRINTF_HOST cudaError_t kprintf_open_fixed_buffer(kprintf_session *session, kprintf_device *device,
                                                   kprintf_fixed_state *buffer)
{
    size_t least = KPRINTF_PEEK(session->least_buffer),
           bytes = KPRINTF_MAX(session->settings.buffer_size, least);
    void *memory = NULL;
    cudaError_t status =
        bytes > KPRINTF_LARGEST_SIZE ? cudaErrorMemoryAllocation : cudaMalloc(&memory, bytes);
    if (status)
        return status;
    buffer->words = (kprintf_word *)memory;
    buffer->capacity = (kprintf_u32)(bytes / 8);
    if (buffer == &device->binding.shares) {
        buffer->capacity = (kprintf_u32)(bytes / KPRINTF_SHARE_BYTES);
        buffer->shares =
            (kprintf_share *)(buffer->words + (size_t)buffer->capacity * KPRINTF_SHARE_WORDS);
        status = kprintf_clear_shares(device->stream, buffer->shares, buffer->capacity);
    }
    if (!status)
        status = kprintf_clear_fixed(device, buffer);
    device->binding.has_fixed |= !status;
    return status;
}

KPRINTF_HOST void kprintf_report_missed(const kprintf_link *link)
{
    if (link->missed && !kprintf_was_reported(KPRINTF_CANNOT_SET_UP | KPRINTF_NO_MEMORY))
        kprintf_report(KPRINTF_EVERY_TIME,
                       "at least %u messages were dropped because their kernel ran before kprintf "
                       "was set up; call kprintf_init() first",
                       link->missed);
}

/* Asks the file which engine its code uses on this device, and gives it that engine's buffer. */
KPRINTF_HOST cudaError_t kprintf_bind_file(kprintf_session *session, kprintf_device *device,
                                           const kprintf_file *file)
{
    kprintf_binding *binding = &device->binding;
    kprintf_fixed_state *fixed;
    kprintf_link link;
    void *address = NULL;
    cudaError_t status = file->locate(&address);
    if (status)
        return kprintf_means_no_code(status) ? cudaSuccess : status;
    if (!binding->state)
        status = kprintf_open_state(session, device);
    if (status ||
        (status = kprintf_download(device->stream, &link, address, sizeof link)) != cudaSuccess)
        return status;
    kprintf_report_missed(&link);
    fixed = link.engine == KPRINTF_ENGINE_SHARES ? &binding->shares : &binding->cursor;
    if (link.engine == KPRINTF_ENGINE_RING)
        status = device->pages ? cudaSuccess : kprintf_open_ring(session, device);
    else if (!fixed->words)
        status = kprintf_open_fixed_buffer(session, device, fixed);
    link.missed = 0;
    link.state = binding->state;
    if (status ||
        (status = kprintf_upload(device->stream, address, &link, sizeof link)) != cudaSuccess)
        return status;
    binding->witness = file;
    return cudaSuccess;
}

/* False after a reset that no hook saw. Our handles are then dangling. */
KPRINTF_HOST kprintf_bool kprintf_is_still_bound(const kprintf_device *device)
{
    kprintf_link link;
    void *address = NULL;
    if (device->pages)
        return kprintf_is_mapped(device->pages);
    return !device->binding.witness || device->binding.witness->locate(&address) ||
           kprintf_download(0, &link, address, sizeof link) || link.state == device->binding.state;
}

/* Submits what the ring still holds, and frees it. */
KPRINTF_HOST void kprintf_close_ring(kprintf_session *session, kprintf_device *device,
                                     kprintf_bool search)
{
    if (!device->pages)
        return;
    kprintf_set_handles(device, device->stream, NULL);
    kprintf_retire_ring(&session->drain, &device->ring, search);
}

/* Lets go of a device whose CUDA resources are gone already. */
KPRINTF_HOST void kprintf_forget_device(kprintf_session *session, kprintf_device *device,
                                        kprintf_bool search)
{
    kprintf_close_ring(session, device, search);
    kprintf_set_handles(device, 0, NULL);
    memset(&device->binding, 0, sizeof device->binding);
}

KPRINTF_HOST void kprintf_notice_reset(kprintf_session *session, kprintf_device *device)
{
    kprintf_link link;
    void *address = NULL;
    if (device->binding.dead) {
        /* Only a reset revives a context, and it leaves the files unbound. */
        if (!session->files || session->files->locate(&address) ||
            kprintf_download(0, &link, address, sizeof link))
            return;
    } else if (kprintf_is_still_bound(device)) {
        return;
    } else if (device->binding.unread) {
        kprintf_report(KPRINTF_EVERY_TIME, "a device reset in a file without kprintf.h destroyed "
                                           "the print buffer; what it held is lost");
    }
    kprintf_forget_device(session, device, 1);
    kprintf_release(session, KPRINTF_DIVERTED_TEXT);
}

/* Binds the files that have registered since the last call. A failure is not tried again. */
KPRINTF_HOST cudaError_t kprintf_bind(kprintf_session *session, kprintf_device *device)
{
    kprintf_binding *binding = &device->binding;
    const kprintf_file *files = KPRINTF_PEEK(session->files);
    /* On 1.x looking costs a copy, so it is done only where the device has just been idle. */
    if (device->pages || !binding->unread)
        kprintf_notice_reset(session, device);
    if (files == binding->files)
        return binding->failure;
    for (const kprintf_file *file = files; file != binding->files && !binding->failure;
         file = file->next)
        binding->failure = kprintf_bind_file(session, device, file);
    binding->files = files;
    if (binding->failure)
        kprintf_report(KPRINTF_CANNOT_SET_UP,
                       "cannot set up device %d: %s; kernel output may be incomplete",
                       device->ordinal, cudaGetErrorString(binding->failure));
    /* After the runtime has registered its own handlers, so that ours runs before them. */
    kprintf_register_exit(session);
    return binding->failure;
}

/* The device is idle and has been emptied. Memory is freed only once no file points at it. */
KPRINTF_HOST void kprintf_unbind(kprintf_session *session, kprintf_device *device)
{
    kprintf_binding *binding = &device->binding;
    const kprintf_state *nothing = NULL;
    cudaStream_t stream = device->stream;
    cudaError_t status = cudaSuccess;
    if (binding->dead)
        return;
    for (const kprintf_file *file = binding->files; file && binding->state && !status;
         file = file->next) {
        void *address = NULL;
        status = file->locate(&address);
        if (!status)
            status =
                kprintf_upload(stream, &((kprintf_link *)address)->state, &nothing, sizeof(void *));
        else if (kprintf_means_no_code(status))
            status = cudaSuccess;
    }
    if (status) {
        kprintf_report(KPRINTF_CANNOT_SET_UP, "cannot release device %d: %s", device->ordinal,
                       cudaGetErrorString(status));
        return;
    }
    if (device->pages)
        kprintf_unmap_pages(device->pages);
    if (binding->state) {
        cudaFree(binding->cursor.words);
        cudaFree(binding->shares.words);
        cudaFree(binding->state);
    }
    kprintf_forget_device(session, device, 0);
    if (stream)
        cudaStreamDestroy(stream);
}

#endif

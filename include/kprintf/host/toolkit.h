/* The CUDA runtime's calls, under one name for all toolkits since 2.3, and past the hooks. */
#ifndef KPRINTF_HOST_TOOLKIT_H
#define KPRINTF_HOST_TOOLKIT_H

#include "system.h"

/* The hooks rename the runtime's functions for the whole file, so the real ones need other names.
 * `name` is expanded first: with per-thread default streams it is a macro. */
#define KPRINTF_PASTE(a, b) a##b
#define KPRINTF_REAL(name) KPRINTF_PASTE(kprintf_real_, name)
#define KPRINTF_DECLARE_REAL(name, parameters) \
    KPRINTF_EXTERN_C cudaError_t KPRINTF_REAL(name) \
    parameters __asm__(KPRINTF_EXPAND_AND_QUOTE(name)) __attribute__((__visibility__("default")))

#if CUDART_VERSION >= 4000
#define KPRINTF_SYNCHRONIZE cudaDeviceSynchronize
#else
#define KPRINTF_SYNCHRONIZE cudaThreadSynchronize
#endif

#if CUDART_VERSION >= 5000
#define KPRINTF_WRITE_ERROR cudaErrorOperatingSystem
#else
#define KPRINTF_WRITE_ERROR cudaErrorUnknown
#endif

/* Before 4.0 each host thread has a context of its own, and cannot change device once it has. */
#define KPRINTF_CONTEXT_PER_THREAD (CUDART_VERSION < 4000)

KPRINTF_DECLARE_REAL(KPRINTF_SYNCHRONIZE, (void));
KPRINTF_DECLARE_REAL(cudaStreamSynchronize, (cudaStream_t));
KPRINTF_DECLARE_REAL(cudaMemcpy, (void *, const void *, size_t, enum cudaMemcpyKind));
KPRINTF_DECLARE_REAL(cudaGetLastError, (void));

#if CUDART_VERSION >= 3020
KPRINTF_DECLARE_REAL(cudaPeekAtLastError, (void));
#define KPRINTF_LOOK_AT_ERROR cudaPeekAtLastError
#else
#define KPRINTF_LOOK_AT_ERROR cudaGetLastError
#endif

KPRINTF_HOST cudaError_t kprintf_synchronize(void) { return KPRINTF_REAL(KPRINTF_SYNCHRONIZE)(); }

/* Lets this thread's calls through while a stream is being captured; a second call undoes it. */
#if CUDART_VERSION >= 10010
#define KPRINTF_RELAXED_CAPTURE ((int)cudaStreamCaptureModeRelaxed)

KPRINTF_HOST void kprintf_swap_capture_mode(int *saved)
{
    enum cudaStreamCaptureMode mode = (enum cudaStreamCaptureMode) * saved;
    cudaThreadExchangeStreamCaptureMode(&mode);
    *saved = (int)mode;
}
#else
#define KPRINTF_RELAXED_CAPTURE 0

KPRINTF_HOST void kprintf_swap_capture_mode(int *saved) { *saved = 0; }
#endif

/* A stream of our own, so that our copies neither wait for kernels nor break a capture. Where the
 * toolkit has no such stream, it is the default one. */
#if CUDART_VERSION >= 5000
KPRINTF_HOST cudaError_t kprintf_create_stream(cudaStream_t *stream)
{
    return cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking);
}
#else
KPRINTF_HOST cudaError_t kprintf_create_stream(cudaStream_t *stream)
{
    *stream = 0;
    return cudaSuccess;
}
#endif

KPRINTF_HOST cudaError_t kprintf_transfer(cudaStream_t stream, void *to, const void *from,
                                          size_t size, enum cudaMemcpyKind kind)
{
    cudaError_t status;
    if (!stream)
        return KPRINTF_REAL(cudaMemcpy)(to, from, size, kind);
    status = cudaMemcpyAsync(to, from, size, kind, stream);
    return status ? status : KPRINTF_REAL(cudaStreamSynchronize)(stream);
}

KPRINTF_HOST cudaError_t kprintf_upload(cudaStream_t stream, void *to, const void *from,
                                        size_t size)
{
    return kprintf_transfer(stream, to, from, size, cudaMemcpyHostToDevice);
}

KPRINTF_HOST cudaError_t kprintf_download(cudaStream_t stream, void *to, const void *from,
                                          size_t size)
{
    return kprintf_transfer(stream, to, from, size, cudaMemcpyDeviceToHost);
}

#if CUDART_VERSION >= 4000
/* Never lowers the limit, and tolerates a refusal. Returns the size in force. */
KPRINTF_HOST size_t kprintf_raise_fifo(size_t wanted)
{
    size_t size = 0;
    if (cudaDeviceGetLimit(&size, cudaLimitPrintfFifoSize) == cudaSuccess && size < wanted &&
        cudaDeviceSetLimit(cudaLimitPrintfFifoSize, wanted) == cudaSuccess)
        cudaDeviceGetLimit(&size, cudaLimitPrintfFifoSize);
    return size;
}

KPRINTF_HOST void kprintf_unmap_pages(void *pages) { cudaHostUnregister(pages); }

KPRINTF_HOST cudaError_t kprintf_map_pages(void *pages, size_t size, void **on_device)
{
    cudaError_t status = cudaHostRegister(pages, size, cudaHostRegisterMapped);
    if (!status && (status = cudaHostGetDevicePointer(on_device, pages, 0)) != cudaSuccess)
        kprintf_unmap_pages(pages);
    return status;
}
#else /* no file asks for a ring */
KPRINTF_HOST size_t kprintf_raise_fifo(size_t wanted) { return (void)wanted, 0; }

KPRINTF_HOST void kprintf_unmap_pages(void *pages) { (void)pages; }

KPRINTF_HOST cudaError_t kprintf_map_pages(void *pages, size_t size, void **on_device)
{
    return (void)pages, (void)size, (void)on_device, cudaErrorUnknown;
}
#endif

#if CUDART_VERSION >= 11000
/* A reset unmaps the pages. Any other failure to tell leaves them as they were. */
KPRINTF_HOST kprintf_bool kprintf_is_mapped(void *pages)
{
    struct cudaPointerAttributes attributes;
    return cudaPointerGetAttributes(&attributes, pages) || attributes.type == cudaMemoryTypeHost;
}

KPRINTF_HOST kprintf_bool kprintf_is_on_device(const void *pointer)
{
    struct cudaPointerAttributes attributes;
    return !cudaPointerGetAttributes(&attributes, pointer) &&
           (attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged);
}
#else
KPRINTF_HOST kprintf_bool kprintf_is_mapped(void *pages)
{
    void *on_device;
    return cudaHostGetDevicePointer(&on_device, pages, 0) != cudaErrorInvalidValue;
}

/* 1.x has no unified addresses to ask about. */
KPRINTF_HOST kprintf_bool kprintf_is_on_device(const void *pointer)
{
    char first;
    return !kprintf_download(0, &first, pointer, 1);
}
#endif

/* The file has no code for this device. Launching its kernels fails, and that is reported. */
KPRINTF_HOST kprintf_bool kprintf_means_no_code(cudaError_t status)
{
#if CUDART_VERSION >= 4000
    if (status == cudaErrorNoKernelImageForDevice)
        return 1;
#endif
    return status == cudaErrorInvalidSymbol || status == cudaErrorInvalidDeviceFunction;
}

#endif

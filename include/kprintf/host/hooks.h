/* Redirects this file's launches, syncs and resets through us. The compiler renames each call;
 * nothing is patched at run time. The hooks are hidden, because each shared object has its own
 * runtime and must keep its own. */
#ifndef KPRINTF_HOST_HOOKS_H
#define KPRINTF_HOST_HOOKS_H

#include "control.h"

#define KPRINTF_HOOK_NAME(name) KPRINTF_VERSIONED(name)
#define KPRINTF_RENAME_PRAGMA(name, hook) KPRINTF_PRAGMA(redefine_extname name hook)

/* The two ways to rename. nvcc refuses the pragma for a name that C++ overloads; there, the
 * parameters must be the runtime's exactly. */
#define KPRINTF_PLAIN(name, parameters) KPRINTF_RENAME_PRAGMA(name, KPRINTF_HOOK_NAME(name))
#if defined(__NVCC__) && defined(__CUDACC__)
#define KPRINTF_OVERLOADED(name, parameters) \
    KPRINTF_EXTERN_C cudaError_t name parameters __asm__( \
        KPRINTF_EXPAND_AND_QUOTE(KPRINTF_HOOK_NAME(name)));
#else
#define KPRINTF_OVERLOADED(name, parameters) \
    KPRINTF_PLAIN(name, parameters) KPRINTF_EXTERN_C cudaError_t name parameters;
#endif

/* Starts the definition of a hook whose real function has been declared. */
#define KPRINTF_REPLACE(rename, name, parameters) \
    rename(name, parameters) KPRINTF_EXTERN_C KPRINTF_ONE_COPY cudaError_t KPRINTF_HOOK_NAME(name) \
        parameters; \
    KPRINTF_EXTERN_C cudaError_t KPRINTF_HOOK_NAME(name) parameters

#define KPRINTF_HOOK(rename, name, parameters) \
    KPRINTF_DECLARE_REAL(name, parameters); \
    KPRINTF_REPLACE(rename, name, parameters)

#define KPRINTF_HOOK_LAUNCH(rename, name, parameters, arguments) \
    KPRINTF_HOOK(rename, name, parameters) \
    { \
        kprintf_device *device = kprintf_before_launch(); \
        return kprintf_after_launch(device, KPRINTF_REAL(name) arguments); \
    }

#define KPRINTF_HOOK_KERNEL(rename, name) \
    KPRINTF_HOOK_LAUNCH(rename, name, \
                        (const void *kernel, dim3 grid, dim3 block, void **arguments, \
                         size_t shared, cudaStream_t stream), \
                        (kernel, grid, block, arguments, shared, stream))

#define KPRINTF_HOOK_WAIT(wait, rename, name, parameters, arguments) \
    KPRINTF_HOOK(rename, name, parameters) \
    { \
        kprintf_sync sync = kprintf_before_sync(wait); \
        return kprintf_after_sync(sync, KPRINTF_REAL(name) arguments); \
    }

#define KPRINTF_HOOK_SYNC(wait, name, parameters, arguments) \
    KPRINTF_HOOK_WAIT(wait, KPRINTF_PLAIN, name, parameters, arguments)

#define KPRINTF_HOOK_COPY(name, parameters, arguments) \
    KPRINTF_HOOK_SYNC(KPRINTF_WAITED_FOR_PART, name, parameters, arguments)

#define KPRINTF_HOOK_RESET(name) \
    KPRINTF_HOOK(KPRINTF_PLAIN, name, (void)) \
    { \
        kprintf_device *device = kprintf_before_reset(); \
        return kprintf_after_reset(device, KPRINTF_REAL(name)()); \
    }

#if CUDART_VERSION >= 5000
typedef const void *kprintf_symbol;
#else
typedef const char *kprintf_symbol;
#endif

/* clang-format off */

/* Launches. <<<>>> ends in the first of these that the toolkit has. */
#if CUDART_VERSION >= 12000 && defined(__NVCC__) && defined(__CUDACC__)
#ifdef __CUDART_API_PER_THREAD_DEFAULT_STREAM
#define KPRINTF_STUB_LAUNCH __cudaLaunchKernel_ptsz
#else
#define KPRINTF_STUB_LAUNCH __cudaLaunchKernel
#endif
/* Weak, since it came during the 12.x series. */
KPRINTF_DECLARE_REAL(KPRINTF_STUB_LAUNCH, (const void *, dim3, dim3, void **, size_t, cudaStream_t)) __attribute__((__weak__));
KPRINTF_HOOK_KERNEL(KPRINTF_PLAIN, KPRINTF_STUB_LAUNCH)
#endif
#if CUDART_VERSION < 9020
KPRINTF_HOOK_LAUNCH(KPRINTF_OVERLOADED, cudaLaunch, (kprintf_symbol kernel), (kernel))
#endif
#if CUDART_VERSION >= 7000
KPRINTF_HOOK_KERNEL(KPRINTF_OVERLOADED, cudaLaunchKernel)
#endif
#if CUDART_VERSION >= 9000
KPRINTF_HOOK_KERNEL(KPRINTF_OVERLOADED, cudaLaunchCooperativeKernel)
#endif
#if CUDART_VERSION >= 10000
#pragma push_macro("cudaGraphLaunch")
#if CUDART_VERSION >= 12000 && defined(__NVCC__) && defined(__CUDACC__)
#undef cudaGraphLaunch /* its per-thread form is an inline function that calls the plain one */
#endif
KPRINTF_HOOK_LAUNCH(KPRINTF_PLAIN, cudaGraphLaunch, (cudaGraphExec_t graph, cudaStream_t stream), (graph, stream))
#pragma pop_macro("cudaGraphLaunch")
#endif
#if CUDART_VERSION >= 11080
KPRINTF_HOOK_LAUNCH(KPRINTF_PLAIN, cudaLaunchKernelExC, (const cudaLaunchConfig_t *config, const void *kernel, void **arguments), (config, kernel, arguments))
#endif
#if defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 9020
/* clang's <<<>>> names cudaLaunchKernel past the renaming, so the step before it is hooked. */
KPRINTF_HOOK_LAUNCH(KPRINTF_PLAIN, __cudaPushCallConfiguration, (dim3 grid, dim3 block, size_t shared, void *stream), (grid, block, shared, stream))
#endif

/* Syncs and resets. */
#if CUDART_VERSION >= 4000
KPRINTF_HOOK_SYNC(KPRINTF_WAITED_FOR_DEVICE, cudaDeviceSynchronize, (void), ())
KPRINTF_HOOK_RESET(cudaDeviceReset)
#endif
#if CUDART_VERSION < 13000
KPRINTF_HOOK_SYNC(KPRINTF_WAITED_FOR_DEVICE, cudaThreadSynchronize, (void), ())
KPRINTF_HOOK_RESET(cudaThreadExit)
#endif
KPRINTF_HOOK_SYNC(KPRINTF_WAITED_FOR_PART, cudaStreamSynchronize, (cudaStream_t stream), (stream))
KPRINTF_HOOK_SYNC(KPRINTF_WAITED_FOR_PART, cudaEventSynchronize, (cudaEvent_t event), (event))
KPRINTF_HOOK_SYNC(KPRINTF_ONLY_LOOKED, cudaStreamQuery, (cudaStream_t stream), (stream))
KPRINTF_HOOK_SYNC(KPRINTF_ONLY_LOOKED, cudaEventQuery, (cudaEvent_t event), (event))

/* Blocking copies. Arrays are plain pointers here: their type's name differs by toolkit. */
KPRINTF_HOOK_COPY(cudaMemcpy, (void *to, const void *from, size_t size, enum cudaMemcpyKind kind), (to, from, size, kind))
KPRINTF_HOOK_WAIT(KPRINTF_WAITED_FOR_PART, KPRINTF_OVERLOADED, cudaMemcpyToSymbol, (kprintf_symbol to, const void *from, size_t size, size_t offset, enum cudaMemcpyKind kind), (to, from, size, offset, kind))
KPRINTF_HOOK_WAIT(KPRINTF_WAITED_FOR_PART, KPRINTF_OVERLOADED, cudaMemcpyFromSymbol, (void *to, kprintf_symbol from, size_t size, size_t offset, enum cudaMemcpyKind kind), (to, from, size, offset, kind))
KPRINTF_HOOK_COPY(cudaMemcpy2D, (void *to, size_t to_pitch, const void *from, size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind), (to, to_pitch, from, pitch, width, height, kind))
KPRINTF_HOOK_COPY(cudaMemcpy3D, (const struct cudaMemcpy3DParms *copy), (copy))
KPRINTF_HOOK_COPY(cudaMemcpyToArray, (void *to, size_t x, size_t y, const void *from, size_t size, enum cudaMemcpyKind kind), (to, x, y, from, size, kind))
KPRINTF_HOOK_COPY(cudaMemcpyFromArray, (void *to, const void *from, size_t x, size_t y, size_t size, enum cudaMemcpyKind kind), (to, from, x, y, size, kind))
KPRINTF_HOOK_COPY(cudaMemcpyArrayToArray, (void *to, size_t to_x, size_t to_y, const void *from, size_t x, size_t y, size_t size, enum cudaMemcpyKind kind), (to, to_x, to_y, from, x, y, size, kind))
KPRINTF_HOOK_COPY(cudaMemcpy2DToArray, (void *to, size_t x, size_t y, const void *from, size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind), (to, x, y, from, pitch, width, height, kind))
KPRINTF_HOOK_COPY(cudaMemcpy2DFromArray, (void *to, size_t pitch, const void *from, size_t x, size_t y, size_t width, size_t height, enum cudaMemcpyKind kind), (to, pitch, from, x, y, width, height, kind))
KPRINTF_HOOK_COPY(cudaMemcpy2DArrayToArray, (void *to, size_t to_x, size_t to_y, const void *from, size_t x, size_t y, size_t width, size_t height, enum cudaMemcpyKind kind), (to, to_x, to_y, from, x, y, width, height, kind))
#if CUDART_VERSION >= 4000
KPRINTF_HOOK_COPY(cudaMemcpyPeer, (void *to, int to_device, const void *from, int device, size_t size), (to, to_device, from, device, size))
KPRINTF_HOOK_COPY(cudaMemcpy3DPeer, (const struct cudaMemcpy3DPeerParms *copy), (copy))
#endif

/* clang-format on */

/* Host callbacks: ours goes into the stream first, unless that would add a node to a graph. */
#if CUDART_VERSION >= 10000
KPRINTF_DECLARE_REAL(cudaLaunchHostFunc, (cudaStream_t, cudaHostFn_t, void *));

KPRINTF_HOST void kprintf_queue_flush(cudaStream_t stream)
{
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    kprintf_guard guard = kprintf_enter_guard();
    if (KPRINTF_PEEK(KPRINTF_VERSIONED(session).devices) &&
        !cudaStreamIsCapturing(stream, &capture) && capture == cudaStreamCaptureStatusNone)
        KPRINTF_REAL(cudaLaunchHostFunc)(stream, kprintf_before_callback, NULL);
    kprintf_leave_guard(guard);
}

KPRINTF_REPLACE(KPRINTF_PLAIN, cudaLaunchHostFunc,
                (cudaStream_t stream, cudaHostFn_t callback, void *user))
{
    kprintf_queue_flush(stream);
    return KPRINTF_REAL(cudaLaunchHostFunc)(stream, callback, user);
}

KPRINTF_HOOK(KPRINTF_PLAIN, cudaStreamAddCallback,
             (cudaStream_t stream, cudaStreamCallback_t callback, void *user, unsigned flags))
{
    kprintf_queue_flush(stream);
    return KPRINTF_REAL(cudaStreamAddCallback)(stream, callback, user, flags);
}
#endif

KPRINTF_REPLACE(KPRINTF_PLAIN, cudaGetLastError, (void))
{
    return kprintf_programs_error(KPRINTF_REAL(cudaGetLastError)(), 1);
}

#if CUDART_VERSION >= 3020
KPRINTF_REPLACE(KPRINTF_PLAIN, cudaPeekAtLastError, (void))
{
    return kprintf_programs_error(KPRINTF_REAL(cudaPeekAtLastError)(), 0);
}
#endif

#endif

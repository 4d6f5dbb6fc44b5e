/* The cuPrintf interface, on kprintf's buffer engine, for every target.
 *
 * Include this file, cuPrintf.cu or both, from any number of CUDA, C++ and C files. The copies that
 * `make` puts in build/include hold all of kprintf, so they need nothing beside them. */
#ifndef KPRINTF_CUPRINTF_CUH
#define KPRINTF_CUPRINTF_CUH

#include <kprintf.h>

#define CUPRINTF_UNRESTRICTED (-1)

#ifdef __cplusplus
#define KPRINTF_DEFAULT(value) = value
extern "C" {
#else
#define KPRINTF_DEFAULT(value)
#endif

/* Holds all device printing, printf too, for cudaPrintfDisplay, and clears the restrictions.
 * On 1.x the buffer gets at least `bufferLen` bytes; from 2.0 on it never fills. */
cudaError_t cudaPrintfInit(size_t bufferLen KPRINTF_DEFAULT(1048576));

/* Waits for the kernels and prints what is new to a FILE; null is stdout. With `showThreadID`,
 * each message starts with "[block, thread]: ". Call it as often as you like. */
cudaError_t cudaPrintfDisplay(void *outputFP KPRINTF_DEFAULT(NULL),
                              kprintf_bool showThreadID KPRINTF_DEFAULT(false));

/* Prints what remains, and frees the buffer. */
void cudaPrintfEnd(void);

#ifdef __cplusplus
}
#endif

#if defined(__CUDACC__) && defined(__cplusplus)
extern "C++" {

/* int cuPrintf(const char *format, ...)
 * Positive on success. 0, printing nothing, without cudaPrintfInit or when restricted. */
#define cuPrintf(...) kprintf_restricted_print((kprintf_list_start(), __VA_ARGS__))

template <class List> __device__ __forceinline__ int kprintf_restricted_print(const List &list)
{
#if KPRINTF_ARCH && !defined(KPRINTF_DISABLE)
    kprintf_state *state = kprintf_file_link()->state;
    if (!state || !KPRINTF_LOAD32(state->policy.displaying) || !kprintf_is_selected(state))
        return 0;
    kprintf_u64 block = KPRINTF_LOAD64(state->policy.restricted_block);
    kprintf_u32 thread = KPRINTF_LOAD32(state->policy.restricted_thread);
    if ((block && block - 1 != kprintf_block_number()) ||
        (thread && thread - 1 != kprintf_thread_number()))
        return 0;
    return kprintf_device_print(list) + 1;
#else
    return (void)list, 0;
#endif
}

/* From now until the next cudaPrintfInit, only this thread of this block prints through cuPrintf.
 * Ids are linear. One that is outside the launch leaves its restriction as it was. */
static __device__ KPRINTF_FORCE_INLINE void cuPrintfRestrict(int threadid, int blockid)
{
#if KPRINTF_ARCH && !defined(KPRINTF_DISABLE)
    kprintf_state *state = kprintf_file_link()->state;
    kprintf_u32 thread = (kprintf_u32)threadid + 1, block = (kprintf_u32)blockid + 1;
    if (state && thread <= blockDim.x * blockDim.y * blockDim.z)
        KPRINTF_STORE32(state->policy.restricted_thread, thread);
    if (state && blockid >= CUPRINTF_UNRESTRICTED &&
        block <= (kprintf_u64)gridDim.x * gridDim.y * gridDim.z)
        KPRINTF_STORE64(state->policy.restricted_block, block);
#else
    (void)threadid, (void)blockid;
#endif
}
}
#endif

#ifndef __CUDA_ARCH__

/* Returns whether it was on before. */
KPRINTF_HOST kprintf_bool kprintf_set_displaying(kprintf_output *output, kprintf_bool displaying)
{
    kprintf_bool before;
    pthread_mutex_lock(&output->lock);
    before = output->displaying;
    output->displaying = displaying;
    pthread_mutex_unlock(&output->lock);
    return before;
}

KPRINTF_HOST kprintf_bool kprintf_is_displaying(kprintf_output *output)
{
    kprintf_bool displaying;
    pthread_mutex_lock(&output->lock);
    displaying = output->displaying;
    pthread_mutex_unlock(&output->lock);
    return displaying;
}

/* A 1.x buffer may have to grow, and a failure deserves a second try: both start afresh. */
KPRINTF_HOST cudaError_t kprintf_restart_display(kprintf_session *session, kprintf_device *device)
{
    kprintf_notice_reset(session, device);
    if (device->binding.has_fixed || device->binding.failure)
        return kprintf_end_device(session, device);
    return device->binding.state ? kprintf_upload_policy(session, device, sizeof(kprintf_policy))
                                 : cudaSuccess;
}

KPRINTF_EXTERN_C KPRINTF_ONE_COPY cudaError_t cudaPrintfInit(size_t bufferLen)
{
    kprintf_session *session = kprintf_get_session();
    /* Twice, so that it holds as many short messages as callers have sized it for. */
    KPRINTF_POKE(session->least_buffer,
                 KPRINTF_MAX(bufferLen, KPRINTF_MIN(bufferLen, KPRINTF_LARGEST_SIZE / 2) * 2));
    kprintf_set_displaying(&session->output, 1);
    kprintf_on_each_device(session, kprintf_restart_display);
#if KPRINTF_CONTEXT_PER_THREAD && !defined(KPRINTF_NO_HOOKS)
    return cudaSuccess; /* a context now would make a later cudaSetDevice fail; the launch binds */
#else
    if (kprintf_init() == cudaSuccess)
        return cudaSuccess;
    KPRINTF_POKE(session->least_buffer, 0);
    kprintf_set_displaying(&session->output, 0);
    kprintf_end();
    return cudaErrorInitializationError;
#endif
}

KPRINTF_EXTERN_C KPRINTF_ONE_COPY cudaError_t cudaPrintfDisplay(void *outputFP,
                                                                kprintf_bool showThreadID)
{
    if (!kprintf_is_displaying(&kprintf_get_session()->output))
        return cudaErrorMissingConfiguration;
    return kprintf_display(outputFP == stdout ? NULL : (FILE *)outputFP, showThreadID);
}

KPRINTF_EXTERN_C KPRINTF_ONE_COPY void cudaPrintfEnd(void)
{
    kprintf_session *session = kprintf_get_session();
    if (kprintf_set_displaying(&session->output, 0))
        kprintf_end();
    KPRINTF_POKE(session->least_buffer, 0);
}

#endif

#endif

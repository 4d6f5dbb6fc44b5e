/* Devices, errors and limits. */
#include "internal.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_FIFO_SIZE = 1 << 20 };

device devices[DEVICES] = {{.fifo_size = DEFAULT_FIFO_SIZE}, {.fifo_size = DEFAULT_FIFO_SIZE}};
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
__thread int current_device;
static __thread cudaError_t last_error;

cudaError_t outcome(cudaError_t status)
{
    if (status && status != cudaErrorNotReady)
        last_error = status;
    return status;
}

cudaError_t fallible(void)
{
    if (__atomic_load_n(&devices[current_device].failed, __ATOMIC_SEQ_CST))
        return outcome(cudaErrorLaunchFailure);
    return outcome(is_chosen_to_fail() ? cudaErrorUnknown : cudaSuccess);
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorInvalidConfiguration ? "invalid configuration argument"
           : error == cudaErrorLaunchFailure      ? "unspecified launch failure"
           : error == cudaErrorMemoryAllocation   ? "out of memory"
           : error == cudaErrorInvalidValue       ? "invalid argument"
                                                  : "unknown error";
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = DEVICES;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *ordinal)
{
    *ordinal = current_device;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int ordinal)
{
    if (ordinal < 0 || ordinal >= DEVICES)
        return outcome(cudaErrorInvalidDevice);
    current_device = ordinal;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void);

cudaError_t cudaDeviceReset(void)
{
    device *it = &devices[current_device];
    cudaDeviceSynchronize();
    pthread_mutex_lock(&lock);
    free_device_memory(current_device);
    destroy_streams(current_device);
    __atomic_store_n(&it->failed, 0, __ATOMIC_SEQ_CST);
    it->fifo_size = DEFAULT_FIFO_SIZE;
    it->fifo_in_use = false;
    it->launches = 0;
    pthread_mutex_unlock(&lock);
    last_error = cudaSuccess;
    return cudaSuccess;
}

#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }

cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
#endif

#if CUDART_VERSION >= 3020
cudaError_t cudaPeekAtLastError(void) { return last_error; }
#endif

#if CUDART_VERSION >= 4000
cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    cudaError_t status = fallible();
    (void)limit;
    pthread_mutex_lock(&lock);
    if (!status)
        *value = devices[current_device].fifo_size;
    pthread_mutex_unlock(&lock);
    return status;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    cudaError_t status = fallible();
    (void)limit;
    pthread_mutex_lock(&lock);
    if (!status && devices[current_device].fifo_in_use)
        status = outcome(cudaErrorInvalidValue);
    if (!status)
        devices[current_device].fifo_size = value;
    pthread_mutex_unlock(&lock);
    return status;
}
#endif

/* The hooks refer to these, and no test calls them here. */
static void unsupported(void)
{
    fputs("stand-in: this call is not implemented\n", stderr);
    abort();
}

#define UNSUPPORTED(name) void name(void) __attribute__((alias("unsupported")))
UNSUPPORTED(cudaEventQuery);
UNSUPPORTED(cudaMemcpyToSymbol);
UNSUPPORTED(cudaMemcpyFromSymbol);
UNSUPPORTED(cudaMemcpy2D);
UNSUPPORTED(cudaMemcpy3D);
UNSUPPORTED(cudaMemcpyToArray);
UNSUPPORTED(cudaMemcpyFromArray);
UNSUPPORTED(cudaMemcpyArrayToArray);
UNSUPPORTED(cudaMemcpy2DToArray);
UNSUPPORTED(cudaMemcpy2DFromArray);
UNSUPPORTED(cudaMemcpy2DArrayToArray);
#if CUDART_VERSION >= 4000
UNSUPPORTED(cudaMemcpyPeer);
UNSUPPORTED(cudaMemcpy3DPeer);
#endif
#if CUDART_VERSION >= 11080
UNSUPPORTED(cudaLaunchCooperativeKernel);
UNSUPPORTED(cudaGraphLaunch);
UNSUPPORTED(cudaLaunchKernelExC);
UNSUPPORTED(cudaStreamAddCallback);
#endif

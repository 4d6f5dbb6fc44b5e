/* A stand-in for the CUDA runtime that runs kernels on CPU threads. It offers only what the
 * toolkit named by CUDART_VERSION had.
 *
 * In the environment:
 *   STANDIN_WARPS=1  runs each warp's lanes side by side, so that they can share a record
 *   STANDIN_FAIL=n   makes the nth allocation or fallible call fail */
#ifndef STANDIN_CUDA_RUNTIME_API_H
#define STANDIN_CUDA_RUNTIME_API_H

#include <stddef.h>

#ifndef CUDART_VERSION
#define CUDART_VERSION 13000
#endif

#ifdef __cplusplus
#define STANDIN_DEFAULT(value) = value
extern "C" {
#else
#define STANDIN_DEFAULT(value)
#endif

typedef enum cudaError {
    cudaSuccess,
    cudaErrorInvalidValue,
    cudaErrorMemoryAllocation,
    cudaErrorInitializationError,
    cudaErrorInvalidConfiguration,
    cudaErrorInvalidSymbol,
    cudaErrorMissingConfiguration,
    cudaErrorInvalidDeviceFunction,
    cudaErrorInvalidDevice,
    cudaErrorNotReady,
    cudaErrorLaunchFailure,
#if CUDART_VERSION >= 4000
    cudaErrorNoKernelImageForDevice,
#endif
#if CUDART_VERSION >= 5000
    cudaErrorOperatingSystem,
#endif
    cudaErrorUnknown
} cudaError_t;

enum cudaMemcpyKind { cudaMemcpyHostToDevice = 1, cudaMemcpyDeviceToHost };

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
        : x(width), y(height), z(depth)
    {
    }
#endif
} dim3;

#if CUDART_VERSION >= 3020
typedef struct standin_stream *cudaStream_t, *cudaEvent_t;
#else
typedef int cudaStream_t, cudaEvent_t;
#endif

#if CUDART_VERSION >= 5000
typedef const void *standin_symbol;
#else
typedef const char *standin_symbol;
#endif

struct cudaMemcpy3DParms;
struct cudaMemcpy3DPeerParms;

cudaError_t cudaGetLastError(void);
const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *ordinal);
cudaError_t cudaSetDevice(int ordinal);
cudaError_t cudaMalloc(void **memory, size_t size);
cudaError_t cudaFree(void *memory);
cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaHostGetDevicePointer(void **on_device, void *pages, unsigned flags);
cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream STANDIN_DEFAULT(0));
cudaError_t cudaEventSynchronize(cudaEvent_t event);

#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
#endif
#if CUDART_VERSION < 9020
cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared, cudaStream_t stream);
cudaError_t cudaLaunch(standin_symbol kernel);
#endif
#if CUDART_VERSION >= 3020
cudaError_t cudaPeekAtLastError(void);
#endif
#if CUDART_VERSION >= 4000
enum cudaLimit { cudaLimitPrintfFifoSize };
enum { cudaHostRegisterMapped = 2 };
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaHostRegister(void *pages, size_t size, unsigned flags);
cudaError_t cudaHostUnregister(void *pages);
#endif
#if CUDART_VERSION >= 5000
enum { cudaStreamNonBlocking = 1 };
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
#endif
#if CUDART_VERSION >= 7000
cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream);
#endif
#if CUDART_VERSION >= 11080
typedef struct standin_graph *cudaGraphExec_t;
typedef struct standin_config cudaLaunchConfig_t;
typedef void (*cudaHostFn_t)(void *user);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *user);
enum cudaStreamCaptureMode { cudaStreamCaptureModeGlobal, cudaStreamCaptureModeRelaxed };
enum cudaStreamCaptureStatus { cudaStreamCaptureStatusNone };
enum cudaMemoryType {
    cudaMemoryTypeUnregistered,
    cudaMemoryTypeHost,
    cudaMemoryTypeDevice,
    cudaMemoryTypeManaged
};
struct cudaPointerAttributes {
    enum cudaMemoryType type;
};
cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t callback, void *user);
#endif

/* What follows is the stand-in's own. */

/* A kernel with its arguments, in memory from standin_allocate. The launch frees it. */
typedef struct standin_kernel {
    void (*run)(const struct standin_kernel *self);
} standin_kernel;

typedef struct standin_thread {
    dim3 thread, block, block_size, grid_size;
    unsigned launch;
} standin_thread;

void *standin_allocate(size_t size);
cudaError_t standin_locate(void **address, const void *variable, size_t size);

/* For device code. */
const standin_thread *standin_this_thread(void); /* null on the host */
void *standin_variable(const void *variable, size_t size);
void standin_trap(void);
void standin_stop_if_failed(void);
int standin_native_printf(const char *format, const void *packed);
unsigned standin_active_lanes(void);
void standin_exchange(unsigned lanes, unsigned long long value, unsigned long long *values);

#ifdef __cplusplus
}

template <class Type> cudaError_t cudaGetSymbolAddress(void **address, const Type &variable)
{
    return standin_locate(address, &variable, sizeof variable);
}

template <class Type> cudaError_t cudaMalloc(Type **memory, size_t size)
{
    return cudaMalloc((void **)memory, size);
}
#endif

#endif

/* Streams, events and launches. Each piece of work is a thread that waits for its turn. */
#include "internal.h"

#include <stdint.h>
#include <stdlib.h>

enum { MOST_STREAMS = 1 << 12 };

/* An event is a place in another stream. */
typedef struct queue {
    unsigned long begun, ended;
    int device;
    bool live;
    struct queue *recorded_in;
} queue;

typedef struct work {
    queue *stream;
    unsigned long ticket;
    standin_kernel *kernel;
    standin_thread shape;
    void (*callback)(void *user);
    void *user;
} work;

static queue queues[MOST_STREAMS] = {{.device = 0, .live = true}, {.device = 1, .live = true}};
static intptr_t queue_count = DEVICES;
static pthread_cond_t work_ended = PTHREAD_COND_INITIALIZER;

/* The lock is held. The real runtime crashes on a dangling handle too. */
static queue *queue_of(cudaStream_t stream)
{
    queue *it = &queues[stream ? (intptr_t)stream : current_device];
    if (!it->live)
        abort();
    return it;
}

void destroy_streams(int ordinal)
{
    for (intptr_t i = DEVICES; i < queue_count; i++)
        queues[i].live &= queues[i].device != ordinal;
}

/* Unlocks. Every sync flushes native printf. */
static cudaError_t wait_for(const unsigned long *ended, unsigned long ticket, int ordinal)
{
    while (*ended < ticket)
        pthread_cond_wait(&work_ended, &lock);
    flush_fifo(&devices[ordinal]);
    pthread_mutex_unlock(&lock);
    return outcome(__atomic_load_n(&devices[ordinal].failed, __ATOMIC_SEQ_CST)
                       ? cudaErrorLaunchFailure
                       : cudaSuccess);
}

static void *do_work(void *argument)
{
    work it = *(work *)argument;
    free(argument);
    current_device = it.stream->device;
    pthread_mutex_lock(&lock);
    wait_for(&it.stream->ended, it.ticket, current_device);
    if (it.kernel)
        run_kernel(it.kernel, it.shape);
    else
        it.callback(it.user);
    free(it.kernel);
    pthread_mutex_lock(&lock);
    it.stream->ended++;
    pthread_cond_broadcast(&work_ended);
    pthread_mutex_unlock(&lock);
    return NULL;
}

static void enqueue(work it, cudaStream_t stream)
{
    work *copy = standin_allocate(sizeof *copy);
    pthread_mutex_lock(&lock);
    it.stream = queue_of(stream);
    it.ticket = it.stream->begun++;
    it.shape.launch = ++devices[it.stream->device].launches;
    pthread_mutex_unlock(&lock);
    *copy = it;
    pthread_detach(start_thread(do_work, copy));
}

static cudaError_t launch(const void *kernel, dim3 grid, dim3 block, cudaStream_t stream)
{
    work it = {.kernel = (standin_kernel *)kernel,
               .shape = {.grid_size = grid, .block_size = block}};
    if (block.x * block.y * block.z > 1024) {
        free(it.kernel);
        return outcome(cudaErrorInvalidConfiguration);
    }
    enqueue(it, stream);
    return cudaSuccess;
}

#if CUDART_VERSION >= 7000
cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream)
{
    (void)arguments, (void)shared;
    return launch(kernel, grid, block, stream);
}
#else
static __thread dim3 next_grid, next_block;
static __thread cudaStream_t next_stream;

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared, cudaStream_t stream)
{
    (void)shared;
    next_grid = grid;
    next_block = block;
    next_stream = stream;
    return cudaSuccess;
}

cudaError_t cudaLaunch(standin_symbol kernel)
{
    return launch(kernel, next_grid, next_block, next_stream);
}
#endif

cudaError_t cudaDeviceSynchronize(void)
{
    pthread_mutex_lock(&lock);
    /* Streams finish in any order, so each one's own count is waited for. */
    for (intptr_t i = 0; i < queue_count; i++)
        for (unsigned long ticket = queues[i].begun;
             queues[i].device == current_device && queues[i].ended < ticket;)
            pthread_cond_wait(&work_ended, &lock);
    return wait_for(&queues[current_device].ended, 0, current_device);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    pthread_mutex_lock(&lock);
    const queue *it = queue_of(stream);
    cudaError_t status = wait_for(&it->ended, it->begun, it->device);
    return status || !stream ? status : fallible();
}

cudaError_t wait_for_default_stream(void) { return cudaStreamSynchronize(0); }

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    pthread_mutex_lock(&lock);
    const queue *it = queue_of(stream);
    if (it->ended == it->begun)
        return wait_for(&it->ended, 0, it->device);
    pthread_mutex_unlock(&lock);
    return cudaErrorNotReady;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    cudaError_t status = fallible();
    if (status)
        return status;
    pthread_mutex_lock(&lock);
    if (queue_count == MOST_STREAMS)
        abort();
    queues[queue_count] = (queue){.device = current_device, .live = true};
    *stream = (cudaStream_t)queue_count++;
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    pthread_mutex_lock(&lock);
    queue_of(stream)->live = false;
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaStreamCreate(event); }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    pthread_mutex_lock(&lock);
    queue *it = queue_of(event);
    it->recorded_in = queue_of(stream);
    it->begun = it->ended = it->recorded_in->begun;
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    pthread_mutex_lock(&lock);
    const queue *it = queue_of(event);
    return wait_for(&it->recorded_in->ended, it->begun, it->device);
}

#if CUDART_VERSION >= 5000
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    (void)flags; /* no stream here waits for another */
    return cudaStreamCreate(stream);
}
#endif

#if CUDART_VERSION >= 11080
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t callback, void *user)
{
    enqueue((work){.callback = callback, .user = user}, stream);
    return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode)
{
    static __thread enum cudaStreamCaptureMode current;
    enum cudaStreamCaptureMode before = current;
    current = *mode;
    *mode = before;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
{
    (void)stream;
    *status = cudaStreamCaptureStatusNone;
    return cudaSuccess;
}
#endif

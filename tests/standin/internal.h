/* What the parts of the stand-in share. One lock guards it all. */
#ifndef STANDIN_INTERNAL_H
#define STANDIN_INTERNAL_H

#include "cuda_runtime_api.h"

#include <pthread.h>
#include <stdbool.h>

enum { DEVICES = 2 };

typedef struct device {
    int failed; /* atomic */
    unsigned launches;
    size_t fifo_size, fifo_used;
    bool fifo_in_use;
    char *fifo_text;
    size_t fifo_length;
} device;

extern device devices[DEVICES];
extern pthread_mutex_t lock;
extern __thread int current_device;

/* Records a failure as the thread's last error. */
cudaError_t outcome(cudaError_t status);

/* What a call that may fail starts with: the device's fault, or the failure that was asked for. */
cudaError_t fallible(void);
bool is_chosen_to_fail(void);

/* These are never made to fail. */
pthread_t start_thread(void *(*run)(void *), void *argument);
void *reallocate(void *memory, size_t size);

/* The lock is held. */
void flush_fifo(device *it);
void free_device_memory(int ordinal);
void destroy_streams(int ordinal);

cudaError_t wait_for_default_stream(void);
void run_kernel(const standin_kernel *kernel, standin_thread shape);

#endif

/* Device memory, mapped pages and device variables. Freed memory is never reused, so that a
 * dangling pointer crashes. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MOST_REGIONS = 1 << 14 };

typedef struct region {
    char *start;
    size_t size;
    const void *variable; /* of which this is the device's copy */
    int device;
    bool on_host;
    int live; /* atomic */
} region;

static region regions[MOST_REGIONS];
static int region_count; /* atomic */

static region *add_region(void *pages, size_t size, const void *variable)
{
    region *added = &regions[region_count];
    if (region_count == MOST_REGIONS)
        abort();
    *added = (region){pages, size, variable, current_device, pages != NULL, 1};
    if (!pages)
        added->start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (added->start == MAP_FAILED)
        return NULL;
    if (variable)
        memcpy(added->start, variable, size);
    else if (!pages) /* fresh device memory is not zero */
        memset(added->start, 0xa5, size < (1 << 20) ? size : 1 << 20);
    __atomic_store_n(&region_count, region_count + 1, __ATOMIC_SEQ_CST);
    return added;
}

/* By address, or by variable on the current device. */
static region *find_region(const void *address, const void *variable)
{
    for (int i = __atomic_load_n(&region_count, __ATOMIC_SEQ_CST); i-- > 0;) {
        region *it = &regions[i];
        if (__atomic_load_n(&it->live, __ATOMIC_SEQ_CST) &&
            (variable ? it->variable == variable && it->device == current_device
                      : (size_t)address - (size_t)it->start < it->size))
            return it;
    }
    return NULL;
}

static void remove_region(region *it)
{
    __atomic_store_n(&it->live, 0, __ATOMIC_SEQ_CST);
    if (!it->on_host && mmap(it->start, it->size, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
        abort();
}

void free_device_memory(int ordinal)
{
    for (int i = 0; i < region_count; i++)
        if (regions[i].live && regions[i].device == ordinal)
            remove_region(&regions[i]);
}

static cudaError_t add(void **start, void *pages, size_t size)
{
    cudaError_t status = fallible();
    if (status)
        return status;
    pthread_mutex_lock(&lock);
    const region *added = add_region(pages, size, NULL);
    if (added)
        *start = added->start;
    pthread_mutex_unlock(&lock);
    return outcome(added ? cudaSuccess : cudaErrorMemoryAllocation);
}

cudaError_t cudaMalloc(void **memory, size_t size) { return add(memory, NULL, size); }

cudaError_t cudaFree(void *memory)
{
    region *it = find_region(memory, NULL);
    if (it)
        remove_region(it);
    return outcome(it || !memory ? cudaSuccess : cudaErrorInvalidValue);
}

void *standin_variable(const void *variable, size_t size)
{
    const region *copy = find_region(NULL, variable);
    if (!copy) {
        pthread_mutex_lock(&lock);
        copy = find_region(NULL, variable);
        copy = copy ? copy : add_region(NULL, size, variable);
        pthread_mutex_unlock(&lock);
    }
    return copy->start;
}

cudaError_t standin_locate(void **address, const void *variable, size_t size)
{
    cudaError_t status = fallible();
    if (!status)
        *address = standin_variable(variable, size);
    return status;
}

/* Word by word where it can be, since kernels may be at work on the same memory. */
static cudaError_t copy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    const char *on_device = kind == cudaMemcpyHostToDevice ? to : from;
    const region *it = find_region(on_device, NULL);
    if (!it || it->on_host || size > it->size - (size_t)(on_device - it->start))
        return outcome(cudaErrorInvalidValue);
    if (size > 64 || ((size_t)to | (size_t)from | size) % sizeof(long)) {
        memcpy(to, from, size);
        return cudaSuccess;
    }
    for (size_t i = 0; i < size / sizeof(long); i++)
        __atomic_store_n((long *)to + i, __atomic_load_n((const long *)from + i, __ATOMIC_SEQ_CST),
                         __ATOMIC_SEQ_CST);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    cudaError_t status = wait_for_default_stream();
    return status ? status : copy(to, from, size, kind);
}

/* Only used on idle streams. */
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    cudaError_t status = cudaStreamQuery(stream);
    status = status ? status : fallible();
    return status ? status : copy(to, from, size, kind);
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *pages, unsigned flags)
{
    cudaError_t status = fallible();
    *on_device = pages;
    return status
               ? status
               : outcome(!flags && find_region(pages, NULL) ? cudaSuccess : cudaErrorInvalidValue);
}

#if CUDART_VERSION >= 4000
cudaError_t cudaHostRegister(void *pages, size_t size, unsigned flags)
{
    return flags == cudaHostRegisterMapped ? add(&pages, pages, size)
                                           : outcome(cudaErrorInvalidValue);
}

cudaError_t cudaHostUnregister(void *pages) { return cudaFree(pages); }
#endif

#if CUDART_VERSION >= 11080
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    const region *it = find_region(pointer, NULL);
    attributes->type = !it           ? cudaMemoryTypeUnregistered
                       : it->on_host ? cudaMemoryTypeHost
                                     : cudaMemoryTypeDevice;
    return fallible();
}
#endif

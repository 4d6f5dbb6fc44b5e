/* A file that does not include kprintf.h. */
#include "other_files.h"
#include "require.h"

#if CUDART_VERSION < 4000
#define cudaDeviceSynchronize cudaThreadSynchronize
#define cudaDeviceReset cudaThreadExit
#endif

static __global__ void print_nothing()
{
#ifdef STANDIN
    standin_native_printf("", NULL);
#elif __CUDA_ARCH__ >= 200
    printf("%s", "");
#endif
}

void print_without_header(void)
{
    print_nothing<<<1, 1>>>();
    synchronize_without_header();
}

void reset_without_header(void) { CHECK(cudaDeviceReset()); }

void synchronize_without_header(void) { CHECK(cudaDeviceSynchronize()); }

cudaError_t last_error_without_header(void) { return cudaGetLastError(); }

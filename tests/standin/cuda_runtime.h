/* The CUDA language, for a C++ compiler. Like nvcc, the build includes this first. One pass
 * compiles both sides, for the architecture that KPRINTF_ARCH names. */
#ifndef STANDIN_CUDA_RUNTIME_H
#define STANDIN_CUDA_RUNTIME_H

#include "cuda_runtime_api.h"

#include <sched.h>
#include <string.h>
#include <unistd.h>

#define STANDIN 1
#define __CUDACC__
#define __host__
#define __device__
#define __global__
#define __forceinline__ inline

#define threadIdx (standin_this_thread()->thread)
#define blockIdx (standin_this_thread()->block)
#define blockDim (standin_this_thread()->block_size)
#define gridDim (standin_this_thread()->grid_size)

/* Loads and stores are sequentially consistent already. The ring's one fence ends a trip over the
 * bus, and writers count those trips to tell the time. */
inline void __threadfence()
{
    if (KPRINTF_ARCH >= 200)
        usleep(100);
}

inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }

#if KPRINTF_ARCH >= 110
inline unsigned atomicAdd(unsigned *place, unsigned value)
{
    return __atomic_fetch_add(place, value, __ATOMIC_SEQ_CST);
}
inline unsigned atomicExch(unsigned *place, unsigned value)
{
    return __atomic_exchange_n(place, value, __ATOMIC_SEQ_CST);
}
inline unsigned atomicCAS(unsigned *place, unsigned expected, unsigned value)
{
    return __sync_val_compare_and_swap(place, expected, value);
}
#endif
inline unsigned long long atomicAdd(unsigned long long *place, unsigned long long value)
{
    return __atomic_fetch_add(place, value, __ATOMIC_SEQ_CST);
}

/* kernel<<<configuration>>>(arguments) is rewritten as standin_launch(kernel,
 * configuration)(arguments). */
namespace { /* each file calls the runtime through its own hooks, or none */

struct standin_launcher_base {
    dim3 grid, block;
    cudaStream_t stream;

    template <class Call> void launch(const Call &call) const
    {
        void *copy = memcpy(standin_allocate(sizeof call), &call, sizeof call);
#if CUDART_VERSION >= 9020
        cudaLaunchKernel(copy, grid, block, NULL, 0, stream);
#else
        cudaConfigureCall(grid, block, 0, stream);
        cudaLaunch((standin_symbol)copy);
#endif
    }
};

template <class Kernel> struct standin_launcher;

/* clang-format off */
#define STANDIN_LIST(...) __VA_ARGS__
#define STANDIN_LAUNCHER(header, parameters, fields, values, uses) \
    STANDIN_LIST header struct standin_launcher<void parameters> : standin_launcher_base { \
        typedef void function parameters; \
        function *kernel; \
        struct call { standin_kernel base; function *kernel; fields }; \
        static void run(const standin_kernel *self) { const call *it = (const call *)self; it->kernel uses; } \
        void operator() parameters const { call made = {{run}, kernel, STANDIN_LIST values}; launch(made); } \
    };
STANDIN_LAUNCHER((template <>), (), int unused;, (0), ())
STANDIN_LAUNCHER((template <class A>), (A a), A a;, (a), (it->a))
STANDIN_LAUNCHER((template <class A, class B>), (A a, B b), A a; B b;, (a, b), (it->a, it->b))
STANDIN_LAUNCHER((template <class A, class B, class C>), (A a, B b, C c), A a; B b; C c;, (a, b, c), (it->a, it->b, it->c))
/* clang-format on */

template <class Kernel>
static standin_launcher<Kernel> standin_launch(Kernel *kernel, dim3 grid, dim3 block, size_t = 0,
                                               cudaStream_t stream = 0)
{
    standin_launcher<Kernel> launcher;
    launcher.kernel = kernel;
    launcher.grid = grid;
    launcher.block = block;
    launcher.stream = stream;
    return launcher;
}

} /* namespace */

#endif

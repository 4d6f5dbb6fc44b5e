/* Libraries that have their own uses for the name printf. */
#include <cub/block/block_reduce.cuh>
#include <cub/util_debug.cuh>
#include <thrust/for_each.h>

#ifdef WITH_FMT
#pragma nv_diag_suppress 128
#include <fmt/printf.h>

inline int use_fmt() { return fmt::printf("%d\n", 1); }
#endif

/* Makes many of our members' names, such as count, also names of templates. */
#include <algorithm>
using namespace std;

struct logger {
    __host__ __device__ int printf(const char *) const { return 0; }
};

"""A CuPy RawKernel prints into a Python string. The argument is the folder with kprintf.h."""
import sys

import cupy

kernel = cupy.RawKernel(
    r"""
    #include <kprintf.h>
    extern "C" __global__ void greet(void *log, size_t size)
    {
        kprintf_to(log, size, "thread %d has %.1f\n", threadIdx.x, threadIdx.x * 0.5f);
    }
    """,
    "greet",
    options=("-I" + sys.argv[1],),
)

log = cupy.zeros(4096, dtype=cupy.uint8)
kernel((1,), (8,), (log, cupy.uint64(log.size)))
data = log.get().tobytes()
text = data[8:].rstrip(b"\0").decode()
complete = int.from_bytes(data[:8], "little") <= len(data) - 8

print("".join(sorted(text.splitlines(keepends=True))), complete, sep="")

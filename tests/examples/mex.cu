/* A shared object that prints as a MEX file does: through its host's own print function. */
#include <kprintf.h>

extern "C" int mexPrintf(const char *format, ...);

static void to_command_window(const char *text, size_t, void *) { mexPrintf("%s", text); }

static __global__ void kernel(int call) { printf("call %d, thread %d\n", call, threadIdx.x); }

extern "C" int mexFunction(int call)
{
    kprintf_set_sink(to_command_window, NULL);
    kernel<<<1, 2>>>(call);
    return kprintf_flush();
}

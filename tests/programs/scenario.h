/* Each program holds scenarios, and its first argument picks one. The script of the same name says
 * what each must print. The same source runs on a GPU and on the stand-in. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "require.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

struct scenario {
    const char *name;
    void (*run)(void);
    const scenario *next;

    static const scenario *&list()
    {
        static const scenario *first;
        return first;
    }

    scenario(const char *given, void (*function)(void)) : name(given), run(function), next(list())
    {
        list() = this;
    }
};

#define SCENARIO(name) \
    static void name(void); \
    static const scenario name##_scenario(#name, name); \
    static void name(void)

static char **parameters;

static inline unsigned parameter(int index)
{
    for (int i = 0; i <= index; i++)
        REQUIRE(parameters[i]);
    return (unsigned)strtoul(parameters[index], NULL, 10);
}

/* Unbuffered, so that it shows what had been written by this point. */
static inline void mark(const char *line) { REQUIRE(write(STDOUT_FILENO, line, strlen(line)) > 0); }

/* In kB, on stderr. */
static inline void report_peak_memory(void)
{
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage));
    fprintf(stderr, "%ld\n", usage.ru_maxrss);
}

#if CUDART_VERSION < 4000
#define cudaDeviceSynchronize cudaThreadSynchronize
#define cudaDeviceReset cudaThreadExit
#endif

static inline __device__ unsigned global_thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

/* Lines for tools/count-lines: the thread's number, then its own count. */
static __global__ __attribute__((unused)) void print_numbered(unsigned first_thread,
                                                              unsigned first_line, unsigned lines)
{
    for (unsigned line = first_line; line < first_line + lines; line++)
        printf("%u %u\n", first_thread + global_thread(), line);
}

/* `threads` is at most 250, or a multiple of it. */
static inline void launch_numbered(unsigned threads, unsigned first_line, unsigned lines,
                                   unsigned first_thread = 0, cudaStream_t stream = 0)
{
    unsigned block = threads < 250 ? threads : 250;
    print_numbered<<<threads / block, block, 0, stream>>>(first_thread, first_line, lines);
}

int main(int argc, char **argv)
{
    const scenario *chosen = scenario::list();
    REQUIRE(argc > 1);
    while (chosen && strcmp(chosen->name, argv[1]) != 0)
        chosen = chosen->next;
    REQUIRE(chosen);
    parameters = argv + 2;
    chosen->run();
    return 0;
}

#endif

/* Times printing, from the launch until the text is written, and verifies the text.
 *
 * Reads lines of "interface shape lines lines-per-thread destination" and adds to each, on stderr,
 * the median total and kernel milliseconds, the bytes, the peak memory in MB, and the verdict.
 * With -DNATIVE it is the peer: no header, and a FIFO that holds a launch's lines. */
#ifndef NATIVE
#include <cuPrintf.cuh>
#endif

#include "measure.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>

enum interface { PRINTF, KPRINTF, CUPRINTF, SINK, PREFIX, FILTER, BARE };
static const char *const interfaces[] = {"printf", "kprintf", "cuPrintf", "sink",
                                         "prefix", "filter",  "bare",     NULL};

enum shape { INTS, MIXED, DIVERGENT, STRINGS, WIDE, FORMATS, VECTOR, TRACE, TINY, CSV, REPORT };
static const char *const shapes[] = {"ints",   "mixed", "divergent", "strings", "wide",   "formats",
                                     "vector", "trace", "tiny",      "csv",     "report", NULL};

enum destination { TO_FILE, TO_PIPE, TO_NULL };
static const char *const destinations[] = {"file", "pipe", "null", NULL};

enum { BLOCK = 256, NATIVE_LINES_AT_ONCE = 4000 * BLOCK };

static __host__ __device__ unsigned least(unsigned a, unsigned b) { return a < b ? a : b; }

#define LONG_TEXT \
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt " \
    "ut labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation " \
    "ullamco laboris"

/* Line i of a shape. Values are floats, so that every target prints the same. */
#define PRINT_LINE(print, shape, i) \
    do { \
        float x = (float)(int)(i * 7919u % 1000003u) * 0.0009765625f; \
        if (shape == INTS) \
            print("line %d %d\n", (int)(i % 1000000), (int)(i % 1000)); \
        else if (shape == MIXED) \
            print("i=%d x=%f y=%.3e %s\n", (int)i, x, x * 4096, "ok"); \
        else if (shape == DIVERGENT) \
            for (unsigned spin = 0; spin < 32; spin++) { \
                if (spin == i % 32) \
                    print("lane %u of %u\n", spin, i); \
            } \
        else if (shape == STRINGS) \
            print("%u %s\n", i, &LONG_TEXT[i % 40]); \
        else if (shape == WIDE) \
            print("%-12u|%20.10f|%g|%16.9g\n", i, x, x / 65536, x * 1048576); \
        else if (shape == FORMATS && i / 32 % 4 == 0) \
            print("alpha %u\n", i); \
        else if (shape == FORMATS && i / 32 % 4 == 1) \
            print("beta %x %c\n", i, 'a' + (int)(i % 26)); \
        else if (shape == FORMATS && i / 32 % 4 == 2) \
            print("gamma %.2f %u\n", x, i); \
        else if (shape == FORMATS) \
            print("delta %s %lld\n", "text", (long long)i << 20); \
        else if (shape == VECTOR) \
            print("p[%7u] = (% .4f, % .4f, % .4f)\n", i, x, -x / 8, x / 512); \
        else if (shape == TRACE) \
            print("[%s] step %05u mask=0x%08x addr=%#llx\n", "integrate", i % 99991, \
                  i * 2654435761u, (unsigned long long)i << 24); \
        else if (shape == CSV) \
            print("%u,%d,%.6g,%.6g,%llu\n", i / 977, (int)(i % 977) - 488, x / 4, -x * 32, \
                  i * 40503ull); \
        else if (shape == REPORT) \
            print("warning: cell %u of patch %c is %5.1f%% over its limit, so the solver will " \
                  "halve the step " \
                  "and try again from the last state\n", \
                  i, 'A' + (int)(i % 26), x / 16); \
        else \
            print("%e\n", x / 4294967296.0f / 4294967296.0f / 4294967296.0f); \
    } while (0)

#ifdef NATIVE /* what a user would write for the same text */
#define kprintf printf
#define cuPrintf printf
#define PREFIXED(format, ...) printf("[%u, %u]: " format, blockIdx.x, threadIdx.x, __VA_ARGS__)
#define FILTERED(...) (blockIdx.x == 0 ? printf(__VA_ARGS__) : 0)
#else
#define PREFIXED printf
#define FILTERED printf
#endif

template <int INTERFACE, int SHAPE>
__global__ void print_lines(unsigned first, unsigned end, unsigned each)
{
    unsigned i = first + (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (unsigned stop = least(i + each, end); i < stop; i++) {
        if (INTERFACE == KPRINTF)
            PRINT_LINE(kprintf, SHAPE, i);
        else if (INTERFACE == CUPRINTF)
            PRINT_LINE(cuPrintf, SHAPE, i);
        else if (INTERFACE == PREFIX)
            PRINT_LINE(PREFIXED, SHAPE, i);
        else if (INTERFACE == FILTER)
            PRINT_LINE(FILTERED, SHAPE, i);
        else
            PRINT_LINE(printf, SHAPE, i);
    }
}

typedef void kernel(unsigned first, unsigned end, unsigned each);

struct job {
    int interface, shape, destination;
    unsigned lines, each;
};

template <int INTERFACE> static kernel *either_shape(int shape)
{
    return shape == INTS ? print_lines<INTERFACE, INTS> : print_lines<INTERFACE, MIXED>;
}

static kernel *kernel_for(job work)
{
    kernel *const by_shape[] = {
        print_lines<PRINTF, INTS>,    print_lines<PRINTF, MIXED>, print_lines<PRINTF, DIVERGENT>,
        print_lines<PRINTF, STRINGS>, print_lines<PRINTF, WIDE>,  print_lines<PRINTF, FORMATS>,
        print_lines<PRINTF, VECTOR>,  print_lines<PRINTF, TRACE>, print_lines<PRINTF, TINY>,
        print_lines<PRINTF, CSV>,     print_lines<PRINTF, REPORT>};
    return work.interface == KPRINTF    ? either_shape<KPRINTF>(work.shape)
           : work.interface == CUPRINTF ? either_shape<CUPRINTF>(work.shape)
           : work.interface == PREFIX   ? either_shape<PREFIX>(work.shape)
           : work.interface == FILTER   ? either_shape<FILTER>(work.shape)
                                        : by_shape[work.shape];
}

static unsigned long long expected_digest(job work)
{
    unsigned long long sum = 0;
    for (unsigned i = 0; i < (work.interface == FILTER ? least(work.lines, BLOCK) : work.lines);
         i++) {
        char line[512];
        int length =
            work.interface == PREFIX ? sprintf(line, "[%u, %u]: ", i / BLOCK, i % BLOCK) : 0;
#define TO_LINE(...) (length += sprintf(line + length, __VA_ARGS__))
        PRINT_LINE(TO_LINE, work.shape, i);
        sum += digest(line, (size_t)length);
    }
    return sum;
}

/* What came through the pipe or the sink. */
static char *const received = (char *)calloc(1, 256 << 20);
static size_t received_length;

static void *read_pipe(void *end)
{
    for (ssize_t count; (count = read(*(int *)end, received + received_length, 1 << 20)) > 0;)
        received_length += (size_t)count;
    return NULL;
}

#ifndef NATIVE
static void receive(const char *text, size_t length, void *)
{
    memcpy(received + received_length, text, length);
    received_length += length;
}
#endif

__global__ void store_line(ulonglong2 *to, ulonglong2 line) { *to = line; }

/* The floor under one line: a kernel stores finished text in host memory, for one write. */
static double run_bare(void)
{
    static const ulonglong2 line = {0x30203020656e696c, '\n'}; /* the first of the ints */
    static ulonglong2 *mapped;
    if (!mapped)
        CHECK(cudaHostAlloc((void **)&mapped, sizeof *mapped, cudaHostAllocMapped));
    memset(mapped, 0, sizeof *mapped);
    double start = milliseconds();
    store_line<<<1, 1>>>(mapped, line);
    CHECK(cudaDeviceSynchronize());
    REQUIRE(write(STDOUT_FILENO, mapped, strlen((const char *)mapped)) > 0);
    return milliseconds() - start;
}

/* Returns the total time. Events cost time, so a run measures either that or the kernel's. */
static double run_once(job work, double *kernel_time)
{
    static cudaEvent_t before, after;
#ifdef NATIVE
    const unsigned at_once = NATIVE_LINES_AT_ONCE;
#else
    const unsigned at_once = work.lines;
#endif
    if (!before) {
        CHECK(cudaEventCreate(&before));
        CHECK(cudaEventCreate(&after));
    }
    if (kernel_time)
        *kernel_time = 0;
    if (work.interface == BARE)
        return run_bare();
    double start = milliseconds();
    for (unsigned first = 0; first < work.lines; first += at_once) {
        unsigned end = least(first + at_once, work.lines),
                 threads = (end - first + work.each - 1) / work.each;
        float elapsed = 0;
        if (kernel_time)
            cudaEventRecord(before);
        kernel_for(work)<<<(threads + BLOCK - 1) / BLOCK, least(threads, BLOCK)>>>(first, end,
                                                                                   work.each);
        if (kernel_time)
            cudaEventRecord(after);
#ifndef NATIVE
        if (work.interface == CUPRINTF)
            CHECK(cudaPrintfDisplay());
        else
#endif
            CHECK(cudaDeviceSynchronize());
        if (kernel_time) {
            CHECK(cudaEventElapsedTime(&elapsed, before, after));
            *kernel_time += elapsed;
        }
    }
    fflush(stdout);
    return milliseconds() - start;
}

static double run_to_destination(job work, int file, double *kernel_time)
{
    int ends[2] = {-1, file};
    pthread_t reader;
    received_length = 0;
    CHECK(ftruncate(file, 0));
    lseek(file, 0, SEEK_SET);
    if (work.destination == TO_PIPE)
        CHECK(pipe(ends) || pthread_create(&reader, NULL, read_pipe, ends));
    else if (work.destination == TO_NULL)
        ends[1] = open("/dev/null", O_WRONLY);
    REQUIRE(ends[1] >= 0 && dup2(ends[1], STDOUT_FILENO) >= 0);
    double time = run_once(work, kernel_time);
    dup2(file, STDOUT_FILENO);
    if (ends[1] != file)
        close(ends[1]);
    if (work.destination == TO_PIPE) {
        pthread_join(reader, NULL);
        close(ends[0]);
    }
    return time;
}

static void measure(job work, int file)
{
    double totals[MOST_RUNS], kernels[MOST_RUNS];
#ifndef NATIVE
    if (work.interface == CUPRINTF)
        CHECK(cudaPrintfInit());
    kprintf_set_sink(work.interface == SINK ? receive : NULL, NULL);
#endif
    /* Warms up the clocks and the memory. */
    double start = milliseconds();
    do
        totals[0] = run_to_destination(work, file, kernels);
    while (milliseconds() - start < 150);
    /* A slow job is repeated less, counts that run too, and gives both times in each. */
    bool slow = totals[0] > 300;
    int runs = totals[0] > 3000 ? 1
               : slow           ? 3
               : totals[0] > 50 ? 5
               : totals[0] > 2  ? 11
                                : MOST_RUNS;
    for (int i = slow; i < runs; i++)
        totals[i] = run_to_destination(work, file, slow ? kernels + i : NULL);
    for (int i = 0; !slow && i < runs; i++)
        run_to_destination(work, file, kernels + i);
#ifndef NATIVE
    cudaPrintfEnd();
#endif
    double memory = peak_megabytes();
    size_t bytes = received_length;
    unsigned long long found = bytes ? digest(received, bytes) : digest_file(file, &bytes);
    const char *verdict = work.destination == TO_NULL      ? "unread"
                          : found == expected_digest(work) ? "ok"
                                                           : "WRONG";
    fprintf(stderr, "%s %s %u %u %s %.4f %.4f %zu %.0f %s\n", interfaces[work.interface],
            shapes[work.shape], work.lines, work.each, destinations[work.destination],
            median(totals, runs), median(kernels, runs), bytes, memory, verdict);
}

static int index_of(const char *word, const char *const *words)
{
    int index = 0;
    while (words[index] && strcmp(words[index], word) != 0)
        index++;
    CHECK(!words[index]);
    return index;
}

int main(void)
{
    char interface[16], shape[16], destination[16];
    int file = scratch_file();
    job work;
#ifdef NATIVE
    CHECK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, (size_t)NATIVE_LINES_AT_ONCE * 600));
#endif
    while (scanf("%15s %15s %u %u %15s", interface, shape, &work.lines, &work.each, destination) ==
           5) {
        REQUIRE(work.each > 0);
        work.interface = index_of(interface, interfaces);
        work.shape = index_of(shape, shapes);
        work.destination = index_of(destination, destinations);
        measure(work, file);
    }
    return 0;
}

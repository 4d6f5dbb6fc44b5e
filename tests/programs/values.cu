/* Getting values out: arrays, strings, the caller's own buffer, sinks and files. */
#include <kprintf.h>

#include "bad_formats.h"
#include "random_format.h"
#include "scenario.h"

#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>

#if !defined(STANDIN) && !defined(TARGET_1X)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

template <class Type> static Type *on_device(const Type *values, size_t count)
{
    Type *copy;
    CHECK(cudaMalloc(&copy, count * sizeof *copy) ||
          cudaMemcpy(copy, values, count * sizeof *copy, cudaMemcpyHostToDevice));
    return copy;
}

template <class Type> static void print_pair(const char *format, Type first, Type second)
{
    const Type pair[] = {first, second};
    CHECK(kprintf_array(format, on_device(pair, 2), 2) || kprintf_array(format, pair, 2));
    kprintf("\n");
}

__global__ void fill(int *values) { values[threadIdx.x] = 3; }

SCENARIO(arrays)
{
    int *threes;
    CHECK(cudaMalloc(&threes, 10 * sizeof *threes));
    fill<<<1, 10>>>(threes);
    CHECK(kprintf_array("%d ", threes, 10) || kprintf_array("%d ", threes, 0));
    kprintf("\n");
    print_pair<signed char>("%d ", -128, 127);
    print_pair<unsigned char>("%02x%% ", 0, 255);
    print_pair<char>("%c", 'o', 'k');
    print_pair<bool>("%d ", false, true);
    print_pair<short>("%d ", -32768, 1);
    print_pair<unsigned short>("%d ", 65535, 1);
    print_pair<unsigned>("%u ", 4294967295u, 1);
    print_pair<long long>("%d ", -5000000000ll, 1);
    print_pair<uint64_t>("%llu ", ~0ull, 1);
    print_pair<float>("%.2f ", 0.125f, -1);
    print_pair<double>("%g ", 1e300, 0.1);
    print_pair<long double>("%Lg ", 2.5L, -1);
    print_pair<int>("%s ", 16, 0);
}

#if !defined(STANDIN) && !defined(TARGET_1X)
__global__ void print_halves(const __half *half, const __nv_bfloat16 *bfloat)
{
    kprintf("%g %g\n", *half, *bfloat);
}

SCENARIO(halves)
{
    __half *half;
    __nv_bfloat16 *bfloat;
    CHECK(cudaMallocManaged(&half, sizeof *half) || cudaMallocManaged(&bfloat, sizeof *bfloat));
    *half = __float2half(-1.5f);
    *bfloat = __float2bfloat16(256.0f);
    print_halves<<<1, 1>>>(half, bfloat);
    CHECK(kprintf_array("%g\n", half, 1) || kprintf_array("%g\n", bfloat, 1));
}
#endif

SCENARIO(bad_arrays)
{
    const int ten[10] = {0}, *null = NULL;
    int *freed = on_device(ten, 10), *valid = on_device(ten, 10);
    int *page = (int *)mmap(NULL, 8192, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(cudaFree(freed) || mprotect(page + 1024, 4096, PROT_NONE));
    REQUIRE(kprintf_array("%d ", null, 10) && kprintf_array("%d ", freed, 10));
    REQUIRE(kprintf_array("%d ", valid, 11) && kprintf_array("%d ", valid, 100000000) &&
            kprintf_array("%d ", valid, (size_t)-1));
    REQUIRE(kprintf_array("%d ", page, 1025) && kprintf_array("%d ", (const int *)64, 1));
    REQUIRE(kprintf_array("%d %d", valid, 1) && kprintf_array(NULL, valid, 1));
    CHECK(cudaGetLastError());
}

/* Parameter: the count. Prints lines for count-lines. */
SCENARIO(long_array)
{
    unsigned count = parameter(0), *values = (unsigned *)malloc(count * sizeof *values);
    for (unsigned i = 0; i < count; i++)
        values[i] = i;
    CHECK(kprintf_array("0 %u\n", on_device(values, count), count));
    free(values);
}

#ifndef STANDIN
/* The parameter is its size in MB. Only its last element prints anything. */
SCENARIO(huge_array)
{
    const size_t count = parameter(0) * (size_t)125000;
    const unsigned long long last = 7;
    unsigned long long *values;
    CHECK(cudaMalloc(&values, count * sizeof last) || cudaMemset(values, 0, count * sizeof last));
    CHECK(cudaMemcpy(values + count - 1, &last, sizeof last, cudaMemcpyHostToDevice));
    CHECK(kprintf_array("%.0llu", values, count));
    report_peak_memory();
}
#endif

#ifndef TARGET_1X
__global__ void print_through_string(int x)
{
    char text[50], cut[4];
    int length = ksnprintf(text, sizeof text, "Result: %d", x),
        needed = ksnprintf(cut, sizeof cut, "%f", 1.5);
    printf("%s\n%d %s %d\n", text, length, cut, needed);
}

SCENARIO(device_string) { print_through_string<<<1, 1>>>(42); }

struct result {
    int length;
    char text[LONGEST_SAMPLE];
};

__global__ void format_samples(const sample *samples, result *results)
{
    const sample *it = samples + global_thread();
    result *out = results + global_thread();
#define TO_RESULT(...) ksnprintf(out->text, sizeof out->text, __VA_ARGS__)
    out->length = PRINT_SAMPLE(TO_RESULT, it, it->real);
}

/* Parameter: how many batches of 10,000. */
SCENARIO(device_strings_match_glibc)
{
    enum { BATCH = 10000 };
    static sample samples[BATCH];
    static result results[BATCH];
    sample *inputs = on_device(samples, BATCH);
    result *outputs = on_device(results, BATCH);
    for (unsigned batch = 0; batch < parameter(0); batch++) {
        for (int i = 0; i < BATCH; i++)
            samples[i] = random_sample();
        CHECK(cudaMemcpy(inputs, samples, sizeof samples, cudaMemcpyHostToDevice));
        format_samples<<<BATCH / 100, 100>>>(inputs, outputs);
        CHECK(cudaMemcpy(results, outputs, sizeof results, cudaMemcpyDeviceToHost));
        for (int i = 0; i < BATCH; i++) {
            char expected[LONGEST_SAMPLE];
            REQUIRE(glibc_text(expected, sizeof expected, samples + i) == results[i].length);
            CHECK(strcmp(expected, results[i].text));
        }
    }
    printf("%u match\n", parameter(0) * BATCH);
}

__global__ void append(void *buffer, size_t size, int width)
{
    kprintf_to(buffer, size, "%u %*d\n", threadIdx.x, width, 0);
}

/* Parameters: the buffer's size; the lines' width. The bytes asked for go to stderr. */
SCENARIO(own_buffer)
{
    static unsigned long long words[1024];
    unsigned long long *buffer = on_device(words, 1024);
    append<<<1, 8>>>(buffer, parameter(0), (int)parameter(1) - 3);
    CHECK(cudaMemcpy(words, buffer, sizeof words, cudaMemcpyDeviceToHost));
    fputs((const char *)(words + 1), stdout);
    fprintf(stderr, "%llu\n", words[0]);
}
#endif

static pthread_t main_thread;

/* Passes the text on to the FILE in `user`. */
static void checking_sink(const char *text, size_t length, void *user)
{
    REQUIRE(pthread_equal(pthread_self(), main_thread) && strlen(text) == length &&
            text[length - 1] == '\n');
    fputs(text, (FILE *)user);
}

/* Parameters: threads; lines from each. The sink's text goes to stderr. */
SCENARIO(sink)
{
    main_thread = pthread_self();
    kprintf_set_sink(checking_sink, stderr);
    launch_numbered(parameter(0), 0, parameter(1));
    CHECK(cudaDeviceSynchronize());
    _Exit(0);
}

static void busy_sink(const char *text, size_t length, void *user)
{
    static unsigned calls;
    checking_sink(text, length, user);
    if (calls++)
        return;
    launch_numbered(1, 1, 1);
    CHECK(cudaDeviceSynchronize() || kprintf_flush());
    kprintf("from the sink\n");
}

SCENARIO(sink_that_calls_back)
{
    main_thread = pthread_self();
    launch_numbered(1, 9, 1);
    kprintf_set_sink(busy_sink, stderr);
    launch_numbered(1, 0, 1);
    CHECK(kprintf_flush() || kprintf_flush());
    kprintf("host %d\n", 2);
    kprintf_set_sink(NULL, NULL);
    launch_numbered(1, 3, 1);
}

static pthread_mutex_t interpreter_lock = PTHREAD_MUTEX_INITIALIZER;
static int sink_entered;

static void locking_sink(const char *text, size_t, void *)
{
    __atomic_store_n(&sink_entered, 1, __ATOMIC_SEQ_CST);
    pthread_mutex_lock(&interpreter_lock);
    fputs(text, stdout);
    pthread_mutex_unlock(&interpreter_lock);
}

static void *print_and_flush(void *)
{
    launch_numbered(1, 0, 1);
    CHECK(kprintf_flush());
    return NULL;
}

/* One thread's sink waits for a lock that another holds while it synchronises, as with Python's. */
SCENARIO(sink_that_needs_a_lock)
{
    pthread_t other;
    kprintf_set_sink(locking_sink, NULL);
    pthread_mutex_lock(&interpreter_lock);
    CHECK(pthread_create(&other, NULL, print_and_flush, NULL));
    while (!__atomic_load_n(&sink_entered, __ATOMIC_SEQ_CST))
        usleep(1000);
    launch_numbered(1, 1, 1);
    CHECK(cudaDeviceSynchronize());
    pthread_mutex_unlock(&interpreter_lock);
    CHECK(pthread_join(other, NULL));
}

SCENARIO(unwritable)
{
    for (unsigned round = 0; round < 2; round++) {
        launch_numbered(250, round * 100, 100);
        REQUIRE(kprintf_flush() != cudaSuccess);
    }
    CHECK(cudaGetLastError());
}

__global__ void print_part(const char *rank, unsigned line, bool second)
{
    if (second)
        printf("%u\n", line);
    else
        printf("%s ", rank);
}

/* Lines are begun before a sync and finished after it. */
SCENARIO(ranks)
{
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    REQUIRE(rank);
    rank = on_device(rank, strlen(rank) + 1);
    for (unsigned call = 0; call < 2 * parameter(0); call++) {
        print_part<<<1, 1>>>(rank, call / 2, call % 2 == 1);
        CHECK(cudaDeviceSynchronize());
    }
}

/* What gets printed, beyond the conformance table. */
#include <kprintf.h>

#include "bad_formats.h"
#include "random_format.h"
#include "scenario.h"

#include <float.h>
#include <math.h>

__global__ void print_sample(const sample *it, bool typed)
{
    if (typed)
        PRINT_SAMPLE(kprintf, it, it->real);
    else
        PRINT_SAMPLE(printf, it, it->real);
}

/* Parameters: the count; whether doubles exist; whether to use kprintf. glibc's text goes to
 * stderr. */
SCENARIO(random_formats)
{
    sample *on_device;
    CHECK(cudaMalloc(&on_device, sizeof *on_device));
    for (unsigned i = 0; i < parameter(0); i++) {
        char expected[LONGEST_SAMPLE];
        sample it = random_sample();
        if (!parameter(1)) /* such hardware has no subnormal floats either */
            it.real = fabs(it.real) >= FLT_MIN ? (float)it.real : 0;
        glibc_text(expected, sizeof expected, &it);
        fputs(expected, stderr);
        CHECK(cudaMemcpy(on_device, &it, sizeof it, cudaMemcpyHostToDevice));
        print_sample<<<1, 1>>>(on_device, parameter(2) != 0);
        CHECK(cudaDeviceSynchronize());
    }
}

enum colour { RED, GREEN };

struct packed {
    unsigned low : 3;
};

__global__ void print_mismatched(const char *unreadable)
{
    packed bits = {5};
    kprintf("f = %d, next %d\n", 1.2345f, 7);
    kprintf("%u %u %u\n", 1ull, 2ull, 3ull);
    kprintf("%d %lld %f %s %d\n", 5000000000ll, -1, 3, 4, 5);
    kprintf("%p %d\n", unreadable, unreadable);
    kprintf("%d and %s, %*d\n", 1);
    kprintf("%d\n", 1, 2, "unused");
    kprintf("%d %u\n", GREEN, bits.low);
}

SCENARIO(mismatched) { print_mismatched<<<1, 1>>>((const char *)16); }

__global__ void print_counts(int *results)
{
    results[0] = printf("%d %d\n", 1, 2);
    results[1] = printf("%zu\n", sizeof(int));
    results[2] = printf((const char *)0);
}

SCENARIO(return_values)
{
    int *on_device, results[3];
    CHECK(cudaMalloc(&on_device, sizeof results));
    print_counts<<<1, 1>>>(on_device);
    CHECK(cudaMemcpy(results, on_device, sizeof results, cudaMemcpyDeviceToHost));
    REQUIRE(results[0] == 2 && results[1] == 1 && results[2] == -1);
}

/* Says afterwards whether later calls would go native. */
__global__ void print_character_and_string(char c, const char *text, int *is_native)
{
    printf("%d %.1f %c %lld %s\n", 1, 2.0, c, 3ll, text);
#if KPRINTF_ENGINE == KPRINTF_ENGINE_RING
    kprintf_state *state = kprintf_file_link()->state;
    *is_native = KPRINTF_LOAD64(state->native_used) < state->policy.native_budget;
#else
    *is_native = 0;
#endif
}

/* The same format with a short string, a null character, a null string and a long string. */
SCENARIO(values_choose_the_route)
{
    char text[301] = "", *on_device;
    int *is_native, found;
    memset(text, 'x', sizeof text - 1);
    CHECK(cudaMalloc(&is_native, sizeof found) || cudaMalloc(&on_device, sizeof text));
    CHECK(cudaMemcpy(on_device, text, sizeof text, cudaMemcpyHostToDevice));
    const char *strings[] = {on_device + 298, on_device + 298, NULL, on_device};
    for (int i = 0; i < 4; i++) {
        print_character_and_string<<<1, 1>>>(i == 1 ? '\0' : 'c', strings[i], is_native);
        CHECK(cudaDeviceSynchronize());
        CHECK(cudaMemcpy(&found, is_native, sizeof found, cudaMemcpyDeviceToHost));
        fprintf(stderr, "%d", found);
    }
}

/* Every lane has its own format at the same local address, and changes it between calls. */
__global__ void print_built_formats()
{
    char format[] = "? %u %.2s\n", letters[2] = {'x', (char)('0' + threadIdx.x)};
    for (unsigned round = 0; round < 2; round++) {
        format[0] = (char)('a' + 2 * threadIdx.x + round);
        printf(format, threadIdx.x, letters);
    }
}

SCENARIO(built_formats) { print_built_formats<<<1, 2>>>(); }

__global__ void print_string(const char *text, bool as_format)
{
    if (as_format)
        printf(text, threadIdx.x, -2ll);
    else
        printf("%s %u %lld\n", text + (size_t)threadIdx.x * 1000, threadIdx.x, -2ll);
    printf("after\n");
}

/* Parameters: its length; the threads; whether it is the format. The right text goes to stderr. */
SCENARIO(long_string)
{
    unsigned length = parameter(0);
    char *text = (char *)calloc(1, length + 16), *on_device;
    for (unsigned i = 0; i < length; i++)
        text[i] = (char)('a' + random_below(26));
    for (unsigned thread = 0; thread < parameter(1); thread++)
        fprintf(stderr, "%s %u -2\nafter\n", text + (size_t)thread * 1000, thread);
    if (parameter(2))
        memcpy(text + length, " %u %lld\n", 10);
    CHECK(cudaMalloc(&on_device, length + 16));
    CHECK(cudaMemcpy(on_device, text, length + 16, cudaMemcpyHostToDevice));
    print_string<<<1, parameter(1)>>>(on_device, parameter(2) != 0);
    free(text);
}

__global__ void print_wide_fields(int width) { printf("%*d\n", width, 1); }

SCENARIO(wide_fields) { print_wide_fields<<<parameter(1), 32>>>((int)parameter(0)); }

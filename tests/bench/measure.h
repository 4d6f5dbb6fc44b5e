/* Clocks, medians and digests for the benchmarks. */
#ifndef MEASURE_H
#define MEASURE_H

#include "../programs/require.h"

#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { MOST_RUNS = 101 };

static inline double milliseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static inline double milliseconds(void) { return milliseconds_on(CLOCK_MONOTONIC); }

static inline double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static inline int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double median(double *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return times[count / 2];
}

/* The sum of the lines' hashes, which does not depend on their order. */
static inline unsigned long long digest(const char *text, size_t length)
{
    unsigned long long sum = 0, hash = 1;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3ull;
        if (text[i] == '\n') {
            sum += hash ^ hash >> 31;
            hash = 1;
        }
    }
    return sum;
}

static inline unsigned long long digest_file(int file, size_t *bytes)
{
    static char piece[1 << 20];
    unsigned long long sum = 0;
    *bytes = 0;
    for (ssize_t count; (count = pread(file, piece, sizeof piece, (off_t)*bytes)) > 0;) {
        const char *last = (const char *)memrchr(piece, '\n', (size_t)count);
        size_t whole = last ? (size_t)(last + 1 - piece) : (size_t)count;
        sum += digest(piece, whole);
        *bytes += whole;
    }
    return sum;
}

/* An unnamed file in the current folder. */
static inline int scratch_file(void)
{
    char path[] = "bench-XXXXXX";
    int file = mkstemp(path);
    CHECK(file < 0 || unlink(path));
    return file;
}

#endif

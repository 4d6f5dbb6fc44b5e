/* The C library's calls. Those outside ISO C and pthreads are declared here under our own names:
 * their headers would take everyday words (signal, link, pause) from the user's file, and would
 * hide the calls from one compiled with -std=c99. */
#ifndef KPRINTF_HOST_SYSTEM_H
#define KPRINTF_HOST_SYSTEM_H

#include "../base.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One copy for each executable or shared object. */
#define KPRINTF_ONE_COPY __attribute__((__weak__, __visibility__("hidden")))

#ifdef __cplusplus
#define KPRINTF_EXTERN_C extern "C"
#else
#define KPRINTF_EXTERN_C extern
#endif

/* Linux's values. */
#define KPRINTF_CLOCK_MONOTONIC 1
#define KPRINTF_SIG_BLOCK 0
#define KPRINTF_SIG_SETMASK 2
#define KPRINTF_SIGPIPE 13
#define KPRINTF_O_CLOEXEC 02000000
#define KPRINTF_MADV_HUGEPAGE 14

typedef struct kprintf_signals {
    unsigned long bits[128 / sizeof(unsigned long)];
} kprintf_signals;

#define KPRINTF_LIBC(result, name, parameters) \
    KPRINTF_EXTERN_C result kprintf_libc_##name parameters __asm__(#name) \
        __attribute__((__visibility__("default")))

KPRINTF_LIBC(long, read, (int, void *, size_t));
KPRINTF_LIBC(long, write, (int, const void *, size_t));
KPRINTF_LIBC(long, pread64, (int, void *, size_t, long long));
KPRINTF_LIBC(int, close, (int));
KPRINTF_LIBC(int, pipe2, (int *, int));
KPRINTF_LIBC(int, unlink, (const char *));
KPRINTF_LIBC(int, mkostemp64, (char *, int));
KPRINTF_LIBC(int, fileno, (FILE *));
KPRINTF_LIBC(void, flockfile, (FILE *));
KPRINTF_LIBC(void, funlockfile, (FILE *));
KPRINTF_LIBC(int, getpid, (void));
KPRINTF_LIBC(int, get_nprocs, (void));
KPRINTF_LIBC(int, strcasecmp, (const char *, const char *));
KPRINTF_LIBC(int, posix_memalign, (void **, size_t, size_t));
KPRINTF_LIBC(int, madvise, (void *, size_t, int));
KPRINTF_LIBC(int, usleep, (unsigned));
KPRINTF_LIBC(int, clock_gettime, (int, struct timespec *));
KPRINTF_LIBC(int, pthread_condattr_setclock, (pthread_condattr_t *, int));
KPRINTF_LIBC(int, pthread_sigmask, (int, const kprintf_signals *, kprintf_signals *));
KPRINTF_LIBC(int, sigtimedwait, (const kprintf_signals *, void *, const struct timespec *));

#define KPRINTF_PEEK(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define KPRINTF_POKE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELEASE)

/* Times are in microseconds. */
#define KPRINTF_MILLISECOND 1000ull
#define KPRINTF_SECOND 1000000ull

KPRINTF_HOST kprintf_u64 kprintf_now(void)
{
    struct timespec now;
    kprintf_libc_clock_gettime(KPRINTF_CLOCK_MONOTONIC, &now);
    return (kprintf_u64)now.tv_sec * KPRINTF_SECOND + (kprintf_u64)now.tv_nsec / 1000;
}

KPRINTF_HOST void kprintf_init_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    kprintf_libc_pthread_condattr_setclock(&attributes, KPRINTF_CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

/* False once the deadline has passed. */
KPRINTF_HOST kprintf_bool kprintf_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock,
                                             kprintf_u64 deadline)
{
    struct timespec until;
    until.tv_sec = (time_t)(deadline / KPRINTF_SECOND);
    until.tv_nsec = (long)(deadline % KPRINTF_SECOND * 1000);
    return pthread_cond_timedwait(condition, lock, &until) == 0;
}

/* Our threads take no signals: the program's handlers expect its own. Returns an errno value. */
KPRINTF_HOST int kprintf_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    kprintf_signals all, before;
    int error;
    memset(&all, 0xff, sizeof all);
    kprintf_libc_pthread_sigmask(KPRINTF_SIG_SETMASK, &all, &before);
    error = pthread_create(thread, NULL, run, argument);
    kprintf_libc_pthread_sigmask(KPRINTF_SIG_SETMASK, &before, NULL);
    return error;
}

/* Returns an errno value. */
KPRINTF_HOST int kprintf_write_all(int file, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        long count = kprintf_libc_write(file, (const char *)data + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno == EAGAIN)
            kprintf_libc_usleep(1000);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

#endif

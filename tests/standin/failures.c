/* STANDIN_FAIL. The linker's --wrap sends the program's allocations here. */
#include "internal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
int __real_posix_memalign(void **memory, size_t alignment, size_t size);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument);

bool is_chosen_to_fail(void)
{
    static long calls;
    const char *chosen = getenv("STANDIN_FAIL");
    if (!chosen || __atomic_add_fetch(&calls, 1, __ATOMIC_RELAXED) != strtol(chosen, NULL, 10))
        return false;
    fputs("stand-in: failing a call\n", stderr);
    return true;
}

void *__wrap_malloc(size_t size) { return is_chosen_to_fail() ? NULL : __real_malloc(size); }

void *__wrap_calloc(size_t count, size_t size)
{
    return is_chosen_to_fail() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    return is_chosen_to_fail() ? NULL : __real_realloc(memory, size);
}

int __wrap_posix_memalign(void **memory, size_t alignment, size_t size)
{
    return is_chosen_to_fail() ? ENOMEM : __real_posix_memalign(memory, alignment, size);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    return is_chosen_to_fail() ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}

pthread_t start_thread(void *(*run)(void *), void *argument)
{
    pthread_t thread;
    if (__real_pthread_create(&thread, NULL, run, argument))
        abort();
    return thread;
}

void *reallocate(void *memory, size_t size)
{
    memory = __real_realloc(memory, size);
    if (!memory)
        abort();
    return memory;
}

void *standin_allocate(size_t size) { return reallocate(NULL, size); }

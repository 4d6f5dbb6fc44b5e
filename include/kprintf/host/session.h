/* The host's state: one for each executable or shared object, shared by all its files. */
#ifndef KPRINTF_HOST_SESSION_H
#define KPRINTF_HOST_SESSION_H

#include "../target.h"
#include "catch_up.h"
#include "guard.h"

/* A CUDA file that includes the header. */
typedef struct kprintf_file {
    const struct kprintf_file *next;
    cudaError_t (*locate)(void **link); /* on the current device */
} kprintf_file;

/* What is known about a device between a binding and the next reset or end. */
typedef struct kprintf_binding {
    const kprintf_file *files;          /* the session's list as it stood when last bound */
    const kprintf_file *witness;        /* one that was bound */
    cudaError_t failure;                /* of the setting up */
    kprintf_state *state;               /* in device memory */
    kprintf_fixed_state cursor, shares; /* as uploaded when empty */
    kprintf_u64 fifo_budget;
    kprintf_bool has_fixed; /* either 1.x buffer exists */
    kprintf_bool unread;    /* and a kernel was launched since it was emptied */
    kprintf_bool dead;      /* a kernel has failed, and the context with it */
} kprintf_binding;

typedef struct kprintf_device {
    struct kprintf_device *next;
    int ordinal;
    pthread_t creator;
    kprintf_u64 launches_begun; /* atomic, and raised under the lock */
    kprintf_u64 launches_made;  /* atomic */
    int finished;               /* atomic; the wait at exit is over */

    pthread_mutex_t lock; /* holding it also holds launches back */
    kprintf_binding binding;
    kprintf_ring ring;

    /* Changed under both locks. This one is for the thread that has the output's turn, which must
     * not wait for the other. */
    pthread_mutex_t stream_lock;
    cudaStream_t stream;
    void *pages; /* the ring's, while they are mapped */
} kprintf_device;

typedef struct kprintf_session {
    pthread_once_t once;
    const kprintf_file *files; /* atomic */
    kprintf_bool buffered;     /* a file was compiled with KPRINTF_BUFFERED */
    kprintf_bool unloading;    /* dlclose rather than exit */
    kprintf_settings settings;
    kprintf_output output;
    kprintf_drain drain;

    pthread_mutex_t lock;    /* for adding a device */
    kprintf_device *devices; /* atomic; the list only grows */
    size_t least_buffer;     /* atomic; what cudaPrintfInit asked for */
    int exit_registered;     /* atomic */
    int last_launch_error;   /* atomic */
} kprintf_session;

KPRINTF_ONE_COPY kprintf_session KPRINTF_VERSIONED(session);

/* Also runs in a forked child, which has none of the parent's threads, devices or held text. */
KPRINTF_HOST void kprintf_reset_session(void)
{
    kprintf_session *session = &KPRINTF_VERSIONED(session);
    kprintf_output *output = &session->output;
    kprintf_drain *drain = &session->drain;
    memset(&output->hold, 0, sizeof output->hold);
    memset(drain, 0, sizeof *drain);
    output->turn_taken = output->turn_is_sinks = 0;
    output->stream.tail.length = 0;
    output->settings = &session->settings;
    drain->output = output;
    session->devices = NULL;
    pthread_mutex_init(&session->lock, NULL);
    pthread_mutex_init(&output->lock, NULL);
    pthread_mutex_init(&output->stream.lock, NULL);
    pthread_mutex_init(&drain->lock, NULL);
    kprintf_init_condition(&output->turn_ended);
    kprintf_init_condition(&drain->task_ready);
    kprintf_init_condition(&drain->task_done);
    kprintf_init_condition(&drain->watcher_woken);
}

KPRINTF_HOST void kprintf_at_exit(void);

KPRINTF_HOST void kprintf_register_exit(kprintf_session *session)
{
    if (!__atomic_exchange_n(&session->exit_registered, 1, __ATOMIC_RELAXED) &&
        atexit(kprintf_at_exit))
        kprintf_report_no_memory();
}

KPRINTF_HOST void kprintf_at_unload(void);

KPRINTF_HOST void kprintf_start_session(void)
{
    kprintf_session *session = &KPRINTF_VERSIONED(session);
    kprintf_read_settings(&session->settings, session->buffered);
    kprintf_reset_session();
    kprintf_open_stream(&session->output.stream, &session->settings);
    if (pthread_atfork(NULL, NULL, kprintf_reset_session) || atexit(kprintf_at_unload))
        kprintf_report_no_memory();
}

KPRINTF_HOST kprintf_session *kprintf_get_session(void)
{
    pthread_once(&KPRINTF_VERSIONED(session).once, kprintf_start_session);
    return &KPRINTF_VERSIONED(session);
}

/* Whether this thread can make CUDA calls on the device. */
KPRINTF_HOST kprintf_bool kprintf_is_reachable(const kprintf_device *device)
{
    return !KPRINTF_CONTEXT_PER_THREAD || pthread_equal(device->creator, pthread_self());
}

KPRINTF_HOST kprintf_device *kprintf_reachable_from(kprintf_device *device)
{
    while (device && !kprintf_is_reachable(device))
        device = device->next;
    return device;
}

#define KPRINTF_EACH_DEVICE(device, session) \
    for (kprintf_device *device = kprintf_reachable_from(KPRINTF_PEEK((session)->devices)); \
         device; device = kprintf_reachable_from(device->next))

KPRINTF_HOST kprintf_device *kprintf_find_device(kprintf_session *session, int ordinal)
{
    KPRINTF_EACH_DEVICE (device, session)
        if (device->ordinal == ordinal)
            return device;
    return NULL;
}

/* Null if memory has run out, which has been reported. */
KPRINTF_HOST kprintf_device *kprintf_get_device(kprintf_session *session, int ordinal)
{
    kprintf_device *device = kprintf_find_device(session, ordinal);
    if (device)
        return device;
    pthread_mutex_lock(&session->lock);
    device = kprintf_find_device(session, ordinal);
    if (!device && (device = (kprintf_device *)calloc(1, sizeof *device)) != NULL) {
        device->next = session->devices;
        device->ordinal = ordinal;
        device->creator = pthread_self();
        pthread_mutex_init(&device->lock, NULL);
        pthread_mutex_init(&device->stream_lock, NULL);
        KPRINTF_POKE(session->devices, device);
    }
    pthread_mutex_unlock(&session->lock);
    if (!device)
        kprintf_report_no_memory();
    return device;
}

/* Makes no CUDA call: the runtime is not ready before main. */
static __attribute__((__constructor__)) void kprintf_register_file(void)
{
#if defined(__CUDACC__) && !defined(KPRINTF_DISABLE)
    static kprintf_file file = {NULL, kprintf_locate_this_file};
    file.next = KPRINTF_VERSIONED(session).files;
    KPRINTF_POKE(KPRINTF_VERSIONED(session).files, &file);
#endif
#ifdef KPRINTF_BUFFERED
    KPRINTF_VERSIONED(session).buffered = 1;
#endif
}

/* Destructors run before the exit handlers in dlclose, and after them in exit. */
static __attribute__((__destructor__)) void kprintf_note_unloading(void)
{
    KPRINTF_VERSIONED(session).unloading = 1;
}

#endif

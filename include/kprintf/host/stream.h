/* Writes text to stdout, or to what KPRINTF_OUTPUT names, and keeps track of failures. */
#ifndef KPRINTF_HOST_STREAM_H
#define KPRINTF_HOST_STREAM_H

#include "buffer.h"
#include "settings.h"

#define KPRINTF_LONGEST_TAIL (1u << 20)

typedef struct kprintf_stream {
    pthread_mutex_t lock;
    FILE *file;               /* KPRINTF_OUTPUT's; null for stdout */
    kprintf_bool unopened;    /* its path could not be opened */
    kprintf_bool whole_lines; /* other ranks may be appending to the same file */
    kprintf_buffer tail;      /* an unfinished line, kept back from them */
    int failed;               /* atomic; since the last kprintf_flush */
} kprintf_stream;

/* Replaces %r, %p and %%. Any other percent sign is part of the name. */
KPRINTF_HOST kprintf_bool kprintf_expand_path(kprintf_buffer *path, const char *pattern, long rank)
{
    for (; *pattern; pattern++) {
        char piece[24] = {0};
        piece[0] = *pattern;
        if (*pattern == '%' && pattern[1] && strchr("rp%", pattern[1]) && *++pattern != '%')
            snprintf(piece, sizeof piece, "%ld",
                     *pattern == 'r' ? KPRINTF_MAX(rank, 0) : kprintf_libc_getpid());
        if (!kprintf_add(path, piece, strlen(piece)))
            return 0;
    }
    return kprintf_add(path, "", 1);
}

KPRINTF_HOST void kprintf_open_stream(kprintf_stream *stream, const kprintf_settings *settings)
{
    kprintf_buffer path = {NULL, 0, 0};
    if (!settings->output)
        return;
    if (kprintf_find_word(settings->output, "stderr") == 0) {
        stream->file = stderr;
    } else if (kprintf_expand_path(&path, settings->output, settings->rank)) {
        stream->file = fopen(path.data, "ae");
        if (!stream->file)
            kprintf_report(KPRINTF_EVERY_TIME, "cannot open %s (KPRINTF_OUTPUT): %s; using stdout",
                           path.data, strerror(errno));
    }
    stream->unopened = !stream->file;
    stream->whole_lines = stream->file && settings->rank >= 0;
    kprintf_free_buffer(&path);
}

KPRINTF_HOST void kprintf_note_write_error(kprintf_stream *stream, int error)
{
    KPRINTF_POKE(stream->failed, 1);
    kprintf_report(KPRINTF_CANNOT_WRITE, "cannot write the output: %s", strerror(error));
}

/* Writes after whatever the FILE has buffered, in one system call so that appends stay whole.
 * A closed pipe is an error like any other, and does not end the program. */
KPRINTF_HOST void kprintf_write_file(kprintf_stream *stream, FILE *file, const char *text,
                                     size_t length)
{
    const struct timespec no_time = {0, 0};
    kprintf_signals broken_pipe = {{1ul << (KPRINTF_SIGPIPE - 1)}}, before;
    int descriptor = kprintf_libc_fileno(file), error = 0;
    kprintf_libc_pthread_sigmask(KPRINTF_SIG_BLOCK, &broken_pipe, &before);
    kprintf_libc_flockfile(file);
    if ((descriptor < 0 && length && fwrite(text, 1, length, file) < length) || fflush(file))
        error = errno ? errno : EIO;
    else if (descriptor >= 0)
        error = kprintf_write_all(descriptor, text, length);
    kprintf_libc_funlockfile(file);
    if (error == EPIPE)
        kprintf_libc_sigtimedwait(&broken_pipe, NULL, &no_time);
    kprintf_libc_pthread_sigmask(KPRINTF_SIG_SETMASK, &before, NULL);
    if (error)
        kprintf_note_write_error(stream, error);
}

/* The lock is held. */
KPRINTF_HOST void kprintf_write_lines(kprintf_stream *stream, const char *text, size_t length)
{
    kprintf_buffer *tail = &stream->tail;
    size_t whole = length;
    while (whole && text[whole - 1] != '\n')
        whole--;
    if (tail->length + length - whole > KPRINTF_LONGEST_TAIL)
        whole = length;
    if (whole && tail->length) {
        kprintf_add(tail, text, whole);
        kprintf_write_file(stream, stream->file, tail->data, tail->length);
        tail->length = 0;
    } else if (whole) {
        kprintf_write_file(stream, stream->file, text, whole);
    }
    kprintf_add(tail, text + whole, length - whole);
}

KPRINTF_HOST FILE *kprintf_stream_file(const kprintf_stream *stream)
{
    return stream->file ? stream->file : stdout;
}

/* With `at_once` false, the text may stay in the FILE's buffer, as printf's would. */
KPRINTF_HOST void kprintf_write_stream(kprintf_stream *stream, const char *text, size_t length,
                                       kprintf_bool at_once)
{
    if (stream->unopened)
        KPRINTF_POKE(stream->failed, 1);
    if (stream->whole_lines) {
        pthread_mutex_lock(&stream->lock);
        kprintf_write_lines(stream, text, length);
        pthread_mutex_unlock(&stream->lock);
    } else if (at_once || stream->file) {
        kprintf_write_file(stream, kprintf_stream_file(stream), text, length);
    } else if (fwrite(text, 1, length, stdout) < length) {
        kprintf_note_write_error(stream, errno);
    }
}

KPRINTF_HOST void kprintf_flush_stream(kprintf_stream *stream)
{
    pthread_mutex_lock(&stream->lock);
    kprintf_write_file(stream, kprintf_stream_file(stream), stream->tail.data, stream->tail.length);
    kprintf_free_buffer(&stream->tail);
    pthread_mutex_unlock(&stream->lock);
}

#endif

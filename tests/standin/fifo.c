/* Native printf, with its faults: it drops lines when the FIFO is full, garbles what it does not
 * know, and writes only at a sync or from a slow background thread. */
#include "internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 32, BACKGROUND_MICROSECONDS = 100000 };

void flush_fifo(device *it)
{
    if (it->fifo_length) {
        fwrite(it->fifo_text, 1, it->fifo_length, stdout);
        fflush(stdout);
    }
    it->fifo_length = it->fifo_used = 0;
}

static void *flush_in_background(void *unused)
{
    while (usleep(BACKGROUND_MICROSECONDS) == 0) {
        pthread_mutex_lock(&lock);
        for (int i = 0; i < DEVICES; i++)
            flush_fifo(&devices[i]);
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

static void start_background(void) { pthread_detach(start_thread(flush_in_background, NULL)); }

static const void *next_argument(const char **packed, size_t size)
{
    *packed += -(size_t)*packed % size + size;
    return *packed - size;
}

static void convert(FILE *out, const char *spec, const char **packed)
{
    char conversion = spec[strlen(spec) - 1];
    if (conversion == '%')
        fputc('%', out);
    else if (strpbrk(spec, "zjtL*'") || strstr(spec, "hh") ||
             !strchr("diuoxXeEfFgGaAcsp", conversion))
        fputs("<garbled>", out);
    else if (strchr("eEfFgGaA", conversion))
        fprintf(out, spec, *(const double *)next_argument(packed, sizeof(double)));
    else if (strchr("sp", conversion))
        fprintf(out, spec, *(const void *const *)next_argument(packed, sizeof(void *)));
    else if (strstr(spec, sizeof(long) == 8 ? "l" : "ll"))
        fprintf(out, spec, *(const long long *)next_argument(packed, sizeof(long long)));
    else
        fprintf(out, spec, *(const int *)next_argument(packed, sizeof(int)));
}

int standin_native_printf(const char *format, const void *packed)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    device *it = &devices[current_device];
    const char *arguments = packed;
    char *text = NULL, spec[64];
    size_t length = 0;
    int count = 0;
    FILE *out = open_memstream(&text, &length);
    while (*format) {
        int size = *format == '%' ? 2 + (int)strspn(format + 1, "-+ #0123456789.*'hlzjtL") : 1;
        snprintf(spec, sizeof spec, "%.*s", size, format);
        format += strlen(spec);
        if (size == 1)
            fputs(spec, out);
        else if (spec[1] != '%' && ++count > MOST_ARGUMENTS)
            fputs("<garbled>", out);
        else
            convert(out, spec, &arguments);
    }
    fclose(out);
    pthread_once(&once, start_background);
    pthread_mutex_lock(&lock);
    it->fifo_in_use = true;
    it->fifo_used += 256;
    if (it->fifo_used <= it->fifo_size) {
        it->fifo_text = reallocate(it->fifo_text, it->fifo_length + length + 1);
        memcpy(it->fifo_text + it->fifo_length, text, length);
        it->fifo_length += length;
    }
    pthread_mutex_unlock(&lock);
    free(text);
    return count;
}

/* The KPRINTF_* environment variables. A bad value gets one message and the default. */
#ifndef KPRINTF_HOST_SETTINGS_H
#define KPRINTF_HOST_SETTINGS_H

#include "../channel.h"
#include "report.h"

#define KPRINTF_SMALLEST_SIZE (64u << 10)
#define KPRINTF_LARGEST_SIZE (2048u << 20)

typedef struct kprintf_settings {
    size_t fifo_size;
    size_t buffer_size;
    kprintf_bool buffered; /* chosen, or forced by a setting that native printf cannot honour */
    kprintf_bool prefix;
    kprintf_bool thread_order;
    kprintf_filter blocks, threads;
    long rank;          /* -1 outside MPI, Slurm and torchrun */
    const char *output; /* null for stdout */
} kprintf_settings;

KPRINTF_HOST const char *kprintf_skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* The place of `text` among words that are separated by spaces, ignoring case; or -1. */
KPRINTF_HOST int kprintf_find_word(const char *text, const char *words)
{
    char given[16], word[16];
    int given_end = 0, word_end;
    if (sscanf(text, "%15s%n", given, &given_end) != 1 || *kprintf_skip_spaces(text + given_end))
        return -1;
    for (int index = 0; sscanf(words, "%15s%n", word, &word_end) == 1; index++, words += word_end)
        if (!kprintf_libc_strcasecmp(given, word))
            return index;
    return -1;
}

/* Reads digits, with spaces around them. Null if there are none, or too many. */
KPRINTF_HOST const char *kprintf_parse_number(const char *text, kprintf_u64 *number)
{
    size_t digits;
    text = kprintf_skip_spaces(text);
    digits = strspn(text, "0123456789");
    *number = strtoull(text, NULL, 10);
    return digits && digits < 20 ? kprintf_skip_spaces(text + digits) : NULL;
}

/* Such as 65536, 64M, 64 mb or 1.5GiB. Without strtod, which depends on the locale. */
KPRINTF_HOST kprintf_bool kprintf_parse_size(const char *text, size_t *size)
{
    kprintf_u64 whole;
    double bytes, place = 0.1;
    int unit;
    text = kprintf_parse_number(text, &whole);
    if (!text)
        return 0;
    bytes = (double)whole;
    if (*text == '.')
        for (text++; *text >= '0' && *text <= '9'; text++, place /= 10)
            bytes += (*text - '0') * place;
    text = kprintf_skip_spaces(text);
    unit = *text ? kprintf_find_word(text, "b byte bytes k kb kib m mb mib g gb gib") : 0;
    if (unit < 0)
        return 0;
    bytes *= (double)(1u << unit / 3 * 10);
    if (bytes < KPRINTF_SMALLEST_SIZE || bytes > KPRINTF_LARGEST_SIZE)
        return 0;
    *size = (size_t)bytes;
    return 1;
}

/* Such as 0 or 0-3,7. */
KPRINTF_HOST kprintf_bool kprintf_parse_filter(const char *text, kprintf_filter *filter)
{
    for (kprintf_u32 count = 1; count <= KPRINTF_FILTER_RANGES; count++, text++) {
        kprintf_u64 first, last;
        text = kprintf_parse_number(text, &first);
        last = first;
        if (text && *text == '-')
            text = kprintf_parse_number(text + 1, &last);
        if (!text || last < first || (*text && *text != ','))
            return 0;
        filter->ranges[count - 1].first = first;
        filter->ranges[count - 1].last = last;
        if (!*text) {
            filter->count = count;
            return 1;
        }
    }
    return 0;
}

/* Null if the variable is unset or blank. */
KPRINTF_HOST const char *kprintf_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *kprintf_skip_spaces(value) ? value : NULL;
}

KPRINTF_HOST void kprintf_reject(const char *name, const char *accepted)
{
    kprintf_report(KPRINTF_EVERY_TIME, "ignoring %s=%.100s; it accepts %s", name, getenv(name),
                   accepted);
}

KPRINTF_HOST void kprintf_read_size(const char *name, size_t *size)
{
    const char *value = kprintf_variable(name);
    if (value && !kprintf_parse_size(value, size))
        kprintf_reject(name, "a size from 64K to 2G, such as 64M");
}

KPRINTF_HOST void kprintf_read_filter(const char *name, kprintf_filter *filter)
{
    const char *value = kprintf_variable(name);
    if (value && !kprintf_parse_filter(value, filter))
        kprintf_reject(name, "up to 16 numbers and ranges, such as 0 or 0-3,7");
}

/* `words` alternate between no and yes. */
KPRINTF_HOST void kprintf_read_choice(const char *name, const char *words, const char *accepted,
                                      kprintf_bool *choice)
{
    const char *value = kprintf_variable(name);
    int index = value ? kprintf_find_word(value, words) : -1;
    if (index >= 0)
        *choice = index % 2 == 1;
    else if (value)
        kprintf_reject(name, accepted);
}

/* The innermost launcher first: torchrun and mpirun often run under Slurm. */
KPRINTF_HOST long kprintf_read_rank(void)
{
    static const char *const names[] = {
        "RANK",      "OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMI_RANK",
        "PMIX_RANK", "SLURM_PROCID"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *value = kprintf_variable(names[i]);
        kprintf_u64 rank = 0;
        value = value ? kprintf_parse_number(value, &rank) : NULL;
        if (value && !*value && rank <= 0x7fffffff)
            return (long)rank;
    }
    return -1;
}

KPRINTF_HOST void kprintf_read_settings(kprintf_settings *settings, kprintf_bool buffered)
{
    memset(settings, 0, sizeof *settings);
    settings->fifo_size = 32u << 20;
    settings->buffer_size = 16u << 20;
    settings->buffered = buffered;
    settings->rank = kprintf_read_rank();
    settings->output = kprintf_variable("KPRINTF_OUTPUT");
    if (settings->output && kprintf_find_word(settings->output, "stdout -") >= 0)
        settings->output = NULL;
    kprintf_read_size("KPRINTF_FIFO_SIZE", &settings->fifo_size);
    kprintf_read_size("KPRINTF_BUFFER_SIZE", &settings->buffer_size);
    kprintf_read_filter("KPRINTF_BLOCK", &settings->blocks);
    kprintf_read_filter("KPRINTF_THREAD", &settings->threads);
    kprintf_read_choice("KPRINTF_ROUTE", "native buffer native buffered", "native or buffer",
                        &settings->buffered);
    kprintf_read_choice("KPRINTF_PREFIX", "0 1 off on no yes false true", "1 or 0 (on or off)",
                        &settings->prefix);
    kprintf_read_choice("KPRINTF_ORDER", "arrival thread none threads", "thread or arrival",
                        &settings->thread_order);
    if (settings->output || settings->prefix || settings->thread_order)
        settings->buffered = 1;
}

#endif

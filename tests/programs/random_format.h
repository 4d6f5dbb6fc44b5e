/* Seeded conversions with values to suit, and glibc's text for them. */
#ifndef RANDOM_FORMAT_H
#define RANDOM_FORMAT_H

#include <stdio.h>
#include <string.h>

typedef enum sample_type {
    SAMPLE_INT,
    SAMPLE_LONG,
    SAMPLE_DOUBLE,
    SAMPLE_STRING,
    SAMPLE_POINTER
} sample_type;

typedef struct sample {
    long long integer;
    double real;
    sample_type type;
    char format[28];
    char string[16];
} sample;

/* Calls `print` with `real_value` or whichever other value the sample has, and a 7 after it. */
#define PRINT_SAMPLE(print, it, real_value) \
    ((it)->type == SAMPLE_INT      ? print((it)->format, (int)(it)->integer, 7) \
     : (it)->type == SAMPLE_LONG   ? print((it)->format, (it)->integer, 7) \
     : (it)->type == SAMPLE_DOUBLE ? print((it)->format, real_value, 7) \
     : (it)->type == SAMPLE_STRING ? print((it)->format, (it)->string, 7) \
                                   : print((it)->format, (void *)(size_t)(it)->integer, 7))

static unsigned long long random_state = 2027;

static inline unsigned long long random_bits(void)
{
    unsigned long long bits = random_state += 0x9e3779b97f4a7c15ull;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ull;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebull;
    return bits ^ bits >> 31;
}

static inline unsigned random_below(unsigned limit) { return (unsigned)(random_bits() % limit); }

/* Any bits at all; everyday sizes; exact ties; and values next to a power of ten. */
static inline double random_double(void)
{
    unsigned long long bits = random_bits();
    double value = 1;
    unsigned kind = random_below(5);
    if (kind == 0)
        return (double)((int)random_below(4001) - 2000) / (double)(1u << random_below(12));
    if (kind == 1) {
        for (unsigned power = random_below(24); power; power--)
            value *= 10;
        return (value - random_below(3) * 0.25) / (random_below(2) ? 1 : 1e12);
    }
    if (kind == 2)
        bits >>= 12 + random_below(53) % 52;
    if (kind == 3)
        bits = (bits & ~(0x7ffull << 52)) | (1023ull - 90 + random_below(180)) << 52;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline sample random_sample(void)
{
    static const char *const modifiers[] = {"", "", "h", "hh", "l", "z", "t", "ll", "j"};
    char conversion = "diuoxXfFeEgGaAfegcsp"[random_below(20)];
    unsigned modifier = strchr("diuoxX", conversion) ? random_below(9) : 0;
    unsigned first_long = sizeof(long) == 8 ? 4 : 7;
    sample it;
    char *at = it.format;
    memset(&it, 0, sizeof it);
    *at++ = '%';
    for (unsigned flags = random_below(2) * random_below(4); flags; flags--)
        *at++ = "-+ #0"[random_below(5)];
    if (!random_below(3))
        at += snprintf(at, 4, "%u", 1 + random_below(30));
    if (random_below(2))
        at += snprintf(at, 5, ".%u", random_below(random_below(20) ? 20 : 400));
    snprintf(at, 8, "%s%c|%%d\n", modifiers[modifier], conversion);
    it.integer = (long long)(random_bits() >> random_below(64)) >> random_below(2);
    it.integer = conversion == 'c' ? ' ' + random_below(95)
                 : random_below(3) ? it.integer
                                   : ~it.integer;
    it.real = random_double();
    memset(it.string, 'a' + (int)random_below(26), random_below(sizeof it.string));
    it.type = conversion == 's'                ? SAMPLE_STRING
              : conversion == 'p'              ? SAMPLE_POINTER
              : strchr("fFeEgGaA", conversion) ? SAMPLE_DOUBLE
              : modifier >= first_long         ? SAMPLE_LONG
                                               : SAMPLE_INT;
    return it;
}

enum { LONGEST_SAMPLE = 800 };

static inline int glibc_text(char *text, size_t size, const sample *it)
{
#define TO_TEXT(...) snprintf(text, size, __VA_ARGS__)
    return PRINT_SAMPLE(TO_TEXT, it, it->real);
#undef TO_TEXT
}

#endif

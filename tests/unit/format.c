/* The formatter, against glibc. */
#include "unit.h"

#include <kprintf.h>

#include "../programs/bad_formats.h"
#include "../programs/random_format.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <wchar.h>

static char ours[2048], theirs[2048];

#define SAME_AS_GLIBC(...) \
    do { \
        int length = ksnprintf(ours, sizeof ours, __VA_ARGS__); \
        if (length != snprintf(theirs, sizeof theirs, __VA_ARGS__) || strcmp(ours, theirs) != 0) \
            ck_abort_msg("'%s' is not '%s'", ours, theirs); \
    } while (0)

START_TEST(random_conversions)
{
    for (int i = 0; i < 400000; i++) {
        sample it = random_sample();
        size_t size = random_below(4) ? sizeof ours : random_below(12);
        memset(ours, '?', 16);
        memset(theirs, '?', 16);
#define TO_OURS(...) ksnprintf(ours, size, __VA_ARGS__)
        int length = PRINT_SAMPLE(TO_OURS, &it, it.real);
        if (length != glibc_text(theirs, size, &it) ||
            memcmp(ours, theirs,
                   KPRINTF_MAX((size_t)length, 16) < size ? KPRINTF_MAX((size_t)length, 16) : 16) !=
                0)
            ck_abort_msg("%s of %a: '%.99s' is not '%.99s'", it.format, it.real, ours, theirs);
    }
    ck_assert_int_eq(ksnprintf(NULL, 0, "%d", 123), 3);
}
END_TEST

START_TEST(every_binary_exponent)
{
    for (int exponent = -1074; exponent < 1024; exponent++) {
        double power = ldexp(1, exponent), below = nextafter(power, 0);
        SAME_AS_GLIBC("%e %.17g %a %.0e %.3a", power, power, power, below, below);
        SAME_AS_GLIBC("%.1100f", below);
        SAME_AS_GLIBC("%.770e", below);
    }
    SAME_AS_GLIBC("%f %g %e %F %+f", DBL_MAX, DBL_MIN, 0.0, NAN, -NAN);
    ck_assert_str_ne(ours, "");
}
END_TEST

START_TEST(every_number_of_digits)
{
    unsigned long long power = 1;
    for (int digits = 1; digits <= 20; digits++, power *= 10)
        SAME_AS_GLIBC("%llu %llu %1llu %llx %#llo", power - 1, power, power + 1, power, power - 1);
    ksnprintf(ours, sizeof ours, "%llu %lld", ~0ull, -0x7fffffffffffffffll - 1);
    ck_assert_str_eq(ours, "18446744073709551615 -9223372036854775808");
}
END_TEST

START_TEST(corners)
{
    SAME_AS_GLIBC("%#g %#.3g %#.2g %#g", 999999.5, 999.9, 99.99, 1e6);
    SAME_AS_GLIBC("%.5s|%.6s|%8p|%'d", (char *)NULL, (char *)NULL, NULL, 1234567);
    SAME_AS_GLIBC("%*d|%-*d|%.*d|%*.*s|%.*s", -5, 1, -5, 1, -3, 0, 6, 2, "abc", 2000000000, "abc");
    SAME_AS_GLIBC("%5ls|%.2ls|%3lc|%Lf", L"ab", L"abc", (wint_t)L'x', 1.5L);
    ksnprintf(ours, sizeof ours, "%5% %b %#b", 5, 5);
    ck_assert_str_eq(ours, "% 101 0b101");
    ck_assert_int_eq(ksnprintf(ours, sizeof ours, "a%cb", 0), 3);
    ck_assert_mem_eq(ours, "a\0b", 4);
    ksnprintf(ours, sizeof ours, "%ls|%.3ls|%lc", L"\u00e9\u20ac\U0001f600", L"\u00e9\u20ac",
              0xd800);
    ck_assert_str_eq(ours, "\u00e9\u20ac\U0001f600|\u00e9|\ufffd");
}
END_TEST

START_TEST(harmless_results)
{
    const kprintf_arg one = kprintf_make_arg(KPRINTF_KIND_INT32, 1);
    int untouched = 5;
    ksnprintf(ours, sizeof ours, "a%nb %1$d %m %l", &untouched);
    ck_assert_str_eq(ours, "ab %1$d %m %l");
    ck_assert_int_eq(untouched, 5);
    kprintf_format_string(ours, sizeof ours, "%d %s %f", &one, 1);
    ck_assert_str_eq(ours, "1 %s %f");
    ck_assert_int_eq(ksnprintf(ours, sizeof ours, NULL), -1);
    ck_assert_str_eq(ours, "");
}
END_TEST

START_TEST(limits)
{
    char *text = calloc(1, KPRINTF_STRING_LIMIT + 2);
    ck_assert_int_eq(ksnprintf(NULL, 0, "%1000000d%.1000000f", 1, 1.0), 2000002);
    ck_assert_int_eq(ksnprintf(ours, sizeof ours, "%99999999999999999999d%.*f", 1, 1000001, 1.0),
                     -1);
    ck_assert_str_eq(ours, KPRINTF_FIELD_REFUSAL KPRINTF_FIELD_REFUSAL);
    ck_assert_int_eq(ksnprintf(NULL, 0, "%*d", INT32_MIN, 1), -1);
    memset(text, 'x', KPRINTF_STRING_LIMIT + 1);
    ck_assert_int_eq(ksnprintf(NULL, 0, "%s", text + 1), KPRINTF_STRING_LIMIT);
    ck_assert_int_eq(ksnprintf(ours, sizeof ours, "%s", text), -1);
    ck_assert_str_eq(ours, KPRINTF_STRING_REFUSAL);
    free(text);
}
END_TEST

START_TEST(every_half)
{
    for (kprintf_u32 bits = 0; bits < 0x10000; bits++) {
        int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
        double size = exponent == 31
                          ? (fraction ? NAN : INFINITY)
                          : ldexp(fraction + (exponent ? 1024 : 0), KPRINTF_MAX(exponent, 1) - 25);
        kprintf_arg half = kprintf_half_arg(bits);
        kprintf_format_string(ours, sizeof ours, "%a", &half, 1);
        snprintf(theirs, sizeof theirs, "%a", copysign(size, bits >> 15 ? -1 : 1));
        ck_assert_str_eq(ours, theirs);
    }
}
END_TEST

/* Each message starts in a buffer with some other amount of room. */
START_TEST(scripts_make_room)
{
    kprintf_script script = {0};
    ck_assert(kprintf_parse_script(&script, "") && script.steps.data && !script.steps.length);
    for (int i = 0; i < 20000; i++) {
        int literal = (int)random_below(40), width = (int)random_below(random_below(4) ? 20 : 500);
        long long integer = (long long)random_bits() >> random_below(64);
        double real = random_double();
        const kprintf_arg args[] = {kprintf_make_arg(KPRINTF_KIND_INT64, (kprintf_u64)integer),
                                    kprintf_double_arg(real), kprintf_double_arg(real),
                                    kprintf_make_arg(KPRINTF_KIND_INT64, (kprintf_u64)integer)};
        char format[200];
        kprintf_buffer text = {0};
        snprintf(format, sizeof format, "%*s%%lld%%%df%*s%%g%%lld|", literal, "", width, literal,
                 "");
        ck_assert(kprintf_make_room(&text, random_below(400)) &&
                  kprintf_parse_script(&script, format));
        kprintf_add_message(&text, &script, args, 4);
        text.data[text.length] = '\0';
        snprintf(theirs, sizeof theirs, format, integer, real, real, integer);
        ck_assert_str_eq(text.data, theirs);
        kprintf_free_buffer(&text);
    }
    kprintf_free_buffer(&script.steps);
}
END_TEST

START_TEST(long_runs_of_zeros)
{
    for (int count = 0; count < 140; count++) {
        SAME_AS_GLIBC("%0*d %#0*llx %#.*o %+.*d", count, -7, count, ~0ull, count, 8u, count, 0);
        SAME_AS_GLIBC("%.*f %.*e %#.*g %0*f", count, 0.0, count, 0.0, count, -0.0, count, -1.5);
    }
    ck_assert_str_ne(ours, "");
}
END_TEST

void add_format_tests(TCase *tests)
{
    tcase_add_test(tests, random_conversions);
    tcase_add_test(tests, every_binary_exponent);
    tcase_add_test(tests, every_number_of_digits);
    tcase_add_test(tests, corners);
    tcase_add_test(tests, harmless_results);
    tcase_add_test(tests, limits);
    tcase_add_test(tests, every_half);
    tcase_add_test(tests, scripts_make_room);
    tcase_add_test(tests, long_runs_of_zeros);
}

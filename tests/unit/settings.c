/* Settings as people type them, and the constants that system.h repeats. */
#include "unit.h"

#include <kprintf/host/settings.h>

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>

static size_t size_of(const char *text)
{
    size_t size = 0;
    return kprintf_parse_size(text, &size) ? size : 0;
}

START_TEST(sizes)
{
    static const char *const same[] = {"64M",    "64m",      "64 mb",          " 64MiB\r\n",
                                       "65536K", "67108864", "67108864 bytes", "0.0625G",
                                       "64.M"};
    static const char *const bad[] = {"M", "-1M", "64X", "64 M B", "1,000,000",
                                      "0", "64",  "3G",  "1e9",    "99999999999999999999"};
    for (size_t i = 0; i < sizeof same / sizeof *same; i++)
        ck_assert_msg(size_of(same[i]) == 64u << 20, "%s", same[i]);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        ck_assert_msg(!size_of(bad[i]), "%s", bad[i]);
}
END_TEST

START_TEST(filters)
{
    static const char *const bad[] = {
        "a", "-1", "3-1", "1-", "1,,2", "1 2", "1;2", "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16"};
    kprintf_filter filter = {0};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        ck_assert_msg(!kprintf_parse_filter(bad[i], &filter) && !filter.count, "%s", bad[i]);
    ck_assert(kprintf_parse_filter(" 0 - 3, 5000000000 ", &filter));
    ck_assert(filter.count == 2 && filter.ranges[0].first == 0 && filter.ranges[0].last == 3);
    ck_assert(filter.ranges[1].first == 5000000000u && filter.ranges[1].last == 5000000000u);
}
END_TEST

static kprintf_settings with(const char *name, const char *value)
{
    kprintf_settings settings;
    setenv(name, value, 1);
    kprintf_read_settings(&settings, 0);
    return settings;
}

START_TEST(choices_and_ranks)
{
    clearenv();
    ck_assert(with("KPRINTF_ROUTE", "Buffer ").buffered &&
              !with("KPRINTF_ROUTE", "NATIVE").buffered);
    ck_assert(with("KPRINTF_PREFIX", "ON").buffered && !with("KPRINTF_PREFIX", "false").prefix);
    ck_assert(!with("KPRINTF_OUTPUT", "stdout").buffered && !with("KPRINTF_OUTPUT", "").output);
    ck_assert_int_eq(with("RANK", "captain").rank, -1);
    ck_assert_int_eq(with("SLURM_PROCID", "1").rank, 1);
    ck_assert_int_eq(with("OMPI_COMM_WORLD_RANK", "2").rank, 2);
    ck_assert_int_eq(with("RANK", "3").rank, 3);
}
END_TEST

START_TEST(system_constants)
{
    ck_assert(KPRINTF_CLOCK_MONOTONIC == CLOCK_MONOTONIC && KPRINTF_O_CLOEXEC == O_CLOEXEC);
    ck_assert(KPRINTF_SIG_BLOCK == SIG_BLOCK && KPRINTF_SIG_SETMASK == SIG_SETMASK);
    ck_assert(KPRINTF_SIGPIPE == SIGPIPE && KPRINTF_MADV_HUGEPAGE == MADV_HUGEPAGE);
    ck_assert_uint_eq(sizeof(kprintf_signals), sizeof(sigset_t));
}
END_TEST

void add_settings_tests(TCase *tests)
{
    tcase_add_test(tests, sizes);
    tcase_add_test(tests, filters);
    tcase_add_test(tests, choices_and_ranks);
    tcase_add_test(tests, system_constants);
}

/* Plans, against the scanner. */
#include "unit.h"

#include <kprintf/format/plan.h>

#include "../programs/bad_formats.h"
#include "../programs/random_format.h"

enum { LONGEST_PLANNED = KPRINTF_PLAN_LONGEST - 1 };

static const kprintf_bool has_plans = sizeof(long) == 8;

/* The plan that the scanner's findings amount to. */
static kprintf_plan scanned_plan(const char *format)
{
    kprintf_plan plan = strlen(format) + 1;
    kprintf_scanner scanner;
    int count = 0;
    kprintf_start_scan(&scanner, format);
    for (kprintf_u64 kind; (kind = kprintf_scan(&scanner)) != KPRINTF_KIND_NONE; count++) {
        if (scanner.spec.style == KPRINTF_AS_CHARACTER)
            kind = KPRINTF_WANTS_CHARACTER;
        if (count < KPRINTF_PLAN_ARGUMENTS)
            plan |= kind << (KPRINTF_PLAN_SIZE_BITS + 4 * count);
    }
    return !has_plans || scanner.unusual || count > KPRINTF_PLAN_ARGUMENTS ||
                   strlen(format) > LONGEST_PLANNED
               ? KPRINTF_NO_PLAN
               : plan;
}

static void check_any_plan(const char *format)
{
    kprintf_plan plan = kprintf_make_plan(format);
    if (plan != KPRINTF_NO_PLAN && plan != scanned_plan(format))
        ck_abort_msg("'%s' has the plan %llx, not %llx", format, plan, scanned_plan(format));
}

START_TEST(any_byte_in_any_state)
{
    static const char *const starts[] = {"",    "%",    "%-", "%1",  "%12", "%.",
                                         "%.1", "%.12", "%l", "%ll", "%h",  "%*"};
    for (size_t start = 0; start < sizeof starts / sizeof *starts; start++) {
        for (int bytes = 0; bytes < 0x10000; bytes++) {
            char format[16];
            snprintf(format, sizeof format, "%s%c%cd", starts[start], bytes >> 8, bytes);
            check_any_plan(format);
        }
    }
    ck_assert_uint_eq(kprintf_make_plan(NULL), KPRINTF_NO_PLAN);
}
END_TEST

START_TEST(random_formats)
{
    int planned = 0;
    for (int i = 0; i < 50000; i++) {
        char format[256] = "";
        for (unsigned pieces = random_below(8); pieces; pieces--) {
            size_t length = strlen(format);
            snprintf(format + length, sizeof format - length, "%s", random_sample().format);
        }
        check_any_plan(format);
        planned += kprintf_make_plan(format) != KPRINTF_NO_PLAN;
    }
    ck_assert(has_plans ? planned > 10000 : !planned);
}
END_TEST

START_TEST(everyday_formats_have_one_up_to_the_limits)
{
    static const char *const formats[] = {
        "", "100%% \303\251\n", "%d %5u %-12.10lld %#08lx %hd %c %p", "%f %+20.16le %G %a %s %-10s",
        "%d%d%d%d%d%d%d%d%d%d%d%s"};
    char format[LONGEST_PLANNED + 8];
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        ck_assert_uint_eq(kprintf_make_plan(formats[i]), scanned_plan(formats[i]));
        ck_assert_int_eq(kprintf_make_plan(formats[i]) != KPRINTF_NO_PLAN, has_plans);
    }
    ck_assert_uint_eq(kprintf_make_plan("%d%d%d%d%d%d%d%d%d%d%d%d%d"), KPRINTF_NO_PLAN);
    for (int spaces = 0; spaces <= LONGEST_PLANNED; spaces++) {
        snprintf(format, sizeof format, "%%d%*s%%.3f", spaces, "");
        ck_assert_uint_eq(kprintf_make_plan(format), scanned_plan(format));
    }
}
END_TEST

void add_plan_tests(TCase *tests)
{
    tcase_add_test(tests, any_byte_in_any_state);
    tcase_add_test(tests, random_formats);
    tcase_add_test(tests, everyday_formats_have_one_up_to_the_limits);
}

/* Runs the units, and prints a line for each as the scripts do. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    Suite *suite = suite_create("kprintf");
    TCase *tests = tcase_create("units");
    tcase_set_timeout(tests, 120);
    add_format_tests(tests);
    add_plan_tests(tests);
    add_reader_tests(tests);
    add_hold_tests(tests);
    add_settings_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    TestResult **results = srunner_results(runner);
    for (int i = 0; i < srunner_ntests_run(runner); i++) {
        int passed = tr_rtype(results[i]) == CK_PASS;
        printf("%s: %s: %s:%d%s%s\n", passed ? "PASS" : "FAIL", argv[argc - 1],
               tr_lfile(results[i]), tr_lno(results[i]), passed ? "" : ": ",
               passed ? "" : tr_msg(results[i]));
    }
    free(results);
    srunner_free(runner);
    return 0;
}

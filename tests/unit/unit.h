/* What each unit test starts with. */
#ifndef UNIT_H
#define UNIT_H

#define KPRINTF_INSIDE

#include <check.h>

void add_format_tests(TCase *tests);
void add_plan_tests(TCase *tests);
void add_reader_tests(TCase *tests);
void add_hold_tests(TCase *tests);
void add_settings_tests(TCase *tests);

#endif

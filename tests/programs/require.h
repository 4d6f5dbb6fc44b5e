/* Assertions for programs that run where there is no libcheck. */
#ifndef REQUIRE_H
#define REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

static inline void require_at(int holds, long value, const char *file, int line, const char *text)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: failed (%ld): %s\n", file, line, value, text);
        fflush(stdout);
        abort();
    }
}

static inline void check_at(long status, const char *file, int line, const char *text)
{
    require_at(status == 0, status, file, line, text);
}

#define REQUIRE(condition) require_at(!!(condition), 0, __FILE__, __LINE__, #condition)

/* For calls that return 0 on success. */
#define CHECK(call) check_at((long)(call), __FILE__, __LINE__, #call)

#endif

/* Prints the conformance table; with an argument, the text that is expected instead. Each row gets
 * a launch and a flush of its own, so that each has its chance to go through native printf. */
#include <kprintf.h>

#include "bad_formats.h"
#include "require.h"

#include <math.h>
#include <stdint.h>
#include <wchar.h>

__global__ void print_row(int chosen)
{
    int row = 0;
#define ROW(text, ...) \
    if (row++ == chosen) \
        printf(__VA_ARGS__);
#include "conformance.h"
#undef ROW
    printf("\n");
}

int main(int argc, char **)
{
    static const char *const expected[] = {
#define ROW(text, ...) text,
#include "conformance.h"
    };
    for (int row = 0; row < (int)(sizeof expected / sizeof *expected); row++) {
        if (argc > 1) {
            puts(expected[row]);
            continue;
        }
        print_row<<<1, 1>>>(row);
        CHECK(cudaStreamSynchronize(0));
        CHECK(kprintf_flush());
    }
    return 0;
}

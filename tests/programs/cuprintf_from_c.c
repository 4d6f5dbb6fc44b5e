/* The host calls, from C. */
#include <cuPrintf.cuh>

int display_from_c(void);

int display_from_c(void)
{
    static const short numbers[] = {-1, 2};
    char text[16];
    return cudaPrintfDisplay(NULL, 1) ||
           ksnprintf(text, sizeof text, "%s %.1Lf %zu", "C", 1.5L, sizeof(int)) != 7 ||
           kprintf("%s\n", text) != 1 || kprintf_array_as("%d\n", numbers, 2, KPRINTF_INT16);
}

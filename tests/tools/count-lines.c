/* Checks lines of "thread count" on stdin: each thread's must come once each, in order.
 * Usage: count-lines THREADS [FILE]
 * Prints the number of lines, then the number of places where a thread's count jumped ahead. FILE
 * holds, as unsigned ints, how many lines each thread must at least have printed. */
#include "../programs/require.h"

#include <string.h>

int main(int argc, char **argv)
{
    unsigned long long lines = 0, gaps = 0;
    char line[1024];
    REQUIRE(argc > 1);
    unsigned long threads = strtoul(argv[1], NULL, 10);
    unsigned *next = calloc(threads, sizeof *next);
    for (; fgets(line, sizeof line, stdin); lines++) {
        char *middle, *end;
        unsigned long thread = strtoul(line, &middle, 10), count = strtoul(middle, &end, 10);
        if (end == middle || *middle != ' ' || end[strspn(end, " ")] != '\n' || thread >= threads ||
            count < next[thread]) {
            printf("line %llu is garbled, repeated or out of order: %s\n", lines + 1, line);
            break;
        }
        gaps += count > next[thread];
        next[thread] = (unsigned)count + 1;
    }
    FILE *least = argc > 2 ? fopen(argv[2], "rb") : NULL;
    for (unsigned long thread = 0; argc > 2 && thread < threads; thread++) {
        unsigned completed;
        REQUIRE(least && fread(&completed, sizeof completed, 1, least) == 1);
        gaps += next[thread] < completed;
    }
    printf("%llu %llu\n", lines, gaps);
    free(next);
    return 0;
}

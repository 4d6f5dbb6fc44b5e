/* libFuzzer target: any format, with arguments of any kind. */
#define KPRINTF_INSIDE
#include <kprintf/format/format.h>

#include "../programs/require.h"

#include <string.h>

enum { ARGUMENTS = 4, ARGUMENT_BYTES = 9, HEADER = 1 + ARGUMENTS * ARGUMENT_BYTES };

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    static const int wide[] = {'w', 0x20ac, 0};
    kprintf_arg args[ARGUMENTS];
    kprintf_scanner scanner;
    char whole[256];
    if (size < HEADER)
        return 0;
    for (int i = 0; i < ARGUMENTS; i++) {
        const unsigned char *bytes = data + 1 + (size_t)i * ARGUMENT_BYTES;
        args[i] = kprintf_make_arg(1 + bytes[0] % KPRINTF_KIND_WIDE_STRING, 0);
        memcpy(&args[i].bits, bytes + 1, kprintf_value_size(args[i].kind));
        if (kprintf_is_string(args[i].kind))
            args[i].bits = args[i].kind == KPRINTF_KIND_STRING ? (size_t) "text" : (size_t)wide;
    }
    char *format = strndup((const char *)data + HEADER, size - HEADER), *cut = malloc(data[0] + 1u);

    /* A short buffer gets the start of the same text. */
    int length = kprintf_format_string(whole, sizeof whole, format, args, ARGUMENTS);
    REQUIRE(kprintf_format_string(cut, data[0] + 1u, format, args, ARGUMENTS) == length);
    REQUIRE(strncmp(whole, cut, data[0]) == 0);

    for (kprintf_start_scan(&scanner, format); kprintf_scan(&scanner);)
        continue;
    REQUIRE(scanner.at == format + strlen(format));
    free(format);
    free(cut);
    return 0;
}

/* One table for every build: ROW(the text, the format, its arguments). Values are floats or exact
 * in one, so that targets without doubles print the same. */
/* clang-format off */
ROW("plain text", "plain text")
ROW("100% 7", "100%% %d", 7)
ROW("-2147483648 2147483647 4294967295", "%d %i %u", -2147483647 - 1, 2147483647, -1)
ROW("[   42|42   |00042|+42| 42|  042|]", "[%5d|%-5d|%05d|%+d|% d|%5.3d|%.0d]", 42, 42, 42, 42, 42, 42, 0)
ROW("ff 0XFF 17 017 0 0x00ff", "%x %#X %o %#o %#x %#06x", 255, 255, 15, 15, 0, 255)
ROW("-9223372036854775808 18446744073709551615 123456789abcdef0", "%lld %llu %llx", -9223372036854775807ll - 1, ~0ull, 0x123456789abcdef0ull)
ROW("-5 4464 65535", "%ld %hd %hu", -5l, 70000, -1)
ROW(sizeof(size_t) == 8 ? "5000000000 44 3.14 7" : "705032704 44 3.14 7", "%zu %hhd %.*f %d", (size_t)5000000000ull, 300, 2, 3.14159f, 7)
ROW("-3 9 255", "%td %jd %hhu", (ptrdiff_t)-3, (intmax_t)9, -1)
ROW("a 65 -7 1", "%c %d %d %d", 'a', (char)65, (short)-7, true)
ROW("0.12 0 2 2", "%.2f %.0f %.0f %.0f", 0.125, 0.5, 1.5, 2.5)
ROW("1.234500 -0.000000 1.234500e+00 1.2345", "%f %f %e %g", 1.2345f, -0.0f, 1.2345f, 1.2345f)
ROW("[    -1.500|1.500     |-00001.500|+2.|1.5E+00]", "[%10.3f|%-10.3f|%010.3f|%+#.0f|%.1E]", -1.5, 1.5, -1.5, 2.0, 1.5)
ROW("100000 1e+06 0.0001 1E-05 1.00000", "%g %g %g %G %#g", 1e5f, 1e6f, 1e-4f, 1e-5f, 1.0)
ROW("340282346638528859811704183484516925440 1.175494e-38", "%.0f %e", 3.40282347e+38f, 1.17549435e-38f)
ROW("0.100000001490116119384765625000", "%.30f", 0.1f)
ROW("0x1.8p+1 0X1.0P-1", "%a %.1A", 3.0, 0.5)
ROW("inf -INF   inf", "%f %F %05g", HUGE_VALF, -HUGE_VALF, HUGE_VALF)
ROW("[one|  two|three |]", "[%s|%5s|%-6s|%s]", "one", "two", "three", "")
ROW("a string longer than eight 5 ab abc", "%s %d %.2s %.*s", "a string longer than eight", 5, "abcdef", 3, "abcdef")
ROW("[   7|7   |  1.50|1.500000]", "[%*d|%*d|%*.*f|%.*f]", 4, 7, -4, 7, 6, 2, 1.5, -1, 1.5)
ROW("%d is text", "%s", "%d is text")
ROW("(null) (nil) 0x10 3", "%s %p %p %d", (const char *)0, (void *)0, (void *)16, 3)
ROW("w wide", "%lc %ls", (wint_t)L'w', L"wide")
ROW("12", "%d%n%d", 1, (int *)8, 2)
ROW("%y 4 %", "%y %d %", 4)
ROW("%d %s", "%d %s")
ROW("<kprintf: width or precision over 1000000> 2", "%2000000000d %d", 1, 2)
ROW("1 2 3 4 5 6 7 8 9 0 a twelve", "%d %d %d %d %d %d %d %d %d %d %c %s", 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 'a', "twelve")
ROW("12345678901 ab   c", "%d%d%d%d%d%d%d%d%d%d%d %.*s %*c", 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, "abc", 3, 'c')
ROW("A format of thirty characters A format of thirty characters A format of thirty characters is 99: s",
    "A format of thirty characters A format of thirty characters A format of thirty characters is 99: %s", "s")
ROW("A format of thirty characters A format of thirty characters A format of thirty characters is 102: 1.500",
    "A format of thirty characters A format of thirty characters A format of thirty characters is 102: %.3f", 1.5)
ROW("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39",
    "%d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d",
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39)
/* clang-format on */

#!/bin/sh
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
use_build "$1"

four() { lines "$1" "$1" "$1" "$1"; }

begin "each Display prints what is new, and nothing appears before it"
run "$program" many_displays
expect_only display "$(four "value 0")" display "$(four "value 1")" display "$(four "value 2")" display

begin "plain printf waits for Display, and gets the prefix"
run "$program" printf_is_held
expect_only "$(seq 0 15 | sed 's/.*/[0, &]: thread &/')"

begin "one Display, called from C, shows all files"
run "$program" three_files
expect_only "[0, 0]: value 1" "[0, 0]: second file" "C 1.5 4" -1 2

begin "Display prints to the FILE it is given"
run "$program" to_a_file
expect_out
expect_err "value 1"

begin "the formats that NVIDIA's gets wrong"
run "$program" hard_cases
expect_only "100% 1" "eight or more 2" "-5000000000 123456789abc" "-3 -4 c" 0000 "   5|2.2" \
    123456789101112 "$(printf %0300d 0)" "(null)" "no arguments"

begin "ids are linear and whole"
run "$program" large_ids
expect_only "[89999, 1]: last" "[23, 63]: last"

begin "restrictions, and return values"
run "$program" restricted
expect_only x x x x x x x x

begin "any buffer size is a minimum"
for size in 0 1 1000003; do
    run "$program" sized "$size" 12 2
    expect_only_numbered 3000 2
done
run KPRINTF_BUFFER_SIZE=64K "$program" sized $((256 * 10000)) 40 1
expect_only_numbered 10000 1

if ! has_ring; then
    begin "an overflow is reported"
    run KPRINTF_BUFFER_SIZE=64K "$program" sized 1 12 2
    expect_message "messages were dropped"
fi

begin "Init twice, End twice, no End, a change of device and a reset"
run "$program" careless
expect_numbered 1 4

begin "Display returns a kernel's error"
run "$program" errors_are_returned
expect_out

end

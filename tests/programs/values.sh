#!/bin/sh
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
use_build "$1"

twice() { printf '%s%s\n' "$1" "$1"; }

begin "arrays of each type, on the device and the host"
run "$program" arrays
expect_only "3 3 3 3 3 3 3 3 3 3 " "$(twice "-128 127 ")" "$(twice "00% ff% ")" okok "$(twice "0 1 ")" \
    "$(twice "-32768 1 ")" "$(twice "65535 1 ")" "$(twice "4294967295 1 ")" "$(twice "-5000000000 1 ")" \
    "$(twice "18446744073709551615 1 ")" "$(twice "0.12 -1.00 ")" "$(twice "1e+300 0.1 ")" \
    "$(twice "2.5 -1 ")" "$(twice "16 0 ")"

begin "a bad array gives an error"
run "$program" bad_arrays
expect_out
expect_equal "$(grep -c "^kprintf: kprintf_array" "$err")" 9

begin "an array of many pieces"
run "$program" long_array 1000000
expect_only_numbered 1 1000000

if has_ring && on_gpu; then
    begin "half and bfloat16, in managed memory"
    run "$program" halves
    expect_only "-1.5 256" -1.5 256
fi

if has_ring; then
    begin "ksnprintf in a kernel"
    run "$program" device_string
    expect_only "Result: 42" "10 1.5 8"

    begin "ksnprintf in a kernel matches glibc"
    run "$program" device_strings_match_glibc "$(scaled 100 1)"
    expect_only "$(scaled 1000000 10000) match"

    begin "kprintf_to keeps whole messages, and counts what did not fit"
    run "$program" own_buffer 8000 300
    expect_numbered 8 1
    expect_err 2400
    run "$program" own_buffer 47 10
    expect_equal "$("$tools/count-lines" 8 <"$out")" "3 0"
    expect_err 80
fi

threads=$(if has_ring; then scaled 100000 1000; else echo 250; fi)
begin "a sink gets everything, on the thread that synchronises"
run "$program" sink "$threads" 100
expect_out
expect_numbered "$threads" 100 "$err"

begin "a sink may call CUDA and kprintf"
run "$program" sink_that_calls_back
expect_out "0 9" "from the sink" "0 3"
expect_err "0 0" "0 1" "host 2"

begin "a sink may wait for a lock that another synchronising thread holds"
run "$program" sink_that_needs_a_lock
expect_only_numbered 1 2

begin "KPRINTF_OUTPUT names stderr, or a file to append to"
run KPRINTF_OUTPUT=STDERR "$program" long_array 2
expect_err "0 0" "0 1"
echo old >"$work/rank 7 100%s%.log"
run KPRINTF_OUTPUT="$work/rank %r 100%s%%.log" SLURM_PROCID=7 "$program" long_array 1
expect_only
expect_equal "$(cat "$work/rank 7 100%s%.log")" "$(lines old "0 0")"
run KPRINTF_OUTPUT="$work/pid-%p" "$program" long_array 1
expect_equal "$(cat "$work"/pid-[0-9]*)" "0 0"

begin "an unwritable path is reported once, and the text goes to stdout"
run KPRINTF_OUTPUT=/nonexistent/log "$program" unwritable
expect_numbered 250 200
expect_message /nonexistent/log

begin "a full disk is reported once"
run KPRINTF_OUTPUT=/dev/full "$program" unwritable
expect_message "No space left"

begin "a closed pipe is reported once"
{
    limited KPRINTF_ROUTE=buffer "$program" unwritable 2>"$err"
    echo "$?" >"$out"
} | true
expect_out 0
expect_message "Broken pipe"

[ "$platform-$variant" = asan-native ] || end
if command -v mpirun >/dev/null; then
    begin "four MPI ranks append whole lines to one file"
    run KPRINTF_OUTPUT="$work/ranks" mpirun --allow-run-as-root --oversubscribe -n 4 "$program" ranks 300
    expect_numbered 4 300 "$work/ranks"
    run KPRINTF_OUTPUT="$work/rank-%r" mpirun --allow-run-as-root --oversubscribe -n 4 "$program" ranks 1
    expect_equal "$(cat "$work"/rank-[0-3])" "$(lines "0 0" "1 0" "2 0" "3 0")"
else
    skip "MPI ranks: install mpirun (openmpi-bin)"
fi

end

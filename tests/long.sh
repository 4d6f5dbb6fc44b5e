#!/bin/sh
# The tests that take minutes. They use the GPU if there is one, and otherwise the stand-in.
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
export TEST_SECONDS=400
if has_gpu; then platform=gpu; else platform=cpu; fi
programs=build/$platform-native
subject="long tests on $platform"

# Usage: stall ROUTE. Nothing reads the pipe for 30 s.
stall() {
    limited KPRINTF_ROUTE="$1" KPRINTF_BUFFER_SIZE=1M "$programs/flushing" numbered 10000 200 2>"$work/$1.err" |
        { sleep 30 && "$tools/count-lines" 10000; } >"$work/$1"
}

begin "a reader that stalls for 30 s loses nothing, on either route"
stall native &
stall buffer
wait
expect_equal "$(cat "$work/native" "$work/buffer" "$work/native.err" "$work/buffer.err")" "$(lines "2000000 0" "2000000 0")"

# Usage: soak SETTING LINES. Leaves the peak memory, in kB, in $peak.
soak() {
    from=$(date +%s%N)
    limited "$1" "$programs/flushing" soak 100000 $(($2 / 100000)) 2>"$err" | "$tools/count-lines" 100000 >"$out"
    expect_out "$2 0"
    peak=$(tail -n 1 "$err")
    echo "$1, $2 lines: $((($(date +%s%N) - from) / 1000000)) ms, peak $peak kB"
}

# Usage: expect_flat_memory SETTING LINES SLACK-IN-KB
expect_flat_memory() {
    begin "a soak of $2 lines with $1 loses none, in the memory that a tenth of them takes"
    soak "$1" $(($2 / 10))
    small=$peak
    soak "$1" "$2"
    expect test "$peak" -le $((small + $3))
}

expect_flat_memory KPRINTF_ROUTE=buffer "$(scaled 1000000000 20000000)" 16384

if on_gpu; then
    FILE_BLOCKS=8000000 # the held text's temporary file
    expect_flat_memory KPRINTF_ORDER=thread 100000000 65536
    FILE_BLOCKS=

    begin "a 10 GB array prints in little host memory"
    run "$programs/values" huge_array 10000
    expect_out 7
    expect test "$(cat "$err")" -le 500000
else
    skip "the memory of held text and of a 10 GB array: there is no GPU"
fi

begin "a refused width takes no time or memory"
on_gpu && memory=unlimited || memory=1000000
TEST_SECONDS=10 run sh -c 'ulimit -v "$0" && exec "$@"' "$memory" "$programs/text" wide_fields 2000000000 1
expect_equal "$(uniq <"$out")" "<kprintf: width or precision over 1000000>"

has_tool() { on_gpu && command -v "$1" >/dev/null; }

if has_tool ncu; then
    for route in native buffer; do
        begin "a program that fills its ring finishes under ncu's replay, on the $route route"
        run KPRINTF_ROUTE=$route KPRINTF_BUFFER_SIZE=64K ncu --clock-control none --section SpeedOfLight \
            --log-file "$work/log" "$programs/flushing" numbered 1000 20
        expect grep -q "print_numbered.*passes" "$work/log"
        expect grep -qx "[0-9]* 19" "$out"
    done
else
    skip "ncu: needs it, and a GPU"
fi

if has_tool cuda-gdb; then
    begin "a program finishes under cuda-gdb, after a stop in its kernel"
    run cuda-gdb -batch -ex "set cuda break_on_launch application" \
        -ex "run numbered 250 100 >$work/text" -ex continue "$programs/flushing"
    expect grep -q "Switching focus to CUDA kernel" "$out"
    expect grep -q "exited normally" "$out"
    expect_numbered 250 100 "$work/text"
else
    skip "cuda-gdb: needs it, and a GPU"
fi

if has_tool compute-sanitizer; then
    # The scenarios that do no wrong on purpose.
    while read -r program scenario; do
        begin "compute-sanitizer: $program $scenario"
        # shellcheck disable=SC2086
        run compute-sanitizer --leak-check no --error-exitcode 9 --log-file "$work/log" build/gpu-$program $scenario </dev/null
        expect grep -q "ERROR SUMMARY: 0 errors" "$work/log"
        [ -z "$problems" ] || head -n 12 "$work/log"
    done <<EOF
native/conformance
native/text mismatched
native/text built_formats
native/text long_string 70000 4 0
native/flushing flush_points
native/flushing query_and_callback
native/flushing divergent 2000 20
native/flushing two_streams 250 40
native/flushing host_threads 20
native/lifecycle several_files
native/lifecycle any_order
native/lifecycle reset_elsewhere 0
native/cuprintf hard_cases
native/cuprintf careless
native/values arrays
native/values device_strings_match_glibc 1
native/values own_buffer 47 10
native/values sink 250 100
sm_10/flushing divergent 2000 20
sm_11/flushing divergent 2000 20
EOF
else
    skip "compute-sanitizer: needs it, and a GPU"
fi

end

#!/bin/sh
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
use_build "$1"

begin "a reset prints"
run "$program" reset_only
expect_only "Hello thread 0, f=1.234500"

begin "exit prints"
run "$program" no_call
expect_only "Hello thread 0, f=1.234500"

begin "text has appeared at each flush point"
run "$program" flush_points
expect_only 1 device 2 stream 3 event 4 copy 5 flush 6 end

if has_ring; then
    begin "text has appeared after a query and before a callback"
    run "$program" query_and_callback
    expect_only 1 query 2 callback
fi

rounds=$(scaled 1000 200)
begin "$rounds rounds of launch and flush"
run KPRINTF_BUFFER_SIZE="$(scaled 16M 1M)" "$program" rounds "$rounds"
expect_only_numbered 4 "$rounds"

# Each thread's lines must be its first ones, and the count must account for the rest.
expect_overflow() {
    counted=$("$tools/count-lines" "$1" <"$out")
    dropped=$(dropped_count)
    expect_message KPRINTF_BUFFER_SIZE
    expect_equal "${counted#* }" 0
    expect test "${counted% *}" -gt 100
    if [ "$variant" = sm_10 ]; then
        expect grep -q "at least" "$err"
        expect test "$dropped" -gt 0 -a $((${counted% *} + dropped)) -le $(($1 * $2))
    else
        expect_equal $((${counted% *} + dropped)) $(($1 * $2))
    fi
}

if has_ring; then
    threads=$(scaled 1000000 100000)
    begin "$threads threads print a line each"
    run "$program" numbered "$threads" 1
    expect_only_numbered "$threads" 1

    begin "a small ring loses nothing"
    run KPRINTF_BUFFER_SIZE=64K "$program" numbered "$(scaled 10000 1000)" 50
    expect_only_numbered "$(scaled 10000 1000)" 50

    begin "two streams print past the native budget"
    run "$program" two_streams "$(scaled 5000 250)" 40
    expect_only_numbered "$(scaled 10000 500)" 40
else
    begin "an overflow is reported with its count"
    run KPRINTF_BUFFER_SIZE="$(scaled 16M 1M)" "$program" numbered "$(scaled 1000000 100000)" 1
    expect_overflow "$(scaled 1000000 100000)" 1

    begin "an overflow keeps each thread's oldest lines"
    run KPRINTF_BUFFER_SIZE=1M "$program" numbered 250 200
    expect_overflow 250 200
fi

if has_ring && on_gpu; then
    begin "20 million lines from one launch"
    run "$program" numbered 200000 100
    expect_only_numbered 200000 100
fi

begin "one thread prints many lines"
run "$program" numbered 1 20000
expect_only_numbered 1 20000

begin "divergent lanes"
run STANDIN_WARPS=1 KPRINTF_FIFO_SIZE=64K "$program" divergent "$(scaled 2000 100)" 20
expect_only_numbered "$(scaled 2000 100)" 20

begin "launches of different shapes, in which few threads print"
run "$program" shapes
expect_only_numbered 10 3

begin "host threads, streams and devices"
run KPRINTF_BUFFER_SIZE=4M "$program" host_threads 40
expect_only_numbered 400 200

begin "thread order makes lines whole"
blocks=$(scaled 100 40)
run KPRINTF_ORDER=thread "$program" line_in_parts "$blocks" 100
awk -v blocks="$blocks" 'BEGIN {
    for (i = 0; i < blocks * 100; i++) print "block " int(i / 100) " thread " i % 100 " done"
    print "block 0 thread 0 done" }' >"$work/expected"
expect cmp -s "$out" "$work/expected"

if has_ring; then
    begin "thread order holds when the text goes through a temporary file"
    run KPRINTF_ORDER=thread "$program" numbered "$(scaled 50000 1000)" 100
    expect_only_numbered "$(scaled 50000 1000)" 100
    expect sort -c -s -n -k 1,1 "$out"

    begin "an unusable TMPDIR loses nothing"
    run TMPDIR=/nonexistent KPRINTF_ORDER=thread "$program" numbered "$(scaled 50000 1000)" 100
    expect_numbered "$(scaled 50000 1000)" 100
    expect_message "temporary file in /nonexistent"
fi

begin "filters and the prefix use linear ids"
run KPRINTF_PREFIX=ON KPRINTF_ORDER=thread KPRINTF_BLOCK='1, 89999' KPRINTF_THREAD=0-1,5 "$program" places
expect_only "[1, 0]: 1,0,0 0,0,0" "[1, 1]: 1,0,0 1,0,0" "[1, 5]: 1,0,0 1,0,2" \
    "[89999, 0]: 299,299,0 0,0,0" "[89999, 1]: 299,299,0 1,0,0" "[89999, 5]: 299,299,0 1,0,2"

begin "a filter alone"
run KPRINTF_BLOCK=1 KPRINTF_THREAD=2 "$program" numbered 1000 2
expect_only "252 0" "252 1"

begin "the prefix has the rank"
run KPRINTF_PREFIX=1 SLURM_PROCID=0 RANK=3 "$program" no_call
expect_only "[rank 3] [0, 0]: Hello thread 0, f=1.234500"

begin "a bad setting gets one message and loses nothing"
for setting in ROUTE FIFO_SIZE BUFFER_SIZE PREFIX BLOCK THREAD ORDER; do
    run "KPRINTF_$setting=%s%n" "$program" no_call
    expect_out "Hello thread 0, f=1.234500"
    expect_message "KPRINTF_$setting=%s%n; it accepts"
done

end

#!/bin/sh
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
use_build "$1"

# A trap, an illegal address, an assertion, and a write outside shared memory.
if ! on_gpu; then faults=0; elif has_ring; then faults="0 1 2 3"; else faults="0 1 3"; fi

for fault in $faults; do
    begin "lines before fault $fault"
    run "$program" fault "$fault"
    if has_ring; then
        expect_out "before the fault 1" synchronised
        expect_equal "$(grep kprintf: "$err")" ""
    else
        expect_message "failed.*output was lost"
    fi
    has_ring || continue

    begin "every completed call arrives after fault $fault"
    blocks=$(scaled 200 8)
    run "$program" fault_amid_printing "$fault" "$blocks" 200 3>"$work/completed"
    counted=$("$tools/count-lines" $((blocks * 128)) "$work/completed" <"$out")
    expect_equal "${counted#* }" 0
    expect test "${counted% *}" -gt 100
done

begin "a failed launch is reported once"
run "$program" bad_launch
expect_message "launch failed: invalid"

for garbage in 0 255; do
    begin "the records after overwritten ones arrive (garbage: $garbage)"
    run KPRINTF_ROUTE=buffer "$program" overwritten 8 "$garbage"
    expect_out "0 0" "0 3" "0 4" "0 5" "0 6" "0 7" "0 8"
    expect_message "bytes of the print buffer were overwritten"
done

if [ "$platform" = asan ] && [ "$variant" != buffered ]; then
    # Either nothing is lost, or there is exactly one message.
    begin "each allocation and CUDA call fails in turn"
    for order in arrival thread; do
        call=0
        while call=$((call + 1)); do
            run STANDIN_FAIL="$call" KPRINTF_ORDER=$order KPRINTF_BUFFER_SIZE=1M "$program" survive
            grep -q "^stand-in: failing" "$err" || break
            case $(grep -c "^kprintf: " "$err") in
            0) expect_numbered 50 102 ;;
            1) ;;
            *) fail "several messages when call $call fails" ;;
            esac
        done
        expect test "$call" -gt 20
    done
fi

has_ring || end

begin "a fault with no sync after it"
run "$program" fault_then_exit 0
expect_out "before the fault 1"

begin "lines show within 2 s of a hang, through a pipe"
limited "$program" hang 2>"$err" | cat >"$out"
expect_out first "second 4"

begin "exit does not wait for ever for a silent kernel"
run "$program" exit_while_running
expect_out first "second 4"
expect_message "still running"

begin "a ring blocked by damage gets going again"
run KPRINTF_ROUTE=buffer KPRINTF_BUFFER_SIZE=64K "$program" overwritten 5000 255
expect_equal "$("$tools/count-lines" 1 <"$out")" "4999 1"
expect_message overwritten

begin "positions pass 2^32"
run KPRINTF_ROUTE=buffer KPRINTF_BUFFER_SIZE=64K "$program" past_32_bits
expect_only_numbered 250 400

begin "writers give up on a silent host, count the loss, and go on afterwards"
TEST_SECONDS=200 run KPRINTF_ROUTE=buffer KPRINTF_BUFFER_SIZE=64K "$program" silent_host
counted=$("$tools/count-lines" 250 <"$out")
expect_equal "$(dropped_count)" $((50000 - ${counted% *}))
expect_message "host was stopped"

end

#!/bin/sh
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
use_build "$1"

begin "several files share one state"
run "$program" several_files
expect_only_numbered 1 30

if on_gpu; then
    begin "a printf macro before the include is left to the host"
    run "$program" macro_before
    expect_out "0 0"
    expect_err "the host's macro"
fi

begin "the explicit calls work without hooks"
run "$program" explicit_calls
expect_only "0 0" flushed

begin "a kernel that nothing has bound"
run "$program" never_set_up
if has_ring; then expect_only "0 0"; else expect_message "at least 1 messages were dropped"; fi

begin "init, flush, end and reset in any order"
run "$program" any_order
expect_only_numbered 1 6

threads=$(if has_ring; then scaled 10000 1000; else echo 250; fi)
begin "the FIFO is in use before kprintf can raise it"
run "$program" fifo_taken "$threads" 40
expect_only_numbered "$threads" 40

begin "the program's pending error is kept"
run "$program" pending_error
expect_only "0 0"

begin "printing goes on after a reset in another file"
run "$program" reset_elsewhere 1
expect_only_numbered 250 120

begin "a reset in another file, with lines waiting"
run "$program" reset_elsewhere 0
if has_ring; then expect_only_numbered 250 120; else expect grep -q "reset.*destroyed the print buffer" "$err"; fi

for scenario in sync_elsewhere exit_from_thread; do
    begin "each line once: $scenario"
    run "$program" "$scenario"
    expect_only_numbered 250 40
done

# The child abandons its copy of the parent's buffers.
begin "a forked child prints nothing again"
run ASAN_OPTIONS=detect_leaks=0 "$program" forked
expect_only_numbered 250 40

begin "a later exit handler prints"
run "$program" print_in_exit_handler
expect_only_numbered 1 2

end

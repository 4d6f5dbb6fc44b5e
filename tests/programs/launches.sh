#!/bin/sh
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
use_build "$1"

begin "graph capture and replay"
run "$program" graph
awk -v to="$work/replay" '/replayed/ { round++; next } { print > (to round + 0) }' "$out"
for round in 0 1 2; do
    expect_only_numbered 250 40 "$work/replay$round"
done

begin "a cooperative launch"
run KPRINTF_BUFFER_SIZE=64K "$program" cooperative
expect_only_numbered 5000 100

for scenario in by_function extended; do
    begin "launched $scenario"
    run KPRINTF_PREFIX=1 "$program" "$scenario"
    sed -n 's/^\[0, [0-9]*\]: //p' "$out" >"$work/text"
    expect_only_numbered 250 40 "$work/text"
done

begin "dynamic parallelism"
run "$program" nested
expect_only_numbered 1000 40

begin "a device function in another file"
run "$program" linked
expect_only_numbered 1024 40

end

#!/bin/sh
# One row of the matrix: builds the conformance table for a target, and runs it if the GPU can.
# shellcheck source=tests/matrix/common.sh
. "${srcdir:-.}/tests/matrix/common.sh"
source=$tests/programs/conformance.cu

begin "$1"
case $1 in
sm_1[0-3])
    if [ "$1" = sm_10 ]; then route="buffer, no atomics"; else route="buffer"; fi
    ptx=$work/table.o.ptx
    compile_for 0 "$1" "$work/table.o" "$source"
    expect grep -q "^.target $1" "$ptx"
    expect_equal "$(grep -c vprintf "$ptx")" 0
    if [ "$1" = sm_10 ]; then expect_equal "$(grep -c '\batom\.' "$ptx")" 0; else expect grep -q '\batom\.' "$ptx"; fi
    if [ "$1" != sm_13 ]; then expect_equal "$(grep -c '\bst\..*f64' "$ptx")" 0; fi
    ;;
*)
    route="native, with the ring"
    compile_for 0 "$1" "$work/table.o" --keep --keep-dir "$work" "$source"
    for ptx in "$work"/*.ptx; do
        expect_intercepted "$ptx"
    done
    ;;
esac
run_nvcc -o "$work/table" "$work/table.o"
built=$problems

if [ -z "$gpu" ]; then
    result="run skipped: no GPU"
elif [ "${1#sm_}" -gt "$gpu" ]; then
    result="run skipped: newer than the GPU"
else
    expect_conformance "$work/table"
    result=run
fi
if [ -n "$built" ]; then result="NOT BUILT"; else result="compiled, assembled, ${problems:+FAILED when }$result"; fi
printf '%-7s %-22s %s\n' "$1" "$route" "$result"
end

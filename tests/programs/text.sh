#!/bin/sh
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
use_build "$1"

case $variant in sm_1[0-2]) doubles=0 ;; *) doubles=1 ;; esac
case $variant in sm_10) samples=200 ;; *) samples=$(scaled 3000 1000) ;; esac

for typed in 0 1; do
    begin "random conversions match glibc (typed: $typed)"
    run "$program" random_formats "$samples" "$doubles" "$typed"
    expect test -s "$out"
    expect_equal "$(diff "$out" "$err" | head -n 8)" ""
done

begin "kprintf prints the true value of a mismatched argument"
run "$program" mismatched
expect_only "f = 1.2345, next 7" "1 2 3" "5000000000 -1 3 4 5" "0x10 16" "1 and %s, %*d" 1 "1 5"

begin "printf returns the number of arguments"
run "$program" return_values
expect_only "1 2" 4

begin "a null character or string is diverted, and a long string is not"
run "$program" values_choose_the_route
expect_equal "$(tr '\0' @ <"$out")" "$(lines "1 2.0 c 3 xx" "1 2.0 @ 3 xx" "1 2.0 c 3 (null)" "1 2.0 c 3 $(printf '%300s' '' | tr ' ' x)")"
if [ "$variant" = native ]; then routes=1001; else routes=0000; fi
expect_equal "$(cat "$err")" "$routes"

begin "formats built at run time"
run KPRINTF_ORDER=thread STANDIN_WARPS=1 "$program" built_formats
expect_only "a 0 x0" "b 0 x0" "c 1 x1" "d 1 x1"

for as_format in 0 1; do
    begin "a text of 70,000 characters (as the format: $as_format)"
    run "$program" long_string 70000 1 "$as_format"
    expect cmp -s "$out" "$err"
done

if has_ring; then
    begin "messages longer than the buffer arrive whole"
    run KPRINTF_BUFFER_SIZE=64K KPRINTF_ORDER=thread STANDIN_WARPS=1 "$program" long_string 200000 4 0
    expect cmp -s "$out" "$err"

    begin "a message longer than the default buffer"
    run "$program" long_string "$(scaled 20000000 2000000)" 1 0
    expect cmp -s "$out" "$err"

    begin "lengths around the end of a record"
    for length in 32701 32702 32703 32710 32711 32715 32716 65466; do
        run "$program" long_string "$length" 1 0
        expect cmp -s "$out" "$err"
    done
else
    begin "a message longer than the buffer is reported"
    run KPRINTF_BUFFER_SIZE=64K "$program" long_string 70000 1 0
    expect grep -q "^kprintf: .*[12] messages were dropped" "$err"
fi

begin "the widest fields print, and wider ones are refused"
run "$program" wide_fields 1000000 2
expect_equal "$(wc -c <"$out")" 64000064
run "$program" wide_fields 1000001 1
expect_equal "$(uniq -c <"$out" | tr -s ' ')" " 32 <kprintf: width or precision over 1000000>"

end

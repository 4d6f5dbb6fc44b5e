#!/bin/sh
# The benchmark's tables and chart, from made-up figures. It needs no GPU.
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"

bench=$(cd "$tests/bench" && pwd)
cd "$work" || exit
lines "floor|write|0.25" "floor|bus|0.02" "floor|temporary|0.5" "ours|theirs|2|10|ok" >values.txt
lines "registers 24" >costs-native.txt
lines "registers 32" >costs-kprintf.txt
lines "native printf ints 1000000 1 file 600 300 16000000 700 ok" \
    "buffer printf ints 1000000 1 file 9 3 16000000 150 ok" \
    "buffer printf ints 1000000 1 file 6 1 16000000 150 ok" \
    "buffer printf ints 1000000 1 file 5 2 16000000 150 ok" \
    "default printf ints 1000000 1 file 20 4 16000000 200 ok" >print.txt

report() { run_for_status "$1" awk -f "$bench/report.awk" values.txt print.txt costs-native.txt costs-kprintf.txt; }

begin "the tables give medians, ratios and floors"
report 0
expect grep -qxF "| buffer | printf | ints | 1 M | 600 | 6 | 100× | 2 | 150× | 4 | 150 |" "$out"
expect grep -qxF "| ours | 2 | theirs | 10 | 5× |" "$out"
expect grep -qxF "| registers | 24 | 32 |" "$out"

begin "the chart gives the speed-up"
run awk -f "$bench/chart.awk" print.txt
expect grep -qF ">30×<" "$out"

begin "wrong output fails the benchmark"
lines "default printf ints 1000000 1 file 20 4 16000000 200 WRONG" >>print.txt
report 1
expect grep -q "^wrong: default" "$out"

end

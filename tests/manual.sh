#!/bin/sh
# Compiles each CUDA and C example in the manual. Where a text block follows one, it is its output.
# shellcheck source=tests/matrix/common.sh
. "${srcdir:-.}/tests/matrix/common.sh"

awk -v to="$work" '
    FNR == 1 { page = FILENAME; sub(/.*\//, "", page); example = "" }
    /^```cuda$/ || /^\.EX$/ { example = to "/" page "-" FNR; file = example ".cu"; next }
    /^```text$/ && example { file = example ".out"; example = ""; next }
    /^```/ || /^\.EE$/ { file = ""; next }
    /^#/ && !file { example = "" }
    file { if (page ~ /\.3$/) gsub(/\\e/, "\\"); print > file }
' "$srcdir/README.md" "$srcdir"/docs/*.md "$srcdir/docs/kprintf.3"

has_gpu || skip "running the examples: there is no GPU"
for example in "$work"/*.cu; do
    begin "$(basename "$example" .cu)"
    if [ -f "${example%.cu}.out" ]; then link=-link; else link=-c; fi
    run_nvcc -arch="$own" "$link" -o "$work/example" "$example"
    expect_no_err
    if has_gpu && [ "$link" = -link ]; then
        run "$work/example"
        expect_only "$(cat "${example%.cu}.out")"
    fi
done

end

#!/bin/sh
# The compiler options that change how printf or a launch is built.
# shellcheck source=tests/matrix/common.sh
. "${srcdir:-.}/tests/matrix/common.sh"

while read -r options; do
    begin "$options"
    # shellcheck disable=SC2086
    expect_kernel_works $options </dev/null
done <<EOF
-G
-rdc=true
--default-stream per-thread
-cudart shared
-O3 -D_FORTIFY_SOURCE=2 --use_fast_math
-maxrregcount=24
$(standards)
EOF

for options in "-x cu" "-x c++" "-x cu --default-stream per-thread" "-x c++ --default-stream per-thread"; do
    begin "each launch, sync and blocking copy goes to its hook with $options"
    # shellcheck disable=SC2086
    run_nvcc $options -O2 -Xcompiler -ffunction-sections -c -o "$work/hooked.o" "$tests/matrix/hooked.cu"
    run objdump -r -j .text.make_each_call "$work/hooked.o"
    expect_equal "$(grep -c ' kprintf_.*_cuda' "$out")" "$(grep -c '^    cuda' "$tests/matrix/hooked.cu")"
done

if has_gpu; then
    for options in -G -rdc=true --default-stream=per-thread -maxrregcount=24; do
        begin "the conformance table with $options"
        run_nvcc -arch="$own" "$options" -o "$work/table" "$tests/programs/conformance.cu"
        expect_conformance "$work/table"
    done
else
    skip "running the programs built with these options: there is no GPU"
fi

end

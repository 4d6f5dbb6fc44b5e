#!/bin/sh
# clang as the CUDA compiler: for compute 2.0 to 3.5, which no toolkit at hand assembles, and for a
# whole program. CLANG names it, and CLANG_CUDA a toolkit that it knows.
# shellcheck source=tests/matrix/common.sh
. "${srcdir:-.}/tests/matrix/common.sh"

if [ -z "$CLANG" ] || [ -z "$CLANG_CUDA" ]; then
    skip "sm_20 to sm_35, and clang: run tests/matrix/other-compilers"
    end
fi

run_clang() {
    run "$CLANG" -x cuda --cuda-path="$CLANG_CUDA" --no-cuda-version-check -O2 -Wall -Wextra -Werror \
        -Ibuild/include "$@"
}

libdevice=$CLANG_CUDA/nvvm/libdevice/libdevice.10.bc # clang does not look for it below sm_30
for target in sm_20 sm_21 sm_30 sm_32 sm_35; do
    begin "$target"
    ptx=build/matrix/$target.ptx
    run_clang --cuda-gpu-arch="$target" --cuda-device-only --cuda-feature=+ptx63 \
        -nocudalib -Xclang -target-sdk-version=12.0 -Xclang -mlink-builtin-bitcode -Xclang "$libdevice" \
        -S -o "$ptx" "$tests/programs/conformance.cu"
    expect grep -q "^.target $target" "$ptx"
    expect_intercepted "$ptx"
    expect grep -q '^.visible .global.*kprintf_this_file' "$ptx"
    expect grep -q 'vote.*ballot' "$ptx"
    # A newer target can run it, and so its assembler checks it.
    run "$CLANG_CUDA/bin/ptxas" -arch=sm_50 -o "$work/table.cubin" "$ptx"
    run "$CLANG_CUDA/bin/fatbinary" -64 --create "$work/table.fatbin" --image3="kind=ptx,sm=${target#sm_},file=$ptx"
    run_clang --cuda-host-only -Xclang -fcuda-include-gpubinary -Xclang "$work/table.fatbin" \
        -o "build/matrix/$target-table" "$tests/programs/conformance.cu" -L"$CLANG_CUDA/lib64" -lcudart_static
    result="run skipped: no GPU"
    if has_gpu; then expect_conformance "build/matrix/$target-table" && result=run; fi
    [ -n "$problems" ] || printf '%-7s %-22s %s\n' "$target" "native, with the ring" "compiled by clang, assembled as sm_50, $result"
done

begin "a whole program"
run_clang --cuda-gpu-arch=sm_75 --cuda-include-ptx=sm_75 -o build/matrix/clang-table "$tests/programs/conformance.cu" \
    -L"$CLANG_CUDA/lib64" -lcudart_static
expect test -x build/matrix/clang-table
if has_gpu; then expect_conformance build/matrix/clang-table; fi

begin "clang as nvcc's host compiler"
run "$NVCC" -ccbin "$CLANG" -Wno-deprecated-gpu-targets -O2 -Xcompiler -Wall,-Wextra,-Werror -Ibuild/include \
    -o build/matrix/clang-host-table "$tests/programs/conformance.cu"
expect test -x build/matrix/clang-host-table
if has_gpu; then expect_conformance build/matrix/clang-host-table; fi

end

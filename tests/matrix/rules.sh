#!/bin/sh
# The language rules, the controls that show the matrix can fail, and the messages of the compiler.
# shellcheck source=tests/matrix/common.sh
. "${srcdir:-.}/tests/matrix/common.sh"
warning_flags=${flags%% -Werror*}" -Ibuild/include"

kernel_with() {
    printf '#include <kprintf.h>\n__global__ void kernel(char *text, double d) { %s; }\n' "$1" >"$work/kernel.cu"
}

# Leaves the compiler's verdict in $status.
try_for() {
    # shellcheck disable=SC2086
    limited "$tests/tools/nvcc-for" "$1" "$work/kernel.o" "$NVCC" $warning_flags "$work/kernel.cu" >"$err" 2>&1
    status=$?
}

begin "control: sm_11 code labelled sm_10 is refused"
kernel_with 'printf("%d\n", 1)'
export LABEL=sm_10
try_for sm_11
unset LABEL
expect test "$status" -ne 0
expect grep -q "atom.*requires.*sm_11" "$err"

begin "a double is narrowed before it is stored below sm_13, and not on sm_13"
kernel_with 'printf("%f\n", d)'
try_for sm_12
expect grep -q 'cvt\.rn\.f32\.f64' "$work/kernel.o.ptx"
try_for sm_13
expect_equal "$status $(grep -c 'cvt\.rn\.f32\.f64' "$work/kernel.o.ptx")" "0 0"

begin "ksnprintf on 1.x is an error that names 2.0"
kernel_with 'ksnprintf(text, 4, "%f", d)'
try_for sm_13
expect test "$status" -ne 0
expect grep -q "ksnprintf_needs_compute_2_0" "$err"

begin "a wrong conversion gets a warning from kprintf, and still from printf"
for call in 'kprintf("f = %d, next %d\n", 1.2345f, 7)' 'kprintf("%u %u %u\n", 1ull, 2ull, 3ull)' 'printf("%d\n", d)'; do
    kernel_with "$call"
    try_for "$oldest"
    expect_equal "$status" 0
    expect grep -q "warning.*format" "$err"
done

begin "only a file that calls ksnprintf has the formatter, and KPRINTF_DISABLE leaves no call"
kernel_with 'printf("%f\n", d); kprintf("%s\n", text)'
run_nvcc -ptx -o "$work/kernel.ptx" "$work/kernel.cu"
expect_equal "$(grep -c put_any_double "$work/kernel.ptx")" 0
run_nvcc -ptx -DKPRINTF_DISABLE -o "$work/kernel.ptx" "$work/kernel.cu"
expect_equal "$(grep -c '\bcall\|\bst\.local' "$work/kernel.ptx")" 0
kernel_with 'ksnprintf(text, 4, "%f", d)'
run_nvcc -ptx -o "$work/kernel.ptx" "$work/kernel.cu"
expect grep -q put_any_double "$work/kernel.ptx"

begin "the compiler plans a literal format, and a kernel loads none of it"
loads_in_kernel() {
    kernel_with "$1"
    run_nvcc -ptx -o "$work/kernel.ptx" "$work/kernel.cu"
    loads=$(sed -n '/\.entry/,/^}/p' "$work/kernel.ptx" | grep -c 'ld\..*[us]8')
}
loads_in_kernel "printf(\"x = %8.3f %s\", d, text); kprintf(\"$(printf '%97s' '')%g\", d)"
expect_equal "$loads" 0
loads_in_kernel 'printf(text, d)'
expect test "$loads" -gt 0

begin 'inside extern "C"'
printf 'extern "C" {\n#include <cuPrintf.cu>\n__global__ void kernel() { kprintf("%%d", 1); cuPrintf("a"); }\n}\n' >"$work/kernel.cu"
run_nvcc -c -o "$work/kernel.o" "$work/kernel.cu"
expect_no_err

begin "NVRTC compiles it, with no system header"
run_nvcc -o "$work/nvrtc" "$tests/tools/nvrtc.c" -lnvrtc
if [ -z "$problems" ]; then
    kernel_with 'printf("%f", d); kprintf("%f", d); ksnprintf(text, 4, "%f", d); kprintf_to(text, 64, "%f", d)'
    run LD_LIBRARY_PATH="$(dirname "$(command -v "$NVCC")")/../lib64:$LD_LIBRARY_PATH" "$work/nvrtc" -Ibuild/include <"$work/kernel.cu"
    expect_intercepted "$out"
    expect_no_err
elif grep -q 'nvrtc.h: No such file' "$err"; then
    name=
    skip "NVRTC: this toolkit has none"
fi

strict="-fsyntax-only -pedantic-errors -Wall -Wextra -Wshadow -Werror -I$tests/standin -I$srcdir/include -I$srcdir/compat"
echo '#include <cuPrintf.cuh>' >"$work/header.c"

# shellcheck disable=SC2086
{
    begin "the host side is C99"
    run "$CC" -std=c99 $strict -Wstrict-prototypes -Wmissing-prototypes "$work/header.c"
    expect_no_err

    begin "the host side has no warning at any level of optimisation"
    printf 'int use(char *to) { return ksnprintf(to, 4, "%%f", 1.5) + kprintf("%%s", to); }\n' >>"$work/header.c"
    for level in -O1 -O3 -Os; do
        run "$CC" $level ${strict#-fsyntax-only} -c -o "$work/header.o" "$work/header.c"
        expect_no_err
    done

    begin "every engine is C++98, with long long and variadic macros"
    for arch in 100 110 130 200; do
        run "$CXX" -std=c++98 $strict -Wno-long-long -Wno-variadic-macros -Wno-unknown-pragmas -DKPRINTF_ARCH=$arch \
            -DCUDART_VERSION=4000 -include cuda_runtime.h -x c++ "$work/header.c"
        expect_no_err
    done

    begin "a part that is included directly says what to include"
    run_for_status 1 "$CC" -fsyntax-only "$srcdir/include/kprintf/record.h"
    expect grep -q "Include <kprintf.h>" "$err"
}

end

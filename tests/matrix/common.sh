# shellcheck shell=sh
# What the matrix's scripts share.
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"

TEST_SECONDS=200
flags="$NVCCFLAGS -Wno-deprecated-gpu-targets -Werror all-warnings -Ibuild/include"
for warning in $WARNINGS; do
    flags="$flags -Xcompiler $warning"
done
listed=$("$NVCC" --list-gpu-arch | sed -n 's/^compute_//p' | sort -n)
oldest=sm_$(lines "$listed" | head -n 1)
gpu=$(cut -d ' ' -f 1 build/gpu)
own=${gpu:+sm_$gpu}
own=${own:-$oldest}

standards() { "$NVCC" --help | sed -n 's/^--std {\([^}]*\)}.*/\1/p' | tr '|' '\n' | sed 's/^/-std=/'; }

# shellcheck disable=SC2086
run_nvcc() { run "$NVCC" $flags "$@"; }

# Usage: compile_for STATUS TARGET OBJECT ARGUMENT...
# shellcheck disable=SC2086
compile_for() {
    wanted=$1 target=$2 object=$3
    shift 3
    run_for_status "$wanted" "$tests/tools/nvcc-for" "$target" "$object" "$NVCC" $flags "$@"
}

# The program, built from conformance.cu, prints the table.
expect_conformance() {
    run "$1" expected
    mv "$out" "$work/expected"
    run "$1"
    expect_only "$(cat "$work/expected")"
}

# Some kernel in the PTX calls us, and none calls the driver's printf itself.
expect_intercepted() {
    expect grep -q 'call.*kprintf.*_route\|^[[:space:]]*_Z.*kprintf.*_route.*,' "$1"
    expect_equal "$(grep 'vprintf,' "$1" | grep -vc 'call (result)')" 0
}

export TEST_SECONDS own

# Builds kernel.cu with the options, and runs it if there is a GPU.
expect_kernel_works() {
    rm -f "$work"/*.ptx
    run_nvcc -arch="$own" --keep --keep-dir "$work" -o "$work/kernel" "$@" "$tests/matrix/kernel.cu"
    for ptx in "$work"/*.ptx; do
        expect_intercepted "$ptx"
    done
    if has_gpu; then
        run LD_LIBRARY_PATH="$(dirname "$(command -v "$NVCC")")/../lib64:$LD_LIBRARY_PATH" "$work/kernel"
        expect_only "native 1" "diverted 4" "typed text 1.5" synchronised
    fi
}

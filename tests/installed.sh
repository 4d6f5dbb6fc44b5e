#!/bin/sh
# A small Make project and a small CMake project use an installed kprintf. The argument is its datadir.
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
export TEST_SECONDS=200

expect_demo_prints() {
    expect test -x "$1"
    if has_gpu; then
        run "$1"
        expect_equal "$(grep -c '^Hello from thread [0-3]: f=1.234500' "$out")" 4
    fi
}

begin "pkg-config finds the headers"
run PKG_CONFIG_PATH="$1/pkgconfig" pkg-config --variable=includedir kprintf
expect cmp -s "$(cat "$out")/cuPrintf.cu" build/include/cuPrintf.cu

if [ -z "$NVCC" ]; then
    skip "the two projects: there is no CUDA Toolkit"
    end
fi
has_gpu || skip "running the two projects: there is no GPU"
cp "$tests/demo.cu" "$tests/examples/Makefile" "$tests/examples/CMakeLists.txt" "$work"

begin "a Make project"
run PKG_CONFIG_PATH="$1/pkgconfig" MAKEFLAGS= "${MAKE:-make}" -C "$work" NVCC="$NVCC $NVCCFLAGS"
expect_demo_prints "$work/demo"

if command -v cmake >/dev/null; then
    begin "a CMake project"
    run CUDACXX="$NVCC" CUDAFLAGS="$NVCCFLAGS" CUDAARCHS="$("$NVCC" --list-gpu-arch | sed -n '1s/compute_//p')" \
        cmake -S "$work" -B "$work/cmake" -DCMAKE_PREFIX_PATH="$(dirname "$1")"
    run MAKEFLAGS= cmake --build "$work/cmake"
    expect_demo_prints "$work/cmake/demo"
else
    skip "a CMake project: install cmake"
fi

end

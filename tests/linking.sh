#!/bin/sh
# Programs made of several objects, targets and shared objects, from the generated headers.
# shellcheck source=tests/matrix/common.sh
. "${srcdir:-.}/tests/matrix/common.sh"

# Usage: write_part NAME CALL INCLUDE...
write_part() {
    part=$1 call=$2
    shift 2
    printf '#include %s\n' "$@" >"$work/$part.cu"
    cat >>"$work/$part.cu" <<EOF
static __global__ void kernel() { $call("$part %zu\n", sizeof(int)); }
int $part() { kernel<<<1, 1>>>(); return cudaGetLastError() || cudaDeviceSynchronize(); }
EOF
}

# Runs the program if there is a GPU, and expects the lines.
expect_program_prints() {
    expect test -x "$work/program"
    if has_gpu; then
        run "$work/program"
        expect_only "$@"
    fi
    rm -f "$work/program"
}

has_gpu || skip "running these programs: there is no GPU"
write_part first printf '<kprintf.h>'
write_part second printf '<kprintf.h>'
echo 'int first(), second(); int main() { return first() || second() || first(); }' >"$work/main.cpp"
compile_for 0 "$own" "$work/first.o" "$work/first.cu"

begin "an executable and a shared object"
run_nvcc -arch="$own" -shared -Xcompiler -fPIC -o "$work/second.so" "$work/second.cu"
expect_equal "$(nm -D --defined-only "$work/second.so" | grep -c kprintf)" 0
run_nvcc -o "$work/program" "$work/main.cpp" "$work/first.o" -Xlinker "$work/second.so"
expect_program_prints "first 4" "second 4" "first 4"

begin "files for different engines"
compile_for 0 sm_10 "$work/second.o" "$work/second.cu"
run_nvcc -o "$work/program" "$work/main.cpp" "$work/first.o" "$work/second.o"
expect_program_prints "first 4" "second 4" "first 4"

begin "a fat binary"
newest=$(lines "$listed" | tail -n 1)
run_nvcc -gencode "arch=compute_${oldest#sm_},code=compute_${oldest#sm_}" -gencode "arch=compute_$newest,code=sm_$newest" \
    -o "$work/program" "$work/main.cpp" "$work/first.o" "$work/second.cu"
expect_program_prints "first 4" "second 4" "first 4"

if has_gpu && [ "$newest" -gt "$gpu" ]; then
    begin "a file for the wrong architecture is reported, and spoils no other"
    compile_for 0 "sm_$newest" "$work/second.o" "$work/second.cu"
    run_nvcc -o "$work/program" "$work/main.cpp" "$work/first.o" "$work/second.o"
    run_for_status 1 "$work/program"
    expect_out "first 4"
    expect_message "launch failed: no kernel image"
fi

begin "a shared object that is loaded and unloaded, as a MEX file is"
run_nvcc -arch="$own" -shared -Xcompiler -fPIC -o "$work/mex.so" "$tests/examples/mex.cu"
run "$CC" -rdynamic -pthread -o "$work/host" "$tests/examples/mex_host.c" -ldl
expect test -x "$work/host"
if has_gpu; then
    run "$work/host" "$work/mex.so"
    expect_out
    expect_err "$(for call in 0 1 2; do lines "call $call, thread 0" "call $call, thread 1"; done)"
fi

# The ways that projects include their copies of the two files, with no kprintf on the path.
flags="${flags%% -Ibuild/include*} -arch=$own"
mkdir "$work/sources" "$work/headers"
cp build/include/cuPrintf.cu "$work/sources"
cp build/include/cuPrintf.cuh "$work/headers"
echo '#include "sources/cuPrintf.cu"' >"$work/common.h"
write_part first cuPrintf '"common.h"'
write_part second cuPrintf '"headers/cuPrintf.cuh"'
write_part third cuPrintf '<cuPrintf.cu>' '"headers/cuPrintf.cuh"'
cat >"$work/main.cpp" <<'EOF'
#include "headers/cuPrintf.cuh"
#include "sources/cuPrintf.cu"
int first(), second(), third();
int main() { return cudaPrintfInit() || first() || second() || third() || cudaPrintfDisplay(stdout, true); }
EOF

begin "copies of cuPrintf.cu and cuPrintf.cuh in different folders"
run_nvcc -I"$work/sources" -o "$work/program" "$work/main.cpp" "$work/first.cu" "$work/second.cu" "$work/third.cu" \
    "$work/sources/cuPrintf.cu"
expect_program_prints "[0, 0]: first 4" "[0, 0]: second 4" "[0, 0]: third 4"

begin "as in NVIDIA's sample, the host pass sees cuPrintf and the device pass printf"
cat >"$work/sample.cu" <<'EOF'
#include "sources/cuPrintf.cu"
#if __CUDA_ARCH__ < 200
#define CUPRINTF cuPrintf
#else
#define CUPRINTF(format, ...) printf(format, __VA_ARGS__)
#endif
__global__ void kernel(int value) { CUPRINTF("value %d\n", value); }
int main() { kernel<<<1, 1>>>(10); return cudaDeviceSynchronize(); }
EOF
run_nvcc -o "$work/program" "$work/sample.cu"
expect_program_prints "value 10"

end

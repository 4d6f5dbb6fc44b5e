#!/bin/sh
# Runs the benchmarks and prints Markdown tables. Raw figures and the chart stay in build/bench.
set -eu
here=$(cd "${srcdir:-.}/tests/bench" && pwd)
cd build/bench
ulimit -f 4000000

# Usage: jobs_for INTERFACE "SHAPES" "LINES" [LINES-PER-THREAD [DESTINATION]]
jobs_for() {
    for shape in $2; do
        for lines in $3; do
            echo "$1 $shape $lines ${4:-1} ${5:-file}"
        done
    done
}

# Usage: measure LABEL PROGRAM [VARIABLE=value...], with jobs on stdin.
measure() {
    label=$1 program=$2
    shift 2
    timeout 400 env "$@" "./print-$program" 2>&1 >/dev/null | sed "s/^/$label /" >>print.txt
}

both="ints mixed"
# Native printf's first job is slow, so it is one that nothing is compared with.
single() { jobs_for printf ints 2 && jobs_for printf "$both csv report" 1; }
sizes() { jobs_for printf "$both" "1000 10000 100000 1000000" && jobs_for printf ints 10000000; }
variety() {
    jobs_for printf "divergent strings wide formats vector trace tiny csv report" 1000000
    jobs_for printf "$both" 1000 1000
    jobs_for printf ints 1000000 100
    jobs_for printf ints 1000000 1 pipe
    jobs_for printf ints 1000000 1 null
}

: >print.txt
# These differ by less than two processes do, so they take turns.
for _ in 1 2 3; do
    { single && jobs_for bare ints 1; } | measure native native
    single | measure buffer kprintf KPRINTF_ROUTE=buffer
    single | measure default kprintf
done
{ sizes && variety && jobs_for prefix ints 1000000 && jobs_for filter ints 1000000; } | measure native native
{ sizes && variety && jobs_for kprintf "$both" 1000000; } | measure buffer kprintf KPRINTF_ROUTE=buffer
{ sizes && variety && jobs_for kprintf ints "1000 1000000"; } | measure default kprintf
jobs_for printf "$both" 1000000 | measure buffer,no-O unoptimised KPRINTF_ROUTE=buffer
{ jobs_for cuPrintf "$both" "1 100000" && jobs_for sink ints 1000000; } | measure held kprintf
jobs_for prefix ints 1000000 | measure buffer kprintf KPRINTF_PREFIX=1
jobs_for filter ints 1000000 | measure default kprintf KPRINTF_BLOCK=0
jobs_for printf ints "100000 1000000 10000000" | measure ordered kprintf KPRINTF_ORDER=thread
jobs_for printf "$both" "1 1000 100000" | measure sm_11 sm_11
jobs_for printf "$both" "1 1000 10000" | measure sm_10 sm_10
timeout 100 ./values-kprintf 2>values.txt >/dev/null

# Usage: measure_compiler HEADER KERNELS
measure_compiler() {
    {
        echo "#include <$1>"
        for kernel in $(seq "$2"); do
            printf '__global__ void k%s() { printf("%%d\\n", 1); }\n' "$kernel"
        done
        echo 'int main() { k1<<<1, 1>>>(); }'
    } >hello.cu
    start=$(date +%s%N)
    # shellcheck disable=SC2086
    "$NVCC" $NVCCFLAGS -I../include -o hello hello.cu
    echo "compile-ms,kernels=$2 $((($(date +%s%N) - start) / 1000000))"
    echo "executable-kB,kernels=$2 $(($(wc -c <hello) / 1000))"
}

measure_costs() {
    for _ in 1 2 3; do
        measure_compiler "$2" 1
        { timeout 60 "./costs-$1" >/dev/null; } 2>&1
    done
    measure_compiler "$2" 20
}
measure_costs native stdio.h >costs-native.txt
measure_costs kprintf kprintf.h >costs-kprintf.txt

echo "$(cut -d ' ' -f 2- ../gpu); $(sed -n 's/^model name.*: //p' /proc/cpuinfo | head -n 1), $(getconf _NPROCESSORS_ONLN) cores;" \
    "nvcc $("$NVCC" --version | sed -n 's/.*release \([0-9.]*\).*/\1/p'); $(df -T . | awk 'END { print $2 }')"
awk -f "$here/chart.awk" print.txt >speed.svg
awk -f "$here/report.awk" values.txt print.txt costs-native.txt costs-kprintf.txt

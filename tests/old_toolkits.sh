#!/bin/sh
# The host side, built against a stand-in that offers only what each old toolkit had.
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"

for version in 2030 3020 4000 5000 6050; do
    program=build/cpu-$version/cuprintf
    begin "CUDART_VERSION $version"
    run "$program" three_files
    expect_only "[0, 0]: value 1" "[0, 0]: second file" "C 1.5 4" -1 2
    run "$program" careless
    expect_numbered 1 4
    run "$program" restricted
    expect_only x x x x x x x x
done

end

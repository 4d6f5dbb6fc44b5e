#!/bin/sh
# Thrust, CUB and fmt, before and after the header.
# shellcheck source=tests/matrix/common.sh
. "${srcdir:-.}/tests/matrix/common.sh"

fmt="-DWITH_FMT -lfmt"
if ! echo '#include <fmt/printf.h>' | "$CXX" -E -x c++ - >/dev/null 2>&1; then
    skip "fmt: install libfmt-dev"
    fmt=-UWITH_FMT
fi
# nvcc refuses some versions of fmt under the newest standard, with or without kprintf.
for options in "-DNEIGHBOURS_BEFORE $fmt" "-DNEIGHBOURS_AFTER $fmt" "-DNEIGHBOURS_BEFORE $(standards | tail -n 1)"; do
    begin "$options"
    # shellcheck disable=SC2086
    expect_kernel_works $options
done

end

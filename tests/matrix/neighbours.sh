#!/bin/sh
# Thrust, CUB and fmt, before and after the header.
# shellcheck source=tests/matrix/common.sh
. "${srcdir:-.}/tests/matrix/common.sh"

fmt=-DWITH_FMT
if ! echo '#include <fmt/printf.h>' | "$CXX" -E -x c++ - >/dev/null 2>&1; then
    skip "fmt: install libfmt-dev"
    fmt=-UWITH_FMT
fi
for options in -DNEIGHBOURS_BEFORE -DNEIGHBOURS_AFTER "-DNEIGHBOURS_BEFORE $(standards | tail -n 1)"; do
    begin "$options"
    # shellcheck disable=SC2086
    expect_kernel_works $options "$fmt"
done

end

#!/bin/sh
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
use_build "$1"

begin "the conformance table"
run "$program" expected
mv "$out" "$work/expected"
run "$program"
expect_only "$(cat "$work/expected")"

end

#!/bin/sh
# The examples for hosts written in Python.
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
export TEST_SECONDS=300

has_package() { has_gpu && python3 -c "import importlib.util, sys; sys.exit(not importlib.util.find_spec('$1'))"; }

if has_package cupy; then
    begin "CuPy"
    run CUPY_CACHE_DIR="$work" python3 "$tests/examples/cupy_kernel.py" "$PWD/build/include"
    expect_out "$(awk 'BEGIN { for (i = 0; i < 8; i++) printf "thread %d has %.1f\n", i, i / 2 }')" True
else
    skip "CuPy: needs it, and a GPU"
fi

if has_package torch; then
    begin "PyTorch"
    run TORCH_EXTENSIONS_DIR="$work" python3 "$tests/examples/torch_extension.py" "$PWD/build/include"
    expect_out "Python got 'value 1.5\\nvalue 2.5\\n'"
else
    skip "PyTorch: needs it, and a GPU"
fi

end

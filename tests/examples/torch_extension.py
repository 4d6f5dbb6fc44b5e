"""A PyTorch extension's printf reaches sys.stdout. The argument is the folder with kprintf.h."""
import contextlib
import io
import sys

import torch
from torch.utils.cpp_extension import load_inline

kernels = r"""
#include <kprintf.h>

__global__ void print_values(const float *values) { printf("value %g\n", values[threadIdx.x]); }

void launch(const float *values, int count) { print_values<<<1, count>>>(values); }
"""

binding = r"""
#include <kprintf.h>

void launch(const float *values, int count);

static void to_python(const char *text, size_t length, void *)
{
    pybind11::gil_scoped_acquire lock;
    pybind11::module_::import("sys").attr("stdout").attr("write")(pybind11::str(text, length));
}

void show(torch::Tensor values)
{
    kprintf_set_sink(to_python, nullptr);
    launch(values.data_ptr<float>(), values.numel());
    TORCH_CHECK(kprintf_flush() == cudaSuccess);
}
"""

extension = load_inline(
    "show_values",
    "#include <torch/extension.h>\n" + binding,
    kernels,
    functions=["show"],
    extra_include_paths=[sys.argv[1]],
    no_implicit_headers=True,
)

with contextlib.redirect_stdout(io.StringIO()) as window:
    extension.show(torch.tensor([1.5, 2.5], device="cuda"))
print("Python got", repr(window.getvalue()))

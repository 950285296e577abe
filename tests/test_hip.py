"""What happens at the edge of the HIP subset."""

import pytest


def errors(report):
    return [one["message"] for one in report["diagnostics"] if one["severity"] == "error"]


def kernel(header, body, head=""):
    return f"#include <{header}>\n{head}\n__global__ void k(int *v) {{ {body} }}\n"


@pytest.mark.parametrize(
    ("header", "name", "is_error"),
    [
        ("hipcub/hipcub.hpp", "HIPCUB_WARP_THREADS", False),
        ("hipcub/hipcub.hpp", "nowhere", True),
        ("omp.h", "omp_sched_static", False),
        ("omp.h", "HIPCUB_WARP_THREADS", True),
        ("torch/all.h", "nowhere", False),
    ],
)
def test_an_absent_library_excuses_the_names_that_it_may_have(check, header, name, is_error):
    report = check(kernel(header, f"*v = {name};"), name="k.hip")
    assert bool(errors(report)) == is_error
    assert any(name in entry["reason"] for entry in report["unchecked"]) != is_error


def test_a_parameter_of_an_unknown_type_may_be_a_value(check):
    head = "template <Mode mode> __device__ void f() { if constexpr (mode == 1) {} }"
    assert errors(check(kernel("modes.h", "", head), name="k.hip")) == []


def test_narrow_floats_convert_to_each_other(check):
    body = "hip_bfloat16 b; __half h = static_cast<__half>(b); *v = (float)__hip_bfloat16(h);"
    head = "#include <hip/hip_bf16.h>\n#include <hip/hip_bfloat16.h>"
    report = check(kernel("hip/hip_fp16.h", body, head), name="k.hip")
    assert (errors(report), report["unchecked"]) == ([], [])


@pytest.mark.parametrize(
    ("body", "first"),
    [("*v = ADD(1);", "too few arguments"), ("*v *= sumz;", "use of undeclared")],
)
def test_a_fault_comes_before_what_follows_from_it(check, body, first):
    head = "#define ADD(a, b) a + b\n__device__ float *sums;"
    found = errors(check(kernel("hip/hip_runtime.h", body, head), name="k.hip"))
    assert len(found) == 2
    assert found[0].startswith(first)

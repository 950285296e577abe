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


def test_a_macro_may_give_the_sizes_of_a_launch(check):
    text = """#include <hip/hip_runtime.h>
    #define SIZES dim3(1), dim3(64), 0, 0
    template <class T> __global__ void k(T v) { *v = 1; }
    void host() { hipLaunchKernelGGL(HIP_KERNEL_NAME(k<int>), SIZES, 1); }"""
    assert errors(check(text, name="k.hip")) == [
        "indirection requires pointer operand ('int' invalid)"
    ]


def test_what_was_not_understood_declares_nothing_after_it(check):
    head = (
        "TEST(Suite, Case) { int a; }\ntemplate <class T, int32_t N> __device__ T f() { return N; }"
    )
    assert errors(check(kernel("gtest/gtest.h", "*v = f<int, 1>();", head), name="k.hip")) == []


def test_a_program_may_give_vectors_a_storage_of_its_own(check):
    head = """struct Tiny {};
    template <> struct HIP_vector_base<Tiny, 8> { Tiny data[8]; };
    template <> __device__ HIP_vector_type<Tiny, 8> &HIP_vector_type<Tiny, 8>::operator++() {
      return *this;
    }"""
    body = "HIP_vector_type<Tiny, 8> tiny; tiny.data[0] = Tiny(); float4 f; f.data[1] = f.x;"
    assert errors(check(kernel("hip/hip_runtime.h", body, head), name="k.hip")) == []


def test_an_undeclared_function_of_nvidias_gets_its_portable_spelling(check):
    [found] = check(kernel("hip/hip_runtime.h", "*v = __nv_isnanf(1);"), name="k.hip")[
        "diagnostics"
    ]
    assert (found["severity"], found["help"]) == ("error", "The portable spelling is 'isnan'.")

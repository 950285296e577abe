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
    [
        ("*v = ADD(1);", "too few arguments"),
        ("*v *= sumz;", "use of undeclared"),
        ('asm("" : "=v"v));', "invalid suffix on literal"),
    ],
)
def test_a_fault_comes_before_what_follows_from_it(check, body, first):
    head = "#define ADD(a, b) a + b\n__device__ float *sums;"
    found = errors(check(kernel("hip/hip_runtime.h", body, head), name="k.hip"))
    assert len(found) >= 2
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


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("class __half;\n#include <hip/hip_fp16.h>", "__half h = 1; *v = sizeof h;"),
        ("struct A { __device__ A(std::initializer_list<int>); };", "A a{1, 2, 3};"),
        ("struct A { int all[std::tuple_size_v<std::tuple<int, int>>]; };", "A a = {1, 2};"),
        ("namespace std { template <class T> struct tuple_size<T *> : true_type {}; }", ""),
        ("#include <absent.h>\nstruct A { using T = int; INLINE T &get(); T *p; };", ""),
        ("#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H\n#error\n#endif", ""),
        ("#if !__cpp_lib_void_t || !__has_cpp_attribute(gnu::pure)\n#error\n#endif", ""),
    ],
)
def test_what_the_model_lacks_causes_no_error(check, head, body):
    forced = f"#pragma clang force_cuda_host_device begin\n{head}"
    assert errors(check(kernel("hip/hip_runtime.h", body, forced), name="k.hip")) == []


def test_the_templates_of_clang_itself(check):
    head = "template <class T, T... I> struct S { static constexpr int sum = (I + ...); };"
    body = """static_assert(__make_integer_seq<S, int, 4>::sum == 6);
    __type_pack_element<1, int *, float> f; *f;"""
    report = check(kernel("hip/hip_runtime.h", body, head), name="k.hip")
    assert [error.endswith("(aka 'float') invalid)") for error in errors(report)] == [True]
    assert report["unchecked"] == []


@pytest.mark.parametrize("fold", ["(T::size() + ...)", "(0 + ... + T::size())", "(T::n + ... + 0)"])
def test_a_fold_has_its_value(check, fold):
    text = f"""struct A {{ enum {{ n = 2 }}; static constexpr int size() {{ return 2; }} }};
    template <class... T> constexpr int sum() {{ return {fold}; }}
    static_assert(sum<A>() == 2 && sum<A, A>() == 5);"""
    (error,) = check(text, name="k.hip")["diagnostics"]
    assert [note["message"] for note in error["notes"]] == ["expression evaluates to '4 == 5'"]


@pytest.mark.parametrize(
    ("test", "shown"),
    [
        ("std::is_same_v<T, float>", "std::is_same_v<A, float>"),
        ("T::n == N", "A::n == 6U"),
        ("N % 4 == 0", "6U % 4 == 0"),
    ],
)
def test_a_failed_assertion_is_shown_with_its_arguments(check, test, shown):
    text = f"""struct A {{ static const int n = 2; }};
    template <class T, unsigned N> __device__ void f() {{ static_assert({test}); }}
    template __device__ void f<A, 6>();"""
    found = errors(check(text, name="k.hip"))
    assert found == [f"static assertion failed due to requirement '{shown}'"]


def test_relocatable_code_may_name_shared_memory_elsewhere(check):
    text = "extern __shared__ int elsewhere;"
    assert errors(check(text, name="k.hip")) != []
    assert errors(check(text, "-fgpu-rdc", name="k.hip")) == []


def test_a_header_that_is_checked_alone_is_read_once(check, write):
    write("other.hpp", '#pragma once\n#include "k.hpp"\n')
    text = '#pragma once\n#include "other.hpp"\n__device__ void f() {}'
    assert check(text, name="k.hpp")["diagnostics"] == []


def test_a_faulty_template_is_not_also_listed_as_unchecked(check):
    text = "template <class T> __global__ void k(T) { nowhere; }\nvoid host() { run(k<Odd>); }"
    report = check(text, name="k.hip")
    assert (len(errors(report)), report["unchecked"]) == (1, [])

"""Generated code is ordinary input, and what is past a limit gets an error with its place.

Each case is a process of its own under a memory cap, so that a crash fails only that case.
"""

import os
import resource
import subprocess
import sys

import pytest

MEMORY = 2 << 30


def kernel(body, head=""):
    return f"{head}\nkernel void k(global int *v, int n) {{\n{body}\n}}\n"


def hip(body, head=""):
    return (
        f"#include <hip/hip_runtime.h>\n{head}\n__global__ void k(int *v, int n) {{\n{body}\n}}\n"
    )


def numbered(pattern, count):
    return "".join(pattern.format(n=n, m=n + 1) for n in range(count))


SYNC = "if (get_local_id(0) < n + get_local_size(0)) v[1] = 0; if (v[0]) barrier(0);"
ORDINARY = {
    "sum.cl": lambda: kernel("v[0] = n" + " + n" * 100_000 + f"; {SYNC}"),
    "sum.hip": lambda: hip("v[0] = n" + " + n" * 100_000 + ";"),
    "conditions.cl": lambda: kernel("if (n" + " && n" * 20_000 + ") barrier(0);"),
    "else-if.cl": lambda: kernel(
        "int x;" + numbered("if (n == {n}) x = {n}; else ", 5000) + f"x = 0; {SYNC}"
    ),
    "else-if.hip": lambda: hip(
        numbered("if (n == {n}) v[0] = {n}; else ", 5000) + "__syncthreads();"
    ),
    "table.cl": lambda: "constant int table[] = {" + "12345, " * 1_000_000 + "};",
    "parentheses.cl": lambda: kernel("v[0] = " + "(" * 200 + "n" + ")" * 200 + ";"),
    "parentheses.hip": lambda: hip("v[0] = " + "(" * 200 + "n" + ")" * 200 + ";"),
    "functions.cl": lambda: (
        "int f0(int x) { barrier(0); return get_local_id(0); }\n"
        + numbered("int f{m}(int x) {{ return f{n}(x); }}\n", 10_000)
    ),
    "long-function.cl": lambda: kernel(
        numbered("int a{n} = 0; if (v[{n}]) a{n}++;\n", 5000) + SYNC
    ),
    "cases.cl": lambda: kernel(
        "switch (n) {" + numbered("case {n}: v[0]++; break;", 20_000) + "}" + SYNC
    ),
    "macros.cl": lambda: (
        "#define M0 1\n" + numbered("#define M{m} M{n}\n", 50_000) + "constant int c = M50000;"
    ),
    "warnings.cl": lambda: kernel("n == 1;" * 5000),
    "instances.hip": lambda: hip(
        numbered("v[0] += f<{n}>();", 5000), "template <int N> __device__ int f() { return N; }"
    ),
}
DOUBLING = "#define M0 1\n" + numbered("#define M{m} M{n} + M{n}\n", 40)
PAST_A_LIMIT = {
    "doubling.cl": lambda: DOUBLING + "constant int c = M40;",
    "doubling.hip": lambda: DOUBLING + "int c = M40;",
    "doubling-pack.hip": lambda: hip(
        "R<40, int> r;",
        "template <int N, class... T> struct R : R<N - 1, T..., T...> {};"
        "template <class... T> struct R<0, T...> {};",
    ),
    "doubling-arguments.cl": lambda: "#define D(x) x x\n" + "D(" * 40 + ";" + ")" * 40,
    "not.cl": lambda: kernel("v[0] = " + "!" * 1_000_000 + "n;"),
    "not.hip": lambda: hip("v[0] = " + "!" * 1_000_000 + "n;"),
    "not-in-if.cl": lambda: "#if " + "!" * 1_000_000 + "1\n#endif",
    "parentheses.cl": lambda: kernel("v[0] = " + "(" * 100_000 + "n" + ")" * 100_000 + ";"),
    "parentheses.hip": lambda: hip("v[0] = " + "(" * 100_000 + "n" + ")" * 100_000 + ";"),
    "braces.cl": lambda: kernel("{" * 100_000 + "}" * 100_000),
    "braces.hip": lambda: hip("{" * 100_000 + "}" * 100_000),
    "lists.cl": lambda: "constant int c = " + "{" * 100_000 + "1" + "}" * 100_000 + ";",
    "assignments.cl": lambda: kernel("n = " * 100_000 + "1;"),
    "choices.cl": lambda: kernel("n = " + "n ? 1 : " * 100_000 + "1;"),
    "casts.cl": lambda: kernel("n = " + "(int)" * 100_000 + "1;"),
    "pointers.cl": lambda: "constant int " + "*" * 100_000 + "p = 1.0f;",
    "arrays.cl": lambda: "constant int a" + "[1]" * 100_000 + " = 1.0f;",
    "structs.cl": lambda: "struct {" * 100_000 + "int x;" + "} y;" * 100_000,
    "namespaces.hip": lambda: "namespace a {" * 100_000 + "}" * 100_000,
    "angles.hip": lambda: (
        "template <class> struct A {};\n" + "A<" * 50_000 + "int" + ">" * 50_000 + " a;"
    ),
    "lambdas.hip": lambda: hip("[] {" * 20_000 + "}();" * 20_000),
    "macro-calls.cl": lambda: "#define I(x) x\n" + "I(" * 50_000 + ")" * 50_000,
    "self.cl": lambda: "#include __FILE__\n#include __FILE__\n",
    "device.cl": lambda: '#include "/dev/zero"\n',
    "pipe.cl": lambda: '#include "pipe"\n',
    "huge.cl": lambda: '#include "huge"\n',
    "templates.hip": lambda: hip(
        "v[0] = A<0>::n;", "template <int N> struct A { static constexpr int n = A<N + 1>::n; };"
    ),
    "functions.hip": lambda: hip("f<0>();", "template <int N> __device__ void f() { f<N + 1>(); }"),
    "forks.hip": lambda: hip(
        "f<1>();",
        "template <long N> __device__ void f() {"
        "if constexpr (N < 1l << 40) f<2 * N>(), f<2 * N + 1>(); }",
    ),
    "recursion.hip": lambda: "constexpr int f(int n) { return f(n + 1); }\nstatic_assert(f(0));",
    "endless.hip": lambda: "constexpr int f() { while (true) {} }\nstatic_assert(f());",
    "errors.cl": lambda: kernel("n = v;\n" * 200_000),
}


def run(path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    command = [sys.executable, "-m", "semacheck", "-Wall", path.name]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, timeout=600)


@pytest.mark.parametrize("name", ORDINARY)
def test_large_input_is_checked(write, name):
    outcome = run(write(name, ORDINARY[name]()))
    assert outcome.returncode == 0, outcome.stderr[-500:]
    assert "unchecked" not in outcome.stderr


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(write, name):
    os.mkfifo("pipe")
    os.truncate(write("huge", ""), 1 << 30)
    outcome = run(write(name, PAST_A_LIMIT[name]()))
    assert outcome.returncode == 1, outcome.stderr[-500:]
    assert any(f"{name}:" in line and "error: " in line for line in outcome.stderr.split("\n"))


def test_a_file_past_the_size_limit(write):
    os.truncate(path := write("huge.cl", ""), 1 << 30)
    outcome = run(path)
    assert (outcome.returncode, "larger than 64 MiB" in outcome.stderr) == (1, True)

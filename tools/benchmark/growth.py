"""Inputs that can be made in any size, to show that cost grows no faster than they do."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tools.benchmark import kernels


def _numbered(pattern: str, count: int) -> str:
    return "".join(pattern.format(n=n) for n in range(count))


def _kernel(body: str) -> str:
    """The barrier makes the lints analyse all of it."""
    head = "kernel void k(global int *v, int n) {\nint i = get_local_id(0);\n"
    return f"{head}{body}\nif (n) barrier(CLK_LOCAL_MEM_FENCE);\n}}\n"


def _headers(count: int) -> dict[str, str]:
    files = {f"{n}.h": f"#pragma once\nint f{n}(int x) {{ return x; }}\n" for n in range(count)}
    return {"k.cl": _numbered('#include "{n}.h"\n', count), **files}


def _instances(count: int) -> dict[str, str]:
    head = "template <int N> struct Step { __device__ int of(int x) { return x * N; } };\n"
    calls = _numbered("v[0] += Step<{n}>().of(v[1]);\n", count)
    return {"k.hip": f"{head}__global__ void k(int *v) {{\n{calls}}}\n"}


_BRANCH = "int a{n} = i; if (v[{n}]) a{n} += n; v[i] += a{n};\n"
_MACRO = "#define M{n}(x) ((x) + {n})\nconstant int c{n} = M{n}(1);\n"
# Each gives the files for a count, with the one to check first.
GROWING: dict[str, Callable[[int], dict[str, str]]] = {
    "functions": lambda count: {"k.cl": kernels.opencl(5 * count)},
    "statements": lambda count: {"k.cl": _kernel(_numbered(_BRANCH, count))},
    "macros": lambda count: {"k.cl": _numbered(_MACRO, count)},
    "includes": _headers,
    "diagnostics": lambda count: {"k.cl": _kernel(_numbered("n == {n};\n", count))},
    "instances": _instances,
    "line": lambda count: {"k.cl": _kernel(_numbered("n == {n};" + " " * 200, count))},
}


def write_input(kind: str, count: int, folder: Path) -> Path:
    files = GROWING[kind](count)
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder / next(iter(files))

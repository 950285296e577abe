"""The plain functions of HIP's headers, and the names there that the model leaves out.

$HIP_PATH is a ROCm installation, or any folder with HIP's headers in `include/`.
"""

from __future__ import annotations

import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator

from semacheck.preprocess.hip_headers import standard_headers
from tools.tables import clang

_GROUPS = {
    "core": ["cmath"],
    "runtime": ["hip/hip_runtime.h"],
    "halves": ["hip/hip_fp16.h", "hip/hip_bf16.h", "hip/hip_bfloat16.h"],
    "complex": ["hip/hip_complex.h"],
}
_UNMODELLED = ["hip/hip_fp8.h", "hip/hip_cooperative_groups.h", "hip/hip_math_constants.h"]
_HEAD = re.compile(r" (\w+) '([^'(]*)\(([^']*?)\)(?: noexcept[^']*)?'")
_NUMBERS = re.compile(r"(float|double)(, (float|double))*")


def _hip(headers: list[str], rest: str, *flags: str) -> subprocess.CompletedProcess[str]:
    root = os.environ.get("HIP_PATH", "/opt/rocm")
    command = [clang.CLANG, "-x", "hip", "--offload-device-only", "-nogpulib", "-std=gnu++20"]
    command += ["--offload-arch=gfx90a", f"--rocm-path={root}", f"-isystem{root}/include"]
    command += ["-D__AMDGCN_WAVEFRONT_SIZE=64", "-ferror-limit=0", "-fno-spell-checking"]
    source = "".join(f"#if __has_include(<{h}>)\n#include <{h}>\n#endif\n" for h in headers)
    return subprocess.run(
        [*command, *flags, "-"], input=f"{source}#line 1\n{rest}", capture_output=True, text=True
    )


def _declarations(headers: list[str]) -> Iterator[tuple[str, str]]:
    """The kind and the dump of each declaration in the global namespace."""
    dump = _hip(
        headers, "", "-fsyntax-only", "-Xclang", "-ast-dump", "-fno-color-diagnostics"
    ).stdout
    for block in re.split(r"\n(?=[|`]-)", dump):
        yield from _unwrapped(block)


def _unwrapped(block: str) -> Iterator[tuple[str, str]]:
    """What is inside `extern "C"` or an unnamed namespace is global too."""
    if re.match(r"..(LinkageSpecDecl|NamespaceDecl .*:\d+$)", block.partition("\n")[0]):
        inner = re.sub(r"\n..", "\n", block)
        for part in re.split(r"\n(?=[|`]-)", inner)[1:]:
            yield from _unwrapped(part)
    else:
        yield block[2:].partition(" ")[0], block


def _prototype(dump: str) -> tuple[str, str] | None:
    head = _HEAD.search(dump.partition("\n")[0])
    if head is None or "__attribute__" in head[0]:
        return None
    name, result, listed = head.groups()
    parameters = listed.split(", ")
    given = re.findall(
        r"ParmVarDecl .*'( cinit)?$", dump.partition("CompoundStmt")[0], re.MULTILINE
    )
    if len(given) == len(parameters):
        default = " = warpSize" if "shfl" in name else " = {}"
        parameters = [p + default * bool(has) for p, has in zip(parameters, given, strict=True)]
    return name, f"{result}{name}({', '.join(parameters)});"


def _written_names() -> set[str]:
    texts = [path.read_text() for path in (clang.PACKAGE / "builtins/data/hip").glob("*.hpp")]
    return {
        name
        for text in texts
        for row in re.findall("^//: (.*)", text, re.M)
        for name in row.split()
    }


def _existing(headers: list[str], names: list[str], scope: str) -> set[str]:
    probes = "".join(f"namespace probe {{ using {scope}::{name}; }}\n" for name in names)
    errors = _hip(headers, probes, "-fsyntax-only").stderr
    wrong = re.findall(r"^<stdin>:(\d+):\d+: error: (?:no member|expected)", errors, re.MULTILINE)
    return set(names) - {names[int(line) - 1] for line in wrong}


def _rebuild_features() -> None:
    lines = []
    for test, year in (("#if __cplusplus >= 202002L", 20), ("#else", 17)):
        dump = _hip(["version"], "", f"-std=gnu++{year}", "-E", "-dM").stdout
        lines += [test, *sorted(re.findall(r"^#define __cpp_lib_.*", dump, re.MULTILINE))]
    legend = "The macros by which the C++ library tells its features."
    clang.write("builtins/data/hip/features.h", "//", legend, [*lines, "#endif"])


def rebuild() -> None:
    _rebuild_features()
    written = _written_names()
    rows: dict[tuple[str, str], list[str]] = defaultdict(list)
    headers: list[str] = []
    seen: set[str] = set()
    templates: set[str] = set()
    on_host: set[str] = set()
    for group, added in _GROUPS.items():
        headers += added
        for kind, dump in _declarations(headers):
            found = _prototype(dump) if kind == "FunctionDecl" else None
            if kind == "FunctionTemplateDecl":
                templates.add(dump.partition("\n")[0].split()[-1])
            elif found is not None and "CUDADeviceAttr" not in dump:
                on_host.add(found[0])
            elif found is not None and found[1] not in seen and not found[1].endswith("...);"):
                seen.add(found[1])
                rows[found[0], group].append(found[1])
    headers += _UNMODELLED + standard_headers()
    text = _hip(headers, "", "-E", "-P").stdout
    words = sorted(
        w for w in set(re.findall(r"\b[A-Za-z_]\w*", text)) if not re.match(r"_[A-Z]|__gnu", w)
    )
    in_std = _existing(headers, [word for word in words if not word.startswith("_")], "std")
    in_global = _existing(headers, words, "")
    macros = re.findall(r"^#define (\w+)", _hip(headers, "", "-E", "-dM").stdout, re.MULTILINE)
    lines: list[str] = []
    for (name, group), prototypes in rows.items():
        shapes = [re.sub(r".*\((.*)\);", r"\1", prototype) for prototype in prototypes]
        numeric = next((shape for shape in shapes if _NUMBERS.fullmatch(shape)), "")
        if name in in_std and group == "core":
            lines.append(f"std::{name}\t{group}\tusing ::{name};")
        if name in in_std and group == "core" and "double" in numeric and name not in written:
            letters = ", ".join("ABC"[: numeric.count(",") + 1])
            declared = f"class {letters.replace(', ', ', class ')}"
            prototypes.append(f"template <{declared}> __promoted<{letters}> {name}({letters});")
        elif name in templates and name not in written:
            prototypes.append(f"template <class... A> __unknown<A...> {name}(A...);")
        lines.append(f"{name}\t{group}\t{' '.join(prototypes)}")
    legend = "One function a row: its name, its part of the model, and its overloads."
    clang.write("builtins/data/hip/functions.txt", "#", legend, lines)
    modelled = written | {line.partition("\t")[0] for line in lines}
    host = (on_host & in_global) - templates - in_std - modelled
    kept_macros = {m for m in macros if not re.match(r"_[A-Z]|__(?!HIP|hip)|__HIP_[A-Z]*__", m)}
    others = (in_global | kept_macros | {f"std::{name}" for name in in_std}) - modelled - host
    others |= {
        "std::chrono",
        "std::numbers",
        "std::literals",
        "std::execution",
    }
    clang.write(
        "builtins/data/hip/other_names.txt",
        "#",
        "The names of the real headers that the model lacks: host functions, then all others.",
        [" ".join(["host", *sorted(host)]), " ".join(["other", *sorted(others)])],
    )

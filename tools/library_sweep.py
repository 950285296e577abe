"""Compares calls of OpenCL's library functions with clang: python -m tools.library_sweep.

Each prototype in clang's opencl-c.h is called twice: with its own parameter types, and with one
of them swapped for another. The result goes into a struct, so that the error shows its type.
"""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.tables import clang

_PROTOTYPE = re.compile(r"^[\w ]+?[ *](\w+) ?\(([^()]*)\) ?;", re.MULTILINE)
_ATTRIBUTE = re.compile(r"__attribute__ ?\(\((?:[^()]|\([^()]*\))*\)\)")
_OTHER_TYPES = (
    "char", "ushort", "int", "uint", "long", "half", "float", "double", "int2", "uchar4", "float3",
    "float4", "double2", "__global float *", "const __global uint *", "__local int *",
    "__private float4 *", "__constant char *", "read_only image2d_t", "sampler_t",
)  # fmt: skip
_TYPE_WORD = re.compile(r"(u?(char|short|int|long)|half|float|double)\d*|\w+_t|atomic_\w+|void")
_CALLS_PER_FILE = 1500


def _parameter_type(parameter: str) -> str:
    """A parameter without its name."""
    *before, last = re.findall(r"\w+|\*", parameter)
    has_type = any(word == "*" or _TYPE_WORD.fullmatch(word) or "_" in word[2:] for word in before)
    is_name = has_type and last != "*" and not _TYPE_WORD.fullmatch(last)
    return " ".join(before if is_name else [*before, last])


def _calls(version: int, chance: random.Random) -> list[str]:
    flags = [clang.standard(version), "-target-cpu", "gfx90a", "-finclude-default-header"]
    header = _ATTRIBUTE.sub("", clang.cc1("", *flags, "-E", "-P").stdout)
    calls: list[str] = []
    for name, listed in _PROTOTYPE.findall(re.sub(r"[ \t]+", " ", header)):
        if "..." in listed:
            continue
        right = [_parameter_type(p) for p in listed.split(",") if p.strip() not in ("", "void")]
        wrong = right.copy() or [""]
        wrong[chance.randrange(len(wrong))] = chance.choice(_OTHER_TYPES)
        for types in (right, wrong):
            parameters = ", ".join(f"{kind} a{i}" for i, kind in enumerate(types)) or "void"
            arguments = ", ".join(f"a{i}" for i in range(len(types)))
            calls.append(f"void f{len(calls)}({parameters}) {{ R r; r = {name}({arguments}); }}")
    return calls


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--header", action="store_true", help="let clang read all of opencl-c.h")
    parser.add_argument("--seed", type=int, default=0)
    options, for_referee = parser.parse_known_args()
    library = " ".join(clang.LIBRARY[: 1 if options.header else 2])
    with tempfile.TemporaryDirectory() as folder:
        for version in (120, 200, 300):
            calls = _calls(version, random.Random(options.seed))
            for start in range(0, len(calls), _CALLS_PER_FILE):
                lines = [
                    f"// RUN: %clang_cc1 {clang.standard(version)} -target-cpu gfx90a {library}",
                    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable",
                    "typedef struct { int field; } R;",
                    *calls[start : start + _CALLS_PER_FILE],
                ]
                Path(folder, f"{version}-{start}.cl").write_text("\n".join(lines) + "\n")
        referee = Path(__file__).parent / "referee" / "referee"
        return subprocess.call([sys.executable, referee, "suite", folder, *for_referee])


if __name__ == "__main__":
    sys.exit(main())

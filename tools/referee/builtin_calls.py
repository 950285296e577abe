"""Right and wrong calls of every AMDGPU builtin that the installed clang 22 knows."""

from __future__ import annotations

import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from compare import CLANG

NO_RETURN = ("__builtin_amdgcn_global_atomic_fadd_f32", "__builtin_amdgcn_global_atomic_fadd_v2f16")

_ROW = re.compile(r'^(?:TARGET_)?BUILTIN\((__builtin_amdgcn_\w+),\s*"([^"]*)",\s*"([^"]*)"', re.M)
_TYPE = re.compile(r"(I?)(?:[VE](\d+))?([USLWZ]*)(Q[bt]|[a-z])[CD]*(\*\d?)?")
_BASE = {
    "v": "void",
    "b": "bool",
    "c": "char",
    "s": "short",
    "i": "int",
    "h": "half",
    "x": "_Float16",
    "y": "__bf16",
    "f": "float",
    "d": "double",
    "z": "unsigned long",
    "Qb": "__amdgpu_buffer_rsrc_t",
    "Qt": "__amdgpu_texture_t",
}
_SPACE = {"*": "", "*0": "__generic ", "*1": "__global ", "*3": "__local ", "*4": "__constant "}
_ORDERED = re.compile("fence|atomic_(inc|dec)|cooperative_atomic")


class Operand(NamedTuple):
    type: str
    immediate: bool


class Builtin(NamedTuple):
    name: str
    result: str
    operands: list[Operand]
    unchecked: bool  # clang skips its usual argument checks, and may crash on a wrong call


def _operand(match: re.Match[str]) -> Operand:
    immediate, lanes, modifiers, base, pointer = match.groups()
    scalar = "long" if set(modifiers) & set("LW") else _BASE[base]
    name = ("unsigned " if "U" in modifiers else "") + scalar
    if lanes:
        name = f"{name.replace(' ', '_')}_x{lanes}"
    return Operand(f"{_SPACE[pointer]}{name} *" if pointer else name, bool(immediate))


def load() -> list[Builtin]:
    resources = Path(subprocess.check_output([*CLANG, "-print-resource-dir"], text=True).strip())
    table = resources.parents[2] / "include/clang/Basic/BuiltinsAMDGPU.def"
    builtins = []
    for name, signature, attributes in _ROW.findall(table.read_text()):
        result, *operands = map(_operand, _TYPE.finditer(signature))
        builtins.append(Builtin(name, result.type, operands, "t" in attributes))
    return builtins


def _variable(type_name: str) -> str:
    return "v_" + re.sub(r"\W+", "_", type_name.replace("*", "p"))


def _is_undeclared_immediate(builtin: Builtin, operand: Operand) -> bool:
    """Some operands must be constants although clang's table doesn't mark them."""
    return operand.type in ("int", "bool") and bool(re.search("image_|div_scale", builtin.name))


def right_arguments(builtin: Builtin) -> list[str]:
    arguments = []
    for operand in builtin.operands:
        if operand.type == "char *":
            arguments.append('"workgroup"')
        elif operand.immediate or _is_undeclared_immediate(builtin, operand):
            arguments.append("4" if "_lds" in builtin.name else "1")
        else:
            arguments.append(_variable(operand.type))
    if _ORDERED.search(builtin.name):
        arguments[arguments.index('"workgroup"') - 1] = "__ATOMIC_SEQ_CST"
    return arguments


def call(builtin: Builtin, arguments: list[str]) -> str:
    return f"{builtin.name}({', '.join(arguments)})"


def wrong_calls(builtin: Builtin, chance: random.Random) -> Iterator[str]:
    right = right_arguments(builtin)
    yield f"record = {call(builtin, right)}"
    if builtin.unchecked:
        return
    yield call(builtin, [*right, "0", "0"])
    if right:
        yield call(builtin, right[:-1])
    for index, operand in enumerate(builtin.operands):
        if operand.immediate:
            choices = ["v_int", "1.5f", str(chance.choice([-1, 0, 3, 17, 64, 256, 70000]))]
        else:
            choices = ["record", "v_int", "v_float_x3", "v___local_short_p", "v___constant_float_p"]
        yield call(builtin, [*right[:index], chance.choice(choices), *right[index + 1 :]])


def source(builtins: list[Builtin], statements: list[str], head: str = "void probe") -> str:
    """One function that holds `statements`, with a parameter of each type that they need."""
    types = {o.type for b in builtins for o in b.operands} | {b.result for b in builtins}
    types |= {"int", "float_x3", "__local short *", "__constant float *"}
    types -= {"void", "char *"}
    vectors = sorted({m.groups() for t in types if (m := re.search(r"(\w+)_x(\d+)", t))})
    typedefs = [
        f"typedef {element.replace('unsigned_', 'unsigned ')} {element}_x{lanes}"
        f" __attribute__((ext_vector_type({lanes})));"
        for element, lanes in vectors
    ]
    parameters = ", ".join(f"{t} {_variable(t)}" for t in sorted(types))
    return "\n".join(
        [
            "#pragma OPENCL EXTENSION cl_khr_fp16 : enable",
            *typedefs,
            f"{head}({parameters}) {{",
            "  struct Record { int field; } record;",
            *(f"  {statement};" for statement in statements),
            "}\n",
        ]
    )

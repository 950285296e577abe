"""Help that explains a builtin's error: which GPUs differ, and what to write.

It speaks of all GPUs, so it is the same whichever of them are being checked.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import Final

from semacheck.builtins.backend import backend
from semacheck.builtins.rows import Builtin
from semacheck.builtins.table import AMDGPU_PREFIX, BuiltinTable, returns_nothing
from semacheck.targets.data_files import data_rows
from semacheck.targets.gpus import Target, all_gpus
from semacheck.targets.naming import compact_names

NVIDIA_PREFIXES: Final = ("__nv_", "__nvvm_")
_WAVE64: Final = "+wavefrontsize64"


@cache
def chips(stock_clang: bool) -> list[Target]:
    names = [gpu.name for gpu in all_gpus() if not gpu.name.endswith("generic")]
    return [Target(name, [], stock_clang) for name in names]


def _chips_where(stock_clang: bool, holds: Callable[[Target], bool]) -> list[str]:
    return [chip.name for chip in chips(stock_clang) if holds(chip)]


def gpus_with(builtin: Builtin, stock_clang: bool) -> tuple[list[str], list[str]]:
    """Those that have it at their default wave size, and those that have it only at 64."""

    def has_it_wide(chip: Target) -> bool:
        if not backend().has_both_wave_sizes(chip.gpu) or chip.name in usual:
            return False
        return backend().compiles(builtin, Target(chip.name, [_WAVE64], stock_clang))

    usual = _chips_where(stock_clang, lambda chip: backend().compiles(builtin, chip))
    return usual, _chips_where(stock_clang, has_it_wide)


def describe_gpus(builtin: Builtin, stock_clang: bool) -> str:
    usual, wide = gpus_with(builtin, stock_clang)
    if len(usual) == len(chips(stock_clang)):
        return "every GPU"
    parts = [compact_names(usual)] if usual or not wide else []
    return ", and ".join(parts + [f"{compact_names(wide)} with -mwavefrontsize64"] * bool(wide))


def _macros_for(names: list[str]) -> list[str]:
    """The fewest architecture macros that cover exactly these GPUs."""
    generations: dict[str, list[str]] = {}
    for chip in chips(True):
        macro = next(one for one in chip.macros if one.startswith("__GFX"))
        generations.setdefault(macro, []).append(chip.name)
    macros: list[str] = []
    for macro, members in generations.items():
        present = [name for name in members if name in names]
        macros += [macro] if present == members else [f"__{name}__" for name in present]
    return macros


def guard_for(names: list[str]) -> str:
    wanted = _macros_for(names)
    others = _macros_for([chip.name for chip in chips(True) if chip.name not in names])
    if 0 < len(others) < len(wanted):
        return "#if " + " && ".join([f"!defined({macro})" for macro in others])
    return "#if " + " || ".join([f"defined({macro})" for macro in wanted])


def explain_no_return(builtin: Builtin) -> str:
    silent = _chips_where(False, lambda chip: returns_nothing(builtin, chip.features))
    returning = [name for name in gpus_with(builtin, False)[0] if name not in silent]
    return (
        f"On {compact_names(silent)}, the instruction behind '{builtin.name}' returns no value, "
        f"so the call has type 'void'. It returns the old value on {compact_names(returning)}.\n"
        "If you don't need the old value, make the call a statement of its own. If you do, use a "
        f"compare-and-swap loop (atomic_cmpxchg or atomicCAS) under '{guard_for(silent)}'."
    )


def _kin(name: str) -> list[str]:
    """The builtins that share a row of the counterparts with this one."""
    found: list[str] = []
    for row in data_rows("builtins", "counterparts.tsv"):
        members = [one if one.startswith("__") else AMDGPU_PREFIX + one for one in row.split("\t")]
        for member in members:
            start, star, end = member.partition("*")
            if name == member or (star and name.startswith(start) and name.endswith(end)):
                middle = name[len(start) : len(name) - len(end)]
                found += [one.replace("*", middle) for one in members]
    return found


def _counterparts(builtin: Builtin, table: BuiltinTable) -> str:
    kin = [one for name in _kin(builtin.name) if (one := table.find(name)) is not None]
    users: dict[str, list[str]] = {}
    for chip in chips(table.stock_clang):
        able = [one.name for one in kin if backend().compiles(one, chip)]
        if able and builtin.name not in able:
            users.setdefault(able[0], []).append(chip.name)
    parts = [f"'{name}' on {compact_names(gpus)}" for name, gpus in users.items()]
    return f"\nIts counterpart is {'; '.join(parts)}. The operands may differ." if parts else ""


def explain_missing(builtin: Builtin, table: BuiltinTable) -> str:
    usual, wide = gpus_with(builtin, table.stock_clang)
    text = f"'{builtin.name}' is on {describe_gpus(builtin, table.stock_clang)}."
    lied_about = _chips_where(
        table.stock_clang,
        lambda chip: builtin.is_supported_by(chip.features) and chip.name not in usual,
    )
    if lied_about and (usual or wide):
        text += (
            f"\nGuard the call with '{guard_for(usual or wide)}'. "
            f"'__has_builtin' won't do: it is also true on {compact_names(lied_about)}."
        )
    elif usual or wide:
        text += f"\nGuard the call with '#if __has_builtin({builtin.name})'."
    return text + _counterparts(builtin, table)


def explain_rejected(builtin: Builtin, operand: int, value: int, table: BuiltinTable) -> str:
    def takes_it(chip: Target) -> bool:
        is_rejected = backend().may_reject(builtin.name, chip, operand, value)
        return backend().compiles(builtin, chip) and not is_rejected

    able = _chips_where(table.stock_clang, takes_it)
    if not able:
        taken = backend().ranges(builtin.name).get(operand)
        return "No GPU takes this value." + (f" Use {taken[0]} to {taken[-1]}." if taken else "")
    text = f"This value works on {compact_names(able)}.\nGuard the call with '{guard_for(able)}'."
    others = [name for name in _kin(builtin.name) if name.endswith("swizzle")]
    return text + "".join([f"\nIts counterpart on every GPU is '{name}'." for name in others])


def in_place_of_nvidias(name: str, is_hip: bool) -> str:
    """`name` is that of a function, a PTX instruction or a PTX register."""
    for row in data_rows("builtins", "nvidia.tsv"):
        pattern, hip, opencl = row.split("\t")
        found = re.fullmatch(pattern, name)
        if found and (portable := found.expand(hip if is_hip else opencl)):
            return f"The portable spelling is '{portable}'."
    macro = "__HIP_PLATFORM_NVIDIA__" if is_hip else "__NV_CL_C_VERSION"
    return f"Write it in plain code, and keep this for NVIDIA under '#ifdef {macro}'."

"""A builtin in words, for `semacheck builtins` and for editors."""

from __future__ import annotations

from semacheck.builtins.backend import backend
from semacheck.builtins.rows import MEMORY_ORDERS, Builtin
from semacheck.builtins.signatures import decode_type
from semacheck.builtins.table import returns_nothing
from semacheck.targets.gpus import Target
from semacheck.targets.naming import compact_names
from semacheck.tree import types as ty
from semacheck.tree.printing import spell
from semacheck.tree.types import Type


def short_spelling(shown: Type) -> str:
    """With vectors as OpenCL names them."""
    if shown.kind == ty.VECTOR and not shown.alias:
        return f"{spell(shown.element).replace('unsigned ', 'u')}{shown.count}"
    if shown.kind == ty.POINTER and shown.element.kind == ty.VECTOR and not shown.element.alias:
        plain = shown.element.unqualified
        return spell(shown.element.element.qualified(0, shown.element.space).pointer()).replace(
            spell(plain.element), short_spelling(plain)
        )
    return "..." if shown is ty.UNKNOWN else spell(shown)


def parameter_spellings(builtin: Builtin, is_hip: bool) -> list[str]:
    spelt = [short_spelling(decode_type(code, is_hip)) for code in builtin.types[1:]]
    return spelt + ["..."] * builtin.is_variadic


def signature(builtin: Builtin, targets: list[Target], is_hip: bool = False) -> str:
    """It returns `void` if it does on all of `targets`."""
    is_void = bool(targets) and all([returns_nothing(builtin, one.features) for one in targets])
    result = "void" if is_void else short_spelling(decode_type(builtin.types[0], is_hip))
    return f"{result} {builtin.name}({', '.join(parameter_spellings(builtin, is_hip)) or 'void'})"


def void_remark(builtin: Builtin, targets: list[Target]) -> str:
    silent = [one.name for one in targets if returns_nothing(builtin, one.features)]
    return f"Returns void on {compact_names(silent)}." if silent else ""


def constant_operands(builtin: Builtin) -> dict[int, str]:
    """Each operand that has to be a constant, counted from 1, and the values that it takes."""
    marked = [index for index, code in enumerate(builtin.types[1:]) if code.is_constant]
    found = dict.fromkeys(marked + backend().late_constants(builtin.name), "")
    found |= {i: f"{r[0]} to {r[-1]}" for i, r in backend().ranges(builtin.name).items()}
    for rule in builtin.operand_rules:
        values = ", ".join(map(str, rule.values))
        if rule.kind == "RANGE":
            values = values.replace(", ", " to ")
        elif rule.kind == "MEMORY_ORDER":
            values = ", ".join([MEMORY_ORDERS[value] for value in rule.values])
        elif rule.kind == "SCOPE":
            values = "a scope's name"
        elif rule.feature:
            values = f"{found.get(rule.operand)}; {values} with {rule.feature}"
        found[rule.operand] = values or found.get(rule.operand, "")
    return {index + 1: found[index] for index in sorted(found)}


def constants_text(builtin: Builtin) -> str:
    operands = constant_operands(builtin).items()
    return ", ".join(
        [f"{index} ({values})" if values else str(index) for index, values in operands]
    )

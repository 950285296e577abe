"""The generic atomics: `__atomic_*`, `__scoped_atomic_*`, `__opencl_atomic_*`, `__sync_*` and kin.

An operation's name gives its operands as a string of letters: `v` is a value, `p` points to one,
`b` is a flag, `o` a memory order, `f` the order on failure and `s` a scope.
"""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message
from semacheck.sema import assignment, calls, conversions
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.expressions import Call, Expr
from semacheck.tree.types import Type

_BY_VALUE: Final = {
    "init": "v",
    "load": "o",
    "store": "vo",
    "compare_exchange_strong": "pvof",
    "compare_exchange_weak": "pvof",
    "load_n": "o",
    "store_n": "vo",
    "compare_exchange_n": "pvbof",
}
_BY_POINTER: Final = {"load": "po", "store": "po", "exchange": "ppo", "compare_exchange": "ppbof"}
_SCOPES: Final = {"opencl": range(1, 5), "hip": range(1, 7), "scoped": range(6)}
_ORDERS: Final = {"load": (0, 1, 2, 5), "store": (0, 3, 5)}


def _pointee(s: Sema, node: Call) -> Type | None:
    address = node.arguments[0]
    pointer = conversions.value_type(address)
    if pointer.kind != ty.POINTER:
        s.report(node.begin, d.err_atomic_builtin_must_be_pointer, pointer, 0).about(address)
        return None
    return pointer.element


def _arithmetic_problem(operation: str, value: Type) -> Message | None:
    words = operation.split("_")
    takes_pointer = "add" in words or "sub" in words
    takes_float = takes_pointer or "min" in words or "max" in words
    if value.is_integer or (takes_float and value.kind == ty.FLOATING):
        return None
    if takes_pointer:
        return None if value.kind == ty.POINTER else d.err_atomic_op_needs_atomic_int_ptr_or_fp
    return (
        d.err_atomic_op_needs_atomic_int_or_fp if takes_float else d.err_atomic_op_needs_atomic_int
    )


def _value_type(s: Sema, node: Call, needs_atomic: bool, operation: str) -> Type | None:
    stored = _pointee(s, node)
    if stored is None:
        return None
    address, pointer = node.arguments[0], conversions.value_type(node.arguments[0])
    is_load = operation.startswith("load")
    value = (stored.element if needs_atomic else stored).unqualified
    if needs_atomic and stored.kind != ty.ATOMIC:
        error = s.report(node.begin, d.err_atomic_op_needs_atomic, pointer)
    elif needs_atomic and ((stored.is_const and not is_load) or stored.space == ty.CONSTANT):
        error = s.report(
            node.begin, d.err_atomic_op_needs_non_const_atomic, not stored.is_const, pointer
        )
    elif stored.is_const and not is_load:
        error = s.report(node.begin, d.err_atomic_op_needs_non_const_pointer, pointer)
    elif not conversions.require_complete(s, address.begin, value, d.err_incomplete_type):
        return None
    elif "fetch" in operation and (problem := _arithmetic_problem(operation, value)) is not None:
        error = s.report(node.begin, problem, needs_atomic, pointer)
    elif operation.endswith("_n") and not (value.is_real or value.kind == ty.POINTER):
        error = s.report(node.begin, d.err_atomic_op_needs_atomic_int_ptr_or_fp, 0, pointer)
    elif value.kind == ty.ATOMIC:
        error = s.report(node.begin, d.err_atomic_op_needs_trivial_copy, pointer)
    else:
        return value
    error.about(address)
    return None


def _atomic(s: Sema, node: Call, options: list[str]) -> Type:
    assert node.function is not None
    family, _, operation = node.function.name.lstrip("_").partition("atomic_")
    family = family.rstrip("_")
    is_by_pointer = family in ("", "scoped") and operation in _BY_POINTER
    letters = _BY_POINTER[operation] if is_by_pointer else _BY_VALUE.get(operation, "vo")
    letters += "s" if family in _SCOPES and operation != "init" else ""
    if not calls.has_count(s, node, len(letters) + 1, len(letters) + 1):
        return ty.UNKNOWN
    value = _value_type(s, node, family in ("c11", "opencl"), operation)
    if value is None:
        return ty.UNKNOWN
    for index, letter in enumerate(letters, 1):
        argument = node.arguments[index]
        wanted = ty.BOOL if letter == "b" else ty.INT
        if letter == "v":
            wanted = ty.PTRDIFF if value.kind == ty.POINTER and "fetch" in operation else value
        elif letter == "p":
            given = conversions.value_type(argument)
            wanted = value.qualified(
                0, given.element.space if given.kind == ty.POINTER else 0
            ).pointer()
            if argument.value == 0:
                s.report(node.begin, d.warn_null_arg).about(argument)
        node.arguments[index] = assignment.assign(s, wanted, argument, assignment.PASSING, node.loc)
        if node.arguments[index].type is ty.UNKNOWN:
            return ty.UNKNOWN
    for letter, argument in zip(letters, node.arguments[1:], strict=True):
        _check_order_or_scope(s, argument, letter, family, operation, "f" in letters)
    if "f" in letters:
        return ty.BOOL
    return ty.VOID if is_by_pointer or operation.startswith(("init", "store")) else value


def _check_order_or_scope(
    s: Sema, argument: Expr, letter: str, family: str, operation: str, has_two_orders: bool
) -> None:
    number = x.integer_value(argument)
    if number is None or not argument.is_integer_constant:
        return
    if letter == "s" and number not in _SCOPES[family]:
        s.report(argument.begin, d.err_atomic_op_has_invalid_sync_scope).about(argument)
    elif letter in "of":
        valid = _ORDERS.get("load" if letter == "f" else operation.removesuffix("_n"), range(6))
        if number not in valid:
            which = 2 if letter == "f" else int(has_two_orders)
            s.report(argument.begin, d.warn_atomic_op_has_invalid_memory_order, which).about(
                argument
            )


def _sync(s: Sema, node: Call, options: list[str]) -> Type:
    assert node.function is not None
    name = node.function.name
    operands = 0 if "release" in name else 2 if "compare" in name else 1
    stored = _pointee(s, node) if calls.has_count(s, node, 1, 99) else None
    if stored is None:
        return ty.UNKNOWN
    pointer = conversions.value_type(node.arguments[0])
    if not (stored.is_integer or stored.kind == ty.POINTER):
        s.report(node.begin, d.err_atomic_builtin_must_be_pointer_intptr, pointer)
    elif stored.is_const:
        s.report(node.begin, d.err_atomic_builtin_cannot_be_const, pointer)
    elif layout.size_of(stored) not in (1, 2, 4, 8, 16):
        s.report(node.begin, d.err_atomic_builtin_pointer_size, pointer)
    elif calls.has_count(s, node, operands + 1, 99):
        value = stored.unqualified
        for index in range(1, operands + 1):
            argument = node.arguments[index]
            node.arguments[index] = assignment.assign(
                s, value, argument, assignment.PASSING, node.loc
            )
        return ty.VOID if not operands else ty.BOOL if "bool" in name else value
    return ty.UNKNOWN


RULES: Final = {"atomic": _atomic, "sync": _sync}

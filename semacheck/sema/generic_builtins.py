"""The `__builtin_*` functions of every target whose types follow their arguments."""

from __future__ import annotations

import math
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import amdgpu, assignment, calls, conversions, folding
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.expressions import Call, Expr
from semacheck.tree.types import Type

# How the "argument must be a ..." message numbers its integer and floating-point choices.
_LANE_KINDS: Final = {
    "any": (1, 1),
    "float": (0, 1),
    "integer": (1, 0),
    "signed": (2, 1),
    "unsigned": (3, 0),
}
_SCALAR, _VECTOR_OF, _SCALAR_OR_VECTOR = 1, 4, 5


def _has_lanes(s: Sema, index: int, argument: Expr, shape: int, kind: str) -> bool:
    given = conversions.value_type(argument)
    lane = given.lane
    integers, floats = _LANE_KINDS[kind]
    is_integer = lane.kind == ty.INTEGER and integers in (1, 2 if lane.is_signed else 3)
    is_shaped = shape == _SCALAR_OR_VECTOR or (given.kind == ty.VECTOR) == (shape == _VECTOR_OF)
    if is_shaped and (is_integer or (floats == 1 and lane.kind == ty.FLOATING)):
        return True
    if kind == "any" and shape == _SCALAR_OR_VECTOR:
        shape = 2
    s.report(
        argument.begin, d.err_builtin_invalid_arg_type, index + 1, shape, integers, floats, given
    )
    return False


def _classify(s: Sema, node: Call, options: list[str]) -> Type:
    count, position = int(options[0]), int(options[1])
    if not calls.has_count(s, node, count, count):
        return ty.UNKNOWN
    number = node.arguments[position]
    given = conversions.value_type(number)
    is_class_test = count == 2
    if (given.lane if is_class_test else given).kind != ty.FLOATING:
        s.report(number.begin, d.err_typecheck_call_invalid_unary_fp, given).about(number)
        return ty.UNKNOWN
    if is_class_test:
        mask = node.arguments[1]
        if not amdgpu.require_constant(s, node, mask):
            return ty.UNKNOWN
        if not 0 <= (x.integer_value(mask) or 0) <= 1023:
            s.report(node.begin, d.err_argument_invalid_range, mask.value, 0, 1023).about(mask)
    if given.kind == ty.VECTOR:
        return ty.SIGNED_OF_WIDTH[given.element.bits].vector(given.count, given.is_gnu_vector)
    return ty.INT


def _compare(s: Sema, node: Call, options: list[str]) -> Type:
    if not calls.has_count(s, node, 2, 2):
        return ty.UNKNOWN
    first, second = [conversions.promoted_type(argument) for argument in node.arguments]
    if first.is_real and second.is_real and ty.FLOATING in (first.kind, second.kind):
        return ty.INT
    begin = node.arguments[0].begin
    error = s.report(begin, d.err_typecheck_call_invalid_ordered_compare, first, second)
    error.span(begin, node.arguments[1].end)
    return ty.UNKNOWN


def _elementwise(s: Sema, node: Call, options: list[str]) -> Type:
    count = int(options[0])
    if not calls.has_count(s, node, count, count):
        return ty.UNKNOWN
    result = conversions.value_type(node.arguments[0])
    for index, argument in enumerate(node.arguments):
        given = conversions.value_type(argument)
        if (index == 0 or count == 3) and not _has_lanes(
            s, index, argument, _SCALAR_OR_VECTOR, options[1]
        ):
            return ty.UNKNOWN
        if given.base is not result.base:
            loc = (argument if count == 3 else node.arguments[0]).begin
            s.report(loc, d.err_typecheck_call_different_arg_types, result, given)
            return ty.UNKNOWN
    return result


def _reduce(s: Sema, node: Call, options: list[str]) -> Type:
    if calls.has_count(s, node, 1, 1) and _has_lanes(
        s, 0, node.arguments[0], _VECTOR_OF, options[0]
    ):
        return node.arguments[0].type.element
    return ty.UNKNOWN


def _count_bits(s: Sema, node: Call, options: list[str]) -> Type:
    if calls.has_count(s, node, 1, int(options[0])) and _has_lanes(
        s, 0, node.arguments[0], _SCALAR, "unsigned"
    ):
        return ty.INT
    return ty.UNKNOWN


def _overflow(s: Sema, node: Call, options: list[str]) -> Type:
    if not calls.has_count(s, node, 3, 3):
        return ty.UNKNOWN
    for argument in node.arguments[:2]:
        given = conversions.value_type(argument)
        if not given.is_integer:
            s.report(argument.begin, d.err_overflow_builtin_must_be_int, 0, given).about(argument)
            return ty.UNKNOWN
    result = node.arguments[2]
    given = conversions.value_type(result)
    if given.kind != ty.POINTER or not given.element.is_integer or given.element.is_const:
        s.report(result.begin, d.err_overflow_builtin_must_be_ptr_int, 0, given).about(result)
        return ty.UNKNOWN
    return ty.BOOL


def _shuffle(s: Sema, node: Call, options: list[str]) -> Type:
    if not calls.has_count(s, node, 2, 1 << 16):
        return ty.UNKNOWN
    first, second = [conversions.value_type(argument) for argument in node.arguments[:2]]
    indexes = node.arguments[2:]
    if first.kind != ty.VECTOR or second.kind != ty.VECTOR:
        s.report(node.begin, d.err_vec_builtin_non_vector, node.function, 0)
        return ty.UNKNOWN
    is_mask = second.element.is_integer and second.count == first.count
    if not (first.base is second.base if indexes else is_mask):
        s.report(node.begin, d.err_vec_builtin_incompatible_vector, node.function, 0)
        return ty.UNKNOWN
    for index in indexes:
        if not index.is_integer_constant:
            s.report(node.begin, d.err_shufflevector_nonconstant_argument).about(index)
            return ty.UNKNOWN
        if not -1 <= (x.integer_value(index) or 0) < 2 * first.count:
            s.report(node.begin, d.err_shufflevector_argument_too_large).about(index)
            return ty.UNKNOWN
    if len(indexes) in (0, first.count):
        return first
    return first.element.vector(len(indexes), first.is_gnu_vector)


def _nontemporal(s: Sema, node: Call, options: list[str]) -> Type:
    count = int(options[0])
    if not calls.has_count(s, node, count, count):
        return ty.UNKNOWN
    address = node.arguments[-1]
    pointer = conversions.value_type(address)
    value = pointer.element.unqualified
    if pointer.kind != ty.POINTER:
        s.report(node.begin, d.err_nontemporal_builtin_must_be_pointer, pointer).about(address)
    elif not value.is_scalar and value.kind != ty.VECTOR:
        message = d.err_nontemporal_builtin_must_be_pointer_intfltptr_or_vector
        s.report(node.begin, message, pointer).about(address)
    elif count == 1:
        return value
    else:
        node.arguments[0] = assignment.assign(
            s, value, node.arguments[0], assignment.PASSING, node.loc
        )
        return ty.VOID
    return ty.UNKNOWN


def _is_constant(s: Sema, node: Call, options: list[str]) -> Type:
    if not calls.has_count(s, node, 1, 1):
        return ty.UNKNOWN
    if node.arguments[0].value is not None or s.body is None:
        node.value = int(node.arguments[0].value is not None)
        node.is_integer_constant = True
    return ty.INT


def _first_type(s: Sema, node: Call, options: list[str]) -> Type:
    if not calls.has_count(s, node, 1, 3):
        return ty.UNKNOWN
    given = conversions.value_type(node.arguments[0])
    return (
        ty.VOID.qualified(0, given.element.space).pointer()
        if node.type.kind == ty.POINTER
        else given
    )


def _complex(s: Sema, node: Call, options: list[str]) -> Type:
    part = _elementwise(s, node, ["2", "float"])
    return part if part is ty.UNKNOWN else part.derived(ty.COMPLEX)


def folded(name: str, arguments: list[Expr]) -> object:
    """The value of a builtin of constant arguments, if it is one that kernels fold."""
    first, last = arguments[0].value, arguments[-1].value
    if name in ("expect", "expect_with_probability"):
        return first
    if isinstance(first, float) and isinstance(last, float):
        stem = name.removesuffix("16").removesuffix("f")
        choices = {"fabs": abs(first), "copysign": math.copysign(first, last)}
        choices |= {"fmin": min(first, last), "fmax": max(first, last)}
        tests = {"isnan": math.isnan(first), "isinf": math.isinf(first)}
        return int(tests[name]) if name in tests else choices.get(stem)
    if not isinstance(first, int) or not arguments[0].type.is_integer:
        return None
    bits = ty.representation(arguments[0].type).bits
    unsigned = first & ((1 << bits) - 1)
    lowest = (unsigned & -unsigned).bit_length()
    stem = name.rstrip("lgs0123456789") if not name.startswith(("ffs", "abs")) else name[:3]
    results = {"popcount": unsigned.bit_count(), "parity": unsigned.bit_count() & 1, "ffs": lowest}
    results["abs"] = folding.wrapped(abs(first), arguments[0].type)
    results["bitreverse"] = int(format(unsigned, f"0{bits}b")[::-1], 2)
    results["bswap"] = int.from_bytes(unsigned.to_bytes((bits + 7) // 8, "big"), "little")
    if unsigned:
        results |= {"clz": bits - unsigned.bit_length(), "ctz": lowest - 1}
    return results.get(stem)


RULES: Final = {
    "classify": _classify,
    "compare": _compare,
    "elementwise": _elementwise,
    "reduce": _reduce,
    "count-bits": _count_bits,
    "overflow": _overflow,
    "shuffle": _shuffle,
    "nontemporal": _nontemporal,
    "is-constant": _is_constant,
    "first-type": _first_type,
    "complex": _complex,
}

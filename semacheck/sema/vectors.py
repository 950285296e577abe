"""Operators on vectors, and swizzles."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message, quoted
from semacheck.sema import compatibility, conversions, folding
from semacheck.sema.context import Sema, invalid
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Typedef
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type

_HALVES: Final = ("hi", "lo", "even", "odd")
_LANE_SETS: Final = ("xyzw", "rgba")
_HEX_LANES: Final = "0123456789abcdef"


def mask_type(vector: Type) -> Type:
    """The result of comparing two vectors."""
    lane = ty.SIGNED_OF_WIDTH[8 * layout.size_of(vector.element)]
    return lane.vector(vector.count, vector.is_gnu_vector)


def _splat_problem(scalar: Expr, vector: Type) -> Message | None:
    source, lane = conversions.value_type(scalar), vector.element
    if not source.is_real:
        return d.err_typecheck_vector_not_convertable_non_scalar
    if source.kind == ty.FLOATING:
        is_wider = lane.is_integer or source.rank > lane.rank
    else:
        is_wider = lane.is_integer and conversions.integer_order(lane, source) < 0
    if not vector.is_gnu_vector:
        return d.err_opencl_scalar_type_rank_greater_than_vector_type if is_wider else None
    if scalar.value is not None:
        is_wider = folding.converted(scalar.value, lane) != scalar.value and (
            is_wider or source.kind != lane.kind
        )
    elif source.is_integer and lane.kind == ty.FLOATING:
        is_wider = source.bits > folding.precision_of(lane)
    return d.err_typecheck_vector_not_convertable_implict_truncation if is_wider else None


def _lax_common_type(s: Sema, loc: int, left: Expr, right: Expr) -> Type | None:
    """Outside OpenCL, vectors of one size mix, and a scalar's rank doesn't matter."""
    first, second = conversions.value_type(left), conversions.value_type(right)
    vector, other = (first, second) if first.kind == ty.VECTOR else (second, first)
    if other.kind == ty.VECTOR:
        if layout.size_of(first) == layout.size_of(second):
            return second if first.is_gnu_vector and not second.is_gnu_vector else first
    elif vector.is_gnu_vector or not other.is_real:
        return None
    elif other.is_integer or not vector.element.is_integer:
        return vector
    s.reject(loc, d.err_typecheck_vector_not_convertable, [left, right], first, second)
    return ty.UNKNOWN


def common_type(s: Sema, loc: int, left: Expr, right: Expr, is_compound: bool) -> Type:
    """The type in which an operator with a vector operand works, or unknown after an error."""
    first, second = conversions.value_type(left), conversions.value_type(right)
    if first.base is second.base:
        return compatibility.common_spelling(first, second)
    message: Message | None
    if s.is_cxx and (lax := _lax_common_type(s, loc, left, right)) is not None:
        return lax
    if first.kind != ty.VECTOR:
        message = _splat_problem(left, second)
        if message is None:
            return second
        first = left.type.unqualified if is_compound else first
    elif second.kind != ty.VECTOR:
        message = _splat_problem(right, first)
        if message is None:
            return first
    elif compatibility.are_like_vectors(first, second):
        return second if first.is_gnu_vector else first
    elif first.is_gnu_vector or second.is_gnu_vector:
        message = d.err_typecheck_vector_not_convertable_implict_truncation
    else:
        s.report(loc, d.err_opencl_implicit_vector_conversion, first, second)
        return ty.UNKNOWN
    if message is d.err_typecheck_vector_not_convertable_implict_truncation:
        other, vector = (second, first) if first.kind == ty.VECTOR else (first, second)
        s.report(loc, message, other.kind == ty.VECTOR, other, vector)
    else:
        s.diags.emit(loc, message, (first, second)).about(left).about(right)
    return ty.UNKNOWN


def shift_type(s: Sema, loc: int, left: Expr, right: Expr) -> Type:
    first, second = conversions.promoted_type(left), conversions.promoted_type(right)
    if first.kind != ty.VECTOR and s.is_cxx:
        return second
    if first.kind != ty.VECTOR:
        s.reject(loc, d.err_shift_rhs_only_vector, [left, right], right.type, left.type)
    elif not first.element.is_integer:
        s.reject(loc, d.err_typecheck_expect_int, [left], first)
    elif not second.lane.is_integer:
        s.reject(loc, d.err_typecheck_expect_int, [right], second)
    elif second.kind == ty.VECTOR and second.count != first.count:
        s.reject(loc, d.err_typecheck_vector_lengths_not_equal, [left, right], first, second)
    else:
        return first
    return ty.UNKNOWN


def _lanes(s: Sema, vector: Type, text: str, operator_loc: int, loc: int) -> list[int] | None:
    if text in _HALVES:
        return list(range((vector.count + 1) // 2))
    is_numeric = text[0] in "sS"
    letters = text[1:] if is_numeric else text
    lacks_prefix = not is_numeric and text[0] not in "xyzwrgba"
    names = _HEX_LANES if is_numeric or lacks_prefix else _LANE_SETS[text[0] in _LANE_SETS[1]]
    lanes: list[int] = []
    for letter in letters:
        lane = names.find(letter.lower() if names is _HEX_LANES else letter)
        if lane < 0:
            break
        lanes.append(lane)
    has_colour = names is not _HEX_LANES and any(
        c in _LANE_SETS[1] for c in letters[: len(lanes) + 1]
    )
    if has_colour and s.language.version < 300 and not s.is_cxx:
        colour = next(c for c in letters if c in _LANE_SETS[1])
        s.report(operator_loc, d.ext_opencl_ext_vector_type_rgba_selector, colour).span(loc, loc)
    if len(lanes) < len(letters):
        wrong = quoted(letters[len(lanes)])
        where = loc + len(lanes) + is_numeric if loc > 0 else loc
        s.report(where, d.err_ext_vector_component_name_illegal, wrong).span(loc, loc)
    elif lacks_prefix or (lanes and max(lanes) >= vector.count):
        s.report(operator_loc, d.err_ext_vector_component_exceeds_length, vector).span(loc, loc)
    elif len(lanes) not in (1, 2, 3, 4, 8, 16) and not s.is_cxx:
        message = d.err_opencl_ext_vector_component_invalid_length
        s.report(operator_loc, message, len(lanes)).span(loc, loc)
    else:
        return lanes
    return None


def swizzle(
    s: Sema, base: Expr, vector: Type, text: str, operator_loc: int, loc: int, is_arrow: bool
) -> Expr:
    count, has_repeats = 1, False
    if not (len(text) == 1 and 0 <= "xyzw".find(text) < vector.count):
        lanes = _lanes(s, vector, text, operator_loc, loc)
        if lanes is None:
            return invalid([base], loc)
        count, has_repeats = len(lanes), len(set(lanes)) < len(lanes)
    result = vector.element
    if count > 1:
        result = result.vector(count)
        named = s.vector_typedefs.get(result)
        result = result if named is None else named
    node = x.Swizzle(result.qualified(vector.cvr, vector.space), base, text, loc, is_arrow)
    node.has_repeats = has_repeats
    node.is_lvalue = (is_arrow or base.is_lvalue) and not has_repeats
    return node


def remember_typedef(s: Sema, typedef: Typedef, vector: Type) -> None:
    """A swizzle's type goes by the first typedef of that vector."""
    s.vector_typedefs.setdefault(vector, typedef.type)

"""The `?:` operator, which in OpenCL also selects lane by lane."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.sema import (
    assignment,
    compatibility,
    conversion_warnings,
    conversions,
    operator_warnings,
    vectors,
)
from semacheck.sema.context import Sema, invalid
from semacheck.sema.cxx import ranking
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.expressions import Expr
from semacheck.tree.printing import spell
from semacheck.tree.types import Type


def conditional(s: Sema, test: Expr, loc: int, first: Expr, second: Expr) -> Expr:
    parts = [conversions.loaded(s, part) for part in (test, first, second)]
    if any(part.type is ty.UNKNOWN for part in parts):
        return invalid(parts)
    blocks = [branch for branch in (first, second) if _involves_block(branch)]
    for branch in blocks:
        s.report(branch.loc, d.err_opencl_ternary_with_block)
    if blocks:
        return invalid(parts)
    selector = conversions.promoted_type(test)
    if selector.kind == ty.VECTOR:
        result = _selection_type(s, selector, loc, first, second)
    elif selector.kind == ty.FLOATING and not s.is_cxx:
        return s.reject(loc, d.err_typecheck_cond_expect_nonfloat, [test], selector)
    elif not selector.is_scalar:
        return s.reject(loc, d.err_typecheck_cond_expect_scalar, [test], selector)
    else:
        result = _result_type(s, loc, first, second)
    if result is ty.UNKNOWN:
        return invalid(parts)
    operator_warnings.check_conditional_precedence(s, loc, test, second)
    conversion_warnings.check_always_true(s, test)
    if result.kind != ty.NOTHING:
        first = conversions.convert(s, first, result, loc)
        second = conversions.convert(s, second, result, loc)
    return make(result, test, first, second)


def make(result: Type, test: Expr, first: Expr, second: Expr) -> Expr:
    node = x.Conditional(result, test, first, second)
    if test.value is not None:
        chosen = first if test.value else second
        node.value = chosen.value
        node.is_integer_constant = (
            test.is_integer_constant and first.is_integer_constant and second.is_integer_constant
        )
    return node


def _involves_block(branch: Expr) -> bool:
    return (branch.callee if isinstance(branch, x.Call) else branch).type.kind == ty.BLOCK


def _result_type(s: Sema, loc: int, first: Expr, second: Expr) -> Type:
    one, other = conversions.promoted_type(first), conversions.promoted_type(second)
    if one.kind == ty.VECTOR or other.kind == ty.VECTOR:
        return vectors.common_type(s, loc, first, second, False)
    if one.is_arithmetic and other.is_arithmetic:
        return conversions.balanced(one, other)
    if one.kind == ty.NOTHING or other.kind == ty.NOTHING:
        return ty.VOID
    if one.base is other.base and one.kind in (ty.RECORD, ty.POINTER):
        return compatibility.common_spelling(one, other)
    if (
        s.is_cxx
        and ty.NULL_POINTER in (one.kind, other.kind)
        and (one.is_integer or other.is_integer)
    ):
        return ty.NULLPTR
    if assignment.takes_null(one) and conversions.is_null_pointer(s, second):
        return one
    if assignment.takes_null(other) and conversions.is_null_pointer(s, first):
        return other
    if one.kind == ty.POINTER and other.kind == ty.POINTER:
        common = (
            ranking.common_pointer(s, one, other)
            if s.is_cxx
            else _common_pointer(s, loc, first, second)
        )
        if common is not None:
            return common
    elif (
        ty.POINTER in (one.kind, other.kind)
        and (one.is_integer or other.is_integer)
        and not s.is_cxx
    ):
        s.reject(loc, d.ext_typecheck_cond_pointer_integer_mismatch, [first, second], one, other)
        return other if one.is_integer else one
    if one.base is other.base and one.kind in (ty.OPAQUE, ty.IMAGE):
        return compatibility.common_spelling(one, other)
    s.reject(loc, d.err_typecheck_cond_incompatible_operands, [first, second], one, other)
    return ty.UNKNOWN


def _common_pointer(s: Sema, loc: int, first: Expr, second: Expr) -> Type:
    one, other = conversions.value_type(first), conversions.value_type(second)
    left, right = one.element, other.element
    cvr = left.cvr | right.cvr
    for void in (left, right):
        if void.kind == ty.NOTHING:
            return void.qualified(cvr).pointer()
    if not ty.spaces_overlap(left.space, right.space):
        message = d.err_typecheck_op_on_nonoverlapping_address_space_pointers
        s.reject(loc, message, [first, second], one, other, 2)
        return ty.UNKNOWN
    space = left.space if ty.space_contains(left.space, right.space) else right.space
    if compatibility.are_compatible_unqualified(left, right):
        return left.unqualified.qualified(cvr, space).pointer()
    s.reject(loc, d.ext_typecheck_cond_incompatible_pointers, [first, second], one, other)
    return ty.VOID.qualified(0, space).pointer()


def _selection_type(s: Sema, selector: Type, loc: int, first: Expr, second: Expr) -> Type:
    one, other = conversions.value_type(first), conversions.value_type(second)
    if not selector.element.is_integer:
        s.report(loc, d.err_typecheck_cond_expect_nonfloat, selector)
        return ty.UNKNOWN
    shown: object
    if one.kind == ty.VECTOR or other.kind == ty.VECTOR:
        shown = result = vectors.common_type(s, loc, first, second, False)
        if result is ty.UNKNOWN:
            return result
        if result.count != selector.count:
            s.report(loc, d.err_conditional_vector_size, selector, result)
            return ty.UNKNOWN
    else:
        for branch, lane in ((first, one), (second, other)):
            if not lane.is_real:
                s.reject(loc, d.err_typecheck_cond_expect_int_float, [branch], lane.base)
                return ty.UNKNOWN
        lane = conversions.balanced(ty.representation(one), ty.representation(other))
        result = lane.vector(selector.count)
        shown = f"(vector of {selector.count} '{spell(lane)}' values)"
    if layout.size_of(result.element) != layout.size_of(selector.element):
        s.report(loc, d.err_conditional_vector_element_size, selector, shown)
        return ty.UNKNOWN
    return result

"""Binary operators: arithmetic, shifts, comparisons, logic, assignment and the comma."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import ADJUSTABLE
from semacheck.lex import operators
from semacheck.lex import tokens as t
from semacheck.sema import (
    assignment,
    compatibility,
    conversion_warnings,
    conversions,
    discarded,
    folding,
    lvalues,
    operator_warnings,
    unary,
    vectors,
)
from semacheck.sema.context import Sema, invalid
from semacheck.sema.cxx import ranking
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type

_COMPOUND_OFFSET: Final = t.STAR_EQUAL - t.STAR


def binary(s: Sema, operator: int, loc: int, left: Expr, right: Expr) -> Expr:
    if left.type.kind > ty.VECTOR or right.type.kind > ty.VECTOR or left.type.kind == ty.BLOCK:
        left = conversions.resolved(s, left)
        right = right if operator == t.EQUAL else conversions.resolved(s, right)
        if left.type is ty.UNKNOWN or right.type is ty.UNKNOWN:
            return invalid([left, right])
        if unary.is_opencl_object(left.type) or unary.is_opencl_object(right.type):
            return _reject_opencl_object(s, operator, loc, left, right)
    if operator == t.COMMA:
        return _comma(s, loc, left, right)
    if isinstance(left, (x.Binary, x.Unary)) or isinstance(right, x.Binary):
        operator_warnings.check_precedence(s, operator, loc, left, right)
    if operator >= t.EQUAL:
        return _assign(s, operator, loc, left, right)
    left, right = conversions.loaded(s, left), conversions.loaded(s, right)
    node = x.Binary(ty.UNKNOWN, operator, loc, left, right)
    if left.type is not ty.UNKNOWN and right.type is not ty.UNKNOWN:
        node.type = _result_type(s, node, operator)
    if node.type is ty.UNKNOWN:
        return invalid([left, right])
    if s.is_cxx and operator >= t.LESS and node.type is ty.INT:
        node.type = ty.BOOL
    if node.left.value is not None:
        _fold(s, node)
    if t.LESS <= operator <= t.EXCLAIM_EQUAL and s.body is not None and left.type.is_integer:
        s.body.function.comparisons.append(node)
    return node


def _reject_opencl_object(s: Sema, operator: int, loc: int, left: Expr, right: Expr) -> Expr:
    if operator == t.EQUAL and ty.ATOMIC in (left.type.kind, right.type.kind):
        s.report(loc, d.err_opencl_atomic_init, 0).span(left.begin, right.end)
    else:
        invalid_operands(s, loc, left, right)
    return invalid([left, right])


def invalid_operands(s: Sema, loc: int, left: Expr, right: Expr) -> Type:
    left, right = x.without_conversions(left), x.without_conversions(right)
    s.report(loc, d.err_typecheck_invalid_operands, left.type, right.type).about(left).about(right)
    return ty.UNKNOWN


def _convert_operands(s: Sema, node: x.Binary, common: Type) -> None:
    if node.operator < t.EQUAL:
        node.left = conversions.convert(s, node.left, common, node.loc)
    node.right = conversions.convert(s, node.right, common, node.loc)


def _result_type(s: Sema, node: x.Binary, operator: int) -> Type:
    """Check the operands of `operator`, which `node` is or assigns with, and convert them."""
    left, right = node.left, node.right
    first, second = conversions.promoted_type(left), conversions.promoted_type(right)
    if first.kind == ty.VECTOR or second.kind == ty.VECTOR:
        return _vector_result(s, node, operator)
    if operator == t.AMP_AMP or operator == t.PIPE_PIPE:
        return _logical_result(s, node, first, second)
    is_comparison = t.LESS <= operator <= t.EXCLAIM_EQUAL
    if not (first.is_arithmetic and second.is_arithmetic):
        if is_comparison:
            return _pointer_comparison(s, node, first, second)
        return _pointer_arithmetic(s, node, operator, first, second)
    needs_integers = operator == t.PERCENT or t.LESS_LESS <= operator <= t.PIPE
    if needs_integers and not (first.is_integer and second.is_integer):
        return invalid_operands(s, node.loc, left, right)
    if operator == t.LESS_LESS or operator == t.GREATER_GREATER:
        return first
    common = conversions.balanced(first, second)
    if is_comparison:
        if common.kind == ty.COMPLEX and operator < t.EQUAL_EQUAL:
            return invalid_operands(s, node.loc, left, right)
        operator_warnings.check_comparison(s, node, common)
    elif operator == t.SLASH or operator == t.PERCENT:
        operator_warnings.check_division(s, node, operator)
    elif operator == t.CARET and right.value is not None and left.value is not None:
        operator_warnings.check_xor_as_power(s, node)
    _convert_operands(s, node, common)
    return ty.INT if is_comparison else common


def _vector_result(s: Sema, node: x.Binary, operator: int) -> Type:
    left, right, loc = node.left, node.right, node.loc
    if operator == t.LESS_LESS or operator == t.GREATER_GREATER:
        return vectors.shift_type(s, loc, left, right)
    needs_integers = operator == t.PERCENT or t.AMP <= operator <= t.PIPE
    if needs_integers and not (left.type.lane.is_integer and right.type.lane.is_integer):
        return invalid_operands(s, loc, left, right)
    common = vectors.common_type(s, loc, left, right, node.operator != operator)
    is_logical = operator == t.AMP_AMP or operator == t.PIPE_PIPE
    if is_logical and (
        common is ty.UNKNOWN or (s.language.version < 120 and common.element.kind == ty.FLOATING)
    ):
        return invalid_operands(s, loc, left, right)
    if common is ty.UNKNOWN:
        return common
    if t.LESS <= operator <= t.EXCLAIM_EQUAL:
        operator_warnings.check_self_comparison(s, node)
    _convert_operands(s, node, common)
    return vectors.mask_type(common) if operator >= t.LESS else common


def _logical_result(s: Sema, node: x.Binary, first: Type, second: Type) -> Type:
    has_float = first.kind == ty.FLOATING or second.kind == ty.FLOATING
    if not (first.is_scalar and second.is_scalar) or (has_float and s.language.version < 120):
        return invalid_operands(s, node.loc, node.left, node.right)
    operator_warnings.check_logical(s, node)
    return ty.INT


def _pointer_arithmetic(s: Sema, node: x.Binary, operator: int, first: Type, second: Type) -> Type:
    left, right, loc = node.left, node.right, node.loc
    if operator == t.PLUS and first.is_integer and second.kind == ty.POINTER:
        left, right, first, second = right, left, second, first
    if first.kind != ty.POINTER or (operator != t.PLUS and operator != t.MINUS):
        return invalid_operands(s, loc, node.left, node.right)
    if second.is_integer:
        return first if unary.check_pointer_arithmetic(s, loc, left) else ty.UNKNOWN
    if second.kind != ty.POINTER or operator == t.PLUS:
        return invalid_operands(s, loc, left, right)
    if not compatibility.are_compatible_unqualified(first.element, second.element):
        s.reject(loc, d.err_typecheck_sub_ptr_compatible, [left, right], first, second)
    elif not ty.spaces_overlap(first.element.space, second.element.space):
        message = d.err_typecheck_op_on_nonoverlapping_address_space_pointers
        s.reject(loc, message, [left, right], first, second, 1)
    elif unary.check_pointer_arithmetic(s, loc, left):
        return ty.PTRDIFF
    return ty.UNKNOWN


def _pointer_comparison(s: Sema, node: x.Binary, first: Type, second: Type) -> Type:
    left, right, loc = node.left, node.right, node.loc
    is_ordered = node.operator < t.EQUAL_EQUAL
    first, second = conversions.value_type(left), conversions.value_type(right)
    if s.is_cxx:
        return _cxx_pointer_comparison(s, node, first, second)
    is_left_null = conversions.is_null_pointer(s, left)
    is_right_null = conversions.is_null_pointer(s, right)
    operator_warnings.check_self_comparison(s, node)
    if not is_ordered and is_left_null != is_right_null:
        operator_warnings.check_null_comparison(s, node, right if is_left_null else left)
    if first.kind == ty.POINTER and second.kind == ty.POINTER:
        one, other = first.element, second.element
        has_void = not is_ordered and ty.NOTHING in (one.kind, other.kind)
        if not has_void and not compatibility.are_compatible_unqualified(one, other):
            message = d.ext_typecheck_comparison_of_distinct_pointers
            s.reject(loc, message, [left, right], first, second)
        if not (is_left_null or is_right_null or ty.spaces_overlap(one.space, other.space)):
            message = d.err_typecheck_op_on_nonoverlapping_address_space_pointers
            s.reject(loc, message, [left, right], first, second, 0)
        return ty.INT
    pointer_first = first.kind == ty.POINTER and second.is_integer
    if pointer_first or (first.is_integer and second.kind == ty.POINTER):
        if not (is_right_null if pointer_first else is_left_null):
            message = d.ext_typecheck_comparison_of_pointer_integer
            if is_ordered:
                message = d.ext_typecheck_ordered_comparison_of_pointer_integer
            s.reject(loc, message, [left, right], first, second)
        elif is_ordered:
            message = d.ext_typecheck_ordered_comparison_of_pointer_and_zero
            s.reject(loc, message, [left, right], first, second)
        return ty.INT
    for handle in (ty.CLK_EVENT, ty.QUEUE):
        takes_null = handle is ty.QUEUE
        if (first.base is handle or (takes_null and is_left_null)) and (
            second.base is handle or (takes_null and is_right_null)
        ):
            return ty.INT
    return invalid_operands(s, loc, left, right)


def _cxx_pointer_comparison(s: Sema, node: x.Binary, first: Type, second: Type) -> Type:
    left, right, loc = node.left, node.right, node.loc
    is_ordered = node.operator < t.EQUAL_EQUAL
    kinds = (first.kind, second.kind)
    if ty.POINTER not in kinds and ty.NULL_POINTER not in kinds:
        return invalid_operands(s, loc, left, right)
    is_null = conversions.is_null_pointer(s, left) or conversions.is_null_pointer(s, right)
    if kinds == (ty.POINTER, ty.POINTER):
        if ranking.common_pointer(s, first, second) is not None:
            return ty.INT
        message = d.err_typecheck_comparison_of_distinct_pointers
    elif not (first.is_integer or second.is_integer):
        return ty.INT if is_null and not is_ordered else invalid_operands(s, loc, left, right)
    elif is_null and not is_ordered:
        return ty.INT
    elif is_null:
        message = d.err_typecheck_ordered_comparison_of_pointer_and_zero
    else:
        message = d.err_typecheck_comparison_of_pointer_integer
    s.reject(loc, message, [left, right], first, second)
    return ty.UNKNOWN


def _fold(s: Sema, node: x.Binary) -> None:
    operator, result = node.operator, node.type
    left, right = node.left.value, node.right.value
    if operator == t.AMP_AMP or operator == t.PIPE_PIPE:
        if bool(left) == (operator == t.PIPE_PIPE):
            node.value = int(bool(left))
        elif right is not None:
            node.value = int(bool(right))
    elif isinstance(left, float) and isinstance(right, float):
        node.value = folding.converted(folding.float_operation(operator, left, right), result)
    elif isinstance(left, int) and isinstance(right, int):
        is_shift = operator == t.LESS_LESS or operator == t.GREATER_GREATER
        if result.kind == ty.POINTER:
            step = layout.size_of(result.element)
            is_pointer_first = node.left.type.kind == ty.POINTER
            left, right = (left, right * step) if is_pointer_first else (left * step, right)
        elif is_shift and s.is_cxx and not 0 <= right < result.bits:
            return
        elif is_shift:
            right &= result.bits - 1  # OpenCL takes the count modulo the width.
        exact = operators.integer_operation(operator, left, right)
        if exact is None:
            return
        if result is ty.PTRDIFF and node.left.type.kind == ty.POINTER:
            exact //= max(layout.size_of(node.left.type.element), 1)
        node.value = folding.converted(exact, result)
        if result.is_signed and not is_shift and node.value != exact:
            unary.report_overflow(s, node)
    if node.value is not None and result.is_integer:
        node.is_integer_constant = node.left.is_integer_constant and node.right.is_integer_constant


def _assign(s: Sema, operator: int, loc: int, left: Expr, right: Expr) -> Expr:
    stored = left.type
    node = x.Binary(stored.unqualified, operator, loc, left, right)
    node.is_lvalue = s.is_cxx
    if isinstance(left, x.Reference) and isinstance(left.decl, Variable):
        left.decl.assignments += left.decl.type.kind != ty.REFERENCE
    computed = stored
    if operator != t.EQUAL:
        node.right = conversions.loaded(s, right)
        if node.right.type is ty.UNKNOWN:
            return invalid([left, right])
        computed = _result_type(s, node, operator - _COMPOUND_OFFSET)
    if computed is ty.UNKNOWN or not lvalues.check_modifiable(s, left, loc):
        return invalid([left, right])
    if stored.base is ty.HALF and not s.has_half:
        s.report(loc, d.err_opencl_half_load_store, 1, stored.unqualified)
        return invalid([left, right])
    if operator == t.EQUAL:
        operator_warnings.check_assignment(s, node)
        node.right = assignment.assign(s, stored, right, assignment.ASSIGNING, loc)
        conversions.check_null_dereference(s, left)
        return invalid([left, right]) if node.right.type is ty.UNKNOWN else node
    is_lax = s.is_cxx and stored.kind == ty.VECTOR
    message = None if is_lax else assignment.mismatch(stored, computed)
    if message is not None:
        assignment.complain(s, message, stored, computed, right, assignment.ASSIGNING, loc)
        if not message.traits & ADJUSTABLE:
            return invalid([left, right])
    if isinstance(right.value, float) and stored.is_integer:
        conversion_warnings.check(s, right, stored, loc)
    return node


def _comma(s: Sema, loc: int, left: Expr, right: Expr) -> Expr:
    discarded.check(s, left, d.warn_unused_comma_left_operand)
    right = conversions.loaded(s, right)
    node = x.Binary(conversions.value_type(right), t.COMMA, loc, left, right)
    node.value = None if left.value is None else right.value
    if s.is_cxx:
        node.type, node.is_lvalue = right.type, right.is_lvalue
    return node

"""Warnings about values that an implicit conversion changes, and about suspect conditions."""

from __future__ import annotations

import math
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import ERROR
from semacheck.lex import tokens as t
from semacheck.sema import folding
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type
from semacheck.tree.unparse import unparse

_MAX_WITHDRAWN: Final = 32


def needed_bits(value: int) -> int:
    return value.bit_length() if value >= 0 else (~value).bit_length() + 1


def check(s: Sema, operand: Expr, target: Type, context: int) -> None:
    value = operand.value
    if isinstance(value, int) and 0 <= value < 128 and target.kind != ty.BOOLEAN:
        return
    inner = x.bare(operand)
    if isinstance(inner, x.Conditional):
        for branch in (inner.first, inner.second):
            branch = x.bare(branch)
            if branch.type.base is not target.base and not isinstance(branch, x.Conditional):
                check(s, branch, target, context)
        return
    if target.kind == ty.VECTOR or s.sources.is_in_system_macro(context):
        return
    if isinstance(value, float) and target.is_integer:
        _check_float_to_integer(s, inner, value, target, context)
    elif target.kind == ty.BOOLEAN:
        check_always_true(s, inner)
    elif isinstance(value, int) and inner.type.is_integer and target.is_integer:
        _check_narrowing(s, inner, value, target, context)
    elif isinstance(value, int) and target.kind == ty.FLOATING and inner.is_integer_constant:
        result = folding.rounded(float(value), target)
        if not math.isfinite(result) or int(result) != value:
            text = folding.float_text(result, folding.precision_of(target))
            message = d.warn_impcast_integer_float_precision_constant
            warning = s.report(inner.loc, message, value, text, inner.type, target)
            s.only_if_reached(inner, warning.about(inner).span(context, context))


def _check_float_to_integer(
    s: Sema, operand: Expr, value: float, target: Type, context: int
) -> None:
    is_signed = isinstance(operand, x.Unary) and operand.operator in (t.PLUS, t.MINUS)
    number = x.bare(operand.operand) if isinstance(operand, x.Unary) and is_signed else operand
    low, high = folding.value_range(target)
    if not isinstance(number, x.Literal):
        if target.kind != ty.BOOLEAN and not (math.isfinite(value) and low <= int(value) <= high):
            message = d.warn_impcast_float_to_integer_out_of_range
            s.report(operand.loc, message, operand.type, target).about(operand).span(
                context, context
            )
        return
    if target.kind != ty.BOOLEAN and not (math.isfinite(value) and low <= int(value) <= high):
        message = d.warn_impcast_literal_float_to_integer_out_of_range
        s.report(operand.loc, message, operand.type, target).about(operand).span(context, context)
        return
    result = folding.converted(value, target)
    if result != value:
        text = folding.float_text(value, (folding.precision_of(operand.type) * 59 + 195) // 196)
        becomes = "true" if target.kind == ty.BOOLEAN else str(result)
        message = d.warn_impcast_literal_float_to_integer
        warning = s.report(operand.loc, message, operand.type, target, text, becomes)
        warning.about(operand).span(context, context)


def _check_narrowing(s: Sema, operand: Expr, value: int, target: Type, context: int) -> None:
    integer = ty.representation(target)
    bits = needed_bits(value)
    if bits < integer.bits:
        return
    if bits == integer.bits:
        # It fills the target. That only flips the sign, which hexadecimal usually intends.
        if value < 0 or not integer.is_signed or not ty.representation(operand.type).is_signed:
            return
        if isinstance(operand, x.Literal) and s.sources.token_text(operand.loc).startswith("0"):
            return
        if integer.bits == 8 and s.sources.token_text(context) == "{":
            return
    message = d.warn_impcast_integer_precision_constant
    warning = s.report(
        operand.loc, message, value, folding.wrapped(value, target), operand.type, target
    )
    s.only_if_reached(operand, warning.about(operand).span(context, context))


def address_kind(operand: Expr) -> tuple[int, Expr] | None:
    """Whether `operand` is the address of a variable (0), a function (1) or an array (2)."""
    inner = x.bare(operand)
    is_taken = isinstance(inner, x.Unary) and inner.operator == t.AMP
    if isinstance(inner, x.Unary) and is_taken:
        inner = x.bare(inner.operand)
    if not isinstance(inner, (x.Reference, x.Member)):
        return None
    if is_taken:
        return 0, inner
    kind = inner.type.kind
    return (1, inner) if kind == ty.FUNCTION else (2, inner) if kind == ty.ARRAY else None


def check_always_true(s: Sema, operand: Expr) -> None:
    if operand.type.is_arithmetic:
        return
    address = address_kind(operand)
    if address is not None and not is_in_macro_body(s, operand.loc):
        kind, named = address
        loc = x.bare(operand).loc
        s.report(
            named.loc if kind == 0 else loc, d.warn_impcast_pointer_to_bool, kind, unparse(named)
        )


def is_in_macro_body(s: Sema, loc: int) -> bool:
    while loc < 0:
        if s.sources.is_macro_body(loc):
            return True
        loc = s.sources.caller(loc)
    return False


def check_condition(s: Sema, test: Expr) -> None:
    if isinstance(test, x.Binary):
        if test.operator == t.EQUAL or test.operator == t.PIPE_EQUAL:
            s.report(test.loc, d.warn_condition_is_assignment).about(test)
            note = s.report(test.loc, d.note_condition_assign_silence)
            note.insert(test.begin, "(").insert(s.after(test.end), ")")
            if test.operator == t.EQUAL:
                note = s.report(test.loc, d.note_condition_assign_to_comparison)
            else:
                note = s.report(test.loc, d.note_condition_or_assign_to_comparison)
            note.replace(test.loc, test.loc, "==" if test.operator == t.EQUAL else "!=")
    elif isinstance(test, x.Paren) and test.begin > 0:
        inner = x.without_parens(test)
        if isinstance(inner, x.Binary) and inner.operator == t.EQUAL_EQUAL:
            left = x.bare(inner.left)
            is_variable = not isinstance(left, x.Reference) or isinstance(left.decl, Variable)
            is_const = left.type.is_const or left.type.space == ty.CONSTANT
            if left.is_lvalue and is_variable and not is_const and left.type.kind != ty.ARRAY:
                s.report(inner.loc, d.warn_equality_with_extra_parens).about(inner)
                note = s.report(inner.loc, d.note_equality_comparison_silence)
                note.remove(test.begin, test.begin).remove(test.end, test.end)
                note = s.report(inner.loc, d.note_equality_comparison_to_assign)
                note.replace(inner.loc, inner.loc, "=")
    check_always_true(s, test)
    if isinstance(test.value, float):
        check(s, test, ty.BOOL, test.loc)


def withdraw(s: Sema, broken: Expr) -> None:
    """Clang looks at the conversions of a full expression only if all of it is valid."""
    start = s.sources.order(broken.begin)
    held = [] if s.body is None else s.body.if_reached
    for warning in [*s.diags.reported[-_MAX_WITHDRAWN:], *[entry[1] for entry in held]]:
        if warning.message.flag.endswith("-conversion") and warning.message.severity < ERROR:
            if s.sources.order(warning.loc) >= start:
                s.diags.withdraw(warning)
                held[:] = [entry for entry in held if entry[1] is not warning]

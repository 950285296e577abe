"""Warnings about expressions whose results go unused."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message
from semacheck.lex import tokens as t
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.expressions import Expr


def _pointless_part(expression: Expr) -> Expr | None:
    """The part that computes a value for nothing, if there is one."""
    while True:
        if isinstance(expression, x.Paren):
            expression = expression.operand
        elif isinstance(expression, x.Binary):
            operator = expression.operator
            if operator >= t.EQUAL:
                return None
            if operator == t.COMMA:
                last = x.without_parens(expression.right)
                if isinstance(last, x.Literal) and last.value == 0:
                    return None
                expression = expression.right
            elif operator == t.AMP_AMP or operator == t.PIPE_PIPE:
                sides = (x.bare(expression.right), x.bare(expression.left))
                has_effect = any(_has_effect(side) for side in sides)
                return None if has_effect else expression
            else:
                return expression
        elif isinstance(expression, x.Conditional):
            if _has_effect(x.bare(expression.first)):
                return None
            expression = expression.second
        elif isinstance(expression, x.Cast) and expression.is_implicit:
            expression = expression.operand
        elif isinstance(expression, x.StatementExpr):
            last_statement = expression.body.statements[-1:]
            if not last_statement or not isinstance(last_statement[0], Expr):
                return None
            expression = last_statement[0]
        else:
            return None if _has_effect(expression) else expression


def _has_effect(expression: Expr) -> bool:
    if isinstance(expression, x.Call):
        function = expression.function
        return function is None or not (function.purity or function.has("warn_unused_result"))
    if isinstance(expression, x.Unary):
        if expression.operator == t.PLUS_PLUS or expression.operator == t.MINUS_MINUS:
            return True
    elif isinstance(expression, x.Binary):
        return expression.operator >= t.EQUAL or expression.operator == t.COMMA
    elif isinstance(expression, x.Cast) and expression.type.kind == ty.RECORD:
        return True
    is_volatile = expression.is_lvalue and expression.type.cvr & ty.VOLATILE != 0
    return is_volatile or expression.type.kind in (ty.NOTHING, ty.UNKNOWN_KIND)


def check(s: Sema, expression: Expr, message: Message = d.warn_unused_expr) -> None:
    part = None if s.unevaluated else _pointless_part(expression)
    if part is None:
        return
    sources = s.sources
    loc = x.bare(expression).loc
    is_from_macro = sources.is_macro_body(loc) or sources.is_in_system_macro(loc)
    if isinstance(part, x.Call) and part.function is not None:
        function = part.function
        if part.type.kind == ty.NOTHING:
            return
        attribute = function.attribute("warn_unused_result")
        if attribute is not None:
            s.report(
                part.loc, d.warn_unused_result, attribute, bool(attribute.word), attribute.word
            )
        elif not is_from_macro:
            warning = s.report(part.loc, d.warn_unused_call, function.purity).about(part.callee)
            if part.arguments:
                warning.span(part.arguments[0].begin, part.arguments[-1].end)
    elif isinstance(expression, x.Binary) and t.LESS <= expression.operator <= t.EXCLAIM_EQUAL:
        if not sources.is_macro_body(loc):
            _report_comparison(s, expression)
    elif not is_from_macro and not _is_unreferenced_idiom(expression):
        _report_value(s, expression, part, message)


def _is_unreferenced_idiom(expression: Expr) -> bool:
    """`UNUSED(x)` macros expand to `(x)`."""
    is_wrapped_name = isinstance(expression, x.Paren) and isinstance(
        expression.operand, x.Reference
    )
    return is_wrapped_name and expression.loc < 0


def _report_comparison(s: Sema, comparison: x.Binary) -> None:
    loc, operator = comparison.loc, comparison.operator
    kind = 0 if operator == t.EQUAL_EQUAL else 1 if operator == t.EXCLAIM_EQUAL else 2
    s.report(loc, d.warn_unused_comparison, kind).about(comparison)
    if x.bare(comparison.left).is_lvalue:
        if kind == 0:
            s.report(loc, d.note_equality_comparison_to_assign).replace(loc, loc, "=")
        elif kind == 1:
            s.report(loc, d.note_inequality_comparison_to_or_assign).replace(loc, loc, "|=")


def _report_value(s: Sema, whole: Expr, part: Expr, message: Message) -> None:
    if isinstance(part, x.Subscript):
        warning = s.report(part.end, message).about(part.base).about(part.index)
    elif isinstance(part, x.Binary):
        warning = s.report(part.loc, message).about(part.left).about(part.right)
    elif isinstance(part, (x.Unary, x.Cast, x.Member)):
        warning = s.report(part.loc, message).about(part.operand)
        if isinstance(part, x.Member):
            warning.span(part.loc, part.loc)
    else:
        warning = s.report(part.loc, message).about(part)
    s.only_if_reached(whole, warning)

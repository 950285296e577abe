"""Static assertions."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.sema import conversions
from semacheck.sema.context import Sema
from semacheck.sema.cxx import evaluation, initialization
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.expressions import Expr
from semacheck.tree.templates import Value
from semacheck.tree.unparse import unparse


def check(s: Sema, test: Expr, text: str | None) -> None:
    if s.is_cxx:
        message = d.err_static_assert_expression_is_not_constant
        test = evaluation.require(s, initialization.to_bool(s, test, test.loc), message)
    if test.type is ty.UNKNOWN or (s.cxx.setting.in_pattern and test.value is not None):
        return
    if test.value is None:
        loc = conversions.first_variable_part(test).loc
        s.report(loc, d.err_static_assert_expression_is_not_constant).about(test)
    elif not test.value:
        _report_failure(s, _false_part(s, test), text)


def _value_of(s: Sema, part: Expr) -> object:
    return (evaluation.fold(s, part) if s.is_cxx else part).value


def _false_part(s: Sema, test: Expr) -> Expr:
    while isinstance(test := x.bare(test), x.Binary) and test.operator == t.AMP_AMP:
        test = test.right if _value_of(s, test.left) else test.left
    return test


def _report_failure(s: Sema, culprit: Expr, text: str | None) -> None:
    if isinstance(culprit, x.Literal) or isinstance(x.named_decl(culprit), Value):
        s.report(culprit.begin, d.err_static_assert_failed, text is None, text or "").about(culprit)
        return
    message = d.err_static_assert_requirement_failed
    s.report(culprit.begin, message, unparse(culprit), text is None, text or "").about(culprit)
    if isinstance(culprit, x.Binary) and culprit.operator != t.PIPE_PIPE:
        if not all(isinstance(x.bare(side), x.Literal) for side in (culprit.left, culprit.right)):
            operator = t.SPELLINGS[culprit.operator]
            left, right = _value_of(s, culprit.left), _value_of(s, culprit.right)
            if left is not None and right is not None:
                message = d.note_expr_evaluates_to
                s.report(culprit.loc, message, str(left), operator, str(right)).about(culprit)

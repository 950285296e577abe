"""Attributes on statements, and the counts in loop hints."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import attributes, conversions
from semacheck.sema.context import Sema
from semacheck.sema.type_attributes import has_arguments
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute
from semacheck.tree.expressions import Expr, Node

_FOR_STATEMENTS: Final = frozenset([
    "fallthrough", "likely", "unlikely", "nomerge", "noinline", "always_inline", "musttail",
    "noconvergent", "atomic", "suppress", "code_align", "unused", "annotate",
])  # fmt: skip


def apply(s: Sema, statement: Node, listed: list[Attribute]) -> None:
    for attribute in listed:
        if attribute.is_invalid:
            continue
        if attribute.name == "opencl_unroll_hint":
            _check_unroll_hint(s, statement, attribute)
        elif attribute.name not in _FOR_STATEMENTS and attributes.is_known(s, attribute):
            s.report(attribute.loc, d.err_decl_attribute_invalid_on_stmt, attribute, 0)


def _check_unroll_hint(s: Sema, statement: Node, attribute: Attribute) -> None:
    if not isinstance(statement, st.Loop):
        loops = "'for', 'while', and 'do' statements"
        s.report(attribute.loc, d.err_attribute_wrong_decl_type_str, attribute, 0, loops)
    elif has_arguments(s, attribute, 0, 1) and attribute.arguments:
        count = attribute.arguments[0]
        if not count.is_integer_constant:
            s.report(attribute.loc, d.err_attribute_argument_type, attribute, 1).about(count)
        elif (x.integer_value(count) or 0) <= 0:
            s.report(attribute.loc, d.err_attribute_requires_positive_integer, attribute, 0)


def check_loop_count(s: Sema, count: Expr, allows_zero: bool) -> bool:
    if count.type is ty.UNKNOWN:
        return False
    if not count.type.is_integer or count.type.kind == ty.BOOLEAN or count.type.bits == 8:
        s.report(count.loc, d.err_pragma_loop_invalid_argument_type, count.type)
        return False
    value = conversions.integer_constant(s, count)
    if value is not None and not int(not allows_zero) <= value < 1 << 31:
        s.report(count.loc, d.err_requires_positive_value, value, value > 0)
        return False
    return value is not None

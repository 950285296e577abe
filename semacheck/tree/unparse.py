"""Expressions as source text, for the few diagnostics that quote one."""

from __future__ import annotations

from semacheck.lex import tokens as t
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.printing import spell
from semacheck.tree.templates import Value

_MAX_DEPTH = 50
_SUFFIXES = {"unsigned int": "U", "long": "L", "unsigned long": "UL", "float": "F"}


def unparse(expression: x.Expr, depth: int = 0) -> str:
    if depth > _MAX_DEPTH:
        return "..."
    if isinstance(expression, x.Subscript):  # Its child may be the stand-in for an open index.
        return f"{unparse(expression.base, depth + 1)}[{unparse(expression.index, depth + 1)}]"
    parts = [unparse(c, depth + 1) for c in expression.children() if isinstance(c, x.Expr)]
    is_parameter = isinstance(expression, x.Reference) and isinstance(expression.decl, Value)
    if isinstance(expression, x.Qualified) and expression.written:
        return expression.written
    if isinstance(expression, x.Reference) and not is_parameter:
        return expression.decl.name
    if is_parameter or isinstance(expression, x.Literal):
        if expression.type.kind == ty.BOOLEAN:
            return "true" if expression.value else "false"
        digits = str(expression.value)
        digits = digits.removesuffix("0") if expression.type.kind == ty.FLOATING else digits
        return digits + _SUFFIXES.get(expression.type.name, "")
    if isinstance(expression, x.String):
        return f'"{expression.text}"'
    if isinstance(expression, x.Paren):
        return f"({parts[0]})"
    if isinstance(expression, x.Cast):
        return parts[0] if expression.is_implicit else f"({spell(expression.type)}){parts[0]}"
    if isinstance(expression, x.Unary):
        operator = t.SPELLINGS.get(expression.operator, "")
        return operator + parts[0] if expression.loc == expression.begin else parts[0] + operator
    if isinstance(expression, x.Binary):
        return f"{parts[0]} {t.SPELLINGS[expression.operator]} {parts[1]}"
    if isinstance(expression, x.Conditional):
        return f"{parts[0]} ? {parts[1]} : {parts[2]}"
    if isinstance(expression, x.Member):
        return f"{parts[0]}{'->' if expression.is_arrow else '.'}{expression.field.name}"
    if isinstance(expression, x.Swizzle):
        return f"{parts[0]}.{expression.text}"
    if isinstance(expression, x.Call):
        return f"{parts[0]}({', '.join(parts[1:])})"
    if isinstance(expression, x.Query):
        subject = expression.subject
        text = f"({spell(expression.subject_type)})" if subject is None else f" {unparse(subject)}"
        return expression.keyword + text
    return "..."

"""What may initialise a variable that exists before any kernel runs."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Variable
from semacheck.tree.expressions import Expr


def _has_fixed_address(place: Expr, pending: list[Expr]) -> bool:
    while True:
        place = x.without_parens(place)
        if isinstance(place, x.Reference):
            variable = place.decl
            is_automatic = isinstance(variable, Variable) and variable.is_automatic
            return not is_automatic or place.type.space == ty.CONSTANT
        if isinstance(place, x.Subscript):
            pending += [place.base, place.index]
            return True
        if isinstance(place, x.Unary) or (isinstance(place, x.Member) and place.is_arrow):
            pending.append(place.operand)
            return True
        if not isinstance(place, x.Member):
            return isinstance(place, (x.String, x.CompoundLiteral))
        place = place.operand


def _is_constant_here(part: Expr, pending: list[Expr]) -> bool:
    """Whether `part` is constant, provided that what it adds to `pending` is."""
    if part.value is not None or part.type is ty.UNKNOWN or isinstance(part, (x.Literal, x.String)):
        return True
    if part.is_lvalue and not isinstance(part, (x.CompoundLiteral, x.Paren)):
        if part.type.kind == ty.ARRAY:
            return _has_fixed_address(part, pending)
        if not (part.type.is_const or part.type.space == ty.CONSTANT):
            return False
        if isinstance(part, x.Reference):
            variable = part.decl
            if not isinstance(variable, Variable) or variable.initializer is None:
                return False
            return variable.is_constant and variable.type.base is not ty.SAMPLER
    if isinstance(part, x.Reference):
        return part.type.kind == ty.FUNCTION
    if isinstance(part, x.Unary):
        if part.operator == t.AMP:
            return _has_fixed_address(part.operand, pending)
        if part.operator in (t.PLUS_PLUS, t.MINUS_MINUS):
            return False
    elif isinstance(part, x.Binary):
        is_division = part.operator in (t.SLASH, t.PERCENT)
        if part.operator >= t.EQUAL or (is_division and part.right.value == 0):
            return False
    elif isinstance(part, x.Conditional) and part.test.value is not None:
        pending.append(part.first if part.test.value else part.second)
        return True
    elif isinstance(part, x.Call):
        pending += part.arguments
        return part.is_foldable
    elif isinstance(part, x.BlockLiteral):
        return not part.captures
    elif isinstance(part, x.StatementExpr):
        return False
    pending += [child for child in part.children() if isinstance(child, Expr)]
    return True


def variable_item(initializer: Expr) -> Expr | None:
    """The first item of an initialiser that is not constant."""
    items = [initializer]
    while items:
        item = items.pop()
        if item.value is not None:
            continue
        inner = x.bare(item)
        if isinstance(inner, x.InitList):
            items.extend(reversed(inner.items))
        elif isinstance(inner, x.CompoundLiteral):
            items.append(inner.operand)
        else:
            pending = [item]
            while pending:
                if not _is_constant_here(pending.pop(), pending):
                    return item
    return None


def require_constant(s: Sema, initializer: Expr) -> bool:
    culprit = variable_item(initializer)
    if culprit is not None:
        s.report(culprit.loc, d.err_init_element_not_constant).about(culprit)
    return culprit is None

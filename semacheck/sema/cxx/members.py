"""Member access on classes."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.sema import conversions
from semacheck.sema import members as c
from semacheck.sema.context import Sema, invalid
from semacheck.sema.cxx import classes, instances, names, operators, scopes
from semacheck.sema.cxx.reading import met_unknown
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Typedef, Unknown
from semacheck.tree.expressions import Callee, Expr
from semacheck.tree.scopes import Scope

_MAX_ARROWS = 16


def pointee(pointer: Expr) -> Expr:
    if pointer.type is ty.UNKNOWN:
        return pointer
    node = x.Unary(conversions.value_type(pointer).element, t.STAR, pointer.begin, pointer, False)
    node.is_lvalue, node.loc = True, pointer.loc
    return node


def _known(s: Sema, node: Expr, name: str) -> Expr:
    if node.type.is_dependent and not isinstance(node, x.Invalid):
        met_unknown(s, node.loc, f"the type of the member '{name}'")
        return invalid([node])
    return node


def field(s: Sema, subject: Expr, name: str, loc: int) -> Expr:
    period = Token(t.PERIOD, ".", loc, None, False)
    return _known(
        s, c.member(s, subject, period, Token(t.IDENTIFIER, name, loc, None, False)), name
    )


def _through_arrows(s: Sema, base: Expr, loc: int) -> Expr:
    for _ in range(_MAX_ARROWS):
        if base.type.kind != ty.RECORD or scopes.member_of(s, base.type, "operator->", loc) is None:
            break
        base = operators.overloaded(s, "->", loc, [base]) or invalid([base])
    return base


def member(s: Sema, base: Expr, operator: Token, name: Token, qualifier: Scope | None) -> Expr:
    if operator.kind == t.ARROW:
        base = _through_arrows(s, base, operator.loc)
    whole = conversions.value_type(base)
    is_pointer = whole.kind == ty.POINTER
    record = whole.element if is_pointer else base.type
    if name.text.startswith("~") and record.kind != ty.RECORD:
        return invalid([base], name.loc)
    instances.complete(s, record, operator.loc)
    if record.kind != ty.RECORD or not ty.is_complete(record):
        return c.member(s, base, operator, name)
    decl = scopes.find_in(
        s, qualifier or scopes.class_scope(ty.tag_of(record)), name.text, name.loc
    )
    is_implicit = decl is None and name.text.startswith(("~", "operator=", "operator "))
    # The model has the members of a library's class that device code commonly uses.
    is_left_out = decl is None and "__rest" in ty.tag_of(record).members
    if isinstance(decl, Unknown) or is_implicit or is_left_out or record.is_dependent:
        met_unknown(s, name.loc, f"the member '{name.text}'")
        return invalid([base], name.loc)
    if decl is None or isinstance(decl, Field):
        if decl is not None:
            classes.check_access(s, decl, name.loc)
        return _known(s, c.member(s, base, operator, name), name.text)
    if is_pointer != (operator.kind == t.ARROW):
        c.suggest_operator(s, base, base.type, operator, "->" if is_pointer else ".")
    if isinstance(decl, Typedef):
        message = d.err_typecheck_member_reference_type
        return s.reject(name.loc, message, [base], decl, record, is_pointer)
    if not scopes.functions_of(decl):
        named = names.reference(s, decl, name.loc, None)
        named.begin = base.begin
        return named
    callee = Callee(decl, name.loc)
    callee.type, callee.begin = ty.BOUND_MEMBER, base.begin
    callee.object = pointee(base) if is_pointer else base
    return callee


def parts_of(s: Sema, subject: Expr, count: int) -> list[Expr] | None:
    """What a structured binding names, if that is plain."""
    whole, loc = subject.type, subject.loc
    instances.complete(s, whole, loc)
    if whole.is_dependent:
        return None
    if whole.kind in (ty.ARRAY, ty.VECTOR) and whole.count == count:
        indexes = [x.Literal(ty.INT, loc, index) for index in range(count)]
        return [c.subscript(s, subject, loc, index, loc) for index in indexes]
    if whole.kind != ty.RECORD or classes.has_unread_members(whole):
        return None
    tag = ty.tag_of(whole)
    if len(tag.members) != count or scopes.member_of(s, whole, "get", loc) is not None:
        return None
    return [field(s, subject, name, loc) for name in tag.members]

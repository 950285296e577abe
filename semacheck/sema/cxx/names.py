"""Names in expressions."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex.tokens import IDENTIFIER, Token
from semacheck.sema import lookup, primaries
from semacheck.sema.context import Body, Sema, failure
from semacheck.sema.cxx import calls, classes, members, overloads, scopes, sides
from semacheck.sema.cxx.reading import doubt, met_unknown
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import (
    Decl,
    Field,
    Function,
    Namespace,
    Overloads,
    Tag,
    Unknown,
    Variable,
    details,
)
from semacheck.tree.expressions import Callee, Expr
from semacheck.tree.scopes import Scope
from semacheck.tree.templates import Argument, Template, Value


def describe_scope(s: Sema, scope: Scope) -> object:
    if scope.tag is not None:
        return quoted(scope.tag.spelling())
    return "the global namespace" if scope is s.file_scope else f"namespace '{scope.prefix[:-2]}'"


def report_undeclared(s: Sema, name: str, loc: int, following: int) -> Decl | None:
    return primaries.undeclared(s, Token(IDENTIFIER, name, loc, None, False), following)


def report_no_member(s: Sema, scope: Scope, name: str, loc: int) -> None:
    meant = lookup.closest(s, name, [*scope.names], lambda _: True)
    if meant:
        error = s.report(
            loc, d.err_no_member_suggest, quoted(name), describe_scope(s, scope), 0, quoted(meant)
        )
        error.replace(loc, loc, meant)
        s.report(scope.names[meant].loc, d.note_previous_decl, quoted(meant))
    else:
        s.report(loc, d.err_no_member, quoted(name), describe_scope(s, scope))


def note_unknown(s: Sema, decl: Decl, loc: int) -> None:
    if isinstance(decl, Unknown) and decl.reason:
        doubt(s, loc, decl.reason)
    else:
        met_unknown(s, loc, f"what {decl} stands for")


def this_class(s: Sema) -> tuple[Tag, int] | None:
    method = scopes.enclosing_method(s)
    if method is None or method.cxx is None or method.owning_class is None:
        return None
    has_object = method.cxx.has_this or method.cxx.is_constructor
    return (method.owning_class, method.cxx.this_cvr) if has_object else None


def this(s: Sema, loc: int) -> Expr:
    found = this_class(s)
    method = scopes.enclosing_method(s)
    if found is not None and not (found[0].type.is_dependent or s.cxx.setting.in_pattern):
        return x.This(found[0].type.qualified(found[1]).pointer(), loc, loc, loc)
    if found is None and method is not None and not s.cxx.setting.in_pattern:
        s.report(loc, d.err_invalid_this_use, 0)
    return x.Invalid(loc, loc, [])


def _implicit_object(s: Sema, member: Decl, loc: int) -> Expr | None:
    """`*this`, if `member` is one of its members."""
    found, owner = this_class(s), member.owning_class
    if found is None or (owner is not None and scopes.base_distance(found[0], owner) < 0):
        return None
    return members.pointee(this(s, loc))


def reference(s: Sema, decl: Decl, loc: int, written: list[Argument] | None) -> Expr:
    if isinstance(decl, Variable):
        return _variable(s, decl, loc)
    if isinstance(decl, Overloads) or (isinstance(decl, Function) and not decl.is_builtin):
        return _functions(s, decl, loc, written)
    if isinstance(decl, Field):
        return _field(s, decl, loc)
    if isinstance(decl, Value):
        node = x.Reference(decl, loc)
        value = decl.argument.value
        node.type = ty.UNKNOWN if value is None else decl.type
        node.value = value if isinstance(value, (int, float)) else None
        node.is_integer_constant = isinstance(value, int)
        if value is None:
            met_unknown(s, loc, f"the value of {decl}")
        return node
    if isinstance(decl, Namespace):
        s.report(loc, d.err_unexpected_namespace, decl)
        return failure(loc, loc)
    if isinstance(decl, Template):
        s.report(loc, d.err_template_missing_args, decl.kind, decl)
        s.report(decl.loc, d.note_template_decl_here)
        return failure(loc, loc)
    if decl.type.is_dependent and not isinstance(decl, Function):
        note_unknown(s, decl, loc)
        return x.Invalid(loc, loc, [])
    return primaries.reference(s, decl, loc)


def _functions(s: Sema, decl: Decl, loc: int, written: list[Argument] | None) -> Expr:
    callee = Callee(decl, loc)
    callee.template_arguments = written
    callee.type = ty.OVERLOADED
    functions = scopes.functions_of(decl)
    if any(details(one).is_dependent and one.owning_class for one in functions):
        if s.cxx.setting.in_pattern:
            return x.Invalid(loc, loc, [])
    for function in functions:
        if details(function).has_this and callee.object is None:
            callee.object = _implicit_object(s, function, loc)
    if callee.object is not None and callee.object.type is ty.UNKNOWN:
        return x.Invalid(loc, loc, [])
    return callee


def uncalled(s: Sema, callee: Callee) -> Expr:
    """Functions that are named for their address."""
    functions = scopes.functions_of(callee.decl)
    written, loc = callee.template_arguments, callee.loc
    if callee.object is not None and all(details(one).has_this for one in functions):
        callee.type = ty.BOUND_MEMBER
        return callee
    if not functions:
        report_undeclared(s, callee.decl.name, loc, 0)
        return failure(loc, loc)
    if written is not None:
        found = [overloads.address_of_instance(s, function, written, loc) for function in functions]
        functions = [function for function in found if function is not None]
    elif any(details(function).template is not None for function in functions):
        return callee
    if len(functions) != 1 and written is None:
        return callee
    if len(functions) != 1 or functions[0].type.is_dependent or functions[0].cxx is None:
        met_unknown(s, loc, f"which instance of {callee.decl} is meant")
        return callee if not s.cxx.setting.in_pattern else x.Invalid(callee.begin, callee.end, [])
    if functions[0].cxx.has_this:
        doubt(s, loc, "a pointer to a member is outside the subset")
        return x.Invalid(callee.begin, callee.end, [])
    calls.use(s, functions[0], loc, False)
    node = x.Reference(functions[0], loc)
    node.begin, node.end, node.is_lvalue = callee.begin, callee.end, True
    return node


def _field(s: Sema, field: Field, loc: int) -> Expr:
    if s.cxx.setting.in_pattern:
        return x.Invalid(loc, loc, [])
    found = this_class(s)
    subject = _implicit_object(s, field, loc) if field.home is not None else None
    if found is not None and subject is None and field.name in found[0].members:
        subject = members.pointee(this(s, loc))
    if subject is not None:
        return members.field(s, subject, field.name, loc)
    if (s.unevaluated or s.body is None) and not field.type.is_dependent:
        node = x.Member(field.type.referred, x.Invalid(loc, loc, []), field, loc, False)
        node.is_lvalue = True
        return node
    if field.owning_class is None or classes.is_open(field.owning_class.type) or s.body is None:
        met_unknown(s, loc, f"the object of {field}")
    else:
        s.report(loc, d.err_invalid_non_static_member_use, field)
    return x.Invalid(loc, loc, [])


def _variable(s: Sema, variable: Variable, loc: int) -> Expr:
    declared = variable.type
    is_sized_later = declared.is_unsized and variable.owning_class is not None
    if declared.is_dependent or variable.is_invalid or (is_sized_later and s.unevaluated):
        variable.references += 1
        note_unknown(s, variable, loc)
        return x.Invalid(loc, loc, [])
    given = variable.initializer
    if declared.is_const and declared.is_scalar and given is not None and given.value is None:
        # A constant whose value depends on a template's parameters is itself dependent.
        if s.cxx.setting.in_pattern and given.type is ty.UNKNOWN:
            variable.references += 1
            return x.Invalid(loc, loc, [])
    node = primaries.reference(s, variable, loc)
    if node.type is not ty.UNKNOWN:
        node.type = declared.referred
        node.is_integer_constant = node.value is not None and node.type.is_integer
    if variable.position < 0 and s.body is not None:
        s.body.function.library_names.add(variable.name)
    if variable.owner is None:
        classes.check_access(s, variable, loc)
        if node.value is None:
            sides.check_reference(s, variable, loc)
    elif s.body is not None and variable.owner is not s.body.function and variable.is_automatic:
        _capture(s, s.body, variable, loc)
    return node


def _capture(s: Sema, innermost: Body, variable: Variable, loc: int) -> None:
    variable.is_aliased = True
    if s.unevaluated or variable.type.referred.is_const or variable.type.kind == ty.REFERENCE:
        return
    body: Body | None = innermost
    while body is not None and body.function is not variable.owner:
        cxx = body.function.cxx
        if cxx is not None and cxx.is_lambda and not {"", variable.name} & cxx.captures.keys():
            s.report(loc, d.err_lambda_impcap, variable)
            s.report(variable.loc, d.note_previous_decl, variable)
            s.report(body.function.loc, d.note_lambda_decl)
            return
        body = body.outer

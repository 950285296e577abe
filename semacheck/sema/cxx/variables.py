"""Declares and initialises variables."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.sema import conversions
from semacheck.sema import variables as c
from semacheck.sema.context import Sema
from semacheck.sema.cxx import (
    bodies,
    calls,
    deduction,
    evaluation,
    initialization,
    instances,
    members,
    ranking,
    scopes,
    sides,
)
from semacheck.sema.cxx.reading import doubt, met_unknown
from semacheck.sema.declarators import Declarator
from semacheck.tree import expressions as x
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Namespace, Tag, Typedef, Unknown, Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import CLASS_SCOPE, FILE_SCOPE, Scope
from semacheck.tree.types import Type


def build(s: Sema, declarator: Declarator, written: Type) -> Variable:
    is_constexpr = "constexpr" in declarator.specifiers.words
    declared = written.qualified(ty.CONST) if is_constexpr else written
    variable = Variable(declarator.name, declarator.loc, declared)
    variable.storage, variable.is_constexpr = declarator.specifiers.storage, is_constexpr
    if "thread_local" in declarator.specifiers.words:
        variable.storage = variable.storage or "static"
    if s.body is not None and s.scope.tag is None:
        variable.owner = s.body.function
    c.fill_in(s, variable, declarator)
    variable.is_invalid = declarator.is_invalid
    sides.check_variable(s, variable)
    if declared.count == ty.VARIABLE_LENGTH and not variable.is_automatic:
        is_local = variable.owner is not None
        s.report(
            variable.loc,
            d.err_vla_decl_has_static_storage if is_local else d.err_vla_decl_in_file_scope,
        )
        variable.is_invalid = True
    return variable


def declare(s: Sema, variable: Variable, scope: Scope, is_outside: bool) -> None:
    earlier = scope.names.get(variable.name)
    if variable.is_in_local_memory:
        s.local_memory.append(variable)
    if is_outside and not isinstance(earlier, Variable):
        return
    is_class = isinstance(earlier, Typedef) and bool(scope.tags and variable.name in scope.tags)
    earlier = None if isinstance(earlier, Namespace) and not earlier.loc else earlier
    if earlier is not None and not (
        is_class or isinstance(earlier, Unknown) or variable.is_invalid
    ):
        is_linked = is_outside or scope.kind == FILE_SCOPE or variable.storage == "extern"
        if isinstance(earlier, Variable) and is_linked:
            variable.attributes = (earlier.attributes or {}) | (variable.attributes or {})
            variable.initializer, variable.access = earlier.initializer, earlier.access
            variable.type = earlier.type if variable.type.is_unsized else variable.type
        elif variable.type.is_dependent or earlier.type.is_dependent:
            c.report_clash(s, d.err_redefinition, variable, earlier)
        else:
            c.merge(s, variable, earlier, False)
    if earlier is None or not variable.is_invalid:
        scopes.add(s, variable, scope)


def declared_type(value: Expr) -> Type:
    """`decltype`."""
    if value.type.is_dependent or value.type.kind == ty.PLACEHOLDER:
        return ty.UNKNOWN
    if isinstance(value, x.Reference):
        if isinstance(value.decl, Variable) and value.decl.is_binding:
            part = value.decl.initializer
            is_reference = isinstance(part, x.Member) and part.field.type.kind == ty.REFERENCE
            return value.decl.type if is_reference else value.type
        return value.decl.type if isinstance(value.decl, Variable) else value.type
    if isinstance(value, x.Member):
        return value.field.type
    if isinstance(value, x.Call) and value.function is not None:
        if value.function.type.element.kind == ty.REFERENCE:
            return value.function.type.element
    if isinstance(value, x.Cast) and value.is_expiring:
        return value.type.reference(True)
    return value.type.reference() if value.is_lvalue else value.type


def deduced(s: Sema, declared: Type, value: Expr) -> Type | None:
    if declared.base is tm.DECLTYPE_AUTO:
        return declared_type(value)
    return deduction.deduced_auto(s, declared, value)


def _deduce(s: Sema, variable: Variable, values: list[Expr], is_direct: bool) -> bool:
    written, value = variable.type, values[0]
    if isinstance(value, x.InitList) and not value.is_checked:
        if not (is_direct and len(value.items) == 1):
            doubt(s, value.loc, "std::initializer_list is outside the subset")
            variable.type = ty.UNKNOWN
            return False
        value = values[0] = value.items[0]
    found = deduced(s, written, value)
    if found is None:
        s.report(variable.loc, d.err_auto_var_deduction_failure, variable, written, value.type)
    variable.type = found or ty.UNKNOWN
    return found is not None


def initialize(s: Sema, variable: Variable, values: list[Expr], is_direct: bool, end: int) -> None:
    """From `= value`, `{values}` or `(values)`. With no values it is left uninitialised."""
    loc = variable.loc
    if variable.type.base.pattern is not None and not tm.has_auto(variable.type):
        variable.type = calls.deduced_class(s, variable.type, values, loc)
    if not values:
        _leave_uninitialized(s, variable)
        return
    variable.end, variable.initializer = end, x.Invalid(values[0].begin, end, values)
    if tm.has_auto(variable.type) and not _deduce(s, variable, values, is_direct):
        return
    declared = variable.type
    if declared.is_dependent or variable.is_invalid:
        initialization.let_escape(values)
        variable.references += 1
        return
    needed = declared.innermost if declared.count == ty.UNSIZED else declared
    if not conversions.require_complete(s, loc, needed, d.err_typecheck_decl_incomplete_type):
        variable.is_invalid = True
        return
    if is_direct:
        value = initialization.direct(s, declared, values, initialization.VARIABLE, loc, end)
    else:
        value = initialization.copy(s, declared, values[0], initialization.VARIABLE, loc)
    variable.initializer = value
    if declared.count == ty.UNSIZED:
        is_sized = value.type.kind == ty.ARRAY and not s.cxx.setting.in_pattern
        variable.type = declared.element.array(value.type.count) if is_sized else ty.UNKNOWN
    elif declared.referred.is_unsized:
        variable.type = ty.UNKNOWN
    _finish(s, variable, value)


def _finish(s: Sema, variable: Variable, value: Expr) -> None:
    declared = variable.type
    if variable.has("shared") and not value.type.is_dependent:
        s.report(variable.loc, d.err_shared_var_init).about(value)
    if declared.is_const and declared.is_scalar:
        evaluation.fold(s, value)
    is_read = variable.is_constexpr and declared.kind != ty.REFERENCE
    if is_read and value.value is None and evaluation.is_surely_variable(s, value):
        s.report(variable.loc, d.err_constexpr_var_requires_const_init, variable).about(value)
        variable.is_invalid = True
    _use_class(s, variable)


def _use_class(s: Sema, variable: Variable) -> None:
    tag = variable.type.innermost.tag
    if tag is not None and tag.keyword != "enum":
        bodies.want_implied_members(s, tag, variable.loc)
        variable.references += bool(tag.constructors or tag.bases or tag.has_unknown_layout)


def _leave_uninitialized(s: Sema, variable: Variable) -> None:
    declared, loc = variable.type, variable.loc
    is_member = variable.owning_class is not None or s.scope.declaring.kind == CLASS_SCOPE
    if variable.is_invalid or variable.storage == "extern" or is_member or variable.initializer:
        return
    variable.is_invalid = True
    if tm.has_auto(declared):
        s.report(loc, d.err_auto_var_requires_init, variable, declared)
    elif declared.kind == ty.REFERENCE:
        s.report(loc, d.err_reference_var_requires_init, variable)
    elif declared.is_dependent:
        variable.is_invalid, variable.references = False, 1
    elif declared.count == ty.UNSIZED:
        s.report(loc, d.err_typecheck_incomplete_array_needs_initializer)
    elif conversions.require_complete(s, loc, declared, d.err_typecheck_decl_incomplete_type):
        variable.is_invalid = False
        inner = declared.innermost
        if inner.kind == ty.RECORD:
            made = initialization.direct(s, inner, [], initialization.VARIABLE, loc, loc)
            has_default = any(field.default for field in ty.tag_of(inner).fields)
            if (isinstance(made, x.Call) or has_default or inner.is_const) and inner is declared:
                variable.initializer = made
            _use_class(s, variable)
        elif inner.is_const:
            s.report(loc, d.err_default_init_const, declared, 0)


def declare_anonymous(s: Sema, union: Tag) -> list[Variable]:
    """The members of an anonymous union are names of the scope around it."""
    whole = Variable("", union.loc, union.type)
    whole.owner = None if s.body is None else s.body.function
    return [
        whole,
        *bind_parts(s, whole, [(name, path[-1].loc) for name, path in union.members.items()]),
    ]


def bind_parts(s: Sema, whole: Variable, names: list[tuple[str, int]]) -> list[Variable]:
    """The names of `auto [a, b] = ...`, as references to the parts of `whole`."""
    if not names:
        return []
    subject = x.Reference(whole, whole.loc)
    subject.type, subject.is_lvalue = whole.type.referred, True
    whole.references += 1
    parts = members.parts_of(s, subject, len(names))
    if parts is None:
        met_unknown(s, whole.loc, "the type of a structured binding")
    bound: list[Variable] = []
    for index, (name, loc) in enumerate(names):
        part = Variable(name, loc, ty.UNKNOWN if parts is None else parts[index].type.reference())
        part.owner, part.references, part.is_binding = whole.owner, 1, True
        part.initializer = x.Invalid(loc, loc, [subject]) if parts is None else parts[index]
        scopes.add(s, part, s.scope)
        bound.append(part)
    return bound


def element_of(s: Sema, sequence: Expr, loc: int) -> Expr:
    """What a range `for` takes from `sequence` each time."""
    whole = sequence.type
    unknown = x.Invalid(sequence.begin, sequence.end, [sequence])
    if ranking.is_list(sequence):
        items = [item for item in sequence.children() if isinstance(item, Expr)]
        whole = (
            conversions.value_type(items[0]).qualified(ty.CONST).array(1) if items else ty.UNKNOWN
        )
    if whole.is_dependent:
        return unknown
    if whole.kind == ty.ARRAY:
        element = x.Subscript(whole.element, sequence, Expr(ty.INT, loc, loc, loc), loc, loc)
        element.is_lvalue = True
        return element
    if whole.kind != ty.RECORD:
        s.report(loc, d.err_for_range_invalid, whole, 0)
        return unknown
    instances.complete(s, whole, loc)
    if scopes.functions_of(scopes.member_of(s, whole, "begin", loc)):
        return calls.first_element(s, sequence, loc)
    doubt(s, loc, "a range without a member 'begin' is outside the subset")
    return unknown

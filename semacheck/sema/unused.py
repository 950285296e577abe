"""Warnings about declarations that nothing uses."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.sema import conversions
from semacheck.sema.context import Sema
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Label, Typedef, Variable


def _is_excused(decl: Decl) -> bool:
    return decl.is_invalid or decl.has("unused") or decl.has("used") or decl.has("cleanup")


def _is_only_set(variable: Variable) -> bool:
    is_volatile = variable.type.cvr & ty.VOLATILE != 0
    return variable.references == variable.assignments > 0 and not is_volatile


def leave_scope(s: Sema) -> None:
    scope = s.scope
    s.pop_scope()
    if scope.labels is not None:
        for label in scope.labels.values():
            check_label(s, label)
    if not scope.names or s.diags.error_count > scope.errors_before:
        return
    for decl in scope.names.values():
        is_read = decl.references > (decl.assignments if isinstance(decl, Variable) else 0)
        if is_read or _is_excused(decl):
            continue
        if isinstance(decl, Typedef):
            s.report(decl.loc, d.warn_unused_local_typedef, 0, decl)
        elif isinstance(decl, Variable) and decl.storage != "extern":
            if _is_only_set(decl):
                is_parameter = decl.is_parameter
                message = (
                    d.warn_unused_but_set_parameter
                    if is_parameter
                    else d.warn_unused_but_set_variable
                )
                s.report(decl.loc, message, decl)
            elif not decl.references and not decl.is_parameter:
                s.report(decl.loc, d.warn_unused_variable, decl).span(decl.loc, decl.loc)


def check_label(s: Sema, label: Label) -> None:
    if not label.is_defined and label.references:
        s.report(label.loc, d.err_undeclared_label_use, label)
    elif not label.references and not _is_excused(label):
        s.report(label.loc, d.warn_unused_label, label)


def check_parameters(s: Sema, function: Function) -> None:
    if not function.is_invalid:
        for parameter in function.parameters:
            if parameter.name and not parameter.references and not _is_excused(parameter):
                s.report(parameter.loc, d.warn_unused_parameter, parameter)


def finish_file(s: Sema, main_file_start: int) -> None:
    """What can only be said once the whole file is read."""
    for variable in s.variables:
        if (
            variable.initializer is None
            and variable.storage != "extern"
            and not variable.is_invalid
        ):
            if variable.type.count == ty.UNSIZED:
                s.report(variable.loc, d.warn_tentative_incomplete_array)
            else:
                conversions.require_complete(
                    s, variable.loc, variable.type, d.err_tentative_def_incomplete_type
                )
    messages = (d.warn_unused_function, d.warn_unused_variable, d.warn_unused_const_variable)
    if s.diags.error_count or not any(s.diags.may_want(message) for message in messages):
        return
    sources = s.sources
    unused: list[Decl] = [v for v in s.variables if v.storage == "static" and not v.references]
    unused += [f for f in s.functions if f.first.storage == "static" and not f.first.references]
    for decl in sorted(unused, key=lambda decl: sources.order(decl.loc)):
        is_in_main_file = sources.file_of(sources.outermost(decl.loc)).start == main_file_start
        if _is_excused(decl):
            continue
        if isinstance(decl, Function):
            if is_in_main_file or not decl.is_inline:
                s.report(decl.loc, d.warn_unused_function, decl).span(decl.loc, decl.loc)
        elif is_in_main_file:
            message = d.warn_unused_const_variable if decl.type.is_const else d.warn_unused_variable
            s.report(decl.loc, message, decl).span(decl.loc, decl.loc)

"""The start and the end of a function's body, and `return`."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.sema import functions, statements
from semacheck.sema.context import Sema
from semacheck.sema.cxx import bodies, initialization, ranking, unread, variables
from semacheck.sema.cxx.reading import Excursion, doubt
from semacheck.tree import statements as st
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import HOST, Function, details
from semacheck.tree.expressions import Expr, Node
from semacheck.tree.templates import Argument, Run


def _is_emitted_unasked(function: Function) -> bool:
    cxx = details(function)
    if cxx.is_dependent or not cxx.is_checked:
        return False
    if function.is_kernel or details(function.first).is_demanded:
        return True
    is_private = function.first.storage == "static" and function.owning_class is None
    is_private = is_private or "(anonymous" in function.qualified_name
    return not (is_private or function.is_inline or cxx.is_instance or "constexpr" in cxx.words)


def begin_body(s: Sema, function: Function) -> None:
    cxx = details(function)
    function.is_external = _is_emitted_unasked(function)
    if function.side != HOST and not function.is_library:
        s.functions.append(function)
    for parameter in function.parameters:
        if parameter.default is not None and cxx.is_checked and not cxx.is_instance:
            visit = Excursion(s, s.scope, cxx.horizon, parameter.loc)
            s.cxx.replayer.initializer(parameter.default)
            visit.end()
    functions.enter_body(s, function)
    s.scope.function = function
    s.scope.names |= {pack.name: pack for pack in cxx.packs}


def finish_body(s: Sema, block: st.Compound, run: Run) -> None:
    body = statements.body_of(s)
    function, cxx = body.function, details(body.function)
    cxx.read_run = run
    if cxx.is_checked and not function.is_fully_checked:
        s.cxx.unsure_runs.append(run)
        unread.check_builtins(s, run)
    if tm.has_auto(function.type.element):
        is_open = tm.has_auto(body.result)
        is_unknown = cxx.is_dependent or s.diags.error_count > body.errors_before
        bodies.set_result(
            function, ty.UNKNOWN if is_unknown else ty.VOID if is_open else body.result
        )
    is_understood = cxx.is_checked and function.is_fully_checked
    s.diags.is_quiet = s.diags.is_quiet or not is_understood
    functions.finish_body(s, block)
    if not is_understood or cxx.is_dependent or function.type.element.is_dependent:
        s.finished.pop()


def give_up(s: Sema, loc: int) -> None:
    """A statement was passed over."""
    doubt(s, loc, "a statement was not understood")
    if s.body is not None and tm.has_auto(s.body.result):
        s.body.result = ty.UNKNOWN


def return_statement(s: Sema, loc: int, value: Expr | None) -> Node:
    body = statements.body_of(s)
    written = body.function.type.element
    if tm.has_auto(written) and not s.cxx.setting.is_discarded:
        is_void = value is None or value.type.kind == ty.NOTHING
        found = ty.VOID if value is None or is_void else variables.deduced(s, written, value)
        if found is None or (value is not None and ranking.is_list(value)):
            found = ty.UNKNOWN
        if tm.has_auto(body.result) or found.is_dependent:
            body.result = found
        elif s.cxx.setting.in_pattern:
            body.result = ty.UNKNOWN  # An `if constexpr` may leave only one of them.
        elif not body.result.is_dependent and Argument(found).key != Argument(body.result).key:
            message = d.err_auto_fn_different_deductions
            if details(body.function).is_lambda:
                s.report(
                    loc, d.err_typecheck_missing_return_type_incompatible, found, body.result, 1
                )
            else:
                s.report(loc, message, written is tm.DECLTYPE_AUTO, found, body.result)
            return st.Return(loc, value)
    result = body.result
    if result.is_dependent or (value is not None and value.type is ty.UNKNOWN):
        return st.Return(loc, value)
    if value is None or result.kind == ty.NOTHING:
        is_fine = value is not None and value.type.kind == ty.NOTHING
        return st.Return(loc, value) if is_fine else statements.checked_return(s, loc, value)
    return st.Return(loc, initialization.copy(s, result, value, initialization.RESULT, value.begin))

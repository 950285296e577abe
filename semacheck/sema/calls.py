"""Function calls."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.sema import (
    assignment,
    builtin_calls,
    conversions,
    initializers,
    lookup,
    overloads,
    primaries,
    printf,
)
from semacheck.sema.context import Sema, invalid
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Overloads, Variable
from semacheck.tree.expressions import Call, Expr
from semacheck.tree.types import Signature


def call(s: Sema, callee: Expr, opening: int, arguments: list[Expr], closing: int) -> Expr:
    decl = x.named_decl(callee)
    node = Call(ty.UNKNOWN, callee, arguments, closing)
    is_overloaded = isinstance(decl, Overloads)
    for index in range(len(arguments)):
        given = arguments[index].type
        if given is ty.UNKNOWN and isinstance(decl, Function) and decl.is_builtin and s.is_cxx:
            node.function = decl
            return builtin_calls.check_in_part(s, node, decl, True)
        if given.kind >= ty.PLACEHOLDER and not (given is ty.OVERLOADED and is_overloaded):
            arguments[index] = conversions.resolved(s, arguments[index])
            if arguments[index].type is ty.UNKNOWN:
                return broken(node)
    if isinstance(decl, Overloads):
        chosen = overloads.resolve(s, decl, node)
        if chosen is None:
            return broken(node) if node.type is ty.UNKNOWN else node
        decl = chosen
        node.callee = primaries.reference(s, chosen, x.bare(callee).loc)
    if isinstance(decl, Function):
        node.function = decl
        if s.body is not None:
            s.body.function.note_call(decl, decl.name)
        if decl.is_builtin:
            return builtin_calls.call(s, node, decl)
    called = node.callee.type
    if called.kind == ty.POINTER or called.kind == ty.BLOCK:
        called = called.element
    if called.kind != ty.FUNCTION:
        if called is not ty.UNKNOWN:
            shown = conversions.promoted_type(callee)
            if s.is_cxx:
                shown = callee.type if callee.type.kind == ty.ARRAY else callee.type.unqualified
            where = s.bracket_place(callee, opening)
            s.report(where, d.err_typecheck_call_not_function, shown).about(callee)
        return broken(node)
    result = called.element
    if result.tag is not None and not result.tag.is_complete and not s.is_cxx:
        s.report(callee.begin, d.err_call_function_incomplete_return, decl or "", result).about(
            node
        )
        if decl is not None:
            s.report(decl.loc, d.note_entity_declared_at, decl)
        conversions.note_incomplete(s, result)
        return broken(node)
    signature = ty.signature_of(called)
    if not check_count(s, node, signature) or not convert_arguments(s, node, signature):
        return broken(node)
    node.type = ty.UNKNOWN if result.is_dependent else result.referred.unqualified
    node.is_lvalue = result.kind == ty.REFERENCE
    if decl is not None and decl.attributes is not None:
        printf.check_call(s, node, decl)
    return node


def broken(node: Call) -> Expr:
    return invalid([node.callee, *node.arguments], node.end)


def check_count(s: Sema, node: Call, signature: Signature) -> bool:
    arguments, function = node.arguments, node.function
    wanted, given = len(signature.parameters), len(arguments)
    if given == wanted or (given > wanted and signature.is_variadic):
        return True
    kind = int(node.callee.type.kind == ty.BLOCK)
    parameters: list[Variable] = [] if function is None else function.parameters
    only = parameters[0] if len(parameters) == 1 and parameters[0].name else None
    meant = None if function is None else _similar_function(s, function, node.loc, given)
    is_short, at_least = given < wanted, signature.is_variadic
    loc = node.end if is_short else arguments[wanted].begin
    if meant is not None:
        message = d.err_typecheck_call_too_many_args_suggest
        if is_short:
            message = d.err_typecheck_call_too_few_args_suggest
        s.report(node.callee.loc, message, kind, wanted, given, 0, quoted(meant.name))
        if meant.loc and not meant.is_builtin:
            s.report(meant.loc, d.note_previous_decl, meant)
        return False
    if only is not None and is_short:
        message = d.err_typecheck_call_too_few_args_at_least_one
        error = s.report(
            loc, message if at_least else d.err_typecheck_call_too_few_args_one, kind, only, 0
        )
    elif only is not None:
        error = s.report(loc, d.err_typecheck_call_too_many_args_one, kind, only, given, 0)
    elif is_short:
        message = d.err_typecheck_call_too_few_args_at_least
        error = s.report(
            loc, message if at_least else d.err_typecheck_call_too_few_args, kind, wanted, given, 0
        )
    else:
        error = s.report(loc, d.err_typecheck_call_too_many_args, kind, wanted, given, 0)
    error.about(node.callee)
    if not is_short:
        error.span(loc, arguments[-1].end)
    if function is not None and not function.is_builtin:
        note = s.report(function.loc, d.note_callee_decl, function)
        if parameters:
            note.span(parameters[0].begin, parameters[-1].end)
    return False


def _similar_function(s: Sema, function: Function, loc: int, count: int) -> Function | None:
    def accepts(decl: Decl | None) -> bool:
        return isinstance(decl, Function) and len(ty.signature_of(decl.type).parameters) == count

    if function.is_builtin or s.is_cxx:
        return None
    correction = lookup.correct(s, function.name, loc, 0, accepts)
    meant = None if correction is None else correction.decl
    return meant if isinstance(meant, Function) else None


def convert_arguments(s: Sema, node: Call, signature: Signature) -> bool:
    arguments, function, faults = node.arguments, node.function, s.diags.faults
    for index in range(len(arguments)):
        argument = arguments[index]
        if index >= len(signature.parameters):
            if argument.type is ty.UNKNOWN or (s.is_cxx and s.unevaluated):
                continue
            argument = conversions.promote_argument(s, argument)
            message = d.err_call_incomplete_argument
            if not conversions.require_complete(
                s, argument.loc, conversions.value_type(argument), message
            ):
                return False
        else:
            target = signature.parameters[index].unqualified
            parameter = None
            if function is not None and index < len(function.parameters):
                parameter = function.parameters[index]
            if target.kind == ty.OPAQUE and not s.is_cxx:
                argument = initializers.opaque_value(
                    s, target, argument, assignment.PASSING, node.loc, parameter
                )
            elif target.tag is None or conversions.require_complete(
                s, argument.begin, target, d.err_call_incomplete_argument
            ):
                argument = assignment.assign(
                    s, target, argument, assignment.PASSING, node.loc, parameter
                )
            else:
                return False
        if argument.type is ty.UNKNOWN and (not s.is_cxx or s.diags.faults > faults):
            return False
        arguments[index] = argument
    return True


def has_count(s: Sema, node: Call, least: int, most: int) -> bool:
    """The count check of a builtin that has no ordinary prototype."""
    arguments = node.arguments
    given, is_exact = len(arguments), least == most
    if given < least:
        message = d.err_typecheck_call_too_few_args_at_least
        message = d.err_typecheck_call_too_few_args if is_exact else message
        s.report(node.end, message, 0, least, given, 0).about(node)
    elif given > most:
        message = d.err_typecheck_call_too_many_args_at_most
        message = d.err_typecheck_call_too_many_args if is_exact else message
        extra = arguments[most].begin
        s.report(extra, message, 0, most, given, 0).span(extra, arguments[-1].end)
    return least <= given <= most

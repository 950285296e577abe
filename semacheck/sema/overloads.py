"""Chooses among overloaded functions, by the rules that clang has for C.

Each argument's conversion gets a cost, and the winner is never dearer than any other candidate.
Kernels call the same library functions with the same types again and again, so each set of
overloads remembers its answers.
"""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import assignment, compatibility, conversions
from semacheck.sema.context import Sema
from semacheck.sema.costs import (
    C_ONLY,
    COMPLEX_AND_REAL,
    CONVERSION,
    ELLIPSIS,
    EXACT,
    IMPOSSIBLE,
    POINTER_TO_BOOL,
    PROMOTION,
    SPLAT,
    TO_VOID_POINTER,
    WRONG_POINTER,
)
from semacheck.sema.cxx import ranking
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, Overloads
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type

_TOLERATED: Final = (
    d.ext_typecheck_convert_discards_qualifiers,
    d.ext_typecheck_convert_incompatible_pointer,
    d.ext_typecheck_convert_incompatible_pointer_sign,
)


def _pointer_cost(target: Type, source: Type) -> int:
    if not compatibility.includes_qualifiers(target, source):
        return IMPOSSIBLE
    gained = (target.cvr & ~source.cvr).bit_count() + (target.space != source.space)
    if target.base is source.base:
        return EXACT + gained
    if target.kind == ty.NOTHING:
        return TO_VOID_POINTER + gained
    fits = compatibility.are_compatible_unqualified(target, source)
    return CONVERSION + gained if fits else IMPOSSIBLE


def arithmetic_cost(target: Type, source: Type, argument: Expr) -> int:
    if target.is_real and source.is_real:
        is_widened = source.base is ty.FLOAT and target.base is ty.DOUBLE
        is_promoted = conversions.promoted_type(argument).base is target.base
        return PROMOTION if is_widened or is_promoted else CONVERSION
    return CONVERSION if target.kind == source.kind else COMPLEX_AND_REAL


def _cost(s: Sema, target: Type, argument: Expr) -> int:
    source = conversions.value_type(argument)
    if target.base is source.base:
        return EXACT
    if target.is_arithmetic and source.is_arithmetic:
        return arithmetic_cost(target, source, argument)
    if target.kind == ty.VECTOR:
        if assignment.mismatch(target, source) is not None:
            return IMPOSSIBLE
        return CONVERSION if source.kind == ty.VECTOR else SPLAT
    if target.kind == ty.POINTER and source.kind == ty.POINTER:
        cost = _pointer_cost(target.element, source.element)
        if cost != IMPOSSIBLE:
            return cost
    if target.kind == ty.BOOLEAN and source.kind == ty.POINTER:
        return POINTER_TO_BOOL
    if argument.is_integer_constant:
        takes_zero = assignment.takes_null(target) or target.base is ty.EVENT
        if target.base is ty.SAMPLER or (takes_zero and argument.value == 0):
            return CONVERSION
    if assignment.takes_null(target) and conversions.is_null_pointer(s, argument):
        return C_ONLY
    problem = assignment.mismatch(target, source)
    return C_ONLY if problem is None else WRONG_POINTER if problem in _TOLERATED else IMPOSSIBLE


def takes_count(function: Function, count: int) -> bool:
    signature = ty.signature_of(function.type)
    wanted = len(signature.parameters)
    return count == wanted or (count > wanted and signature.is_variadic)


def _costs(s: Sema, function: Function, arguments: list[Expr], gives_up: bool) -> list[int]:
    parameters = ty.signature_of(function.type).parameters
    costs: list[int] = []
    for index in range(len(arguments)):
        cost = (
            _cost(s, parameters[index], arguments[index]) if index < len(parameters) else ELLIPSIS
        )
        costs.append(cost)
        if cost == IMPOSSIBLE and gives_up:
            break
    return costs


def _is_better(one: list[int], other: list[int]) -> bool:
    pairs = list(zip(one, other, strict=True))
    # Not needing a pointer of the wrong type outweighs all else.
    deciding = [(a, b) for a, b in pairs if (a == WRONG_POINTER) != (b == WRONG_POINTER)]
    if deciding:
        return all(b == WRONG_POINTER for _, b in deciding)
    return one != other and all(a <= b for a, b in pairs)


def _likely_result(candidates: list[Function]) -> Type:
    """A failed call still has a type, if its candidates agree on one."""
    result = candidates[0].type.element
    is_agreed = all(function.type.element.base is result.base for function in candidates)
    return result if is_agreed else ty.UNKNOWN


def resolve(s: Sema, overloads: Overloads, node: x.Call) -> Function | None:
    """The function to call, or None after an error."""
    callee, arguments = node.callee, node.arguments
    shape: list[object] = []
    for argument in arguments:
        shape.append(argument.type.unqualified)
        if argument.value is not None:
            shape.append((argument.is_integer_constant, argument.value == 0))
        elif isinstance(argument, x.Member) and argument.field.bit_width >= 0:
            shape.append(argument.field.bit_width)
    key = tuple(shape)
    known = overloads.resolutions.get(key)
    if known is not None:
        return known
    viable: list[tuple[Function, list[int]]] = []
    for function in overloads.functions:
        if takes_count(function, len(arguments)):
            costs = _costs(s, function, arguments, True)
            if IMPOSSIBLE not in costs:
                viable.append((function, costs))
    if not viable:
        s.report(callee.begin, d.err_ovl_no_viable_function_in_call, overloads).about(callee)
        _explain_failures(s, overloads, callee, arguments)
        node.type = _likely_result(overloads.functions)
        return None
    best, least = viable[0]
    for function, costs in viable:
        if _is_better(costs, least):
            best, least = function, costs
    rivals = [f for f, costs in viable if f is best or not _is_better(least, costs)]
    if len(rivals) == 1:
        overloads.resolutions[key] = best
        return best
    s.report(callee.begin, d.err_ovl_ambiguous_call, overloads).about(callee)
    for function, costs in viable:
        if not function.is_library and not any(_is_better(other, costs) for _, other in viable):
            s.report(function.loc, d.note_ovl_candidate, 0, 0, "", 0, 0)
    node.type = _likely_result([function for function, _ in viable])
    return None


def _explain_failures(s: Sema, overloads: Overloads, callee: Expr, arguments: list[Expr]) -> None:
    fitting = [f for f in overloads.functions if takes_count(f, len(arguments))]
    scored = [(function, _costs(s, function, arguments, False)) for function in fitting]
    scored.sort(key=lambda entry: (entry[1].count(IMPOSSIBLE), sum(entry[1])))
    for function, costs in scored:
        index = costs.index(IMPOSSIBLE)
        loc = callee.loc if function.is_library else function.loc
        explain_argument(s, loc, function, index, arguments[index])
    others = [f for f in overloads.functions if f not in fitting and not f.is_library]
    others.sort(key=lambda function: abs(len(function.parameters) - len(arguments)))
    for function in others:
        explain_count(
            s, function, len(arguments), 0, 0, len(ty.signature_of(function.type).parameters)
        )


def explain_count(
    s: Sema, function: Function, given: int, kind: int, is_template: int, least: int
) -> None:
    signature, parameters = ty.signature_of(function.type), function.parameters
    most = len(signature.parameters)
    is_exact = least == most and not signature.is_variadic
    mode, wanted = 2 if is_exact else int(given > most), least if given < least else most
    if wanted == 1 and parameters and parameters[0].name:
        message = d.note_ovl_candidate_arity_one
        note = s.report(function.loc, message, kind, is_template, "", mode, parameters[0], given, 0)
    else:
        message = d.note_ovl_candidate_arity
        note = s.report(function.loc, message, kind, is_template, "", mode, wanted, given, 0)
    if parameters:
        note.span(parameters[0].begin, parameters[-1].end)


def explain_argument(s: Sema, loc: int, function: Function, index: int, argument: Expr) -> None:
    target, source = ty.signature_of(function.type).parameters[index], argument.type
    if source.kind == ty.POINTER == target.kind and source.element.base is target.element.base:
        if source.element.space != target.element.space:
            spaces = [_space_text(side.element.space) for side in (source, target)]
            message = d.note_ovl_candidate_bad_addrspace
            note = s.report(loc, message, 0, 0, "", spaces[0], spaces[1], 0, index + 1)
            note.span(*_parameter_extent(function, index))
            return
    if source is ty.OVERLOADED:
        name = x.named_decl(argument)
        s.report(loc, d.note_ovl_candidate_bad_overload, 0, 0, "", target, name, index + 1)
        return

    def converts(given: Type, wanted: Type) -> bool:
        value = Expr(given, loc, loc, loc)
        value.is_lvalue = given is source.element
        cost = ranking.rank(s, wanted, value, True) if s.is_cxx else _cost(s, wanted, value)
        return cost != IMPOSSIBLE

    fix = assignment.suggested_fix(s, argument, source, target, converts)
    pointee = source.element if source.kind == ty.POINTER else source
    is_incomplete = not ty.is_complete(pointee)
    message = (
        d.note_ovl_candidate_bad_conv_incomplete if is_incomplete else d.note_ovl_candidate_bad_conv
    )
    note = s.report(loc, message, 0, 0, "", source, target, 0, index + 1, fix)
    note.span(*_parameter_extent(function, index))


def _parameter_extent(function: Function, index: int) -> tuple[int, int]:
    if index >= len(function.parameters):
        return 0, 0
    return function.parameters[index].begin, function.parameters[index].end


def _space_text(space: int) -> str:
    if space >= ty.FIRST_NUMBERED_SPACE:
        return f"address space '{space - ty.FIRST_NUMBERED_SPACE}'"
    return f"address space '{ty.SPACE_NAMES[space]}'" if space else "default address space"

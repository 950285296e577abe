"""Calls of builtins. The table's row says which checks apply, and the call gets its type here."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final

from semacheck.builtins.advice import explain_no_return
from semacheck.builtins.rows import Builtin
from semacheck.builtins.table import AMDGPU_PREFIX, returns_nothing
from semacheck.diagnostics.message import ERROR
from semacheck.sema import (
    amdgpu,
    atomics,
    calls,
    conversions,
    generic_builtins,
    opencl_builtins,
    printf,
)
from semacheck.sema.context import Sema
from semacheck.sema.cxx import evaluation
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function
from semacheck.tree.expressions import Call, Expr, Invalid, String, without_casts
from semacheck.tree.types import Signature, Type

# A rule checks the arguments, and gives the call's type: unknown after an error.
Rule = Callable[[Sema, Call, list[str]], Type]

_CONSTANTS: Final = {"inf": math.inf, "huge_val": math.inf, "nan": math.nan, "nans": math.nan}


def _rule(name: str) -> Rule | None:
    return (
        amdgpu.RULES.get(name)
        or atomics.RULES.get(name)
        or generic_builtins.RULES.get(name)
        or opencl_builtins.RULES.get(name)
    )


def call(s: Sema, node: Call, function: Function) -> Expr:
    builtin = s.builtins.find(function.name)
    assert builtin is not None
    signature = ty.signature_of(function.type)
    rule_name, *rule_arguments = builtin.rule.split(":")
    rule = _rule(rule_name)
    letters = builtin.attributes.partition(":")[0]
    owner = None if s.body is None else s.body.function
    if owner is not None:
        owner.builtin_calls += 1
    node.type = function.type.element
    has_prototype = "t" not in letters
    is_vague = signature.is_variadic and not signature.parameters
    # Such as `__builtin_launder`, whose result has the type of its argument.
    is_vague = is_vague or (s.is_cxx and node.type.kind == ty.POINTER and "E" in letters)
    has_unknown = node.type is ty.UNKNOWN or ty.UNKNOWN in signature.parameters
    if has_unknown or (rule is None and is_vague and not has_prototype):
        s.leave_unchecked(node.loc, f"the arguments and the result of {function} are not modelled")
        if owner is not None:
            owner.unchecked_calls += 1
        return calls.broken(node)
    if has_prototype or rule is None:
        if has_prototype and _takes_any_space(s, signature, node.arguments):
            node.begin = node.loc = node.arguments[0].begin
        signature = _adapted(s, signature, node.arguments, not has_prototype)
        if not calls.check_count(s, node, signature) or not calls.convert_arguments(
            s, node, signature
        ):
            return calls.broken(node)
    if s.is_cxx and not _fold_operands(s, node, builtin):
        return _finish_in_part(s, node, builtin)
    if not amdgpu.check_constants(s, node, builtin):
        return calls.broken(node)
    if rule is not None:
        node.type = rule(s, node, rule_arguments)
    if node.type is ty.UNKNOWN or not amdgpu.check_operands(s, node, builtin):
        return calls.broken(node)
    _record(s, node, builtin)
    if builtin.attributes.endswith("p:0:") and not s.is_cxx:
        printf.check_format(s, node, 0)
    if "E" in letters:
        _fold(node, function.name.removeprefix("__builtin_"))
    return node


def _record(s: Sema, node: Call, builtin: Builtin) -> None:
    if builtin.no_return_feature and amdgpu.ask_features(s, lambda f: returns_nothing(builtin, f)):
        node.type = ty.VOID
        s.void_calls.append((builtin, len(s.diags.reported)))
    if s.body is not None and (builtin.features or builtin.name.startswith(AMDGPU_PREFIX)):
        s.body.function.gated_calls.append(node)


def _fold_operands(s: Sema, node: Call, builtin: Builtin) -> bool:
    """Work out the operands that have to be constants, and say whether all operands are known."""
    ruled = [rule.operand for rule in builtin.operand_rules if rule.kind != "SCOPE"]
    for index, argument in enumerate(node.arguments):
        is_marked = index + 1 < len(builtin.types) and builtin.types[index + 1].is_constant
        if is_marked or index in ruled:
            node.arguments[index] = evaluation.require(s, argument, None)
        elif builtin.name.startswith(AMDGPU_PREFIX):
            evaluation.fold(s, argument)
    return not any(argument.type is ty.UNKNOWN for argument in node.arguments)


def check_in_part(s: Sema, node: Call, function: Function, is_counted: bool) -> Expr:
    """A call in C++ of which some arguments are unknown."""
    builtin = s.builtins.find(function.name)
    assert builtin is not None
    signature = ty.signature_of(function.type)
    if s.body is not None:
        s.body.function.builtin_calls += 1
    is_pack = s.cxx.setting.in_pattern and any(
        s.sources.token_text(s.after(one.end)) == "..."
        for one in node.arguments
        if s.after(one.end)
    )
    is_plain = "t" not in builtin.attributes.partition(":")[0] and not builtin.rule
    if is_counted and is_plain and not is_pack and not calls.check_count(s, node, signature):
        return calls.broken(node)
    if is_counted and not is_pack:
        _fold_operands(s, node, builtin)
    else:
        node.arguments = [Invalid(one.begin, one.end, [one]) for one in node.arguments]
    return _finish_in_part(s, node, builtin)


def _finish_in_part(s: Sema, node: Call, builtin: Builtin) -> Expr:
    if amdgpu.check_constants(s, node, builtin) and amdgpu.check_operands(s, node, builtin):
        _record(s, node, builtin)
    if s.body is not None and not s.cxx.setting.in_pattern:
        s.body.function.unchecked_calls += 1
    return Invalid(node.begin, node.end, [node])


def _takes_any_space(s: Sema, signature: Signature, arguments: list[Expr]) -> bool:
    """Clang declares such a builtin anew for the call, and loses the place of its name."""
    if len(arguments) < len(signature.parameters):
        return False
    for index in range(len(signature.parameters)):
        wanted = signature.parameters[index]
        if wanted.kind == ty.POINTER and not wanted.element.space:
            given = conversions.value_type(arguments[index])
            if given.kind == ty.POINTER and (given.element.space or not s.is_cxx):
                return True
    return False


def _adapted(s: Sema, signature: Signature, arguments: list[Expr], is_lenient: bool) -> Signature:
    """The parameters as they apply to these arguments.

    A pointer with no address space takes its argument's. Clang checks nothing for a lenient
    builtin, so any pointer is fine there, and any vector of the right shape.
    """
    parameters = signature.parameters.copy()
    for index in range(min(len(parameters), len(arguments))):
        wanted, given = parameters[index], conversions.value_type(arguments[index])
        if wanted.kind == ty.POINTER == given.kind:
            if is_lenient and given.element.space != ty.CONSTANT:
                parameters[index] = given
            elif not wanted.element.space or (s.is_cxx and not given.element.space):
                parameters[index] = wanted.element.in_space(given.element.space).pointer()
        elif is_lenient and wanted.kind == ty.VECTOR == given.kind and wanted.count == given.count:
            lane = given.element
            is_alike = wanted.element.is_integer or lane.kind == ty.FLOATING
            if is_alike and lane.bits == wanted.element.bits:
                parameters[index] = given
    return Signature(parameters, signature.is_variadic, True)


def _fold(node: Call, name: str) -> None:
    node.is_foldable = True
    if node.value is not None:
        return
    values = [argument.value for argument in node.arguments]
    special = name if name in _CONSTANTS else name.removesuffix("16")[:-1]
    if special in _CONSTANTS:
        if all(isinstance(without_casts(argument), String) for argument in node.arguments):
            node.value = _CONSTANTS[special]
    elif values and None not in values:
        node.value = generic_builtins.folded(name, node.arguments)
        node.is_integer_constant = node.value is not None and node.type.is_integer


def explain_void_calls(s: Sema) -> None:
    """At the end of a statement: if it used a no-return atomic's result, say why that failed."""
    for builtin, first in s.void_calls:
        _explain(s, builtin, first)
    s.void_calls.clear()


def _explain(s: Sema, builtin: Builtin, first: int) -> None:
    for diagnostic in s.diags.reported[first:]:
        mentions_void = any("void" in part.text for part in [diagnostic, *diagnostic.notes])
        is_about_operand = any(word in diagnostic.text for word in ("subscript", "ambiguous"))
        if diagnostic.severity >= ERROR and (mentions_void or is_about_operand):
            diagnostic.help = explain_no_return(builtin)

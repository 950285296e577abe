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
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function
from semacheck.tree.expressions import Call, Expr, String, without_casts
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
    has_unknown = node.type is ty.UNKNOWN or ty.UNKNOWN in signature.parameters
    if has_unknown or (rule is None and is_vague and not has_prototype):
        s.leave_unchecked(node.loc, f"the arguments and the result of {function} are not modelled")
        if owner is not None:
            owner.unchecked_calls += 1
        return calls.broken(node)
    if has_prototype or rule is None:
        if has_prototype and _takes_any_space(signature, node.arguments):
            node.begin = node.loc = node.arguments[0].begin
        signature = _adapted(signature, node.arguments, not has_prototype)
        if not calls.check_count(s, node, signature) or not calls.convert_arguments(
            s, node, signature
        ):
            return calls.broken(node)
    if not amdgpu.check_constants(s, node, builtin):
        return calls.broken(node)
    if rule is not None:
        node.type = rule(s, node, rule_arguments)
    if node.type is ty.UNKNOWN or not amdgpu.check_operands(s, node, builtin):
        return calls.broken(node)
    if builtin.no_return_feature and amdgpu.ask_features(s, lambda f: returns_nothing(builtin, f)):
        node.type = ty.VOID
        s.void_calls.append((builtin, len(s.diags.reported)))
    if owner is not None and (builtin.features or function.name.startswith(AMDGPU_PREFIX)):
        owner.gated_calls.append(node)
    if builtin.attributes.endswith("p:0:"):
        printf.check_format(s, node, 0)
    if "E" in letters:
        _fold(node, function.name.removeprefix("__builtin_"))
    return node


def _takes_any_space(signature: Signature, arguments: list[Expr]) -> bool:
    """Clang declares such a builtin anew for the call, and loses the place of its name."""
    if len(arguments) < len(signature.parameters):
        return False
    for index in range(len(signature.parameters)):
        wanted = signature.parameters[index]
        if wanted.kind == ty.POINTER and not wanted.element.space:
            if conversions.value_type(arguments[index]).kind == ty.POINTER:
                return True
    return False


def _adapted(signature: Signature, arguments: list[Expr], is_lenient: bool) -> Signature:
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
            elif not wanted.element.space:
                parameters[index] = wanted.element.qualified(0, given.element.space).pointer()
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

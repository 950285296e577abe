"""What the AMDGPU builtins demand of their operands: constants, ranges, orders and scopes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from semacheck.builtins.rows import Builtin, OperandRule
from semacheck.diagnostics import catalogue as d
from semacheck.sema import calls, conversions
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.expressions import Call, Expr
from semacheck.tree.types import Type


def ask_features(s: Sema, question: Callable[[frozenset[str]], bool]) -> bool:
    """Ask about the features that the current function has, after its `target` attribute."""
    attribute = "" if s.body is None else s.body.function.target_attribute
    return s.targets.ask(lambda target: question(target.features_under(attribute)))


def require_constant(s: Sema, node: Call, argument: Expr) -> bool:
    is_fine = argument.is_integer_constant or argument.type is ty.UNKNOWN
    if not is_fine:
        s.report(node.begin, d.err_constant_integer_arg_type, node.function).about(argument)
    return is_fine


def check_constants(s: Sema, node: Call, builtin: Builtin) -> bool:
    """The operands that the signature marks with `I`."""
    for code, argument in zip(builtin.types[1:], node.arguments, strict=False):
        if code.is_constant and not require_constant(s, node, argument):
            return False
    return True


def check_operands(s: Sema, node: Call, builtin: Builtin) -> bool:
    """The rows that follow the builtin's own in the table."""
    if builtin.rule == "early-feature-check" and not ask_features(s, builtin.is_supported_by):
        caller = "''" if s.body is None else str(s.body.function)
        s.report(node.begin, d.err_builtin_needs_feature, caller, builtin.features)
        return True
    for rule in builtin.operand_rules:
        if rule.operand < len(node.arguments) and not _check_operand(s, node, builtin, rule):
            return False
    return True


def _check_operand(s: Sema, node: Call, builtin: Builtin, rule: OperandRule) -> bool:
    argument = node.arguments[rule.operand]
    value = argument.value
    if argument.type is ty.UNKNOWN:
        return True
    if rule.kind == "SCOPE":
        if isinstance(x.without_casts(argument), x.String) or _is_string_constant(argument):
            return True
        is_cooperative = builtin.rule == "global-or-generic-pointer"
        loc = node.arguments[0].begin if is_cooperative else argument.loc
        s.report(loc, d.err_expr_not_string_literal).about(argument)
        return False
    if rule.kind == "MEMORY_ORDER":
        if value is None:
            s.report(argument.loc, d.err_typecheck_expect_int, conversions.value_type(argument))
        elif value not in rule.values:
            s.report(argument.begin, d.warn_atomic_op_has_invalid_memory_order, 0).about(argument)
        return value in rule.values
    if not require_constant(s, node, argument):
        return False
    if (
        rule.kind == "RANGE"
        and isinstance(value, int)
        and not rule.values[0] <= value <= rule.values[1]
    ):
        s.report(node.begin, d.err_argument_invalid_range, value, *rule.values).about(argument)
        return False
    return rule.kind != "SIZES" or bool(rule.feature) or _check_size(s, argument, builtin, rule)


def _is_string_constant(argument: Expr) -> bool:
    from_variable = x.named_decl(argument)
    return from_variable is not None and (
        from_variable.type.is_const or from_variable.type.kind == ty.ARRAY
    )


def _check_size(s: Sema, size: Expr, builtin: Builtin, basic: OperandRule) -> bool:
    if size.value in basic.values:
        return True
    wider = [rule for rule in builtin.operand_rules if rule.kind == "SIZES" and rule.feature]
    offered = [rule for rule in wider if _has_feature(s, rule.feature)]
    if any(size.value in rule.values for rule in offered):
        return True
    s.report(size.loc, d.err_amdgcn_load_lds_size_invalid_value).about(size)
    s.report(size.loc, d.note_amdgcn_load_lds_size_valid_value, bool(offered))
    return False


def _has_feature(s: Sema, feature: str) -> bool:
    return ask_features(s, lambda features: feature in features)


def _lane_data(s: Sema, node: Call, options: list[str]) -> Type:
    """DPP moves take any number, and give back the same type."""
    assert node.function is not None
    count = len(ty.signature_of(node.function.type).parameters)
    if not calls.has_count(s, node, count, count):
        return ty.UNKNOWN
    data = node.arguments[: int(options[0])]
    for argument in data:
        if not argument.type.is_real:
            s.reject(
                argument.begin, d.err_typecheck_cond_expect_int_float, [argument], argument.type
            )
            return ty.UNKNOWN
    first, last = data[0].type, data[-1].type
    are_like_integers = (
        first.is_integer and last.is_integer and layout.size_of(first) == layout.size_of(last)
    )
    if first.base is not last.base and not are_like_integers:
        s.report(data[-1].begin, d.err_typecheck_call_different_arg_types, first, last)
        return ty.UNKNOWN
    return node.type


def _global_or_generic_pointer(s: Sema, node: Call, options: list[str]) -> Type:
    pointer = node.arguments[0]
    if layout.space_number(conversions.value_type(pointer).element.space) > 1:
        s.report(node.begin, d.err_amdgcn_coop_atomic_invalid_as).about(pointer)
        return ty.UNKNOWN
    return node.type


def _optional_flag(s: Sema, node: Call, options: list[str]) -> Type:
    """One more operand than the signature lists may follow, as a constant."""
    assert node.function is not None
    count = len(ty.signature_of(node.function.type).parameters)
    if len(node.arguments) > count + 1:
        message = d.err_typecheck_call_too_many_args_at_most
        s.report(node.end, message, 0, count + 1, len(node.arguments), 0).about(node)
        return ty.UNKNOWN
    for flag in node.arguments[count:]:
        if conversions.integer_constant(s, flag) is None:
            return ty.UNKNOWN
    return node.type


RULES: Final = {
    "lane-data": _lane_data,
    "global-or-generic-pointer": _global_or_generic_pointer,
    "optional-flag": _optional_flag,
}

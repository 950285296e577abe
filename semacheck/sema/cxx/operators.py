"""Operators on classes and enums. The built-in ones are C's, once their operands are converted."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.sema import binary as c_binary
from semacheck.sema import conditional as c_conditional
from semacheck.sema import conversions, lvalues
from semacheck.sema import members as c_members
from semacheck.sema import unary as c_unary
from semacheck.sema.context import Sema, invalid
from semacheck.sema.costs import IMPOSSIBLE, SCALE, UNSURE, USER
from semacheck.sema.cxx import (
    calls,
    classes,
    evaluation,
    initialization,
    names,
    overloads,
    ranking,
    scopes,
)
from semacheck.sema.cxx.choices import Choice, Request
from semacheck.sema.cxx.reading import met_unknown
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Overloads, Unknown, details
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type

_ONLY_MEMBERS = ("=", "[]", "->")


def _is_user_type(operand: Expr) -> bool:
    return operand.type.kind == ty.RECORD or operand.type.kind == ty.ENUM


def _choose(s: Sema, spelling: str, loc: int, operands: list[Expr]) -> Choice:
    name, first = f"operator{spelling}", operands[0].type
    found: Decl | None = None
    if spelling not in _ONLY_MEMBERS:
        visible = scopes.find_operator(s, name)
        found = scopes.with_associated(s, visible, name, operands)
    own = scopes.member_of(s, first, name, loc) if first.kind == ty.RECORD else None
    is_open = isinstance(own, Unknown) or (isinstance(found, Overloads) and found.is_open)
    is_open = is_open or any(_may_have_friends(operand.type) for operand in operands)
    request = Request(operands, loc)
    request.is_operator = True
    functions = scopes.functions_of(own) + scopes.functions_of(found)
    return overloads.choose(s, functions, request, is_open)


def _may_have_friends(given: Type) -> bool:
    return given.kind == ty.RECORD and classes.has_unread_members(given)


def _apply(s: Sema, function: Function, loc: int, operands: list[Expr]) -> Expr:
    is_member = function.owning_class is not None
    callee = calls.bound(function, operands[0] if is_member else None, loc)
    callee.loc = loc
    node = calls.finish(s, function, callee, operands[is_member:], operands[-1].end)
    node.begin = operands[0].begin if len(operands) > 1 else min(loc, operands[0].begin)
    if isinstance(node, x.Call):
        node.is_operator = True
    return node


def _unknown(s: Sema, spelling: str, loc: int, operands: list[Expr]) -> Expr:
    met_unknown(s, loc, f"which 'operator{spelling}' applies")
    initialization.let_escape(operands)
    return invalid(operands)


def overloaded(s: Sema, spelling: str, loc: int, operands: list[Expr]) -> Expr | None:
    """The call of an operator function, or None if there is none that fits."""
    choice = _choose(s, spelling, loc, operands)
    if choice.function is not None:
        needs_conversions = all(rank >= USER * SCALE for rank in choice.ranks)
        if needs_conversions and all(_as_builtin(s, one, None) is not None for one in operands):
            return None
        return _apply(s, choice.function, loc, operands)
    if choice.is_unsure or choice.is_ambiguous:
        is_builtin = not any(operand.type.kind == ty.RECORD for operand in operands)
        return None if is_builtin else _unknown(s, spelling, loc, operands)
    return None


def _as_builtin(s: Sema, operand: Expr, other: Expr | None) -> Type | None:
    """The type that an operand has for a built-in operator."""
    if operand.type.kind != ty.RECORD:
        return operand.type
    offered = [
        function.type.element.referred
        for function in classes.conversion_functions(s, operand.type, ty.INT, operand.loc)
        if "explicit" not in details(function).words
        and function.type.element.referred.kind != ty.RECORD
    ]
    liked = [ty.FLOAT] if other is None else [other.type.base, ty.FLOAT]
    return next((one for like in liked for one in offered if one.base is like), [*offered, None][0])


def to_builtin(s: Sema, operand: Expr, other: Expr | None = None) -> Expr:
    wanted = _as_builtin(s, operand, other) if operand.type.kind == ty.RECORD else None
    if wanted is None:
        return operand
    if wanted.is_dependent:
        return _unknown(s, "", operand.loc, [operand])
    function = ranking.by_conversion_function(s, wanted, operand, False).function
    return operand if function is None else calls.conversion(s, function, operand)


def _may_be_elsewhere(s: Sema, operands: list[Expr]) -> bool:
    """Whether a header that is absent, or unread code, might have an operator for these."""
    is_hidden = bool(s.cxx.headers.absent) or s.cxx.has_unread_operators
    return is_hidden and any(operand.type.kind == ty.RECORD for operand in operands)


def binary(s: Sema, operator: int, loc: int, left: Expr, right: Expr) -> Expr:
    is_logical = operator == t.AMP_AMP or operator == t.PIPE_PIPE
    right = _as_function(s, right) if operator == t.COMMA else right
    if left.type is ty.UNKNOWN or right.type is ty.UNKNOWN:
        return _with_unknown(s, operator, loc, left, right)
    is_user = _is_user_type(left) or _is_user_type(right)
    if operator == t.COMMA and is_user and _choose(s, ",", loc, [left, right]).function is not None:
        return overloaded(s, ",", loc, [left, right]) or invalid([left, right])
    if is_user and operator != t.COMMA and (operator != t.EQUAL or left.type.kind == ty.RECORD):
        result = _user_binary(s, operator, loc, left, right)
        if result is not None:
            return result
        if not is_logical:
            left = left if operator >= t.EQUAL else to_builtin(s, left, right)
            right = to_builtin(s, right, left)
    if is_logical and left.type.kind != ty.VECTOR and right.type.kind != ty.VECTOR:
        left, right = [_as_test(s, side, loc) for side in (left, right)]
        left = left if isinstance(left, x.Binary) else evaluation.fold(s, left)
    if operator == t.EQUAL and ranking.is_list(right):
        right = initialization.copy(s, left.type.unqualified, right, initialization.VALUE, loc)
    if is_user and operator != t.COMMA and _lacks_builtin(operator, left, right):
        may_convert = operator > t.EQUAL and left.type.kind == ty.RECORD and _refers(s, left)
        if may_convert or _may_be_elsewhere(s, [left, right]):
            return _unknown(s, t.SPELLINGS[operator], loc, [left, right])
        if operator > t.EQUAL and left.type.kind == ty.RECORD:
            s.report(loc, d.err_ovl_no_viable_oper, t.SPELLINGS[operator]).about(left).about(right)
        else:
            c_binary.invalid_operands(s, loc, left, right)
        return invalid([left, right])
    return c_binary.binary(s, operator, loc, left, right)


def _as_function(s: Sema, operand: Expr) -> Expr:
    """In `(c ? f : g)(x)`, the parser has taken `g` for what is called."""
    inner = x.without_parens(operand)
    if isinstance(inner, x.Callee) and inner.type is ty.OVERLOADED:
        return names.uncalled(s, inner)
    return operand


def _as_test(s: Sema, operand: Expr, loc: int) -> Expr:
    has_conversion = operand.type.kind == ty.RECORD and _as_any(s, operand)
    return initialization.to_bool(s, operand, loc) if has_conversion else operand


def _as_any(s: Sema, operand: Expr) -> bool:
    return bool(classes.conversion_functions(s, operand.type, ty.BOOL, operand.loc))


def _refers(s: Sema, operand: Expr) -> bool:
    """Whether it converts to a reference."""
    offered = classes.conversion_functions(s, operand.type, ty.INT, operand.loc)
    return any(one.type.element.kind == ty.REFERENCE for one in offered)


def _lacks_builtin(operator: int, left: Expr, right: Expr) -> bool:
    if operator == t.EQUAL:
        return False
    if left.type.kind == ty.RECORD or right.type.kind == ty.RECORD:
        return True
    is_comparison = t.LESS <= operator <= t.EXCLAIM_EQUAL and left.type.base is right.type.base
    return (ranking.is_scoped(left.type) or ranking.is_scoped(right.type)) and not is_comparison


def _with_unknown(s: Sema, operator: int, loc: int, left: Expr, right: Expr) -> Expr:
    initialization.let_escape([left, right])
    is_logical = operator == t.AMP_AMP or operator == t.PIPE_PIPE
    is_decided = left.value is not None and bool(left.value) == (operator == t.PIPE_PIPE)
    if is_logical and is_decided and not s.cxx.setting.in_pattern:
        return x.Literal(ty.BOOL, loc, int(bool(left.value)))
    return x.Invalid(left.begin, right.end, [left, right], True, is_logical)


def _user_binary(s: Sema, operator: int, loc: int, left: Expr, right: Expr) -> Expr | None:
    spelling = t.SPELLINGS[operator]
    if operator == t.EQUAL:
        return _assign_class(s, loc, left, right)
    result = overloaded(s, spelling, loc, [left, right])
    is_rewritable = s.language.options.cxx_version >= 20 and t.LESS <= operator <= t.EXCLAIM_EQUAL
    if result is None and is_rewritable and ty.RECORD in (left.type.kind, right.type.kind):
        for name, operands in (
            ("==", [left, right]),
            ("==", [right, left]),
            ("<=>", [left, right]),
        ):
            if _choose(s, name, loc, operands).function is not None:
                return x.Cast(ty.BOOL, left.begin, _unknown(s, spelling, loc, operands), True)
    return result


def _assign_class(s: Sema, loc: int, left: Expr, right: Expr) -> Expr:
    stored = left.type
    choice = _choose(s, "=", loc, [left, right])
    # The copy assignment that the class has unasked is one more candidate.
    implicit = ranking.rank(s, stored.base.qualified(ty.CONST).reference(), right, True)
    if choice.function is not None and ranking.compare(choice.ranks[-1], implicit) <= 0:
        is_template = details(choice.function).template is not None
        if not (is_template and implicit < SCALE):
            return _apply(s, choice.function, loc, [left, right])
    cost = implicit // SCALE
    if cost < UNSURE and not stored.is_const:
        value = initialization.copy(s, stored.unqualified, right, initialization.PARAMETER, loc)
        lvalues.check_capture(s, left, loc)
        node = x.Binary(stored, t.EQUAL, loc, left, value)
        node.is_lvalue = True
        return node
    if choice.is_unsure or choice.is_ambiguous or cost == UNSURE:
        return _unknown(s, "=", loc, [left, right])
    s.report(loc, d.err_ovl_no_viable_oper, "=").about(left).about(right)
    overloads.explain(s, choice)
    return invalid([left, right])


def unary(s: Sema, operator: int, loc: int, operand: Expr, is_postfix: bool) -> Expr:
    operand = _as_function(s, operand)
    if operand.type.kind == ty.PLACEHOLDER and operator == t.AMP:
        return _unknown(s, "&", loc, [operand])
    if operator == t.AMP or operand.type is ty.UNKNOWN:
        initialization.let_escape([operand])
    if _is_user_type(operand):
        spelling = t.SPELLINGS[operator]
        operands = [operand, x.Literal(ty.INT, loc, 0)] if is_postfix else [operand]
        has_address = operand.type.kind == ty.RECORD and scopes.functions_of(
            scopes.member_of(s, operand.type, "operator&", loc)
        )
        is_builtin = operator == t.AMP and not has_address and operand.is_lvalue
        result = None if is_builtin else overloaded(s, spelling, loc, operands)
        if result is not None:
            return result
        is_step = operator == t.PLUS_PLUS or operator == t.MINUS_MINUS
        if operator != t.AMP:
            operand = _as_test(s, operand, loc) if operator == t.EXCLAIM else to_builtin(s, operand)
            if _may_be_elsewhere(s, [operand]):
                return _unknown(s, spelling, loc, [operand])
        if is_step and operand.type.kind == ty.ENUM:
            message = d.err_increment_decrement_enum
            return s.reject(loc, message, [operand], operator == t.PLUS_PLUS, operand.type)
        if operator != t.AMP and ranking.is_scoped(operand.type):
            return s.reject(loc, d.err_typecheck_unary_expr, [operand], operand.type)
    return c_unary.unary(s, operator, loc, operand, is_postfix)


def subscript(s: Sema, base: Expr, opening: int, index: Expr, closing: int) -> Expr:
    if base.type.kind == ty.RECORD and index.type is not ty.UNKNOWN:
        result = overloaded(s, "[]", opening, [base, index])
        if result is not None:
            result.end = closing
            return result
        converted = to_builtin(s, base)
        if converted is base:
            if scopes.member_of(s, base.type, "operator[]", opening) is None:
                return s.reject(opening, d.err_ovl_no_oper, [base, index], base.type, 0)
            return s.reject(opening, d.err_ovl_no_viable_subscript, [base, index], base.type)
        base = converted
    if ranking.is_list(index):
        return invalid([base, index], closing)
    index = to_builtin(s, index)
    if index.type.kind == ty.RECORD and base.type.kind in (ty.POINTER, ty.ARRAY):
        return s.reject(opening, d.err_ovl_no_viable_subscript, [base, index], base.type)
    return c_members.subscript(s, base, opening, index, closing)


def conditional(s: Sema, test: Expr, loc: int, first: Expr, second: Expr) -> Expr:
    second = _as_function(s, second)
    if test.type.kind != ty.VECTOR:
        test = evaluation.fold(s, initialization.to_bool(s, test, loc))
    if any(part.type is ty.UNKNOWN for part in (test, first, second)):
        initialization.let_escape([first, second])
        chosen = [first, second] if test.value is None else [first if test.value else second]
        return x.Invalid(test.begin, second.end, [test, *chosen], True, test.type is ty.UNKNOWN)
    one, other = first.type, second.type
    is_same = ranking.derivation(s, one, other) == 0
    if is_same and test.type.kind != ty.VECTOR and one.kind != ty.PLACEHOLDER:
        is_lvalue = first.is_lvalue and second.is_lvalue
        result = one.qualified(other.cvr) if is_lvalue else conversions.value_type(first)
        node = c_conditional.make(result, test, first, second)
        node.is_lvalue = is_lvalue
        return node
    if ty.RECORD in (one.kind, other.kind) and ty.NOTHING not in (one.kind, other.kind):
        return _class_conditional(s, test, loc, first, second)
    return c_conditional.conditional(s, test, loc, first, second)


def _class_conditional(s: Sema, test: Expr, loc: int, first: Expr, second: Expr) -> Expr:
    targets = [conversions.value_type(second), conversions.value_type(first)]
    costs = [
        ranking.rank(s, target, branch, True) // SCALE
        for target, branch in zip(targets, (first, second), strict=True)
    ]
    if UNSURE in costs or max(costs) < UNSURE:
        return _unknown(s, "?:", loc, [test, first, second])
    if min(costs) == IMPOSSIBLE:
        one, other = to_builtin(s, first), to_builtin(s, second)
        if ty.RECORD not in (one.type.kind, other.type.kind):
            return conditional(s, test, loc, one, other)
        message = d.err_typecheck_cond_incompatible_operands
        return s.reject(loc, message, [first, second], first.type, second.type)
    target = targets[costs.index(min(costs))]
    one, other = [
        initialization.copy(s, target, b, initialization.VALUE, loc) for b in (first, second)
    ]
    return c_conditional.make(target, test, one, other)

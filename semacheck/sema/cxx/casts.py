"""The casts of C++. One in the style of C is the first of the named casts that works."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message
from semacheck.sema import conversions
from semacheck.sema.context import Sema
from semacheck.sema.costs import IMPOSSIBLE, SCALE
from semacheck.sema.cxx import calls, classes, initialization, overloads, ranking, variables
from semacheck.sema.cxx.reading import met_unknown, unsupported
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type

# Numbered as the messages number them.
NAMED: Final = ("const_cast", "static_cast", "reinterpret_cast", "dynamic_cast")
_CONST, _STATIC, _REINTERPRET, _DYNAMIC, C_STYLE, FUNCTIONAL = range(6)


def cast(s: Sema, style: int, begin: int, target: Type, operand: Expr, end: int) -> Expr:
    result = _cast(s, style, begin, target, operand, end)
    result.begin, result.end = begin, end
    return result


def _cast(s: Sema, style: int, begin: int, target: Type, operand: Expr, end: int) -> Expr:
    if target.kind == ty.REFERENCE or target.is_dependent:
        initialization.let_escape([operand])
    if target.is_dependent:
        met_unknown(s, begin, "the type of a cast")
        return x.Invalid(begin, end, [operand])
    may_fold = target.is_real and style != _REINTERPRET
    if operand.type is ty.UNKNOWN and s.cxx.setting.in_pattern and may_fold:
        return x.Invalid(begin, end, [operand])  # It may be a constant.
    if target.kind == ty.NOTHING or operand.type is ty.UNKNOWN or operand.type is ty.OVERLOADED:
        return _node(target, begin, operand)
    if style == _DYNAMIC:
        return unsupported(s, begin, end, "dynamic_cast", [operand])
    operand = conversions.loaded(s, operand)
    if style == _STATIC or style >= C_STYLE:
        result = _static(s, style, begin, target, operand, end)
        if result is not None:
            return result
    problem = _problem(s, style, target, operand)
    if problem is None:
        return _node(target, begin, operand)
    source = conversions.value_type(operand) if target.kind != ty.REFERENCE else operand.type
    if (
        source.kind == ty.RECORD
        and target.kind != ty.REFERENCE
        and style not in (_CONST, _REINTERPRET)
    ):
        if ty.tag_of(source).conversions:
            s.report(begin, d.err_ovl_no_viable_conversion_in_cast, style, source, target)
        else:
            s.report(begin, d.err_ovl_no_conversion_in_cast, style, source, target)
    else:
        s.diags.emit(begin, problem, (style, source, target)).span(begin, end)
    return x.Invalid(begin, end, [operand])


def _node(target: Type, begin: int, operand: Expr) -> Expr:
    if target.kind != ty.REFERENCE:
        node = conversions.cast_node(operand, target.unqualified, begin, False)
        node.is_integer_constant = node.value is not None and target.is_integer
        return node
    bound = x.Cast(target.element, begin, operand, False)
    bound.is_lvalue, bound.is_expiring = not target.is_rvalue, target.is_rvalue
    return bound


def _static(s: Sema, style: int, begin: int, target: Type, operand: Expr, end: int) -> Expr | None:
    source = conversions.value_type(operand)
    if target.kind == ty.RECORD:
        is_copy = ranking.derivation(s, source, target) >= 0
        choice = overloads.choose_constructor(s, target, [operand], begin, True, True)
        found = ranking.by_conversion_function(s, target, operand, True)
        is_listable = s.language.options.cxx_version >= 20 and classes.is_aggregate(s, target)
        is_possible = choice.function or choice.is_unsure or found.function or found.is_unsure
        if is_copy or is_possible or is_listable or choice.is_ambiguous:
            return initialization.direct(s, target, [operand], initialization.VALUE, begin, end)
        s.report(begin, d.err_ovl_no_viable_conversion_in_cast, style, source, target)
        overloads.explain(s, choice)
        return x.Invalid(begin, end, [operand])
    if target.kind == ty.REFERENCE:
        referred, given = target.element, operand.type
        is_related = max(
            ranking.derivation(s, given, referred), ranking.derivation(s, referred, given)
        )
        if is_related >= 0 or classes.is_open(referred) or classes.is_open(given):
            keeps = style >= C_STYLE or ranking.keeps_qualifiers(referred, given)
            return _node(target, begin, operand) if keeps else None
        is_impossible = ranking.rank(s, target, operand, True) // SCALE == IMPOSSIBLE
        if is_impossible and not classes.converts_explicitly(given):
            return None
        if style >= C_STYLE and given.kind != ty.RECORD and not ranking.takes_rvalue(target):
            return None
        return _node(
            target, begin, initialization.copy(s, target, operand, initialization.VALUE, begin)
        )
    if source.kind == ty.RECORD:
        found = ranking.by_conversion_function(s, target, operand, True)
        if found.function is not None:
            return _node(target, begin, calls.conversion(s, found.function, operand))
        return _node(target, begin, x.Invalid(begin, end, [operand])) if found.is_unsure else None
    fits = ranking.standard_cost(s, target, operand) != IMPOSSIBLE
    is_number = target.is_arithmetic and source.is_arithmetic
    if fits or is_number or source.kind == ty.NULL_POINTER == target.kind:
        return _node(target, begin, operand)
    if target.kind == ty.POINTER == source.kind and ranking.keeps_qualifiers(
        target.element, source.element
    ):
        is_down = ranking.derivation(s, target.element, source.element) >= 0
        if source.element.kind == ty.NOTHING or is_down or classes.is_open(target.element):
            return _node(target, begin, operand)
    return None


def _problem(s: Sema, style: int, target: Type, operand: Expr) -> Message | None:
    """What keeps a cast from working that converts no value."""
    source = conversions.value_type(operand)
    if target.kind == ty.REFERENCE:
        is_object = operand.is_lvalue or variables.declared_type(operand).kind == ty.REFERENCE
        if not is_object and not (target.is_rvalue or target.element.is_const):
            return d.err_bad_cxx_cast_rvalue
        target, source = target.element.pointer(), operand.type.pointer()
    if target.kind == ty.POINTER == source.kind:
        is_similar = ranking.are_similar(target, source)
        if style == _CONST or (
            style == _STATIC and not (is_similar or source.element.kind == ty.NOTHING)
        ):
            return None if is_similar else d.err_bad_cxx_cast_generic
        if style < C_STYLE and not ranking.keeps_qualifiers(target.element, source.element):
            is_plain = style == _STATIC and is_similar
            return d.err_bad_cxx_cast_generic if is_plain else d.err_bad_cxx_cast_qualifiers_away
        return None
    if target.kind == ty.POINTER and not source.is_integer and source.kind != ty.NULL_POINTER:
        is_static = style == _STATIC or style >= C_STYLE
        return d.err_bad_static_cast_pointer_nonpointer if is_static else d.err_bad_cxx_cast_generic
    if style == _STATIC and target.kind == ty.POINTER:
        return d.err_bad_static_cast_pointer_nonpointer
    if style == _CONST or style == _STATIC:
        return d.err_bad_cxx_cast_generic
    if target.kind == ty.POINTER or (target.base is source.base and target.kind != ty.FLOATING):
        return None
    if source.kind in (ty.POINTER, ty.NULL_POINTER) and target.is_integer:
        is_small = layout.size_of(target) < layout.size_of(source)
        return d.err_bad_reinterpret_cast_small_int if is_small else None
    return _vector_problem(target, source)


def _vector_problem(target: Type, source: Type) -> Message | None:
    kinds = [one.kind == ty.VECTOR for one in (target, source)]
    if not any(kinds) or not all(
        one.kind == ty.VECTOR or one.is_integer for one in (target, source)
    ):
        return d.err_bad_cxx_cast_generic
    if ranking.are_lax_vectors(target, source):
        return None
    if all(kinds):
        return d.err_bad_cxx_cast_vector_to_vector_different_size
    if kinds[0]:
        return d.err_bad_cxx_cast_scalar_to_vector_different_size
    return d.err_bad_cxx_cast_vector_to_scalar_different_size


def construct(s: Sema, begin: int, target: Type, values: list[Expr], end: int) -> Expr:
    """`T(values)`, or `T{...}` with one list as its value."""
    target = calls.deduced_class(s, target, values, begin)
    if len(values) == 1 and not ranking.is_list(values[0]):
        return cast(s, FUNCTIONAL, begin, target, values[0], end)
    if target.kind == ty.NOTHING:
        return Expr(ty.VOID, begin, end, begin)
    made = initialization.direct(s, target, values, initialization.VALUE, begin, end)
    if made.type is ty.UNKNOWN:
        return x.Invalid(begin, end, [made])
    node = _node(made.type if target.kind == ty.ARRAY else target, begin, made)
    node.end = end
    return node

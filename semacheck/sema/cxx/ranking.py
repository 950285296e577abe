"""How well an argument converts to a parameter, as a number that is lower for a better fit."""

from __future__ import annotations

from semacheck.sema import compatibility, conversions
from semacheck.sema import overloads as c
from semacheck.sema.context import Sema
from semacheck.sema.costs import (
    CONVERSION,
    EXACT,
    IMPOSSIBLE,
    POINTER_TO_BOOL,
    PROMOTION,
    SCALE,
    SPLAT,
    TO_VOID_POINTER,
    UNSURE,
    USER,
)
from semacheck.sema.cxx import classes, instances, overloads, scopes
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type


def compare(one: int, other: int) -> int:
    """Negative if the first rank is the better."""
    if one // SCALE == other // SCALE and not (one % SCALE and other % SCALE):
        return 0
    return one - other


def is_list(argument: Expr) -> bool:
    return isinstance(argument, x.InitList) and not argument.is_checked


def derivation(s: Sema, derived: Type, base: Type) -> int:
    """0 for the same type, the steps up for a base class, and otherwise -1."""
    if derived.base is base.base:
        return 0
    if derived.kind != ty.RECORD or base.kind != ty.RECORD:
        is_same = derived.kind == ty.FUNCTION and compatibility.are_compatible(derived, base)
        return 0 if is_same else -1
    instances.complete(s, derived, 0)
    return scopes.base_distance(ty.tag_of(derived), ty.tag_of(base))


def are_similar(one: Type, other: Type) -> bool:
    """The same but for qualifiers, at any level."""
    while one.kind == other.kind and one.kind in (ty.POINTER, ty.ARRAY):
        if one.count != other.count and ty.UNSIZED not in (one.count, other.count):
            return False
        one, other = one.element, other.element
    is_function = one.kind == ty.FUNCTION and compatibility.are_compatible_unqualified(one, other)
    return one.base is other.base or is_function


def keeps_qualifiers(target: Type, source: Type) -> bool:
    while not source.cvr & ~target.cvr & (ty.CONST | ty.VOLATILE):
        if target.kind != ty.POINTER or source.kind != ty.POINTER:
            return True
        target, source = target.element, source.element
    return False


def pointee_cost(s: Sema, target: Type, source: Type) -> int:
    if not keeps_qualifiers(target, source) or not ty.space_contains(target.space, source.space):
        return IMPOSSIBLE
    gained = (target.cvr & ~source.cvr).bit_count() + (target.space != source.space)
    if are_similar(target, source):
        return EXACT + max(gained, int(target.canonical is not source.canonical))
    if target.kind == ty.NOTHING and source.kind != ty.FUNCTION:
        return TO_VOID_POINTER + gained
    steps = derivation(s, source, target)
    if steps < 0:
        return UNSURE if classes.is_open(source) else IMPOSSIBLE
    return CONVERSION + min(steps, 4)


def common_pointer(s: Sema, one: Type, other: Type) -> Type | None:
    cvr = one.element.cvr | other.element.cvr
    for target, source in ((one.element, other.element), (other.element, one.element)):
        if (
            are_similar(target, source)
            or pointee_cost(s, target.qualified(cvr), source) != IMPOSSIBLE
        ):
            return target.qualified(cvr).pointer()
    return None


def are_lax_vectors(one: Type, other: Type) -> bool:
    return layout.size_of(one) == layout.size_of(other)


def is_scoped(given: Type) -> bool:
    return given.kind == ty.ENUM and ty.tag_of(given).is_scoped


def standard_cost(s: Sema, target: Type, argument: Expr) -> int:
    """Of a conversion that calls no function."""
    source = conversions.value_type(argument)
    kind = target.kind
    if target.base is source.base:
        return EXACT
    if target.is_dependent or source.is_dependent or source.kind == ty.PLACEHOLDER:
        return UNSURE if kind != ty.RECORD or target.is_dependent else IMPOSSIBLE
    if kind == ty.ENUM or is_scoped(source):
        return IMPOSSIBLE
    if target.is_arithmetic and source.is_arithmetic:
        is_narrowed_complex = source.kind == ty.COMPLEX and kind not in (ty.COMPLEX, ty.BOOLEAN)
        return IMPOSSIBLE if is_narrowed_complex else c.arithmetic_cost(target, source, argument)
    if kind == ty.POINTER or kind == ty.NULL_POINTER:
        if conversions.is_null_pointer(s, argument):
            return CONVERSION
        if kind != source.kind:
            return IMPOSSIBLE
        is_text = isinstance(x.without_parens(argument), x.String)
        if is_text and target.element.base is source.element.base and not target.element.cvr:
            return POINTER_TO_BOOL  # Deprecated, and still allowed.
        return pointee_cost(s, target.element, source.element)
    if kind == ty.BOOLEAN and source.kind == ty.POINTER:
        return POINTER_TO_BOOL
    if kind == ty.VECTOR and source.kind == ty.VECTOR:
        if not (target.is_gnu_vector or source.is_gnu_vector):
            return IMPOSSIBLE
        is_like = compatibility.are_like_vectors(target, source)
        return CONVERSION + (not is_like) if are_lax_vectors(target, source) else IMPOSSIBLE
    if kind == ty.VECTOR:
        return SPLAT if source.is_arithmetic and not target.is_gnu_vector else IMPOSSIBLE
    steps = derivation(s, source, target)
    return IMPOSSIBLE if steps < 0 else CONVERSION + min(steps, 4)


def result_of(function: Function, loc: int) -> Expr:
    """A stand-in for what a call gives."""
    result = function.type.element
    value = Expr(result.referred, loc, loc, loc)
    value.is_lvalue = result.kind == ty.REFERENCE and not result.is_rvalue
    return value


class UserConversion:
    def __init__(self, function: Function | None, is_unsure: bool) -> None:
        self.function = function
        self.is_unsure = is_unsure


def by_conversion_function(
    s: Sema, target: Type, argument: Expr, is_direct: bool
) -> UserConversion:
    source = argument.type
    if source.kind != ty.RECORD:
        return UserConversion(None, source.is_dependent)
    best: Function | None = None
    least = (IMPOSSIBLE * SCALE, 0, 0)
    is_unsure = classes.is_open(source) or (ty.tag_of(source).is_closure and target.is_scalar)
    for function in classes.conversion_functions(s, source, target, argument.loc):
        cxx = function.cxx
        assert cxx is not None
        value = rank(s, target, result_of(function, argument.loc), False)
        fit = overloads.object_rank(function, argument)
        is_usable = "explicit" not in cxx.words or (is_direct and value < PROMOTION * SCALE)
        is_unsure = is_unsure or value // SCALE == UNSURE
        order = (value, fit, int(cxx.template is not None))
        if is_usable and value // SCALE < UNSURE and fit // SCALE != IMPOSSIBLE and order < least:
            best, least = function, order
    return UserConversion(best, is_unsure and best is None)


def user_conversion(s: Sema, target: Type, argument: Expr) -> UserConversion:
    found = by_conversion_function(s, target, argument, False)
    if found.function is not None or target.kind != ty.RECORD:
        return found
    choice = overloads.choose_constructor(s, target, [argument], argument.loc, False, False)
    return UserConversion(choice.function, found.is_unsure or choice.is_unsure)


def _list_cost(s: Sema, target: Type, listed: x.InitList, allows_user: bool) -> int:
    items = listed.items
    if target.kind == ty.RECORD and not classes.is_aggregate(s, target):
        if len(items) == 1 and derivation(s, items[0].type, target) >= 0:
            return USER
        if items and classes.may_take_list(target):
            return UNSURE
        choice = overloads.choose_constructor(s, target, items, listed.loc, True, allows_user)
        return UNSURE if choice.is_unsure else IMPOSSIBLE if choice.function is None else USER
    if target.kind in (ty.RECORD, ty.ARRAY, ty.VECTOR):
        return USER
    if len(items) > 1 or (items and is_list(items[0])):
        return IMPOSSIBLE
    return rank(s, target, items[0], allows_user) // SCALE if items else EXACT


def _value_cost(s: Sema, target: Type, argument: Expr, allows_user: bool) -> int:
    if target.is_dependent:
        return UNSURE
    if isinstance(argument, x.InitList) and not argument.is_checked:
        return _list_cost(s, target, argument, allows_user)
    cost = standard_cost(s, target, argument)
    if cost != IMPOSSIBLE or (target.kind != ty.RECORD and argument.type.kind != ty.RECORD):
        return cost
    if argument.type.is_dependent:
        return UNSURE
    if not allows_user:
        return IMPOSSIBLE
    found = user_conversion(s, target, argument)
    return UNSURE if found.is_unsure else IMPOSSIBLE if found.function is None else USER


def takes_rvalue(reference: Type) -> bool:
    return reference.is_rvalue or reference.element.cvr & (ty.CONST | ty.VOLATILE) == ty.CONST


def rank(s: Sema, target: Type, argument: Expr, allows_user: bool) -> int:
    if target.kind != ty.REFERENCE:
        return _value_cost(s, target, argument, allows_user) * SCALE
    if isinstance(argument, x.InitList) and is_list(argument) and len(argument.items) == 1:
        if derivation(s, argument.items[0].type, target.element) >= 0:
            argument = argument.items[0]
    referred, source = target.element, argument.type
    if referred.is_dependent or source.is_dependent or source is ty.OVERLOADED:
        return UNSURE * SCALE
    steps = -1 if is_list(argument) else derivation(s, source, referred)
    is_lvalue = argument.is_lvalue and steps >= 0
    detail = 1 + 4 * (not is_lvalue and not target.is_rvalue) + (referred.cvr & 3).bit_count()
    if steps >= 0:
        binds = not target.is_rvalue if is_lvalue else takes_rvalue(target)
        if (binds or source.kind == ty.FUNCTION) and not source.cvr & ~referred.cvr & 3:
            return (CONVERSION + min(steps, 4) if steps else EXACT) * SCALE + detail
        return IMPOSSIBLE * SCALE
    if takes_rvalue(target):
        return _value_cost(s, referred, argument, allows_user) * SCALE + detail
    found = by_conversion_function(s, target, argument, False) if allows_user else None
    if found is None or found.function is None:
        return (UNSURE if classes.is_open(source) else IMPOSSIBLE) * SCALE
    return USER * SCALE

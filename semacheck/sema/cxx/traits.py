"""Clang's built-in type traits, on which the model of <type_traits> rests too."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from semacheck.sema.context import Sema
from semacheck.sema.costs import IMPOSSIBLE, SCALE, UNSURE
from semacheck.sema.cxx import classes, instances, ranking
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.expressions import Expr
from semacheck.tree.templates import Argument
from semacheck.tree.types import Type


def _is_integral(one: Type) -> bool:
    return one.kind == ty.BOOLEAN or one.kind == ty.INTEGER


def _is_arithmetic(one: Type) -> bool:
    return _is_integral(one) or one.kind == ty.FLOATING


def _is_plain_data(one: Type) -> bool | None:
    return classes.is_plain_data(one) or (None if one.innermost.kind == ty.RECORD else False)


def _is_empty(one: Type) -> bool | None:
    return None if one.tag is not None and one.tag.has_unknown_layout else layout.is_empty(one)


_QUESTIONS: Final[dict[str, Callable[[Type], bool | None]]] = {
    "__is_integral": _is_integral,
    "__is_arithmetic": _is_arithmetic,
    "__is_floating_point": lambda one: one.kind == ty.FLOATING,
    "__is_signed": lambda one: one.kind == ty.FLOATING or (_is_integral(one) and one.is_signed),
    "__is_unsigned": lambda one: _is_integral(one) and not one.is_signed,
    "__is_void": lambda one: one.kind == ty.NOTHING,
    "__is_enum": lambda one: one.kind == ty.ENUM,
    "__is_class": lambda one: one.kind == ty.RECORD and not ty.tag_of(one).is_union,
    "__is_union": lambda one: one.kind == ty.RECORD and ty.tag_of(one).is_union,
    "__is_pointer": lambda one: one.kind == ty.POINTER,
    "__is_array": lambda one: one.kind == ty.ARRAY,
    "__is_function": lambda one: one.kind == ty.FUNCTION,
    "__is_scalar": lambda one: one.is_scalar,
    "__is_const": lambda one: one.is_const,
    "__is_volatile": lambda one: one.cvr & ty.VOLATILE != 0,
    "__is_reference": lambda one: one.kind == ty.REFERENCE,
    "__is_lvalue_reference": lambda one: one.kind == ty.REFERENCE and not one.is_rvalue,
    "__is_rvalue_reference": lambda one: one.is_rvalue,
    "__is_empty": _is_empty,
    "__is_trivial": _is_plain_data,
    "__is_pod": _is_plain_data,
    "__is_trivially_copyable": _is_plain_data,
    "__is_standard_layout": _is_plain_data,
}
_PAIRS: Final = ("__is_same", "__is_same_as", "__is_base_of", "__is_convertible")


def _without(one: Type, cvr: int) -> Type:
    return one.unqualified.qualified(one.cvr & ~cvr, one.space)


def _decayed(one: Type) -> Type:
    one = one.referred
    if one.kind == ty.ARRAY:
        return one.element.pointer()
    return one.pointer() if one.kind == ty.FUNCTION else one.unqualified


def _signed(one: Type) -> Type:
    integer = ty.representation(one)
    if integer.rank == ty.HIP_LONG_LONG.rank:
        return ty.HIP_LONG_LONG
    return ty.SIGNED_CHAR if integer.bits == 8 else ty.SIGNED_OF_WIDTH.get(integer.bits, ty.UNKNOWN)


TRANSFORMS: Final[dict[str, Callable[[Type], Type]]] = {
    "__remove_cv": lambda one: _without(one, ty.CONST | ty.VOLATILE),
    "__remove_const": lambda one: _without(one, ty.CONST),
    "__remove_volatile": lambda one: _without(one, ty.VOLATILE),
    "__remove_reference_t": lambda one: one.referred,
    "__remove_cvref": lambda one: one.referred.unqualified,
    "__remove_pointer": lambda one: one.element if one.kind == ty.POINTER else one,
    "__remove_extent": lambda one: one.element if one.kind == ty.ARRAY else one,
    "__remove_all_extents": lambda one: one.innermost,
    "__add_pointer": lambda one: one.referred.pointer(),
    "__decay": _decayed,
    "__make_signed": lambda one: _signed(one) if one.is_integer else ty.UNKNOWN,
    "__make_unsigned": lambda one: ty.unsigned_of(_signed(one)) if one.is_integer else ty.UNKNOWN,
    "__underlying_type": lambda one: ty.representation(one) if one.kind == ty.ENUM else ty.UNKNOWN,
}


def answer(s: Sema, name: str, given: list[Type], loc: int) -> bool | None:
    """None if the trait, or a type, is not known well enough."""
    if not given or any(one.is_dependent for one in given):
        return None
    first = given[0].canonical
    if len(given) == 1 and name in _QUESTIONS:
        instances.complete(s, first if "trivial" in name or "empty" in name else ty.VOID, loc)
        return _QUESTIONS[name](first)
    if len(given) != 2 or name not in _PAIRS:
        return None
    second = given[1].canonical
    if name == "__is_base_of":
        is_base = second.kind == ty.RECORD and ranking.derivation(s, second, first) >= 0
        return None if not is_base and classes.is_open(second) else is_base
    if name != "__is_convertible":
        return Argument(first).key == Argument(second).key
    value = Expr(first.referred, loc, loc, loc)
    value.is_lvalue = first.kind == ty.REFERENCE and not first.is_rvalue
    cost = ranking.rank(s, second, value, True) // SCALE
    return None if cost == UNSURE else cost != IMPOSSIBLE

"""Whether a value fits where it is assigned, passed, returned or used to initialise."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import ADJUSTABLE, IGNORED, Message
from semacheck.lex import tokens as t
from semacheck.sema import compatibility, conversions
from semacheck.sema.context import Sema, invalid
from semacheck.sema.costs import IMPOSSIBLE, SCALE
from semacheck.sema.cxx import initialization, ranking
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type

# What is being done, numbered as the messages number it.
ASSIGNING: Final = 0
PASSING: Final = 1
RETURNING: Final = 2
INITIALIZING: Final = 4
CASTING: Final = 6

_OFFERS_FIX: Final = (
    d.err_typecheck_convert_incompatible,
    d.ext_typecheck_convert_incompatible_pointer,
    d.ext_typecheck_convert_int_pointer,
    d.ext_typecheck_convert_pointer_int,
    d.err_typecheck_convert_incompatible_pointer,
    d.err_typecheck_convert_int_pointer,
    d.err_typecheck_convert_pointer_int,
)
_IN_CXX: Final[dict[Message | None, Message]] = {
    d.ext_typecheck_convert_incompatible_pointer: d.err_typecheck_convert_incompatible_pointer,
    d.ext_typecheck_convert_int_pointer: d.err_typecheck_convert_int_pointer,
    d.ext_typecheck_convert_pointer_int: d.err_typecheck_convert_pointer_int,
    d.ext_typecheck_convert_discards_qualifiers: d.err_typecheck_convert_discards_qualifiers,
}


def _unsigned(pointee: Type) -> Type:
    lane = ty.representation(pointee.lane)
    lane = ty.unsigned_of(lane) if lane.kind == ty.INTEGER else lane
    return lane.vector(pointee.count) if pointee.kind == ty.VECTOR else lane


def _pointee_mismatch(target: Type, source: Type) -> Message | None:
    if not ty.space_contains(target.space, source.space):
        return d.err_typecheck_incompatible_address_space
    discards = d.ext_typecheck_convert_discards_qualifiers if source.cvr & ~target.cvr else None
    if target.kind == ty.NOTHING or source.kind == ty.NOTHING:
        has_function = target.kind == ty.FUNCTION or source.kind == ty.FUNCTION
        return d.ext_typecheck_convert_pointer_void_func if has_function else discards
    if compatibility.are_compatible_unqualified(target, source):
        return discards
    if _unsigned(target) is _unsigned(source):
        return d.ext_typecheck_convert_incompatible_pointer_sign
    if target.kind == ty.FUNCTION and source.kind == ty.FUNCTION:
        return d.ext_typecheck_convert_incompatible_function_pointer
    while target.kind == ty.POINTER and source.kind == ty.POINTER:
        target, source = target.element, source.element
        if target.space != source.space:
            return d.err_typecheck_incompatible_nested_address_space
    if target.base is source.base:
        return d.ext_nested_pointer_qualifier_mismatch
    return d.ext_typecheck_convert_incompatible_pointer


def mismatch(target: Type, source: Type) -> Message | None:
    """What to say when a value of type `source` is stored as `target`, if anything."""
    if target.base is source.base or (target.is_arithmetic and source.is_arithmetic):
        return None
    kind = target.kind
    if kind == ty.UNKNOWN_KIND or source.kind == ty.UNKNOWN_KIND:
        return None
    if kind == ty.ATOMIC:
        return mismatch(target.element, source)
    if kind == ty.VECTOR and source.kind == ty.VECTOR:
        has_gnu = target.is_gnu_vector or source.is_gnu_vector
        if has_gnu and compatibility.are_like_vectors(target, source):
            return None
    elif kind == ty.VECTOR:
        if source.is_arithmetic and not target.is_gnu_vector:
            return None
    elif kind == ty.POINTER:
        if source.kind == ty.POINTER:
            return _pointee_mismatch(target.element, source.element)
        if source.is_integer:
            return d.ext_typecheck_convert_int_pointer
        if source.kind == ty.BLOCK and target.element.kind == ty.NOTHING:
            return None
    elif kind == ty.BLOCK:
        if source.kind == ty.BLOCK:
            fits = compatibility.are_compatible_unqualified(target.element, source.element)
            return None if fits else d.err_typecheck_convert_incompatible_block_pointer
        if source.is_integer:
            return d.err_int_to_block_pointer
        if source.kind == ty.POINTER and source.element.kind == ty.NOTHING:
            return None
    elif source.kind == ty.POINTER and target.is_integer:
        return None if kind == ty.BOOLEAN else d.ext_typecheck_convert_pointer_int
    elif target.base is ty.SAMPLER and source.is_integer:
        return None
    return d.err_typecheck_convert_incompatible


def takes_null(target: Type) -> bool:
    return target.kind == ty.POINTER or target.kind == ty.BLOCK or target.base is ty.QUEUE


def assign(
    s: Sema, target: Type, operand: Expr, action: int, loc: int, parameter: Decl | None = None
) -> Expr:
    """`operand` converted to `target`, or an invalid expression after an error at `loc`."""
    if s.is_cxx:
        return _assign_in_cxx(s, target, operand, action, loc, parameter)
    if operand.type is not ty.OVERLOADED:
        operand = conversions.loaded(s, operand)
    if operand.type.base is target.base or operand.type is ty.UNKNOWN:
        return operand
    if operand.value is not None and takes_null(target) and conversions.is_null_pointer(s, operand):
        _check_null_spelling(s, operand, target)
    else:
        message = mismatch(target, conversions.value_type(operand))
        if message is not None and action == PASSING and _fits_a_member(s, target, operand):
            return conversions.cast_node(operand, target.unqualified, operand.begin, True)
        if message is not None:
            where = operand.begin if action == PASSING or action == RETURNING else loc
            complain(s, message, target, operand.type, operand, action, where, parameter)
            if not message.traits & ADJUSTABLE:
                return invalid([operand])
    return conversions.convert(s, operand, target.unqualified, loc)


def _fits_a_member(s: Sema, target: Type, operand: Expr) -> bool:
    """A parameter that is a transparent union takes what any of its members would."""
    if target.kind != ty.RECORD or not ty.tag_of(target).has("transparent_union"):
        return False
    return any(
        mismatch(field.type, conversions.value_type(operand)) is None
        or (takes_null(field.type) and conversions.is_null_pointer(s, operand))
        for field in ty.tag_of(target).fields
    )


def _assign_in_cxx(
    s: Sema, target: Type, operand: Expr, action: int, loc: int, parameter: Decl | None
) -> Expr:
    is_refused = action == ASSIGNING and operand.type is not ty.BOUND_MEMBER
    if not is_refused or ranking.rank(s, target, operand, True) < IMPOSSIBLE * SCALE:
        errors = s.diags.error_count
        entity = initialization.PARAMETER if action == PASSING else initialization.VARIABLE
        result = initialization.copy(s, target, operand, entity, operand.begin)
        if parameter is not None and s.diags.error_count > errors:
            _note_parameter(s, parameter)
        return result
    source = conversions.value_type(operand)
    message = mismatch(target, source)
    if message is d.ext_typecheck_convert_incompatible_pointer_sign:
        message = d.ext_typecheck_convert_incompatible_pointer
    if operand.type.kind == ty.FUNCTION and target.kind != ty.POINTER:
        message = None
    message = _IN_CXX.get(message) or d.err_typecheck_convert_incompatible
    complain(s, message, target.unqualified, operand.type, operand, action, operand.loc)
    return invalid([operand])


def _note_parameter(s: Sema, parameter: Decl) -> None:
    if s.sources.is_in_system_header(parameter.loc) and s.is_cxx:
        return
    if parameter.name:
        s.report(parameter.loc, d.note_parameter_named_here, parameter)
    else:
        s.report(parameter.loc, d.note_parameter_here)


def _check_null_spelling(s: Sema, operand: Expr, target: Type) -> None:
    inner = x.bare(operand)
    is_plain = isinstance(inner, x.Literal) and not inner.is_character
    if inner.type.is_integer and not is_plain and target.kind == ty.POINTER and not s.unevaluated:
        if inner.type.kind == ty.BOOLEAN:
            warning = s.report(operand.loc, d.warn_impcast_bool_to_null_pointer, target.unqualified)
            s.only_if_reached(operand, warning.about(operand))
        else:
            s.report(operand.loc, d.warn_non_literal_null_pointer, target.unqualified).about(
                operand
            )


def _would_fit(source: Type, target: Type) -> bool:
    if not compatibility.includes_qualifiers(target, source):
        return False
    if source.kind == ty.POINTER and target.kind == ty.POINTER:
        source, target = source.element, target.element
    return source.base is target.base and compatibility.includes_qualifiers(target, source)


def suggested_fix(
    s: Sema,
    operand: Expr,
    source: Type,
    target: Type,
    fits: Callable[[Type, Type], bool] = _would_fit,
) -> int:
    """What would make it fit: nothing (0), `*` (1), `&` (2), dropping `*` (3) or `&` (4)."""
    operator = operand.operator if isinstance(operand, x.Unary) else 0
    if source.kind == ty.POINTER and fits(source.element, target):
        if conversions.is_null_pointer(s, x.without_casts(operand)):
            return 0
        return 4 if operator == t.AMP else 1
    is_addressable = operand.is_lvalue and not isinstance(x.bare(operand), x.Swizzle)
    if target.kind == ty.POINTER and is_addressable and conversions.bit_width(operand) < 0:
        if source.kind == ty.POINTER and target.element.kind == ty.NOTHING:
            return 0
        if fits(source.pointer(), target):
            return 3 if operator == t.STAR else 2
    return 0


def complain(
    s: Sema,
    message: Message,
    target: Type,
    source: Type,
    operand: Expr,
    action: int,
    loc: int,
    parameter: Decl | None = None,
) -> None:
    if message is d.err_typecheck_incompatible_address_space and source.kind == ty.ARRAY:
        source = source.element.pointer()
    detail = suggested_fix(s, operand, source, target) if message in _OFFERS_FIX else 0
    fix = detail
    if message is d.ext_typecheck_convert_incompatible_pointer_sign:
        detail = int(ty.CHAR in (target.element.base, source.element.base))
    target_first = action == ASSIGNING or action == INITIALIZING
    first, second = (target, source) if target_first else (source, target)
    diagnostic = s.report(loc, message, first, second, action, detail, 0).about(operand)
    if fix > 2:
        diagnostic.remove(operand.begin, operand.begin)
    elif fix and isinstance(operand, (x.Binary, x.Conditional)):
        diagnostic.insert(operand.begin, "*(" if fix == 1 else "&(").insert(
            s.after(operand.end), ")"
        )
    elif fix:
        diagnostic.insert(operand.begin, "*" if fix == 1 else "&")
    if parameter is not None and parameter.loc and diagnostic.severity != IGNORED:
        _note_parameter(s, parameter)

"""Explicit casts, compound and vector literals, and the builtins that reinterpret a value."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message
from semacheck.sema import assignment, compatibility, constants, conversions, initializers
from semacheck.sema.context import Sema, failure
from semacheck.sema.cxx import casts as cxx_casts
from semacheck.sema.cxx import classes
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type


def cast(s: Sema, begin: int, target: Type, closing: int, operand: Expr) -> Expr:
    """`(target)operand`, whose parentheses are at `begin` and `closing`."""
    if s.is_cxx:
        return cxx_casts.cast(s, cxx_casts.C_STYLE, begin, target, operand, operand.end)
    if target.kind == ty.NOTHING:
        operand = conversions.resolved(s, operand)
        return x.Cast(target, begin, operand, False)
    operand = conversions.loaded(s, operand)
    if target.kind == ty.UNKNOWN_KIND:
        return x.Invalid(begin, operand.end, [operand])
    source = conversions.value_type(operand)
    is_plain = target.is_arithmetic and source.is_arithmetic and target.base is not ty.HALF
    if source is ty.UNKNOWN:
        return x.Invalid(begin, operand.end, [operand])
    if not is_plain and not _is_allowed(s, begin, target, closing, operand, source):
        return failure(begin, operand.end)
    return conversions.cast_node(operand, target.unqualified, begin, False)


def _is_allowed(
    s: Sema, begin: int, target: Type, closing: int, operand: Expr, source: Type
) -> bool:
    def refuse(loc: int, message: Message, *arguments: object) -> bool:
        s.diags.emit(loc, message, arguments).about(operand)
        return False

    if not conversions.require_complete(s, begin, target, d.err_typecheck_cast_to_incomplete):
        return False
    if not target.is_scalar and target.kind != ty.VECTOR:
        return _is_allowed_aggregate(s, begin, target, operand, source)
    if not source.is_scalar and source.kind != ty.VECTOR:
        return refuse(operand.loc, d.err_typecheck_expect_scalar_operand, source)
    if target.kind == ty.VECTOR or source.kind == ty.VECTOR:
        problem = _vector_problem(target, source)
        if problem is not None:
            vector, other = (target, source) if target.kind == ty.VECTOR else (source, target)
            s.report(begin, problem, vector, other).span(begin, operand.end)
        return problem is None
    if target.is_arithmetic and not target.is_integer and not source.is_arithmetic:
        return refuse(operand.begin, d.err_cast_pointer_to_non_pointer_int, target.unqualified)
    if source.is_arithmetic and not source.is_integer and not target.is_arithmetic:
        return refuse(operand.loc, d.err_cast_pointer_from_non_pointer_int, source)
    if target.base is ty.HALF and not s.has_half:
        return refuse(operand.begin, d.err_opencl_cast_to_half, target)
    if target.kind == ty.POINTER and source.kind == ty.POINTER:
        return _check_address_spaces(s, begin, target, operand, source)
    if target.kind == ty.POINTER and source.kind == ty.INTEGER and not operand.is_integer_constant:
        if layout.size_of(target) > layout.size_of(source):
            is_void = target.element.kind == ty.NOTHING
            message = d.warn_int_to_void_pointer_cast if is_void else d.warn_int_to_pointer_cast
            s.report(begin, message, source, target).span(begin, operand.end)
    elif source.kind == ty.POINTER and target.kind in (ty.INTEGER, ty.ENUM):
        if layout.size_of(source) > layout.size_of(target):
            is_void = source.element.kind == ty.NOTHING
            message = d.warn_void_pointer_to_int_cast if is_void else d.warn_pointer_to_int_cast
            s.report(begin, message, source, target).span(begin, operand.end)
    return True


def _is_allowed_aggregate(s: Sema, begin: int, target: Type, operand: Expr, source: Type) -> bool:
    if target.kind == ty.RECORD and target.base is source.base:
        return True
    if target.kind == ty.RECORD and ty.tag_of(target).is_union:
        if any(field.type.base is source.base for field in ty.tag_of(target).fields):
            return True
        s.report(begin, d.err_typecheck_cast_to_union_no_type, source).about(operand)
    elif target.base is ty.EVENT and isinstance(operand.value, int):
        if operand.value == 0:
            return True
        s.report(begin, d.err_opencl_cast_non_zero_to_event_t, operand.value).about(operand)
    else:
        s.report(begin, d.err_typecheck_cond_expect_scalar, target).about(operand)
    return False


def _vector_problem(target: Type, source: Type) -> Message | None:
    if target.kind == ty.VECTOR and not target.is_gnu_vector:
        if source.kind == ty.VECTOR:
            return (
                None if source.base is target.base else d.err_invalid_conversion_between_ext_vectors
            )
        return None if source.is_arithmetic else d.err_invalid_conversion_between_vector_and_scalar
    other = source if target.kind == ty.VECTOR else target
    if other.kind != ty.VECTOR and not other.is_integer:
        return d.err_invalid_conversion_between_vector_and_scalar
    is_opencl_to_scalar = (
        other.kind != ty.VECTOR and source.kind == ty.VECTOR and not source.is_gnu_vector
    )
    if layout.size_of(target) == layout.size_of(source) and not is_opencl_to_scalar:
        return None
    if other.kind == ty.VECTOR:
        return d.err_invalid_conversion_between_vectors
    return d.err_invalid_conversion_between_vector_and_integer


def _check_address_spaces(s: Sema, begin: int, target: Type, operand: Expr, source: Type) -> bool:
    one, other = target.element, source.element
    if not ty.spaces_overlap(one.space, other.space):
        message = d.err_typecheck_incompatible_address_space
        s.report(begin, message, source, target, assignment.CASTING).about(operand)
        return False
    while one.kind == ty.POINTER and other.kind == ty.POINTER:
        one, other = one.element, other.element
        if one.space != other.space:
            message = d.ext_nested_pointer_qualifier_mismatch
            s.report(begin, message, source, target, assignment.CASTING).about(operand)
            break
    return True


def compound_literal(s: Sema, begin: int, target: Type, values: x.InitList) -> Expr:
    if s.is_cxx:
        return cxx_casts.construct(s, begin, target, [values], values.end)
    needed = target.innermost if target.count == ty.UNSIZED else target
    if not conversions.require_complete(s, begin, needed, d.err_typecheck_decl_incomplete_type):
        return failure(begin, values.end)
    checked = initializers.initialize(s, target, values, begin)
    if checked.type is ty.UNKNOWN:
        return failure(begin, values.end)
    if s.body is None and not s.unevaluated:
        if not constants.require_constant(s, checked):
            return failure(begin, values.end)
    elif target.space not in (ty.NO_SPACE, ty.PRIVATE):
        s.report(begin, d.err_compound_literal_with_address_space).span(begin, values.end)
        return failure(begin, values.end)
    result = checked.type if target.kind == ty.ARRAY else target
    node = x.CompoundLiteral(result, begin, values.end, begin, checked)
    node.is_lvalue = True
    return node


def vector_literal(s: Sema, begin: int, target: Type, closing: int, values: x.InitList) -> Expr:
    """`(float4)(a, b, c, d)`. With one scalar in the parentheses, each lane gets it."""
    if len(values.items) != 1:
        return compound_literal(s, begin, target, values)
    only = values.items[0]
    if only.type.kind != ty.VECTOR and only.type.is_real:
        lane = conversions.loaded(s, only)
        if lane.type is not ty.UNKNOWN:
            only = conversions.cast_node(lane, target.element, lane.begin, True)
    return cast(s, begin, target, closing, x.Paren(only, values.begin, values.end))


def reinterpretation(
    s: Sema, keyword: str, begin: int, end: int, operand: Expr, target: Type
) -> Expr:
    """`__builtin_astype`, `__builtin_bit_cast` or `__builtin_convertvector`."""
    operand = conversions.resolved(s, operand)
    source = operand.type
    if source is ty.UNKNOWN or target.is_dependent:
        return x.Invalid(begin, end, [operand])
    if s.is_cxx and not all(classes.known_layout(s, one, begin) for one in (source, target)):
        return x.Reinterpretation(target, begin, end, begin, operand)
    if keyword == "__builtin_convertvector":
        if source.kind != ty.VECTOR:
            s.report(begin, d.err_convertvector_non_vector).about(operand)
        elif target.kind != ty.VECTOR:
            s.report(begin, d.err_builtin_non_vector_type, "second", keyword)
        elif source.count != target.count:
            s.report(begin, d.err_convertvector_incompatible_vector).about(operand)
        else:
            return x.Reinterpretation(target, begin, end, begin, operand)
    elif layout.size_of(source) == layout.size_of(target) and source.kind != ty.NOTHING:
        return x.Reinterpretation(target, begin, end, begin, operand)
    elif keyword == "__builtin_astype":
        s.report(begin, d.err_invalid_astype_of_different_size, target, source).about(operand)
    else:
        sizes = layout.size_of(source), layout.size_of(target)
        s.report(begin, d.err_bit_cast_type_size_mismatch, source, target, *sizes)
    return failure(begin, end)


def generic_selection(
    s: Sema, begin: int, end: int, subject: Expr, choices: list[tuple[Type | None, Expr]]
) -> Expr:
    selector = conversions.value_type(subject)
    if selector is ty.UNKNOWN:
        return x.Invalid(begin, end, [])
    matches = [e for c, e in choices if c is not None and compatibility.are_compatible(c, selector)]
    matches += [chosen for listed, chosen in choices if listed is None]
    if not matches:
        s.report(subject.begin, d.err_generic_sel_no_match, selector).about(subject)
        return failure(begin, end)
    return x.Paren(matches[0], begin, end)

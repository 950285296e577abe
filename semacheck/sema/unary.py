"""Unary operators, and the queries such as `sizeof`."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import operators
from semacheck.lex import tokens as t
from semacheck.sema import conversion_warnings, conversions, folding, lvalues, members, vectors
from semacheck.sema.context import Sema, failure, invalid
from semacheck.sema.cxx import classes
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type


def is_opencl_object(checked: Type) -> bool:
    """Images, samplers, pipes, blocks and atomics, which only library functions may touch."""
    kind = checked.kind
    return kind in (ty.IMAGE, ty.PIPE, ty.BLOCK, ty.ATOMIC) or checked.base is ty.SAMPLER


def unary(s: Sema, operator: int, loc: int, operand: Expr, is_postfix: bool = False) -> Expr:
    operand = conversions.resolved(s, operand)
    written = operand.type
    result: Expr
    if written is ty.UNKNOWN:
        result = operand
    elif is_opencl_object(written) and not (operator == t.AMP and written.kind == ty.ATOMIC):
        result = s.reject(loc, d.err_typecheck_unary_expr, [operand], written)
    elif operator == t.PLUS_PLUS or operator == t.MINUS_MINUS:
        result = _step(s, operator, loc, operand, is_postfix)
    elif operator == t.AMP:
        result = _address(s, loc, operand)
    else:
        operand = conversions.loaded(s, operand)
        if operand.type is ty.UNKNOWN:
            result = operand
        elif operator == t.STAR:
            result = _dereference(s, loc, operand)
        elif operator == t.EXCLAIM:
            result = _negation(s, loc, operand)
        else:
            result = _arithmetic(s, operator, loc, operand)
    if result.type is ty.UNKNOWN:
        return invalid([operand], loc) if is_postfix else x.Invalid(loc, operand.end, [operand])
    return result


def check_pointer_arithmetic(s: Sema, loc: int, pointer: Expr) -> bool:
    pointee = conversions.value_type(pointer).element
    if pointee.kind == ty.NOTHING:
        message = d.err_typecheck_pointer_arith_void_type if s.is_cxx else d.ext_gnu_void_ptr
        s.report(loc, message, 0).about(pointer)
        return not s.is_cxx
    message = d.err_typecheck_arithmetic_incomplete_or_sizeless_type
    return conversions.require_complete(s, loc, pointee, message, 0)


def _step(s: Sema, operator: int, loc: int, operand: Expr, is_postfix: bool) -> Expr:
    stored = operand.type
    if stored.kind == ty.POINTER:
        if not check_pointer_arithmetic(s, loc, operand):
            return invalid([operand])
    elif not stored.is_arithmetic and not (stored.kind == ty.VECTOR and stored.element.is_integer):
        message = d.err_typecheck_illegal_increment_decrement
        return s.reject(loc, message, [operand], stored, operator == t.PLUS_PLUS)
    if not lvalues.check_modifiable(s, operand, loc):
        return invalid([operand])
    if s.is_cxx and stored.kind == ty.BOOLEAN:
        s.report(loc, d.ext_increment_bool if operator == t.PLUS_PLUS else d.err_decrement_bool)
    node = x.Unary(stored.unqualified, operator, loc, operand, is_postfix)
    node.is_lvalue = s.is_cxx and not is_postfix
    return node


def _address(s: Sema, loc: int, operand: Expr) -> Expr:
    inner = x.without_parens(operand)
    is_pointee = isinstance(inner, x.Unary) and inner.operator == t.STAR
    if isinstance(inner, x.Reference) and lvalues.is_captured(s, inner):
        return s.reject(inner.loc, d.err_opencl_taking_address_capture, [])
    if not (inner.is_lvalue or is_pointee or inner.type.kind == ty.FUNCTION):
        if isinstance(inner, x.Member) and inner.field.has("property"):
            return s.reject(loc, d.err_typecheck_address_of, [inner], 2)
        if s.is_cxx and inner.type.kind == ty.RECORD:
            return s.reject(loc, d.ext_typecheck_addrof_temporary, [inner], inner.type)
        if not (isinstance(inner, x.Swizzle) and inner.has_repeats):
            return s.reject(loc, d.err_typecheck_invalid_lvalue_addrof, [inner], inner.type)
    if conversions.bit_width(inner) >= 0:
        return s.reject(loc, d.err_typecheck_address_of, [inner], 0)
    if isinstance(inner, x.Swizzle) or (
        isinstance(inner, x.Subscript) and inner.base.type.kind == ty.VECTOR
    ):
        return s.reject(loc, d.err_typecheck_address_of, [inner], 1)
    members.allow_one_past_end(s, inner)
    address = x.Unary(inner.type.pointer(), t.AMP, loc, operand, False)
    address.value = members.constant_address(inner)
    return address


def _dereference(s: Sema, loc: int, operand: Expr) -> Expr:
    pointer = conversions.promoted_type(operand)
    if pointer.kind != ty.POINTER:
        return s.reject(loc, d.err_typecheck_indirection_requires_pointer, [operand], pointer)
    pointee = pointer.element
    if pointee.kind == ty.NOTHING and s.is_cxx:
        return s.reject(
            loc, d.err_typecheck_indirection_through_void_pointer_cpp, [operand], pointer
        )
    if pointee.kind == ty.NOTHING and not s.unevaluated:
        s.report(loc, d.ext_typecheck_indirection_through_void_pointer, pointer).about(operand)
    node = x.Unary(pointee, t.STAR, loc, operand, False)
    node.is_lvalue = pointee.kind != ty.NOTHING or pointee is not pointee.unqualified
    return node


def _negation(s: Sema, loc: int, operand: Expr) -> Expr:
    value = conversions.value_type(operand)
    is_early_float = s.language.version < 120 and value.lane.kind == ty.FLOATING
    if is_early_float or not (
        value.is_scalar or (value.kind == ty.VECTOR and not value.is_gnu_vector)
    ):
        return s.reject(loc, d.err_typecheck_unary_expr, [operand], value)
    if value.kind == ty.VECTOR:
        return x.Unary(vectors.mask_type(value), t.EXCLAIM, loc, operand, False)
    conversion_warnings.check_always_true(s, operand)
    node = x.Unary(ty.BOOL if s.is_cxx else ty.INT, t.EXCLAIM, loc, operand, False)
    if operand.value is not None:
        node.value = int(not operand.value)
        node.is_integer_constant = operand.is_integer_constant
    return node


def _arithmetic(s: Sema, operator: int, loc: int, operand: Expr) -> Expr:
    operand = conversions.promote(operand)
    result = conversions.value_type(operand)
    lane = result.lane
    if s.is_cxx and operator == t.PLUS and result.kind == ty.POINTER:
        return x.Unary(result, operator, loc, operand, False)
    if not lane.is_arithmetic or (operator == t.TILDE and lane.kind == ty.FLOATING):
        return s.reject(loc, d.err_typecheck_unary_expr, [operand], result)
    node = x.Unary(result, operator, loc, operand, False)
    value = operand.value
    if isinstance(value, int):
        exact = operators.unary_operation(operator, value)
        node.value = folding.wrapped(exact, result)
        node.is_integer_constant = operand.is_integer_constant
        if result.is_signed and node.value != exact:
            report_overflow(s, node)
    elif isinstance(value, float):
        node.value = -value if operator == t.MINUS else value
    return node


def report_overflow(s: Sema, node: Expr) -> None:
    if not s.unevaluated:
        text = format(node.value, ",").replace(",", "'")
        s.report(node.loc, d.warn_integer_constant_overflow, text, node.type).about(node)


def complex_part(s: Sema, keyword: str, loc: int, operand: Expr) -> Expr:
    whole = operand.type
    if whole is ty.UNKNOWN:
        return operand
    if not whole.is_arithmetic:
        return s.reject(loc, d.err_realimag_invalid_type, [], whole, keyword.rstrip("_"))
    part = whole.element if whole.kind == ty.COMPLEX else whole
    node = x.Unary(part, t.KW_COMPLEX_PART, loc, operand, False)
    node.is_lvalue = operand.is_lvalue
    return node


def query(
    s: Sema, keyword: str, begin: int, end: int, measured: Type, subject: Expr | None
) -> Expr:
    """`sizeof`, `_Alignof` or `vec_step`, of a type or of the expression `subject`."""
    if subject is not None:
        subject = conversions.resolved(s, subject)
        measured = subject.type
    measured = measured.referred
    if measured is ty.UNKNOWN or (s.is_cxx and not classes.known_layout(s, measured, begin)):
        return x.Invalid(begin, end, [])
    loc = begin if subject is None else subject.loc
    is_size = keyword == "sizeof"
    shown = "__alignof" if keyword.startswith("__alignof") else keyword.replace("_A", "a")
    if "vec" in keyword:
        if not (measured.is_arithmetic or measured.kind in (ty.VECTOR, ty.NOTHING)):
            loc = loc if subject is None else x.without_parens(subject).loc
            s.report(loc, d.err_vecstep_non_scalar_vector_type, measured)
            return failure(begin, end)
        value = measured.count if measured.kind == ty.VECTOR else 1
        value += value == 3 and keyword == "vec_step"
    elif subject is not None and conversions.bit_width(subject) >= 0:
        s.report(loc, d.err_sizeof_alignof_typeof_bitfield, not is_size).about(subject)
        return failure(begin, end)
    elif measured.kind == ty.NOTHING:
        s.report(loc, d.err_opencl_sizeof_alignof_type, shown)
        value = 1
    else:
        message = d.err_sizeof_alignof_incomplete_or_sizeless_type
        needed = measured if is_size else measured.innermost
        if not conversions.require_complete(s, loc, needed, message, shown, 0):
            return failure(begin, end)
        value = layout.size_of(measured) if is_size else layout.alignment_of(measured)
    decl = None if subject is None else x.named_decl(subject)
    if isinstance(decl, Variable) and is_size and decl.is_parameter:
        if decl.written_type.kind == ty.ARRAY:
            s.report(loc, d.warn_sizeof_array_param, decl.type, decl.written_type)
            s.report(decl.loc, d.note_declared_at)
    elif subject is not None and "lignof" in keyword:
        value = _object_alignment(x.without_parens(subject), value)
    node = x.Query(ty.SIZE, keyword, begin, end, value)
    node.subject = subject
    node.subject_type = measured
    return node


def _object_alignment(subject: Expr, natural: int) -> int:
    if isinstance(subject, x.Reference):
        return subject.decl.alignment or natural
    if not isinstance(subject, x.Member):
        return natural
    whole = subject.operand.type.element if subject.is_arrow else subject.operand.type
    is_packed = subject.field.has("packed") or (whole.tag is not None and whole.tag.has("packed"))
    return max(1 if is_packed else natural, subject.field.alignment)

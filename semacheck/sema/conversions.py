"""The conversions that C applies without being asked: decay, promotion and balancing."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message
from semacheck.lex import tokens as t
from semacheck.sema import conversion_warnings, folding
from semacheck.sema.compatibility import common_spelling
from semacheck.sema.context import Sema, invalid
from semacheck.sema.cxx import evaluation, initialization, instances
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type


def value_type(operand: Expr) -> Type:
    """The type that an expression has when its value is used."""
    written = operand.type
    kind = written.kind
    if kind == ty.ARRAY:
        return written.element.pointer()
    if kind == ty.FUNCTION:
        return written.pointer()
    return written.element.unqualified if kind == ty.ATOMIC else written.unqualified


def loaded(s: Sema, operand: Expr) -> Expr:
    """`operand`, or an invalid expression if its value can't be had."""
    if operand.type.base is ty.HALF and operand.is_lvalue and not s.has_half:
        s.report(operand.loc, d.err_opencl_half_load_store, 0, operand.type)
        return invalid([operand])
    if isinstance(operand, x.Unary) and operand.operand.value is not None:
        check_null_dereference(s, operand)
    return resolved(s, operand) if operand.type.kind == ty.PLACEHOLDER else operand


def check_null_dereference(s: Sema, operand: Expr) -> None:
    if isinstance(operand, x.Unary) and operand.operator == t.STAR:
        is_numbered = operand.type.space > ty.FIRST_NUMBERED_SPACE
        if operand.operand.value == 0 and not operand.type.cvr & ty.VOLATILE and not is_numbered:
            warning = s.report(operand.loc, d.warn_indirection_through_null).about(operand.operand)
            s.report(operand.loc, d.note_indirection_through_null)
            s.only_if_reached(operand, warning)


def resolved(s: Sema, operand: Expr) -> Expr:
    """`operand`, unless it names builtin or overloaded functions without calling them."""
    if operand.type is ty.BUILTIN_FUNCTION:
        s.report(operand.begin, d.err_builtin_fn_use)
    elif operand.type is ty.BOUND_MEMBER:
        s.report(operand.loc, d.err_bound_member_function, 0).about(operand)
    elif operand.type is ty.OVERLOADED:
        s.report(operand.loc, d.err_ovl_unresolvable, 0, 0).about(operand)
    else:
        return operand
    return invalid([operand])


def cast_node(operand: Expr, target: Type, begin: int, is_implicit: bool) -> Expr:
    cast = x.Cast(target, begin, operand, is_implicit)
    if operand.value is not None:
        cast.value = folding.converted(operand.value, target)
        if target.is_integer and cast.value is not None:
            inner = x.bare(operand)
            is_float_literal = not is_implicit and isinstance(inner, x.Literal)
            cast.is_integer_constant = operand.is_integer_constant or is_float_literal
    return cast


def convert(s: Sema, operand: Expr, target: Type, context: int) -> Expr:
    """`operand` as a value of type `target`. `context` is the token that asks for that."""
    if operand.type.base is target.base:
        return operand
    if operand.value is not None or isinstance(operand, (x.Conditional, x.Paren)):
        conversion_warnings.check(s, operand, target, context)
    elif target.kind == ty.BOOLEAN:
        conversion_warnings.check_always_true(s, operand)
    return cast_node(operand, target, operand.begin, True)


def bit_width(operand: Expr) -> int:
    """The width of the bit-field that `operand` names, or -1."""
    inner = x.without_parens(operand)
    if isinstance(inner, x.Binary) and inner.operator >= t.EQUAL:
        inner = x.without_parens(inner.left)
    return inner.field.bit_width if isinstance(inner, x.Member) else -1


def promoted_type(operand: Expr) -> Type:
    value = value_type(operand)
    if not value.is_integer:
        return value
    if isinstance(operand, (x.Member, x.Paren)) and 0 <= bit_width(operand) < 32:
        if value.tag is None or value.tag.scope is None:  # Not for an enum of C++.
            return ty.INT
    if value.kind == ty.ENUM:
        if ty.tag_of(value).is_scoped:
            return value
        value = ty.representation(value)
    return ty.INT if value.bits < 32 else value


def promote(operand: Expr) -> Expr:
    target = promoted_type(operand)
    if not target.is_integer or target.base is operand.type.base:
        return operand
    return cast_node(operand, target, operand.begin, True)


def promote_argument(s: Sema, argument: Expr) -> Expr:
    """What an argument becomes where no parameter gives it a type."""
    argument = promote(loaded(s, argument))
    if argument.type.base is ty.FLOAT or argument.type.base is ty.HALF:
        target = ty.DOUBLE if s.has_extension("cl_khr_fp64") else ty.FLOAT
        return convert(s, argument, target, argument.loc)
    return argument


def integer_order(first: Type, second: Type) -> int:
    """Positive if arithmetic on the two would keep `first`, and negative if `second`."""
    first, second = ty.representation(first), ty.representation(second)
    if first.is_signed == second.is_signed:
        return first.rank - second.rank
    if first.is_signed:
        return -1 if second.rank >= first.rank else 1
    return 1 if first.rank >= second.rank else -1


def balanced(left: Type, right: Type) -> Type:
    """The type in which arithmetic on two promoted operands is done."""
    if left.base is right.base:
        return common_spelling(left, right)
    if left.kind == ty.COMPLEX or right.kind == ty.COMPLEX:
        real = balanced(
            left.element if left.kind == ty.COMPLEX else left,
            right.element if right.kind == ty.COMPLEX else right,
        )
        for side in (left, right):
            if side.kind == ty.COMPLEX and side.element.base is real.base:
                return side
        return real.derived(ty.COMPLEX)
    if left.kind == ty.FLOATING or right.kind == ty.FLOATING:
        if left.kind != right.kind:
            return left if left.kind == ty.FLOATING else right
        return left if left.rank > right.rank else right
    higher, lower = (left, right) if integer_order(left, right) >= 0 else (right, left)
    if higher.is_signed and not lower.is_signed and higher.bits == lower.bits:
        return ty.unsigned_of(higher)
    return higher


def is_null_pointer(s: Sema, operand: Expr) -> bool:
    if operand.value != 0:
        return operand.type.kind == ty.NULL_POINTER
    inner = x.bare(operand)
    if s.is_cxx:
        is_zero = isinstance(inner, x.Literal) and inner.type.kind == ty.INTEGER
        return is_zero or operand.type.kind == ty.NULL_POINTER
    if isinstance(inner, x.Cast) and inner.type.kind == ty.POINTER:
        pointee = inner.type.element
        if pointee.kind != ty.NOTHING or pointee.cvr or pointee.space not in (0, s.pointee_space):
            return False
        inner = inner.operand
    return inner.is_integer_constant and inner.value == 0


def condition(s: Sema, test: Expr, loc: int) -> Expr:
    """The test of an `if` or a loop."""
    conversion_warnings.check_condition(s, test)
    if s.is_cxx:
        return evaluation.fold(s, initialization.to_bool(s, test, loc))
    test = loaded(s, test)
    value = value_type(test)
    if value.is_scalar or value is ty.UNKNOWN:
        return test
    return s.reject(loc, d.err_typecheck_statement_requires_scalar, [test], value)


def require_complete(s: Sema, loc: int, checked: Type, message: Message, *before: object) -> bool:
    """Whether the type is complete. If not, it is the last argument of the error."""
    if checked.innermost.tag is not None:
        instances.complete(s, checked, loc)
    if ty.is_complete(checked):
        return True
    s.diags.emit(loc, message, (*before, checked))
    note_incomplete(s, checked)
    return False


def note_incomplete(s: Sema, incomplete: Type) -> None:
    tag = incomplete.innermost.tag
    if tag is not None and not tag.is_complete:
        note = d.note_type_being_defined if tag.is_being_defined else d.note_forward_declaration
        s.report(tag.loc, note, tag.type)


def integer_constant(s: Sema, operand: Expr) -> int | None:
    """The value of what must be an integer constant, or None after an error."""
    if s.is_cxx:
        operand = evaluation.require(s, operand, d.err_expr_not_cce, 0)
    if operand.type is ty.UNKNOWN:
        return None
    if not operand.type.is_integer:
        s.report(operand.begin, d.err_ice_not_integral, operand.type, s.is_cxx).about(operand)
        return None
    value = x.integer_value(operand)
    if value is None:
        s.report(first_variable_part(operand).loc, d.err_expr_not_ice, 0).about(operand)
    elif not operand.is_integer_constant:
        s.report(operand.begin, d.ext_expr_not_ice, 0).about(operand)
    return value


def first_variable_part(operand: Expr) -> Expr:
    """The part that keeps an expression from folding."""
    while True:
        is_operator = isinstance(operand, x.Binary) and operand.operator < t.EQUAL
        is_sign = isinstance(operand, x.Unary) and operand.operator in (t.PLUS, t.MINUS, t.TILDE)
        if not (is_operator or is_sign or isinstance(operand, (x.Cast, x.Paren, x.Conditional))):
            return operand
        parts = [p for p in operand.children() if isinstance(p, Expr) and p.value is None]
        if not parts:
            return operand
        operand = parts[0]

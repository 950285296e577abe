"""Warnings about operators that are legal, but probably not what was meant."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message, quoted
from semacheck.lex import operators
from semacheck.lex import tokens as t
from semacheck.sema import conversion_warnings, conversions, folding
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, EnumConstant, Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.printing import spell
from semacheck.tree.types import Type
from semacheck.tree.unparse import unparse


def _operator_of(operand: Expr) -> int:
    return operand.operator if isinstance(operand, x.Binary) else 0


def is_comparison(operator: int) -> bool:
    return t.LESS <= operator <= t.EXCLAIM_EQUAL


def is_boolean(operand: Expr) -> bool:
    """Whether it can only be 0 or 1."""
    operand = x.bare(operand)
    if operand.type.kind == ty.BOOLEAN:
        return True
    if isinstance(operand, x.Unary):
        return operand.operator == t.EXCLAIM and operand.type.is_integer
    return t.LESS <= _operator_of(operand) <= t.PIPE_PIPE and operand.type.is_integer


def suggest_parentheses(
    s: Sema, loc: int, note: Message, begin: int, end: int, *arguments: object
) -> None:
    diagnostic = s.diags.emit(loc, note, arguments)
    if begin > 0 and end > 0:
        diagnostic.insert(begin, "(").insert(s.after(end), ")")
    else:
        diagnostic.span(begin, end)


def _silence(s: Sema, loc: int, inner: Expr) -> None:
    text = t.SPELLINGS[_operator_of(inner)]
    suggest_parentheses(s, loc, d.note_precedence_silence, inner.begin, inner.end, text)


def check_precedence(s: Sema, operator: int, loc: int, left: Expr, right: Expr) -> None:
    if operator < t.LESS_LESS or operator >= t.EQUAL:
        return
    text = t.SPELLINGS[operator]
    if t.AMP <= operator <= t.PIPE:
        _check_bitwise_against_comparison(s, text, loc, left, right)
    if is_comparison(operator) or operator == t.AMP:
        _check_negated_left(s, operator == t.AMP, loc, left, right)
    if t.LESS <= operator <= t.GREATER_EQUAL and t.LESS <= _operator_of(left) <= t.GREATER_EQUAL:
        s.report(loc, d.warn_consecutive_comparison, t.SPELLINGS[_operator_of(left)], text)
    for side in (left, right):
        inner = _operator_of(side)
        if operator <= t.GREATER_GREATER and (inner == t.PLUS or inner == t.MINUS):
            warning = s.report(side.loc, d.warn_addition_in_bitshift, text, t.SPELLINGS[inner])
        elif loc > 0 and t.AMP <= inner < operator <= t.PIPE:
            warning = s.report(side.loc, d.warn_bitwise_op_in_bitwise_op, t.SPELLINGS[inner], text)
        elif loc > 0 and operator == t.PIPE_PIPE and inner == t.AMP_AMP:
            if any(isinstance(part, x.String) for part in side.children()):
                continue
            warning = s.report(side.loc, d.warn_logical_and_in_logical_or)
        else:
            continue
        warning.about(side).span(loc, loc)
        _silence(s, side.loc, side)


def _check_bitwise_against_comparison(
    s: Sema, text: str, loc: int, left: Expr, right: Expr
) -> None:
    first, second = _operator_of(left), _operator_of(right)
    if is_comparison(first) == is_comparison(second):
        return
    if t.AMP <= first <= t.PIPE or t.AMP <= second <= t.PIPE:
        return
    comparison = left if is_comparison(first) else right
    assert isinstance(comparison, x.Binary)
    warning = s.report(loc, d.warn_precedence_bitwise_rel, text, t.SPELLINGS[comparison.operator])
    if comparison is left:
        warning.span(left.begin, loc)
        begin, end = comparison.right.begin, right.end
    else:
        warning.span(loc, right.end)
        begin, end = left.begin, comparison.left.end
    _silence(s, loc, comparison)
    suggest_parentheses(s, loc, d.note_precedence_bitwise_first, begin, end, text)


def _check_negated_left(s: Sema, is_bitwise: bool, loc: int, left: Expr, right: Expr) -> None:
    if not isinstance(left, x.Unary) or left.operator != t.EXCLAIM or left.type.kind == ty.VECTOR:
        return
    if is_boolean(right) or is_boolean(left.operand):
        return
    s.report(left.loc, d.warn_logical_not_on_lhs_of_check, is_bitwise).span(loc, loc)
    note = s.report(left.loc, d.note_logical_not_fix, is_bitwise)
    note.insert(left.operand.begin, "(").insert(s.after(right.end), ")")
    note = s.report(left.loc, d.note_logical_not_silence_with_parens)
    note.insert(left.begin, "(").insert(s.after(left.end), ")")


def check_conditional_precedence(s: Sema, loc: int, test: Expr, second: Expr) -> None:
    """`a + (b < c) ? d : e` looks as if it added `d` or `e`."""
    if not isinstance(test, x.Binary) or not t.STAR <= test.operator <= t.PIPE:
        return
    last = x.bare(test.right)
    if test.operator == t.CARET or not (is_boolean(last) or last.type.kind == ty.POINTER):
        return
    text = t.SPELLINGS[test.operator]
    is_bitwise = test.operator >= t.AMP
    message = d.warn_precedence_bitwise_conditional if is_bitwise else d.warn_precedence_conditional
    s.report(loc, message, text).about(test)
    _silence(s, loc, test)
    suggest_parentheses(s, loc, d.note_precedence_conditional_first, test.right.begin, second.end)


def check_division(s: Sema, node: x.Binary, operator: int) -> None:
    left, right = node.left, node.right
    if right.value == 0 and right.type.is_integer and left.type.is_integer:
        warning = s.report(node.loc, d.warn_remainder_division_by_zero, operator == t.SLASH)
        s.only_if_reached(node, warning.about(right))
    if isinstance(left, x.Query) and isinstance(right, x.Query) and left.subject is not None:
        if left.keyword == "sizeof" == right.keyword and operator == t.SLASH:
            _check_element_count(s, node.loc, left, right.subject_type)


def _check_element_count(s: Sema, loc: int, size: x.Query, divisor: Type) -> None:
    measured = size.subject_type
    decl = None if size.subject is None else x.named_decl(size.subject)
    if measured.kind == ty.POINTER and divisor.kind != ty.POINTER:
        if measured.element.base is divisor.base:
            s.report(loc, d.warn_division_sizeof_ptr, quoted(unparse(size))).about(size)
            if decl is not None:
                s.report(decl.loc, d.note_pointer_declared_here, decl)
    elif measured.kind == ty.ARRAY and measured.element.kind != ty.ARRAY:
        element = measured.element
        if element.bits != 8 and layout.size_of(element) != layout.size_of(divisor):
            s.report(loc, d.warn_division_sizeof_array, element, divisor).about(size)
            if decl is not None:
                s.report(decl.loc, d.note_array_declared_here, decl)
            s.report(loc, d.note_precedence_silence, f"sizeof({spell(divisor)})")


def check_xor_as_power(s: Sema, node: x.Binary) -> None:
    left, right = node.left, node.right
    if node.loc < 0 or left.loc < 0 or not isinstance(left, x.Literal):
        return
    exponent = x.integer_value(right)
    base, power = s.sources.token_text(left.loc), s.sources.token_text(right.loc)
    if base not in ("2", "10") or not isinstance(right, x.Literal) or exponent is None:
        return
    if (len(power) > 1 and power[0] == "0") or (base == "2" and exponent > 64):
        return
    text = f"{base}{' ' * (node.loc - left.loc - len(base))}^"
    text += " " * (s.sources.outermost(right.loc) - node.loc - 1)
    text += s.sources.token_text(s.sources.outermost(right.loc))
    written = s.sources.token_text(s.sources.outermost(right.loc))
    result = int(base) ^ exponent
    if base == "10":
        s.report(node.loc, d.warn_xor_used_as_pow_base, text, result, f"1e{exponent}")
    elif exponent < 31:
        s.report(
            node.loc,
            d.warn_xor_used_as_pow_base_extra,
            text,
            result,
            f"1 << {written}",
            1 << exponent,
        )
    elif exponent < 64:
        s.report(node.loc, d.warn_xor_used_as_pow_base, text, result, f"1LL << {written}")
    else:
        s.report(node.loc, d.warn_xor_used_as_pow, text, result)
    s.report(node.loc, d.note_xor_used_as_pow_silence, f"0x{int(base):X} ^ {written}", 0)


def check_logical(s: Sema, node: x.Binary) -> None:
    left, right, loc = node.left, node.right, node.loc
    value = x.integer_value(right)
    if value is not None and loc > 0 and left.type.is_integer and right.type.is_integer:
        if left.type.kind != ty.BOOLEAN and value not in (0, 1):
            text = t.SPELLINGS[node.operator]
            s.report(loc, d.warn_logical_instead_of_bitwise, text).about(right)
            s.report(loc, d.note_logical_instead_of_bitwise_change_operator, text[0]).replace(
                loc, loc, text[0]
            )
            if node.operator == t.AMP_AMP:
                note = s.report(loc, d.note_logical_instead_of_bitwise_remove_constant)
                note.remove(s.after(left.end) or loc, right.end)
    conversion_warnings.check_always_true(s, left)
    conversion_warnings.check_always_true(s, right)


def _same_object(first: Expr, second: Expr) -> Decl | None:
    first, second = x.bare(first), x.bare(second)
    if isinstance(first, x.Reference) and isinstance(second, x.Reference):
        return first.decl if first.decl is second.decl else None
    return None


def check_self_comparison(s: Sema, node: x.Binary) -> None:
    left, right = node.left, node.right
    if left.type.lane.kind == ty.FLOATING or left.begin < 0 or right.begin < 0:
        return
    if _same_object(left, right) is not None:
        outcome = 1 if operators.comparison(node.operator, 0) else 2
        s.only_if_reached(node, s.report(node.loc, d.warn_comparison_always, 0, outcome))
    elif (
        left.type.kind == ty.ARRAY == right.type.kind and x.named_decl(left) and x.named_decl(right)
    ):
        outcome = {t.EQUAL_EQUAL: 2, t.EXCLAIM_EQUAL: 1}.get(node.operator, 0)
        s.only_if_reached(node, s.report(node.loc, d.warn_comparison_always, 1, outcome))
    elif isinstance(x.without_casts(left), x.String) or isinstance(
        x.without_casts(right), x.String
    ):
        text, other = (
            (left, right) if isinstance(x.without_casts(left), x.String) else (right, left)
        )
        if not conversions.is_null_pointer(s, other):
            s.only_if_reached(node, s.report(node.loc, d.warn_stringcompare, 0).about(text))


def check_null_comparison(s: Sema, node: x.Binary, operand: Expr) -> None:
    address = conversion_warnings.address_kind(operand)
    if address is not None and not conversion_warnings.is_in_macro_body(s, operand.loc):
        kind, named = address
        message = d.warn_null_pointer_compare
        s.report(named.loc, message, kind, unparse(named), node.operator == t.EQUAL_EQUAL).about(
            named
        )


def check_comparison(s: Sema, node: x.Binary, common: Type) -> None:
    left, right = node.left, node.right
    if not common.is_integer:
        return
    if left.value is None and right.value is None:
        if isinstance(left, x.Reference) and isinstance(right, x.Reference):
            check_self_comparison(s, node)
    elif left.value is None or right.value is None:
        constant, other = (right, left) if left.value is None else (left, right)
        value = x.integer_value(constant)
        if value is not None and constant.is_integer_constant:
            _check_range(s, node, constant, folding.wrapped(value, common), x.bare(other), common)
    if not common.is_signed and left.type.is_signed != right.type.is_signed:
        signed = left if left.type.is_signed else right
        if _may_be_negative(signed):
            first, second = conversions.value_type(left), conversions.value_type(right)
            warning = s.report(node.loc, d.warn_mixed_sign_comparison, first, second)
            s.only_if_reached(node, warning.about(left).about(right))


def _may_be_negative(operand: Expr) -> bool:
    operand = x.bare(operand)
    value = x.integer_value(operand)
    if value is not None:
        return value < 0
    if isinstance(operand, x.Binary) and operand.operator == t.AMP:
        return all((x.integer_value(side) or -1) < 0 for side in (operand.left, operand.right))
    return operand.type.is_signed and not is_boolean(operand)


def _check_range(
    s: Sema, node: x.Binary, constant: Expr, value: int, other: Expr, common: Type
) -> None:
    is_truth = is_boolean(other)
    low, high = (0, 1) if is_truth else folding.value_range(other.type)
    width = conversions.bit_width(other)
    if width > 0:
        low, high = (-(1 << (width - 1)), (1 << (width - 1)) - 1) if low else (0, (1 << width) - 1)
    if low < 0 and not common.is_signed:
        return
    is_outside = not low <= value <= high
    if not is_outside and not (is_truth and constant.begin > 0 and x.named_decl(constant) is None):
        return
    sign = 1 if constant is node.right else -1
    outcome = operators.comparison(node.operator, sign * (low - value))
    if not is_outside and outcome != operators.comparison(node.operator, sign * (high - value)):
        return
    decl = x.named_decl(constant)
    text = f"{decl} ({value})" if isinstance(decl, EnumConstant) else str(constant.value)
    message = d.warn_tautological_bool_compare if is_truth else d.warn_out_of_range_compare
    is_keyword = constant.type.kind == ty.BOOLEAN and isinstance(constant, x.Literal)
    warning = s.report(
        node.loc,
        message,
        text,
        2 - value if is_keyword else 0,
        conversions.value_type(other),
        is_truth and other.type.kind != ty.BOOLEAN,
        "true" if outcome else "false",
    )
    s.only_if_reached(node, warning.about(node.left).about(node.right))


def check_assignment(s: Sema, node: x.Binary) -> None:
    left, right, loc = node.left, node.right, node.loc
    if loc < 0:
        return
    if isinstance(right, x.Unary) and right.loc == loc + 1 and right.operand.begin > loc + 2:
        if right.operator == t.PLUS or right.operator == t.MINUS:
            text = t.SPELLINGS[right.operator]
            s.report(loc, d.warn_not_compound_assign, text).span(right.loc, right.loc)
    variable = _same_object(left, right)
    if isinstance(variable, Variable) and left.loc > 0 and right.loc > 0 and not s.unevaluated:
        if not variable.type.cvr & ty.VOLATILE:
            s.report(loc, d.warn_self_assignment_builtin, left.type, 0).about(left).about(right)
    width, value = conversions.bit_width(left), x.integer_value(right)
    if width > 0 and value is not None and left.type.kind != ty.BOOLEAN:
        stored = operators.wrap(value, width, ty.representation(left.type).is_signed)
        if conversion_warnings.needed_bits(value) > width or (stored != value and value > 1):
            message = d.warn_impcast_bitfield_precision_constant
            s.report(loc, message, value, stored, right.type).about(right)

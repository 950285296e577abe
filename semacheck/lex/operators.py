"""What C's operators do to integers, for both `#if` and constant folding."""

from __future__ import annotations

from semacheck.lex import tokens as t


def wrap(number: int, bits: int, is_signed: bool) -> int:
    """`number` as it comes out of an integer of that width."""
    if 0 <= number < 128 and bits >= 8:
        return number
    number &= (1 << bits) - 1
    return number - (1 << bits) if is_signed and number >> (bits - 1) else number


def unary_operation(kind: int, operand: int) -> int:
    if kind == t.MINUS:
        return -operand
    if kind == t.TILDE:
        return ~operand
    return int(operand == 0) if kind == t.EXCLAIM else operand


def comparison(kind: int, order: int) -> int:
    """The result of a comparison whose operands differ by the sign of `order`."""
    if kind == t.LESS:
        return int(order < 0)
    if kind == t.GREATER:
        return int(order > 0)
    if kind == t.LESS_EQUAL:
        return int(order <= 0)
    if kind == t.GREATER_EQUAL:
        return int(order >= 0)
    return int((order == 0) == (kind == t.EQUAL_EQUAL))


def integer_operation(kind: int, left: int, right: int) -> int | None:
    """The exact result, or None for a division by zero. A shift's count must be in range."""
    if kind == t.PLUS:
        return left + right
    if kind == t.MINUS:
        return left - right
    if kind == t.STAR:
        return left * right
    if kind == t.SLASH or kind == t.PERCENT:
        if right == 0:
            return None
        quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
        return quotient if kind == t.SLASH else left - quotient * right
    if kind == t.LESS_LESS:
        return left << right
    if kind == t.GREATER_GREATER:
        return left >> right
    if kind == t.AMP:
        return left & right
    if kind == t.PIPE:
        return left | right
    if kind == t.CARET:
        return left ^ right
    if kind == t.AMP_AMP:
        return int(left != 0 and right != 0)
    if kind == t.PIPE_PIPE:
        return int(left != 0 or right != 0)
    return right if kind == t.COMMA else comparison(kind, left - right)

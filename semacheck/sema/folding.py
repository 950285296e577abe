"""Constant values: what operators and conversions make of them, and how clang prints them."""

from __future__ import annotations

import math
import struct
from typing import Final

from semacheck.lex import operators
from semacheck.lex import tokens as t
from semacheck.tree import types as ty
from semacheck.tree.types import Type

_PRECISIONS: Final = {16: 11, 32: 24, 64: 53, 128: 113}


def precision_of(floating: Type) -> int:
    """The bits in its significand."""
    return 8 if floating.base is ty.BFLOAT16 else _PRECISIONS[floating.bits]


def rounded(number: float, floating: Type) -> float:
    if floating.bits >= 64:
        return number
    code = "e" if floating.bits == 16 and floating.base is not ty.BFLOAT16 else "f"
    try:
        return float(struct.unpack(f"<{code}", struct.pack(f"<{code}", number))[0])
    except OverflowError:
        return math.copysign(math.inf, number)


def wrapped(number: int, integer: Type) -> int:
    if integer.kind == ty.BOOLEAN:
        return int(number != 0)
    integer = ty.representation(integer)
    return operators.wrap(number, integer.bits, integer.is_signed)


def value_range(integer: Type) -> tuple[int, int]:
    integer = ty.representation(integer)
    if integer.is_signed:
        return -(1 << (integer.bits - 1)), (1 << (integer.bits - 1)) - 1
    return 0, (1 << integer.bits) - 1


def converted(value: object, target: Type) -> object:
    if isinstance(value, int):
        if target.is_integer:
            return wrapped(value, target)
        if target.kind == ty.FLOATING:
            return rounded(float(value), target)
        return value if target.kind == ty.POINTER else None
    if not isinstance(value, float):
        return None
    if target.kind == ty.FLOATING:
        return rounded(value, target)
    if target.kind == ty.BOOLEAN:
        return int(value != 0)
    if not target.is_integer or not math.isfinite(value):
        return None
    low, high = value_range(target)
    return max(low, min(int(value), high))


def float_operation(kind: int, left: float, right: float) -> object:
    if kind == t.PLUS:
        return left + right
    if kind == t.MINUS:
        return left - right
    if kind == t.STAR:
        return left * right
    if kind == t.SLASH:
        return left / right if right else left * math.copysign(math.inf, right)
    if math.isnan(left) or math.isnan(right):
        return int(kind == t.EXCLAIM_EQUAL)
    return operators.comparison(kind, int(left > right) - int(left < right))


def float_text(number: float, digits: int) -> str:
    """`number` to that many significant digits, in the notation that LLVM picks."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "+Inf" if number > 0 else "-Inf"
    if number == 0:
        return "0"
    mantissa, _, power = format(abs(number), f".{digits - 1}e").partition("e")
    figures = mantissa.replace(".", "").rstrip("0")
    leading = int(power)
    padding = leading + 1 - len(figures)
    sign = "-" if number < 0 else ""
    if padding > 3 or leading >= digits or leading < -3:
        return f"{sign}{figures[0]}.{figures[1:] or '0'}E{leading:+d}"
    if padding >= 0:
        return sign + figures + "0" * padding
    if leading >= 0:
        return f"{sign}{figures[: leading + 1]}.{figures[leading + 1 :]}"
    return f"{sign}0.{'0' * (-leading - 1)}{figures}"

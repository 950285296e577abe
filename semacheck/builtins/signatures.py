"""The types that a builtin's signature stands for."""

from __future__ import annotations

from typing import Final

from semacheck.builtins.rows import Builtin, TypeCode
from semacheck.tree import types as ty
from semacheck.tree.types import Type

_BASES: Final = {
    "v": ty.VOID,
    "b": ty.BOOL,
    "c": ty.CHAR,
    "s": ty.SHORT,
    "i": ty.INT,
    "w": ty.INT,
    "p": ty.INT,
    "h": ty.HALF,
    "x": ty.FLOAT16,
    "y": ty.BFLOAT16,
    "f": ty.FLOAT,
    "d": ty.DOUBLE,
    "z": ty.SIZE,
    "Y": ty.PTRDIFF,
    "Qb": ty.BUFFER_RESOURCE,
    "Qt": ty.TEXTURE,
}
_SPACES: Final = {number: space for space, number in ty.SPACE_NUMBERS.items()}
_QUALIFIERS: Final = {"C": ty.CONST, "D": ty.VOLATILE, "R": ty.RESTRICT}


def _scalar(code: TypeCode) -> Type:
    prefixes = code.prefixes
    scalar = _BASES.get(code.base, ty.UNKNOWN)
    longs = prefixes.count("L") + ("W" in prefixes or "O" in prefixes)
    if code.base == "d" and longs:
        return ty.LONG_DOUBLE if longs == 1 else ty.UNKNOWN
    if code.base == "i":
        scalar = (ty.INT, ty.LONG, ty.LONG_LONG, ty.INT128)[min(longs, 3)]
    if "U" in prefixes and scalar.kind == ty.INTEGER:
        return ty.unsigned_of(scalar)
    return ty.SIGNED_CHAR if "S" in prefixes and code.base == "c" else scalar


def decode_type(code: TypeCode, is_hip: bool) -> Type:
    result = ty.as_in_hip(_scalar(code)) if is_hip else _scalar(code)
    if is_hip and "O" in code.prefixes:
        result = ty.HIP_LONG_LONG if result.is_signed else ty.HIP_ULONG_LONG
    if result is ty.UNKNOWN:
        return result
    if code.vector == "X":
        result = result.derived(ty.COMPLEX)
    elif code.vector:
        result = result.vector(code.lanes, code.vector == "V")
    for mark, number in code.suffixes:
        if mark in _QUALIFIERS:
            result = result.qualified(_QUALIFIERS[mark])
        elif number < 0 or (is_hip and number == 0):
            result = result.pointer()
        else:
            numbered = ty.FIRST_NUMBERED_SPACE + number
            space = numbered if is_hip else _SPACES.get(number, numbered)
            result = result.qualified(0, space).pointer()
    return result


def function_type_of(builtin: Builtin, is_hip: bool) -> Type:
    result, *parameters = [decode_type(code, is_hip) for code in builtin.types]
    return ty.function_type(result, parameters, builtin.is_variadic)

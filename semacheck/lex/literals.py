"""The values of number, character and string tokens, for both `#if` and Sema."""

from __future__ import annotations

import re
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostics
from semacheck.lex.tokens import Token
from semacheck.source.files import encode

_DECIMAL: Final = "0123456789"
_HEXADECIMAL: Final = "0123456789abcdefABCDEF"
_INTEGER_SUFFIXES: Final = frozenset(["", "u", "l", "ul", "lu", "ll", "ull", "llu"])
_FLOAT_SUFFIXES: Final = frozenset(["", "f", "l", "h", "f16", "q"])
_ESCAPES: Final = dict(zip("abfnrtveE\\'\"?", b"\a\b\f\n\r\t\v\x1b\x1b\\'\"?", strict=True))
_ESCAPE: Final = r"(?s)\\(?:[0-7]{1,3}|x[0-9a-fA-F]*|u[0-9a-fA-F]{0,4}|U[0-9a-fA-F]{0,8}|.)"
_MAX_DIGITS: Final = 200  # Far past any type's range, and below Python's own limit.


class Number:
    def __init__(self, value: int | float, radix: int, suffix: str, is_imaginary: bool) -> None:
        self.value = value
        self.radix = radix
        self.suffix = suffix  # In lower case.
        self.is_imaginary = is_imaginary


def inside(token: Token, offset: int) -> int:
    """The location of one character of a token."""
    return token.loc + offset if token.loc > 0 else token.loc


def _skip(text: str, index: int, characters: str) -> int:
    while index < len(text) and text[index] in characters:
        index += 1
    return index


def parse_number(token: Token, diags: Diagnostics) -> Number | None:
    text = token.text.replace("'", "")
    radix = 8 if text[0] == "0" else 10
    start = 0
    if radix == 8 and len(text) > 2:
        if text[1] in "xX" and (text[2] in _HEXADECIMAL or text[2] == "."):
            radix, start = 16, 2
        elif text[1] in "bB" and text[2] in "01":
            radix, start = 2, 2
            diags.report(token.loc, d.ext_binary_literal)
    digits = _HEXADECIMAL if radix == 16 else _DECIMAL
    end = _skip(text, start, digits)
    is_float = radix != 2 and text.startswith(".", end)
    if is_float:
        end = _skip(text, end + 1, digits)
    if radix == 16 and text[start:end] == ".":
        diags.report(inside(token, end), d.err_hex_constant_requires, 0, 1)
        return None
    if radix != 2 and end < len(text) and text[end] in ("pP" if radix == 16 else "eE"):
        first = end + 2 if text[end + 1 : end + 2] in ("+", "-") else end + 1
        if _skip(text, first, _DECIMAL) == first:
            diags.report(inside(token, end), d.err_exponent_has_no_digits)
            return None
        end, is_float = _skip(text, first, _DECIMAL), True
    elif radix == 16 and is_float:
        diags.report(inside(token, end), d.err_hex_constant_requires, 0, 0)
        return None
    if not is_float:
        valid = end if radix >= 10 else _skip(text, start, _DECIMAL[:radix])
        if valid < len(text) and text[valid] in _HEXADECIMAL:
            base = 0 if radix == 10 else 1 if radix == 8 else 2
            diags.report(inside(token, valid), d.err_invalid_digit, text[valid], base)
            return None
    written = text[end:]
    suffix = written.lower()
    is_imaginary = suffix.count("i") + suffix.count("j") == 1
    if is_imaginary:
        suffix = suffix.replace("i", "").replace("j", "")
    allowed = _FLOAT_SUFFIXES if is_float else _INTEGER_SUFFIXES
    if suffix not in allowed or "lL" in written or "Ll" in written:
        diags.report(inside(token, end), d.err_invalid_suffix_constant, written, is_float)
        return None
    if is_float:
        return Number(_float_value(text[:end], radix), radix, suffix, is_imaginary)
    significant = text[start:end].lstrip("0")[:_MAX_DIGITS]
    return Number(int(significant or "0", radix), radix, suffix, is_imaginary)


def _float_value(text: str, radix: int) -> float:
    try:
        return float.fromhex(text) if radix == 16 else float(text)
    except OverflowError:
        return float("inf")


def _is_wide(token: Token) -> bool:
    return token.text[0] in "LuU" and token.text[1] != "8"


def _escape_value(token: Token, offset: int, escape: str, diags: Diagnostics) -> list[int]:
    loc, letter = inside(token, offset), escape[1]
    is_wide = _is_wide(token)
    if letter in _ESCAPES:
        if letter in "eE":
            diags.report(loc, d.ext_nonstandard_escape, letter)
        return [_ESCAPES[letter]]
    if letter in "xuU" and len(escape) == 2:
        diags.report(loc, d.err_hex_escape_no_digits, letter).characters(loc, loc + 2)
        return [0]
    if letter in "uU":
        code = int(escape[2:], 16)
        if len(escape) != (6 if letter == "u" else 10):
            diags.report(loc, d.err_ucn_escape_incomplete)
        elif code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            diags.report(loc, d.err_ucn_escape_invalid)
        else:
            return [code] if is_wide else list(chr(code).encode())
        return [0]
    if letter in "x01234567":
        code = int(escape[2:], 16) if letter == "x" else int(escape[1:], 8)
        mask = 0xFFFFFFFF if is_wide else 0xFF
        if code > mask:
            diags.report(loc, d.err_escape_too_large, letter != "x")
        return [code & mask]
    message = d.ext_nonstandard_escape if letter in "({[%" else d.ext_unknown_escape
    diags.report(loc, message, letter).characters(loc, inside(token, offset + 2))
    return [ord(letter) & 0xFF]


def code_units(token: Token, diags: Diagnostics) -> list[int]:
    """What stands between the quotes: bytes, or code points for a wide literal."""
    text = token.text[:-1]
    is_wide = _is_wide(token)
    done = text.index(token.text[-1]) + 1
    if text[: done - 1].endswith("R"):
        return list(encode(text[text.index("(") + 1 : text.rindex(")")]))
    units: list[int] = []
    while True:
        index = text.find("\\", done)
        plain = text[done:] if index < 0 else text[done:index]
        units += [ord(character) for character in plain] if is_wide else list(encode(plain))
        match = re.compile(_ESCAPE).match(text, index) if index >= 0 else None
        if match is None:
            return units
        units += _escape_value(token, index, match.group(), diags)
        done = match.end()


def character_value(token: Token, diags: Diagnostics) -> int:
    units = code_units(token, diags)
    if _is_wide(token):
        if len(units) > 1:
            diags.report(token.loc, d.err_multichar_character_literal, 0)
        return units[0]
    if not token.text.isascii():
        diags.report(token.loc, d.err_character_too_large)
        return 0
    if len(units) == 1:
        return units[0] - 256 if units[0] > 127 else units[0]
    is_four = len(units) == 4
    diags.report(
        token.loc,
        d.warn_four_char_character_literal if is_four else d.warn_multichar_character_literal,
    )
    if len(units) > 4:
        diags.report(token.loc, d.warn_char_constant_too_large)
    return int.from_bytes(bytes(units[-4:]).rjust(4, b"\0"), "big", signed=True)

"""Checks the arguments of `printf` against its format, with OpenCL's vector specifiers."""

from __future__ import annotations

import re
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostic
from semacheck.diagnostics.message import Message, quoted
from semacheck.sema import conversions
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl
from semacheck.tree.expressions import Call, Expr
from semacheck.tree.printing import spell
from semacheck.tree.types import Type

_SPECIFIER: Final = r"(?s)%([-+ #0']*)(\*|\d*)(\.(?:\*|\d*))?(v\d*)?(hh|hl|ll|[hljztLq]|)(.?)"
_SIGNED: Final = "di"
_INTEGERS: Final = "diouxXbB"
_FLOATS: Final = "fFeEgGaA"
_INTEGER_LENGTHS: Final = {
    "": ty.INT, "hl": ty.INT, "hh": ty.CHAR, "h": ty.SHORT, "l": ty.LONG, "ll": ty.LONG_LONG,
    "q": ty.LONG_LONG, "L": ty.LONG_LONG, "j": ty.LONG_LONG, "z": ty.LONG, "t": ty.LONG,
}  # fmt: skip
_LENGTH_NAMES: Final = {
    "zi": "ssize_t",
    "zu": "size_t",
    "ti": "ptrdiff_t",
    "ji": "intmax_t",
    "ju": "uintmax_t",
}
_FLAG_USERS: Final = {
    "+": _SIGNED + _FLOATS,
    " ": _SIGNED + _FLOATS,
    "#": "oxXbB" + _FLOATS,
    "0": _INTEGERS + _FLOATS,
}


def check_call(s: Sema, node: Call, callee: Decl) -> None:
    attribute = callee.attribute("format")
    if (
        attribute is not None
        and attribute.word.strip("_") == "printf"
        and len(attribute.arguments) == 2
    ):
        position, first = [x.integer_value(argument) or 0 for argument in attribute.arguments]
        if 0 < position <= len(node.arguments) and first == position + 1:
            check_format(s, node, position - 1)


def check_format(s: Sema, node: Call, position: int) -> None:
    given = node.arguments[position]
    literal = x.without_casts(given)
    if isinstance(literal, x.String):
        _Format(s, literal, node.arguments[position + 1 :]).check()
    elif len(node.arguments) == position + 1 and not isinstance(literal, x.Conditional):
        decl = x.named_decl(literal)
        if decl is None or not (decl.type.is_const or decl.type.space == ty.CONSTANT):
            s.report(given.begin, d.warn_format_nonliteral_noargs).about(given)
            s.report(given.begin, d.note_format_security_fixit).insert(given.begin, '"%s", ')


class _Format:
    def __init__(self, s: Sema, literal: x.String, arguments: list[Expr]) -> None:
        self.s = s
        self.literal = literal
        self.text = bytes([unit & 0xFF for unit in literal.units]).decode("latin-1")
        self.arguments = arguments
        self.used = 0
        self.start = self.stop = 0  # Of the current specifier.

    def place(self, offset: int) -> int:
        return self.literal.place_of(self.s.sources, offset)

    def warn(self, loc: int, message: Message, *arguments: object) -> Diagnostic:
        warning = self.s.diags.emit(loc, message, arguments)
        if self.literal.begin > 0:
            warning.characters(self.place(self.start), self.place(self.stop))
        return warning

    def check(self) -> None:
        if not self.text and self.arguments:
            self.s.report(self.literal.begin, d.warn_empty_format_string).about(self.literal)
            return
        for match in re.finditer(_SPECIFIER, self.text):
            self.start, self.stop = match.span()
            if not self.specifier(match):
                return
        if "\0" in self.text:
            self.warn(
                self.place(self.text.index("\0")), d.warn_printf_format_string_contains_null_char
            )
        elif self.used < len(self.arguments):
            warning = self.s.report(
                self.arguments[self.used].begin, d.warn_printf_data_arg_not_used
            )
            warning.about(self.literal)

    def take(self) -> Expr | None:
        self.used += 1
        return self.arguments[self.used - 1] if self.used <= len(self.arguments) else None

    def specifier(self, match: re.Match[str]) -> bool:
        flags, width, precision, vector, length, letter = [part or "" for part in match.groups()]
        if not letter or vector == "v":
            self.warn(self.place(self.start + bool(vector)), d.warn_printf_incomplete_specifier)
            return False
        if letter == "$":
            self.s.leave_unchecked(self.literal.begin, "numbered format arguments are not modelled")
            return False
        letter_loc = self.place(self.stop - 1)
        if letter not in _INTEGERS + _FLOATS + "csp%CS":
            self.warn(letter_loc, d.warn_format_invalid_conversion, letter)
            return self.take() is not None
        for which, amount in enumerate((width, precision)):
            if amount.endswith("*") and not self.amount(
                which, self.place(match.end(2 + which) - 1)
            ):
                return False
        if letter == "%":
            return True
        if precision and letter in "cp":
            self.warn(
                self.place(match.start(3)), d.warn_printf_nonsensical_optional_amount, 1, letter
            )
        self.flags(flags, letter, match.start(1))
        if not _takes_length(letter, length, bool(vector)):
            self.warn(self.place(match.start(5)), d.warn_format_nonsensical_length, length, letter)
        argument = self.take()
        if argument is None:
            self.warn(letter_loc, d.warn_printf_insufficient_data_args)
            return False
        self.argument(argument, letter, length, int(vector[1:5] or 0))
        return True

    def amount(self, which: int, loc: int) -> bool:
        argument = self.take()
        if argument is None:
            self.warn(loc, d.warn_printf_asterisk_missing_arg, which)
            return False
        given = conversions.value_type(argument)
        if not given.is_integer or ty.representation(given).bits != 32:
            self.warn(loc, d.warn_printf_asterisk_wrong_type, which, ty.INT, given).about(argument)
            return False
        return True

    def flags(self, flags: str, letter: str, start: int) -> None:
        for flag, users in _FLAG_USERS.items():
            if flag in flags and letter not in users:
                self.warn(
                    self.place(start + flags.rindex(flag)),
                    d.warn_printf_nonsensical_flag,
                    flag,
                    letter,
                )
        for weak, strong in (" +", "0-"):
            if weak in flags and strong in flags:
                self.warn(
                    self.place(start + flags.rindex(weak)), d.warn_printf_ignored_flag, weak, strong
                )

    def argument(self, argument: Expr, letter: str, length: str, lanes: int) -> None:
        passed, written = (
            conversions.value_type(argument),
            conversions.value_type(x.without_conversions(argument)),
        )
        wanted = _wanted_type(letter, length, lanes)
        if wanted is None or _fits(wanted, passed) or (not lanes and _fits(wanted, written)):
            return
        if wanted.is_integer and wanted.bits < 32 and passed.is_integer and passed.bits == 32:
            if written.bits != 16 or wanted.bits != 8:
                return
        shown = quoted(spell(wanted))
        name = _LENGTH_NAMES.get(length + ("i" if letter in _SIGNED else "u"))
        if name is not None and wanted.is_integer:
            shown = f"'{name}' (aka {shown})"
        is_enum = written.kind == ty.ENUM
        written = ty.representation(written) if is_enum else written
        message = d.warn_format_conversion_argument_type_mismatch
        self.warn(argument.begin, message, shown, written, is_enum).about(argument)


def _takes_length(letter: str, length: str, is_vector: bool) -> bool:
    if length == "hl" or (letter in _FLOATS and length in ("h", "l")):
        return is_vector
    if length == "L":
        return letter in _INTEGERS + _FLOATS
    return not length or letter in _INTEGERS or (length == "l" and letter in "cs")


def _wanted_type(letter: str, length: str, lanes: int) -> Type | None:
    if letter in _INTEGERS:
        lane = _INTEGER_LENGTHS[length]
        if lanes and length == "hh" and letter in _SIGNED:
            return None
        lane = lane if letter in _SIGNED else ty.unsigned_of(lane)
    elif letter in _FLOATS:
        lane = ty.LONG_DOUBLE if length == "L" else ty.DOUBLE
        if lanes:
            lane = ty.HALF if length == "h" else ty.FLOAT if length == "hl" else ty.DOUBLE
    elif length or letter in "CS" or (lanes and letter != "c"):
        return None
    else:
        lane = ty.INT if letter == "c" else (ty.CHAR if letter == "s" else ty.VOID).pointer()
    return lane.vector(lanes) if lanes else lane


def _fits(wanted: Type, given: Type) -> bool:
    if wanted.kind == ty.POINTER:
        is_text = given.element.kind == ty.NOTHING or given.element.bits == 8
        return given.kind == ty.POINTER and (wanted.element is ty.VOID or is_text)
    if wanted.is_integer and given.is_integer:
        return ty.representation(given).rank == wanted.rank or (
            wanted.bits == 8 and given.bits == 1
        )
    return wanted.base is given.base

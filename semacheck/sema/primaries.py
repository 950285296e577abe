"""Literals and names."""

from __future__ import annotations

import math
import re
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.lex.literals import Number, character_value, code_units, parse_number
from semacheck.lex.tokens import Token
from semacheck.sema import folding, lookup, lvalues
from semacheck.sema.context import Sema, failure
from semacheck.sema.cxx import calls
from semacheck.sema.cxx.reading import unsupported
from semacheck.source.files import encode
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, EnumConstant, Function, Overloads, Typedef, Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.printing import spell
from semacheck.tree.types import Type
from semacheck.tree.unparse import unparse

_FLOAT_TYPES: Final = {"f": ty.FLOAT, "h": ty.HALF, "f16": ty.FLOAT16, "l": ty.LONG_DOUBLE}
_PREFIXED: Final = {"L": "wchar_t", "u8": "char8_t", "u": "char16_t", "U": "char32_t"}
_FLOAT_LIMITS: Final = {
    16: ("65504", "5.9605E-8"),
    32: ("3.40282347E+38", "1.40129846E-45"),
    64: ("1.7976931348623157E+308", "4.9406564584124654E-324"),
}


def number(s: Sema, token: Token) -> Expr:
    if isinstance(token, t.OpenNumber) and not token.stays_open:
        token.value.settle()
    known = s.numbers.get(token.text)
    if known is not None:
        return x.Literal(known.type, token.loc, known.value)
    attempts = s.diags.attempts
    if s.is_cxx and "_" in token.text:
        digits, _, suffix = token.text.partition("_")
        if digits.isdigit() and len(digits) > 19:  # Only an operator that takes the text can.
            return unsupported(s, token.loc, token.loc, "the suffix of a literal", [])
        plain = number(s, Token(t.NUMBER, digits, token.loc, None, False))
        return calls.user_literal(s, plain, digits, f"_{suffix}")
    if s.is_cxx and re.search(r"^[\d.']+(?:[mnu]?s|h|min|bf16|f32|f64)$|^\d+u?z$", token.text):
        return unsupported(s, token.loc, token.loc, "the suffix of a literal", [])
    parsed = parse_number(token, s.diags)
    if parsed is None:
        return failure(token.loc, token.loc)
    value = parsed.value
    literal = (
        _integer(s, token, parsed, value)
        if isinstance(value, int)
        else _floating(s, token, parsed, value)
    )
    if parsed.is_imaginary:
        s.report(token.loc, d.ext_gnu_imaginary_constant)
        return x.Literal(literal.type.derived(ty.COMPLEX), token.loc, None)
    # A spelling means the same each time, unless a pragma decides or there was something to say.
    is_settled = literal.type.is_integer or parsed.suffix == "f" or s.language.version >= 120
    if isinstance(literal, x.Literal) and s.diags.attempts == attempts:
        if is_settled and parsed.suffix != "h":
            s.numbers[token.text] = x.Literal(literal.type, token.loc, literal.value)
    return literal


def _integer(s: Sema, token: Token, parsed: Number, value: int) -> Expr:
    is_unsigned = "u" in parsed.suffix
    longest = ty.HIP_LONG_LONG if s.is_cxx else ty.LONG_LONG
    widest = ty.unsigned_of(longest)
    for signed in (ty.INT, ty.LONG, longest)[parsed.suffix.count("l") :]:
        if not is_unsigned and not value >> (signed.bits - 1):
            return x.Literal(signed, token.loc, value)
        if (is_unsigned or parsed.radix != 10) and not value >> signed.bits:
            return x.Literal(ty.unsigned_of(signed), token.loc, value)
    if value >> widest.bits:
        s.report(token.loc, d.err_integer_literal_too_large, 1)
    else:
        s.report(token.loc, d.ext_integer_literal_too_large_for_signed)
    return x.Literal(widest, token.loc, folding.wrapped(value, widest))


def _floating(s: Sema, token: Token, parsed: Number, value: float) -> Expr:
    result = _FLOAT_TYPES.get(parsed.suffix, ty.DOUBLE)
    result = ty.as_in_hip(result) if s.is_cxx else result
    if result is ty.HALF and not s.has_half:
        s.report(token.loc, d.err_half_const_requires_fp16)
        return failure(token.loc, token.loc)
    stored = folding.rounded(value, result)
    digits = token.text.lower().partition("p" if parsed.radix == 16 else "e")[0]
    is_zero = value == 0 and not digits.removesuffix(parsed.suffix).strip("0x.")
    if result.bits in _FLOAT_LIMITS and math.isinf(stored):
        s.report(token.loc, d.warn_float_overflow, result, _FLOAT_LIMITS[result.bits][0])
    elif result.bits in _FLOAT_LIMITS and stored == 0 and not is_zero:
        s.report(token.loc, d.warn_float_underflow, result, _FLOAT_LIMITS[result.bits][1])
    if result is ty.DOUBLE:
        if s.language.options.has_single_precision_constants:
            result = ty.FLOAT
        elif not s.has_extension("cl_khr_fp64"):
            s.report(token.loc, d.warn_double_const_requires_fp64, s.language.version >= 300)
            result = ty.FLOAT
    return x.Literal(result, token.loc, folding.rounded(value, result))


def _cxx_character_type(s: Sema, token: Token) -> Type:
    prefix = token.text[: token.text.index(token.text[-1])].removesuffix("R")
    is_plain = not prefix or (prefix == "u8" and s.language.options.cxx_version < 20)
    return ty.CHAR if is_plain else ty.CHARACTER_TYPES[_PREFIXED[prefix]]


def character(s: Sema, token: Token) -> Expr:
    is_own_type = s.is_cxx and (token.text[0] != "'" or len(code_units(token, s.diags)) == 1)
    result = _cxx_character_type(s, token) if is_own_type else ty.INT
    literal = x.Literal(result, token.loc, character_value(token, s.diags))
    literal.is_character = True
    return literal


def string(s: Sema, tokens: list[Token]) -> x.String:
    units = [unit for token in tokens for unit in code_units(token, s.diags)]
    is_wide = any(token.text[0] == "L" for token in tokens)
    element = (ty.INT if is_wide else ty.CHAR).qualified(0, ty.CONSTANT)
    if s.is_cxx:
        types = [_cxx_character_type(s, token) for token in tokens]
        element = next((one for one in types if one is not ty.CHAR), ty.CHAR).qualified(ty.CONST)
    if element.bits == 16:
        units = [half for unit in units for half in _surrogates(unit)]
    literal = x.String(element.array(len(units) + 1), tokens[0].loc, tokens[-1].loc, units)
    literal.pieces = [token.loc for token in tokens]
    return literal


def _surrogates(code: int) -> list[int]:
    return [code] if code < 0x10000 else [0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF)]


def made_string(s: Sema, text: str, begin: int, end: int) -> Expr:
    units = list(encode(text))
    element = ty.CHAR.qualified(ty.CONST, ty.NO_SPACE if s.is_cxx else ty.CONSTANT)
    return x.String(element.array(len(units) + 1), begin, end, units)


def function_name(s: Sema, token: Token) -> Expr:
    if s.body is None:
        s.report(token.loc, d.ext_predef_outside_function)
        return made_string(s, "top level" if "PRETTY" in token.text else "", token.loc, token.loc)
    function = s.body.function
    name = spell(function.type, function.name) if "PRETTY" in token.text else function.name
    return made_string(s, name, token.loc, token.loc)


def name(s: Sema, token: Token, following: int) -> Expr:
    """An identifier in an expression. `following` is the kind of the next token."""
    decl = s.find(token.text) or lookup.find_implicit(s, token.text)
    if decl is None:
        decl = undeclared(s, token, following)
        if decl is None:
            return failure(token.loc, token.loc)
    return reference(s, decl, token.loc)


def undeclared(s: Sema, token: Token, following: int) -> Decl | None:
    may_be_type = token.loc == s.maybe_type_at

    def accepts(decl: Decl | None) -> bool:
        if decl is None or isinstance(decl, Typedef):
            return may_be_type or (decl is None and s.is_cxx and following == t.LESS)
        is_function = isinstance(decl, (Function, Overloads))
        is_misused = is_function and following in (t.EQUAL, t.PERIOD, t.ARROW)
        if s.is_cxx and following == t.L_PAREN and not is_function:
            is_misused = decl.type.is_arithmetic or decl.type.element.is_arithmetic
        return not is_misused and token.loc != s.only_type_at

    keywords = lookup.TYPE_WORDS if may_be_type else 0
    keywords |= lookup.CAST_WORDS if s.is_cxx and following == t.LESS else 0
    correction = lookup.correct(s, token.text, token.loc, keywords, accepts)
    if correction is None:
        error = s.report(token.loc, d.err_undeclared_var_use, quoted(token.text))
        error.span(token.loc, token.loc).help = lookup.help_with(s, token.text)
        return None
    lookup.suggest(s, token.loc, d.err_undeclared_var_use_suggest, token.text, correction)
    return None if isinstance(correction.decl, Typedef) else correction.decl


def reference(s: Sema, decl: Decl, loc: int) -> Expr:
    decl.references += 1
    if decl.is_invalid:
        return x.Invalid(loc, loc, [])
    if decl.attributes is not None:
        check_availability(s, decl, loc)
    node = x.Qualified(decl, loc) if s.is_cxx else x.Reference(decl, loc)
    if isinstance(decl, Variable):
        node.is_lvalue = decl.type.kind != ty.NOTHING
        if decl.initializer is not None and decl.initializer.value is not None:
            take_constant(node, decl.type, decl.initializer)
            node.is_integer_constant = node.is_integer_constant and decl.type.is_const
        if s.body is not None and s.body.function.is_block and lvalues.is_captured(s, node):
            if decl.type.kind == ty.BLOCK:
                s.report(loc, d.err_opencl_block_ref_block)
                return x.Invalid(loc, loc, [])
            s.body.captures.append(node)
    elif isinstance(decl, EnumConstant):
        node.value = decl.value
        node.is_integer_constant = True
    elif isinstance(decl, Function):
        if decl.is_builtin:
            node.type = ty.BUILTIN_FUNCTION
            decl.loc = decl.loc or loc
        elif decl.is_library:
            decl.loc = loc
        elif decl.first is not decl:
            decl.first.references += 1
    elif isinstance(decl, Typedef):
        s.report(loc, d.err_unexpected_typedef, decl)
        return failure(loc, loc)
    return node


def take_constant(node: Expr, stored: Type, initializer: Expr) -> None:
    """Give `node` the value of an object that can never change."""
    if (stored.is_const or stored.space == ty.CONSTANT) and not stored.cvr & ty.VOLATILE:
        node.value = initializer.value
        node.is_integer_constant = stored.is_integer and initializer.is_integer_constant


def check_availability(s: Sema, decl: Decl, loc: int) -> None:
    attribute = decl.attribute("unavailable") or decl.attribute("deprecated")
    if attribute is None or (s.body is not None and s.body.function.has(attribute.name)):
        return
    is_deprecated = attribute.name == "deprecated"
    if attribute.word:
        message = d.warn_deprecated_message if is_deprecated else d.err_unavailable_message
    else:
        message = d.warn_deprecated if is_deprecated else d.err_unavailable
    s.report(loc, message, decl, attribute.word)
    where = attribute.loc if is_deprecated else decl.loc
    s.report(where, d.note_availability_specified_here, decl, 2 if is_deprecated else 0)


def type_of(s: Sema, subject: Type | Expr) -> Type:
    """`typeof`."""
    named = subject if isinstance(subject, Type) else subject.type
    if named is ty.UNKNOWN:
        return named
    text = f"({spell(subject)})" if isinstance(subject, Type) else f" {unparse(subject)}"
    return named.named(f"typeof{text}")

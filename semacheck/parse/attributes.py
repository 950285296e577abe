"""`__attribute__((...))`, `[[...]]`, and the keywords that work like attributes."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import builtin_forms, declarators, expressions
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser, shown
from semacheck.parse.cxx import extents
from semacheck.preprocess.computed import attribute_name
from semacheck.sema.attributes import WITHOUT_ARGUMENTS
from semacheck.sema.cxx import evaluation
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type

# Their first argument is a word that names nothing in the program.
_WITH_WORD: Final = frozenset([
    "mode", "format", "blocks", "cleanup", "enum_extensibility", "argument_with_type_tag",
    "pointer_with_type_tag", "type_tag_for_datatype", "ownership_returns", "ownership_takes",
    "ownership_holds", "callback", "counted_by",
])  # fmt: skip
# The arguments of the others concern only code generation or other tools, and may be any tokens.
_WITH_EXPRESSIONS: Final = frozenset([
    "address_space", "aligned", "ext_vector_type", "vector_size", "reqd_work_group_size",
    "work_group_size_hint", "vec_type_hint", "intel_reqd_sub_group_size", "opencl_unroll_hint",
    "launch_bounds", "target", "deprecated", "unavailable", "warn_unused_result", "alias",
]) | _WITH_WORD | WITHOUT_ARGUMENTS  # fmt: skip
_STANDARD: Final = {
    "maybe_unused": "unused",
    "nodiscard": "warn_unused_result",
    "no_unique_address": "unused",
    "assume": "unused",
}


def keyword_attribute(p: Parser) -> Attribute:
    """An address space, an access qualifier or `kernel`."""
    token = p.take()
    name = token.text.removeprefix("__")
    if token.kind == t.KW_ADDRESS_SPACE:
        name = f"opencl_{name}"
    attribute = Attribute(name, token.text, token.loc)
    attribute.is_keyword = True
    return attribute


def alignment_specifier(p: Parser) -> Attribute:
    token = p.take()
    attribute = Attribute("aligned", token.text, token.loc)
    attribute.is_keyword = True
    closing = extents.past_bracket(p.tokens, p.position) if p.is_cxx else 0
    if p.is_cxx and p.tokens[closing - 2].kind == t.ELLIPSIS:
        p.seek(closing)
        attribute.type = ty.UNKNOWN
        return attribute
    subject = builtin_forms.type_or_expression(p, False)
    if isinstance(subject, Type):
        attribute.type = subject
    else:
        attribute.arguments.append(_folded(p, subject))
    return attribute


def _folded(p: Parser, argument: Expr) -> Expr:
    is_number = argument.type.is_real or argument.type.kind == ty.RECORD
    return evaluation.require(p.s, argument, None) if p.is_cxx and is_number else argument


def gnu_attributes(p: Parser, found: list[Attribute]) -> None:
    while p.kind == t.KW_ATTRIBUTE:
        p.advance()
        for after in ("attribute", "("):
            if not p.expect(t.L_PAREN, d.err_expected_lparen_after, after):
                p.skip_to(t.R_PAREN, STOP_AT_SEMI)
                return
        while True:
            while p.accept(t.COMMA):
                pass
            if p.token.name is None:
                break
            token = p.take()
            found.append(
                _with_arguments(p, Attribute(attribute_name(token.text), token.text, token.loc))
            )
            if p.kind != t.COMMA:
                break
        for _ in range(2):
            if not p.expect(t.R_PAREN):
                p.skip_to(t.R_PAREN, STOP_AT_SEMI)


def is_at_bracketed(p: Parser) -> bool:
    return p.kind == t.L_SQUARE and p.peek().kind == t.L_SQUARE


def bracketed_attributes(p: Parser, found: list[Attribute]) -> None:
    while is_at_bracketed(p):
        p.advance()
        p.advance()
        if p.kind == t.KW_USING:
            p.skip_to(t.R_SQUARE, STOP_BEFORE)
        while p.token.name is not None or p.kind == t.COMMA or p.peek().kind == t.COLON_COLON:
            if not p.accept(t.COMMA):
                found.append(_with_arguments(p, _scoped_name(p)))
        for _ in range(2):
            if not p.expect(t.R_SQUARE):
                p.skip_to(t.R_SQUARE)


def _scoped_name(p: Parser) -> Attribute:
    first = p.take()
    name = attribute_name(first.text)
    if not p.accept(t.COLON_COLON):
        return Attribute(_STANDARD.get(name, name), first.text, first.loc)
    if p.token.name is None:
        p.complain(d.err_expected, shown(t.IDENTIFIER))
        return Attribute("unused", first.text, first.loc)
    last = p.take()
    spelling = f"{first.text}::{last.text}"
    is_ours = name in ("gnu", "clang", "_Clang")
    return Attribute(attribute_name(last.text) if is_ours else spelling, spelling, first.loc)


def any_attributes(p: Parser, found: list[Attribute]) -> None:
    while p.kind == t.KW_ATTRIBUTE or is_at_bracketed(p):
        gnu_attributes(p, found)
        bracketed_attributes(p, found)


def _with_arguments(p: Parser, attribute: Attribute) -> Attribute:
    if not p.accept(t.L_PAREN):
        return attribute
    name = attribute.name
    names_code = p.is_cxx and name in ("cleanup", "callback")
    if names_code or (name not in _WITH_EXPRESSIONS and not name.startswith("amdgpu_")):
        p.skip_to(t.R_PAREN, STOP_AT_SEMI)
        return attribute
    if name in _WITH_WORD and p.kind == t.IDENTIFIER:
        attribute.word = p.take().text
        p.accept(t.COMMA)
    if name == "vec_type_hint" and p.kind != t.R_PAREN:
        attribute.type = declarators.type_name(p)
    elif p.kind != t.R_PAREN:
        arguments = expressions.expression_list(p)
        if arguments is None:
            attribute.is_invalid = True
            p.skip_to(t.R_PAREN, STOP_AT_SEMI)
            return attribute
        attribute.arguments = [_folded(p, argument) for argument in arguments]
    attribute.end = p.token.loc
    attribute.is_invalid = not p.expect(t.R_PAREN)
    return attribute

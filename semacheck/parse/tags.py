"""`struct`, `union` and `enum` specifiers."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import attributes, declarations, declarators, expressions, pragmas, specifiers
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser, shown
from semacheck.sema import declarators as syntax
from semacheck.sema import tags
from semacheck.sema.declarators import Declarator, Specifiers
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute, Tag
from semacheck.tree.expressions import failed
from semacheck.tree.types import Type

_AFTER_TYPE: Final = (
    t.SEMI, t.STAR, t.AMP, t.AMP_AMP, t.IDENTIFIER, t.R_PAREN, t.L_PAREN, t.COMMA, t.L_SQUARE,
    t.ELLIPSIS, t.KW_ATTRIBUTE, t.PRAGMA, t.R_BRACE, t.KW_ADDRESS_SPACE, t.KW_ALIGNAS,
)  # fmt: skip


def tag_specifier(p: Parser, found: Specifiers, context: int) -> None:
    s = p.s
    keyword = p.take()
    listed: list[Attribute] = []
    attributes.any_attributes(p, listed)
    name = p.take() if p.kind == t.IDENTIFIER else None
    is_enum = keyword.kind == t.KW_ENUM
    fixed = _underlying_type(p) if is_enum and p.kind == t.COLON else None
    if name is None and p.kind != t.L_BRACE:
        if is_enum:
            p.complain(d.err_expected_either, shown(t.IDENTIFIER), shown(t.L_BRACE))
        else:
            p.report(keyword.loc, d.err_anon_type_definition, keyword.text)
        p.skip_to(t.COMMA, STOP_AT_SEMI)
        specifiers.set_type(p, found, keyword.text, keyword.loc, ty.UNKNOWN)
        found.is_invalid = True
        return
    use = tags.DEFINITION if p.kind == t.L_BRACE else tags.REFERENCE
    if p.kind == t.SEMI and context <= syntax.IN_BLOCK:
        use = tags.DECLARATION
    text, loc = ("", keyword.loc) if name is None else (name.text, name.loc)
    tag = tags.declare(s, keyword.text, keyword.loc, text, loc, use)
    if fixed is not None:
        tags.fix_enum_type(s, tag, fixed)
    if use == tags.DEFINITION:
        definition(p, tag, listed)
    specifiers.set_type(p, found, keyword.text, keyword.loc, tag.type)
    found.tag, found.defines_tag = tag, use == tags.DEFINITION
    check_after_definition(p, found, keyword, context)


def check_after_definition(p: Parser, found: Specifiers, keyword: t.Token, context: int) -> None:
    if (
        found.defines_tag
        and context != syntax.IN_TYPE_NAME
        and not _may_follow_definition(p, context)
    ):
        p.expect(t.SEMI, d.err_expected_after, keyword.text)
        p.insert(t.Token(t.SEMI, ";", p.previous, None, False))


def _underlying_type(p: Parser) -> Type | None:
    if not specifiers.starts_type(p, p.peek()):
        return None
    p.report(p.advance(), d.ext_c23_enum_fixed_underlying_type)
    return declarators.type_name(p)


def _may_follow_definition(p: Parser, context: int) -> bool:
    kind = p.kind
    if kind == t.IDENTIFIER and context <= syntax.IN_BLOCK:
        return p.peek().kind not in (t.STAR, t.AMP, t.AMP_AMP, t.IDENTIFIER)
    if t.KW_CONST <= kind <= t.KW_RESTRICT or t.KW_STORAGE <= kind <= t.KW_SPECIFIER:
        return not t.KW_TYPE_WORD <= p.peek().kind <= t.KW_ENUM
    return kind in _AFTER_TYPE or (kind == t.COLON and context == syntax.IN_RECORD)


def definition(p: Parser, tag: Tag, listed: list[Attribute]) -> None:
    s = p.s
    opening = p.advance()
    p.descend()
    outer, s.open_tag = s.open_tag, tag
    tag.is_being_defined = True
    if tag.keyword == "enum":
        _enumerators(p, tag)
    else:
        _members(p, tag)
    p.close(t.R_BRACE, opening)
    tag.end = p.previous
    attributes.gnu_attributes(p, listed)
    s.open_tag = outer
    p.depth -= 1
    if tag.keyword == "enum":
        tags.finish_enum(s, tag, listed)
    else:
        tags.finish_record(s, tag, listed)


def _members(p: Parser, record: Tag) -> None:
    while p.kind != t.R_BRACE and p.kind != t.EOF:
        if p.kind == t.SEMI:
            declarations.extra_semicolons(p, record.keyword)
        elif p.kind == t.KW_STATIC_ASSERT:
            declarations.static_assertion(p)
        elif p.kind == t.PRAGMA:
            pragmas.standalone(p)
        else:
            _member_declaration(p, record)
            if p.kind == t.R_BRACE:
                p.expect(t.SEMI, d.ext_expected_semi_decl_list)
            elif not p.accept(t.SEMI):
                p.expect(t.SEMI, d.err_expected_semi_decl_list)
                p.skip_statement()


def _member_declaration(p: Parser, record: Tag) -> None:
    while p.accept(t.KW_EXTENSION):
        pass
    attributes.bracketed_attributes(p, [])
    written = specifiers.specifiers(p, syntax.IN_RECORD)
    if p.kind == t.SEMI:
        tags.declare_nothing(p.s, written, record)
        return
    while True:
        declarator = Declarator(written, syntax.IN_RECORD, p.token.loc)
        if p.kind != t.COLON:
            declarator = declarators.declarator(p, written, syntax.IN_RECORD)
        width = expressions.constant(p) if p.accept(t.COLON) else None
        if width is not None and failed(width):
            p.skip_to(t.SEMI, STOP_BEFORE)
            width = None
        attributes.gnu_attributes(p, declarator.attributes)
        tags.add_field(p.s, record, declarator, width)
        if not p.accept(t.COMMA):
            return


def _enumerators(p: Parser, enum: Tag) -> None:
    if p.kind == t.R_BRACE and not p.is_cxx:
        p.complain(d.err_empty_enum)
    while p.kind != t.R_BRACE:
        if p.kind != t.IDENTIFIER:
            p.complain(d.err_expected, shown(t.IDENTIFIER))
            if p.skip_to(t.COMMA, STOP_BEFORE, t.R_BRACE) and p.accept(t.COMMA):
                continue
            return
        name = p.take()
        attributes.any_attributes(p, [])
        value = expressions.constant(p) if p.accept(t.EQUAL) else None
        if value is not None and failed(value):
            p.skip_to(t.COMMA, STOP_BEFORE, t.R_BRACE)
        tags.add_enumerator(p.s, enum, name.text, name.loc, value)
        if p.kind == t.IDENTIFIER:
            end = p.s.after(p.previous) or p.token.loc
            p.report(end, d.err_enumerator_list_missing_comma).insert(end, ", ")
        elif p.kind != t.R_BRACE and not p.accept(t.COMMA):
            if value is None:
                p.complain(d.err_expected_end_of_enumerator)
            else:
                p.complain(d.err_expected_either, shown(t.R_BRACE), shown(t.COMMA))
            if not p.skip_to(t.COMMA, STOP_BEFORE, t.R_BRACE):
                return
            p.accept(t.COMMA)

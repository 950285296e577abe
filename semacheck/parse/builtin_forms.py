"""Expressions with a syntax of their own: `sizeof`, `_Generic`, blocks and some builtins."""

from __future__ import annotations

import os

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import attributes, declarators, expressions, specifiers, statements
from semacheck.parse.cursor import STOP_AT_SEMI, Parser, shown
from semacheck.parse.cxx import names
from semacheck.sema import casts, compatibility, functions, members, primaries, type_building, unary
from semacheck.sema import declarators as syntax
from semacheck.sema.context import failure
from semacheck.sema.statements import find_label
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Variable
from semacheck.tree.expressions import Expr, failed
from semacheck.tree.types import Type


def type_or_expression(p: Parser, takes_suffixes: bool) -> Type | Expr:
    """The operand of `sizeof`, `typeof` or the like. It is never evaluated."""
    p.s.unevaluated += 1
    result: Type | Expr
    if p.kind == t.L_PAREN and is_before_type(p):
        opening = p.advance()
        result = declarators.type_name(p)
        p.close(t.R_PAREN, opening)
        if p.kind == t.L_BRACE and takes_suffixes:
            result = expressions.after_type(p, opening, result)
    elif p.kind == t.L_PAREN and not takes_suffixes:
        result = expressions.group(p, p.advance())
    else:
        result = expressions.operand(p)
    p.s.unevaluated -= 1
    return result


def is_before_type(p: Parser) -> bool:
    if not p.is_cxx:
        return specifiers.starts_type(p, p.peek())
    mark = p.mark()
    p.advance()
    is_type = names.starts_type_id(p)
    p.rewind(mark)
    return is_type


def query(p: Parser) -> Expr:
    keyword = p.take()
    if p.kind != t.L_PAREN and specifiers.starts_type(p, p.token):
        begin = p.s.after(keyword.loc) or keyword.loc
        declarators.type_name(p)
        error = p.report(begin, d.err_expected_parentheses_around_typename, keyword.text)
        error.insert(begin, "(").insert(p.s.after(p.previous), ")")
        return failure(keyword.loc, p.previous)
    subject = type_or_expression(p, True)
    if isinstance(subject, Type):
        return unary.query(p.s, keyword.text, keyword.loc, p.previous, subject, None)
    if failed(subject):
        return subject
    return unary.query(p.s, keyword.text, keyword.loc, subject.end, subject.type, subject)


def label_address(p: Parser) -> Expr:
    begin = p.advance()
    if p.kind != t.IDENTIFIER:
        p.complain(d.err_expected, shown(t.IDENTIFIER))
        return failure(begin, begin)
    if p.s.body is None:
        p.complain(d.err_address_of_label_outside_fn)
        return failure(begin, begin)
    name = p.take()
    find_label(p.s, name.text, name.loc).references += 1
    return Expr(ty.VOID.pointer(), begin, name.loc, begin)


def _abandon(p: Parser, begin: int) -> Expr:
    p.skip_to(t.R_PAREN, STOP_AT_SEMI)
    return failure(begin, p.previous)


def generic_selection(p: Parser) -> Expr:
    begin = p.advance()
    opening = p.token.loc
    if not p.expect(t.L_PAREN):
        return failure(begin, begin)
    p.s.unevaluated += 1
    subject = expressions.assignment(p)
    p.s.unevaluated -= 1
    if failed(subject) or not p.expect(t.COMMA):
        return _abandon(p, begin)
    choices: list[tuple[Type | None, Expr]] = []
    while not choices or p.accept(t.COMMA):
        listed = None if p.accept(t.KW_DEFAULT) else declarators.type_name(p)
        if not p.expect(t.COLON) or failed(chosen := expressions.assignment(p)):
            return _abandon(p, begin)
        choices.append((listed, chosen))
    if not p.close(t.R_PAREN, opening):
        return failure(begin, p.previous)
    return casts.generic_selection(p.s, begin, p.previous, subject, choices)


def builtin_form(p: Parser) -> Expr:
    keyword = p.take()
    opening = p.token.loc
    if not p.expect(t.L_PAREN, d.err_expected_lparen_after, keyword.text):
        return failure(keyword.loc, keyword.loc)
    result = _operands(p, keyword.text.removeprefix("__builtin_"), keyword.loc)
    if result is None or failed(result):
        return _abandon(p, keyword.loc)
    return result if p.close(t.R_PAREN, opening) else failure(keyword.loc, p.previous)


def _operands(p: Parser, name: str, begin: int) -> Expr | None:
    s = p.s
    if name.isupper():
        return _source_position(p, name, begin)
    if name == "choose_expr":
        return _choice(p, begin)
    if name in ("astype", "convertvector", "va_arg"):
        value = expressions.assignment(p)
        if failed(value) or not p.expect(t.COMMA):
            return None
        target = declarators.type_name(p)
    else:
        target = declarators.type_name(p)
        if not p.expect(t.COMMA):
            return None
        if name == "offsetof":
            return _offset(p, target, begin)
        if name == "types_compatible_p":
            is_same = compatibility.are_compatible_unqualified(target, declarators.type_name(p))
            return x.Query(ty.INT, name, begin, p.token.loc, int(is_same))
        value = expressions.expression(p)
    if name == "va_arg":
        return x.Reinterpretation(target, begin, p.token.loc, begin, value)
    return casts.reinterpretation(s, f"__builtin_{name}", begin, p.token.loc, value, target)


def _source_position(p: Parser, name: str, begin: int) -> Expr:
    s = p.s
    file, line = s.sources.presumed(begin)
    if name == "LINE" or name == "COLUMN":
        number = line if name == "LINE" else s.sources.column_of(begin)
        return x.Query(ty.UINT, name, begin, p.token.loc, number)
    function = "" if s.body is None else s.body.function.name
    text = function if name == "FUNCTION" else file if name == "FILE" else os.path.basename(file)
    return primaries.made_string(s, text, begin, p.token.loc)


def _choice(p: Parser, begin: int) -> Expr | None:
    parts: list[Expr] = []
    while len(parts) < 3:
        if (parts and not p.expect(t.COMMA)) or failed(part := expressions.assignment(p)):
            return None
        parts.append(part)
    test = parts[0]
    if test.value is None and test.type is not ty.UNKNOWN:
        p.report(test.begin, d.err_typecheck_choose_expr_requires_constant).about(test)
        return None
    return x.Paren(parts[1 if test.value else 2], begin, p.token.loc)


def _offset(p: Parser, whole: Type, begin: int) -> Expr | None:
    steps: list[Token | Expr] = []
    while True:
        if not steps or p.accept(t.PERIOD):
            if p.kind != t.IDENTIFIER:
                p.complain(d.err_expected, shown(t.IDENTIFIER))
                return None
            steps.append(p.take())
        elif p.kind == t.L_SQUARE:
            opening = p.advance()
            steps.append(expressions.expression(p))
            p.close(t.R_SQUARE, opening)
        else:
            return members.offset_of(p.s, whole, steps, begin, p.token.loc)


def block_literal(p: Parser) -> Expr:
    """`^result(parameters){...}`, where the result and the parameters may be left out."""
    s = p.s
    caret = p.advance()
    parameters: list[Variable] = []
    result = None
    if p.kind != t.L_BRACE:
        written = syntax.Specifiers(caret)
        if p.kind == t.IDENTIFIER and not specifiers.starts_type(p, p.token):
            p.complain(d.err_typename_requires_specqual)
        elif p.kind != t.L_PAREN:
            written = specifiers.specifiers(p, syntax.IN_TYPE_NAME)
        declarator = declarators.declarator(p, written, syntax.IN_BLOCK_LITERAL)
        attributes.gnu_attributes(p, declarator.attributes)
        declared = type_building.type_of(s, declarator)
        if declarator.is_function:
            parameters = declarator.layers[0].parameters
            if declarator.layers[0].is_variadic and not declarator.is_invalid:
                p.report(caret, d.err_opencl_variadic_function)
            declared = declared.element
        result = declared if written.has_type else None
    if p.kind != t.L_BRACE:
        p.complain(d.err_expected_expression)
        return failure(caret, caret)
    functions.begin_block(s, caret, parameters, result)
    return functions.finish_block(s, statements.block_items(p, False))

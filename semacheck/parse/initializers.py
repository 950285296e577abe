"""Initialisers, with their braces and designators."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import expressions
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser
from semacheck.parse.cxx import expressions as cxx_expressions
from semacheck.parse.cxx import extents
from semacheck.sema.context import failure
from semacheck.sema.initializers import index_designator
from semacheck.tree import expressions as x
from semacheck.tree.expressions import Designator, Expr, failed


def initializer(p: Parser) -> Expr:
    return braced_list(p) if p.kind == t.L_BRACE else expressions.assignment(p)


def braced_list(p: Parser) -> Expr:
    opening = p.advance()
    p.descend()
    items: list[Expr] = []
    is_valid = True
    if p.kind == t.R_BRACE and not p.is_cxx:
        p.report(opening, d.ext_c_empty_initializer)
    while p.kind != t.R_BRACE:
        is_designated = p.kind == t.PERIOD or (p.kind == t.L_SQUARE and not _is_lambda(p))
        if p.kind == t.IDENTIFIER and p.peek().kind == t.COLON:
            items.append(_old_designated(p))
        elif p.is_cxx and not is_designated:
            cxx_expressions.add_argument(p, items)
        else:
            items.append(_designated(p) if is_designated else initializer(p))
        if items and failed(items[-1]):
            is_valid = False
            if p.kind != t.COMMA:
                p.skip_to(t.R_BRACE, STOP_BEFORE)
        if not p.accept(t.COMMA):
            break
    p.depth -= 1
    if p.close(t.R_BRACE, opening) and is_valid:
        return x.InitList(items, opening, p.previous)
    return failure(opening, p.previous)


def _is_lambda(p: Parser) -> bool:
    return p.is_cxx and p.tokens[extents.past_bracket(p.tokens, p.position)].kind != t.EQUAL


def _old_designated(p: Parser) -> Expr:
    name = p.take()
    colon = p.advance()
    warning = p.report(name.loc, d.ext_gnu_old_style_field_designator)
    warning.replace(name.loc, colon, f".{name.text} = ")
    value = initializer(p)
    return (
        value if failed(value) else x.Designated([Designator(name.loc, name.loc, name.text)], value)
    )


def _designated(p: Parser) -> Expr:
    begin = p.token.loc
    designators: list[Designator] = []
    is_valid = True
    while p.kind == t.PERIOD or p.kind == t.L_SQUARE:
        is_field = p.kind == t.PERIOD
        opening = p.advance()
        if is_field and p.kind != t.IDENTIFIER:
            p.complain(d.err_expected_field_designator)
            return failure(begin, opening)
        if is_field:
            designators.append(Designator(opening, p.token.loc, p.token.text))
            p.advance()
            continue
        first = last = expressions.assignment(p)
        if not failed(first) and p.kind == t.ELLIPSIS:
            p.report(p.advance(), d.ext_gnu_array_range)
            last = expressions.constant(p)
        if failed(last):
            p.skip_to(t.R_SQUARE, STOP_AT_SEMI)
            return last
        p.close(t.R_SQUARE, opening)
        designator = index_designator(p.s, opening, p.previous, first, last)
        is_valid = is_valid and designator is not None
        designators.append(designator or Designator(opening, opening, ""))
    if not p.accept(t.EQUAL) and not (p.is_cxx and p.kind == t.L_BRACE):
        if len(designators) > 1 or designators[0].name:
            p.complain(d.err_expected_equal_designator)
            return failure(begin, p.previous)
        p.complain(d.ext_gnu_missing_equal_designator).insert(p.token.loc, "= ")
    value = initializer(p)
    return (
        x.Designated(designators, value)
        if is_valid and not failed(value)
        else failure(begin, value.end)
    )

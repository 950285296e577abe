"""GNU inline assembly."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import expressions
from semacheck.parse.cursor import STOP_AT_SEMI, Parser, shown
from semacheck.sema import inline_asm
from semacheck.sema.statements import find_label
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree.expressions import failed


def _string(p: Parser) -> x.String | None:
    if p.kind == t.STRING:
        return expressions.string(p)
    p.complain(d.err_asm_expected_string, 0)
    return None


def asm_label(p: Parser) -> None:
    """`asm("...")` after a declarator, or at the top level."""
    p.advance()
    opening = p.token.loc
    if not p.accept(t.L_PAREN):
        p.complain(d.err_expected_lparen_after, "asm")
    elif _string(p) is None:
        p.skip_to(t.R_PAREN, STOP_AT_SEMI)
    else:
        p.close(t.R_PAREN, opening)


def _takes_colon(p: Parser) -> bool:
    if p.kind == t.COLON_COLON:
        p.replace(t.Token(t.COLON, ":", p.token.loc, None, False))
        return True
    return p.accept(t.COLON)


def asm_statement(p: Parser) -> st.Asm | None:
    begin = p.advance()
    while p.kind in (t.KW_VOLATILE, t.KW_INLINE, t.KW_GOTO):
        p.advance()
    opening = p.token.loc
    if not p.accept(t.L_PAREN):
        p.complain(d.err_asm_qualifier_ignored)
        p.skip_to(t.R_PAREN, STOP_AT_SEMI)
        return None
    template = _string(p)
    asm = st.Asm(begin, begin, "" if template is None else template.text)
    is_plain = p.kind == t.R_PAREN
    if template is None or not (_operands(p, asm.outputs) and _operands(p, asm.inputs)):
        p.skip_to(t.R_PAREN, STOP_AT_SEMI)
        return None
    clobbers: list[x.String] = []
    if _takes_colon(p):
        while p.kind == t.STRING and (clobber := _string(p)) is not None:
            clobbers.append(clobber)
            if not p.accept(t.COMMA):
                break
    if _takes_colon(p):
        while p.kind == t.IDENTIFIER:
            label = p.take()
            find_label(p.s, label.text, label.loc).references += 1
            p.accept(t.COMMA)
            is_plain = True  # Its labels count as operands, which the check knows nothing of.
    is_closed = p.kind == t.R_PAREN
    p.close(t.R_PAREN, opening)
    asm.end = p.previous
    if p.s.body is not None:
        p.s.body.function.assembly.append(asm.text)
    if is_closed and not is_plain:
        inline_asm.check(p.s, asm, template, clobbers)
    return asm


def _operands(p: Parser, operands: list[st.AsmOperand]) -> bool:
    if not _takes_colon(p) or p.kind in (t.COLON, t.COLON_COLON, t.R_PAREN):
        return True
    while not operands or p.accept(t.COMMA):
        name = ""
        if p.kind == t.L_SQUARE:
            square = p.advance()
            if p.kind != t.IDENTIFIER:
                p.complain(d.err_expected, shown(t.IDENTIFIER))
                return False
            name = p.take().text
            p.close(t.R_SQUARE, square)
        constraint = _string(p)
        if constraint is None:
            return False
        opening = p.token.loc
        if not p.accept(t.L_PAREN):
            p.complain(d.err_expected_lparen_after, "asm operand")
            return False
        value = expressions.expression(p)
        p.close(t.R_PAREN, opening)
        if failed(value):
            return False
        operands.append(st.AsmOperand(name, constraint.text, constraint.begin, value))
    return True

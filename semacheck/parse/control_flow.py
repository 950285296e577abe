"""`if`, `switch`, the loops and the jumps."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import declarations, expressions, initializers, specifiers, statements
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser, shown
from semacheck.parse.cxx import names as cxx_names
from semacheck.parse.cxx import statements as cxx_statements
from semacheck.sema import conversions, layout_warnings, unused
from semacheck.sema import declarators as syntax
from semacheck.sema import statements as sema
from semacheck.sema.cxx.reading import unsupported
from semacheck.sema.cxx.statements import return_statement
from semacheck.tree import statements as st
from semacheck.tree.expressions import Expr, Node, failed
from semacheck.tree.scopes import BLOCK_SCOPE


def statement(p: Parser) -> Node | None:
    before: list[Node] = []  # What the head of a statement of C++ declares or does first.
    result = _statement(p, before)
    return (
        st.Compound(before[0].begin, p.previous, [*before, result]) if before and result else result
    )


def _statement(p: Parser, before: list[Node]) -> Node | None:
    keyword = p.take()
    kind = keyword.kind
    if kind == t.KW_IF:
        return _if(p, keyword, before)
    if kind == t.KW_RETURN:
        return finish(p, _return(p, keyword.loc), "return")
    if kind == t.KW_FOR:
        return _for(p, keyword)
    if kind == t.KW_WHILE:
        test = _head(p, keyword, before)
        if test is not None and before:
            test = unsupported(p.s, test.begin, test.end, "a declaration as a loop's test", [test])
        return None if test is None else loop_body(p, keyword, test)
    if kind == t.KW_DO:
        return finish(p, _do(p, keyword), "do/while")
    if kind == t.KW_SWITCH:
        return _switch(p, keyword, before)
    return finish(p, _jump(p, keyword), keyword.text)


def finish(p: Parser, result: Node | None, what: str) -> Node | None:
    """The `;` that ends a statement."""
    if not p.accept(t.SEMI) and result is not None:
        p.expect(t.SEMI, d.err_expected_semi_after_stmt, what)
        p.skip_to(t.R_BRACE, STOP_AT_SEMI | STOP_BEFORE)
    return result


def _opens_head(p: Parser, what: str) -> bool:
    if p.accept(t.L_PAREN):
        return True
    p.complain(d.err_expected_lparen_after, what)
    p.skip_to(t.SEMI)
    return False


def _head(p: Parser, keyword: Token, before: list[Node]) -> Expr | None:
    """`(expression)`, unchecked."""
    opening = p.token.loc
    if not _opens_head(p, keyword.text):
        return None
    test = cxx_statements.condition(p, before) if p.is_cxx else expressions.expression(p)
    if keyword.kind != t.KW_SWITCH:
        test = conversions.condition(p.s, test, keyword.loc)
    if failed(test) and p.kind != t.R_PAREN:
        p.skip_to(t.SEMI)
        if p.kind != t.R_PAREN:
            return None
    p.close(t.R_PAREN, opening)
    while p.kind == t.R_PAREN:
        loc = p.advance()
        p.report(loc, d.err_extraneous_rparen_in_condition).remove(loc, loc)
    return test


def _body(p: Parser, keyword: Token) -> Node:
    first = p.token
    body = statements.substatement(p)
    if first.kind != t.L_BRACE and p.token.starts_line and p.kind != t.KW_ELSE:
        layout_warnings.check_indentation(p.s, keyword, first, p.token)
    return body


def _if(p: Parser, keyword: Token, before: list[Node]) -> Node | None:
    """An `else if` goes round the loop, so that a chain of any length needs no recursion."""
    chain: list[st.If] = []
    while True:
        is_constexpr = p.is_cxx and p.accept(t.KW_SPECIFIER)
        test = _head(p, keyword, before)
        if test is None:
            break
        closing = p.previous
        if is_constexpr:
            branch = cxx_statements.constexpr_if(p, keyword.loc, test)
        else:
            branch = st.If(keyword.loc, test, _body(p, keyword))
        if chain:
            chain[-1].otherwise = branch
        chain.append(branch)
        if is_constexpr:
            break
        if p.kind != t.KW_ELSE:
            sema.check_empty_body(p.s, closing, branch.then, d.warn_empty_if_body)
            layout_warnings.check_dangling_else(p.s, branch.then)
            break
        keyword = p.take()
        branch.else_loc = keyword.loc
        if p.kind != t.KW_IF:
            branch.otherwise = _body(p, keyword)
            break
        keyword = p.take()
    for branch in chain:
        branch.end = p.previous
    return chain[0] if chain else None


def loop_body(p: Parser, keyword: Token, test: Expr | None) -> st.Loop:
    closing, function = p.previous, sema.body_of(p.s)
    function.loops += 1
    body = _body(p, keyword) if keyword.kind != t.KW_DO else statements.substatement(p)
    function.loops -= 1
    loop = st.Loop(keyword.text, keyword.loc, body.end, test, body)
    loop.closing = closing
    return loop


def _do(p: Parser, keyword: Token) -> Node | None:
    loop = loop_body(p, keyword, None)
    if not p.accept(t.KW_WHILE):
        p.complain(d.err_expected_while)
        p.report(keyword.loc, d.note_matching, "'do'")
        p.skip_to(t.SEMI, STOP_BEFORE)
        return None
    opening = p.token.loc
    if not _opens_head(p, "do/while"):
        return None
    test = expressions.expression(p)
    if failed(test) and p.kind not in (t.R_PAREN, t.R_SQUARE, t.R_BRACE):
        p.skip_to(t.SEMI)
        return None
    p.close(t.R_PAREN, opening)
    loop.test = conversions.condition(p.s, test, keyword.loc)
    loop.end = p.previous
    return loop


def _for(p: Parser, keyword: Token) -> Node | None:
    s, opening = p.s, p.token.loc
    if not _opens_head(p, "for"):
        return None
    s.push_scope(BLOCK_SCOPE)
    start: Node | None = None
    if p.is_cxx and (cxx_names.is_before_name(p) or cxx_statements.starts_declaration(p)):
        start = cxx_statements.for_start(p)
        if p.kind == t.COLON:
            return cxx_statements.range_for(p, keyword, opening, start)
    elif not p.is_cxx and specifiers.starts_declaration(p, p.token):
        start = declarations.declaration(p, syntax.IN_BLOCK, [], False)
    elif p.kind != t.SEMI:
        start = sema.expression_statement(s, expressions.expression(p))
    if isinstance(start, Expr) and failed(start):
        p.skip_to(t.R_PAREN, STOP_AT_SEMI | STOP_BEFORE)
        p.accept(t.SEMI)
    elif not p.accept(t.SEMI):
        p.complain(d.err_expected_semi_for)
    test = None
    if p.is_cxx and cxx_statements.starts_declaration(p):
        declared = cxx_statements.for_start(p)
        if p.kind == t.COLON:
            loop = cxx_statements.range_for(p, keyword, opening, declared)
            return loop if start is None else st.Compound(keyword.loc, loop.end, [start, loop])
        test = unsupported(s, declared.begin, declared.end, "a declaration as a loop's test", [])
    elif p.kind != t.SEMI and p.kind != t.R_PAREN:
        test = conversions.condition(s, expressions.expression(p), keyword.loc)
    if p.kind != t.SEMI:
        if test is None or not failed(test):
            p.complain(d.err_expected_semi_for)
        p.skip_to(t.R_PAREN, STOP_AT_SEMI | STOP_BEFORE)
    p.accept(t.SEMI)
    step = None if p.kind == t.R_PAREN else sema.expression_statement(s, expressions.expression(p))
    p.close(t.R_PAREN, opening)
    counted = loop_body(p, keyword, test)
    counted.start, counted.step = start, step
    unused.leave_scope(s)
    return counted


def _switch(p: Parser, keyword: Token, before: list[Node]) -> Node | None:
    test = _head(p, keyword, before)
    if test is None:
        return None
    closing = p.previous
    switch = sema.begin_switch(p.s, keyword.loc, test)
    switch.body = statements.substatement(p)
    switch.end = switch.body.end
    sema.finish_switch(p.s, switch)
    sema.check_empty_body(p.s, closing, switch.body, d.warn_empty_switch_body)
    return switch


def _return(p: Parser, loc: int) -> Node | None:
    if p.is_cxx and p.kind == t.L_BRACE:
        value: Expr | None = initializers.braced_list(p)
    else:
        value = None if p.kind == t.SEMI else expressions.expression(p)
    if value is not None and failed(value):
        p.skip_to(t.R_BRACE, STOP_AT_SEMI | STOP_BEFORE)
        return None
    return return_statement(p.s, loc, value) if p.is_cxx else sema.checked_return(p.s, loc, value)


def _jump(p: Parser, keyword: Token) -> Node | None:
    loc, function = keyword.loc, sema.body_of(p.s)
    if keyword.kind != t.KW_GOTO:
        if function.loops or (keyword.kind == t.KW_BREAK and function.switches):
            return st.Jump(keyword.text, loc, loc, None)
        is_break = keyword.kind == t.KW_BREAK
        p.report(loc, d.err_break_not_in_loop_or_switch if is_break else d.err_continue_not_in_loop)
        return None
    if p.accept(t.STAR):
        return st.Jump("goto", loc, expressions.expression(p).end, None)
    if p.kind != t.IDENTIFIER:
        p.complain(d.err_expected, shown(t.IDENTIFIER))
        return None
    name = p.take()
    label = sema.find_label(p.s, name.text, name.loc)
    label.references += 1
    return st.Jump("goto", loc, name.loc, label)

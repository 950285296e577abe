"""Statements. A rule gives None for a statement that was skipped after an error."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import (
    attributes,
    control_flow,
    declarations,
    expressions,
    inline_asm,
    pragmas,
    specifiers,
)
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser, shown
from semacheck.parse.cxx import names as cxx_names
from semacheck.parse.cxx import statements as cxx_statements
from semacheck.parse.cxx.guards import Guard
from semacheck.sema import (
    builtin_calls,
    conversions,
    lookup,
    statement_attributes,
    statements,
    unused,
)
from semacheck.sema import declarators as syntax
from semacheck.sema.context import failure
from semacheck.sema.cxx import scopes
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute, Decl, Label, Typedef, Variable
from semacheck.tree.expressions import Expr, Node, failed
from semacheck.tree.scopes import BLOCK_SCOPE

_AFTER_TYPE: Final = (t.L_PAREN, t.LESS, t.L_SQUARE, t.IDENTIFIER, t.STAR, t.AMP)
_AFTER_EXPRESSION_WORD: Final = (t.L_PAREN, t.IDENTIFIER, t.ARROW, t.PERIOD)
_AFTER_STATEMENT_WORD: Final = (t.L_PAREN, t.SEMI, t.IDENTIFIER, t.L_BRACE)


def compound(p: Parser, gives_value: bool) -> st.Compound:
    p.s.push_scope(BLOCK_SCOPE)
    block = block_items(p, gives_value)
    unused.leave_scope(p.s)
    return block


def block_items(p: Parser, gives_value: bool) -> st.Compound:
    """`{...}`, in a scope that the caller has opened."""
    s = p.s
    opening = p.advance()
    items: list[Node] = []
    while p.kind == t.PRAGMA and pragmas.is_for_block_start(p.token):
        pragmas.floating_point(p)
    while p.accept(t.KW_LABEL):
        _local_labels(p)
    while p.kind != t.R_BRACE and p.kind != t.EOF:
        first = p.token
        item = _labelled(p, items, True, gives_value)
        if item is not None:
            if items and isinstance(before := items[-1], st.Loop):
                statements.check_empty_loop(s, before, item)
            items.append(item)
        if p.token is first:
            p.advance()
    p.close(t.R_BRACE, opening)
    return st.Compound(opening, p.previous, items)


def _local_labels(p: Parser) -> None:
    labels = p.s.scope.labels = p.s.scope.labels or {}
    while p.kind == t.IDENTIFIER:
        name = p.take()
        labels[name.text] = Label(name.text, name.loc)
        p.accept(t.COMMA)
    p.expect_semicolon(d.err_expected_semi_declaration)


def statement_expression(p: Parser, opening: int) -> Expr:
    if p.s.body is None:
        p.report(opening, d.err_stmtexpr_file_scope)
        return failure(opening, opening)
    p.complain(d.ext_gnu_statement_expr_macro if opening < 0 else d.ext_gnu_statement_expr)
    p.s.body.function.has_statement_expressions = True
    block = compound(p, True)
    last = block.statements[-1] if block.statements else None
    result = conversions.value_type(last) if isinstance(last, Expr) else ty.VOID
    return x.StatementExpr(result, block, opening, p.token.loc)


def substatement(p: Parser) -> Node:
    """The body of an `if`, a loop or a `switch`."""
    begin = p.token.loc
    parts: list[Node] = []
    outer = p.s.scope
    if p.is_cxx and p.kind != t.L_BRACE:
        p.s.push_scope(BLOCK_SCOPE)
    body = _labelled(p, parts, False, False) or st.Empty(begin, True)
    p.s.scope = outer
    return st.Compound(begin, body.end, [*parts, body]) if parts else body


def _labelled(p: Parser, labels: list[Node], in_block: bool, gives_value: bool) -> Node | None:
    """One statement. Its labels go into `labels`."""
    is_labelled = False
    while True:
        if p.kind == t.KW_CASE or p.kind == t.KW_DEFAULT:
            label = _case(p)
        elif p.kind == t.IDENTIFIER and p.peek().kind == t.COLON:
            name = p.take()
            label = st.Labelled(
                name.loc, p.advance(), statements.define_label(p.s, name.text, name.loc)
            )
            if p.kind == t.KW_ATTRIBUTE and label.label is not None:
                label.label.references += 1
                attributes.gnu_attributes(p, [])
        else:
            break
        is_labelled = True
        labels.append(label)
    if is_labelled and p.kind == t.R_BRACE:
        p.complain(d.ext_c_label_end_of_compound_statement)
        return None
    p.descend()
    if p.is_cxx:
        result = _guarded_statement(p, gives_value)
    else:
        result = _statement(p, in_block or is_labelled, gives_value)
    p.depth -= 1
    if is_labelled and isinstance(result, st.Declaration) and not p.is_cxx:
        p.report(result.begin, d.ext_c_label_followed_by_declaration)
    if p.s.void_calls:
        builtin_calls.explain_void_calls(p.s)
    return result


def _guarded_statement(p: Parser, gives_value: bool) -> Node | None:
    begin = p.token.loc
    guard = Guard(p, False)
    if p.kind == t.IDENTIFIER:
        _correct_keyword(p)
    result = cxx_statements.own_statement(p)
    if result is None and p.kind in cxx_names.STARTS:
        result = _expression_statement(p, gives_value)
    elif result is None:
        result = _statement(p, False, gives_value)
    return x.Invalid(begin, p.previous, []) if guard.end(True) else result


def _correct_keyword(p: Parser) -> None:
    """Such as `retrun x`, which would pass for a declaration."""
    token, following = p.token, p.peek().kind
    may_be_keyword = following == t.IDENTIFIER or following == t.SEMI or following == t.L_BRACE
    if t.KW_TYPE_WORD <= following <= t.KW_SPECIFIER:
        p.s.last_typo = token.loc  # Clang spends its one attempt with no keyword to offer.
    elif may_be_keyword and scopes.find(p.s, token.text, token.loc) is None:
        keywords = lookup.STATEMENT_WORDS | lookup.TYPE_WORDS * (following == t.IDENTIFIER)
        meant = lookup.correct(p.s, token.text, token.loc, keywords, lambda _: True)
        p.s.last_typo = 0
        if meant is not None and meant.decl is None:
            lookup.suggest(p.s, token.loc, d.err_undeclared_var_use_suggest, token.text, meant)
            p.respell(meant.name)


def _case(p: Parser) -> st.Labelled:
    keyword = p.take()
    case = st.Labelled(keyword.loc, keyword.loc, None)
    if keyword.kind == t.KW_CASE:
        last = case.low = expressions.constant(p)
        if p.kind == t.ELLIPSIS:
            p.report(p.advance(), d.ext_c2y_case_range)
            last = case.high = expressions.constant(p)
        if failed(last):
            p.skip_to(t.COLON, STOP_AT_SEMI | STOP_BEFORE, t.R_BRACE)
    case.end = p.previous
    if p.kind == t.SEMI or p.kind == t.COLON_COLON:
        loc = p.advance()
        p.report(loc, d.err_expected_after, f"'{keyword.text}'", shown(t.COLON)).replace(
            loc, loc, ":"
        )
    else:
        p.expect(t.COLON, d.err_expected_after, f"'{keyword.text}'")
    statements.add_case(p.s, case)
    return case


def _statement(p: Parser, in_block: bool, gives_value: bool) -> Node | None:
    s, kind = p.s, p.kind
    if kind == t.IDENTIFIER:
        decl = s.find(p.token.text) or lookup.find_implicit(s, p.token.text)
        if decl is None and _corrects_first_word(p):
            return _statement(p, in_block, gives_value)
        if not in_block or not isinstance(decl, Typedef):
            return _expression_statement(p, gives_value)
    elif kind == t.L_BRACE:
        return compound(p, False)
    elif t.KW_IF <= kind <= t.KW_RETURN and kind not in (t.KW_ELSE, t.KW_CASE, t.KW_DEFAULT):
        return control_flow.statement(p)
    elif kind == t.SEMI:
        follows_empty_macro = p.pp.is_after_empty_macro
        return st.Empty(p.advance(), follows_empty_macro)
    elif kind == t.PRAGMA:
        return pragmas.before_statement(p)
    elif kind == t.KW_ASM:
        return control_flow.finish(p, inline_asm.asm_statement(p), "asm")
    elif kind == t.KW_ATTRIBUTE or attributes.is_at_bracketed(p):
        return _attributed(p)
    elif kind == t.KW_EXTENSION and specifiers.starts_declaration(p, p.peek()):
        p.advance()
    elif kind == t.LESS_LESS and p.token.starts_line and p.peek().kind == t.LESS_LESS:
        skip_conflict(p)
        return None
    elif kind == t.R_BRACE:
        p.complain(d.err_expected_statement)
        return None
    elif not in_block or not specifiers.starts_declaration(p, p.token):
        return _expression_statement(p, gives_value)
    return declarations.declaration(p, syntax.IN_BLOCK, [], True)


def skip_conflict(p: Parser) -> None:
    """From the `<<<<<<<` that a merge has left, past the line of its `>>>>>>>`."""
    p.complain(d.err_conflict_marker)
    while p.kind != t.EOF and not (p.kind == t.GREATER_GREATER and p.token.starts_line):
        p.advance()
    p.advance()
    while p.kind != t.EOF and not p.token.starts_line:
        p.advance()


def _attributed(p: Parser) -> Node | None:
    listed: list[Attribute] = []
    attributes.any_attributes(p, listed)
    if specifiers.starts_declaration(p, p.token) or p.kind == t.KW_USING:
        return declarations.declaration(p, syntax.IN_BLOCK, listed, True)
    result = substatement(p)
    if not p.is_cxx:
        statement_attributes.apply(p.s, result, listed)
    return result


def _corrects_first_word(p: Parser) -> bool:
    """An unknown word starts a statement. Take it for what it probably was, if anything."""
    if specifiers.add_missing_tag(p):
        return True
    token, following = p.token, p.peek().kind
    keywords = lookup.TYPE_WORDS if following in _AFTER_TYPE else 0
    keywords |= lookup.EXPRESSION_WORDS if following in _AFTER_EXPRESSION_WORD else 0
    keywords |= lookup.STATEMENT_WORDS if following in _AFTER_STATEMENT_WORD else 0

    def accepts(decl: Decl | None) -> bool:
        if following == t.EQUAL:
            return isinstance(decl, Variable)
        return following in _AFTER_TYPE or not isinstance(decl, Typedef)

    correction = lookup.correct(p.s, token.text, token.loc, keywords, accepts)
    if correction is None:
        return False
    is_type = isinstance(correction.decl, Typedef)
    message = d.err_unknown_typename_suggest if is_type else d.err_undeclared_var_use_suggest
    lookup.suggest(p.s, token.loc, message, token.text, correction)
    p.respell(correction.name)
    return True


def _expression_statement(p: Parser, gives_value: bool) -> Node | None:
    value = expressions.expression(p)
    if failed(value):
        p.skip_statement()
        return value
    if p.kind == t.COLON and value.is_integer_constant and statements.body_of(p.s).switches:
        p.report(value.begin, d.err_expected_case_before_expression).insert(value.begin, "case ")
        p.advance()
        return None
    p.expect_semicolon(d.err_expected_semi_after_expr)
    if gives_value and p.kind == t.R_BRACE:
        return value
    return statements.expression_statement(p.s, value)

"""Warnings about statements whose layout suggests another structure than they have."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.sema.context import Sema
from semacheck.source.locations import INDEX_MASK
from semacheck.tree import statements as st
from semacheck.tree.expressions import Node

_KEYWORDS: Final = ("if", "else", "for", "while")


def check_dangling_else(s: Sema, body: Node) -> None:
    """`body` follows an `if` that has no `else` of its own."""
    while isinstance(body, st.Loop) and body.keyword != "do":
        body = body.body
    if isinstance(body, st.If) and body.otherwise is not None:
        s.report(body.else_loc, d.warn_dangling_else)


def _indentation(s: Sema, loc: int) -> int:
    file, offset = s.sources.file_of(loc), loc & INDEX_MASK
    return len(file.line_text(file.line_of(offset))[: file.index_in_line(offset)].expandtabs())


def check_indentation(s: Sema, keyword: Token, body: Token, following: Token) -> None:
    """`following` comes after the statement that starts with `body`, and looks like part of it."""
    if (
        following.kind in (t.SEMI, t.R_BRACE, t.EOF)
        or min(keyword.loc, body.loc, following.loc) < 0
    ):
        return
    if not s.diags.wants(d.warn_misleading_indentation, following.loc):
        return
    file = s.sources.file_of(keyword.loc)
    if "#" in file.text[keyword.loc & INDEX_MASK : following.loc & INDEX_MASK]:
        return
    column = _indentation(s, following.loc)
    if column == _indentation(s, body.loc) > _indentation(s, keyword.loc):
        s.report(following.loc, d.warn_misleading_indentation, _KEYWORDS.index(keyword.text))
        s.report(keyword.loc, d.note_previous_statement)

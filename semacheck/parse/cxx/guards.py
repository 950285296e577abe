"""Keeps what was not understood from spreading beyond its statement or declaration.

If an error was dropped there, the parser may have lost its way. It is put back on it by bracket
matching, and each name in the passage counts from then on as perhaps declared.
"""

from __future__ import annotations

from semacheck.lex import tokens as t
from semacheck.parse.cursor import Parser
from semacheck.parse.cxx import extents
from semacheck.sema.cxx import scopes, statements, unread
from semacheck.tree.declarations import Decl, Field, Variable
from semacheck.tree.templates import VARIABLE, Run, Template


def _is_vague_object(decl: Decl) -> bool:
    is_template = isinstance(decl, Template) and decl.kind == VARIABLE
    return is_template or (isinstance(decl, (Variable, Field)) and decl.type.is_dependent)


class Guard:
    def __init__(self, p: Parser, is_unsure: bool) -> None:
        s = p.s
        diags, setting = s.diags, s.cxx.setting
        self._p = p
        self._mark = p.mark()
        self._scope = s.scope
        self._was_quiet = diags.is_quiet
        self._outer_dropped = setting.dropped_before
        self._dropped = diags.dropped_errors
        is_lost = diags.dropped_errors > setting.dropped_before
        diags.is_quiet = setting.is_muted or setting.is_probe or is_lost or is_unsure
        if not is_lost:
            setting.dropped_before = diags.dropped_errors

    def end(self, is_statement: bool) -> bool:
        """Whether the passage was given up."""
        p = self._p
        s = p.s
        diags, setting = s.diags, s.cxx.setting
        has_failed = diags.dropped_errors > self._dropped and not setting.is_probe
        s.scope = self._scope
        if has_failed:
            diags.dropped_errors = self._dropped
            self._give_up(is_statement)
        diags.is_quiet, setting.dropped_before = self._was_quiet, self._outer_dropped
        return has_failed

    def _give_up(self, is_statement: bool) -> None:
        p, tokens = self._p, self._p.tokens
        run = Run(tokens, self._mark[0])
        find_end = extents.past_statement if is_statement else extents.past_declaration
        run.end = min(max(find_end(tokens, run.start), run.start + 1), len(tokens) - 1)
        declared = self._scope.declaring.names
        for token in tokens[run.end : p.position]:  # What it took for names beyond its end.
            if token.text in declared and declared[token.text].loc == token.loc:
                del declared[token.text]
        # In `MACRO type name`, where the macro is unknown, it took the type for the declared name.
        for token in tokens[run.start : run.end]:
            decl = declared.get(token.text)
            if decl is not None and decl.loc == token.loc and _is_vague_object(decl):
                declared[token.text] = scopes.unread(token.text, token.loc)
        p.rewind(self._mark)
        p.seek(run.end)
        self._doubt_names(run, is_statement)
        p.s.cxx.unsure_runs.append(run)
        if is_statement:
            statements.give_up(p.s, tokens[run.start].loc)
        elif any(extents.is_device_attribute(tokens, i) for i in range(run.start, run.end)):
            unread.add_declaration(p.s, run)

    def _doubt_names(self, run: Run, is_statement: bool) -> None:
        s, tokens = self._p.s, run.tokens
        scope = self._scope.declaring
        names = scope.doubtful = scope.doubtful or set()
        index = run.start
        looks_inside = is_statement
        while index < run.end:
            token = tokens[index]
            looks_inside = looks_inside or token.kind in (t.KW_ENUM, t.KW_UNION, t.KW_NAMESPACE)
            if token.kind == t.KW_OPERATOR:
                s.cxx.has_unread_operators = s.cxx.has_unread_operators or scope.tag is None
            elif token.kind == t.IDENTIFIER:
                names.add(token.text)
                decl = scope.names.get(token.text)
                is_specialised = tokens[run.start].kind == t.KW_TEMPLATE and (
                    tokens[index - 1].kind == t.KW_STRUCT
                    or (isinstance(decl, Template) and decl.kind == VARIABLE)
                )
                if isinstance(decl, Template) and is_specialised:
                    decl.is_opaque = True
            is_skipped = token.kind == t.L_BRACE and not looks_inside
            index = extents.past_bracket(tokens, index) if is_skipped else index + 1

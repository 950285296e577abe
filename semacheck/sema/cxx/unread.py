"""Builtin calls in code that was not understood, which are found by their tokens."""

from __future__ import annotations

import itertools

from semacheck.builtins.table import AMDGPU_PREFIX
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.sema import builtin_calls, lookup, primaries
from semacheck.sema.context import Body, Sema
from semacheck.sema.cxx import names
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import CxxFunction, Function
from semacheck.tree.expressions import Expr
from semacheck.tree.templates import Run


def _argument(s: Sema, tokens: list[Token]) -> Expr:
    if len(tokens) == 1 and tokens[0].kind == t.NUMBER and "_" not in tokens[0].text:
        return primaries.number(s, tokens[0])
    return x.Invalid(tokens[0].loc, tokens[-1].loc, [])


def _arguments(s: Sema, tokens: list[Token], index: int) -> tuple[list[Expr], int] | None:
    """Those after the `(` at `index`, and the place of the `)`. None if they can't be counted."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens[index + 1 : index + 2000]:
        kind = token.kind
        if depth == 0 and kind == t.R_PAREN:
            return [_argument(s, part) for part in parts if part], token.loc
        is_in_angles = kind == t.COMMA and any(one.kind == t.LESS for one in parts[-1])
        if depth == 0 and (kind in (t.ELLIPSIS, t.SEMI) or is_in_angles):
            return None
        depth += (kind in (t.L_PAREN, t.L_SQUARE, t.L_BRACE)) - (
            kind in (t.R_PAREN, t.R_SQUARE, t.R_BRACE)
        )
        if kind == t.COMMA and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return None


def check_builtins(s: Sema, run: Run) -> None:
    tokens, setting = run.tokens, s.cxx.setting
    assert s.body is not None
    seen = {call.callee.loc for call in s.body.function.gated_calls}
    was_pattern, setting.in_pattern = setting.in_pattern, False
    for index in range(run.start, run.end):
        token = tokens[index]
        if not token.text.startswith(AMDGPU_PREFIX) or tokens[index + 1].kind != t.L_PAREN:
            continue
        s.diags.is_quiet = False
        function, call = lookup.find_implicit(s, token.text), _arguments(s, tokens, index + 1)
        if function is None and s.find(token.text) is None:
            names.report_undeclared(s, token.text, token.loc, t.L_PAREN)
        elif isinstance(function, Function) and token.loc not in seen:
            arguments, end = call or ([x.Invalid(token.loc, token.loc, [])], 0)
            node = x.Call(ty.UNKNOWN, x.Reference(function, token.loc), arguments, end)
            node.function = function
            builtin_calls.check_in_part(s, node, function, call is not None)
    setting.in_pattern = was_pattern


def add_declaration(s: Sema, run: Run) -> None:
    """A declaration for the device that was passed over."""
    tokens = run.tokens[run.start : run.end]
    if (
        s.cxx.setting.is_muted
        or s.cxx.setting.is_instance
        or s.sources.is_in_system_header(tokens[0].loc)
    ):
        return
    pairs = itertools.pairwise(tokens)
    called = [
        name for name, after in pairs if name.kind == t.IDENTIFIER and after.kind == t.L_PAREN
    ]
    name = next((one for one in called if one.loc > 0), tokens[0])
    function = Function(name.text, name.loc, ty.function_type(ty.UNKNOWN, []))
    function.is_external = False
    function.cxx = CxxFunction(s.scope, 0)
    function.cxx.is_checked = True
    s.functions.append(function)
    outer, s.body = s.body, Body(function, None, s.diags.error_count)
    s.leave_unchecked(name.loc, "a declaration was not understood")
    check_builtins(s, run)
    s.body = outer

"""Where things end, judged by brackets alone. Each function gives the index of a token."""

from __future__ import annotations

from typing import Final

from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token

_AFTER_ARGUMENTS: Final = (
    t.L_PAREN, t.COLON_COLON, t.L_BRACE, t.GREATER, t.GREATER_GREATER, t.COMMA, t.R_PAREN, t.SEMI,
    t.STAR, t.AMP, t.AMP_AMP, t.IDENTIFIER, t.ELLIPSIS, t.KW_CONST, t.LESS_LESS, t.PIPE_PIPE,
    t.QUESTION, t.R_SQUARE, t.R_BRACE, t.EQUAL_EQUAL, t.L_SQUARE, t.KW_ATTRIBUTE, t.PERIOD,
    t.COLON, t.EQUAL, t.KW_VOLATILE, t.EXCLAIM_EQUAL, t.ARROW, t.SLASH, t.PERCENT, t.PIPE,
)  # fmt: skip
_NEVER_IN_ARGUMENTS: Final = (t.SEMI, t.R_PAREN, t.R_SQUARE, t.R_BRACE, t.EOF, t.EQUAL)
_DEVICE_ATTRIBUTES: Final = ("device", "global", "shared", "constant", "__device__", "__global__")


def is_opening(kind: int) -> bool:
    return kind == t.L_PAREN or kind == t.L_SQUARE or kind == t.L_BRACE


def past_bracket(tokens: list[Token], index: int) -> int:
    """Past the match of the bracket at `index`. An unclosed `(` or `[` ends with its block."""
    opening = tokens[index].kind
    depth = braces = 0
    while index < len(tokens) - 1:
        kind = tokens[index].kind
        if kind == opening:
            depth += 1
        elif kind == opening + 1:
            depth -= 1
            if depth == 0:
                return index + 1
        elif kind == t.L_BRACE or kind == t.R_BRACE:
            braces += 1 if kind == t.L_BRACE else -1
            if braces < 0:
                break
        index += 1
    return index


def past_angles(tokens: list[Token], index: int) -> int:
    """Past what looks like template arguments at `index`, or 0."""
    depth = 0
    while True:
        kind = tokens[index].kind
        if kind in _NEVER_IN_ARGUMENTS or (depth == 1 and kind in (t.QUESTION, t.PIPE_PIPE)):
            return 0
        if kind == t.AMP_AMP and depth == 1 and tokens[index + 1].kind == t.IDENTIFIER:
            if tokens[index - 1].kind != t.GREATER and tokens[index - 2].kind != t.COLON_COLON:
                return 0
        if is_opening(kind):
            index = past_bracket(tokens, index)
            continue
        depth += 1 if kind == t.LESS else -1 if kind == t.GREATER else 0
        depth -= 2 * (kind == t.GREATER_GREATER)
        index += 1
        if depth <= 0:
            return index if depth < 0 or tokens[index].kind in _AFTER_ARGUMENTS else 0


def past_member_pointer(tokens: list[Token], index: int) -> int:
    """Past the `Class::*` at `index`, or 0."""
    index += tokens[index].kind == t.COLON_COLON
    while (kind := tokens[index].kind) in (t.IDENTIFIER, t.KW_DECLTYPE):
        index += 1
        if kind == t.KW_DECLTYPE:
            index = past_bracket(tokens, index)
        elif tokens[index].kind == t.LESS:
            index = past_angles(tokens, index) or index
        if tokens[index].kind != t.COLON_COLON:
            break
        index += 1 + (tokens[index + 1].kind == t.KW_TEMPLATE)
        if tokens[index].kind == t.STAR:
            return index + 1
    return 0


def item_end(tokens: list[Token], index: int) -> int:
    """The `,`, `;` or closing bracket after an expression that is not parsed yet."""
    while True:
        kind = tokens[index].kind
        if kind in (t.COMMA, t.SEMI, t.R_PAREN, t.R_SQUARE, t.R_BRACE, t.EOF):
            return index
        if is_opening(kind):
            index = past_bracket(tokens, index)
        elif kind == t.LESS and tokens[index - 1].name is not None:
            index = past_angles(tokens, index) or index + 1
        else:
            index += 1


def past_statement(tokens: list[Token], index: int) -> int:
    open_ifs = 0
    while True:
        kind = tokens[index].kind
        if kind in (t.KW_IF, t.KW_FOR, t.KW_WHILE, t.KW_SWITCH):
            open_ifs += kind == t.KW_IF
            index += 1 + (tokens[index + 1].kind == t.KW_SPECIFIER)
            index = past_bracket(tokens, index) if tokens[index].kind == t.L_PAREN else index
        elif kind == t.PRAGMA or kind == t.KW_TRY:
            index += 1
        elif kind == t.L_SQUARE and tokens[index + 1].kind == t.L_SQUARE:
            index = past_bracket(tokens, index)
        else:
            index = _past_simple_statement(tokens, index)
            if tokens[index].kind == t.KW_CATCH:
                index = past_bracket(tokens, index + 1)
            elif tokens[index].kind == t.KW_ELSE and open_ifs:
                index, open_ifs = index + 1, open_ifs - 1
            else:
                return index


def _past_simple_statement(tokens: list[Token], index: int) -> int:
    if tokens[index].kind == t.L_BRACE:
        return past_bracket(tokens, index)
    if tokens[index].kind == t.IDENTIFIER and tokens[index + 1].kind == t.L_PAREN:
        after = past_bracket(tokens, index + 1)
        if tokens[after].kind == t.L_BRACE:  # An unknown macro that stands for a loop's head.
            return past_bracket(tokens, after)
    if tokens[index].kind == t.KW_DO and tokens[index + 1].kind != t.L_BRACE:
        index = _past_simple_statement(tokens, index + 1)
    while (kind := tokens[index].kind) != t.R_BRACE and kind != t.EOF:
        index = past_bracket(tokens, index) if is_opening(kind) else index + 1
        if kind == t.SEMI:
            break
    return index


def past_declaration(tokens: list[Token], index: int) -> int:
    while (kind := tokens[index].kind) != t.R_BRACE and kind != t.EOF:
        index = past_bracket(tokens, index) if is_opening(kind) else index + 1
        if kind == t.SEMI or (kind == t.L_BRACE and not _goes_on(tokens, index)):
            break
    return index


def _goes_on(tokens: list[Token], index: int) -> bool:
    """Whether a declaration goes on after a `}`."""
    kind = tokens[index].kind
    if kind == t.IDENTIFIER:
        return tokens[index + 1].kind in (t.SEMI, t.COMMA, t.L_SQUARE, t.EQUAL)
    return kind in (t.SEMI, t.COMMA, t.L_BRACE, t.L_PAREN, t.GREATER, t.KW_CATCH, t.PERIOD)


def past_body(tokens: list[Token], index: int) -> int:
    """Of a function, with its member initialisers and handlers."""
    while (kind := tokens[index].kind) != t.R_BRACE and kind != t.EOF:
        index = past_bracket(tokens, index) if is_opening(kind) else index + 1
        goes_on = tokens[index].kind in (t.COMMA, t.L_BRACE, t.ELLIPSIS, t.KW_CATCH)
        if kind == t.L_BRACE and not goes_on:
            break
    return index


def is_device_attribute(tokens: list[Token], index: int) -> bool:
    is_attribute = tokens[index].kind == t.KW_ATTRIBUTE and index + 3 < len(tokens)
    return is_attribute and tokens[index + 3].text in _DEVICE_ATTRIBUTES


def is_host_declaration(tokens: list[Token], index: int) -> bool:
    """Whether it is, or may be, a function or a template with no mark of the device."""
    is_involved = False
    while (kind := tokens[index].kind) not in (t.SEMI, t.L_BRACE, t.R_BRACE, t.EOF):
        if kind == t.KW_STATIC_ASSERT or is_device_attribute(tokens, index):
            return False
        is_involved = is_involved or kind in (t.L_PAREN, t.LESS, t.COLON_COLON)
        index = past_bracket(tokens, index + 1) if kind == t.KW_ATTRIBUTE else index + 1
    return is_involved

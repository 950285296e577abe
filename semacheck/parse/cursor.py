"""The parser's place in the tokens, and the ways in which it recovers from an error.

The other modules here are grammar rules: functions that take the parser as `p`. Each reports what
clang reports and then skips what clang skips, so that one fault draws one message.
"""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostic
from semacheck.diagnostics.message import Message, quoted
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.preprocess.preprocessor import Preprocessor
from semacheck.sema.context import Sema
from semacheck.sema.declarators import Declarator
from semacheck.source.open_values import OpenValue
from semacheck.tree.templates import Run, Template

MAX_NESTING: Final = 1000
PADDING: Final = 8  # A list of tokens ends in this many EOFs, so that looking ahead is safe.

# Options of `skip_to`.
STOP_AT_SEMI: Final = 1
STOP_BEFORE: Final = 2


def shown(kind: int) -> str:
    return "identifier" if kind == t.IDENTIFIER else quoted(t.SPELLINGS[kind])


Mark = tuple[int, int, int, int]


class Standin(Token):
    """One token that stands for those from the index `start` on."""

    def __init__(self, kind: int, first: Token, start: int) -> None:
        super().__init__(kind, first.text, first.loc, first.name, first.spaced)
        self.starts_line = first.starts_line
        self.start = start


class Parser:
    """It reads `tokens`, or with none of those, what the preprocessor gives."""

    def __init__(self, pp: Preprocessor, s: Sema, tokens: list[Token]) -> None:
        self.pp = pp
        self.s = s
        self.is_cxx = s.is_cxx
        self.token = Token(t.EOF, "", 0, None, False)
        self.kind = t.EOF
        self.previous = 0  # Where the last token was.
        self.tokens = tokens
        self.index = -1
        self.pushed: Token | None = None  # It comes before the token after `index`.
        self.is_main = False
        self.angle_level = -1  # At this level of brackets, a `>` ends template arguments.
        self.in_constraint = -1
        self.head: Template | None = None  # Of the template that is being declared.
        self.range_variable: Declarator | None = None
        self.depth = s.cxx.depth
        self.open_parens = 0
        self.open_squares = 0
        self.open_braces = 0

    def report(self, loc: int, message: Message, *arguments: object) -> Diagnostic:
        return self.s.diags.emit(loc, message, arguments)

    def complain(self, message: Message, *arguments: object) -> Diagnostic:
        """Report at the current token."""
        return self.s.diags.emit(self.token.loc, message, arguments)

    def start(self) -> None:
        if self.is_cxx:
            self.seek(0)
        else:
            self.advance()

    def advance(self) -> int:
        """Move to the next token, and give the location of the one left behind."""
        kind = self.kind
        if kind <= t.R_BRACE and kind >= t.L_PAREN:
            self._count_bracket(kind)
        loc = self.previous = self.token.loc
        token = self.pushed
        if token is not None:
            self.pushed = None
        elif self.is_cxx:
            self.index += kind != t.EOF
            token = self.tokens[self.index]
        else:
            token = self.tokens.pop(0) if self.tokens else self.pp.next()
        self.token, self.kind = token, token.kind
        return loc

    def open_bracket(self, may_stay_open: bool) -> tuple[int, OpenValue | None]:
        """Take a `[`. Also give the value that is all there is in it, if that is still open."""
        first = self.peek() if may_stay_open and self.pp.open_macros else self.token
        loc = self.advance()
        if not isinstance(first, t.OpenNumber) or self.peek().kind != t.R_SQUARE:
            return loc, None
        first.stays_open = True
        return loc, first.value

    @property
    def position(self) -> int:
        token = self.token
        return token.start if isinstance(token, Standin) else self.index - (self.pushed is not None)

    def index_of(self, distance: int) -> int:
        """Of the token that `peek` gives in C++."""
        return self.index + distance - (self.pushed is not None)

    @property
    def bracket_level(self) -> int:
        return self.open_parens + self.open_squares + self.open_braces

    def run(self) -> Run:
        return Run(self.tokens, self.position)

    def seek(self, index: int) -> None:
        self.index, self.pushed, self.previous = index, None, self.tokens[index - 1].loc
        self.replace(self.tokens[index])

    def mark(self) -> Mark:
        return self.position, self.open_parens, self.open_squares, self.open_braces

    def rewind(self, mark: Mark) -> None:
        index, self.open_parens, self.open_squares, self.open_braces = mark
        self.seek(index)

    def _count_bracket(self, kind: int) -> None:
        step = -1 if kind & 1 else 1
        if kind <= t.R_PAREN:
            self.open_parens = max(self.open_parens + step, 0)
        elif kind <= t.R_SQUARE:
            self.open_squares = max(self.open_squares + step, 0)
        else:
            self.open_braces = max(self.open_braces + step, 0)

    def take(self) -> Token:
        token = self.token
        self.advance()
        return token

    def accept(self, kind: int) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def peek(self, distance: int = 1) -> Token:
        if self.pushed is not None:
            if distance == 1:
                return self.pushed
            distance -= 1
        tokens = self.tokens
        while len(tokens) < distance and not self.is_cxx:
            tokens.append(self.pp.next_or_open() if self.kind == t.L_SQUARE else self.pp.next())
        return tokens[min(self.index + distance, len(tokens) - 1)]

    def replace(self, token: Token) -> None:
        self.token = token
        self.kind = token.kind

    def insert(self, token: Token) -> None:
        """Make `token` the current one, ahead of the one that was."""
        if self.pushed is not None and not self.is_cxx:
            self.tokens.insert(0, self.pushed)
        self.pushed = self.token
        self.replace(token)

    def respell(self, text: str) -> None:
        """Go on as if the current token were the identifier or keyword `text`."""
        name = self.pp.name(text)
        if isinstance(self.token, Standin):
            self.seek(self.token.start)
        self.replace(Token(name.kind, text, self.token.loc, name, self.token.spaced))

    def descend(self) -> None:
        """Compiled recursion has no guard of its own. The caller lowers `depth` afterwards."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.s.diags.limit_exceeded(self.token.loc, "nesting", MAX_NESTING)

    def expect(self, kind: int, message: Message = d.err_expected, detail: str = "") -> bool:
        if self.accept(kind):
            return True
        text = t.SPELLINGS[kind]
        arguments = (shown(kind), "") if message is d.err_expected else (detail, shown(kind))
        if kind == t.SEMI and (self.kind == t.COLON or self.kind == t.COMMA):
            loc = self.advance()
            self.s.diags.emit(loc, message, arguments).replace(loc, loc, text)
            return True
        end = self.s.after(self.previous)
        self.s.diags.emit(end or self.token.loc, message, arguments).insert(end, text)
        return False

    def expect_semicolon(self, message: Message, detail: str = "") -> bool:
        if (self.kind == t.R_PAREN or self.kind == t.R_SQUARE) and self.peek().kind == t.SEMI:
            loc = self.token.loc
            self.complain(d.err_extraneous_token_before_semi, self.token.text).remove(loc, loc)
            self.advance()
        return self.expect(t.SEMI, message, detail)

    def close(self, kind: int, opening: int) -> bool:
        """Take the bracket that matches the one at `opening`."""
        if self.kind == t.SEMI and self.peek().kind == kind:
            loc = self.advance()
            self.report(loc, d.err_unexpected_semi, shown(kind)).remove(loc, loc)
        if self.accept(kind):
            return True
        self.complain(d.err_expected, shown(kind))
        self.report(opening, d.note_matching, shown(kind - 1))
        if self.kind not in (t.R_PAREN, t.R_SQUARE, t.R_BRACE):
            self.skip_to(kind, STOP_AT_SEMI)
        return False

    def skip_to(self, wanted: int, options: int = 0, other: int = -1) -> bool:
        """Skip past `wanted` or `other`, over nested brackets, but not out of the open ones."""
        nested: list[int] = []  # What ends each bracket, or `?`, that was opened while skipping.
        is_first = True
        while self.kind != t.EOF:
            kind = self.kind
            if nested and kind == nested[-1]:
                nested.pop()
            elif not nested and (kind == wanted or kind == other):
                if not options & STOP_BEFORE:
                    self.advance()
                return True
            elif kind in (t.L_PAREN, t.L_SQUARE, t.L_BRACE, t.QUESTION):
                nested.append(t.COLON if kind == t.QUESTION else kind + 1)
                self.advance()
                is_first = True
                continue
            elif (not is_first and self._closes_open_bracket()) or (
                kind == t.SEMI and options & STOP_AT_SEMI and nested.count(t.COLON) == len(nested)
            ):
                if not nested:
                    return False
                nested.pop()
                continue
            self.advance()
            is_first = False
        return False

    def _closes_open_bracket(self) -> bool:
        if self.kind == t.R_PAREN:
            return self.open_parens > 0
        if self.kind == t.R_SQUARE:
            return self.open_squares > 0
        return self.kind == t.R_BRACE and self.open_braces > 0

    def skip_statement(self) -> None:
        self.skip_to(t.R_BRACE, STOP_AT_SEMI | STOP_BEFORE)
        self.accept(t.SEMI)

    def skip_declaration(self) -> None:
        while self.kind != t.EOF and self.kind != t.R_BRACE:
            kind = self.take().kind
            if kind == t.SEMI:
                return
            if kind in (t.L_PAREN, t.L_SQUARE, t.L_BRACE):
                self.skip_to(kind + 1)
            if kind == t.L_BRACE and self.kind != t.COMMA and self.kind != t.L_BRACE:
                self.accept(t.SEMI)
                return

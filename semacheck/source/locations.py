"""Locations are integers, so that tokens and nodes carry them for free.

Zero is no location. A positive location is a file's number and an offset in it. A negative one
is an expansion's number and the index of a token in it: the expansion knows where that token was
spelt and where the macro was used, which is all that a macro backtrace needs.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from semacheck.source.files import SourceFile

NOWHERE: Final = 0
INDEX_BITS: Final = 30
INDEX_MASK: Final = (1 << INDEX_BITS) - 1
SCRATCH_NAME: Final = "<scratch space>"
_SCRATCH_CHUNK: Final = 4000

_TOKEN: Final = r"""(?x)
    (?:u8|[uUL])? (?: "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? )
  | \.?\d(?:[eEpP][+-]|[\w.])* | [\w$]+
  | \.\.\. | <<=? | >>=? | -> | \+\+ | -- | && | \|\| | \#\# | [-+*/%&|^<>=!]= | [^\n]"""


class Located:
    """What an expansion needs to know of a token."""

    loc: int


class Extent:
    """From the token at `begin` to the token at `end`."""

    begin: int
    end: int


class Expansion:
    """One use of a macro, or one substitution of an argument into a macro's body.

    For an argument, `begin` and `end` are the place of the parameter in the expanded body.
    """

    def __init__(
        self, macro: str, tokens: Sequence[Located], begin: int, end: int, is_argument: bool
    ) -> None:
        self.macro = macro
        self.tokens = tokens
        self.begin = begin
        self.end = end
        self.is_argument = is_argument


class Sources:
    """The files and expansions of one run."""

    def __init__(self) -> None:
        self.files: list[SourceFile] = []
        self.expansions: list[Expansion] = []
        self._scratch: SourceFile | None = None

    def add_file(
        self, name: str, text: str, included_at: int = NOWHERE, trigraphs: bool = False
    ) -> SourceFile:
        start = (len(self.files) + 1) << INDEX_BITS
        file = SourceFile(name, text, start, included_at, trigraphs)
        self.files.append(file)
        return file

    def add_scratch(self, text: str) -> int:
        """A location for text that stands in no file, such as the result of `##`."""
        scratch = self._scratch
        if scratch is None or len(scratch.text) > _SCRATCH_CHUNK:
            scratch = self._scratch = self.add_file(SCRATCH_NAME, "\n")
        return scratch.append(text)

    def add_expansion(self, expansion: Expansion) -> int:
        """The location of the expansion's first token. The next token's is one less."""
        self.expansions.append(expansion)
        return -(len(self.expansions) << INDEX_BITS)

    def file_of(self, loc: int) -> SourceFile:
        return self.files[(loc >> INDEX_BITS) - 1]

    def expansion_of(self, loc: int) -> Expansion:
        return self.expansions[(-loc >> INDEX_BITS) - 1]

    def is_argument(self, loc: int) -> bool:
        return loc < 0 and self.expansion_of(loc).is_argument

    def is_macro_body(self, loc: int) -> bool:
        return loc < 0 and not self.expansion_of(loc).is_argument

    def immediate_spelling(self, loc: int) -> int:
        return self.expansion_of(loc).tokens[-loc & INDEX_MASK].loc

    def spelling(self, loc: int) -> int:
        """Where the token's characters are."""
        while loc < 0:
            loc = self.immediate_spelling(loc)
        return loc

    def outermost(self, loc: int) -> int:
        """The use, in a file, of the outermost macro that `loc` comes from."""
        while loc < 0:
            loc = self.expansion_of(loc).begin
        return loc

    def outermost_end(self, loc: int) -> int:
        while loc < 0:
            loc = self.expansion_of(loc).end
        return loc

    def caller(self, loc: int) -> int:
        """One step toward the text that the user wrote."""
        if loc >= 0:
            return loc
        expansion = self.expansion_of(loc)
        return self.immediate_spelling(loc) if expansion.is_argument else expansion.begin

    def in_file(self, loc: int) -> int:
        """Where a diagnostic at `loc` is shown."""
        while loc < 0:
            loc = self.caller(loc)
        return loc

    def macro_name(self, loc: int) -> str:
        while self.is_argument(loc):
            loc = self.expansion_of(loc).begin
        return self.expansion_of(loc).macro

    def token_text(self, loc: int) -> str:
        spelt = self.spelling(loc)
        match = re.compile(_TOKEN).match(self.file_of(spelt).text, spelt & INDEX_MASK)
        return match.group() if match else ""

    def after_token(self, loc: int) -> int:
        """The place just past a token, or nowhere if that lies in the middle of a macro."""
        while loc < 0:
            expansion = self.expansion_of(loc)
            if (-loc & INDEX_MASK) != len(expansion.tokens) - 1:
                return NOWHERE
            loc = expansion.end
        return loc + len(self.token_text(loc)) if loc else NOWHERE

    def line_of(self, loc: int) -> int:
        """The physical line of the outermost use."""
        loc = self.outermost(loc)
        return self.file_of(loc).line_of(loc & INDEX_MASK)

    def column_of(self, loc: int) -> int:
        loc = self.outermost(loc)
        return self.file_of(loc).index_in_line(loc & INDEX_MASK) + 1

    def presumed(self, loc: int) -> tuple[str, int]:
        return self.file_of(self.outermost(loc)).presumed(self.line_of(loc))

    def position(self, loc: int) -> tuple[str, int, int]:
        """The same for one place in every run."""
        return self.file_of(self.outermost(loc)).name, self.line_of(loc), self.column_of(loc)

    def is_in_system_header(self, loc: int) -> bool:
        return loc != NOWHERE and self.file_of(self.outermost(loc)).is_system

    def is_in_system_macro(self, loc: int) -> bool:
        return loc < 0 and self.file_of(self.spelling(loc)).is_system

    def order(self, loc: int) -> list[int]:
        """A key that sorts locations as they come in the translation unit."""
        key: list[int] = []
        loc = self.outermost(loc)
        while loc:
            key.append(loc)
            loc = self.file_of(loc).included_at
        key.reverse()
        return key

"""A kernel that stands in string literals of another language's file."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Final

_SPACE: Final = 32
_COMMENTS: Final = r"(?:\s+|//[^\n]*|/\*.*?\*/)*+"
_RAW_STRING: Final = rf'(?s){_COMMENTS}R"([^()\\\s]{{0,16}})\((.*?)\)\1"'


class Embedding:
    def __init__(self, whole: str) -> None:
        self.whole = whole  # The text of the file.
        self._pieces: list[str] = []
        self._starts = [0]  # Of the pieces in the kernel, and then its length.
        self._origins: list[int] = []  # Of the pieces in the file.

    def add(self, begin: int, end: int) -> None:
        self.add_escape(begin, self.whole[begin:end])

    def add_escape(self, offset: int, meaning: str) -> None:
        self._pieces.append(meaning)
        self._starts.append(self._starts[-1] + len(meaning))
        self._origins.append(offset)

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def offset_of(self, index: int) -> int:
        piece = min(bisect_right(self._starts, index), len(self._origins)) - 1
        return self._origins[piece] + index - self._starts[piece] if piece >= 0 else 0


def in_raw_strings(text: str) -> Embedding | None:
    """If the whole file is C++ raw strings, so that a host program can include it as one."""
    first = 0
    while True:  # Past the comments, without a regular expression, which takes long to compile.
        while first < len(text) and ord(text[first]) <= _SPACE:
            first += 1
        closer = {"//": "\n", "/*": "*/"}.get(text[first : first + 2])
        if closer is None or (end := text.find(closer, first + 2)) < 0:
            break
        first = end + len(closer)
    if text[first : first + 2] != 'R"':
        return None
    embedding, pattern = Embedding(text), re.compile(_RAW_STRING)
    position = 0
    while found := pattern.match(text, position):
        embedding.add(found.start(2), found.end(2))
        position = found.end()
    return embedding if position else None

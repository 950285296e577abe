"""A kernel that stands in string literals of another language's file."""

from __future__ import annotations

import re
from typing import Final

_COMMENTS: Final = r"(?:\s+|//[^\n]*|/\*.*?\*/)*+"
_RAW_STRING: Final = rf'(?s){_COMMENTS}R"([^()\\\s]{{0,16}})\((.*?)\)\1"'


class Embedding:
    def __init__(self, whole: str) -> None:
        self.whole = whole  # The text of the file.
        self.offsets: list[int] = []  # Of each of the kernel's characters in it.
        self._pieces: list[str] = []

    def add(self, begin: int, end: int) -> None:
        self._pieces.append(self.whole[begin:end])
        self.offsets += range(begin, end)

    def add_escape(self, offset: int, meaning: str) -> None:
        self._pieces.append(meaning)
        self.offsets += [offset] * len(meaning)

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def offset_of(self, index: int) -> int:
        if index < len(self.offsets):
            return self.offsets[index]
        return self.offsets[-1] + 1 if self.offsets else 0


def in_raw_strings(text: str) -> Embedding | None:
    """If the whole file is C++ raw strings, so that a host program can include it as one."""
    if 'R"' not in text:
        return None
    embedding, pattern = Embedding(text), re.compile(_RAW_STRING)
    position = 0
    while found := pattern.match(text, position):
        embedding.add(found.start(2), found.end(2))
        position = found.end()
    return embedding if position else None

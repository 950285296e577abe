"""Source text as a terminal shows it: tabs expanded, and control characters made harmless."""

from __future__ import annotations

import unicodedata


def visible(character: str) -> str:
    if 0xDC80 <= ord(character) <= 0xDCFF:
        return f"<{ord(character) & 0xFF:02X}>"
    is_harmless = character.isprintable() or unicodedata.category(character) == "Zs"
    return character if is_harmless else f"<U+{ord(character):04X}>"


def printable(text: str) -> str:
    """A message or a file's name, which may hold anything that a source file does."""
    if text.isprintable():
        return text
    return "".join([c if c == "\t" else visible(c) for c in text])


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    if unicodedata.combining(text):
        return 0
    return 2 if unicodedata.east_asian_width(text) in "WF" else 1


class ShownLine:
    def __init__(self, line: str, tab_width: int) -> None:
        self.text = line
        self._starts: list[int] = []
        if line.isascii() and line.isprintable():
            return
        pieces: list[str] = []
        column = 0
        for character in line:
            self._starts.append(column)
            pieces.append(
                " " * (tab_width - column % tab_width) if character == "\t" else visible(character)
            )
            column += _width(pieces[-1])
        self._starts.append(column)
        self.text = "".join(pieces)

    def cell(self, column: int) -> int:
        """How many cells stand before the character in that column, which counts from 1."""
        starts = self._starts
        if column <= len(starts):
            return starts[column - 1]
        return starts[-1] + column - len(starts) if starts else column - 1

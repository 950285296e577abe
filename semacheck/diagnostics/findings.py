"""Diagnostics as plain data, which outlives its run and can pass between processes.

Lines and columns count from 1. A `Place` has clang's column, in bytes; a `Region` counts the
characters of the excerpt's lines.
"""

from __future__ import annotations

import os
from functools import lru_cache
from typing import Final, NamedTuple

_real_path: Final = lru_cache(maxsize=256)(os.path.realpath)


class Region(NamedTuple):
    line: int
    column: int
    end_line: int
    end_column: int  # Just past the last character.


class Place(NamedTuple):
    file: str  # After #line, as is `line`.
    line: int
    column: int
    included_from: tuple[tuple[str, int], ...]  # The outermost first.
    caret: Region
    regions: tuple[Region, ...]
    fixes: tuple[tuple[Region, str], ...]
    first_line: int
    excerpt: tuple[str, ...]
    path: str  # Of the real file, whatever #line says.

    @property
    def source_line(self) -> str:
        return self.excerpt[self.caret.line - self.first_line]

    @property
    def fix_text(self) -> str:
        if len(self.fixes) != 1:
            return ""
        region, text = self.fixes[0]
        verb = "insert" if region[:2] == region[2:] else "write"
        return f"{verb} '{text.strip()}'" if text else "remove this"


class Finding(NamedTuple):
    severity: str
    message: str
    flag: str  # Like "-Wunused-value", or empty.
    is_promoted: bool  # A warning that -Werror or the like made an error.
    place: Place | None
    notes: tuple[Finding, ...]  # The macro backtrace comes first.
    help: str
    targets: tuple[str, ...]

    @property
    def is_error(self) -> bool:
        return self.severity.endswith("error")

    @property
    def fault(self) -> tuple[object, ...]:
        """The same for one fault in a header, by whichever path and for whichever includer."""
        place = self.place
        return (self.severity, self.message, place and (_real_path(place.path), place.caret))

    @property
    def identity(self) -> tuple[object, ...]:
        """What makes two findings the same fault."""
        place = self.place
        where = (place.file, place.line, place.column) if place else None
        return (self.severity, self.message, where, tuple(n.identity for n in self.notes))

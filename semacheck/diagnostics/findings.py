"""Diagnostics as plain data, which outlives its run and can pass between processes.

Lines and columns count from 1. A `Place` has clang's column, in bytes; a `Region` counts the
characters of the excerpt's lines.
"""

from __future__ import annotations

from typing import NamedTuple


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
    def identity(self) -> tuple[object, ...]:
        """What makes two findings the same fault."""
        place = self.place
        where = (place.file, place.line, place.column) if place else None
        return (self.severity, self.message, where, tuple(n.identity for n in self.notes))

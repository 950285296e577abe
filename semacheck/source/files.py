"""Source text as the lexer wants it.

Line splices and trigraphs are taken out once, when a file is read, so that the lexer never sees
them. A short list of cuts maps the offsets of the cleaned text back to lines and columns.
"""

from __future__ import annotations

import errno
import os
import re
import stat
from bisect import bisect_left, bisect_right
from typing import Final

from semacheck.source.embedding import Embedding

MAX_FILE_BYTES: Final = 64 << 20
HEADER_SUFFIXES: Final = (".h", ".hh", ".hpp", ".hxx", ".cuh")
TRIGRAPHS: Final = dict(zip("=/'()!<>-", "#\\^[]|{}~", strict=True))


def decode(data: bytes) -> str:
    """Text with LF line ends and no BOM. Bytes that aren't UTF-8 survive as surrogates."""
    return normalised(data.decode("utf-8", "surrogateescape").removeprefix("\ufeff"))


def normalised(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def read_text(path: str) -> str:
    """The text of a regular file. A device or a pipe might never end, so it is refused."""
    status = os.stat(path)
    if stat.S_ISDIR(status.st_mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if not stat.S_ISREG(status.st_mode) and path != os.devnull:
        raise OSError(errno.EINVAL, "Not a regular file", path)
    if status.st_size > MAX_FILE_BYTES:
        raise OSError(errno.EFBIG, f"File is larger than {MAX_FILE_BYTES >> 20} MiB", path)
    with open(path, "rb") as file:
        return decode(file.read())


def read_unsaved(path: str, unsaved: dict[str, str]) -> str:
    """An editor's text for the file, if there is one."""
    text = unsaved.get(os.path.realpath(path)) if unsaved else None
    return read_text(path) if text is None else text


def stamp_of(path: str) -> tuple[int, int]:
    """Changes when the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size


def _has_trigraph(text: str) -> bool:
    """A search for one character is many times faster than one for two."""
    position = text.find("?")
    while position >= 0 and text[position + 1 : position + 2] != "?":
        position = text.find("?", position + 1)
    return position >= 0


class LineMark:
    """A `#line` directive: from `physical_line` on, lines count from `line` in the file `name`."""

    def __init__(self, physical_line: int, line: int, name: str) -> None:
        self.physical_line = physical_line
        self.line = line
        self.name = name


class SourceFile:
    """One inclusion of a file, or a buffer such as the command line's macros."""

    def __init__(self, name: str, raw: str, start: int, included_at: int, trigraphs: bool) -> None:
        self.name = name
        self.raw = raw
        self.start = start  # The location of the first character.
        self.included_at = included_at
        self.is_system = False
        self.embedding: Embedding | None = None
        self.line_marks: list[LineMark] = []
        self.oddities: list[tuple[int, str]] = []  # Trigraphs, and splices with trailing blanks.
        self._cut_offsets: list[int] = []
        self._cut_totals: list[int] = []
        self._line_starts: list[int] = []
        self._lines: list[str] = []  # Kept, so that all diagnostics on a line share its text.
        self._counted = 0
        self._counted_lines = 1
        self.text = self._clean(trigraphs and _has_trigraph(raw))

    def _clean(self, trigraphs: bool) -> str:
        raw = self.raw
        if not trigraphs and "\\" not in raw:
            return raw
        pattern = r"(?:\\|\?\?/)[ \t]*\n|\?\?[=/'()!<>-]" if trigraphs else r"\\[ \t]*\n"
        pieces: list[str] = []
        done = 0
        removed = 0
        for match in re.finditer(pattern, raw):
            start: int = match.start()
            cut: str = match.group()
            kept = "" if cut.endswith("\n") else TRIGRAPHS[cut[2]]
            pieces.append(raw[done:start])
            pieces.append(kept)
            if cut != "\\\n":
                self.oddities.append((start - removed, cut))
            self._cut_offsets.append(start - removed)
            removed += len(cut) - len(kept)
            self._cut_totals.append(removed)
            done = start + len(cut)
        pieces.append(raw[done:])
        self.oddities.reverse()  # The lexer pops them as it passes them.
        return "".join(pieces)

    def extend(self, raw: str, trigraphs: bool) -> None:
        """Take a text that starts with the present one."""
        known = len(self.text)
        self.raw, self.oddities = raw, []
        self._cut_offsets, self._cut_totals, self._line_starts = [], [], []
        self._counted, self._counted_lines = 0, 1
        self.text = self._clean(trigraphs and _has_trigraph(raw))
        self.oddities = [oddity for oddity in self.oddities if oddity[0] >= known]

    def append(self, text: str) -> int:
        """Add a line to a scratch buffer, and give its location."""
        location = self.start + len(self.text)
        self.text = self.raw = f"{self.text}{text}\n"
        self._line_starts = []
        return location

    def raw_offset(self, offset: int) -> int:
        cuts = bisect_left(self._cut_offsets, offset)
        offset += self._cut_totals[cuts - 1] if cuts else 0
        return offset if self.embedding is None else self.embedding.offset_of(offset)

    @property
    def whole(self) -> str:
        """The text as the user sees it, which lines and columns refer to."""
        return self.raw if self.embedding is None else self.embedding.whole

    def _starts(self) -> list[int]:
        if not self._line_starts:
            start = 0
            self._lines = self.whole.split("\n")
            for line in self._lines:
                self._line_starts.append(start)
                start += len(line) + 1
        return self._line_starts

    def line_of(self, offset: int) -> int:
        offset = self.raw_offset(offset)
        if self._line_starts or offset < self._counted:
            return bisect_right(self._starts(), offset)
        # Questions that only move forward need no table of lines.
        self._counted_lines += self.whole.count("\n", self._counted, offset)
        self._counted = offset
        return self._counted_lines

    def index_in_line(self, offset: int) -> int:
        """How many characters stand before `offset` on its physical line."""
        return self.raw_offset(offset) - self._starts()[self.line_of(offset) - 1]

    def line_text(self, line: int) -> str:
        self._starts()
        return self._lines[line - 1]

    def line_count(self) -> int:
        return len(self._starts())

    def presumed(self, physical_line: int) -> tuple[str, int]:
        """The file name and line number that `#line` directives give to a physical line."""
        for mark in reversed(self.line_marks):
            if mark.physical_line <= physical_line:
                return mark.name, mark.line + physical_line - mark.physical_line
        return self.name, physical_line

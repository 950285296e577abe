"""Reads the `expected-error {{...}}` directives in a run's comments."""

from __future__ import annotations

import re

from semacheck.driver.unit import Unit
from semacheck.source.locations import INDEX_MASK
from semacheck.verify.patterns import PatternError, compile_pattern

LEVELS = ("error", "warning", "remark", "note")

_WORD = re.compile(r"(?:(?<=\s)|(?<=//)|(?<=/\*)|^)(#[\w-]+|[A-Za-z][\w-]*)")
_KIND = re.compile(r"(.*)-(?:(error|warning|remark|note)(-re)?|no-diagnostics)")
_COUNT = re.compile(r"\s*(?:(\d{1,9})(\+|-(\d{0,9}))?|(\+))?\s*")


class Expectation:
    def __init__(self, word: str, level: str, loc: int) -> None:
        self.word = word
        self.level = level
        self.loc = loc  # Of the comment.
        self.file: str | None = ""  # None stands for any file, as it does for `line`.
        self.line: int | None = 0
        self.is_elsewhere = False
        self.least = 1
        self.most = 1
        self.text = ""
        self.pattern: re.Pattern[str] | None = None
        self.span = (0, 0)  # Its text, as offsets in its file.

    def matches(self, message: str) -> bool:
        if self.word.endswith("-re"):
            return self.pattern is not None and self.pattern.search(message) is not None
        return self.text in message


class _MalformedError(Exception):
    pass


class Directives:
    def __init__(self, unit: Unit, prefixes: list[str]) -> None:
        self.expectations: list[Expectation] = []
        self.problems: list[tuple[int, str, str]] = []  # A place, a level and a message.
        self.first_word = ""
        self.expects_nothing: list[tuple[int, int]] = []  # Where it says so: a place and a length.
        self._unit = unit
        self._prefixes = prefixes
        self._markers: dict[str, list[int]] = {}
        self._marked: list[tuple[Expectation, str]] = []
        self._text = ""
        self._position = 0
        for loc, comment in unit.pp.comments or []:
            self._read_comment(loc, comment)
        self._resolve_markers()

    def _read_comment(self, loc: int, comment: str) -> None:
        self._text, self._position = comment, 0
        while found := _WORD.search(comment, self._position):
            word = found[1] if found[1].startswith("#") else found[1].rstrip("0123456789-")
            self._position = found.start() + len(word)
            kind = _KIND.fullmatch(word)
            if word.startswith("#"):
                self._markers.setdefault(word, []).append(loc)
            elif (
                kind and kind[1] in self._prefixes and self._is_allowed(loc, word, kind[2] is None)
            ):
                if kind[2] is None:
                    self.expects_nothing.append((loc + found.start(), len(word)))
                    continue
                try:
                    self._read_directive(Expectation(word, kind[2], loc), found.start())
                except _MalformedError as error:
                    self.problems.append((loc + self._position, "error", str(error)))

    def _is_allowed(self, loc: int, word: str, is_no_diagnostics: bool) -> bool:
        first = self.first_word = self.first_word or word
        if first.endswith("no-diagnostics") == is_no_diagnostics:
            return True
        earlier = "other expected directives" if is_no_diagnostics else f"'{first}' directive"
        self.problems.append((loc, "error", f"'{word}' directive cannot follow {earlier}"))
        return False

    def _take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        found = re.compile(pattern).match(self._text, self._position)
        self._position = found.end() if found else self._position
        return found

    def _read_directive(self, expectation: Expectation, start: int) -> None:
        kind = "regex" if expectation.word.endswith("-re") else "string"
        sources = self._unit.sources
        expectation.file = sources.file_of(expectation.loc).name
        expectation.line = sources.presumed(expectation.loc)[1]
        marker = self._read_place(expectation, kind) if self._take("@") else ""
        self._read_count(expectation, kind)
        self._read_text(expectation, kind)
        offset = expectation.loc & INDEX_MASK
        expectation.span = (offset + start, offset + self._position)
        if marker:
            self._marked.append((expectation, marker))
        self.expectations.append(expectation)

    def _read_place(self, expectation: Expectation, kind: str) -> str:
        """What follows `@`. If that is a marker, it is given back."""
        file = self._unit.sources.file_of(expectation.loc)
        own_line = self._unit.sources.line_of(expectation.loc)
        bad_line = _MalformedError(
            f"missing or invalid line number following '@' in expected {kind}"
        )
        expectation.is_elsewhere = True
        if found := self._take(r"([+-]?)(\d{1,9})"):
            line = own_line + int(found[0]) if found[1] else int(found[0])
            if line < 1:
                raise bad_line
            last_line = file.line_count() - file.raw.endswith("\n")
            expectation.line = file.presumed(min(line, max(last_line, own_line)))[1]
            expectation.is_elsewhere = (
                line != own_line or self._unit.sources.column_of(expectation.loc) > 1
            )
        elif found := self._take(r"#[\w-]+"):
            return found[0]
        elif self._text[self._position : self._position + 1] in "+-":
            raise bad_line
        elif found := self._take(r"([^:]*):"):
            self._read_file_and_line(expectation, found[1], kind, bad_line)
        elif self._take(r"\*"):
            expectation.file = expectation.line = None
        else:
            raise bad_line
        return ""

    def _read_file_and_line(
        self, expectation: Expectation, name: str, kind: str, bad_line: Exception
    ) -> None:
        if name == "*":
            if not self._take(r"\*"):
                raise _MalformedError(
                    "missing or invalid line number following '@' in expected '*'"
                )
            expectation.file = expectation.line = None
            return
        found = self._unit.options.include_path.find(name, expectation.file)
        if found is None:
            raise _MalformedError(f"file '{name}' could not be located in expected {kind}")
        line = self._take(r"\*|[1-9]\d{0,8}")
        if line is None:
            raise bad_line
        expectation.file, expectation.line = found.path, None if line[0] == "*" else int(line[0])

    def _read_count(self, expectation: Expectation, kind: str) -> None:
        count = self._take(_COUNT)
        assert count is not None
        expectation.least = expectation.most = int(count[1] or 1)
        if "+" in count[0]:
            expectation.most = 1 << 30
        elif count[2]:
            expectation.most = int(count[3] or -1)
            if expectation.most < expectation.least:
                raise _MalformedError(f"invalid range following '-' in expected {kind}")

    def _read_text(self, expectation: Expectation, kind: str) -> None:
        opening = self._take(r"\{\{" if kind == "regex" else r"\{{2,}")
        if opening is None:
            raise _MalformedError(f"cannot find start ('{{{{') of expected {kind}")
        closing = "}" * len(opening[0])
        depth = 1
        for delimiter in re.compile(f"{re.escape(opening[0])}|{closing}").finditer(
            self._text, self._position
        ):
            depth += -1 if delimiter[0] == closing else 1
            if depth == 0:
                text = self._text[self._position : delimiter.start()]
                self._position = delimiter.end()
                break
        else:
            raise _MalformedError(f"cannot find end ('{closing}') of expected {kind}")
        # As in clang, what follows the last \n is lost.
        expectation.text = "".join(f"{part}\n" for part in text.split("\\n")[:-1]) or text
        if kind == "regex":
            if "{{" not in expectation.text:
                self._position = len(self._text)
                raise _MalformedError(f"cannot find start of regex ('{{{{') in {expectation.text}")
            try:
                expectation.pattern = compile_pattern(expectation.text)
            except PatternError as error:
                self.problems.append((expectation.loc, "error", f"invalid expected regex: {error}"))

    def _resolve_markers(self) -> None:
        sources = self._unit.sources
        for expectation, marker in self._marked:
            places = self._markers.get(marker, [])
            if not places:
                self.expectations.remove(expectation)
                self.problems.append(
                    (expectation.loc, "error", f"use of undefined marker '{marker}'")
                )
                continue
            expectation.file, expectation.line = (
                sources.file_of(places[0]).name,
                sources.presumed(places[0])[1],
            )
            if len(places) > 1:
                self.problems.append(
                    (expectation.loc, "error", f"reference to marker '{marker}' is ambiguous")
                )
                self.problems += [
                    (loc, "note", f"ambiguous marker '{marker}' is defined here")
                    for loc in places[:2]
                ]

"""Compares a run's diagnostics with its directives, and words the differences as clang does."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from semacheck.diagnostics.message import ERROR, SEVERITY_NAMES
from semacheck.driver.unit import Unit
from semacheck.errors import UsageError
from semacheck.render.clang_format import closing_count
from semacheck.verify.directives import LEVELS, Directives, Expectation


class Seen(NamedTuple):
    level: str
    file: str  # Empty if it has no location.
    line: int
    message: str
    loc: int


def check_prefixes(prefixes: list[str]) -> None:
    for prefix in prefixes:
        if not re.fullmatch(r"[A-Za-z][\w-]*", prefix, re.ASCII):
            raise UsageError(
                f"invalid value '{prefix}' in '-verify='\nnote: -verify prefixes must start with a "
                "letter and contain only alphanumeric characters, hyphens, and underscores"
            )


class Verdict:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.prefixes = sorted(unit.options.verify_prefixes)
        self.directives = Directives(unit, self.prefixes)
        self.unexpected = self._seen()
        self.unmet: list[Expectation] = []
        for expectation in self.directives.expectations:
            fitting = [seen for seen in self.unexpected if _fits(expectation, seen)][
                : expectation.most
            ]
            for seen in fitting:
                self.unexpected.remove(seen)
            self.unmet += [expectation] * min(expectation.least - len(fitting), 1000)
        ignored = unit.options.unverified_levels
        self.unexpected = [seen for seen in self.unexpected if seen.level not in ignored]

    @property
    def has_passed(self) -> bool:
        return bool(self.directives.first_word) and not self.unmet and not self.unexpected

    def _seen(self) -> list[Seen]:
        sources = self.unit.sources
        found = self.directives.problems + [
            (part.loc, SEVERITY_NAMES[min(part.severity, ERROR)], part.text)
            for diagnostic in self.unit.diags.reported
            for part in (diagnostic, *diagnostic.notes)
        ]
        return [
            Seen(
                level,
                sources.file_of(sources.outermost(loc)).name,
                sources.presumed(loc)[1],
                text,
                loc,
            )
            if loc
            else Seen(level, "", 0, text, loc)
            for loc, level, text in found
        ]

    def render(self) -> str:
        lines: list[str] = []
        prefix = self.prefixes[0]
        if not self.directives.first_word:
            lines.append(
                f"error: no expected directives found: consider use of '{prefix}-no-diagnostics'"
            )
        count = len(lines) + len(self.unmet) + len(self.unexpected)
        for level in LEVELS:
            subject = (
                f"diagnostics with '{level}' severity"
                if self.prefixes[1:]
                else f"'{prefix}-{level}' diagnostics"
            )
            unmet = [self._unmet_entry(e) for e in self.unmet if e.level == level]
            unexpected = [
                _unexpected_entry(seen) for seen in self.unexpected if seen.level == level
            ]
            for what, entries in (
                ("expected but not seen", unmet),
                ("seen but not expected", unexpected),
            ):
                lines += [f"error: {subject} {what}: ", *entries] if entries else []
        closing = closing_count(0, count, self.unit) if self.unit.options.shows_source else ""
        return "".join(f"{line}\n" for line in lines) + closing

    def _unmet_entry(self, expectation: Expectation) -> str:
        entry = f"  File {expectation.file or '*'} Line {expectation.line or '*'}"
        if expectation.is_elsewhere:
            sources = self.unit.sources
            name, line = sources.file_of(expectation.loc).name, sources.presumed(expectation.loc)[1]
            entry += f" (directive at {name}:{line})"
        entry += f" '{expectation.word}'" if self.prefixes[1:] else ""
        return f"{entry}: {expectation.text}"


def _unexpected_entry(seen: Seen) -> str:
    if not seen.file:
        return f"  (frontend): {seen.message}"
    has_file = seen.loc > 0 and seen.file not in ("<command line>", "<built-in>")
    return f"  {f'File {seen.file} ' if has_file else ''}Line {seen.line}: {seen.message}"


def _fits(expectation: Expectation, seen: Seen) -> bool:
    if expectation.level != seen.level or expectation.line not in (None, seen.line):
        return False
    file = expectation.file
    is_in_file = file in (None, seen.file) or os.path.realpath(file or "") == os.path.realpath(
        seen.file
    )
    return is_in_file and expectation.matches(seen.message)

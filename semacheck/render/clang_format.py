"""Diagnostics in clang's layout."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics.findings import Finding, Place, Region
from semacheck.driver.unit import Unit
from semacheck.render.columns import ShownLine, printable

_MAX_SHOWN_LINE: Final = 4096


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def closing_count(warnings: int, errors: int, unit: Unit) -> str:
    device = unit.group.members[0].gpu.name or "amdgcn-amd-amdhsa"
    suffix = f" when compiling for {device}" if unit.language.is_hip else ""
    parts = [counted(n, noun) for n, noun in ((warnings, "warning"), (errors, "error")) if n]
    return f"{' and '.join(parts)} generated{suffix}.\n" if parts else ""


def columns_on(region: Region, number: int, line: str) -> tuple[int, int]:
    """The part of a region that lies on one line, without blanks at its ends."""
    first = region.column if region.line == number else len(line) - len(line.lstrip()) + 1
    return first, region.end_column if region.end_line == number else len(line.rstrip()) + 1


class ClangFormat:
    def __init__(self, shows_source: bool, shows_flags: bool) -> None:
        self._shows_source = shows_source
        self._shows_flags = shows_flags
        self._last: Place | None = None
        self._last_includes: tuple[tuple[str, int], ...] = ()
        self._was_note = False

    def render(self, finding: Finding) -> str:
        return "".join(
            [f"{line}\n" for part in (finding, *finding.notes) for line in self._lines(part)]
        )

    def _lines(self, finding: Finding) -> list[str]:
        place, is_note = finding.place, finding.severity == "note"
        flags = [*(["-Werror"] if finding.is_promoted else []), *filter(None, [finding.flag])]
        if finding.message.startswith("too many errors emitted"):
            flags = ["-ferror-limit="]
        suffix = f" [{','.join(flags)}]" if flags and self._shows_flags else ""
        text = f"{finding.severity}: {printable(finding.message)}{suffix}"
        if place is None:
            return [text]
        lines: list[str] = []
        if place.included_from != self._last_includes and not is_note:
            lines += [f"In file included from {printable(f)}:{n}:" for f, n in place.included_from]
        self._last_includes = place.included_from
        lines.append(f"{printable(place.file)}:{place.line}:{place.column}: {text}")
        last = self._last
        is_repeat = (
            last is not None and last[:3] == place[:3] and not (place.regions or place.fixes)
        )
        if self._shows_source and not (is_repeat and (is_note or not self._was_note)):
            lines += _excerpt(place)
        self._last, self._was_note = place, is_note
        return lines


def _excerpt(place: Place) -> list[str]:
    lines: list[str] = []
    shift = place.line - place.caret.line
    gutter = max(4, len(str(place.first_line + shift + len(place.excerpt)))) + 1
    for number, line in enumerate(place.excerpt, place.first_line):
        if len(line) > _MAX_SHOWN_LINE:
            break
        shown = ShownLine(line, 8)
        lines.append(f"{number + shift:>{gutter}} | {shown.text}")
        for marks in (_marks(place, number, line, shown), _insertions(place, number, shown)):
            if marks:
                lines.append(f"{'':>{gutter}} | {marks}")
    return lines


def _marks(place: Place, number: int, line: str, shown: ShownLine) -> str:
    cells = [" "] * (shown.cell(len(line) + 2) + 1)
    for region in place.regions:
        if region.line <= number <= region.end_line:
            first, last = columns_on(region, number, line)
            for cell in range(shown.cell(first), min(shown.cell(last), len(cells))):
                cells[cell] = "~"
    if number == place.caret.line:
        cells[min(shown.cell(place.caret.column), len(cells) - 1)] = "^"
    return "".join(cells).rstrip()


def _insertions(place: Place, number: int, shown: ShownLine) -> str:
    text = ""
    for region, inserted in place.fixes:
        if inserted and region.line == number:
            cell = shown.cell(region.column)
            text = text.ljust(cell if cell >= len(text) else len(text) + 1) + printable(inserted)
    return text

"""Findings and places, as the protocol has them."""

from __future__ import annotations

import os
from typing import Final

from lsprotocol import types as lsp
from pygls.uris import from_fs_path

from semacheck.diagnostics.findings import Finding, Place, Region
from semacheck.driver.report import Report
from semacheck.render.summary import target_note

_CODECS: Final = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_START: Final = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))


def uri_of(path: str) -> str:
    return from_fs_path(os.path.abspath(path)) or path


class Converter:
    def __init__(self, encoding: str) -> None:
        self._codec, self._unit_bytes = _CODECS[encoding]

    def units(self, text: str) -> int:
        return len(text.encode(self._codec, "replace")) // self._unit_bytes

    def column(self, line: str, character: int) -> int:
        data = line.encode(self._codec, "replace")[: character * self._unit_bytes]
        return len(data.decode(self._codec, "ignore")) + 1

    def position(self, line: int, column: int, text: str) -> lsp.Position:
        before = min(column - 1, len(text)) if text.isascii() else self.units(text[: column - 1])
        return lsp.Position(line - 1, before)

    def range(self, place: Place, region: Region) -> lsp.Range:
        lines = dict(enumerate(place.excerpt, place.first_line))
        start, end = [
            self.position(line, column, lines[line] if line in lines else " " * column)
            for line, column in (region[:2], region[2:])
        ]
        return lsp.Range(start, end)

    def extent(self, place: Place) -> lsp.Range:
        around = [one for one in place.regions if one[:2] <= place.caret[:2] < one[2:]]
        return self.range(place, around[0] if around else place.caret)

    def _line(self, line: int, lines: list[str]) -> lsp.Range:
        text = lines[line - 1] if 0 < line <= len(lines) else ""
        return lsp.Range(self.position(line, 1, text), self.position(line, len(text) + 1, text))

    def diagnostic(
        self, finding: Finding, report: Report, path: str, lines: list[str]
    ) -> lsp.Diagnostic:
        """One in a header stands at the `#include` that leads to it."""
        place, notes, message, where = finding.place, list(finding.notes), finding.message, _START
        if place is not None and is_in(place, path):
            where = self.extent(place)
        elif place is not None:
            includes = [line for file, line in place.included_from[:1] if file == report.files[0]]
            own = [one.place for one in notes if one.place is not None and is_in(one.place, path)]
            where = self.extent(own[0]) if own else self._line([*includes, 1][0], lines)
            message = f"In {os.path.basename(place.path)}: {message}"
            notes.insert(0, finding)
        help_lines = [f"help: {line}" for line in finding.help.splitlines()]
        related = [
            lsp.DiagnosticRelatedInformation(
                lsp.Location(uri_of(note.place.path), self.extent(note.place)), note.message
            )
            for note in notes
            if note.place is not None and not note.place.path.startswith("<")
        ]
        return lsp.Diagnostic(
            where,
            "\n".join(filter(None, [message, target_note(finding, report), *help_lines])),
            lsp.DiagnosticSeverity.Error if finding.is_error else lsp.DiagnosticSeverity.Warning,
            code=finding.flag or None,
            source="semacheck",
            related_information=related or None,
            tags=[lsp.DiagnosticTag.Unnecessary] if finding.message.startswith("unused") else None,
        )

    def remarks(self, report: Report, path: str, lines: list[str]) -> list[lsp.Diagnostic]:
        """What was not checked, and what may explain many errors."""
        said = [(1, hint) for hint in report.all_hints() if report.error_count]
        said += [
            (entry.line, f"unchecked: {entry.reason}")
            for entry in report.unchecked
            if entry.file == path
        ]
        hint = lsp.DiagnosticSeverity.Hint
        return [
            lsp.Diagnostic(self._line(n, lines), text, hint, source="semacheck") for n, text in said
        ]

    def actions(
        self, finding: Finding, shown: lsp.Diagnostic, uri: str, path: str
    ) -> list[lsp.CodeAction]:
        found: list[lsp.CodeAction] = []
        for part in (finding, *finding.notes):
            place = part.place
            if place is not None and place.fixes and is_in(place, path):
                edits = [
                    lsp.TextEdit(self.range(place, region), new) for region, new in place.fixes
                ]
                title = place.fix_text if part is finding and place.fix_text else part.message
                found.append(
                    lsp.CodeAction(
                        title[:1].upper() + title[1:],
                        lsp.CodeActionKind.QuickFix,
                        [shown],
                        is_preferred=part is finding,
                        edit=lsp.WorkspaceEdit({uri: edits}),
                    )
                )
        return found


def is_in(place: Place, path: str) -> bool:
    return place.path == path or os.path.realpath(place.path) == os.path.realpath(path)


def failure(reason: str) -> lsp.Diagnostic:
    return lsp.Diagnostic(_START, reason, lsp.DiagnosticSeverity.Error, source="semacheck")

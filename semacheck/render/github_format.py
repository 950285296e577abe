"""Workflow commands, which GitHub Actions shows as annotations."""

from __future__ import annotations

import os

from semacheck.diagnostics.findings import Finding
from semacheck.driver.report import Report
from semacheck.render.columns import printable
from semacheck.render.summary import summary, target_note, unchecked_lines


def _data(lines: list[str]) -> str:
    return "%0A".join(printable(line).replace("%", "%25") for line in lines)


def _property(text: object) -> str:
    return _data([str(text)]).replace(":", "%3A").replace(",", "%2C")


def _annotation(finding: Finding, report: Report) -> str:
    place = finding.place
    properties: dict[str, object] = {}
    if place is not None:
        file = os.path.relpath(place.path, os.environ.get("GITHUB_WORKSPACE", "."))
        properties = {"file": file, "line": place.caret.line, "col": place.caret.column}
    properties["title"] = f"semacheck {finding.flag}".strip()
    notes = [
        (f"{note.place.file}:{note.place.line}: " if note.place else "") + f"note: {note.message}"
        for note in finding.notes
    ]
    lines = [finding.message, target_note(finding, report), *notes, *finding.help.splitlines()]
    listed = ",".join(f"{name}={_property(value)}" for name, value in properties.items())
    return (
        f"::{'error' if finding.is_error else 'warning'} {listed}::{_data([*filter(None, lines)])}"
    )


def render(report: Report) -> str:
    lines = [f"::notice title=semacheck::{_data([hint])}" for hint in report.all_hints()]
    lines += [_annotation(finding, report) for finding in report.findings]
    lines += [f"::error title=semacheck::{_data([reason])}" for reason in report.failures]
    if report.unchecked:
        lines.append(f"::notice title=semacheck::{_data(unchecked_lines(report))}")
    return "".join(f"{line}\n" for line in [*lines, summary(report)])

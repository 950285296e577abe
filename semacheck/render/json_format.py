"""The `json` format."""

from __future__ import annotations

import json

from semacheck.diagnostics.findings import Finding
from semacheck.driver.report import Report


def located(finding: Finding) -> dict[str, object]:
    place = finding.place
    return {
        "file": place and place.file,
        "line": place and place.line,
        "column": place and place.column,
        "message": finding.message,
    }


def _entry(finding: Finding) -> dict[str, object]:
    return located(finding) | {
        "severity": "error" if finding.is_error else "warning",
        "flag": finding.flag or None,
        "targets": finding.targets,
        "notes": [located(note) for note in finding.notes],
        "help": finding.help or None,
    }


def render(report: Report) -> str:
    document = {
        "diagnostics": [_entry(finding) for finding in report.findings],
        "coverage": report.coverage(),
        "unchecked": [entry._asdict() for entry in report.unchecked],
        "targets": report.targets,
        "failures": report.failures,
        "hints": report.all_hints(),
    }
    return json.dumps(document, indent=1) + "\n"

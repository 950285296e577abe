"""Applies the fix-its that are safe: those that guess at no name, and hold on every target."""

from __future__ import annotations

import difflib
import os
from collections.abc import Callable
from typing import Final

from semacheck.diagnostics.findings import Finding, Region
from semacheck.driver.report import Report
from semacheck.source.files import read_text

_MAX_ROUNDS: Final = 20


def _is_safe(finding: Finding, report: Report) -> bool:
    place = finding.place
    if place is None or not place.fixes or not os.path.isfile(place.path):
        return False
    return "did you mean" not in finding.message and len(finding.targets) == len(report.targets)


def _edited(text: str, fixes: list[tuple[tuple[Region, str], ...]]) -> tuple[str, int]:
    """From the end back. A fix that touches an earlier one waits for the next round."""
    starts = [0]
    for line in text.split("\n"):
        starts.append(starts[-1] + len(line) + 1)
    limit, count = len(text) + 1, 0
    for fix in sorted(set(fixes), key=min, reverse=True):
        edits = [
            (starts[r.line - 1] + r.column - 1, starts[r.end_line - 1] + r.end_column - 1, new)
            for r, new in sorted(fix, reverse=True)
        ]
        if edits[0][1] < limit:
            for begin, end, new in edits:
                text = text[:begin] + new + text[end:]
            limit, count = edits[-1][0], count + 1
    return text, count


def fixed_texts(check: Callable[[dict[str, str]], Report]) -> tuple[dict[str, str], int]:
    """The new text of each file that changes, by its real path, and the number of fixes.

    A round that leaves more errors than it found is taken back.
    """
    texts: dict[str, str] = {}
    total = 0
    report = check(texts)
    for _ in range(_MAX_ROUNDS):
        fixes: dict[str, list[tuple[tuple[Region, str], ...]]] = {}
        for finding in report.findings:
            if finding.place is not None and _is_safe(finding, report):
                fixes.setdefault(os.path.realpath(finding.place.path), []).append(
                    finding.place.fixes
                )
        edited = {path: _edited(texts.get(path) or read_text(path), fixes[path]) for path in fixes}
        proposal = texts | {path: text for path, (text, _) in edited.items()}
        if not fixes or (after := check(proposal)).error_count > report.error_count:
            break
        texts, report = proposal, after
        total += sum(count for _, count in edited.values())
    return texts, total


def unified_diff(path: str, text: str) -> list[str]:
    name = os.path.relpath(path)
    old, new = [whole.removesuffix("\n").split("\n") for whole in (read_text(path), text)]
    return list(difflib.unified_diff(old, new, name, name, lineterm=""))

"""The findings that a project has accepted for now.

An entry has the text of the finding's line and no line number, so it holds when the line moves.
"""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from typing import Final

from semacheck.diagnostics.findings import Finding
from semacheck.driver.report import Report
from semacheck.errors import UsageError
from semacheck.project import paths
from semacheck.source.files import encode
from semacheck.source.rewriting import replace_file

FORMAT_VERSION: Final = 1
_MOST_SOURCE: Final = 1000  # Characters of a line. Generated code may be one long line.
_FIELDS: Final = ("file", "flag", "message", "source")

Entry = tuple[str, ...]


def _relative(file: str, baseline: str) -> str:
    return os.path.relpath(file, os.path.dirname(baseline) or ".").replace(os.sep, "/")


def _entry(finding: Finding, baseline: str) -> Entry:
    place = finding.place
    message = re.sub(r" at [^()]*:\d+:\d+\)", ")", finding.message)  # Of an unnamed type.
    if place is None:
        return ("", finding.flag, message, "")
    file = place.path if place.path.startswith("<") else _relative(place.path, baseline)
    return (file, finding.flag, message, " ".join(place.source_line[:_MOST_SOURCE].split()))


def _read(path: str) -> Counter[Entry]:
    if not os.path.exists(path):
        raise UsageError(f"there is no baseline '{path}'; --update-baseline makes it")
    try:
        document = json.loads(paths.read_or_fail(path))
        if document["version"] != FORMAT_VERSION:
            raise UsageError(f"{path}: version {document['version']!r} needs a newer semacheck")
        return Counter(tuple(str(one[field]) for field in _FIELDS) for one in document["findings"])
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from None
    except (KeyError, TypeError):
        raise UsageError(f"{path}: this is not a baseline of semacheck") from None


def update(path: str, report: Report) -> None:
    """What it has for files that still exist, and were not in this run, stays."""
    checked = {"", *(_relative(file, path) for file in (*report.files, *report.headers))}
    entries = [
        entry
        for entry in (_read(path).elements() if os.path.exists(path) else [])
        if entry[0] not in checked and os.path.exists(os.path.join(os.path.dirname(path), entry[0]))
    ]
    entries += [_entry(finding, path) for finding in report.findings]
    findings = [dict(zip(_FIELDS, entry, strict=True)) for entry in sorted(entries)]
    text = json.dumps({"version": FORMAT_VERSION, "findings": findings}, indent=1) + "\n"
    replace_file(path, encode(text))


def without_known(path: str, report: Report) -> Report:
    known = _read(path)
    fresh: list[Finding] = []
    for finding in report.findings:
        entry = _entry(finding, path)
        known[entry] -= 1
        fresh += [finding] if known[entry] < 0 else []
    return report._replace(findings=tuple(fresh), known=len(report.findings) - len(fresh))

"""The result of checking files, as plain data."""

import os
from functools import cache
from typing import NamedTuple

from semacheck.diagnostics.findings import Finding
from semacheck.driver.hints import missing_macros

MISSED_TEMPLATE = "the instances of a template, whose arguments are not known"


class Unchecked(NamedTuple):
    file: str
    line: int
    reason: str


class FunctionCoverage(NamedTuple):
    file: str
    line: int
    name: str
    is_kernel: bool
    is_fully_checked: bool
    builtin_calls: int
    unchecked_calls: int
    is_missed_template: bool


class Report(NamedTuple):
    files: tuple[str, ...]
    targets: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    functions: tuple[FunctionCoverage, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    failures: tuple[str, ...] = ()  # Why files could not be checked at all.
    headers: tuple[str, ...] = ()
    guessed_folders: tuple[str, ...] = ()
    known: int = 0  # How many findings a baseline has taken out.

    def all_hints(self) -> list[str]:
        """What to say before the findings."""
        folders = ", ".join(self.guessed_folders)
        guess = [f"Headers on no include path were found in {folders}. -I ends this search."]
        return missing_macros(self.findings) + guess * bool(folders)

    @property
    def error_count(self) -> int:
        return sum(finding.is_error for finding in self.findings)

    @property
    def warning_count(self) -> int:
        return len(self.findings) - self.error_count

    def coverage(self) -> dict[str, int]:
        functions = self.functions
        calls = sum(function.builtin_calls for function in functions)
        return {
            "functions": len(functions),
            "functions_fully_checked": sum(function.is_fully_checked for function in functions),
            "builtin_calls": calls,
            "builtin_calls_fully_checked": calls - sum(f.unchecked_calls for f in functions),
        }


def failure(path: str, reason: str) -> Report:
    return Report((path,), failures=(reason,))


def merge_findings(findings: list[Finding]) -> list[Finding]:
    """One finding for each fault, with all of the targets on which it holds."""
    merged: dict[tuple[object, ...], Finding] = {}
    for finding in findings:
        identity = finding.identity
        first = merged.setdefault(identity, finding)
        if first is not finding:
            targets = tuple(dict.fromkeys(first.targets + finding.targets))
            merged[identity] = first._replace(targets=targets)
    return list(merged.values())


def merge_files(reports: list[Report], found: set[str]) -> Report:
    """`found` are the files that a walk came upon. Such a file that has errors alone, and that
    another includes, is a part of that one, and is checked there."""
    if len(reports) == 1:
        return reports[0]
    headers = {path for report in reports for path in report.headers}
    included = {os.path.realpath(path) for path in headers}
    kept: list[Report] = []
    said: dict[tuple[object, ...], Finding] = {}
    for report in reports:
        path = report.files[0]
        is_part = path in found and report.error_count > 0 and os.path.realpath(path) in included
        own = [] if is_part else [(finding.fault, finding) for finding in report.findings]
        findings = [said.get(fault, one)._replace(targets=one.targets) for fault, one in own]
        for fault, finding in own:
            said.setdefault(fault, finding)
        kept.append(Report(report.files) if is_part else report._replace(findings=tuple(findings)))
    return merge(kept)


def merge(reports: list[Report]) -> Report:
    """What several runs, or several files that share headers, have found."""
    if len(reports) == 1:
        return reports[0]
    functions: dict[tuple[str, int, str], FunctionCoverage] = {}
    normal = cache(os.path.normpath)
    for report in reports:
        for function in report.functions:
            key = (normal(function.file), function.line, function.name)
            earlier = functions.setdefault(key, function)
            is_worse = not function.is_fully_checked and not function.is_missed_template
            if earlier.is_missed_template or is_worse:
                functions[key] = function
    used = {key[:2] for key, function in functions.items() if not function.is_missed_template}
    unchecked = [
        entry
        for report in reports
        for entry in report.unchecked
        if entry.reason != MISSED_TEMPLATE or (normal(entry.file), entry.line) not in used
    ]
    return Report(
        tuple(dict.fromkeys(file for report in reports for file in report.files)),
        tuple(dict.fromkeys(target for report in reports for target in report.targets)),
        tuple(merge_findings([finding for report in reports for finding in report.findings])),
        tuple(functions.values()),
        tuple(dict.fromkeys(unchecked)),
        tuple(dict.fromkeys(reason for report in reports for reason in report.failures)),
        tuple(dict.fromkeys(path for report in reports for path in report.headers)),
        tuple(dict.fromkeys(one for report in reports for one in report.guessed_folders)),
    )

"""The lines that end a check: what was found, on which GPUs, and what was not checked."""

from __future__ import annotations

from semacheck.diagnostics.findings import Finding
from semacheck.driver.report import Report
from semacheck.render.clang_format import counted
from semacheck.render.columns import printable
from semacheck.targets.gpus import DEFAULT_TARGETS
from semacheck.targets.naming import compact_names

_MAX_REASONS = 10


def target_note(finding: Finding, report: Report) -> str:
    """Which targets have the fault, unless all do."""
    is_everywhere = len(finding.targets) == len(report.targets)
    return (
        "" if is_everywhere or not finding.targets else f"on {compact_names(list(finding.targets))}"
    )


def unchecked_lines(report: Report) -> list[str]:
    places: dict[str, list[str]] = {}
    for entry in report.unchecked:
        places.setdefault(entry.reason, []).append(
            f"{entry.file}:{entry.line}: " if entry.file else ""
        )
    lines = [
        printable(f"{found[0]}unchecked: {reason}")
        + (f" (and {len(found) - 1} more)" if found[1:] else "")
        for reason, found in sorted(places.items(), key=lambda item: -len(item[1]))
    ]
    if len(lines) > _MAX_REASONS:
        lines[_MAX_REASONS:] = [
            f"unchecked: {len(lines) - _MAX_REASONS} more reasons; --format=json lists all"
        ]
    return lines


def summary(report: Report) -> str:
    counts = [(report.error_count, "error"), (report.warning_count, "warning")]
    found = " and ".join(counted(count, noun) for count, noun in counts if count) or "No faults"
    text = f"{found} in {counted(len(report.files) - len(report.failures), 'file')}"
    if report.targets:
        text += f", for {compact_names(list(report.targets))}"
        text += " (the default GPUs)" if report.targets == DEFAULT_TARGETS else ""
    text += f". {report.known} more in the baseline" if report.known else ""
    coverage = report.coverage()
    checked, total = coverage["functions_fully_checked"], coverage["functions"]
    if checked < total:
        text += f". {checked} of {total} functions fully checked"
    return f"{text}."

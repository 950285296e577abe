"""The `clang` format of `check`: clang's layout, with targets, help and a summary added."""

from __future__ import annotations

from semacheck.driver.options import Options
from semacheck.driver.report import Report
from semacheck.render.clang_format import ClangFormat
from semacheck.render.columns import printable
from semacheck.render.summary import summary, target_note, unchecked_lines


def render(report: Report, options: Options) -> str:
    layout = ClangFormat(options.shows_source, options.shows_flags)
    pieces = [f"semacheck: note: {printable(hint)}\n" for hint in report.all_hints()]
    for finding in report.findings:
        pieces.append(layout.render(finding))
        if note := target_note(finding, report):
            pieces.append(f"      = {note}\n")
        pieces += [f"      = help: {printable(line)}\n" for line in finding.help.splitlines()]
    return "".join(pieces + [f"{line}\n" for line in [*unchecked_lines(report), summary(report)]])

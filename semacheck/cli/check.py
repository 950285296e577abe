"""`semacheck check`."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from typing import Final

from semacheck.cli.arguments import take_switch, take_value
from semacheck.cli.inputs import Inputs, report_failures
from semacheck.driver import jobs
from semacheck.driver.jobs import Job
from semacheck.driver.report import Report, failure, merge_files
from semacheck.errors import UsageError
from semacheck.render.columns import printable

_FORMATS: Final = ("rich", "clang", "json", "sarif", "github")
_SECONDS_BEFORE_PROGRESS: Final = 0.5
_Result = tuple[int, Report | str]


class Check:
    def __init__(self, arguments: list[str]) -> None:
        self.style = take_value(arguments, "--format", _FORMATS)
        self.style = self.style or ("rich" if sys.stderr.isatty() else "clang")
        self.is_strict = take_switch(arguments, "--strict")
        self.watches = take_switch(arguments, "--watch")
        self.fixes = take_switch(arguments, "--fix")
        self.shows_diff = take_switch(arguments, "--diff")
        self.baseline = take_value(arguments, "--baseline")
        self.updates_baseline = take_switch(arguments, "--update-baseline")
        if self.updates_baseline and not self.baseline:
            raise UsageError("--update-baseline needs --baseline FILE")
        self.inputs = Inputs(arguments)

    def report_on(self, work: list[Job]) -> Report:
        results = jobs.run_jobs(work, self.inputs.workers)
        reports = dict(_with_progress(results, len(work)) if self.style == "rich" else results)
        pairs = [(job, reports[index]) for index, job in enumerate(work)]
        return merge_files(
            [failure(job.path, one) if isinstance(one, str) else one for job, one in pairs],
            {job.path for job in work if job.is_found},
        )

    def fix(self, work: list[Job]) -> bool:
        """Whether there was anything to fix."""
        from semacheck.project import fixing
        from semacheck.render.clang_format import counted
        from semacheck.source.rewriting import rewrite

        texts, count = fixing.fixed_texts(
            lambda unsaved: self.report_on([job._replace(unsaved=unsaved) for job in work])
        )
        for path, text in texts.items():
            if self.shows_diff:
                sys.stdout.writelines(
                    f"{printable(one)}\n" for one in fixing.unified_diff(path, text)
                )
            else:
                rewrite(path, text)
        verb = "Would fix" if self.shows_diff else "Fixed"
        sys.stderr.write(f"{verb} {counted(count, 'fault')} in {counted(len(texts), 'file')}.\n")
        return count > 0

    def show(self, report: Report) -> int:
        """The exit status."""
        if self.baseline:
            from semacheck.project import baseline

            if self.updates_baseline and not report.failures:
                baseline.update(self.baseline, report)
            report = baseline.without_known(self.baseline, report)
        report_failures(report.failures)
        if self.style in ("json", "sarif", "github"):
            from importlib import import_module

            sys.stdout.write(import_module(f"semacheck.render.{self.style}_format").render(report))
        elif len(report.failures) >= len(report.files):
            pass
        elif self.style == "rich":
            from semacheck.render import terminal

            terminal.show(report, terminal.make_console(sys.stderr))
        else:
            from semacheck.render import plain

            sys.stderr.write(plain.render(report, self.inputs.options))
        if report.failures:
            return 2
        return int(report.error_count > 0 or (self.is_strict and bool(report.unchecked)))


def run(arguments: list[str]) -> int:
    check = Check(arguments)
    work = check.inputs.jobs()
    if (check.watches or check.fixes) and "-" in check.inputs.options.inputs:
        raise UsageError("--fix and --watch need files, not standard input")
    if check.shows_diff and all(os.path.isfile(job.path) for job in work):
        return int(check.fix(work))
    if check.fixes:
        check.fix(work)
    if check.watches:
        from semacheck.cli.watch import watch

        watch(check.inputs, check.report_on, check.show)
    return check.show(check.report_on(work))


def _with_progress(results: Iterator[_Result], total: int) -> list[_Result]:
    """The bar appears only once the run has turned out to be long."""
    found: list[_Result] = []
    deadline = time.monotonic() + _SECONDS_BEFORE_PROGRESS
    for result in results:
        found.append(result)
        if time.monotonic() > deadline and len(found) < total:
            from semacheck.render import terminal

            found += terminal.with_bar(results, len(found), total)
    return found

"""`semacheck check`."""

from __future__ import annotations

import os
import sys

from semacheck.cli.arguments import take_switch, take_value, take_worker_count
from semacheck.driver import jobs
from semacheck.driver.flags import read_flags
from semacheck.driver.frontend import read_standard_input
from semacheck.driver.jobs import Job
from semacheck.driver.languages import is_kernel_source
from semacheck.driver.options import Options
from semacheck.driver.report import Report, merge
from semacheck.errors import UsageError
from semacheck.render.columns import printable


def run(arguments: list[str]) -> int:
    style = take_value(arguments, "--format", ("rich", "clang", "json"))
    is_strict = take_switch(arguments, "--strict")
    workers = take_worker_count(arguments, jobs.core_count())
    options = read_flags(arguments, False)
    if not options.inputs:
        raise UsageError("no input files")
    flags = tuple(arguments)
    jobs.checker_for(flags)
    work = [job for path in options.inputs for job in _jobs_for(path, flags)]
    report = merge(list(jobs.in_parallel(jobs.run_job, work, workers, jobs.crashed)))
    _show(report, style or ("rich" if sys.stderr.isatty() else "clang"), options)
    if report.failures:
        return 2
    return int(report.error_count > 0 or (is_strict and bool(report.unchecked)))


def _jobs_for(path: str, flags: tuple[str, ...]) -> list[Job]:
    if path == "-":
        return [Job("<stdin>", flags, read_standard_input())]
    if not os.path.isdir(path):
        return [Job(path, flags)]
    found = [os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names]
    return [Job(file, flags) for file in sorted(found) if is_kernel_source(file)]


def _show(report: Report, style: str, options: Options) -> None:
    for reason in report.failures:
        sys.stderr.write(f"semacheck: error: {printable(reason)}\n")
    if style == "json":
        from semacheck.render import json_format

        sys.stdout.write(json_format.render(report))
    elif len(report.failures) >= len(report.files):
        return
    elif style == "rich":
        from semacheck.render import terminal

        terminal.show(report, terminal.make_console(sys.stderr))
    else:
        from semacheck.render import plain

        sys.stderr.write(plain.render(report, options))

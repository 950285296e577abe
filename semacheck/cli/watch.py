"""`--watch`: checks again whenever a file, a header or the settings change."""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Callable
from typing import Final, NoReturn

from semacheck.cli.inputs import Inputs, report_failures
from semacheck.driver import jobs
from semacheck.driver.jobs import Job
from semacheck.driver.report import Report
from semacheck.errors import UsageError
from semacheck.source.files import stamp_of

_PAUSE: Final = 0.2
_FILE_CLOCK_LAG: Final = 10_000_000  # In nanoseconds. Files get the time of the kernel's last tick.
_PAUSES_PER_WALK: Final = 5  # New files are looked for less often than changes.


def _current_jobs(inputs: Inputs) -> list[Job] | str:
    try:
        inputs.workspace = inputs.new_workspace()
        return inputs.jobs()
    except UsageError as error:
        return str(error)


def watch(
    inputs: Inputs, check: Callable[[list[Job]], Report], show: Callable[[Report], int]
) -> NoReturn:
    while True:
        gc.collect()
        jobs.checker_for.cache_clear()
        work = _current_jobs(inputs)
        started = time.time_ns() - _FILE_CLOCK_LAG
        watched = inputs.workspace.read_files + inputs.options.builtin_tables
        if sys.stderr.isatty():
            sys.stderr.write("\033[2J\033[H")
        if isinstance(work, str):
            report_failures([work])
        else:
            report = check(work)
            watched += [*report.files, *report.headers]
            show(report)
        sys.stdout.flush()
        stamps = [stamp_of(path) for path in watched]
        print("Watching for changes. Ctrl-C ends it.", file=sys.stderr, flush=True)
        pauses = 0
        # A file that was saved during the check counts as changed.
        is_stale = any(started < stamp[0] <= time.time_ns() for stamp in stamps)
        while not is_stale:
            time.sleep(_PAUSE)
            pauses += 1
            is_stale = stamps != [stamp_of(path) for path in watched]
            is_stale = is_stale or (
                pauses % _PAUSES_PER_WALK == 0 and _current_jobs(inputs) != work
            )

"""Spreads files over processes. A fault of the checker on one file leaves the others checked."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeVar

from semacheck.diagnostics.findings import Finding, Place, Region
from semacheck.driver.check import Checker
from semacheck.driver.flags import read_flags
from semacheck.driver.report import Report, Unchecked, merge
from semacheck.driver.stack import on_deep_stack
from semacheck.driver.unit import Source, Unit
from semacheck.errors import UsageError
from semacheck.source.files import MAX_FILE_BYTES, read_unsaved, stamp_of

Task = TypeVar("Task")
Result = TypeVar("Result")

_WARM_UP = "kernel void k(void) { int i = get_local_id(0) + __builtin_clz(1); }"


class Job(NamedTuple):
    path: str
    flags: tuple[str, ...]
    text: str | None = None  # If it doesn't come from `path`.
    is_found: bool = False  # In a folder, and not named by the user.
    unsaved: dict[str, str] | None = None  # Texts that stand in for files, by their real paths.


@lru_cache(maxsize=64)
def checker_for(flags: tuple[str, ...]) -> Checker:
    return Checker(read_flags(list(flags), False))


def programs_in(job: Job, text: str) -> tuple[list[tuple[Checker, Source]], list[Unchecked]]:
    """A file is one program, except that a Python file may hold any number."""
    unsaved = job.unsaved or {}
    if not job.path.endswith(".py"):
        return [(checker_for(job.flags), Source(job.path, text, unsaved))], []
    from semacheck.driver.python_kernels import kernels_in

    found = kernels_in(text)
    programs = [
        (checker_for((*job.flags, "-xcl", *flags)), Source(job.path, inner.text, unsaved, inner))
        for inner, flags in found.kernels
    ]
    return programs, [Unchecked(job.path, *entry) for entry in found.unchecked]


def examine(job: Job, text: str) -> tuple[list[Unit], Report]:
    programs, unchecked = programs_in(job, text)
    reports = [Report((job.path,), unchecked=tuple(unchecked))] if unchecked or not programs else []
    units: list[Unit] = []
    for checker, source in programs:
        own = checker.units(source)
        reports.append(checker.report(own))
        units += own
    return units, merge(reports)


def run_job(job: Job) -> Report | str:
    if job.text is None and stamp_of(job.path)[1] > MAX_FILE_BYTES:
        start = Region(1, 1, 1, 1)
        place = Place(job.path, 1, 1, (), start, (), (), 1, ("",), job.path)
        text = f"the file is larger than {MAX_FILE_BYTES >> 20} MiB"
        return Report(
            (job.path,), (), (Finding("fatal error", text, "", False, place, (), "", ()),)
        )
    return guarded(job, lambda text: examine(job, text)[1])


def guarded(job: Job, work: Callable[[str], Result]) -> Result | str:
    """What `work` makes of the job's text, or why it could not be done."""
    try:
        text = read_unsaved(job.path, job.unsaved or {}) if job.text is None else job.text
    except OSError as error:
        return f"cannot read '{job.path}': {error.strerror}"
    try:
        return on_deep_stack(lambda: work(text))
    except UsageError as error:
        return f"{job.path}: {error}"
    except Exception as error:
        if os.environ.get("SEMACHECK_DEBUG"):
            raise
        return crashed(job, repr(error))


def crashed(job: Job, how: str) -> str:
    return f"the checker failed on '{job.path}' ({how}); please report this"


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    run: Callable[[Task], Result],
    tasks: list[Task],
    workers: int,
    on_death: Callable[[Task, str], Result],
) -> Iterator[Result]:
    """The results in the order of the tasks."""
    if len(tasks) < 2 or not hasattr(os, "fork"):
        yield from map(run, tasks)
        return
    from semacheck.driver.workers import DIED, Workers

    pool, early, due = Workers(workers), dict[int, Result](), 0
    # A new process costs as much as several tests, so each takes its whole share at once.
    shares = [list(range(first, len(tasks), workers)) for first in range(min(workers, len(tasks)))]
    for index, result in pool.spread(shares):
        early[index] = on_death(tasks[index], "its process died") if result is DIED else result
        while due in early:
            yield early.pop(due)
            due += 1
    if pool.own_tasks:
        pool.work(lambda: pool.run_each(lambda index: run(tasks[index])))
    pool.close()


def run_jobs(work: list[Job], workers: int) -> Iterator[tuple[int, Report | str]]:
    """Each job's number and result, in any order."""
    if len(work) < 2 or not hasattr(os, "fork"):
        return enumerate(map(run_job, work))
    from semacheck.driver.sharing import check_all

    # This loads the tables that nearly every file needs, so that no forked process has to.
    run_job(Job("<none>.cl", ("-Wall", "-mcpu=gfx90a"), _WARM_UP))
    return check_all(work, workers)

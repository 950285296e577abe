"""Spreads files over processes. A fault of the checker on one file leaves the others checked."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple, TypeVar

from semacheck.driver.check import Checker
from semacheck.driver.flags import read_flags
from semacheck.driver.report import Report, failure
from semacheck.errors import UsageError
from semacheck.source.files import read_text

Task = TypeVar("Task")
Result = TypeVar("Result")

_FEWEST_FOR_WORKERS: Final = 4


class Job(NamedTuple):
    path: str
    flags: tuple[str, ...]
    text: str | None = None  # If it doesn't come from `path`.


@lru_cache(maxsize=64)
def checker_for(flags: tuple[str, ...]) -> Checker:
    return Checker(read_flags(list(flags), False))


def run_job(job: Job) -> Report:
    try:
        text = read_text(job.path) if job.text is None else job.text
    except OSError as error:
        return failure(job.path, f"cannot read '{job.path}': {error.strerror}")
    # A tree only grows until its run ends, so looking for garbage before that finds none.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return checker_for(job.flags).check(job.path, text)
    except UsageError as error:
        return failure(job.path, f"{job.path}: {error}")
    except Exception as error:
        return crashed(job, repr(error))
    finally:
        if was_collecting:
            gc.enable()


def crashed(job: Job, how: str) -> Report:
    return failure(job.path, f"the checker failed on '{job.path}' ({how}); please report this")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    run: Callable[[Task], Result],
    tasks: list[Task],
    workers: int,
    on_death: Callable[[Task, str], Result],
) -> Iterator[Result]:
    """The results in the order of the tasks."""
    if workers < 2 or len(tasks) < _FEWEST_FOR_WORKERS:
        return map(run, tasks)
    from semacheck.driver.workers import run_all

    return run_all(run, tasks, workers, on_death)

"""A pool of worker processes. It is a module of its own because its imports are slow."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def _end_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def run_all(
    run: Callable[[Task], Result],
    tasks: list[Task],
    workers: int,
    on_death: Callable[[Task, str], Result],
) -> Iterator[Result]:
    done = 0
    is_suspect = False
    while done < len(tasks):
        # A death breaks the whole pool. The first unfinished task then runs alone, to find the cause.
        batch = tasks[done : done + 1] if is_suspect else tasks[done:]
        pool = ProcessPoolExecutor(min(workers, len(batch)), initializer=_end_quietly_on_interrupt)
        try:
            for result in pool.map(run, batch):
                done += 1
                yield result
            is_suspect = False
        except BrokenProcessPool:
            if is_suspect:
                done += 1
                yield on_death(batch[0], "its process died")
            is_suspect = not is_suspect
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

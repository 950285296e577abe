"""A pool of worker processes. It is a module of its own because its imports are slow."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def run_all(
    run: Callable[[Task], Result],
    tasks: list[Task],
    workers: int,
    on_death: Callable[[Task, str], Result],
) -> Iterator[Result]:
    done = 0
    is_suspect = False
    while done < len(tasks):
        # A death breaks the whole pool. To find its cause, the next task then runs alone.
        batch = tasks[done : done + 1] if is_suspect else tasks[done:]
        pool = ProcessPoolExecutor(min(workers, len(batch)), initializer=_start_worker)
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

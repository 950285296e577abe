"""Runs work on a stack that holds the deepest nesting that the limits allow.

Compiled code has no `RecursionError`: it would overflow the usual stack and end the process.
"""

from __future__ import annotations

import _thread
import sys
from collections.abc import Callable
from typing import Final, TypeVar

Result = TypeVar("Result")

_STACK_BYTES: Final = 256 << 20  # Only what is touched takes memory.
_MAX_FRAMES: Final = 200_000
_THREAD: Final = _thread._local()


def on_deep_stack(work: Callable[[], Result]) -> Result:
    if getattr(_THREAD, "is_deep", False):
        return work()
    results: list[Result] = []
    errors: list[BaseException] = []
    running = _thread.allocate_lock()

    def run() -> None:
        _THREAD.is_deep = True
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        running.release()

    sys.setrecursionlimit(max(sys.getrecursionlimit(), _MAX_FRAMES))
    running.acquire()
    usual = _thread.stack_size(_STACK_BYTES)
    _thread.start_new_thread(run, ())
    _thread.stack_size(usual)
    running.acquire()
    if errors:
        raise errors[0]
    return results[0]

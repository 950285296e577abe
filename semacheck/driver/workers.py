"""Spreads numbered tasks over forked processes, which may fork in turn.

As in GNU make, a process may run one child of its own right, and takes a token from a shared pipe
for each further one. Results travel up through the parents. A child ends without freeing anything.
"""

from __future__ import annotations

import gc
import os
import pickle
import select
import signal
import struct
from collections.abc import Callable, Iterator
from typing import Any, Final, NoReturn

from semacheck.driver.stack import on_deep_stack

_HEADER: Final = struct.Struct("qq")  # A task's number, and the length of its pickled result.
_MOST_OBJECTS: Final = 300_000
_RETIRED: Final = -1  # In place of a task: the process leaves its other tasks to a new one.
_MOST_PER_BATCH: Final = 100
DIED: Final = None  # The result of a task whose process died.

Result = tuple[int, Any]


class _Child:
    def __init__(self, pid: int, tasks: list[int]) -> None:
        self.pid = pid
        self.unfinished = dict.fromkeys(tasks)
        self.received = b""


class Workers:
    def __init__(self, count: int) -> None:
        self.count = count
        self._tokens = os.pipe()
        os.set_blocking(self._tokens[0], False)
        os.write(self._tokens[1], b"+" * (count - 1))
        self._output = -1
        self.own_tasks: list[int] = []  # What this process was forked for.

    def batches(self, tasks: list[int]) -> list[list[int]]:
        """They get smaller toward the end, so that the processes finish together."""
        found: list[list[int]] = []
        while tasks:
            size = min(len(tasks) // (2 * self.count) + 1, _MOST_PER_BATCH)
            found.append(tasks[:size])
            tasks = tasks[size:]
        return found

    def spread(self, groups: list[list[int]]) -> Iterator[Result]:
        """Gives all the results in the parent. In a child it gives none, and sets `own_tasks`."""
        return ((task, pickle.loads(payload)) for task, payload in self._gather(groups))

    def split(self, groups: list[list[int]]) -> None:
        """A child goes on as one process for each group, whose results it only passes on."""
        for task, payload in self._gather(groups):
            self._write(task, payload)
        if not self.own_tasks:
            os._exit(0)

    def _gather(self, groups: list[list[int]]) -> Iterator[tuple[int, bytes]]:
        waiting, self.own_tasks = groups[::-1], []
        children: dict[int, _Child] = {}
        try:
            while waiting or children:
                if waiting and (not children or self._take_token()):
                    tasks = waiting.pop()
                    reading, writing = os.pipe()
                    if not (pid := os.fork()):
                        self._become_child([reading, *children], writing, tasks)
                        children = {}
                        return
                    os.close(writing)
                    children[reading] = _Child(pid, tasks)
                    continue
                for ready in select.select([*children, *self._tokens[: bool(waiting)]], [], [])[0]:
                    if ready in children:
                        yield from self._listen(ready, children, waiting)
        finally:
            for child in children.values():
                os.kill(child.pid, signal.SIGKILL)

    def _take_token(self) -> bool:
        try:
            return bool(os.read(self._tokens[0], 1))
        except BlockingIOError:
            return False

    def _become_child(self, inherited: list[int], output: int, tasks: list[int]) -> None:
        for descriptor in inherited + [self._output] * (self._output >= 0):
            os.close(descriptor)
        self._output, self.own_tasks = output, tasks

    def _listen(
        self, pipe: int, children: dict[int, _Child], waiting: list[list[int]]
    ) -> Iterator[tuple[int, bytes]]:
        child, data = children[pipe], os.read(pipe, 1 << 20)
        child.received += data
        while len(child.received) >= _HEADER.size:
            task, length = _HEADER.unpack_from(child.received)
            end = _HEADER.size + length
            if len(child.received) < end:
                break
            payload, child.received = child.received[_HEADER.size : end], child.received[end:]
            if task == _RETIRED:
                waiting += [list(child.unfinished)]
                child.unfinished.clear()
            else:
                del child.unfinished[task]
                yield task, payload
        if not data:
            os.close(pipe)
            os.waitpid(children.pop(pipe).pid, 0)
            if children:
                os.write(self._tokens[1], b"+")
            if child.unfinished:  # The first is to blame, and the others get a new process.
                first, *others = child.unfinished
                waiting += [others] if others else []
                yield first, pickle.dumps(DIED)

    def send(self, result: Result) -> None:
        self._write(result[0], pickle.dumps(result[1]))

    def _write(self, task: int, payload: bytes) -> None:
        with open(self._output, "wb", closefd=False) as stream:
            stream.write(_HEADER.pack(task, len(payload)) + payload)

    def work(self, run: Callable[[], object]) -> NoReturn:
        """All that a child does. If it fails, or its parent is gone, it just ends."""

        def run_and_end() -> None:
            try:
                run()
            finally:
                os._exit(0)  # In this thread, since a further child has no other.

        try:
            on_deep_stack(run_and_end)
        finally:
            os._exit(0)

    def run_each(self, run: Callable[[int], object]) -> None:
        for task in self.own_tasks:
            self.send((task, run(task)))
            # A new process costs less than collecting this much garbage.
            if gc.get_count()[0] > _MOST_OBJECTS and task != self.own_tasks[-1]:
                self.send((_RETIRED, None))
                return

    def close(self) -> None:
        for descriptor in self._tokens:
            os.close(descriptor)

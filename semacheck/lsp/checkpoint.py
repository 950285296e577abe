"""A process that has read a file's leading includes, and waits there.

It forks for each request, and the child reads the rest of the file. So the state after the headers
is saved with no code to copy it, nothing piles up, and a stale or crashed check is just a child.
"""

from __future__ import annotations

import gc
import os
import pickle
import select
import signal
import sys
from typing import Any, NoReturn

from semacheck.driver import jobs
from semacheck.driver.check import report_of
from semacheck.driver.jobs import Job
from semacheck.driver.report import Report
from semacheck.driver.stack import on_deep_stack
from semacheck.driver.unit import Source, Unit
from semacheck.lsp import queries
from semacheck.lsp.messages import LENGTH_BYTES, Answer, Request, Start, framed

_INPUT, _OUTPUT = 0, 1


def _read(count: int) -> bytes:
    """With no buffer, so that `select` sees all that is waiting."""
    data = b""
    while len(data) < count:
        data += os.read(_INPUT, count - len(data)) or os._exit(0)
    return data


def _receive() -> Any:
    return pickle.loads(_read(int.from_bytes(_read(LENGTH_BYTES))))


def _write(descriptor: int, data: bytes) -> None:
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(data)


class _Checkpoint:
    def __init__(self, start: Start) -> None:
        self._start = start
        self._unit: Unit | None = None
        self._request: Request | None = None  # Only a child has one.
        self._output = _OUTPUT

    def run(self) -> NoReturn:
        start = self._start
        job = Job(start.path, start.flags, "")
        result = jobs.guarded(job, lambda _: self._answer(job))
        request = self._request or Request(0, "", start.targets)
        failed = Answer(request.number, request.targets, None, str(result))
        _write(self._output, framed(failed if isinstance(result, str) else result))
        os._exit(0)

    def _answer(self, job: Job) -> Answer:
        start = self._start
        if start.preamble is None:
            request = self._wait()
            job = job._replace(unsaved=request.unsaved)
            value = (
                (jobs.examine(job, request.text)[1], set[int]())
                if request.kind == "check"
                else None
            )
            return Answer(request.number, request.targets, value)
        checker = jobs.checker_for(start.flags)
        targets = [target for target in checker.targets if target.name in start.targets]
        source = Source(start.path, start.preamble, start.unsaved)
        unit = self._unit = Unit(checker.options, checker.builtins, targets, source)
        unit.pp.more_text = lambda: self._wait().text
        unit.run()
        request = self._request or self._wait()  # The preamble may have ended the run.
        names = tuple(target.name for target in unit.group.members)
        if request.kind == "check":
            report: Report = report_of(unit, False)
            return Answer(request.number, names, (report, queries.inactive_lines(unit)))
        query = getattr(queries, request.kind)
        return Answer(request.number, names, query(unit, request.line, request.column))

    def _wait(self) -> Request:
        """Returns only in a child."""
        unit = self._unit
        names = self._start.targets if unit is None else [one.name for one in unit.group.members]
        is_reusable = unit is None or not unit.diags.is_stopped
        headers = () if unit is None else tuple(unit.pp.header_paths)
        _write(_OUTPUT, framed(Answer(0, tuple(names), (headers, is_reusable))))
        while True:
            request: Request = _receive()
            if not request.kind:
                continue
            reading, self._output = os.pipe()
            child = os.fork()
            if child == 0:
                return self._take(request)
            os.close(self._output)
            self._relay(request, child, reading)

    def _take(self, request: Request) -> Request:
        self._request, unit = request, self._unit
        if unit is not None:
            unit.group.members = [one for one in unit.group.members if one.name in request.targets]
            unit.source.text = request.text
            unit.source.unsaved = unit.pp.unsaved = request.unsaved or {}
        return request

    def _relay(self, request: Request, child: int, reading: int) -> None:
        """Any new message means that the child's answer is no longer wanted."""
        with open(reading, "rb") as stream:
            is_wanted = _INPUT not in select.select([_INPUT, reading], [], [])[0]
            size = stream.read(LENGTH_BYTES) if is_wanted else b""
            data = stream.read(int.from_bytes(size))
        if is_wanted:
            reason = jobs.crashed(Job(self._start.path, ()), "its process died")
            died = framed(Answer(request.number, request.targets, None, reason))
            _write(_OUTPUT, size + data if data and len(data) == int.from_bytes(size) else died)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


if __name__ == "__main__":
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.stdout = sys.stderr
    on_deep_stack(_Checkpoint(_receive()).run)  # A child has only the thread that forked it.

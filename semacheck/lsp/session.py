"""The checkpoints of one open file: one for each set of targets that read its headers alike."""

from __future__ import annotations

import asyncio
import contextlib
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from typing import Any, Final

import semacheck
from semacheck.driver import jobs
from semacheck.driver.languages import language_of
from semacheck.errors import UsageError
from semacheck.lsp.messages import LENGTH_BYTES, Answer, Request, Start, framed
from semacheck.source.embedding import in_raw_strings
from semacheck.source.files import stamp_of
from semacheck.source.preamble import leading_directives

_LAUNCHER: Final = (
    f"import runpy, sys; sys.path.append({os.path.dirname(semacheck.FOLDER)!r}); "
    "runpy.run_module('semacheck.lsp.checkpoint', run_name='__main__')"
)


def preamble_of(text: str) -> str:
    spans = leading_directives(text)
    return text[: spans[-1][1]] if spans else ""


def _version_of(path: str, unsaved: dict[str, str]) -> object:
    return unsaved[path] if path in unsaved else stamp_of(path)


class _Checkpoint:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._awaited: dict[int, asyncio.Future[Answer]] = {}
        self._count = 0
        self._reader = asyncio.create_task(self._read())
        self.targets: tuple[str, ...] = ()
        self.headers: dict[str, object] = {}
        self.is_reusable = False

    async def _read(self) -> None:
        stream = self._process.stdout
        with contextlib.suppress(asyncio.IncompleteReadError):
            while stream is not None:
                size = int.from_bytes(await stream.readexactly(LENGTH_BYTES))
                answer: Answer = pickle.loads(await stream.readexactly(size))
                if (future := self._awaited.pop(answer.number, None)) and not future.done():
                    future.set_result(answer)
        await self._process.wait()

    def _send(self, message: Start | Request) -> None:
        if self._process.stdin is not None and not self._reader.done():
            self._process.stdin.write(framed(message))

    async def _exchange(self, number: int, message: Start | Request) -> Answer:
        future = self._awaited[number] = asyncio.Future[Answer]()
        self._send(message)
        try:
            either: list[asyncio.Future[Any]] = [future, self._reader]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            if self._awaited.pop(number, None):
                self._send(Request(0, ""))
        if not future.done() or future.result().failure:
            raise UsageError(future.result().failure if future.done() else "the checker died")
        return future.result()

    async def begin(self, start: Start) -> None:
        answer = await self._exchange(0, start)
        self.targets, (headers, self.is_reusable) = answer.targets, answer.value
        self.headers = {p: _version_of(p, start.unsaved) for p in map(os.path.realpath, headers)}

    def is_current(self, unsaved: dict[str, str]) -> bool:
        is_same = all(_version_of(path, unsaved) == then for path, then in self.headers.items())
        return is_same and self.is_reusable and not self._reader.done()

    async def ask(self, request: Request, wants_all: bool) -> list[Any]:
        """The rest of the file may tell its targets apart, and then takes several runs."""
        values: list[Any] = []
        pending = self.targets
        while pending and (wants_all or not any(values)):
            self._count += 1
            answer = await self._exchange(
                self._count, request._replace(number=self._count, targets=pending)
            )
            values.append(answer.value)
            pending = tuple(name for name in pending if name not in answer.targets)
        return values

    def close(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)


class Session:
    def __init__(self, path: str) -> None:
        self._path = path
        self._lock = asyncio.Lock()
        self._checkpoints: list[_Checkpoint] = []
        self._basis: object = None
        self._starting: asyncio.Task[None] | None = None

    async def ask(self, request: Request, flags: tuple[str, ...]) -> list[Any]:
        """The value of each run for a check, and the first that says anything for a query."""
        async with self._lock:
            await self._prepare(request, flags)
            if request.kind == "check":
                asked = [one.ask(request, True) for one in self._checkpoints]
                return [value for values in await asyncio.gather(*asked) for value in values]
            for checkpoint in self._checkpoints:
                if values := [*filter(None, await checkpoint.ask(request, False))]:
                    return values
            return []

    async def _prepare(self, request: Request, flags: tuple[str, ...]) -> None:
        text, unsaved = request.text, request.unsaved or {}
        is_embedded = self._path.endswith(".py") or in_raw_strings(text) is not None
        if not (is_embedded or jobs.checker_for(flags).options.input_language):
            flags += (f"-x{language_of(self._path, text)}",)  # The preamble alone may not tell.
        basis = (flags, None if is_embedded else preamble_of(text))
        for _ in range(2):  # Headers that were being read already may have changed meanwhile.
            starting = self._starting
            is_busy = starting is not None and not starting.done()
            is_fresh = bool(self._checkpoints) and all(
                c.is_current(unsaved) for c in self._checkpoints
            )
            if starting is None or basis != self._basis or not (is_busy or is_fresh):
                self.close()
                start = Start(self._path, flags, (), basis[1], unsaved)
                self._basis, is_busy = basis, False
                starting = self._starting = asyncio.create_task(self._start(start))
            await asyncio.shield(starting)  # An edit below the includes doesn't stop this.
            if not is_busy:
                return

    async def _start(self, start: Start) -> None:
        pending = tuple(target.name for target in jobs.checker_for(start.flags).targets)
        while pending:
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-P",
                "-c",
                _LAUNCHER,
                stdin=PIPE,
                stdout=PIPE,
                start_new_session=True,
            )
            checkpoint = _Checkpoint(process)
            self._checkpoints.append(checkpoint)
            await checkpoint.begin(start._replace(targets=pending))
            pending = tuple(name for name in pending if name not in checkpoint.targets)

    def close(self) -> None:
        if self._starting is not None:
            self._starting.cancel()
        self.stop_processes()
        self._checkpoints, self._starting = [], None

    def stop_processes(self) -> None:
        for checkpoint in self._checkpoints:
            checkpoint.close()

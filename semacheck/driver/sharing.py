"""Checks many files at once, and reads the includes that they start with only once.

Files with the same flags and the same first directives form a tree. A process reads what a branch
has in common, and then forks for each way on, so the state after those headers is never copied.
Where the files differ in the value of a `-D` macro, it forks only once that makes a difference.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Final

from semacheck.driver import coverage, jobs
from semacheck.driver.check import report_of
from semacheck.driver.jobs import Job
from semacheck.driver.languages import language_of
from semacheck.driver.report import Report
from semacheck.driver.unit import Source, Unit
from semacheck.driver.workers import DIED, Workers
from semacheck.source.embedding import Embedding
from semacheck.source.files import read_text, stamp_of
from semacheck.source.open_values import OpenValue, Question
from semacheck.source.preamble import leading_directives

_LARGEST_SHARED: Final = 4 << 20
_OWN_TO_A_FILE: Final = ("__LINE__", "__FILE", "line ", "pragma")


@cache
def _without_values(flags: tuple[str, ...]) -> tuple[tuple[str, ...], dict[str, str]]:
    """The flags without the values of plain macros, in which files may differ, and those values."""
    found = [re.fullmatch(r"-D(?!cl_|FP_)([A-Za-z]\w*)=(\w+)", flag, re.ASCII) for flag in flags]
    words = Counter(re.findall(r"\w+", " ".join(jobs.checker_for(flags).options.macro_lines)))
    values = {one[1]: one[2] for one in found if one and words[one[1]] == 1}
    names = [
        one[1] if one and one[1] in values else flag for one, flag in zip(found, flags, strict=True)
    ]
    return tuple(names), values


class _File:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.text = ""
        self.spans: list[tuple[int, int]] = []
        self.pending = tuple(target.name for target in jobs.checker_for(job.flags).targets)
        self.reports: list[Report] = []
        self.flags, self.values = _without_values(job.flags)
        is_plain = job.text is None and not job.unsaved and not job.path.endswith(".py")
        if is_plain and stamp_of(job.path)[1] < _LARGEST_SHARED and os.access(job.path, os.R_OK):
            self.text = read_text(job.path) if os.path.isfile(job.path) else ""
            self.spans = leading_directives(self.text)
        self.lines = [self.text[begin:end] for begin, end in self.spans]
        if any(word in line for line in self.lines for word in _OWN_TO_A_FILE):
            self.lines = []
        self.language = language_of(job.path, self.text) if self.lines else ""

    def step_end(self, done: int) -> int:
        """How many directives there are up to the next `#include`, or 0."""
        ahead = [
            index for index in range(done, len(self.lines)) if "include" in self.lines[index][:20]
        ]
        return ahead[0] + 1 if ahead else 0

    def key(self, done: int) -> object:
        """The same for files that can take the next step together."""
        job, step = self.job, tuple(self.lines[done : self.step_end(done)])
        return (
            (self.flags, os.path.dirname(job.path), self.language, self.pending, step)
            if step
            else self
        )


class _Tree:
    def __init__(self, files: list[_File], workers: Workers) -> None:
        self._files = files
        self._workers = workers
        self._done = 0  # The directives that this process has read.
        self._is_whole = False

    def groups(self, tasks: list[int], key: Callable[[_File], object]) -> list[list[int]]:
        """The largest first, since it will take the longest."""
        groups: dict[object, list[int]] = {}
        for task in tasks:
            groups.setdefault(key(self._files[task]), []).append(task)
        return sorted(groups.values(), key=len, reverse=True)

    def grow(self) -> None:
        first = self._files[self._workers.own_tasks[0]]
        checker = jobs.checker_for(first.job.flags)
        targets = [target for target in checker.targets if target.name in first.pending]
        source = Source(first.job.path, "", {})
        source.language = first.language
        unit = Unit(checker.options, checker.builtins, targets, source)
        unit.pp.more_text = lambda: self._more_text(unit)
        others = [self._files[task].values for task in self._workers.own_tasks]
        unsettled = [name for name in first.values if len({values[name] for values in others}) > 1]
        unit.leave_open({name: OpenValue(partial(self._narrow, name)) for name in unsettled})
        unit.run()
        if self._is_whole and not unit.pp.has_named_main_file:
            self._workers.send((self._workers.own_tasks[0], report_of(unit)))
        else:
            self.run_alone()

    def run_alone(self) -> None:
        self._workers.run_each(lambda task: jobs.run_job(self._files[task].job))

    def _branch(self, key: Callable[[_File], object]) -> _File:
        """Goes on in one process for each key, and gives a file of this one's."""
        workers = self._workers
        groups = self.groups(workers.own_tasks, key)
        if len(groups) > 1:
            workers.split(groups)
        return self._files[workers.own_tasks[0]]

    def _narrow(self, macro: str, question: Question) -> list[str]:
        self._branch(lambda file: question(file.values[macro]))
        return sorted({self._files[task].values[macro] for task in self._workers.own_tasks})

    def _more_text(self, unit: Unit) -> str:
        coverage.locate_functions(unit)
        workers, file = self._workers, self._branch(lambda file: file.key(self._done))
        if len(workers.own_tasks) > 1:
            self._done = file.step_end(self._done)
            unit.pp.more_text = lambda: self._more_text(unit)
            return "".join(file.lines[: self._done])
        for macro in unit.pp.open_macros.values():
            macro.value.settle()
        # The shared directives stand elsewhere in this file than in the text that was read.
        embedding = Embedding(file.text)
        for begin, end in file.spans[: self._done]:
            embedding.add(begin, end)
        embedding.add(file.spans[self._done - 1][1] if self._done else 0, len(file.text))
        main = unit.pp.main_file
        main.name, main.embedding = file.job.path, embedding
        unit.source, self._is_whole = Source(file.job.path, file.text, {}), True
        unit.options = jobs.checker_for(file.job.flags).options
        return embedding.text


def check_all(work: list[Job], count: int) -> Iterator[tuple[int, Report | str]]:
    """Each job's number and result, as they come."""
    files, workers = [_File(job) for job in work], Workers(count)
    tree, tasks = _Tree(files, workers), list(range(len(work)))
    while tasks:  # Targets that headers tell apart take a further round.
        groups = tree.groups(tasks, lambda file: file.key(0))
        alone = sorted(group[0] for group in groups if len(group) == 1)
        shared = [group for group in groups if len(group) > 1]
        tasks, alone_set = [], set(alone)
        for task, result in workers.spread(shared + workers.batches(alone)):
            file = files[task]
            if result is DIED or isinstance(result, str):
                yield task, result or jobs.crashed(file.job, "its process died")
            elif task in alone_set or set(result.targets) - set(file.pending):
                yield task, result
            else:
                file.reports.append(result)
                file.pending = tuple(name for name in file.pending if name not in result.targets)
                if file.pending and result.targets:
                    tasks.append(task)
                else:
                    yield task, jobs.checker_for(file.job.flags).combined(file.reports)
        if workers.own_tasks:
            workers.work(tree.run_alone if workers.own_tasks[0] in alone else tree.grow)
    workers.close()

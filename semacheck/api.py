"""The Python API. docs/api.md describes it."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from semacheck.diagnostics.findings import Finding
from semacheck.driver import jobs
from semacheck.driver.report import Unchecked
from semacheck.driver.stack import on_deep_stack
from semacheck.driver.unit import Unit
from semacheck.errors import UsageError
from semacheck.project.paths import read_or_fail
from semacheck.project.workspace import Workspace
from semacheck.source.files import decode, encode
from semacheck.tree.declarations import Decl, Function, Variable
from semacheck.tree.expressions import Node, descendants


@dataclass(frozen=True)
class Diagnostic:
    """`file` is empty, and `line` and `column` are 0, for one that has no place."""

    file: str
    line: int
    column: int
    severity: str  # "error", "warning" or "note".
    message: str
    flag: str | None
    targets: tuple[str, ...]
    notes: tuple[Diagnostic, ...]
    help: str | None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"


class Tree:
    """The typed AST, as `targets` see the file."""

    def __init__(self, unit: Unit) -> None:
        self._sources = sources = unit.sources
        self.targets = tuple(target.name for target in unit.group.members)
        self.functions: list[Function] = unit.sema.functions
        self.variables: list[Variable] = [
            one for one in unit.sema.variables if not sources.is_in_system_header(one.loc)
        ]

    def walk(self, function: Function) -> Iterator[Node]:
        """The statements and expressions of a function, each before its parts."""
        return iter([] if function.body is None else descendants(function.body))

    def position(self, part: Node | Decl) -> tuple[str, int, int]:
        """The file, line and column where a node starts, or where a declaration has its name."""
        return self._sources.position(part.loc if isinstance(part, Decl) else part.begin)


@dataclass(frozen=True)
class Result:
    diagnostics: tuple[Diagnostic, ...]
    unchecked: tuple[Unchecked, ...]
    coverage: dict[str, int]
    trees: tuple[Tree, ...]  # One for each set of targets that see the same code.

    @property
    def ok(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)


def _diagnostic(finding: Finding) -> Diagnostic:
    file, line, column = ("", 0, 0) if finding.place is None else finding.place[:3]
    return Diagnostic(
        file,
        line,
        column,
        "error" if finding.is_error else finding.severity,
        finding.message,
        finding.flag or None,
        finding.targets,
        tuple(map(_diagnostic, finding.notes)),
        finding.help or None,
    )


def _check(
    path: str, text: str, is_isolated: bool, targets: Sequence[str], flags: Sequence[str]
) -> Result:
    if isinstance(targets, str) or isinstance(flags, str):
        raise UsageError("'targets' and 'flags' take a list of strings")
    words = [*(f"--offload-arch={target}" for target in targets), *flags]
    all_flags = Workspace(words, is_isolated=is_isolated).flags_for(path)
    was_collecting = gc.isenabled()
    gc.disable()  # A tree only grows until its run ends, so there is no garbage to find.
    try:
        units, report = on_deep_stack(lambda: jobs.examine(jobs.Job(path, all_flags), text))
    finally:
        if was_collecting:
            gc.enable()
    diagnostics = tuple(map(_diagnostic, report.findings))
    return Result(diagnostics, report.unchecked, report.coverage(), tuple(map(Tree, units)))


def check_string(
    source: str, name: str = "<string>", *, targets: Sequence[str] = (), flags: Sequence[str] = ()
) -> Result:
    """Check source text. No settings file applies. The suffix of `name` may pick the language."""
    return _check(name, decode(encode(source)), True, targets, flags)


def check_file(
    path: str | os.PathLike[str], *, targets: Sequence[str] = (), flags: Sequence[str] = ()
) -> Result:
    """Check a file, with its project's settings, as `semacheck check` would."""
    return _check(os.fspath(path), read_or_fail(os.fspath(path)), False, targets, flags)

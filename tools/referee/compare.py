"""Run one `-cc1` command line through clang and through the checker, and compare."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

CLANG = shlex.split(os.environ.get("CLANG", "clang-22"))
CHECKER = shlex.split(os.environ.get("SEMACHECK", "semacheck"))

# Clang reports missing target features only while it generates IR, so -fsyntax-only won't do.
COMMON = [
    "-cc1",
    "-triple",
    "amdgcn-amd-amdhsa",
    "-emit-llvm-only",
    "-disable-llvm-passes",
    "-fno-caret-diagnostics",
]
OPENCL_LIBRARY = ["-finclude-default-header", "-fdeclare-opencl-builtins"]

_LINE = re.compile(r"^(.+?):(\d+):(\d+): (fatal error|error|warning|note): (.*)$", re.MULTILINE)
# The checker's one intended difference from clang 22 on targets other than gfx908.
_NO_RETURN_FEATURE = "|atomic-fadd-no-rtn-insts"


class Diagnostic(NamedTuple):
    file: str
    line: int
    column: int
    severity: str
    message: str

    @property
    def is_error(self) -> bool:
        return self.severity.endswith("error")

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"


class Case(NamedTuple):
    folder: Path
    arguments: list[str]


class Result(NamedTuple):
    case: Case
    wanted: list[Diagnostic]
    got: list[Diagnostic] | None  # None: the checker crashed, hung or refused the command line


def diagnose(program: list[str], case: Case, common: list[str] = COMMON) -> list[Diagnostic] | None:
    """The diagnostics that `program` prints, or None where it gave no proper answer."""
    try:
        run = subprocess.run(
            program + common + case.arguments,
            cwd=case.folder,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=50,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = [
        Diagnostic(
            os.path.normpath(file),
            int(line),
            int(column),
            severity,
            message.replace(_NO_RETURN_FEATURE, ""),
        )
        for file, line, column, severity, message in _LINE.findall(run.stderr)
    ]
    if run.returncode != int(any(d.is_error for d in found)) or "Traceback" in run.stderr:
        return None
    # Notes that point into a tool's own headers can't agree, and are left out.
    return [
        d
        for d in found
        if d.severity != "note" or (not os.path.isabs(d.file) and (case.folder / d.file).exists())
    ]


def run_both(cases: Iterable[Case]) -> Iterator[Result]:
    """A result for each case on which clang itself gives a proper answer."""

    def run(case: Case) -> Result | None:
        wanted = diagnose(CLANG, case)
        return None if wanted is None else Result(case, wanted, diagnose(CHECKER, case))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from filter(None, pool.map(run, cases))


@dataclass
class Agreement:
    """Diagnostics that both printed, as a share of those that either printed."""

    show: Callable[[str], None]
    same: int = 0
    different: int = 0
    cases: Counter[str] = field(default_factory=Counter)

    def add(self, result: Result) -> None:
        wanted, got = Counter(result.wanted), Counter(result.got or [])
        self.same += (wanted & got).total()
        self.different += (wanted - got).total() + (got - wanted).total()
        state = "failed" if result.got is None else "equal" if wanted == got else "unequal"
        self.cases[state] += 1
        if state != "equal":
            self.show(f"{state}: {shlex.join(result.case.arguments)}")
            for sign, lines in (("missing", wanted - got), ("extra  ", got - wanted)):
                for diagnostic in lines:
                    self.show(f"  {sign} {diagnostic}")

    @property
    def percent(self) -> float:
        return 100 * self.same / max(1, self.same + self.different)

    def __str__(self) -> str:
        return (
            f"{self.percent:.2f}% of {self.same + self.different} diagnostics agree; "
            f"{self.cases['equal']}/{self.cases.total()} runs equal, {self.cases['failed']} failed"
        )

"""A check of our own, which clang doesn't have, and the program that it looks at."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Final

from semacheck.analysis.barriers import Barriers
from semacheck.analysis.emitted import Program
from semacheck.analysis.execution import Frame, Optimiser
from semacheck.analysis.flows import Flows
from semacheck.analysis.uniformity import Uniformity
from semacheck.diagnostics.engine import Diagnostic
from semacheck.diagnostics.message import ADJUSTABLE, IGNORED, NOTE, Message
from semacheck.preprocess.preprocessor import Preprocessor
from semacheck.sema.context import Sema
from semacheck.targets.gpus import Target
from semacheck.tree.declarations import Function

_SILENCER: Final = r"(?://|/\*).*\bsemacheck: *ignore +((?:-W[\w-]+[ ,]*)+)"
_NOTE: Final = Message(NOTE, "%0")

Launches = dict[tuple[str, int, int], set[str]]  # The kernels that each place launches.


class Subject:
    """A parsed file, and the analyses of it that have been asked for so far."""

    def __init__(
        self, pp: Preprocessor, s: Sema, program: Program, host_launches: Callable[[], Launches]
    ) -> None:
        self.pp = pp
        self.s = s
        self.sources = s.sources
        self.program = program
        self.host_launches = host_launches
        self.flows = Flows(s.functions)
        self.uniformity = Uniformity(self.flows)
        self._barriers: Barriers | None = None
        self._optimisers: dict[int, Optimiser] = {}
        self._said: dict[tuple[int, str], Diagnostic] = {}

    @property
    def barriers(self) -> Barriers:
        if self._barriers is None:
            self._barriers = Barriers(self.uniformity)
        return self._barriers

    def emitted(self) -> list[Function]:
        return self.program.reached_from([one for one in self.s.functions if one.is_external])

    def frames(self, root: Function, wave_size: int) -> list[Frame]:
        if wave_size not in self._optimisers:
            self._optimisers[wave_size] = Optimiser(self.flows, wave_size)
        flow = self.flows.flow(root) if root in self.flows.traits else None
        return [] if flow is None else self._optimisers[wave_size].frames_from(flow)

    def start_over(self) -> None:
        self._said = {}

    def report(self, rule: Rule, loc: int, text: str) -> Diagnostic:
        """The instances of a template, and the callers of a helper, share one report."""
        diags = self.s.diags
        earlier = self._said.get((loc, text))
        if earlier is not None or self._is_silenced(rule, loc):
            silent = Diagnostic(rule.message, IGNORED, loc, "")
            silent.functions = silent.functions if earlier is None else earlier.functions
            return silent
        self._said[loc, text] = diags.report(loc, rule.message, text)
        return self._said[loc, text]

    def _is_silenced(self, rule: Rule, loc: int) -> bool:
        """By a comment on the line, or alone on the line before, in the file or in a macro."""
        sources = self.sources
        for place in {sources.outermost(loc), sources.in_file(loc), sources.spelling(loc)}:
            file, line = sources.file_of(place), sources.line_of(place)
            before = file.line_text(line - 1).strip() if line > 1 else ""
            for text in (file.line_text(line), before if before.startswith("/") else ""):
                found = re.search(_SILENCER, text) if "semacheck:" in text else None
                if found and f"-W{rule.flag}" in re.split("[ ,]+", found[1]):
                    return True
        return False


def add_note(diagnostic: Diagnostic, loc: int, text: str) -> Diagnostic:
    diagnostic.notes.append(Diagnostic(_NOTE, NOTE, loc, text))
    return diagnostic.notes[-1]


def no_question(target: Target) -> object:
    return None


class Rule:
    """`severity` is its default, and one that is `IGNORED` comes with -Wall.

    `check` runs once for each answer that the targets give to `question`. `bad` and `good` are
    whole files, which are checked with `flags`.
    """

    def __init__(
        self,
        flag: str,
        severity: int,
        check: Callable[[Subject, Target], None],
        *,
        question: Callable[[Target], object] = no_question,
        explanation: str,
        bad: str,
        good: str,
        flags: str = "",
    ) -> None:
        self.flag = flag
        self.message = Message(severity, "%0", flag, ADJUSTABLE)
        self.check = check
        self.question = question
        self.explanation = explanation.strip()
        self.bad = bad.lstrip("\n")
        self.good = good.lstrip("\n")
        self.flags = flags

    @property
    def language(self) -> str:
        return "hip" if "__global__" in self.bad else "cl"

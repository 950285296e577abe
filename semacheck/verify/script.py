"""The `RUN:`, `REQUIRES:`, `UNSUPPORTED:` and `XFAIL:` lines of a test file."""

from __future__ import annotations

import os
import re
from typing import Any, NamedTuple

from semacheck.errors import UsageError

FEATURES = frozenset(["amdgpu-registered-target", "semacheck", "target=amdgcn-amd-amdhsa"])

_SHELL_MARKS = frozenset("|&;<>'\"\\")
_KEYWORD = re.compile(r"\b(RUN|REQUIRES|UNSUPPORTED|XFAIL):(.*)|\bEND\.")


class Command(NamedTuple):
    """A pipeline: `words` runs first, and its output goes to the programs in `readers`."""

    line: int
    words: list[str]
    readers: list[str]
    input_file: str


class Script:
    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._lines: dict[str, list[tuple[int, str]]] = {}
        for number, line in enumerate(text.split("\n"), 1):
            if found := _KEYWORD.search(line):
                if found[1] is None:
                    break
                earlier = self._lines.setdefault(found[1], [])
                if earlier and earlier[-1][1].endswith("\\"):
                    earlier[-1] = (earlier[-1][0], f"{earlier[-1][1][:-1]} {found[2].strip()}")
                else:
                    earlier.append((number, found[2].strip()))

    def _conditions(self, keyword: str) -> dict[str, bool]:
        results: dict[str, bool] = {}
        for number, line in self._lines.get(keyword, []):
            from lit.BooleanExpression import BooleanExpression  # It takes as long as ten tests.

            for condition in filter(None, [part.strip() for part in line.split(",")]):
                try:
                    results[condition] = condition == "*" or BooleanExpression.evaluate(
                        condition, FEATURES
                    )
                except ValueError as error:
                    raise UsageError(f"line {number}: {' '.join(str(error).split())}") from None
        return results

    def why_unsupported(self) -> str:
        reasons = [
            f"requires {c}" for c, holds in self._conditions("REQUIRES").items() if not holds
        ]
        reasons += [
            f"unsupported on {c}" for c, holds in self._conditions("UNSUPPORTED").items() if holds
        ]
        return ", ".join(reasons)

    def is_expected_to_fail(self) -> bool:
        return any(self._conditions("XFAIL").values())

    def commands(self) -> list[Command]:
        lines = self._lines.get("RUN")
        if not lines:
            raise UsageError("the test has no 'RUN:' line")
        if lines[-1][1].endswith("\\"):
            raise UsageError(f"line {lines[-1][0]}: the 'RUN:' line ends in a backslash")
        return [command for number, line in lines if line for command in self._parsed(number, line)]

    def _parsed(self, number: int, line: str) -> list[Command]:
        if _SHELL_MARKS.isdisjoint(line):
            return [Command(number, [self._substituted(word) for word in line.split()], [], "")]
        from lit.ShUtil import ShParser

        try:
            return self._flattened(number, ShParser(line).parse())
        except ValueError as error:
            raise UsageError(f"line {number}: {error}") from None

    def _flattened(self, number: int, parsed: Any) -> list[Command]:
        if hasattr(parsed, "commands"):
            first, *readers = parsed.commands
            inputs = [
                self._substituted(file) for operator, file in first.redirects if operator == ("<",)
            ]
            words = [self._substituted(word) for word in first.args]
            return [Command(number, words, [str(r.args[0]) for r in readers], "".join(inputs[-1:]))]
        parts = vars(parsed)
        if parts["op"] not in ("&&", ";"):
            raise ValueError(f"'{parts['op']}' is not supported in a 'RUN:' line")
        return self._flattened(number, parts["lhs"]) + self._flattened(number, parts["rhs"])

    def _substituted(self, word: object) -> str:
        """Words are split before this, so a path with blanks stays one word."""
        folder = os.path.dirname(self._path) or "."
        values = {"%s": self._path, "%S": folder, "%p": folder, "%%": "%"}
        return re.sub("%[sSp%]", lambda found: values[found[0]], str(word))

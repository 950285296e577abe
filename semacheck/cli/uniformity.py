"""`semacheck uniformity`."""

from __future__ import annotations

import json
import sys
from typing import NamedTuple

from semacheck.analysis.levels import Levels
from semacheck.cli.arguments import take_value
from semacheck.cli.inputs import Inputs, report_failures
from semacheck.driver import coverage, jobs
from semacheck.driver.unit import Source
from semacheck.errors import UsageError
from semacheck.render.columns import ShownLine, printable

_WORDS = ("uniform", "wave-uniform", "divergent")
_STYLES = dict(zip(_WORDS, ("green", "yellow", "red"), strict=True))
_WIDEST_SOURCE = 64


class _Mark(NamedTuple):
    line: int
    column: int
    name: str
    level: str


class _Analysed(NamedTuple):
    target: str
    lines: list[str]
    marks: list[_Mark]
    unanalysed: list[str]
    errors: int


def run(arguments: list[str]) -> int:
    style = take_value(arguments, "--format", ("rich", "json"))
    work = Inputs(arguments).jobs()
    if len(work) != 1:
        raise UsageError("uniformity takes one file")
    result = jobs.guarded(work[0], lambda text: _analyse(work[0], text))
    if isinstance(result, str):
        report_failures([result])
        return 2
    if style == "json":
        values = [mark._asdict() for mark in result.marks]
        document = {"target": result.target, "values": values, "unanalysed": result.unanalysed}
        sys.stdout.write(json.dumps(document, indent=1) + "\n")
    else:
        _show(result)
    return int(result.errors > 0)


def _analyse(job: jobs.Job, text: str) -> _Analysed:
    checker, path = jobs.checker_for(job.flags), job.path
    unit = checker.unit(Source(path, text, {}), checker.targets[:1])
    sources, flows = unit.sources, unit.subject.flows
    worst: dict[tuple[int, int, str], int] = {}
    for (loc, name), level in Levels(unit.subject.uniformity).marks().items():
        file, line, column = sources.position(loc)
        if file == path:
            worst[line, column, name] = max(worst.get((line, column, name), 0), level)
    understood = {function.loc for function in flows.functions}
    left = [one[0] for one in coverage.written_functions(unit) if one[0].loc not in understood]
    return _Analysed(
        checker.targets[0].name,
        text.removesuffix("\n").split("\n"),
        [_Mark(*key, _WORDS[worst[key]]) for key in sorted(worst)],
        [one.name for one in left if sources.position(one.loc)[0] == path],
        unit.diags.error_count,
    )


def _show(result: _Analysed) -> None:
    from rich.text import Text

    from semacheck.render.terminal import highlighted, make_console

    marks: dict[int, dict[tuple[str, str], None]] = {}
    for mark in result.marks:
        marks.setdefault(mark.line, {})[mark.name, mark.level] = None
    lines = [ShownLine(line, 4).text for line in result.lines]
    width = min(max([len(lines[number - 1]) for number in marks] or [0]), _WIDEST_SOURCE)
    console = make_console(sys.stdout)
    for number, line in enumerate(lines, 1):
        gutter = f"{number:{len(str(len(lines)))}} | "
        text = Text.assemble((gutter, "bright_blue"), highlighted(line))
        for index, (name, level) in enumerate(marks.get(number, {})):
            text.append(", " if index else " " * max(width - len(line), 0) + "  // ", "dim")
            text.append(f"{printable(name)}: {level}", _STYLES[level])
        console.print(text, soft_wrap=True)
    closing = f"\nFor {result.target}. What is uniform is the same in the whole work-group."
    if result.unanalysed:
        closing += f"\nNot analysed: {printable(', '.join(result.unanalysed))}."
    if result.errors:
        closing += "\nThe file has errors, which `semacheck check` shows."
    console.print(Text(closing, "bold"))

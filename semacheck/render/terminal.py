"""The `rich` format: highlighted source with marked ranges, then the targets and the help.

All that comes from a file goes into `Text` objects, which rich never reads as markup.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TypeVar

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from semacheck.diagnostics.findings import Finding, Place
from semacheck.driver.report import Report
from semacheck.render.clang_format import columns_on
from semacheck.render.columns import ShownLine, printable
from semacheck.render.summary import summary, unchecked_lines
from semacheck.targets.naming import compact_names

Item = TypeVar("Item")

_COLOURS = {"error": "red", "fatal error": "red", "warning": "yellow", "note": "cyan"}
_FRAME = "bright_blue"
_TAB_WIDTH = 4
_MAX_NOTES = 8
_SYNTAX = re.compile(
    r"""(?x)
    (?P<dim>//.*|/\*.*?(?:\*/|$)) | (?P<green>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])+')
  | (?P<magenta>^\s*\#\s*\w+ | \b(?:if|else|for|while|do|switch|case|default|return|break|continue
      |goto|struct|union|enum|class|typedef|template|typename|using|namespace|static|inline|extern
      |const|constexpr|volatile|sizeof|auto|(?:__)?(?:kernel|global|local|constant|private)
      |__(?:global|device|host|shared)__)\b)
  | (?P<cyan>\b(?:void|bool|unsigned|size_t|(?:u?(?:char|short|int|long)|half|float|double)\d*)\b)
  | (?P<blue>\b\d[\w.]*)"""
)


def make_console(stream: IO[str]) -> Console:
    return Console(file=stream, markup=False, emoji=False, highlight=False)


def highlighted(line: str) -> Text:
    text = Text(line)
    for found in _SYNTAX.finditer(line):
        text.stylize(found.lastgroup or "", *found.span())
    return text


def with_bar(items: Iterator[Item], done: int, total: int) -> list[Item]:
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    console = make_console(sys.stderr)
    found: list[Item] = []
    # It has no thread of its own, since the workers are forked meanwhile.
    with Progress(
        *columns,
        console=console,
        transient=True,
        auto_refresh=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Checking", total=total, completed=done)
        for item in items:
            found.append(item)
            bar.update(task, advance=1, refresh=True)
    return found


def show(report: Report, console: Console) -> None:
    for hint in report.all_hints():
        console.print(Text.assemble(("note", "bold cyan"), f": {printable(hint)}\n"))
    for finding in report.findings:
        _show_finding(finding, report, console)
    for line in unchecked_lines(report):
        console.print(Text(line, "dim"))
    colour = "red" if report.error_count else "yellow" if report.findings else "green"
    console.print(Text(summary(report), f"bold {colour}"))


def _show_finding(finding: Finding, report: Report, console: Console) -> None:
    notes = finding.notes[:_MAX_NOTES]
    places = [part.place for part in (finding, *notes) if part.place is not None]
    gutter = max([len(str(place.line + len(place.excerpt))) for place in places] or [1])
    flag = f"[{finding.flag}]" if finding.flag else ""
    colour = _COLOURS[finding.severity]
    console.print(
        Text.assemble(
            (finding.severity + flag, f"bold {colour}"), (f": {printable(finding.message)}", "bold")
        )
    )
    if finding.place is not None:
        _show_place(finding.place, colour, "", gutter, console)
    for note in notes:
        if note.place is None:
            _show_remark("note", note.message, gutter, console)
        else:
            _show_place(note.place, _COLOURS["note"], printable(note.message), gutter, console)
    if len(finding.notes) > len(notes):
        _show_remark(
            "note",
            f"and {len(finding.notes) - len(notes)} more; --format=clang shows all",
            gutter,
            console,
        )
    if finding.targets and len(report.targets) > 1:
        is_everywhere = len(finding.targets) == len(report.targets)
        names = (
            f"all {len(report.targets)}" if is_everywhere else compact_names(list(finding.targets))
        )
        _show_remark("GPUs", names, gutter, console)
    for paragraph in finding.help.splitlines():
        _show_remark("help", paragraph, gutter, console)
    console.print()


def _show_remark(label: str, text: str, gutter: int, console: Console) -> None:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(Text.assemble(("= ", _FRAME), (f"{label}:", "bold")), Text(printable(text)))
    console.print(Padding(grid, (0, 0, 0, gutter + 1), expand=False))


def _show_place(place: Place, colour: str, label: str, gutter: int, console: Console) -> None:
    where = Text(f"{printable(place.file)}:{place.line}:{place.column}")
    if not place.path.startswith("<"):
        where.stylize(f"link {Path(place.path).absolute().as_uri()}#{place.caret.line}")
    for file, at in () if label else place.included_from[-1:]:
        where.append(f", included from {printable(file)}:{at}", "dim")
    arrow = ":::" if label else "-->"
    console.print(Text.assemble((f"{'':{gutter}}{arrow} ", _FRAME), where), soft_wrap=True)
    room = max(console.width - gutter - 3, 10)
    for number, line in enumerate(place.excerpt, place.first_line):
        source, marks = _marked_line(place, number, line, room)
        shown_number = number + place.line - place.caret.line
        console.print(
            Text.assemble((f"{shown_number:{gutter}} | ", _FRAME), source), soft_wrap=True
        )
        caption = (label or printable(place.fix_text)) if number == place.caret.line else ""
        fits = len(marks) + 1 + cell_len(caption) <= room
        if marks:
            underline = f"{marks} {caption}".rstrip() if fits else marks
            console.print(
                Text.assemble((f"{'':{gutter}} | ", _FRAME), (underline, f"bold {colour}")),
                soft_wrap=True,
            )
        if caption and not fits:
            _show_remark("note", caption, gutter, console)


def _marked_line(place: Place, number: int, line: str, room: int) -> tuple[Text, str]:
    """A line and the marks under it, cut to the part around the caret if it is too wide."""
    shown = ShownLine(line, _TAB_WIDTH)
    width = shown.cell(len(line) + 1)
    caret = shown.cell(place.caret.column) if number == place.caret.line else 0
    start = 0 if caret < room - 1 else max(min(caret - room // 2, width - room + 1), 0)
    cells = [" "] * room
    for region, mark in [*((region, "~") for region in place.regions), (place.caret, "^")]:
        if region.line <= number <= region.end_line:
            first, last = [
                shown.cell(column) - start for column in columns_on(region, number, line)
            ]
            for cell in range(max(first, 0), min(max(last, first + 1), room)):
                cells[cell] = mark
    skipped = start
    if not shown.text.isascii():
        skipped = len(set_cell_size(shown.text, start).rstrip(" "))
        skipped += start - cell_len(shown.text[:skipped])
    source = highlighted(shown.text[skipped : skipped + 2 * room])
    if start:
        source = Text.assemble(("…", "dim"), source[1:])
    source.truncate(room, overflow="ellipsis")
    return source, "".join(cells).rstrip()

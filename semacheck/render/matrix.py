"""The table of kernels against GPUs: for a terminal, as JSON and as Markdown."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

from semacheck.diagnostics.findings import Finding
from semacheck.driver.matrix import ABSENT, BUILDS, FAILS, UNSURE, Cell, Row
from semacheck.render.columns import printable
from semacheck.render.json_format import located

if TYPE_CHECKING:
    from rich.console import Console

_MARKS = {BUILDS: "✓", FAILS: "✗", UNSURE: "?", ABSENT: "-"}
_STYLES = {BUILDS: "green", FAILS: "bold red", UNSURE: "yellow", ABSENT: "dim"}
_MEANINGS = {UNSURE: "not fully checked", ABSENT: "not compiled for this GPU"}
_MAX_NUMBERS = 3


class _Legend:
    """Numbers the faults in the order in which the table meets them."""

    def __init__(self, rows: list[Row]) -> None:
        self.targets = list(dict.fromkeys(name for row in rows for name in row.cells))
        self._numbers: dict[str, int] = {}
        self._has_many_files = len({row.file for row in rows}) > 1
        cells = [cell for row in rows for cell in row.cells.values()]
        for fault in [fault for cell in cells for fault in cell.faults]:
            self._numbers.setdefault(_described(fault), len(self._numbers) + 1)
        self.entries = [(str(number), text) for text, number in self._numbers.items()]
        statuses = {cell.status for cell in cells}
        self.entries += [(_MARKS[one], text) for one, text in _MEANINGS.items() if one in statuses]

    def label(self, row: Row) -> str:
        return printable(f"{row.file}: {row.kernel}" if self._has_many_files else row.kernel)

    def cells(self, row: Row) -> list[tuple[str, str]]:
        return [self._shown(row.cells.get(name, Cell(ABSENT))) for name in self.targets]

    def _shown(self, cell: Cell) -> tuple[str, str]:
        numbers = [*map(str, sorted({self._numbers[_described(one)] for one in cell.faults}))]
        listed = ",".join(numbers[:_MAX_NUMBERS]) + "…" * (len(numbers) > _MAX_NUMBERS)
        if numbers and cell.status != FAILS:
            return f"! {listed}", "yellow"
        return f"{_MARKS[cell.status]} {listed}".strip(), _STYLES[cell.status]


def _described(fault: Finding) -> str:
    place = fault.place
    return printable((f"{place.file}:{place.line}: " if place else "") + fault.message)


def as_json(rows: list[Row], failures: list[str]) -> str:
    kernels = [
        {
            "file": row.file,
            "line": row.line,
            "name": row.kernel,
            "targets": {
                name: {"status": cell.status, "reasons": [located(one) for one in cell.faults]}
                for name, cell in row.cells.items()
            },
        }
        for row in rows
    ]
    document = {"targets": _Legend(rows).targets, "kernels": kernels, "failures": failures}
    return json.dumps(document, indent=1) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~]|\b_+|_+\b", lambda found: "\\" + "\\".join(found[0]), text)


def as_markdown(rows: list[Row]) -> str:
    legend = _Legend(rows)
    table = [["Kernel", *legend.targets], ["---", *[":-:"] * len(legend.targets)]]
    table += [[_escaped(legend.label(row)), *(t for t, _ in legend.cells(row))] for row in rows]
    lines = [f"| {' | '.join(cells)} |" for cells in table]
    notes = [f"- `{mark}` {_escaped(text)}" for mark, text in legend.entries]
    return "\n".join(lines + ([""] + notes if notes else [])) + "\n"


def show(rows: list[Row], console: Console) -> None:
    """With more GPUs than fit side by side, it goes on in further tables."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    legend = _Legend(rows)
    shown = [legend.cells(row) for row in rows]
    first = min(max(len("Kernel"), *(len(legend.label(row)) for row in rows)), console.width // 2)
    parts: list[list[int]] = []
    room = 0
    for index, name in enumerate(legend.targets):
        width = max(len(name), *(len(cells[index][0]) for cells in shown)) + 2
        if width > room:
            parts.append([])
            room = console.width - first
        parts[-1].append(index)
        room -= width
    for part in parts:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
        table.add_column("Kernel", overflow="fold", max_width=first)
        for index in part:
            table.add_column(legend.targets[index], no_wrap=True)
        for row, cells in zip(rows, shown, strict=True):
            table.add_row(Text(legend.label(row)), *(Text(*cells[index]) for index in part))
        console.print(table, "")
    notes = Table.grid(padding=(0, 1))
    notes.add_column(style="bold", justify="right")
    notes.add_column(overflow="fold")
    for mark, text in legend.entries:
        notes.add_row(mark, Text(text))
    console.print(notes)

"""Which kernel builds for which GPU, and what stops it."""

from __future__ import annotations

from typing import NamedTuple

from semacheck.diagnostics.engine import Diagnostic
from semacheck.diagnostics.findings import Finding
from semacheck.diagnostics.locate import Locator
from semacheck.diagnostics.message import ERROR
from semacheck.driver import coverage, jobs
from semacheck.driver.check import Checker
from semacheck.driver.unit import Source, Unit
from semacheck.tree.declarations import Function

BUILDS, FAILS, UNSURE, ABSENT = "builds", "fails", "unchecked", "absent"
WHOLE_FILE = "(the file)"


class Cell(NamedTuple):
    status: str
    faults: tuple[Finding, ...] = ()  # With the warning of a kernel that a guard leaves empty.


class Row(NamedTuple):
    file: str
    line: int
    kernel: str
    cells: dict[str, Cell]


def run_job(job: jobs.Job) -> list[Row] | str:
    """The rows of a file, or why it has none."""
    return jobs.guarded(
        job, lambda text: [row for one in jobs.programs_in(job, text)[0] for row in _rows(*one)]
    )


def _rows(checker: Checker, source: Source) -> list[Row]:
    path = source.path
    rows: dict[tuple[str, str], Row] = {}
    for unit in checker.units(source):
        for row in _rows_of_unit(unit, path):
            rows.setdefault((row.file, row.kernel), row).cells.update(row.cells)
    # With no kernel to blame, as after a fatal error, the file's fault stops them all.
    lost = rows[path, WHOLE_FILE].cells if (path, WHOLE_FILE) in rows else {}
    kernels = [row for row in rows.values() if row.kernel != WHOLE_FILE] or list(rows.values())
    for row in kernels:
        cells = {t.name: row.cells.get(t.name) or lost.get(t.name) for t in checker.targets}
        row.cells.clear()
        row.cells.update({name: cell or Cell(ABSENT) for name, cell in cells.items()})
    return sorted(kernels, key=lambda row: (row.file != path, row.file, row.line))


def _holds(unit: Unit, function: Function, fault: Diagnostic) -> bool:
    if fault.functions or function.body is None:
        return function in fault.functions
    order = unit.sources.order
    return order(function.begin) <= order(fault.loc) <= order(function.body.end)


def _rows_of_unit(unit: Unit, path: str) -> list[Row]:
    functions = unit.sema.functions
    kernels = [one for one in functions if one.is_kernel and not coverage.is_pattern(one)]
    reach = {kernel: unit.program.reached_from([kernel]) for kernel in kernels}
    locator = Locator(unit.sources, unit.options.backtrace_limit)
    stops: dict[tuple[Function | None, str], list[Finding]] = {}
    for fault, targets in unit.faults():
        if fault.severity >= ERROR or fault.functions:
            finding = locator.finding(fault)
            stopped = [k for k in kernels if any(_holds(unit, one, fault) for one in reach[k])]
            blamed: list[Function | None] = [*stopped] or [*kernels, None]
            for key in [(kernel, target.name) for kernel in blamed for target in targets]:
                stops.setdefault(key, []).append(finding)
    names = [target.name for target in unit.group.members]
    whole = {name: Cell(FAILS, tuple(stops[None, name])) for name in names if (None, name) in stops}
    rows = [Row(path, 1, WHOLE_FILE, whole)] if whole else []
    for kernel in kernels:
        is_sure = all(function.is_fully_checked for function in reach[kernel])
        cells = {name: _cell(stops.get((kernel, name), []), is_sure) for name in names}
        rows.append(Row(*unit.sources.presumed(kernel.loc), kernel.shown_name, cells))
    for pattern in coverage.templates_without_instance(unit):
        if pattern.is_kernel:
            cells = dict.fromkeys(names, Cell(UNSURE))
            rows.append(Row(*unit.sources.presumed(pattern.loc), f"{pattern.name}<...>", cells))
    return rows


def _cell(faults: list[Finding], is_sure: bool) -> Cell:
    has_error = any(fault.is_error for fault in faults)
    return Cell(FAILS if has_error else BUILDS if is_sure else UNSURE, tuple(faults))

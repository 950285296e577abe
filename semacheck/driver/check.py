"""Checks one file for all of its targets, with as few runs of the front end as they allow."""

from __future__ import annotations

from semacheck.builtins.table import BuiltinTable
from semacheck.diagnostics.findings import Finding
from semacheck.diagnostics.locate import Locator
from semacheck.driver import coverage, warning_flags
from semacheck.driver.options import Options
from semacheck.driver.report import Report, Unchecked, merge, merge_findings
from semacheck.driver.unit import Source, Unit
from semacheck.targets.gpus import Target


class Checker:
    """Checks any number of files under one set of options."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.targets = options.targets()
        self.builtins = BuiltinTable(options.builtin_tables, options.stock_clang)

    def units(self, source: Source) -> list[Unit]:
        units: list[Unit] = []
        pending = self.targets
        while pending:
            units.append(self.unit(source, pending))
            pending = [target for target in pending if target not in units[-1].group.members]
        return units

    def unit(self, source: Source, targets: list[Target]) -> Unit:
        """For the first of the targets, and all that can share its run."""
        unit = Unit(self.options, self.builtins, targets, source)
        unit.run()
        return unit

    def report(self, units: list[Unit]) -> Report:
        return self.combined([report_of(unit) for unit in units])

    def combined(self, reports: list[Report]) -> Report:
        """Those of the runs over one file."""
        report = merge(reports)
        names = [target.name for target in self.targets]
        findings = [
            f._replace(targets=tuple([n for n in names if n in f.targets])) for f in report.findings
        ]
        findings.sort(key=_position)
        return report._replace(targets=tuple(names), findings=tuple(findings))


def findings_of(unit: Unit) -> tuple[Finding, ...]:
    locator = Locator(unit.sources, unit.options.backtrace_limit)
    located: dict[tuple[int, str, int], Finding] = {}
    findings: list[Finding] = []
    for found, targets in unit.faults():
        key = (found.loc, found.text, found.notes[0].loc if found.notes else 0)
        located[key] = located.get(key) or locator.finding(found)
        findings.append(located[key]._replace(targets=tuple([one.name for one in targets])))
    return tuple(merge_findings(findings))


def report_of(unit: Unit, has_coverage: bool = True) -> Report:
    return Report(
        (unit.source.path,),
        tuple([target.name for target in unit.group.members]),
        findings_of(unit),
        coverage.of_functions(unit) if has_coverage else (),
        _unchecked(unit),
        headers=tuple(unit.pp.header_paths),
        guessed_folders=tuple(unit.pp.guessed_folders),
    )


def _unchecked(unit: Unit) -> tuple[Unchecked, ...]:
    entries = [
        Unchecked(*unit.sources.presumed(loc), reason) for loc, reason in unit.sema.unchecked
    ]
    for flag in warning_flags.unimplemented(unit.options.warning_flags):
        entries.append(Unchecked("", 0, f"the warnings of {flag} are not implemented"))
    for loc, name in unit.pp.headers.absent:
        entries.append(Unchecked(*unit.sources.presumed(loc), f"the header '{name}' is absent"))
    entries += coverage.unknown_instances(unit)
    entries += coverage.unsure_calls(unit)
    if not unit.is_complete:
        entries.append(Unchecked(unit.source.path, 1, "nothing after the fatal error was checked"))
    return tuple(dict.fromkeys(entries))


def _position(finding: Finding) -> list[int]:
    place = finding.place
    if place is None:
        return [1 << 30] if finding.severity == "fatal error" else []
    # Within a line they stay in the order found, which has a fault before what follows from it.
    return [*[line for _, line in place.included_from], place.line]

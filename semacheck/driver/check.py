"""Checks one file for all of its targets, with as few runs of the front end as they allow."""

from __future__ import annotations

from semacheck.builtins.table import BuiltinTable
from semacheck.diagnostics.engine import Diagnostic
from semacheck.diagnostics.findings import Finding
from semacheck.diagnostics.locate import Locator
from semacheck.driver import coverage, warning_flags
from semacheck.driver.languages import language_of
from semacheck.driver.options import Options
from semacheck.driver.report import Report, Unchecked, merge, merge_findings
from semacheck.driver.unit import Unit
from semacheck.targets.gpus import Target


class Checker:
    """Checks any number of files under one set of options."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.targets = options.targets()
        self.builtins = BuiltinTable(options.builtin_tables, options.stock_clang)

    def units(self, path: str, text: str) -> list[Unit]:
        units: list[Unit] = []
        pending = self.targets
        is_hip = (self.options.input_language or language_of(path, text)) == "hip"
        while pending:
            unit = Unit(self.options, self.builtins, pending, is_hip)
            unit.run(path, text)
            units.append(unit)
            pending = [target for target in pending if target not in unit.group.members]
        return units

    def check(self, path: str, text: str) -> Report:
        return self.report(path, self.units(path, text))

    def report(self, path: str, units: list[Unit]) -> Report:
        report = merge([self._report_of(path, unit) for unit in units])
        names = [target.name for target in self.targets]
        findings = [
            f._replace(targets=tuple(n for n in names if n in f.targets)) for f in report.findings
        ]
        if not self.options.is_cc1:
            findings.sort(key=_position)
        return report._replace(targets=tuple(names), findings=tuple(findings))

    def _report_of(self, path: str, unit: Unit) -> Report:
        locator = Locator(unit.sources, self.options.backtrace_limit)
        members = unit.group.members
        names = tuple(target.name for target in members)
        findings = [locator.finding(found)._replace(targets=names) for found in unit.diags.reported]
        if not self.options.is_cc1:
            located: dict[tuple[int, str], Finding] = {}
            for target in members:
                for found in _faults_on(unit, target):
                    key = (found.loc, found.text)
                    located[key] = located.get(key) or locator.finding(found)
                    findings.append(located[key]._replace(targets=(target.name,)))
            findings = merge_findings(findings)
        return Report(
            (path,),
            names,
            tuple(findings),
            coverage.of_functions(unit),
            self._unchecked(path, unit),
            (),
        )

    def _unchecked(self, path: str, unit: Unit) -> tuple[Unchecked, ...]:
        entries = [
            Unchecked(*unit.sources.presumed(loc), reason) for loc, reason in unit.sema.unchecked
        ]
        for flag in warning_flags.unimplemented(self.options.warning_flags):
            entries.append(Unchecked("", 0, f"the warnings of {flag} are not implemented"))
        for loc, name in unit.pp.headers.absent:
            entries.append(Unchecked(*unit.sources.presumed(loc), f"the header '{name}' is absent"))
        entries += coverage.unknown_instances(unit)
        entries += coverage.unsure_calls(unit)
        if not unit.is_complete:
            entries.append(Unchecked(path, 1, "nothing after the fatal error was checked"))
        return tuple(dict.fromkeys(entries))


def _faults_on(unit: Unit, target: Target) -> list[Diagnostic]:
    """What holds for one of the targets that shared the run."""
    before = unit.diags.mark()
    unit.features.check_program(unit.sema.functions, target)
    return unit.diags.take_since(before)


def _position(finding: Finding) -> list[int]:
    place = finding.place
    if place is None:
        return [1 << 30] if finding.severity == "fatal error" else []
    return [*(line for _, line in place.included_from), place.line, place.column]

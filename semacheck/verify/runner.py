"""Runs a test file's commands in this process. No command ever reaches a shell."""

from __future__ import annotations

from typing import NamedTuple

from semacheck.driver.flags import read_flags
from semacheck.driver.options import Options
from semacheck.errors import UnsupportedError, UsageError
from semacheck.source.files import read_text
from semacheck.verify.invocation import Outcome, invoke
from semacheck.verify.script import Command, Script

SUFFIXES = (".cl", ".hip", ".cu")
FAILING = ("FAIL", "XPASS", "UNRESOLVED")

_FRONT_ENDS = ("%clang_cc1",)
_DRIVERS = ("%clang", "%clangxx", "clang")


class Mismatch(NamedTuple):
    file: str
    line: int
    source: str
    is_expected: bool
    level: str
    text: str


class TestResult(NamedTuple):
    path: str
    status: str
    reason: str = ""
    mismatches: tuple[Mismatch, ...] = ()
    not_run: tuple[str, ...] = ()

    def explanation(self) -> str:
        lines = [self.reason]
        last_place = ("", -1)
        for mismatch in self.mismatches:
            if mismatch[:2] != last_place and mismatch.file:
                lines.append(f"{mismatch.file}:{mismatch.line}: {mismatch.source.strip()}")
            last_place = mismatch[:2]
            side = "- expected" if mismatch.is_expected else "+ seen    "
            lines.append(f"  {side} {mismatch.level}: {mismatch.text}")
        return "\n".join(lines)


def options_of(command: Command) -> Options | None:
    """None if the command is not a compile."""
    words = command.words[command.words[0] == "not" :]
    if not words or words[0] not in _FRONT_ENDS + _DRIVERS:
        return None
    is_driver = words[0] in _DRIVERS and words[1:2] != ["-cc1"]
    options = read_flags([word for word in words[1:] if word != "-cc1"], True)
    if is_driver:
        options.add_driver_defaults()
        options.generates_code = "-fsyntax-only" not in words or "-emit-llvm-only" in words
        options.error_limit = options.error_limit or 19
    options.inputs = [path for path in options.inputs if path != "-"] or [command.input_file]
    return options


def _mismatches(outcome: Outcome) -> tuple[Mismatch, ...]:
    found: list[Mismatch] = []
    for verdict in outcome.verdicts:
        files = {file.name: file for file in verdict.unit.sources.files}
        entries = [(e.file or "", e.line or 0, True, e.level, e.text) for e in verdict.unmet]
        entries += [(s.file, s.line, False, s.level, s.message) for s in verdict.unexpected]
        for name, line, is_expected, level, text in sorted(entries, key=lambda entry: entry[:2]):
            is_there = name in files and 0 < line <= files[name].line_count()
            source = files[name].line_text(line) if is_there else ""
            found.append(Mismatch(name, line, source, is_expected, level, text))
    return tuple(found)


def _run_commands(path: str, commands: list[Command]) -> TestResult:
    not_run: list[str] = []
    has_compiled = False
    for command in commands:
        outcome = Outcome()
        try:
            options = options_of(command)
            if options is None:
                not_run.append(f"line {command.line}: {command.words[0]}")
                continue
            outcome = invoke(options)
        except UnsupportedError as error:
            not_run.append(f"line {command.line}: {error}")
            continue
        except UsageError as error:
            outcome.output, outcome.has_failed = f"error: {error}\n", True
        has_compiled = True
        not_run += [f"line {command.line}: {reader}" for reader in command.readers]
        if outcome.has_failed != (command.words[0] == "not"):
            mismatches = _mismatches(outcome)
            what = "failed" if outcome.has_failed else "did not fail"
            reason = f"the 'RUN:' on line {command.line} {what}"
            details = "" if mismatches else outcome.output
            return TestResult(
                path, "FAIL", f"{reason}\n{details}".strip(), mismatches, tuple(not_run)
            )
    if not has_compiled:
        return TestResult(path, "UNSUPPORTED", "; ".join(not_run))
    return TestResult(path, "PASS", not_run=tuple(not_run))


def run_test(path: str) -> TestResult:
    try:
        script = Script(path, read_text(path))
        if reason := script.why_unsupported():
            return TestResult(path, "UNSUPPORTED", reason)
        result = _run_commands(path, script.commands())
        if script.is_expected_to_fail() and result.status != "UNSUPPORTED":
            has_passed = result.status == "PASS"
            return (
                TestResult(path, "XPASS", "it passed, in spite of 'XFAIL:'")
                if has_passed
                else TestResult(path, "XFAIL")
            )
    except OSError as error:
        return unresolved(path, str(error.strerror))
    except UsageError as error:
        return unresolved(path, str(error))
    except Exception as error:
        return unresolved(path, f"the checker failed: {error!r}")
    return result


def unresolved(path: str, reason: str) -> TestResult:
    return TestResult(path, "UNRESOLVED", reason)

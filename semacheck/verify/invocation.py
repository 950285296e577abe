"""One `-cc1` command, with or without `-verify`, and what it prints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semacheck.diagnostics.locate import Locator
from semacheck.driver.frontend import compile_file
from semacheck.driver.options import Options
from semacheck.render.clang_format import ClangFormat, closing_count

if TYPE_CHECKING:
    from semacheck.verify.matching import Verdict


class Outcome:
    def __init__(self) -> None:
        self.output = ""
        self.has_failed = False
        self.verdicts: list[Verdict] = []


def invoke(options: Options) -> Outcome:
    outcome = Outcome()
    for path in options.inputs or ["-"]:
        if options.verify_prefixes:
            _verify(options, path, outcome)
        else:
            _compile(options, path, outcome)
    return outcome


def _verify(options: Options, path: str, outcome: Outcome) -> None:
    from semacheck.verify.matching import Verdict, check_prefixes

    check_prefixes(options.verify_prefixes)
    verdict = Verdict(compile_file(options, path))
    outcome.verdicts.append(verdict)
    outcome.output += verdict.render()
    outcome.has_failed = outcome.has_failed or not verdict.has_passed


def _compile(options: Options, path: str, outcome: Outcome) -> None:
    unit = compile_file(options, path)
    locator = Locator(unit.sources, options.backtrace_limit)
    layout = ClangFormat(options.shows_source, options.shows_flags)
    reported, errors = unit.diags.reported, unit.diags.error_count
    outcome.output += "".join([layout.render(locator.finding(found)) for found in reported])
    if options.shows_source:
        outcome.output += closing_count(len(reported) - errors, errors, unit)
    outcome.has_failed = outcome.has_failed or errors > 0

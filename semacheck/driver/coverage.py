"""What a run has fully checked, and what it has not."""

from __future__ import annotations

from semacheck.driver.report import MISSED_TEMPLATE, FunctionCoverage, Unchecked
from semacheck.driver.unit import Unit
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.targets.naming import compact_names
from semacheck.tree.declarations import Function, details
from semacheck.tree.expressions import Call


def is_pattern(function: Function) -> bool:
    return function.cxx is not None and function.cxx.is_dependent


def written_functions(unit: Unit) -> list[list[Function]]:
    """For each device function in the source, its first parse and then its instances."""
    by_place: dict[int, list[Function]] = {}
    for function in unit.sema.functions:
        is_checked = function.cxx is None or function.cxx.is_checked
        if is_checked and not unit.sources.is_in_system_header(function.loc):
            place = function.loc if function.body is None else function.body.begin
            by_place.setdefault(place, []).append(function)
    return list(by_place.values())


def templates_without_instance(unit: Unit) -> list[Function]:
    return [versions[0] for versions in written_functions(unit) if all(map(is_pattern, versions))]


def _missed_templates(unit: Unit) -> set[Function]:
    """Those with no instance, which code that was not understood names, and so may instantiate."""
    waiting = templates_without_instance(unit) if unit.language.is_hip else []
    waiting = [one for one in waiting if not one.has_errors]
    runs = unit.sema.cxx.unsure_runs.copy() if waiting else []
    missed: set[Function] = set()
    while runs:
        tokens = [token for run in runs for token in run.tokens[run.start : run.end]]
        mentioned: set[object] = {token.text for token in tokens} | {token.loc for token in tokens}
        mentioned |= {(one.text,) for one in _members_named(tokens)}
        found = [one for one in waiting if one not in missed and _handle(one) in mentioned]
        missed.update(found)
        runs = [run for one in found if (run := details(one).read_run) is not None]
    return missed


def _handle(function: Function) -> object:
    """What code has to contain in order to use the function."""
    cxx, owner = details(function), function.owning_class
    if cxx.is_lambda:
        return function.loc
    is_nameless = function.name.startswith(("operator", "~"))
    if owner is None:
        return function.name
    return owner.name if is_nameless or cxx.is_constructor else (function.name,)


def _members_named(tokens: list[Token]) -> list[Token]:
    """A member function is called, or has its address taken by a qualified name."""
    return [
        tokens[index]
        for index in range(1, len(tokens) - 1)
        if tokens[index + 1].kind in (t.L_PAREN, t.LESS) or tokens[index - 1].kind == t.COLON_COLON
    ]


def locate_functions(unit: Unit) -> None:
    """Before a fork, this spares each child the counting of the headers' lines."""
    for function in unit.sema.functions[len(unit.function_places) :]:
        unit.function_places[function] = unit.sources.presumed(function.loc)


def of_functions(unit: Unit) -> tuple[FunctionCoverage, ...]:
    found: list[FunctionCoverage] = []
    groups = written_functions(unit)
    missed = _missed_templates(unit)
    for versions in groups:
        first = versions[0]
        is_missed = first in missed
        unchecked_calls = (
            first.builtin_calls if is_missed else max(f.unchecked_calls for f in versions)
        )
        file, line = unit.function_places.get(first) or unit.sources.presumed(first.loc)
        found.append(
            FunctionCoverage(
                file,
                line,
                first.name,
                first.is_kernel,
                not is_missed and all(one.is_fully_checked for one in versions),
                first.builtin_calls,
                min(unchecked_calls, first.builtin_calls),
                is_missed,
            )
        )
    return tuple(found)


def unknown_instances(unit: Unit) -> list[Unchecked]:
    if not unit.language.is_hip:
        return []
    unused = [one for one in of_functions(unit) if one.is_missed_template]
    return [Unchecked(one.file, one.line, MISSED_TEMPLATE) for one in unused]


def unsure_calls(unit: Unit) -> list[Unchecked]:
    """Calls of builtins that a target lacks, in code that may or may not be emitted."""
    if not unit.language.is_hip:
        return []
    functions, features = unit.sema.functions, unit.features
    groups = written_functions(unit)
    is_all_known = all(function.is_fully_checked for function in functions)
    unsure = [
        function
        for versions in groups
        for function in versions
        if (not is_all_known and not is_pattern(function)) or all(map(is_pattern, versions))
    ]
    lacking: dict[Call, list[str]] = {}
    for target in unit.group.members:
        reported = {call.begin for call in features.faulty_calls(functions, target)}
        for function in unsure:
            for call in features.uncompilable_calls(function, target):
                if call.begin not in reported:
                    lacking.setdefault(call, []).append(target.name)
    return [
        Unchecked(
            *unit.sources.presumed(call.begin),
            f"whether {call.function} is emitted, which is missing on {compact_names(names)}",
        )
        for call, names in lacking.items()
    ]

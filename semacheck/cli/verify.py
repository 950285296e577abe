"""`semacheck verify`."""

from __future__ import annotations

import os
import sys
from collections import Counter

from semacheck.cli.arguments import take_switch, take_worker_count
from semacheck.driver import jobs
from semacheck.errors import UsageError
from semacheck.render.columns import printable
from semacheck.verify.runner import FAILING, SUFFIXES, TestResult, run_test, unresolved

_TOTALS = {
    "UNSUPPORTED": "Unsupported",
    "PASS": "Passed",
    "XFAIL": "Expectedly Failed",
    "UNRESOLVED": "Unresolved",
    "FAIL": "Failed",
    "XPASS": "Unexpectedly Passed",
}
_STYLES = {
    "PASS": "green",
    "FAIL": "bold red",
    "XPASS": "bold red",
    "UNRESOLVED": "bold red",
    "  -": "red",
    "  +": "green",
}


def run(arguments: list[str]) -> int:
    updates = take_switch(arguments, "--update")
    workers = take_worker_count(arguments, jobs.core_count())
    paths = [test for argument in arguments for test in _tests_in(argument)]
    if not paths:
        raise UsageError("no test files")
    results: list[TestResult] = []
    for result in jobs.in_parallel(
        _update_and_run if updates else run_test, paths, workers, unresolved
    ):
        results.append(result)
        _say(f"{result.status}: {result.path} ({len(results)} of {len(paths)})")
        for line in result.explanation().splitlines():
            _say(line if line.startswith("  ") else f"    {line}")
        for part in result.not_run:
            _say(f"    not run: {part}")
    counts = Counter(result.status for result in results)
    _say(f"\nTotal Discovered Tests: {len(paths)}")
    width = max(len(_TOTALS[status]) for status in counts)
    for status, label in _TOTALS.items():
        if counts[status]:
            _say(f"  {label:{width}}: {counts[status]} ({counts[status] / len(paths):.2%})")
    if partial := sum(bool(result.not_run) for result in results):
        _say(f"Tests with parts that were not run: {partial}")
    return int(any(counts[status] for status in FAILING))


def _tests_in(path: str) -> list[str]:
    if path.startswith("-"):
        raise UsageError(f"unknown argument: '{path}'")
    if not os.path.exists(path):
        raise UsageError(f"cannot read '{path}': No such file or directory")
    if not os.path.isdir(path):
        return [path]
    found: list[str] = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if name != "Inputs"]
        found += [os.path.join(folder, name) for name in names if name.endswith(SUFFIXES)]
    return sorted(found)


def _update_and_run(path: str) -> TestResult:
    from semacheck.verify.update import update

    result = run_test(path)
    if result.status != "FAIL":
        return result
    try:
        has_changed = update(path)
    except (UsageError, OSError) as error:
        return unresolved(path, str(error))
    result = run_test(path)
    return result._replace(reason="updated") if has_changed and result.status == "PASS" else result


def _say(text: str) -> None:
    text = "\n".join([printable(line) for line in text.split("\n")])
    if not sys.stdout.isatty():
        print(text)
        return
    from semacheck.render.terminal import make_console

    style = next((style for start, style in _STYLES.items() if text.startswith(start)), None)
    make_console(sys.stdout).print(text, style=style, soft_wrap=True)

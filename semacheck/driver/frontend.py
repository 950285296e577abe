"""Stands in for `clang -cc1`: the same flags, the same diagnostics."""

from __future__ import annotations

import sys

from semacheck.driver.check import Checker
from semacheck.driver.options import Options
from semacheck.driver.stack import on_deep_stack
from semacheck.driver.unit import Source, Unit
from semacheck.errors import UsageError
from semacheck.source.files import MAX_FILE_BYTES, decode, read_text


def read_standard_input() -> str:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"standard input is larger than {MAX_FILE_BYTES >> 20} MiB")
    return decode(data)


def compile_file(options: Options, path: str) -> Unit:
    checker = Checker(options)
    if len(checker.targets) > 1:
        raise UsageError("-cc1 takes one target; `semacheck check` takes many")
    try:
        text = read_standard_input() if path == "-" else read_text(path)
    except OSError as error:
        raise UsageError(f"error reading '{path}': {error.strerror}") from None
    source = Source("<stdin>" if path == "-" else path, text, {})
    return on_deep_stack(lambda: _compiled(checker, source))


def _compiled(checker: Checker, source: Source) -> Unit:
    unit = checker.unit(source, checker.targets)
    unit.add_named_rules()
    return unit

"""`semacheck builtins`."""

from __future__ import annotations

import json
import sys
from fnmatch import fnmatchcase

from semacheck.builtins import advice, descriptions
from semacheck.builtins.backend import backend
from semacheck.builtins.rows import Builtin
from semacheck.builtins.table import AMDGPU_PREFIX, BuiltinTable
from semacheck.cli.arguments import take_value
from semacheck.driver.flags import read_flags
from semacheck.errors import UsageError
from semacheck.spelling import nearest
from semacheck.targets.gpus import Target


def run(arguments: list[str]) -> int:
    style = take_value(arguments, "--format", ("rich", "json"))
    options = read_flags(arguments, False)
    table = BuiltinTable(options.builtin_tables, options.stock_clang)
    targets = options.targets() if options.target_names else []
    named = [one for pattern in options.inputs or ["*"] for one in _matching(pattern, table)]
    found = [
        builtin
        for builtin in dict.fromkeys(named)
        if not targets or any(backend().compiles(builtin, target) for target in targets)
    ]
    if style == "json":
        sys.stdout.write(
            json.dumps([_entry(one, table, targets) for one in found], indent=1) + "\n"
        )
    else:
        _show(found, table, targets, len(set(named)) - len(found))
    return 0


def _matching(pattern: str, table: BuiltinTable) -> list[Builtin]:
    names = [n.removeprefix(AMDGPU_PREFIX) for n in table.names() if n.startswith(AMDGPU_PREFIX)]
    short = pattern.removeprefix(AMDGPU_PREFIX)
    found = [
        name
        for name in names
        if fnmatchcase(name, short) or fnmatchcase(AMDGPU_PREFIX + name, pattern)
    ]
    found = found or [name for name in names if short in name]
    if not found:
        hint = "".join(f"; did you mean '{name}'?" for name in nearest(short, names, 3)[:1])
        raise UsageError(f"no builtin matches '{pattern}'{hint}")
    return [builtin for name in sorted(found) if (builtin := table.find(AMDGPU_PREFIX + name))]


def _entry(builtin: Builtin, table: BuiltinTable, targets: list[Target]) -> dict[str, object]:
    usual, wide = advice.gpus_with(builtin, table.stock_clang)
    return {
        "name": builtin.name,
        "signature": descriptions.signature(builtin, targets),
        "constant_operands": list(descriptions.constant_operands(builtin)),
        "features": builtin.features,
        "gpus": usual,
        "gpus_with_wave64": wide,
    }


def _show(found: list[Builtin], table: BuiltinTable, targets: list[Target], hidden: int) -> None:
    from rich.text import Text

    from semacheck.render.clang_format import counted
    from semacheck.render.terminal import highlighted, make_console

    text = Text()
    for builtin in found:
        signature = highlighted(descriptions.signature(builtin, targets))
        signature.highlight_words([builtin.name], "bold")
        text.append_text(signature).append("\n")
        for label, fact in (
            ("constant operands", descriptions.constants_text(builtin)),
            ("GPUs", advice.describe_gpus(builtin, table.stock_clang)),
            ("note", descriptions.void_remark(builtin, advice.chips(table.stock_clang))),
        ):
            if fact:
                text.append(f"    {label}: ", "dim").append(f"{fact}\n")
    text.append(counted(len(found), "builtin"), "bold")
    text.append(f", and {hidden} more on other GPUs." if hidden else ".", "bold")
    make_console(sys.stdout).print(text, soft_wrap=True)

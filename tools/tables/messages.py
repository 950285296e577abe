"""The texts, severities and flags of the clang diagnostics that the checker's source names."""

from __future__ import annotations

import ast
import json
import re

from semacheck.diagnostics.message import split_choices
from tools.tables import clang

_COMPONENTS = ("Common", "Lex", "Parse", "AST", "Sema", "Frontend", "Driver")
_DIAGNOSTIC = re.compile(
    r'^DIAG\((\w+), CLASS_(\w+), \(unsigned\)diag::Severity::(\w+), ("(?:[^"\\]|\\.)*"), '
    r"(\d+), \w+, (\w+), (\w+), (\w+)",
    re.MULTILINE,
)
_GROUP = re.compile(r"^DIAG_ENTRY\(\w+ /\* (.*?) \*/, \d+, [^,]+, (?:/\* (\w+) \*/)?", re.MULTILINE)


def _without_diffs(text: str) -> str:
    """Template diffing never applies to our types, so each `%diff` is its first form."""
    while (start := text.rfind("%diff{")) >= 0:
        choices, end = split_choices(text, start + len("%diff{"))
        first, second = text[end], text[end + 2]
        plain = choices[0].replace("$", f"%{first}", 1).replace("$", f"%{second}", 1)
        text = text[:start] + plain + text[end + 3 :]
    return text


def _rebuild_groups() -> list[str]:
    table = clang.header("DiagnosticGroups.inc")
    entries = _GROUP.findall(table)
    names = [name for name, _ in entries]
    members = dict(re.findall(r"/\* (DiagSubGroup\d+) \*/ ((?:\d+, )+)-1,", table))
    rows = [
        " ".join([name, *(names[int(i)] for i in re.findall(r"\d+", members.get(subgroups, "")))])
        for name, subgroups in entries
        if name
    ]
    description = "Each of clang's warning flags, then the flags that it includes."
    clang.write("diagnostics/groups.txt", "#", description, rows)
    return names


def rebuild() -> None:
    flags = _rebuild_groups()
    used = {
        name
        for path in clang.PACKAGE.rglob("*.py")
        for name in re.findall(r"\bd\.([a-z]+_\w+)", path.read_text())
    }
    rows = {}
    for component in _COMPONENTS:
        for found in _DIAGNOSTIC.findall(clang.header(f"Diagnostic{component}Kinds.inc")):
            name, kind, severity, text, group, never_error, in_headers, in_macros = found
            if name not in used:
                continue
            fields = [
                "NOTE" if kind == "NOTE" else severity.upper(),
                json.dumps(_without_diffs(ast.literal_eval(text))),
            ]
            if kind in ("WARNING", "EXTENSION"):
                traits = {
                    "ADJUSTABLE": True,
                    "EXTENSION": kind == "EXTENSION",
                    "NEVER_ERROR": never_error == "true",
                    "IN_SYSTEM_HEADERS": in_headers == "true",
                    "NOT_IN_SYSTEM_MACROS": in_macros == "false",
                }
                fields += [f'"{flags[int(group)]}"', " | ".join(k for k in traits if traits[k])]
            rows[name] = f"{name}: Final = Message({', '.join(fields)})"
    imports = (
        "ADJUSTABLE, ERROR, EXTENSION, FATAL, IGNORED, IN_SYSTEM_HEADERS, NEVER_ERROR, "
        "NOT_IN_SYSTEM_MACROS, NOTE, WARNING, Message"
    )
    clang.write(
        "diagnostics/catalogue.py",
        "#",
        "The clang diagnostics that the checker gives, under clang's names for them.",
        [
            "# ruff: noqa: E501, F401, I001",
            "# fmt: off",
            "from typing import Final",
            "",
            f"from semacheck.diagnostics.message import {imports}",
            "",
            *(rows[name] for name in sorted(rows)),
        ],
    )
    if unknown := used - set(rows):
        raise SystemExit(f"clang has no such diagnostics: {' '.join(sorted(unknown))}")

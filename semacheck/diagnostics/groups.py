"""Clang's warning flags, and which of them each one switches with it."""

from __future__ import annotations

import os
from functools import cache

import semacheck


@cache
def warning_groups() -> dict[str, list[str]]:
    path = os.path.join(semacheck.FOLDER, "diagnostics", "groups.txt")
    with open(path, encoding="utf-8") as file:
        rows = [line.split() for line in file if not line.startswith("# ")]
    return {row[0]: row[1:] for row in rows}


def flags_in_group(group: str) -> set[str]:
    flags = {group}
    for member in warning_groups().get(group, []):
        flags |= flags_in_group(member)
    return flags

"""The tables in `data/`, each read once per process."""

from __future__ import annotations

import os
from functools import cache

import semacheck
from semacheck.source.files import read_text


@cache
def data_text(package: str, name: str) -> str:
    return read_text(os.path.join(semacheck.FOLDER, package, "data", name))


def data_rows(package: str, name: str) -> list[str]:
    return [line for line in data_text(package, name).splitlines() if not line.startswith("# ")]


@cache
def known_names(question: str, is_hip: bool) -> dict[str, int]:
    """What a question such as `__has_attribute` gives for each name that it knows."""
    for row in data_rows("targets", "known_hip_names.txt" if is_hip else "known_names.txt"):
        if row.startswith(f"{question} "):
            pairs = [pair.split("=") for pair in row.split()[1:]]
            return {name: int(value) for name, value in pairs}
    return {}

"""Where `#include` looks."""

from __future__ import annotations

import os
from functools import cache
from typing import Final

import semacheck

# Our stand-ins for the headers that come with a compiler.
SHIPPED_HEADERS: Final = os.path.join(semacheck.FOLDER, "builtins", "data", "include")


class Found:
    def __init__(self, path: str, folder_index: int, is_system: bool) -> None:
        self.path = path
        self.folder_index = folder_index
        self.is_system = is_system


class IncludePath:
    def __init__(self) -> None:
        self.quoted: list[str] = []
        self.angled: list[str] = []
        self.system: list[str] = []
        self.project = ""  # A folder in which a header may be anywhere.

    def guess(self, name: str, includer: str) -> Found | None:
        """The project's file of that name that is nearest to `includer`."""
        if not self.project:
            return None
        known = headers_below(self.project).get(os.path.basename(name), [])
        fitting = [path for path in known if f"{os.sep}{path}".endswith(os.sep + name)]
        here = os.path.abspath(includer)
        fitting.sort(key=lambda path: -len(os.path.commonpath([here, os.path.abspath(path)])))
        return Found(fitting[0], -1, False) if fitting else None

    def is_made_by_build(self, name: str) -> bool:
        """Such as `config.h` beside `config.h.in`, or `shader.frag.h` beside `shader.frag`."""
        known, file = headers_below(self.project) if self.project else {}, os.path.basename(name)
        return f"{file}.in" in known or (
            file.count(".") > 1 and ".".join(file.split(".")[:2]) in known
        )

    def find(self, name: str, includer: str | None, after: int = -1) -> Found | None:
        """Look `name` up. `includer` is the file that has it in quotes, or None for `<name>`."""
        if "\0" in name:
            return None
        if os.path.isabs(name):
            return Found(name, -1, False) if _is_file(name) else None
        if includer is not None and after < 0:
            path = os.path.join(os.path.dirname(includer) or ".", name)
            if _is_file(path):
                return Found(path, -1, False)
        folders = [*self.quoted, *self.angled, *self.system, SHIPPED_HEADERS]
        first = max(after + 1, len(self.quoted) if includer is None else 0)
        for index in range(first, len(folders)):
            path = os.path.join(folders[index], name)
            if _is_file(path):
                return Found(path, index, index >= len(self.quoted) + len(self.angled))
        return None


@cache
def headers_below(top: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted([name for name in subfolders if not name.startswith(".")])
        for name in names:
            found.setdefault(name, []).append(os.path.normpath(os.path.join(folder, name)))
    return found


def _is_file(path: str) -> bool:
    """Devices and pipes count, so that reading them can say what is wrong."""
    return os.path.exists(path) and not os.path.isdir(path)

"""`semacheck.toml`, or `[tool.semacheck]` in `pyproject.toml`. Each setting stands for flags."""

from __future__ import annotations

import os
from typing import Any, Final

from semacheck.driver.flags import read_flags
from semacheck.errors import UsageError
from semacheck.project import paths
from semacheck.spelling import nearest

FORMAT_VERSION: Final = 1
FILE_NAMES: Final = ("semacheck.toml", "pyproject.toml")

# Each key with its type, and the flag that it makes of each value. A flag with `{path}` takes one.
_KEYS: Final[dict[str, tuple[type, str]]] = {
    "targets": (list, "--offload-arch={}"),
    "language": (str, "-x{}"),
    "cl-std": (str, "-cl-std={}"),
    "std": (str, "-std={}"),
    "includes": (list, "-I{path}"),
    "system-includes": (list, "-isystem{path}"),
    "defines": (list, "-D{}"),
    "preludes": (list, "-include={path}"),
    "warnings": (list, "-W{}"),
    "builtins": (list, "--builtins={path}"),
    "stock-clang": (bool, "--stock-clang"),
    "flags": (list, "{}"),
}
_TOP_KEYS: Final = {"version": int, "exclude": list, "compile-commands": str, "overrides": list}
_KINDS: Final = {list: "a list of strings", str: "a string", bool: "true or false", int: "a number"}


class Settings:
    def __init__(self, path: str, table: dict[str, Any]) -> None:
        self.path = path
        self.folder = os.path.dirname(os.path.abspath(path))
        if table.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise self._error(f"version {table['version']!r} needs a newer semacheck")
        self._check(table, _TOP_KEYS, "")
        self.exclude = tuple(table.get("exclude", []))
        self.compile_commands = str(table.get("compile-commands", ""))
        self._flags = self._flags_of(table)
        self._overrides: list[tuple[tuple[str, ...], list[str]]] = []
        for override in table.get("overrides", []):
            self._check(override, {"paths": list}, " in [[overrides]]")
            if not override.get("paths"):
                raise self._error("each of [[overrides]] needs 'paths'")
            self._overrides.append((tuple(override["paths"]), self._flags_of(override)))

    def _error(self, text: str) -> UsageError:
        return UsageError(f"{self.path}: {text}")

    def _check(self, table: dict[str, Any], more: dict[str, type], where: str) -> None:
        kinds = {key: kind for key, (kind, _) in _KEYS.items()} | more
        for key, value in table.items():
            if key not in kinds:
                close = nearest(key, kinds, max(2, len(key) // 2))
                hint = (
                    f"did you mean '{close[0]}'?" if close else f"the keys are {', '.join(kinds)}"
                )
                raise self._error(f"unknown key '{key}'{where}; {hint}")
            item = dict if key == "overrides" else str
            is_right = type(value) is kinds[key]
            if not is_right or (kinds[key] is list and {type(one) for one in value} - {item}):
                kind = "tables, as [[overrides]]" if item is dict else _KINDS[kinds[key]]
                raise self._error(f"'{key}'{where} must be {kind}")

    def _flags_of(self, table: dict[str, Any]) -> list[str]:
        flags: list[str] = []
        for key, (_, pattern) in _KEYS.items():
            given = table.get(key, [])
            for value in given if isinstance(given, list) else filter(None, [given]):
                text = str(value).removeprefix("-W") if key == "warnings" else str(value)
                flags.append(pattern.format(text, path=paths.resolved(self.folder, text)))
        try:
            options = read_flags(flags, False)
            options.targets()
        except UsageError as error:
            raise self._error(str(error)) from None
        if options.inputs:
            raise self._error(f"'{options.inputs[0]}' in 'flags' is not a flag")
        return flags

    def layers_for(self, path: str) -> list[list[str]]:
        """The flags for a file, the weakest first."""
        matching = [
            f for patterns, f in self._overrides if paths.verdict(patterns, self.folder, path)
        ]
        return [self._flags, *matching]

    def excludes(self, path: str, is_folder: bool) -> bool:
        return bool(paths.verdict(self.exclude, self.folder, path, is_folder))


def read(path: str) -> Settings | None:
    """None for a `pyproject.toml` that has nothing for us."""
    text = paths.read_or_fail(path)
    is_shared = os.path.basename(path) == "pyproject.toml"
    if is_shared and "tool.semacheck" not in text:
        return None
    import tomllib

    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from None
    table = table.get("tool", {}).get("semacheck") if is_shared else table
    return Settings(path, table) if isinstance(table, dict) else None

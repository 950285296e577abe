"""Finds the files to check, and the flags of each. The command line and the server share this."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Final

from semacheck.driver.languages import is_kernel_source
from semacheck.errors import UsageError
from semacheck.project import paths, settings
from semacheck.project.settings import Settings

if TYPE_CHECKING:
    from semacheck.project.compile_commands import Database

DATABASE_NAMES: Final = (
    "compile_commands.json",
    "build/compile_commands.json",
    "compile_flags.txt",
)
_TARGET_FLAGS: Final = ("--offload-arch", "--amdgpu-target", "--cuda-gpu-arch")
_SEARCH_FLAGS: Final = ("-I", "-iquote", "--find-headers")

Ignores = list[tuple[str, tuple[str, ...]]]  # A folder, and the lines of its .gitignore.


class Workspace:
    """`flags` are those of the command line, which win over all others."""

    def __init__(
        self, flags: list[str], config: str = "", database: str = "", is_isolated: bool = False
    ) -> None:
        self._flags = flags
        self._is_isolated = is_isolated
        self._settings: dict[str, Settings | None] = {}
        self._databases: dict[str, Database | None] = {}
        self._found_databases: dict[str, str] = {}
        self._config = settings.read(config) if config else None
        if config and self._config is None:
            raise UsageError(f"{config}: there is no [tool.semacheck] table")
        self._database = database
        self.read_files = [config] if config else []  # Those that the flags come from.

    def settings_in(self, folder: str) -> Settings | None:
        """The nearest, from `folder` upward."""
        if self._config is not None or self._is_isolated:
            return self._config
        folder = os.path.abspath(folder)
        if folder not in self._settings:
            found = None
            for name in settings.FILE_NAMES:
                if found is None and os.path.isfile(os.path.join(folder, name)):
                    self.read_files.append(paths.resolved(folder, name))
                    found = settings.read(self.read_files[-1])
            parent = os.path.dirname(folder)
            self._settings[folder] = found or (
                self.settings_in(parent) if parent != folder else None
            )
        return self._settings[folder]

    def _database_path(self, folder: str, own: Settings | None) -> str:
        named = self._database
        if not named and own is not None and own.compile_commands:
            named = paths.resolved(own.folder, own.compile_commands)
        if named or self._is_isolated:
            inside = [os.path.join(named, name) for name in DATABASE_NAMES if os.path.isdir(named)]
            return next(filter(os.path.isfile, inside), inside[0] if inside else named)
        if folder not in self._found_databases:
            around = [
                os.path.join(f, n) for f in paths.folders_above(folder) for n in DATABASE_NAMES
            ]
            self._found_databases[folder] = next(filter(os.path.isfile, around), "")
        return self._found_databases[folder]

    def database(self, path: str) -> Database | None:
        if path and path not in self._databases:
            from semacheck.project.compile_commands import Database

            self.read_files.append(path)
            self._databases[path] = Database(paths.resolved("", path))
        return self._databases.get(path)

    def flags_for(self, path: str, root: str = "") -> tuple[str, ...]:
        """With no include path from anywhere, the build is unknown. Then headers are found by name
        in the folder `root`, and the default is C++20, which takes C++17's code too."""
        folder = os.path.dirname(path) or "."
        own = self.settings_in(folder)
        database = self.database(self._database_path(folder, own))
        layers = [] if database is None else [database.flags_for(path)]
        layers += [] if own is None else own.layers_for(path)
        flags: list[str] = []
        for layer in [*layers, self._flags]:
            has_targets = any(flag.startswith(_TARGET_FLAGS) for flag in layer)
            flags += ["--no-offload-arch=all"] * has_targets + layer
        if root and not any(flag.startswith(_SEARCH_FLAGS) for flag in flags):
            flags = ["-std=c++20", *flags, f"--find-headers={root}"]
        return tuple(flags)

    def is_excluded(self, path: str, is_folder: bool = False) -> bool:
        own = self.settings_in(os.path.dirname(path) or ".")
        return own is not None and own.excludes(path, is_folder)

    def files_in(self, top: str) -> list[str]:
        above = paths.folders_above(top)
        repositories = [one for one in above if os.path.exists(os.path.join(one, ".git"))]
        outer = above[1 : above.index(repositories[0]) + 1] if repositories else []
        pending = [(top, [rule for folder in reversed(outer) for rule in _ignores_of(folder)])]
        found: list[str] = []
        while pending:
            folder, ignores = pending.pop()
            ignores = ignores + _ignores_of(folder)
            try:
                entries = list(os.scandir(folder))
            except OSError as error:
                raise UsageError(f"cannot read '{folder}': {error.strerror}") from None
            for entry in [one for one in entries if not one.name.startswith(".")]:
                path, is_folder = os.path.normpath(entry.path), entry.is_dir(follow_symlinks=False)
                is_wanted = is_folder or (entry.is_file() and is_kernel_source(path))
                if not is_wanted or _is_ignored(path, is_folder, ignores):
                    continue
                if self.is_excluded(path, is_folder):
                    continue
                if not is_folder:
                    found.append(path)
                elif not os.path.exists(os.path.join(path, "pyvenv.cfg")):
                    pending.append((path, ignores))
        return sorted(found)


def repository_around(folder: str, otherwise: str) -> str:
    """The top of the Git repository that holds `folder`."""
    tops = [one for one in paths.folders_above(folder) if os.path.exists(os.path.join(one, ".git"))]
    return paths.resolved("", tops[0]) if tops else otherwise


def _ignores_of(folder: str) -> Ignores:
    path = os.path.join(folder, ".gitignore")
    return [(folder, tuple(paths.read_or_fail(path).splitlines()))] if os.path.isfile(path) else []


def _is_ignored(path: str, is_folder: bool, ignores: Ignores) -> bool:
    verdicts = [paths.verdict(patterns, folder, path, is_folder) for folder, patterns in ignores]
    return next((one for one in reversed(verdicts) if one is not None), False)

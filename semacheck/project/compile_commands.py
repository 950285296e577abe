"""The flags of a build, from `compile_commands.json` or `compile_flags.txt`. Nothing is run.

Only flags that bear on the device pass are kept, so those of any compiler or linker may be there.
"""

from __future__ import annotations

import json
import os
import shlex
from typing import Final

from semacheck.diagnostics.groups import warning_groups
from semacheck.errors import UsageError
from semacheck.project import paths

_WITH_PATH: Final = ("-isystem", "-iquote", "-idirafter", "-include", "-I")
_WITH_VALUE: Final = (*_WITH_PATH, "-D", "-U", "-x", "--offload-arch", "--std")
_ARCHITECTURES: Final = ("--offload-arch=", "--amdgpu-target=", "--cuda-gpu-arch=", "-mcpu=")
_KEPT: Final = (
    "-D", "-U", "-cl-", "-std=c++", "-std=gnu++", "-mwavefrontsize64", "-mno-wavefrontsize64",
    "-mcumode", "-munsafe-fp-atomics", "-ffast-math", "-xhip", "-xcl", "-nogpuinc", "-pedantic",
)  # fmt: skip
_SKIPPED_WITH_NEXT: Final = (
    "-Xarch_host",
    "-Xlinker",
    "-Xoffload-linker",
    "-mllvm",
    "-include-pch",
    "-o",
)
_MAX_RESPONSE_FILES: Final = 100


def _split(text: str, source: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UsageError(f"{source}: {str(error).lower()}") from None


def _with_response_files(words: list[str], folder: str) -> list[str]:
    found: list[str] = []
    pending = words[::-1]
    opened = 0
    while pending:
        word = pending.pop()
        if not word.startswith("@"):
            found += [] if word in ("-Xclang", "-Xarch_device") else [word]
            continue
        path = paths.resolved(folder, word[1:])
        opened += 1
        if opened > _MAX_RESPONSE_FILES:
            raise UsageError(f"{path}: more than {_MAX_RESPONSE_FILES} response files")
        if os.path.exists(path) or not path.endswith(".modmap"):  # CMake makes those as it builds.
            pending += _split(paths.read_or_fail(path), path)[::-1]
    return found


def device_flags(words: list[str], folder: str) -> list[str]:
    flags: list[str] = []
    pending = _with_response_files(words, folder)[::-1]
    while pending:
        word = pending.pop()
        if word in _SKIPPED_WITH_NEXT:
            del pending[-1:]
            continue
        if word in _WITH_VALUE and pending:
            word += "=" * word.startswith("--") + pending.pop()
        word = word.replace("--std=", "-std=", 1).replace("--include=", "-include", 1)
        group = word[2:].removeprefix("no-").removeprefix("error=")
        if prefix := next((one for one in _WITH_PATH if word.startswith(one)), ""):
            flags += [prefix, paths.resolved(folder, word[len(prefix) :])]
        elif word.startswith(_ARCHITECTURES):
            names = word.partition("=")[2].split(",")
            flags += [f"--offload-arch={name}" for name in names if name.startswith("gfx")]
        elif (
            word.startswith(_KEPT)
            or word in ("-w", "-Werror")
            or (word.startswith("-W") and group in warning_groups())
        ):
            flags.append(word)
    return flags


class Database:
    def __init__(self, path: str) -> None:
        self._path = path
        self._folder = os.path.dirname(os.path.abspath(path))
        self._entries: dict[str, list[tuple[str, str | list[str]]]] = {}
        text = paths.read_or_fail(path)
        self._for_all: list[str] | None = None
        if not path.endswith(".json"):
            self._for_all = [line.strip() for line in text.splitlines() if line.strip()]
            return
        try:
            for entry in json.loads(text):
                folder = os.path.join(self._folder, entry.get("directory", ""))
                command = entry["arguments"] if "arguments" in entry else entry["command"]
                file = os.path.realpath(os.path.join(folder, entry["file"]))
                words = command if isinstance(command, str) else [*map(str, command)]
                self._entries.setdefault(file, []).append((folder, words))
        except (json.JSONDecodeError, RecursionError) as error:
            raise UsageError(f"{path}: {error}") from None
        except (AttributeError, KeyError, TypeError, ValueError):
            text = "expected a list of entries, each with 'file', and 'command' or 'arguments'"
            raise UsageError(f"{path}: {text}") from None

    def files(self) -> list[str]:
        return sorted(self._entries)

    def flags_for(self, path: str) -> list[str]:
        """A header, or a new file, borrows the flags of the nearest entry."""
        if self._for_all is not None:
            return device_flags(self._for_all, self._folder)
        file = os.path.realpath(path)
        if file not in self._entries:
            if not self._entries or path.endswith((".cl", ".opencl", ".py")):
                return []
            file = max(self._entries, key=lambda other: len(os.path.commonpath([file, other])))
        builds = [
            device_flags(_split(words, self._path) if isinstance(words, str) else words, folder)
            for folder, words in self._entries[file]
        ]
        # A file that is built once for each GPU has an entry for each.
        return builds[0] + [flag for more in builds[1:] for flag in more if "-arch=" in flag]

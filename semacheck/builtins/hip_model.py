"""The model of HIP's and C++'s libraries, as chunks of C++ that are found by name."""

from __future__ import annotations

from functools import cache
from typing import Final

from semacheck.targets.data_files import data_rows, data_text

_WRITTEN: Final = ("core", "std", "runtime", "halves", "complex")


class _Index:
    def __init__(self) -> None:
        self.chunks: list[str] = []
        self.by_name: dict[str, list[tuple[int, str]]] = {}
        for file in _WRITTEN:
            for chunk in data_text("builtins", f"hip/{file}.hpp").split("\n//: ")[1:]:
                names, _, text = chunk.partition("\n")
                self._add(names, "core" if file == "std" else file, text)
        for row in data_rows("builtins", "hip/functions.txt"):
            self._add(*row.split("\t"))

    def _add(self, names: str, group: str, text: str) -> None:
        for name in names.split():
            self.by_name.setdefault(name, []).append((len(self.chunks), group))
        self.chunks.append(text)


@cache
def _index() -> _Index:
    return _Index()


def chunks_of(name: str) -> list[tuple[int, str]]:
    """The number and the group of each chunk that declares a qualified name."""
    return _index().by_name.get(name, [])


def chunk_text(number: int) -> str:
    return _index().chunks[number]


@cache
def _unmodelled() -> dict[str, str]:
    rows = [row.split() for row in data_rows("builtins", "hip/other_names.txt")]
    return {name: kind for kind, *names in rows for name in names}


def unmodelled_kind(name: str) -> str:
    """ "host" for a host function of the real headers, "other" for any other name, or empty."""
    return _unmodelled().get(name, "")


@cache
def all_global_names() -> list[str]:
    names = [*_index().by_name, *(n for n, kind in _unmodelled().items() if kind == "host")]
    return [name for name in dict.fromkeys(names) if "::" not in name]

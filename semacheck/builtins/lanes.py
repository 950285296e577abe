"""What a builtin or a library function means for the lanes of a wave, as `lanes.tsv` has it."""

from __future__ import annotations

from functools import cache
from typing import Final

from semacheck.targets.data_files import data_rows

THREAD_ID: Final = 1
GROUP_ID: Final = 1 << 1
GLOBAL_ID: Final = 1 << 2
GROUP_SIZE: Final = 1 << 3
GROUP_COUNT: Final = 1 << 4
GRID_SIZE: Final = 1 << 5
WAVE_SIZE: Final = 1 << 6
BALLOT: Final = 1 << 7
DIVERGENT: Final = 1 << 8
PER_WAVE: Final = 1 << 9
ACROSS_WAVE: Final = 1 << 10
ACROSS_GROUP: Final = 1 << 11
BARRIER: Final = 1 << 12
SHUFFLE: Final = 1 << 13
FROM_LANE: Final = 1 << 14
BUTTERFLY: Final = 1 << 15
MOVES_FIRST: Final = 1 << 16
MOVES_SECOND: Final = 1 << 17
LOAD: Final = 1 << 18
GEOMETRY: Final = THREAD_ID | GROUP_ID | GLOBAL_ID | GROUP_SIZE | GROUP_COUNT | GRID_SIZE

_WORDS: Final = (
    "thread-id group-id global-id group-size group-count grid-size wave-size ballot divergent "
    "per-wave across-wave across-group barrier shuffle from-lane butterfly moves-0 moves-1 load"
)


class _Table:
    def __init__(self) -> None:
        bits = {word: 1 << index for index, word in enumerate(_WORDS.split())}
        self.known: dict[str, int] = {}
        self.patterns: list[tuple[list[str], int]] = []
        for row in data_rows("builtins", "lanes.tsv"):
            words, names = row.split("\t")
            traits = sum([bits[word] for word in words.split()])
            for name in names.split():
                if "*" in name:
                    self.patterns.append((name.split("*"), traits))
                else:
                    self.known[name] = traits
        self.patterns.reverse()  # The later row wins.

    def traits(self, name: str) -> int:
        found = self.known.get(name)
        if found is None:
            matching = [traits for parts, traits in self.patterns if _matches(name, parts)]
            found = self.known[name] = matching[0] if matching else 0
        return found


def _matches(name: str, parts: list[str]) -> bool:
    if not (name.startswith(parts[0]) and name.endswith(parts[-1])):
        return False
    return all([part in name[len(parts[0]) :] for part in parts[1:-1]])


@cache
def _table() -> _Table:
    return _Table()


def traits_of(name: str) -> int:
    return _table().traits(name)

"""What clang's back end can compile for each target, as `backend.tsv` records it."""

from __future__ import annotations

from functools import cache
from typing import Final

from semacheck.builtins.rows import Builtin
from semacheck.targets.data_files import data_rows
from semacheck.targets.gpus import Gpu, Target

# Switches that give or take no instruction.
_MODES: Final = ("xnack", "sramecc", "cumode", "unsafe-fp-atomics", "wavefrontsize64")


class Backend:
    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], list[str]] = {}
        for row in data_rows("builtins", "backend.tsv"):
            kind, key, rest = row.split("\t", 2)
            self._rows.setdefault((kind, key), []).append(rest)
        self._both_sizes = self._words("wave64", "both")
        self._limits = {
            gpu: int(size)
            for kind, size in self._rows
            if kind == "local"
            for gpu in self._words(kind, size)
        }

    def _words(self, kind: str, key: str) -> list[str]:
        return " ".join(self._rows.get((kind, key), [])).split()

    def has_both_wave_sizes(self, gpu: Gpu) -> bool:
        return gpu.name in self._both_sizes

    def _column(self, target: Target) -> str:
        """Empty for a target whose features are not those that were probed."""
        if any([switch[1:] not in _MODES for switch in target.switches]):
            return ""
        is_second = target.wave_size != target.gpu.wave_size
        return f"{target.gpu.name}/64" if is_second else target.gpu.name

    def has_gaps(self, name: str) -> bool:
        return ("gap", name) in self._rows

    def lacks(self, name: str, target: Target) -> bool:
        return self.has_gaps(name) and self._column(target) in self._words("gap", name)

    def compiles(self, builtin: Builtin, target: Target) -> bool:
        return builtin.is_supported_by(target.features) and not self.lacks(builtin.name, target)

    def late_constants(self, name: str) -> list[int]:
        return [int(word) for word in self._words("constant", name)]

    def ranges(self, name: str) -> dict[int, range]:
        rows = [[*map(int, row.split())] for row in self._rows.get(("range", name), [])]
        return {operand: range(low, end) for operand, low, end in rows}

    def may_reject(self, name: str, target: Target, operand: int, value: int | None) -> bool:
        """A `value` of None stands for any."""
        taken = self.ranges(name).get(operand)
        if taken is not None and value not in taken:
            return True
        for row in self._rows.get(("rejects", name), []):
            targets, index, values = row.split("\t")
            if int(index) == operand and self._column(target) in targets.split():
                return value is None or str(value) in values.split()
        return False

    def local_memory(self, gpu: Gpu) -> int:
        return self._limits.get(gpu.name, 0)


@cache
def backend() -> Backend:
    return Backend()

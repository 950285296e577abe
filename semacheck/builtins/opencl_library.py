"""OpenCL's function library. A name's overloads are decoded when a kernel first uses it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Final

from semacheck.targets.data_files import data_rows
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function
from semacheck.tree.types import Type

_SCALARS: Final = {
    "void": ty.VOID,
    "bool": ty.BOOL,
    "char": ty.CHAR,
    "uchar": ty.UCHAR,
    "short": ty.SHORT,
    "ushort": ty.USHORT,
    "int": ty.INT,
    "uint": ty.UINT,
    "long": ty.LONG,
    "ulong": ty.ULONG,
    "half": ty.HALF,
    "float": ty.FLOAT,
    "double": ty.DOUBLE,
    "__size_t": ty.SIZE,
    "__ptrdiff_t": ty.PTRDIFF,
    "size_t": ty.SIZE,
    "ptrdiff_t": ty.PTRDIFF,
    "sampler_t": ty.SAMPLER,
    "event_t": ty.EVENT,
    "clk_event_t": ty.CLK_EVENT,
    "queue_t": ty.QUEUE,
    "reserve_id_t": ty.RESERVE_ID,
}
_SPACES: Final = {name: space for space, name in enumerate(ty.SPACE_NAMES)}


class Condition:
    def __init__(self, text: str) -> None:
        first, last, purity, *macros = text.split()
        self.first_version = int(first)
        self.last_version = int(last)
        self.purity = purity.strip("-")
        self.macros = macros


class Table:
    def __init__(self) -> None:
        conditions, *rows = data_rows("builtins", "opencl_functions.txt")
        self.conditions = conditions.split(";")
        self.overloads: dict[str, str] = {}
        for row in rows:
            names, _, overloads = row.partition("\t")
            for name in names.split():
                self.overloads[name] = overloads


@cache
def library_table() -> Table:
    return Table()


class Library:
    """The library as one run sees it. `find_type` looks up the types of the default header."""

    def __init__(
        self,
        version: int,
        is_defined: Callable[[str], bool],
        find_type: Callable[[str], Type | None],
        is_from_header: bool,
    ) -> None:
        self._is_from_header = is_from_header  # There, types are spelt with typedefs.
        self._version = version
        self._is_defined = is_defined
        self._find_type = find_type
        self._table = library_table()
        self._types: dict[str, Type] = {}
        self._conditions: dict[str, Condition | None] = {}

    def _condition(self, number: str) -> Condition | None:
        """The numbered condition, if it holds."""
        if number not in self._conditions:
            condition = Condition(self._table.conditions[int(number)])
            in_version = condition.first_version <= self._version <= condition.last_version
            holds = in_version and all(self._is_defined(macro) for macro in condition.macros)
            self._conditions[number] = condition if holds else None
        return self._conditions[number]

    def functions(self, name: str) -> list[Function]:
        functions: list[Function] = []
        overloads = self._table.overloads.get(name)
        if overloads is None:
            return functions
        for overload in overloads.split(";"):
            words = overload.split(",")
            condition = self._condition(words[0])
            if condition is None:
                continue
            parameters = [self._type(word) for word in words[2:]]
            function = Function(name, 0, ty.function_type(self._type(words[1]), parameters))
            function.is_library = True
            function.purity = condition.purity
            functions.append(function)
        return functions

    def _type(self, text: str) -> Type:
        found = self._types.get(text)
        if found is None:
            found = self._types[text] = self._decode(text)
        return found

    def _decode(self, text: str) -> Type:
        if text.endswith("*"):
            return self._type(text[:-1]).pointer()
        word, _, rest = text.partition(" ")
        if rest.startswith("image"):
            return ty.image_type(rest, word.lstrip("_"))
        if rest and word in _SPACES:
            return self._type(rest).qualified(0, _SPACES[word])
        if rest:
            return self._type(rest).qualified(ty.CONST if word == "const" else ty.VOLATILE)
        if self._is_from_header and (named := self._find_type(word.lstrip("_"))) is not None:
            return named
        scalar = word.rstrip("0123456789")
        if scalar in _SCALARS:
            lanes = word[len(scalar) :]
            return _SCALARS[scalar].vector(int(lanes)) if lanes else _SCALARS[scalar]
        if word.removeprefix("atomic_") in _SCALARS:
            return _SCALARS[word.removeprefix("atomic_")].derived(ty.ATOMIC)
        declared = self._find_type(word) or ty.UNKNOWN
        return declared.base if declared.kind == ty.ENUM else declared

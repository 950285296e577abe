"""The values of a function, as a graph in which each knows what it was computed from.

A struct or a short vector is a list of values, one for each leaf. An array has the leaves of one
element, which stand for all of its elements.
"""

from __future__ import annotations

from typing import Final

from semacheck.analysis.control_flow import Block
from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Function, Tag, Variable
from semacheck.tree.expressions import Call, Node
from semacheck.tree.types import Type

# Levels.
IN_GROUP: Final = 0
IN_WAVE: Final = 1
DIVERGENT: Final = 2

# Kinds, with their operands.
OTHER: Final = 0  # Whatever it depends on.
CONSTANT: Final = 1
INPUT: Final = 2  # The caller gives it.
SOURCE: Final = 3  # The hardware gives it: an ID or a size.
COPY: Final = 4  # What was put into a variable.
CAST: Final = 5
OPERATION: Final = 6  # One or two.
CHOICE: Final = 7  # A test and two results.
MERGE: Final = 8  # One for each block that control may have come from.
ADDRESS: Final = 9  # Of a variable in memory.
LOAD: Final = 10  # An address.
STORE: Final = 11  # An address, and what is stored.
CALL: Final = 12  # The arguments.
RESULT: Final = 13  # The call, of a function with a body.
TEST: Final = 14  # The condition of a branch.

_MAX_LEAVES: Final = 64
_MAX_LANES: Final = 4


class Place:
    """Some leaves of a thread's own variable or, with no variable, the memory at `address`."""

    def __init__(
        self, variable: Variable | None, start: int, count: int, address: Value | None
    ) -> None:
        self.variable = variable
        self.start = start
        self.count = count
        self.address = address  # Of a variable, whatever picks the part that is meant.
        self.is_exact = True  # A store replaces all that the leaves stand for.

    def part(self, start: int, count: int) -> Place:
        place = Place(self.variable, self.start + start, count, self.address)
        place.is_exact = self.is_exact
        return place

    def somewhere(self, address: Value | None) -> Place:
        place = Place(self.variable, self.start, self.count, address)
        place.is_exact = False
        return place


class Site:
    """One call."""

    def __init__(self, call: Call, name: str, block: Block) -> None:
        self.call = call
        self.name = name
        self.block = block
        self.traits = 0
        self.is_opaque = False  # It has a body that is absent or not understood.
        self.callee: Function | None = None  # If its body is understood.
        self.arguments: list[Value] = []  # One for each argument.
        self.inputs: list[Value] = []  # As the callee numbers them.
        self.private = 0  # A bit for each parameter that points to the thread's own variable.
        self.results: list[Value] = []


class Value:
    def __init__(self, kind: int, node: Node | None, operands: list[Value]) -> None:
        self.kind = kind
        self.node = node
        self.operands = operands
        self.gate: Value | None = None  # What picks among the operands. `cap` doesn't limit it.
        self.guard: Value | None = (
            None  # In `?:`, `&&` and `||`, it is computed only if this holds.
        )
        self.sources: list[Block] = []  # Of a merge.
        self.number = 0  # A constant, an operator, or the index of an input or a result.
        self.type = ty.UNKNOWN
        self.variable: Variable | None = None
        self.place: Place | None = None  # What it points to, if that is the thread's own.
        self.site: Site | None = None
        self.quantity = 0  # The trait of the ID, size or ballot that it is exactly.
        self.dimension = 0
        # Its level is at least `level`, and what the operands add is at most `cap`.
        self.level = IN_GROUP
        self.cap = DIVERGENT
        self.cause: Value | None = None
        self.full_inputs = 0  # A bit for each input whose level it takes.
        self.capped_inputs = 0  # The same, where it stays uniform in the wave.
        self.is_solved = False

    def inherit(self, other: Value) -> Value:
        self.place, self.quantity, self.dimension = other.place, other.quantity, other.dimension
        return self

    @property
    def origin(self) -> Value:
        """The value itself, before it was copied and converted."""
        value = self
        while value.kind == COPY or value.kind == CAST or value.kind == TEST:
            value = value.operands[0]
        return value

    @property
    def constant(self) -> int | None:
        value = self
        while value.kind == COPY or (value.kind == CAST and value.type.bits >= ty.INT.bits):
            value = value.operands[0]
        return value.number if value.kind == CONSTANT else None


def joined(values: list[Value]) -> Value:
    return values[0] if len(values) == 1 else Value(OTHER, None, values)


def fitted(values: list[Value], count: int) -> list[Value]:
    return values if len(values) == count else [joined(values)] * count


def ancestors(roots: list[Value]) -> set[Value]:
    """`roots` and all that flows into them, within their function."""
    found = set(roots)
    pending = roots.copy()
    while pending:
        for operand in pending.pop().operands:
            if operand not in found:
                found.add(operand)
                pending.append(operand)
    return found


class Leaves:
    """How many leaves each type has, and where each field's start."""

    def __init__(self) -> None:
        self._counts: dict[Tag, int] = {}
        self._starts: dict[Field, int] = {}

    def count(self, whole: Type) -> int:
        whole = whole.innermost
        if whole.kind == ty.VECTOR:
            return whole.count if whole.count <= _MAX_LANES else 1
        tag = whole.tag
        if tag is None or whole.kind != ty.RECORD or tag.is_union:
            return 1
        if tag not in self._counts:
            self._counts[tag] = 1
            starts: dict[Field, int] = {}
            total = 0
            for field in tag.fields:
                if not (field.type.kind == ty.REFERENCE and field.has("property")):
                    starts[field] = total
                    total += self.count(field.type)
            if 0 < total <= _MAX_LEAVES:
                self._counts[tag] = total
                self._starts |= starts
        return self._counts[tag]

    def start(self, record: Type, field: Field) -> int:
        """Negative if the field has no leaves of its own."""
        self.count(record)
        return self._starts.get(field, -1)

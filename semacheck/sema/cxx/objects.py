"""The objects that constant evaluation works on."""

from __future__ import annotations

from semacheck.sema import folding
from semacheck.tree import types as ty
from semacheck.tree.types import Type


class NotConstantError(Exception):
    """Also stands for the content of a variable that may be named, but not read."""

    def __init__(self, is_sure: bool) -> None:
        super().__init__()
        self.is_sure = is_sure


class Aggregate:
    """An array or a class. A part that nothing has set is zero."""

    def __init__(self, whole: Type) -> None:
        self.type = whole
        self.slots: dict[int, object] = {}

    def __repr__(self) -> str:
        return "{" + ", ".join([repr(self.slots[index]) for index in sorted(self.slots)]) + "}"

    def zero(self, index: int) -> object:
        whole = self.type
        if whole.tag is not None and 0 <= index < len(whole.tag.fields) and not whole.tag.is_union:
            part = whole.tag.fields[index].type
        elif whole.kind == ty.ARRAY and 0 <= index < whole.count:
            part = whole.element
        else:
            return NotConstantError(False)
        return Aggregate(part) if part.kind in (ty.ARRAY, ty.RECORD) else folding.converted(0, part)


class Place:
    """Where a value is: what an lvalue stands for, and what a pointer holds."""

    def __init__(self, whole: Aggregate, index: int) -> None:
        self.whole = whole
        self.index = index

    def load(self) -> object:
        slots = self.whole.slots
        if self.index not in slots:
            slots[self.index] = self.whole.zero(self.index)
        return slots[self.index]

    def store(self, value: object) -> None:
        self.whole.slots[self.index] = value

    def part(self, index: int) -> Place:
        content = self.load()
        return Place(content, index) if isinstance(content, Aggregate) else hold(content)

    def first(self) -> Place:
        return self.part(0)

    def moved(self, steps: int) -> Place:
        content = self.whole.slots.get(0)
        is_unread = self.whole.type is ty.VOID and isinstance(content, NotConstantError)
        return self if is_unread else Place(self.whole, self.index + steps)


def hold(value: object) -> Place:
    """A new place with that value."""
    place = Place(Aggregate(ty.VOID), 0)
    place.store(value)
    return place


def copied(value: object) -> object:
    if not isinstance(value, Aggregate):
        return value
    copy = Aggregate(value.type)
    copy.slots = {index: copied(part) for index, part in value.slots.items()}
    return copy

"""What two sums have in common, which their comparison or difference doesn't depend on.

In `for (t = start + id; t < end + id; t += step)`, all threads run equally often.
"""

from __future__ import annotations

from typing import Final

from semacheck.analysis import values as v
from semacheck.analysis.values import Value
from semacheck.lex import tokens as t
from semacheck.tree import types as ty

_CANCELLING: Final = (
    t.LESS, t.GREATER, t.LESS_EQUAL, t.GREATER_EQUAL, t.EQUAL_EQUAL, t.EXCLAIM_EQUAL, t.MINUS,
)  # fmt: skip
_MOST_STEPS: Final = 40


class _Sums:
    def __init__(self) -> None:
        self.rest: list[Value] = []  # What the sums depend on besides their terms.
        self._merges: list[Value] = []  # Those that are being taken apart.
        self._steps = 0

    def terms(self, value: Value) -> list[Value]:
        self._steps += 1
        if self._steps > _MOST_STEPS or value.cap != v.DIVERGENT or value in self._merges:
            return [value]
        kind, operands = value.kind, value.operands
        is_wide = value.type.is_integer and value.type.bits >= ty.INT.bits
        if kind == v.COPY or (kind == v.CAST and is_wide and not _is_of_float(operands[0])):
            self.rest += [] if value.gate is None else [value.gate]
            return self.terms(operands[0])
        if kind == v.OPERATION and is_wide and len(operands) == 2:
            if value.number == t.PLUS:
                return self.terms(operands[0]) + self.terms(operands[1])
            if value.number == t.MINUS:
                self.rest.append(operands[1])
                return self.terms(operands[0])
        return self._of_merge(value) if kind == v.MERGE else [value]

    def _of_merge(self, merge: Value) -> list[Value]:
        """A variable that each round only adds to keeps the terms that it starts with."""
        self._merges.append(merge)
        ways = [self.terms(operand) for operand in merge.operands]
        self._merges.pop()
        starts = [terms for terms in ways if terms.count(merge) != 1]
        if len(starts) != 1 or merge in starts[0]:
            return [merge]
        self.rest += [] if merge.gate is None else [merge.gate]
        self.rest += [one for terms in ways if merge in terms for one in terms if one is not merge]
        return starts[0]


def _is_of_float(value: Value) -> bool:
    return value.origin.type.kind == ty.FLOATING


def _is_same(one: Value, other: Value) -> bool:
    if one.kind == v.SOURCE == other.kind and one.quantity:
        return one.quantity == other.quantity and one.dimension == other.dimension
    return one is other


def uncancelled(operation: Value) -> list[Value]:
    """What its result depends on."""
    if operation.number not in _CANCELLING or len(operation.operands) != 2:
        return operation.operands
    sums = _Sums()
    left, right = sums.terms(operation.operands[0]), sums.terms(operation.operands[1])
    unmatched: list[Value] = []
    for term in left:
        matches = [other for other in right if _is_same(term, other)]
        if matches:
            right.remove(matches[0])
        else:
            unmatched.append(term)
    return operation.operands if len(unmatched) == len(left) else unmatched + right + sums.rest

"""Which values are the same in a whole work-group, in a wave only, or in neither.

A value's level is the highest among what it depends on, the branches that picked it included. It is
worked out on demand, to a fixed point. Within a function it is relative to the inputs, so the
solved outputs are the function's summary, which each call applies to its own arguments.
"""

from __future__ import annotations

from typing import Final

from semacheck.analysis import offsets
from semacheck.analysis import values as v
from semacheck.analysis.flow import Flow
from semacheck.analysis.flows import MAX_CALL_DEPTH, Flows
from semacheck.analysis.values import Site, Value

LEVEL_NAMES: Final = ("uniform in the work-group", "uniform in the wave", "divergent")


class Uniformity:
    def __init__(self, flows: Flows) -> None:
        self.flows = flows
        self._open: set[Flow] = set()

    def level(self, root: Value) -> int:
        """With uniform inputs, as a kernel has them."""
        order, needs = self._unsolved(root)
        has_changed = bool(order)
        while has_changed:
            has_changed = False
            for value in order:
                has_changed = _absorb(value, needs[value]) or has_changed
        for value in order:
            value.is_solved = True
        return root.level

    def _unsolved(self, root: Value) -> tuple[list[Value], dict[Value, list[Value]]]:
        """What `root` needs, with operands before their users wherever no loop is in the way."""
        order: list[Value] = []
        needs: dict[Value, list[Value]] = {}
        pending = [(root, False)]
        while pending:
            value, is_ready = pending.pop()
            if is_ready:
                order.append(value)
            elif not value.is_solved and value not in needs:
                needs[value] = self._needs(value)
                pending.append((value, True))
                pending += [(one, False) for one in needs[value]]
        return order, needs

    def _needs(self, value: Value) -> list[Value]:
        if value.kind == v.INPUT:
            value.full_inputs = 1 << value.number
        site = value.site
        if value.kind == v.RESULT and site is not None and site.callee is not None:
            flow = self.flows.flow(site.callee, site.private)
            if flow is None or flow in self._open or len(self._open) >= MAX_CALL_DEPTH:
                return value.operands
            self._open.add(flow)
            applied = self.applied(flow.outputs[value.number], site)
            self._open.remove(flow)
            return [applied]
        operands = offsets.uncancelled(value) if value.kind == v.OPERATION else value.operands
        return operands if value.gate is None else [*operands, value.gate]

    def applied(self, inner: Value, site: Site) -> Value:
        """What a value of the callee is, seen from one call."""
        self.level(inner)
        capped = Value(v.OTHER, None, _picked(site.inputs, inner.capped_inputs))
        capped.cap = v.IN_WAVE
        outer = Value(v.OTHER, None, [*_picked(site.inputs, inner.full_inputs), capped])
        outer.level, outer.cause = inner.level, inner if inner.level else None
        return outer

    def input_levels(self, roots: list[Flow]) -> dict[Flow, list[int]]:
        """For each function that `roots` reach, the highest level that a call gives each input."""
        found = {root: [v.IN_GROUP] * len(root.inputs) for root in roots}
        pending = roots.copy()
        while pending:
            caller = pending.pop()
            for site in caller.sites:
                callee = None if site.callee is None else self.flows.flow(site.callee, site.private)
                if callee is not None:
                    old = found.get(callee, [v.IN_GROUP] * len(callee.inputs))
                    new = old.copy()
                    for index, value in enumerate(site.inputs[: len(new)]):
                        new[index] = max(new[index], self.level_given(value, found[caller]))
                    if new != old or callee not in found:
                        found[callee] = new
                        pending.append(callee)
        return found

    def level_given(self, value: Value, inputs: list[int]) -> int:
        level = self.level(value)
        for index, given in enumerate(inputs):
            if value.full_inputs >> index & 1:
                level = max(level, given)
            elif value.capped_inputs >> index & 1:
                level = max(level, min(given, v.IN_WAVE))
        return level


def _picked(inputs: list[Value], bits: int) -> list[Value]:
    return [value for index, value in enumerate(inputs) if bits >> index & 1]


def _absorb(value: Value, operands: list[Value]) -> bool:
    before = (value.level, value.full_inputs, value.capped_inputs)
    for operand in operands:
        cap = v.DIVERGENT if operand is value.gate else value.cap
        if cap == v.IN_GROUP:
            continue
        if min(operand.level, cap) > value.level:
            value.level, value.cause = min(operand.level, cap), operand
        value.capped_inputs |= operand.capped_inputs
        if cap == v.DIVERGENT:
            value.full_inputs |= operand.full_inputs
        else:
            value.capped_inputs |= operand.full_inputs
    return before != (value.level, value.full_inputs, value.capped_inputs)


def causes(value: Value) -> list[Value]:
    """From a solved value back to the ID, or the like, that keeps it from being uniform."""
    found = [value]
    while (cause := found[-1].cause) is not None:
        found.append(cause)
    return found

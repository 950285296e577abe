"""Barriers that only a part of a work-group reaches."""

from __future__ import annotations

from semacheck.analysis import values as v
from semacheck.analysis.flow import Flow
from semacheck.analysis.flows import MAX_CALL_DEPTH
from semacheck.analysis.uniformity import Uniformity
from semacheck.analysis.values import Site, Value
from semacheck.builtins import lanes
from semacheck.tree.declarations import Function


class Hazard:
    def __init__(self, site: Site, condition: Value, calls: list[Site]) -> None:
        self.site = site  # A barrier, or a call that leads to one.
        self.condition = condition  # Whether a thread gets there.
        self.calls = calls  # Through which the condition gets its inputs, the innermost first.
        self.is_after_return = False  # The only cause is an early return from the kernel.
        self.inner = condition  # As the function with `site` sees it.


class Barriers:
    def __init__(self, uniformity: Uniformity) -> None:
        self._uniformity = uniformity
        self._flows = flows = uniformity.flows
        self._undecided: dict[Flow, list[Hazard]] = {}  # Those that depend on the arguments.
        self._found: dict[int, Hazard] = {}
        self._depth = 0
        for function in flows.having(lanes.BARRIER):
            if self._is_at_risk(function) and (flow := flows.flow(function)) is not None:
                self._examine(flow)
        self.hazards = list(self._found.values())

    def _is_at_risk(self, function: Function) -> bool:
        """Most barriers stand under no branch at all, and need no values."""
        flows, shape = self._flows, self._flows.shape(function)
        callees = [flows.understood(callee) for callee in function.callees]
        if any([one is not None and flows.traits[one] & lanes.BARRIER for one in callees]):
            return True
        first_return = min([shape.number[one] for one in shape.returners] or [len(shape.order)])
        return shape.has_guarded_stop or any(
            [shape.deciders[one] or shape.number[one] > first_return for one in shape.stops]
        )

    def _examine(self, flow: Flow) -> list[Hazard]:
        if flow in self._undecided or self._depth >= MAX_CALL_DEPTH:
            return self._undecided.get(flow, [])
        self._undecided[flow] = []
        self._depth += 1
        hazards: list[Hazard] = []
        for step in flow.all_steps():
            site = step.site
            if step.kind == v.CALL and site is not None and self._flows.has_barrier(site.call):
                hazards += self._around(flow, step, site) + self._within(site)
        self._depth -= 1
        undecided: dict[tuple[int, int, int], Hazard] = {}
        for hazard in hazards:
            condition, loc = hazard.condition, hazard.site.call.begin
            if self._uniformity.level(condition):
                if loc not in self._found or self._found[loc].is_after_return:
                    self._found[loc] = hazard
            elif condition.full_inputs or condition.capped_inputs:
                undecided[loc, condition.full_inputs, condition.capped_inputs] = hazard
        self._undecided[flow] = list(undecided.values())
        return self._undecided[flow]

    def _around(self, flow: Flow, step: Value, site: Site) -> list[Hazard]:
        guards = [] if step.guard is None else [step.guard]
        branched = Hazard(site, Value(v.OTHER, None, [*guards, flow.control[site.block]]), [])
        returned = Hazard(site, flow.returned[site.block], [])
        returned.is_after_return = flow.function.is_kernel
        return [returned, branched] if returned.is_after_return else [branched, returned]

    def _within(self, site: Site) -> list[Hazard]:
        callee = None if site.callee is None else self._flows.flow(site.callee, site.private)
        found: list[Hazard] = []
        for inner in [] if callee is None else self._examine(callee):
            condition = self._uniformity.applied(inner.condition, site)
            found.append(Hazard(inner.site, condition, [*inner.calls, site]))
            found[-1].inner = inner.inner
        return found

    def path_to_barrier(self, site: Site) -> list[Site]:
        """The calls from `site` down to a barrier."""
        path = [site]
        while len(path) < MAX_CALL_DEPTH and (callee := path[-1].callee) is not None:
            flow = self._flows.flow(callee)
            sites = [] if flow is None else flow.sites
            onward = [one for one in sites if self._flows.has_barrier(one.call) and one not in path]
            if not onward:
                break
            path.append(onward[0])
        return path

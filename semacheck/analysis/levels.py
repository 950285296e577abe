"""The uniformity of a file's expressions and variables, over all calls that its kernels make."""

from __future__ import annotations

from semacheck.analysis import values as v
from semacheck.analysis.flow import Flow
from semacheck.analysis.uniformity import Uniformity
from semacheck.analysis.values import Value
from semacheck.builtins import lanes
from semacheck.tree import expressions as x
from semacheck.tree.declarations import Function
from semacheck.tree.unparse import unparse


class Levels:
    """A function that no kernel calls is taken with uniform arguments."""

    def __init__(self, uniformity: Uniformity) -> None:
        self._uniformity = uniformity
        flows = uniformity.flows
        self._inputs = uniformity.input_levels(
            flows.each([f for f in flows.functions if f.is_kernel])
        )
        reached = {flow.function for flow in self._inputs}
        for flow in flows.each([one for one in flows.functions if one not in reached]):
            self._inputs[flow] = []

    def _level(self, flow: Flow, values: list[Value]) -> int:
        return max([self._uniformity.level_given(one, self._inputs[flow]) for one in values] or [0])

    def of_expression(self, function: Function, node: x.Expr) -> int | None:
        flows = [flow for flow in self._inputs if flow.function is function and node in flow.seen]
        return max([self._level(flow, flow.seen[node]) for flow in flows]) if flows else None

    def marks(self) -> dict[tuple[int, str], int]:
        """The level of each parameter, assignment, condition and barrier, by its place and name."""
        found: dict[tuple[int, str], int] = {}
        for flow in self._inputs:
            for loc, name, values in self._marked(flow):
                found[loc, name] = max(found.get((loc, name), 0), self._level(flow, values))
        return found

    def _marked(self, flow: Flow) -> list[tuple[int, str, list[Value]]]:
        found: list[tuple[int, str, list[Value]]] = []
        for value in flow.inputs:
            if value.variable is not None and value.variable in flow.function.parameters:
                found.append((value.variable.loc, value.variable.name, [value]))
        for block in flow.shape.order:
            for step in flow.steps[block]:
                node, variable, site = step.node, step.variable, step.site
                if step.kind == v.COPY and node is not None and variable is not None:
                    if node is variable.initializer:
                        found.append((variable.loc, variable.name, [step]))
                    elif isinstance(node, x.Binary):
                        found.append((node.begin, unparse(node.left), [step]))
                    else:
                        found.append((node.begin, variable.name, [step]))
                elif step is flow.tests.get(block) and node is not None:
                    found.append((node.begin, "condition", [step]))
                elif step.kind == v.CALL and site is not None and site.traits & lanes.BARRIER:
                    reach = [flow.control[block], flow.returned[block]]
                    found.append((site.call.begin, "reaching the barrier", reach))
        return [entry for entry in found if entry[1]]

"""The values of one function, built along its control-flow graph.

Its inputs are the leaves of its parameters, then of the caller's own variables that those point to,
then of what it captures. Its outputs are the leaves of its result, then of those last two.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from semacheck.analysis import geometry
from semacheck.analysis import values as v
from semacheck.analysis.control_flow import Block
from semacheck.analysis.evaluator import Evaluator
from semacheck.analysis.shape import Loop, Shape
from semacheck.analysis.values import Value, fitted
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Variable
from semacheck.tree.expressions import Expr, Node

if TYPE_CHECKING:
    from semacheck.analysis.flows import Flows

State = dict[Variable, list[Value]]


class Flow:
    """`private` has a bit for each parameter that points to a variable of the calling thread."""

    def __init__(self, flows: Flows, shape: Shape, private: int) -> None:
        self.function = function = shape.graph.function
        self.shape = shape
        self._flows = flows
        self._private = private
        self._result = Variable("", function.loc, function.type.element)
        self._pointees: dict[Variable, Variable] = {}
        self.tests = {one: Value(v.TEST, one.test, []) for one in shape.order if one.test}
        self.steps: dict[Block, list[Value]] = {}
        self.control: dict[Block, Value] = {}  # What decides whether a thread comes here.
        self.returned: dict[Block, Value] = {}  # What may have made a thread return before this.
        self._find_control()
        self.captured: list[Variable] = []
        self.assigned = {self._result}
        self._changed_in: dict[Loop, set[Variable]] = {one: set() for one in shape.loops.values()}
        self._last_needed = self._find_last_needs(self._scout())
        self._states: dict[Block, State] = {}
        self._ends: dict[Loop, Value] = {}
        evaluator = self._build()
        self.inputs, self.sites, self.seen = evaluator.inputs, evaluator.sites, evaluator.seen
        final = self._states.get(shape.graph.exit, {})
        self.outputs: list[Value] = []
        for variable in [self._result, *self._pointees.values(), *self.captured]:
            values = final.get(variable) or evaluator.fixed.get(variable, [])
            self.outputs += fitted(values, flows.leaves.count(variable.type))
        self._states = {}

    def all_steps(self) -> list[Value]:
        return [step for block in self.shape.order for step in self.steps[block]]

    def _find_control(self) -> None:
        shape = self.shape
        for block in shape.order:
            self.control[block] = Value(v.OTHER, None, [])
            self.returned[block] = Value(v.OTHER, None, [])
        for block in shape.order:
            for branch in shape.deciders[block]:
                self.control[block].operands += [self.tests[branch], self.control[branch]]
            for source in shape.sources[block]:
                self.returned[block].operands.append(self.returned[source])
                if source in shape.returners:
                    self.returned[block].operands += [self.tests[source], self.control[source]]

    def _scout(self) -> dict[Variable, Block]:
        """A first pass finds what is captured, what each loop assigns to, and the last uses."""
        scout = self._start([], set())
        for block in self.shape.order:
            self._run(scout, block)
        self.steps.clear()  # The second pass can then use the memory of these values.
        self.captured = scout.captured
        for block, variable in scout.writes:
            self.assigned.add(variable)
            for loop in self.shape.loops_around[block]:
                self._changed_in[loop].add(variable)
        return scout.last_uses

    def _find_last_needs(self, last_uses: dict[Variable, Block]) -> dict[Variable, int]:
        """A variable is forgotten after its last use, which keeps long functions cheap."""
        shape = self.shape
        ends = {one: max([shape.number[b] for b in one.blocks]) for one in shape.loops.values()}
        outputs = [self._result, *self._pointees.values(), *self.captured]
        needs = {
            variable: max([shape.number[block]] + [ends[one] for one in shape.loops_around[block]])
            for variable, block in last_uses.items()
        }
        return needs | dict.fromkeys(outputs, len(shape.order))

    def _start(self, captured: list[Variable], assigned: set[Variable]) -> Evaluator:
        e = Evaluator(self._flows, self.function, self.shape.order[0])
        e.assigned, e.captured = assigned, captured.copy()
        for index, parameter in enumerate(self._flows.parameters(self.function)):
            values = e.declare_input(parameter)
            if self._private >> index & 1:
                pointee = Variable(f"*{parameter.name}", parameter.loc, parameter.type.element)
                values[0].place = e.whole(self._pointees.setdefault(parameter, pointee))
        for variable in [*self._pointees.values(), *captured]:
            e.declare_input(variable)
        e.declare(self._result, fitted([], e.leaves.count(self._result.type)))
        return e

    def _build(self) -> Evaluator:
        shape = self.shape
        e = self._start(self.captured, self.assigned)
        alone: set[Block] = set()  # Those that run only in a work-group of one thread.
        open_merges: list[tuple[Block, Variable, list[Value]]] = []
        for block in shape.order:
            e.steps = []
            sources = [one for one in shape.sources[block] if not shape.is_back_edge(one, block)]
            if sources:
                e.changing = self._merged(e, block, sources)
            loop = shape.loops.get(block)
            for variable in [] if loop is None else self._changed_in[loop]:
                if variable in e.changing:
                    merges = [self._loop_merge(e, one) for one in e.changing[variable]]
                    e.changing[variable] = merges
                    open_merges.append((block, variable, merges))
            above = shape.dominator[block]
            is_entered = (
                sources == [above] and above.successors[:1] == [block] and above in self.tests
            )
            if above in alone or (is_entered and geometry.means_one_thread(self.tests[above])):
                alone.add(block)
            self._run(e, block)
            for step in e.steps if block in alone else []:
                step.cap = step.level = v.IN_GROUP
            self._states[block] = e.changing
        for header, variable, merges in open_merges:
            for latch in [one for one in shape.sources[header] if shape.is_back_edge(one, header)]:
                last = self._states[latch].get(variable, merges)
                for merge, value in zip(merges, last, strict=True):
                    merge.operands.append(value)
                    merge.sources.append(latch)
        for test in [self.tests[header] for header in shape.loops if header in self.tests]:
            comparison = test.origin
            if geometry.counts_whole_groups(comparison):
                step = comparison.operands[0].origin.operands[1].origin.operands[-1]
                test.cap, test.gate = (
                    v.IN_GROUP,
                    Value(v.OTHER, None, [comparison.operands[1], step]),
                )
        return e

    def _loop_merge(self, e: Evaluator, first: Value) -> Value:
        merge = e.add(v.MERGE, None, [first])
        merge.sources = [self.shape.order[0]]  # Stands for the way into the loop.
        merge.number = 1
        merge.place = None if first.place is None else first.place.somewhere(None)
        return merge

    def _leaving(self, e: Evaluator, source: Block, target: Block) -> State:
        """Threads that leave a loop in different rounds take different values with them."""
        state = self._states[source]
        for loop in self.shape.loops_around[source]:
            if target not in loop.blocks:
                if loop not in self._ends:
                    self._ends[loop] = self._gate(self.shape.enders(loop))
                state = state.copy()
                for variable in self._changed_in[loop] & state.keys():
                    values = [e.add(v.COPY, None, [one]).inherit(one) for one in state[variable]]
                    for value in values:
                        value.gate, value.variable = self._ends[loop], variable
                    state[variable] = values
        return state

    def _gate(self, branches: list[Block]) -> Value:
        return Value(v.OTHER, None, [self.tests[one] for one in branches if one in self.tests])

    def _merged(self, e: Evaluator, block: Block, sources: list[Block]) -> State:
        states = [self._leaving(e, source, block) for source in sources]
        if len(states) == 1:
            return states[0].copy() if block.items or block in self.shape.loops else states[0]
        if block is self.shape.graph.exit:
            causes = [part[one] for one in sources for part in (self.control, self.returned)]
            gate = Value(v.OTHER, None, causes)
        else:
            gate = self._gate(self.shape.choosers(block, sources))
        merged: State = {}
        for variable, values in states[0].items():
            if self._last_needed.get(variable, 0) < self.shape.number[block]:
                continue
            if all([state.get(variable) is values for state in states]):
                merged[variable] = values
            elif all([variable in state for state in states]):
                leaves = [[one[variable][leaf] for one in states] for leaf in range(len(values))]
                merged[variable] = [_merge(e, variable, one, sources, gate) for one in leaves]
        return merged

    def _run(self, e: Evaluator, block: Block) -> None:
        e.block = block
        for item in block.items:
            if isinstance(item, Variable):
                e.initialize(item)
            else:
                self._statement(e, item)
        if block.test is not None:
            test = self.tests[block]
            test.operands = fitted(e.seen.get(block.test, []), 1)
            e.steps.append(test)
        self.steps[block] = e.steps

    def _statement(self, e: Evaluator, node: Node) -> None:
        if isinstance(node, Expr):
            e.values(node)
        elif isinstance(node, st.Return) and node.result is not None:
            e.changing[self._result] = e.bind(self._result.type, node.result)
        elif isinstance(node, st.Asm):
            e.assembly(node)
        elif isinstance(node, st.Initialization) and self.function.cxx is not None:
            this = e.read(e.whole(self._flows.object_of(self.function)), 1, node)[0]
            fields = {value: field for field, value in self.function.cxx.initializers.items()}
            for given in node.values:
                place, field = e.pointee(this), fields.get(given)
                owner = self.function.owning_class
                start = -1 if field is None or owner is None else e.leaves.start(owner.type, field)
                values = e.bind(ty.UNKNOWN if field is None else field.type, given)
                part = place.somewhere(None) if start < 0 else place.part(start, len(values))
                e.write(part if place.variable is not None else place, values, node)


def _merge(
    e: Evaluator, variable: Variable, values: list[Value], sources: list[Block], gate: Value
) -> Value:
    first = values[0]
    constant = first.constant
    if all([one is first or (constant is not None and one.constant == constant) for one in values]):
        return first
    merge = e.add(v.MERGE, None, values)
    merge.sources, merge.gate, merge.variable = sources, gate, variable
    if all([(one.quantity, one.dimension) == (first.quantity, first.dimension) for one in values]):
        merge.quantity, merge.dimension = first.quantity, first.dimension
    return merge

"""The flows of a file's functions. Each is built when something first asks for it."""

from __future__ import annotations

from typing import Final

from semacheck.analysis import flow as building
from semacheck.analysis.control_flow import Block, Graph, parts_of
from semacheck.analysis.shape import Shape
from semacheck.analysis.values import Leaves
from semacheck.builtins import lanes
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, Variable

MAX_CALL_DEPTH: Final = 40
_CAPTURES: Final = 1 << 30  # A trait of our own, besides those of the table.


class Flows:
    def __init__(self, functions: list[Function]) -> None:
        self.leaves = Leaves()
        self.functions = [one for one in functions if _is_understood(one)]
        self._shapes: dict[Function, Shape] = {}
        self._flows: dict[tuple[Function, int], building.Flow | None] = {}
        self._objects: dict[Function, Variable] = {}
        self._depth = 0
        self.own_traits: dict[Function, int] = {}
        self.traits: dict[Function, int] = {}  # With those of all that it calls.
        self._find_traits()

    def _find_traits(self) -> None:
        callers: dict[Function, list[Function]] = {one: [] for one in self.functions}
        for function in self.functions:
            traits = _CAPTURES if function.cxx is not None and function.cxx.is_lambda else 0
            for name in function.library_names:
                traits |= lanes.traits_of(name)
            self.traits[function] = traits
            for callee in function.callees:
                definition = callee.first.definition
                if definition is None:  # Programs declare some of the device libraries themselves.
                    self.traits[function] |= lanes.traits_of(callee.name)
                elif definition in callers:
                    callers[definition].append(function)
            self.own_traits[function] = self.traits[function]
        pending = [one for one in self.functions if self.traits[one]]
        while pending:
            callee = pending.pop()
            for caller in callers[callee]:
                if self.traits[callee] & ~self.traits[caller]:
                    self.traits[caller] |= self.traits[callee]
                    pending.append(caller)

    def having(self, traits: int) -> list[Function]:
        """The functions that use one of these traits, themselves or through a call."""
        return [one for one in self.functions if self.traits[one] & traits]

    def understood(self, function: Function) -> Function | None:
        definition = function.first.definition
        return definition if definition in self.traits else None

    def is_needed_at_once(self, callee: Function) -> bool:
        """Whether its caller can't be built without it: for its captures, or the ID it gives."""
        gives_quantity = self.traits[callee] & (lanes.GEOMETRY | lanes.WAVE_SIZE | lanes.BALLOT)
        return bool(gives_quantity or self.traits[callee] & _CAPTURES)

    def object_of(self, method: Function) -> Variable:
        """`this`. In a lambda, it is that of the function around it, and so is captured."""
        scope = None if method.cxx is None else method.cxx.scope
        while method.cxx is not None and method.cxx.is_lambda and scope is not None:
            method, scope = scope.function or method, scope.parent
        if method not in self._objects:
            owner, cvr = method.owning_class, 0 if method.cxx is None else method.cxx.this_cvr
            pointee = ty.VOID if owner is None else owner.type.qualified(cvr)
            self._objects[method] = Variable("this", method.loc, pointee.pointer())
        return self._objects[method]

    def parameters(self, function: Function) -> list[Variable]:
        cxx = function.cxx
        has_object = cxx is not None and (cxx.has_this or cxx.is_constructor) and not cxx.is_lambda
        return function.parameters + ([self.object_of(function)] if has_object else [])

    def has_barrier(self, call: x.Call) -> bool:
        function = call.function
        if function is None:
            return False
        definition = function.first.definition
        if definition is not None and not function.is_library:
            return bool(self.traits.get(definition, 0) & lanes.BARRIER)
        return bool(lanes.traits_of(call.table_name) & lanes.BARRIER)

    def _barrier_blocks(self, graph: Graph) -> dict[Block, bool]:
        """Each with whether a barrier is only a part of an expression."""
        found: dict[Block, bool] = {}
        for block in graph.blocks if self.traits[graph.function] & lanes.BARRIER else []:
            for item in block.items:
                for part in parts_of(item):
                    if isinstance(part, x.Call) and self.has_barrier(part):
                        found[block] = found.get(block, False) or part is not item
        return found

    def shape(self, function: Function) -> Shape:
        if function not in self._shapes:
            graph = Graph(function)
            self._shapes[function] = Shape(graph, self._barrier_blocks(graph))
        return self._shapes[function]

    def flow(self, function: Function, private: int = 0) -> building.Flow | None:
        """None in a recursion, and at the end of a very long chain of calls."""
        key = (function, private)
        if key not in self._flows and self._depth < MAX_CALL_DEPTH:
            self._flows[key] = None
            self._depth += 1
            self._flows[key] = building.Flow(self, self.shape(function), private)
            self._depth -= 1
        return self._flows.get(key)

    def each(self, functions: list[Function]) -> list[building.Flow]:
        return [flow for function in functions if (flow := self.flow(function)) is not None]


def _is_understood(function: Function) -> bool:
    cxx = function.cxx
    if cxx is not None and (cxx.is_dependent or not cxx.is_checked):
        return False
    return function.body is not None and function.is_fully_checked and not function.has_errors

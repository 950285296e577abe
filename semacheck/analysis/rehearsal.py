"""Runs one thread of a function with its ID filled in, to see what it does to local memory."""

from __future__ import annotations

from typing import Final, NamedTuple

from semacheck.analysis import execution, geometry
from semacheck.analysis import values as v
from semacheck.analysis.control_flow import Block
from semacheck.analysis.execution import Frame, Known, number
from semacheck.analysis.flow import Flow
from semacheck.analysis.flows import MAX_CALL_DEPTH, Flows
from semacheck.analysis.values import Value
from semacheck.builtins import lanes
from semacheck.tree.declarations import Variable

_MAX_STEPS: Final = 20_000
_MAX_ROUNDS: Final = 12
_USUAL_GROUP_SIZE: Final = 256


class Access(NamedTuple):
    step: Value
    base: Variable
    offset: int
    barriers: int  # How many came before it.


class Rehearsal:
    """Where a condition is unknown, the thread goes into an `if`, and once through a loop."""

    def __init__(self, flows: Flows, kernel: Flow, wave_size: int, thread: int) -> None:
        self._flows = flows
        self._wave_size = wave_size
        self._thread = thread
        self._size = geometry.largest_size(kernel.function, 0) or _USUAL_GROUP_SIZE
        self._budget = _MAX_STEPS if thread < self._size else 0
        self._barriers = 0
        self.accesses: list[Access] = []
        self._run(kernel, execution.kernel_inputs(kernel), 0)

    def _run(self, flow: Flow, inputs: list[Known], depth: int) -> Frame:
        frame = Frame(flow, inputs, self._wave_size)
        visits: dict[Block, int] = {}
        source, block = flow.shape.order[0], flow.shape.order[0]
        while self._budget > 0:
            steps = flow.steps[block]
            self._budget -= len(steps) + 1
            visits[block] = (
                visits.get(block, 0) + 1 if flow.shape.is_back_edge(source, block) else 0
            )
            merges = [one for one in steps if one.kind == v.MERGE]
            # A loop's merges all take the values of the last round.
            frame.known |= {one: _incoming(frame, one, source) for one in merges if one.number}
            for step in steps:
                if step.kind != v.MERGE:
                    self._step(frame, step, depth)
                elif step.number == 0 or source not in step.sources[1:]:
                    frame.known[step] = _incoming(frame, step, source)
            ways = frame.ways_on(block)
            if not ways:
                break
            source, block = block, _way(flow, block, ways, visits)
        return frame

    def _step(self, frame: Frame, step: Value, depth: int) -> None:
        site = step.site
        frame.known[step] = self._source(step) if step.kind == v.SOURCE else frame.compute(step)
        if frame.is_skipped(step):
            return
        if step.kind in (v.LOAD, v.STORE) and step.operands:
            address = frame.of(step.operands[0])
            if address.base is not None and address.number is not None:
                self.accesses.append(Access(step, address.base, address.number, self._barriers))
        elif step.kind == v.CALL and (site is None or site.callee is None):
            # What isn't understood, inline assembly for one, may be a barrier too.
            self._barriers += site is None or site.is_opaque or self._flows.has_barrier(site.call)
        elif step.kind == v.CALL and site is not None and site.callee is not None:
            inputs = [frame.of(one) for one in site.inputs]
            is_telling = self._flows.traits[site.callee] or any([one.base for one in inputs])
            callee = self._flows.flow(site.callee, site.private) if is_telling else None
            if callee is not None and depth < MAX_CALL_DEPTH:
                frame.callees[step] = self._run(callee, inputs, depth + 1)

    def _source(self, step: Value) -> Known:
        quantity, is_first = step.quantity, step.dimension == 0
        if quantity & (lanes.THREAD_ID | lanes.GLOBAL_ID):
            return number(self._thread if is_first else 0)
        if quantity & lanes.GROUP_SIZE:
            return number(self._size if is_first else 1)
        if quantity & lanes.WAVE_SIZE:
            return number(self._wave_size)
        return number(0) if quantity & lanes.GROUP_ID else execution.RUNTIME


def _incoming(frame: Frame, merge: Value, source: Block) -> Known:
    index = merge.sources.index(source) if source in merge.sources else 0
    return frame.of(merge.operands[index])


def _way(flow: Flow, block: Block, ways: list[Block], visits: dict[Block, int]) -> Block:
    loops = flow.shape.loops_around[block]
    if loops and visits.get(loops[-1].header, 0) >= (_MAX_ROUNDS if len(ways) == 1 else 1):
        exits = [one for one in block.successors if one not in loops[-1].blocks]
        ways = exits or ways
    kept = [one for one in ways if one in flow.shape.kept[block]] or ways
    inside = [one for one in kept if loops and one in loops[-1].blocks]
    return (inside or kept)[0]

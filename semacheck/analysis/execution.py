"""What an optimiser would know of a function's values, given a wave size and its arguments.

One pass follows constants through branches and calls, and so finds the code that stays. It also
tells a value that surely comes at run time from one that merely isn't known here, such as the
counter of a loop that may be unrolled.
"""

from __future__ import annotations

from typing import Final

from semacheck.analysis import values as v
from semacheck.analysis.control_flow import Block
from semacheck.analysis.flow import Flow
from semacheck.analysis.flows import MAX_CALL_DEPTH, Flows
from semacheck.analysis.values import Value
from semacheck.builtins import lanes
from semacheck.lex import operators
from semacheck.lex import tokens as t
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Variable

_MAX_CONTEXTS: Final = 16


class Known:
    """A number or, with `base`, an offset into a variable in local memory."""

    def __init__(self, number: int | None, is_runtime: bool, base: Variable | None) -> None:
        self.number = number
        self.is_runtime = is_runtime
        self.base = base

    @property
    def key(self) -> tuple[int | None, bool, Variable | None]:
        return self.number, self.is_runtime, self.base

    @property
    def truth(self) -> bool | None:
        return None if self.number is None or self.base is not None else self.number != 0


UNKNOWN: Final = Known(None, False, None)
RUNTIME: Final = Known(None, True, None)


def number(value: int | None) -> Known:
    return Known(value, False, None)


def _blend(parts: list[Known]) -> Known:
    bases = {part.base for part in parts} - {None}
    is_runtime = any([part.is_runtime for part in parts])
    return Known(None, is_runtime, bases.pop() if len(bases) == 1 else None)


def either(parts: list[Known]) -> Known:
    return parts[0] if len({part.key for part in parts}) == 1 else _blend(parts)


def _wrapped(result: int | None, of: ty.Type) -> int | None:
    if result is None or not (of.is_integer or of.kind == ty.POINTER):
        return None
    held = ty.representation(of)
    if held.kind == ty.BOOLEAN:
        return int(result != 0)
    return operators.wrap(result, held.bits, held.is_signed)


def _operation(value: Value, parts: list[Known]) -> Known:
    operator, left, right = value.number, parts[0], parts[-1]
    truths = (left.truth, right.truth)
    if operator == t.PIPE_PIPE and True in truths:
        return number(1)
    if operator in (t.AMP_AMP, t.AMP, t.STAR) and False in truths:
        return number(0)
    blend = _blend(parts)
    is_offset = operator in (t.PLUS, t.MINUS) and right.base is None
    if left.number is None or right.number is None or not (is_offset or blend.base is None):
        return blend
    if len(parts) == 1:
        return number(_wrapped(operators.unary_operation(operator, left.number), value.type))
    if operator in (t.LESS_LESS, t.GREATER_GREATER) and not 0 <= right.number < ty.LONG.bits:
        return UNKNOWN
    result = operators.integer_operation(operator, left.number, right.number)
    return Known(_wrapped(result, value.type), False, left.base)


class Frame:
    """One call of a function."""

    def __init__(self, flow: Flow, inputs: list[Known], wave_size: int) -> None:
        self.flow = flow
        self.wave_size = wave_size
        self.known: dict[Value, Known] = dict(zip(flow.inputs, inputs, strict=False))
        self.callees: dict[Value, Frame] = {}
        self.live: list[Value] = []

    def of(self, value: Value) -> Known:
        return number(value.number) if value.kind == v.CONSTANT else self.known.get(value, UNKNOWN)

    def is_skipped(self, value: Value) -> bool:
        return value.guard is not None and self.of(value.guard).truth is False

    def compute(self, value: Value) -> Known:
        """Of any kind but a merge."""
        kind, parts = value.kind, [self.of(operand) for operand in value.operands]
        if kind == v.COPY or kind == v.TEST:
            return parts[0]
        if kind == v.OPERATION:
            return _operation(value, parts)
        if kind == v.CAST and parts[0].base is None and parts[0].number is not None:
            return number(_wrapped(parts[0].number, value.type))
        if kind == v.CAST:
            return parts[0]
        if kind == v.CHOICE:
            test = parts[0].truth
            return either(parts[1:]) if test is None else parts[1 if test else 2]
        if kind == v.SOURCE:
            return number(self.wave_size) if value.quantity == lanes.WAVE_SIZE else RUNTIME
        if kind == v.ADDRESS and value.variable is not None:
            if value.variable.is_in_local_memory:
                return Known(0, False, value.variable)
            return UNKNOWN if value.variable.initializer is not None else RUNTIME
        if kind == v.RESULT:
            callee = self.callees.get(value.operands[0])
            return UNKNOWN if callee is None else callee.of(callee.flow.outputs[value.number])
        is_runtime = any([part.is_runtime for part in parts])
        return RUNTIME if is_runtime or (value.site is not None and value.site.traits) else UNKNOWN

    def ways_on(self, block: Block) -> list[Block]:
        test = self.flow.tests.get(block)
        known = UNKNOWN if test is None else self.of(test)
        if known.number is None or known.base is not None:
            return block.successors
        if isinstance(block.brancher, st.Switch):
            chosen = self.flow.shape.graph.block_of(block.brancher.case_for(known.number))
            return [chosen or block.successors[-1]]
        return [block.successors[0 if known.number else 1]]


def kernel_inputs(flow: Flow) -> list[Known]:
    inputs: list[Known] = []
    for value in flow.inputs:
        variable = value.variable
        is_local = variable is not None and variable.type.element.space == ty.LOCAL
        inputs.append(Known(0, False, variable) if is_local else RUNTIME)
    return inputs


class Optimiser:
    def __init__(self, flows: Flows, wave_size: int) -> None:
        self._flows = flows
        self._wave_size = wave_size
        self._frames: dict[Flow, dict[object, Frame]] = {}
        self._depth = 0

    def frames_from(self, root: Flow) -> list[Frame]:
        """That of `root`, and those of all the calls that stay."""
        found = {self._frame(root, kernel_inputs(root)): None}
        pending = list(found)
        while pending:
            for callee in pending.pop().callees.values():
                if callee not in found:
                    found[callee] = None
                    pending.append(callee)
        return list(found)

    def _frame(self, flow: Flow, inputs: list[Known]) -> Frame:
        frames = self._frames.setdefault(flow, {})
        key = tuple([one.key for one in inputs])
        if key not in frames and len(frames) >= _MAX_CONTEXTS:
            inputs = [Known(None, one.is_runtime, one.base) for one in inputs]
            inputs = inputs if len(frames) < 4 * _MAX_CONTEXTS else []
            key = tuple([one.key for one in inputs])
        if key not in frames:
            frames[key] = Frame(flow, inputs, self._wave_size)
            self._depth += 1
            self._run(frames[key])
            self._depth -= 1
        return frames[key]

    def _run(self, frame: Frame) -> None:
        shape = frame.flow.shape
        entered: dict[Block, list[Block]] = {shape.order[0]: []}
        for block in shape.order:
            if block not in entered:
                continue
            ways = self._block(frame, block, entered[block], True)
            if block in shape.loops and any([one in shape.loops[block].blocks for one in ways]):
                ways = self._block(frame, block, entered[block], False)
            frame.live += [one for one in frame.flow.steps[block] if not frame.is_skipped(one)]
            for successor in ways:
                entered.setdefault(successor, []).append(block)

    def _block(
        self, frame: Frame, block: Block, sources: list[Block], is_first: bool
    ) -> list[Block]:
        """A loop's head is tried with its first values, which show whether it runs at all."""
        for step in frame.flow.steps[block]:
            site = step.site
            if step.kind == v.MERGE and step.number:
                first = frame.of(step.operands[0])
                frame.known[step] = first if is_first else _blend([first])
            elif step.kind == v.MERGE:
                pairs = zip(step.sources, step.operands, strict=True)
                taken = [frame.of(one) for source, one in pairs if source in sources]
                frame.known[step] = either(taken or [UNKNOWN])
            elif step.kind == v.CALL and site is not None and site.callee is not None:
                callee = self._flows.flow(site.callee, site.private)
                if callee and self._depth < MAX_CALL_DEPTH and not frame.is_skipped(step):
                    frame.callees[step] = self._frame(callee, [frame.of(i) for i in site.inputs])
            else:
                frame.known[step] = frame.compute(step)
        return frame.ways_on(block)

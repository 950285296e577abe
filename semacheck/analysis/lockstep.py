"""Finds a reduction that is right only if 64 lanes run in step.

Thread 0 and thread 32 share a wave of 64, but not one of 32. So the sign is that the first reads
what the second has stored since the last barrier, and then stores into the same array.
"""

from __future__ import annotations

from semacheck.analysis import values as v
from semacheck.analysis.flows import Flows
from semacheck.analysis.rehearsal import Rehearsal
from semacheck.tree.declarations import Function
from semacheck.tree.expressions import Node


def lockstep_read(flows: Flows, kernel: Function) -> tuple[Node, Node] | None:
    """The read, and the other thread's store."""
    flow = flows.flow(kernel)
    if flow is None:
        return None
    first, second = [Rehearsal(flows, flow, 32, thread).accesses for thread in (0, 32)]
    theirs = {one[1:]: one.step for one in second if one.step.kind == v.STORE}
    own = [one for one in first if one.step.kind == v.STORE]
    for read in [one for one in first if one.step.kind == v.LOAD and one[1:] in theirs]:
        write = theirs[read[1:]]
        is_summed = any(
            [
                one.base is read.base and read.step in v.ancestors(one.step.operands[1:])
                for one in own
            ]
        )
        is_own = any([one[1:] == read[1:] for one in own])
        if is_summed and not is_own and read.step.node is not None and write.node is not None:
            return read.step.node, write.node
    return None

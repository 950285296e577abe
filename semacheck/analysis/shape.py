"""The shape of a control-flow graph: its loops, and which branches decide whether a block runs.

A path that does nothing but return early, or trap, is left out of the second question. The threads
that stay are still together, and their values still agree.
"""

from __future__ import annotations

from semacheck.analysis.control_flow import Block, Graph


def _dominators(order: list[Block], sources: dict[Block, list[Block]]) -> dict[Block, Block]:
    """The immediate ones, by Cooper, Harvey and Kennedy. `order` is a reverse postorder."""
    number = {block: index for index, block in enumerate(order)}
    inputs = [sorted([number[one] for one in sources[block] if one in number]) for block in order]
    above = [0] + [-1] * (len(order) - 1)
    has_changed = True
    while has_changed:
        has_changed = False
        for index in range(1, len(order)):
            meeting = -1
            for other in reversed(inputs[index]):
                if above[other] >= 0:
                    meeting = other if meeting < 0 else meeting
                    while other != meeting:
                        other, meeting = min(other, meeting), above[max(other, meeting)]
            has_changed = has_changed or above[index] != meeting
            above[index] = meeting
    return {order[index]: order[above[index]] for index in range(len(order))}


class Loop:
    def __init__(self, header: Block) -> None:
        self.header = header
        self.blocks = {header}


class Shape:
    """`stops` are the blocks with a barrier: a path through one does more than return."""

    def __init__(self, graph: Graph, stops: dict[Block, bool]) -> None:
        self.graph = graph
        self.order = graph.reachable()
        self.number = {block: index for index, block in enumerate(self.order)}
        self.stops = [block for block in stops if block in self.number]
        self.has_guarded_stop = any(stops.values())  # Within `?:`, `&&` or `||`.
        self.sources = {
            block: [one for one in dict.fromkeys(block.predecessors) if one in self.number]
            for block in self.order
        }
        self.dominator = _dominators(self.order, self.sources)
        self.loops: dict[Block, Loop] = {}
        self.loops_around: dict[Block, list[Loop]] = {block: [] for block in self.order}
        self._find_loops()
        self.returners: set[Block] = set()  # Branches of which one side returns early.
        self.kept = self._without_early_ends()
        self.deciders: dict[Block, list[Block]] = {block: [] for block in self.order}
        self._find_deciders()

    def is_back_edge(self, source: Block, target: Block) -> bool:
        return self.number[source] >= self.number[target]

    def _find_loops(self) -> None:
        for header in self.order:
            pending = [one for one in self.sources[header] if self.is_back_edge(one, header)]
            if not pending:
                continue
            loop = self.loops[header] = Loop(header)
            while pending:
                block = pending.pop()
                if block not in loop.blocks and self.number[block] > self.number[header]:
                    loop.blocks.add(block)
                    pending += self.sources[block]
            for block in loop.blocks:
                self.loops_around[block].append(loop)

    def _reaching(self, ends: list[Block]) -> set[Block]:
        found: set[Block] = set()
        while ends:
            block = ends.pop()
            if block not in found and block in self.number:
                found.add(block)
                ends += self.sources[block]
        return found

    def _without_early_ends(self) -> dict[Block, list[Block]]:
        graph, body = self.graph, self.graph.function.body
        last = body.statements[-1:] if body is not None else []
        finals = [one for one in graph.exit.predecessors if one.items[-1:] == last]
        staying = self._reaching([graph.end, *self.stops, *finals])
        returning = self._reaching([graph.exit])
        kept: dict[Block, list[Block]] = {}
        for block in self.order:
            successors = list(dict.fromkeys(block.successors))
            wanted = staying if block in staying else returning
            kept[block] = [one for one in successors if one in wanted] or successors
            if returning.intersection(successors).difference(kept[block]):
                self.returners.add(block)
        return kept

    def _find_deciders(self) -> None:
        """Control dependence, from the dominators of the reversed graph."""
        end = Block(-1)
        forward = {block: self.kept[block].copy() for block in self.order}
        forward[end] = []
        backward: dict[Block, list[Block]] = {block: [] for block in self.order}
        for block in self.order:
            for successor in forward[block]:
                backward[successor].append(block)
        order: list[Block] = []
        seen: set[Block] = set()
        # What leads nowhere is an end, and so is the last block of a loop that has no way out.
        for sink in [one for one in self.order if not forward[one]] + self.order[::-1]:
            if sink not in seen:
                forward[sink].append(end)
                order += _postorder(sink, backward, seen)
        below = _dominators([end, *reversed(order)], forward)
        for block in self.order:
            for runner in self.kept[block] if len(self.kept[block]) > 1 else []:
                while runner is not below[block] and runner is not end:
                    self.deciders[runner].append(block)
                    runner = below[runner]

    def choosers(self, join: Block, sources: list[Block]) -> list[Block]:
        """The branches that decide from which of `sources` a thread comes to `join`."""
        top = self.dominator[join]
        first, last = self.number[top], self.number[join]
        found = {top: None} if top in sources else {}
        pending = [one for one in sources if one is not top]
        found |= {one: None for one in pending if len(self.kept[one]) > 1}
        while pending:
            for branch in self.deciders[pending.pop()]:
                if first <= self.number[branch] < last and branch not in found:
                    found[branch] = None
                    pending += [] if branch is top else [branch]
        return list(found)

    def enders(self, loop: Loop) -> list[Block]:
        """The branches that decide whether a thread goes round once more."""
        found: dict[Block, None] = {}
        pending = [loop.header]
        while pending:
            for branch in self.deciders[pending.pop()]:
                if branch in loop.blocks and branch not in found:
                    found[branch] = None
                    pending.append(branch)
        return list(found)


def _postorder(root: Block, edges: dict[Block, list[Block]], seen: set[Block]) -> list[Block]:
    order: list[Block] = []
    seen.add(root)
    path = [(root, edges[root].copy())]
    while path:
        block, waiting = path[-1]
        if not waiting:
            order.append(block)
            path.pop()
        elif (other := waiting.pop()) not in seen:
            seen.add(other)
            path.append((other, edges[other].copy()))
    return order

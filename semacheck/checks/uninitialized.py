"""-Wuninitialized: a local variable that is read before it is given a value.

Each block has two sets of variables, as bits: those that may have a value, and those that may not.
"""

from __future__ import annotations

from typing import Final

from semacheck.analysis.control_flow import Block, Graph
from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostics
from semacheck.lex import tokens as t
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, Variable
from semacheck.tree.expressions import Expr, Node

_READ: Final = 0
_WRITE: Final = 1
_DECLARE: Final = 2

Event = tuple[int, Variable, Node | None]


def is_wanted(diags: Diagnostics, function: Function) -> bool:
    messages = (d.warn_uninit_var, d.warn_sometimes_uninit_var)
    return any(diags.wants(message, function.begin) for message in messages)


def _tracked(expression: Expr) -> Variable | None:
    decl = x.named_decl(expression)
    return decl if isinstance(decl, Variable) and _is_tracked(decl) else None


def _is_tracked(variable: Variable) -> bool:
    declared = variable.type
    is_local = variable.is_automatic and not variable.is_parameter and declared.space != ty.LOCAL
    return (
        is_local and not variable.is_aliased and (declared.is_scalar or declared.kind == ty.VECTOR)
    )


def _events(item: Node | Variable) -> list[Event]:
    """What an item does to the tracked variables, in order."""
    events: list[Event] = []
    pending: list[Node | Variable] = [item]
    if isinstance(item, Variable):
        pending = [] if item.initializer is None else [item, item.initializer]
        events.append((_DECLARE, item, None))
    while pending:
        node = pending.pop()
        if isinstance(node, Variable):
            events.append((_WRITE, node, None))
        elif isinstance(node, x.Reference):
            events += [(_READ, variable, node)] if (variable := _tracked(node)) else []
        elif (
            isinstance(node, x.Binary)
            and node.operator == t.EQUAL
            and (variable := _tracked(node.left))
        ):
            pending += [variable, node.right]
        elif isinstance(node, st.Asm):
            pending += [_tracked(o.expression) or o.expression for o in node.outputs]
            pending += [operand.expression for operand in node.inputs]
        elif (
            isinstance(node, x.Wrapper)
            and _hides_use(node)
            and (variable := _tracked(node.operand))
        ):
            pending += [] if isinstance(node, x.Cast) else [variable]
        elif isinstance(node, x.Conditional) and node.test.value is not None:
            pending.append(node.first if node.test.value else node.second)
        elif not isinstance(node, x.StatementExpr):
            pending.extend(reversed(node.children()))
    return [event for event in events if _is_tracked(event[1])]


def _hides_use(node: x.Wrapper) -> bool:
    """Taking an address or a lane may well set the variable. A cast to void reads nothing."""
    if isinstance(node, x.Unary):
        return node.operator == t.AMP
    if isinstance(node, x.Swizzle):
        return not node.is_arrow
    return isinstance(node, x.Cast) and node.type.kind == ty.NOTHING


class _Flow:
    def __init__(self, graph: Graph, blocks: list[Block]) -> None:
        self.bits: dict[Variable, int] = {}
        self.events = {
            block: [e for item in block.items for e in _events(item)] for block in blocks
        }
        self.at_exit: dict[Block, tuple[int, int]] = {}
        self.reads: dict[Node, tuple[Variable, Block, bool]] = {}  # And whether it is certain.
        has_changed = True
        while has_changed:
            has_changed = False
            for block in blocks:
                state = self._run(block)
                has_changed = has_changed or self.at_exit.get(block) != state
                self.at_exit[block] = state

    def _run(self, block: Block) -> tuple[int, int]:
        with_value = without_value = 0
        for earlier in block.predecessors:
            state = self.at_exit.get(earlier, (0, 0))
            with_value, without_value = with_value | state[0], without_value | state[1]
        for action, variable, node in self.events[block]:
            bit = self.bits.setdefault(variable, 1 << len(self.bits))
            if action == _WRITE:
                with_value, without_value = with_value | bit, without_value & ~bit
            elif action == _DECLARE:
                with_value, without_value = with_value & ~bit, without_value | bit
            elif node is not None and without_value & bit:
                self.reads[node] = (variable, block, not with_value & bit)
        return with_value, without_value

    def guilty_branches(self, variable: Variable, use: Block) -> list[tuple[Block, int]]:
        """The edges after which every path leads to `use`, and none sets the variable."""
        bit = self.bits[variable]
        edges_seen = {use: len(use.successors)}
        pending = [use]
        while pending:
            for earlier in pending.pop().predecessors:
                if self.at_exit.get(earlier, (0, 0))[1] & bit:
                    edges_seen[earlier] = edges_seen.get(earlier, 0) + 1
                    if edges_seen[earlier] == len(earlier.successors):
                        pending.append(earlier)
        return [
            (block, index)
            for block, count in edges_seen.items()
            if count < len(block.successors) and not self.at_exit[block][0] & bit
            for index, successor in enumerate(block.successors)
            if edges_seen.get(successor, 0) >= len(successor.successors) and successor in edges_seen
        ]


def check(diags: Diagnostics, graph: Graph, blocks: list[Block]) -> None:
    flow = _Flow(graph, blocks)
    reported: set[Variable] = set()
    reads = sorted(
        flow.reads, key=lambda node: (not flow.reads[node][2], diags.sources.order(node.begin))
    )
    for node in sorted(reads, key=lambda node: flow.bits[flow.reads[node][0]]):
        variable, block, is_certain = flow.reads[node]
        if variable in reported:
            continue
        if variable.initializer is not None:
            if x.bare(variable.initializer) is not node:
                diags.report(node.begin, d.warn_uninit_self_reference_in_init, variable).about(node)
        elif is_certain:
            diags.report(node.begin, d.warn_uninit_var, variable, 0).about(node)
            _suggest_value(diags, variable)
        elif branches := flow.guilty_branches(variable, block):
            if any([_blame(diags, variable, node, branch, index) for branch, index in branches]):
                _suggest_value(diags, variable)
        else:
            continue
        reported.add(variable)


def _blame(diags: Diagnostics, variable: Variable, use: Node, block: Block, edge: int) -> bool:
    brancher, test = block.brancher, block.test
    if isinstance(brancher, st.Switch) or test is None:
        return False
    kind, word, removed = 0, "if", 0
    if isinstance(brancher, x.Binary):
        word, test = t.SPELLINGS[brancher.operator], brancher.left
        removed = 1 if (word == "&&") != (edge == 1) else 0
    elif isinstance(brancher, st.Loop):
        kind, word, test, removed = (
            2 if brancher.keyword == "do" else 1,
            brancher.keyword,
            brancher.test or test,
            1,
        )
    elif isinstance(brancher, st.If):
        test = brancher.test
    diags.report(test.begin, d.warn_sometimes_uninit_var, variable, 0, kind, word, edge).about(test)
    diags.report(use.begin, d.note_uninit_var_use, 0).about(use)
    if brancher is not None:
        loc = test.begin if kind or isinstance(brancher, x.Binary) else brancher.begin
        diags.report(loc, d.note_uninit_fixit_remove_cond, removed, word, edge)
    return True


def _suggest_value(diags: Diagnostics, variable: Variable) -> None:
    declared, end = variable.type, diags.sources.after_token(variable.end)
    if declared.kind in (ty.VECTOR, ty.ENUM) or variable.end < 0:
        diags.report(variable.begin, d.note_var_declared_here, variable)
        return
    zeros = {ty.FLOATING: "0.0", ty.POINTER: "NULL"}
    zero = "'\\0'" if declared.bits == 8 else zeros.get(declared.kind, "0")
    diags.report(end, d.note_var_fixit_add_initialization, variable).insert(end, f" = {zero}")

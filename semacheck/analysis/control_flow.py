"""A function's control-flow graph.

A block holds whole expressions and variables, in the order of evaluation. Conditions are split at
`&&`, `||` and `!`, and a constant condition has only the edge that is taken.
"""

from __future__ import annotations

from semacheck.lex import tokens as t
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree.declarations import Function, Label, Variable
from semacheck.tree.expressions import Expr, Node


class Block:
    def __init__(self, index: int) -> None:
        self.index = index
        self.items: list[Node | Variable] = []
        self.test: Expr | None = None  # The last item, if it picks the successor.
        self.brancher: Node | None = None  # The statement or operator that has that test.
        self.successors: list[Block] = []  # After a condition: if true, then if false.
        self.predecessors: list[Block] = []


class Graph:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.blocks: list[Block] = []
        self.entry = self._new_block()
        self.exit = self._new_block()
        self.end = self._new_block()  # Reached by falling off the closing brace.
        self._current = self.entry
        self._labels: dict[Label, Block] = {}
        self._breaks: list[Block] = []
        self._continues: list[Block] = []
        self._cases: dict[Node, Block] = {}
        if function.body is not None:
            self._statement(function.body)
        self._enter(self.end)
        _link(self.end, self.exit)

    def reachable(self) -> list[Block]:
        """The blocks that can run, each before those that it leads to, loops aside."""
        order: list[Block] = []
        next_edges = [0] * len(self.blocks)
        seen = {self.entry}
        path = [self.entry]
        while path:
            block = path[-1]
            edge = next_edges[block.index] = next_edges[block.index] + 1
            if edge > len(block.successors):
                order.append(path.pop())
            elif (successor := block.successors[-edge]) not in seen:
                seen.add(successor)
                path.append(successor)
        order.reverse()
        return order

    def block_of(self, case: Node | None) -> Block | None:
        return None if case is None else self._cases.get(case)

    def _new_block(self) -> Block:
        self.blocks.append(Block(len(self.blocks)))
        return self.blocks[-1]

    def _enter(self, block: Block) -> None:
        _link(self._current, block)
        self._current = block

    def _leave(self, target: Block | None) -> None:
        if target is not None:
            _link(self._current, target)
        self._current = self._new_block()

    def _label(self, label: Label) -> Block:
        if label not in self._labels:
            self._labels[label] = self._new_block()
        return self._labels[label]

    def _expression(self, expression: Expr) -> None:
        if self.function.has_statement_expressions:
            pending: list[Node] = [expression]
            while pending:
                node = pending.pop()
                if isinstance(node, x.StatementExpr):
                    self._statement(node.body)
                else:
                    pending.extend(reversed(node.children()))
        self._current.items.append(expression)
        call = x.without_casts(expression)
        if isinstance(call, x.Call) and call.function is not None and call.function.never_returns:
            self._leave(None)

    def _branch(self, test: Expr, owner: Node, if_true: Block, if_false: Block) -> None:
        pending: list[tuple[Expr, Node, Block, Block, Block]] = []
        pending.append((test, owner, self._current, if_true, if_false))
        while pending:
            test, owner, self._current, if_true, if_false = pending.pop()
            inner = x.bare(test)
            if test.value is not None:
                _link(self._current, if_true if test.value else if_false)
            elif isinstance(inner, x.Binary) and inner.operator in (t.AMP_AMP, t.PIPE_PIPE):
                second = self._new_block()
                pending.append((inner.right, owner, second, if_true, if_false))
                if inner.operator == t.AMP_AMP:
                    pending.append((inner.left, inner, self._current, second, if_false))
                else:
                    pending.append((inner.left, inner, self._current, if_true, second))
            else:
                self._expression(test)
                self._current.test, self._current.brancher = test, owner
                _link(self._current, if_true)
                _link(self._current, if_false)

    def _statement(self, node: Node) -> None:
        if isinstance(node, Expr):
            self._expression(node)
        elif isinstance(node, st.Compound):
            for inner in node.statements:
                self._statement(inner)
        elif isinstance(node, st.Declaration):
            for decl in node.decls:
                if isinstance(decl, Variable):
                    self._variable(decl)
        elif isinstance(node, st.If):
            self._if(node)
        elif isinstance(node, st.Loop):
            self._loop(node)
        elif isinstance(node, st.Switch):
            self._switch(node)
        elif isinstance(node, st.Labelled):
            block = self._cases.get(node) if node.label is None else self._label(node.label)
            self._enter(block or self._new_block())
        elif isinstance(node, st.Jump):
            targets = self._breaks if node.keyword == "break" else self._continues
            if node.label is not None:
                self._leave(self._label(node.label))
            else:
                self._leave(targets[-1] if targets and node.keyword != "goto" else None)
        elif isinstance(node, st.Return):
            self._current.items.append(node)
            self._leave(self.exit)
        elif isinstance(node, (st.Asm, st.Initialization)):
            self._current.items.append(node)

    def _variable(self, variable: Variable) -> None:
        if variable.initializer is not None and self.function.has_statement_expressions:
            self._expression(variable.initializer)
            self._current.items[-1:] = []
        self._current.items.append(variable)

    def _if(self, first: st.If) -> None:
        after = self._new_block()
        node: Node | None = first
        while isinstance(node, st.If):
            then, otherwise = self._new_block(), self._new_block()
            self._branch(node.test, node, then, otherwise)
            self._current = then
            self._statement(node.then)
            _link(self._current, after)
            self._current = otherwise
            node = node.otherwise
        if node is not None:
            self._statement(node)
        self._enter(after)

    def _loop(self, loop: st.Loop) -> None:
        if loop.start is not None:
            self._statement(loop.start)
        head, body, step, after = [self._new_block() for _ in range(4)]
        _link(self._current, body if loop.keyword == "do" else head)
        self._current = head
        if loop.test is None:
            _link(head, body)
        else:
            self._branch(loop.test, loop, body, after)
        self._breaks.append(after)
        self._continues.append(step)
        self._current = body
        self._statement(loop.body)
        self._breaks.pop()
        self._continues.pop()
        self._enter(step)
        if loop.step is not None:
            self._expression(loop.step)
        _link(self._current, head)
        self._current = after

    def _switch(self, switch: st.Switch) -> None:
        self._expression(switch.test)
        head, after = self._current, self._new_block()
        head.test, head.brancher = switch.test, switch
        chosen = switch.chosen_case()
        is_constant = switch.test.value is not None
        for case in switch.cases:
            self._cases[case] = self._new_block()
            if case is chosen or not is_constant:
                _link(head, self._cases[case])
        has_default = any(case.low is None for case in switch.cases)
        if chosen is None and (is_constant or not (has_default or switch.covers_enum)):
            _link(head, after)
        self._breaks.append(after)
        self._current = self._new_block()
        self._statement(switch.body)
        self._breaks.pop()
        self._enter(after)


def _link(source: Block, target: Block) -> None:
    source.successors.append(target)
    target.predecessors.append(source)


def evaluated_parts(root: Node) -> list[Node]:
    """`root` and what is below it, without the operands that a constant rules out."""
    found: list[Node] = []
    pending = [root]
    while pending:
        node = pending.pop()
        found.append(node)
        if isinstance(node, x.Conditional) and node.test.value is not None:
            pending.append(node.first if node.test.value else node.second)
        elif isinstance(node, x.Binary) and _is_cut_short(node):
            pending.append(node.left)
        elif isinstance(node, x.Invalid) and node.may_skip:
            pending.append(node.parts[0])
        elif not isinstance(node, x.StatementExpr):
            pending.extend(reversed(node.children()))
    return found


def _is_cut_short(node: x.Binary) -> bool:
    if node.left.value is None or node.operator not in (t.AMP_AMP, t.PIPE_PIPE):
        return False
    return bool(node.left.value) == (node.operator == t.PIPE_PIPE) and node.type.is_scalar


def parts_of(item: Node | Variable) -> list[Node]:
    """All that one item of a block evaluates."""
    root = item.initializer if isinstance(item, Variable) else item
    return [] if root is None else evaluated_parts(root)

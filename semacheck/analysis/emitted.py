"""Which calls, and which functions, clang turns into code.

Only there does it check a builtin's features. It is simpler than an optimiser: it drops what
follows a jump and the dead arm of a constant `if`, and keeps the body of `while (0)`.
"""

from __future__ import annotations

from semacheck.analysis.control_flow import evaluated_parts
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree.declarations import Function
from semacheck.tree.expressions import Node, descendants


def _has_label(node: Node | None) -> bool:
    parts = [] if node is None else descendants(node)
    inner_cases = {case for part in parts if isinstance(part, st.Switch) for case in part.cases}
    return any(isinstance(part, st.Labelled) and part not in inner_cases for part in parts)


class Code:
    """What the code of one function calls and refers to, in order."""

    def __init__(self, function: Function) -> None:
        self.calls: list[x.Call] = []
        self.functions: list[Function] = []
        self.assembly: list[st.Asm] = []
        self._is_live = True
        self._has_break = False
        self._skipped_cases: list[st.Labelled] = []
        if function.body is not None:
            self._statement(function.body)

    def _expression(self, root: Node) -> None:
        for node in evaluated_parts(root):
            if isinstance(node, x.Call):
                self.calls.append(node)
            elif isinstance(node, x.Reference):
                decl = node.decl
                if isinstance(decl, Function) and decl.first.definition is not None:
                    self.functions.append(decl.first.definition)
            elif isinstance(node, st.Asm):
                self.assembly.append(node)
            elif isinstance(node, x.BlockLiteral):
                self.functions.append(node.function)
            elif isinstance(node, x.StatementExpr):
                self._statement(node.body)
                self._is_live = True

    def _statement(self, node: Node | None) -> None:
        if isinstance(node, st.Compound):
            for inner in node.statements:
                self._statement(inner)
        elif isinstance(node, st.Labelled):
            self._is_live = self._is_live or node not in self._skipped_cases
        elif node is None or not (self._is_live or _has_label(node)):
            return
        elif isinstance(node, st.If):
            self._if(node)
        elif isinstance(node, st.Loop):
            self._loop(node)
        elif isinstance(node, st.Switch):
            self._switch(node)
        elif isinstance(node, st.Jump):
            self._has_break = self._has_break or node.keyword == "break"
            self._is_live = False
        else:
            self._expression(node)
            called = node.function if isinstance(node, x.Call) else None
            is_final = called is not None and called.never_returns and "trap" not in called.name
            self._is_live = not (is_final or isinstance(node, st.Return))

    def _if(self, first: st.If) -> None:
        goes_on = False
        node: Node | None = first
        while isinstance(node, st.If):
            self._is_live = True
            value = node.test.value
            if value is not None and not _has_label(node.otherwise if value else node.then):
                node = node.then if value else node.otherwise
                continue
            self._expression(node.test)
            if node.test.may_be_constant:
                return  # It may be a constant, so neither branch is surely emitted.
            self._statement(node.then)
            goes_on = goes_on or self._is_live
            node = node.otherwise
        self._is_live = True
        self._statement(node)
        self._is_live = self._is_live or goes_on

    def _loop(self, loop: st.Loop) -> None:
        outer, self._has_break = self._has_break, False
        for part in loop.children():
            self._is_live = True
            self._statement(part)
        test = loop.test
        is_endless = test is None or (loop.keyword == "while" and bool(test.value))
        self._is_live = self._has_break or not is_endless
        self._has_break = outer

    def _switch(self, switch: st.Switch) -> None:
        self._expression(switch.test)
        outer = self._has_break
        if switch.test.value is not None:
            chosen = switch.chosen_case()
            self._skipped_cases += [case for case in switch.cases if case is not chosen]
        self._is_live = False
        self._statement(switch.body)
        self._has_break, self._is_live = outer, True


class Program:
    """The code of a file's functions, worked out when it is first asked for."""

    def __init__(self) -> None:
        self._code: dict[Function, Code] = {}

    def code_of(self, function: Function) -> Code:
        if function not in self._code:
            self._code[function] = Code(function)
        return self._code[function]

    def reached_from(self, roots: list[Function]) -> list[Function]:
        """`roots` and all that they refer to, depth first."""
        found: dict[Function, None] = {}
        pending = roots[::-1]
        while pending:
            function = pending.pop()
            if function not in found:
                found[function] = None
                pending.extend(reversed(self.code_of(function).functions))
        return list(found)

"""Statements. An expression stands for itself as a statement."""

from __future__ import annotations

from semacheck.tree.declarations import Decl, Label, Variable
from semacheck.tree.expressions import Expr, Node, integer_value


def _present(parts: list[Node | None]) -> list[Node]:
    return [part for part in parts if part is not None]


class Statement(Node):
    def __init__(self, begin: int, end: int) -> None:
        self.begin = begin
        self.end = end


class Empty(Statement):
    def __init__(self, loc: int, follows_empty_macro: bool) -> None:
        super().__init__(loc, loc)
        self.follows_empty_macro = follows_empty_macro


class Compound(Statement):
    def __init__(self, begin: int, end: int, statements: list[Node]) -> None:
        super().__init__(begin, end)
        self.statements = statements

    def children(self) -> list[Node]:
        return self.statements


class Declaration(Statement):
    def __init__(self, begin: int, end: int, decls: list[Decl]) -> None:
        super().__init__(begin, end)
        self.decls = decls

    def children(self) -> list[Node]:
        return _present([decl.initializer for decl in self.decls if isinstance(decl, Variable)])


class Initialization(Statement):
    """One of a constructor's member initialisers."""

    def __init__(self, begin: int, end: int, values: list[Expr]) -> None:
        super().__init__(begin, end)
        self.values = values

    def children(self) -> list[Node]:
        return [*self.values]


class If(Statement):
    def __init__(self, begin: int, test: Expr, then: Node) -> None:
        super().__init__(begin, then.end)
        self.test = test
        self.then = then
        self.otherwise: Node | None = None
        self.else_loc = 0
        self.is_constexpr = False

    def children(self) -> list[Node]:
        return _present([self.test, self.then, self.otherwise])


class Loop(Statement):
    """`while`, `do` or `for`."""

    def __init__(self, keyword: str, begin: int, end: int, test: Expr | None, body: Node) -> None:
        super().__init__(begin, end)
        self.keyword = keyword
        self.start: Node | None = None
        self.test = test
        self.step: Expr | None = None
        self.body = body
        self.closing = begin  # The `)` of its head.

    def children(self) -> list[Node]:
        if self.keyword == "do":
            return _present([self.body, self.test])
        return _present([self.start, self.test, self.body, self.step])


class Labelled(Statement):
    """A named label, or a `case` or `default`. The statement that it marks is its next sibling."""

    def __init__(self, begin: int, end: int, label: Label | None) -> None:
        super().__init__(begin, end)
        self.label = label
        self.low: Expr | None = None
        self.high: Expr | None = None


class Switch(Statement):
    def __init__(self, begin: int, test: Expr) -> None:
        super().__init__(begin, begin)
        self.test = test
        self.body: Node = test
        self.cases: list[Labelled] = []
        self.covers_enum = False

    def children(self) -> list[Node]:
        return [self.test, self.body]

    def chosen_case(self) -> Labelled | None:
        """Where a switch on a constant goes."""
        value = integer_value(self.test)
        return None if value is None else self.case_for(value)

    def case_for(self, value: int) -> Labelled | None:
        for case in self.cases:
            if case.low is not None:
                if (
                    (integer_value(case.low) or 0)
                    <= value
                    <= (integer_value(case.high or case.low) or 0)
                ):
                    return case
        return next((case for case in self.cases if case.low is None), None)


class Jump(Statement):
    """`break`, `continue` or `goto`."""

    def __init__(self, keyword: str, begin: int, end: int, label: Label | None) -> None:
        super().__init__(begin, end)
        self.keyword = keyword
        self.label = label


class Return(Statement):
    def __init__(self, begin: int, result: Expr | None) -> None:
        super().__init__(begin, begin if result is None else result.end)
        self.result = result

    def children(self) -> list[Node]:
        return _present([self.result])


class AsmOperand:
    def __init__(self, name: str, constraint: str, loc: int, expression: Expr) -> None:
        self.name = name
        self.constraint = constraint
        self.loc = loc
        self.expression = expression


class Asm(Statement):
    def __init__(self, begin: int, end: int, text: str) -> None:
        super().__init__(begin, end)
        self.text = text
        self.outputs: list[AsmOperand] = []
        self.inputs: list[AsmOperand] = []

    def children(self) -> list[Node]:
        return [operand.expression for operand in self.inputs + self.outputs]

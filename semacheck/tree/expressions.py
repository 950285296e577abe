"""Typed expressions.

A node knows its constant value from the moment it is built, so nothing evaluates a tree later.
Reading an lvalue has no node of its own: an implicit `Cast` appears only where a value changes.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from semacheck.source.locations import Extent, Sources
from semacheck.source.open_values import OpenValue
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Field, Function
from semacheck.tree.types import Type

if TYPE_CHECKING:
    from semacheck.tree.statements import Compound
    from semacheck.tree.templates import Argument

_CHARACTER: Final = r"\\(?:[0-7]{1,3}|x[0-9a-fA-F]+|.)|."


class Node(Extent):
    def children(self) -> list[Node]:
        """The parts that may be evaluated, in order."""
        return []


class Expr(Node):
    def __init__(self, result: Type, begin: int, end: int, loc: int) -> None:
        self.type = result
        self.begin = begin
        self.end = end
        self.loc = loc  # Where diagnostics point.
        self.value: object = None  # An int or a float, if it folds.
        self.is_lvalue = False
        self.is_integer_constant = False  # In C's strict sense.

    @property
    def may_be_constant(self) -> bool:
        """Whether it has no value only because a part of it is unknown."""
        return self.value is None and any(isinstance(part, Invalid) for part in descendants(self))


class Invalid(Expr):
    """What is left of an expression after its error. Parsing carries on past a recovered one."""

    def __init__(
        self,
        begin: int,
        end: int,
        parts: list[Expr],
        is_recovered: bool = True,
        may_skip: bool = False,
    ) -> None:
        super().__init__(ty.UNKNOWN, begin, end, begin)
        self.may_skip = may_skip  # Only the first part is surely evaluated.
        self.parts = parts
        self.is_recovered = is_recovered

    def children(self) -> list[Node]:
        return [*self.parts]


class Literal(Expr):
    def __init__(self, result: Type, loc: int, value: object) -> None:
        super().__init__(result, loc, loc, loc)
        self.value = value
        self.is_integer_constant = result.is_integer
        self.is_character = False


class String(Expr):
    def __init__(self, result: Type, begin: int, end: int, units: list[int]) -> None:
        super().__init__(result, begin, end, begin)
        self.units = units
        self.pieces = [begin]  # The tokens that it was joined from.
        self.is_lvalue = True

    @property
    def text(self) -> str:
        return bytes([unit & 0xFF for unit in self.units]).decode("utf-8", "replace")

    def place_of(self, sources: Sources, offset: int) -> int:
        """Where the byte at `offset` is written."""
        for piece in self.pieces:
            written = re.findall(_CHARACTER, sources.token_text(piece)[1:-1])
            if offset < len(written) or piece == self.end:
                return piece + 1 + len("".join(written[:offset])) if piece > 0 else piece
            offset -= len(written)
        return self.begin


class Reference(Expr):
    def __init__(self, decl: Decl, loc: int) -> None:
        super().__init__(decl.type, loc, loc, loc)
        self.decl = decl


class Qualified(Reference):
    """In C++, a name that may have a qualifier and template arguments."""

    def __init__(self, decl: Decl, loc: int) -> None:
        super().__init__(decl, loc)
        self.written = ""


class Callee(Qualified):
    """In C++, the name of functions, with all that goes into choosing among them."""

    def __init__(self, decl: Decl, loc: int) -> None:
        super().__init__(decl, loc)
        self.template_arguments: list[Argument] | None = None
        self.object: Expr | None = None  # Of a member function.
        self.is_qualified = False

    def children(self) -> list[Node]:
        return [] if self.object is None else [self.object]


class This(Expr):
    pass


class Wrapper(Expr):
    """An expression with one operand."""

    def __init__(self, result: Type, begin: int, end: int, loc: int, operand: Expr) -> None:
        super().__init__(result, begin, end, loc)
        self.operand = operand

    def children(self) -> list[Node]:
        return [self.operand]


class Paren(Wrapper):
    """Also the chosen operand of `_Generic` and the like."""

    def __init__(self, operand: Expr, begin: int, end: int) -> None:
        super().__init__(operand.type, begin, end, begin, operand)
        self.value = operand.value
        self.is_lvalue = operand.is_lvalue
        self.is_integer_constant = operand.is_integer_constant


class DefaultArgument(Paren):
    pass


class Unary(Wrapper):
    def __init__(
        self, result: Type, operator: int, loc: int, operand: Expr, is_postfix: bool
    ) -> None:
        begin, end = (operand.begin, loc) if is_postfix else (loc, operand.end)
        super().__init__(result, begin, end, loc, operand)
        self.operator = operator  # A token kind.
        self.is_postfix = is_postfix


class Cast(Wrapper):
    def __init__(self, result: Type, begin: int, operand: Expr, is_implicit: bool) -> None:
        super().__init__(result, begin, operand.end, operand.loc if is_implicit else begin, operand)
        self.is_implicit = is_implicit
        self.is_expiring = False  # To an rvalue reference.


class Member(Wrapper):
    def __init__(self, result: Type, operand: Expr, field: Field, loc: int, is_arrow: bool) -> None:
        super().__init__(result, operand.begin, loc, loc, operand)
        self.field = field
        self.is_arrow = is_arrow


class Swizzle(Wrapper):
    def __init__(self, result: Type, operand: Expr, text: str, loc: int, is_arrow: bool) -> None:
        super().__init__(result, operand.begin, loc, operand.begin, operand)
        self.text = text
        self.is_arrow = is_arrow
        self.has_repeats = False


class CompoundLiteral(Wrapper):
    """`(T){...}`, or OpenCL's `(float4)(...)`."""


class Reinterpretation(Wrapper):
    """`as_float(...)` and the other builtins that take a value and a type."""


class Binary(Expr):
    """Also assignments and commas."""

    def __init__(self, result: Type, operator: int, loc: int, left: Expr, right: Expr) -> None:
        super().__init__(result, left.begin, right.end, loc)
        self.operator = operator  # A token kind.
        self.left = left
        self.right = right

    def children(self) -> list[Node]:
        return [self.left, self.right]


class Conditional(Expr):
    def __init__(self, result: Type, test: Expr, first: Expr, second: Expr) -> None:
        super().__init__(result, test.begin, second.end, test.begin)
        self.test = test
        self.first = first
        self.second = second

    def children(self) -> list[Node]:
        return [self.test, self.first, self.second]


class Subscript(Expr):
    def __init__(self, result: Type, base: Expr, index: Expr, begin: int, end: int) -> None:
        super().__init__(result, begin, end, base.loc)
        self.base = base
        self._index = index
        self.open_index: OpenValue | None = None

    @property
    def index(self) -> Expr:
        if self.open_index is not None:
            self.open_index.settle()
        return self._index

    def leave_index_open(self, value: OpenValue) -> None:
        self.open_index = value
        value.when_settled(self._take_index)

    def _take_index(self, value: str) -> None:
        self._index.value, self.open_index = int(value), None

    def children(self) -> list[Node]:
        return [self.base, self._index]


class Call(Expr):
    def __init__(self, result: Type, callee: Expr, arguments: list[Expr], end: int) -> None:
        super().__init__(result, callee.begin, end, callee.begin)
        self.callee = callee
        self.arguments = arguments
        self.function: Function | None = None
        self.is_operator = False
        self.is_foldable = False  # The compiler computes it, given constant arguments.

    @property
    def object(self) -> Expr | None:
        return self.callee.object if isinstance(self.callee, Callee) else None

    @property
    def table_name(self) -> str:
        """The name of the function. That of a member starts with the class of its object."""
        function, subject = self.function, self.object
        owner = None if function is None else function.owning_class
        if function is None or owner is None:
            return "" if function is None else function.name
        tag = None if subject is None else without_casts(subject).type.tag
        return f"{(tag or owner).name}::{function.name}"

    def children(self) -> list[Node]:
        return [self.callee, *self.arguments]


class Query(Expr):
    """`sizeof` and its kin, whose operand is never evaluated."""

    def __init__(self, result: Type, keyword: str, begin: int, end: int, value: int) -> None:
        super().__init__(result, begin, end, begin)
        self.keyword = keyword
        self.value = value
        self.is_integer_constant = True
        self.subject: Expr | None = None
        self.subject_type = ty.UNKNOWN


class Designator:
    """`.name`, `[first]` or `[first ... last]`."""

    def __init__(self, begin: int, end: int, name: str, first: int = 0, last: int = 0) -> None:
        self.begin = begin
        self.end = end
        self.name = name
        self.first = first
        self.last = last
        self.index_loc = begin


class Designated(Wrapper):
    def __init__(self, designators: list[Designator], operand: Expr) -> None:
        begin = designators[0].begin
        super().__init__(ty.VOID, begin, operand.end, begin, operand)
        self.designators = designators


class InitList(Expr):
    """Once checked, `items` holds the converted values, and `slots` has them by position."""

    def __init__(self, items: list[Expr], begin: int, end: int) -> None:
        super().__init__(ty.VOID, begin, end, begin)
        self.items = items
        self.slots: dict[int, Expr] = {}
        self.is_checked = False
        self.is_argument = False  # As in `T({1, 2})`.

    def children(self) -> list[Node]:
        return [*self.items]


class StatementExpr(Expr):
    def __init__(self, result: Type, body: Compound, begin: int, end: int) -> None:
        super().__init__(result, begin, end, begin)
        self.body = body

    def children(self) -> list[Node]:
        return [self.body]


class BlockLiteral(Expr):
    def __init__(self, result: Type, function: Function, end: int) -> None:
        super().__init__(result, function.loc, end, function.loc)
        self.function = function
        self.captures: list[Reference] = []


class Closure(Expr):
    def __init__(
        self, result: Type, function: Function, values: list[Expr], begin: int, end: int
    ) -> None:
        super().__init__(result, begin, end, begin)
        self.function = function
        self.values = values  # Of its captures with initialisers.

    def children(self) -> list[Node]:
        return [*self.values]


def failed(expression: Expr) -> bool:
    """Whether the parser must skip ahead to recover from this expression."""
    return isinstance(expression, Invalid) and not expression.is_recovered


def without_parens(expression: Expr) -> Expr:
    while isinstance(expression, Paren):
        expression = expression.operand
    return expression


def without_conversions(expression: Expr) -> Expr:
    while isinstance(expression, Cast) and expression.is_implicit:
        expression = expression.operand
    return expression


def bare(expression: Expr) -> Expr:
    """The expression without parentheses and implicit conversions."""
    while isinstance(expression, Paren) or (
        isinstance(expression, Cast) and expression.is_implicit
    ):
        expression = expression.operand
    return expression


def without_casts(expression: Expr) -> Expr:
    while isinstance(expression, (Paren, Cast)):
        expression = expression.operand
    return expression


def named_decl(expression: Expr) -> Decl | None:
    inner = bare(expression)
    return inner.decl if isinstance(inner, Reference) else None


def integer_value(expression: Expr) -> int | None:
    value = expression.value
    return value if isinstance(value, int) else None


def descendants(root: Node) -> list[Node]:
    """`root` and all below it, parents first. No depth is too great for this."""
    found: list[Node] = []
    pending = [root]
    while pending:
        node = pending.pop()
        found.append(node)
        pending.extend(reversed(node.children()))
    return found

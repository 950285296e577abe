"""A call to resolve, its candidates, and the outcome."""

from __future__ import annotations

from typing import Final

from semacheck.tree.declarations import Function
from semacheck.tree.expressions import Expr
from semacheck.tree.templates import Argument

# Why a candidate is not viable.
VIABLE: Final = 0
WRONG_COUNT: Final = 1
WRONG_ARGUMENT: Final = 2
WRONG_SIDE: Final = 3
NOT_DEDUCED: Final = 4
UNTOLD: Final = 5


class Request:
    """A call. For an operator, the first argument is also the object of member functions."""

    def __init__(self, arguments: list[Expr], loc: int) -> None:
        self.arguments = arguments
        self.loc = loc
        self.object: Expr | None = None
        self.template_arguments: list[Argument] | None = None
        self.is_operator = False
        self.is_launch = False
        self.allows_user = True


class Candidate:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.ranks: list[int] = []
        self.problem = VIABLE
        self.preference = 0  # For the side that it runs on.
        self.given: list[Expr] = []


class Choice:
    def __init__(self, candidates: list[Candidate]) -> None:
        self.candidates = candidates
        self.function: Function | None = None
        self.ranks: list[int] = []
        self.is_unsure = False
        self.is_ambiguous = False

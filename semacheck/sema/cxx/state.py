"""What Sema keeps for C++, and its way back into the parser."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Final

from semacheck.diagnostics.message import Message
from semacheck.lex.tokens import Names
from semacheck.preprocess.hip_headers import HipHeaders
from semacheck.tree.declarations import Decl, Function, Tag
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import Scope
from semacheck.tree.templates import Argument, Pack, Run
from semacheck.tree.types import Type

NO_HORIZON: Final = 1 << 60
LIBRARY_POSITION: Final = -1  # The model comes before all of the program, and sees none of it.


class Replayer(ABC):
    """Parses saved tokens in the current scope."""

    @abstractmethod
    def library_text(self, text: str) -> None: ...

    @abstractmethod
    def declaration(self, run: Run) -> None: ...

    @abstractmethod
    def instance(self, run: Run) -> Decl | None:
        """A template's function or variable, which goes into no scope."""

    @abstractmethod
    def class_body(self, run: Run, tag: Tag) -> None: ...

    @abstractmethod
    def function_body(self, run: Run, function: Function) -> None: ...

    @abstractmethod
    def type_name(self, run: Run) -> Type: ...

    @abstractmethod
    def aliased_type(self, run: Run) -> Type: ...

    @abstractmethod
    def argument(self, run: Run, is_value: bool) -> Argument: ...

    @abstractmethod
    def arguments(self, run: Run) -> list[Argument] | None: ...

    @abstractmethod
    def initializer(self, run: Run) -> Expr: ...

    @abstractmethod
    def constraint(self, run: Run, subject: Argument | None) -> Expr:
        """A `requires` clause, or a concept's name that `subject` has to satisfy."""


class Setting:
    """How the current tokens are read."""

    def __init__(self) -> None:
        self.horizon = NO_HORIZON
        self.in_pattern = False  # Template parameters are placeholders, so nothing is instantiated.
        self.is_instance = False
        self.is_muted = False  # Host code and libraries are read only for what they declare.
        self.is_probe = False  # An error only means that a substitution failed.
        self.is_library = False
        self.is_discarded = False
        self.packs: list[Pack] = []  # Those that were named, and wait for a `...`.
        self.dropped_before = 0  # The errors dropped before the current statement.

    @property
    def is_scouting(self) -> bool:
        """Host code is read only to find launches, for which unknown types may not matter."""
        return self.is_muted and not (self.in_pattern or self.is_probe or self.is_library)

    def copy(self) -> Setting:
        setting = Setting()
        setting.horizon = self.horizon
        setting.in_pattern = self.in_pattern
        setting.is_instance = self.is_instance
        setting.is_muted = self.is_muted
        setting.is_probe = self.is_probe
        setting.is_library = self.is_library
        setting.is_discarded = self.is_discarded
        return setting


class CxxState:
    def __init__(self, headers: HipHeaders, library_names: Names) -> None:
        self.headers = headers
        self.library_names = library_names
        self.faulty: set[int] = set()  # Where the bodies of patterns with errors start.
        self.has_unread_operators = False
        self.unsure_runs: list[Run] = []  # Where a template may be used without our seeing it.
        self.setting = Setting()
        self.parser: Replayer | None = None
        self.position = 0  # Of the current declaration among the file's tokens.
        self.doubts = 0
        self.depth = 0
        self.instances = 0
        self.pack_items = 0
        self.std: Scope | None = None
        self.loaded: set[int] = set()  # The chunks of the library model.
        # Each with where it was used, in which instances, and whether by device code.
        self.wanted: list[tuple[Function, int, list[tuple[int, Message, str]], bool]] = []
        self.members: list[Function] = []  # Whose bodies wait for the end of their class.
        self.launches: list[tuple[int, Function]] = []  # Of instances of templates.
        self.launchers: set[str] = set()  # Host code that has one of these names is read.
        self.forcing: list[tuple[int, int]] = []  # The pragma's positions: 1 begins, -1 ends.

    @property
    def replayer(self) -> Replayer:
        assert self.parser is not None
        return self.parser

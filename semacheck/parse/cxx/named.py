"""A name that has been read and looked up, as one token."""

from __future__ import annotations

from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse.cursor import Standin
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Typedef
from semacheck.tree.scopes import Scope
from semacheck.tree.templates import Argument, Run, Template
from semacheck.tree.types import Type


class Named(Standin):
    def __init__(self, first: Token, start: int) -> None:
        super().__init__(t.IDENTIFIER, first, start)
        self.written = ""
        self.name_loc = first.loc  # Of its last identifier.
        self.end = first.loc
        self.decl: Decl | None = None  # None if it is undeclared.
        self.is_qualified = False
        self.qualifier: Scope | None = None  # None if that is unknown.
        self.qualifier_type = ty.UNKNOWN
        self.qualifier_text = ""
        self.template: Template | None = None
        self.arguments: list[Argument] | None = None
        self.arguments_run: Run | None = None
        self.says_type = False
        self.converts_to: Type | None = None

    @property
    def is_type(self) -> bool:
        decl = self.decl
        is_class_template = isinstance(decl, Template) and decl.kind in (tm.CLASS, tm.ALIAS)
        return isinstance(decl, Typedef) or is_class_template or self.says_type

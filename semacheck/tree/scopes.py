"""Regions of a program in which names are declared."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from semacheck.tree.declarations import Decl, Function, Label, Tag

FILE_SCOPE: Final = 0  # Also a namespace.
FUNCTION_SCOPE: Final = 1
BLOCK_SCOPE: Final = 2
PROTOTYPE_SCOPE: Final = 3
CLASS_SCOPE: Final = 4  # Also that of an enum's constants.
TEMPLATE_SCOPE: Final = 5


class Scope:
    def __init__(self, kind: int, parent: Scope | None) -> None:
        self.kind = kind
        self.parent = parent
        self.names: dict[str, Decl] = {}
        self.tags: dict[str, Tag] | None = None
        self.labels: dict[str, Label] | None = None  # From GNU's __label__.
        self.errors_before = 0
        # The rest is for C++.
        self.prefix = ""  # Like "outer::inner::".
        self.tag: Tag | None = None
        self.function: Function | None = None
        self.imports: list[Scope] | None = None  # Used and inline namespaces.
        self.library: Scope | None = None  # What the library model has put in this namespace.
        self.is_open = False  # It may have any name besides those that are known.
        self.doubtful: set[str] | None = None  # Names that something unread may have declared.

    @property
    def declaring(self) -> Scope:
        """The scope that a declaration here goes into."""
        scope = self
        while scope.kind == TEMPLATE_SCOPE and scope.parent is not None:
            scope = scope.parent
        return scope

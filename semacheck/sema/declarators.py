"""A declaration as it was written: what the parser hands to Sema to make a type and a name."""

from __future__ import annotations

from typing import Final

from semacheck.source.open_values import OpenValue
from semacheck.tree.declarations import Attribute, Decl, EnumConstant, Tag, Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import Scope
from semacheck.tree.templates import Argument, Run, Template
from semacheck.tree.types import Type

# Where a declaration stands.
IN_FILE: Final = 0
IN_BLOCK: Final = 1
IN_PARAMETERS: Final = 2
IN_RECORD: Final = 3
IN_TYPE_NAME: Final = 4
IN_BLOCK_LITERAL: Final = 5

POINTER: Final = 0
BLOCK_POINTER: Final = 1
ARRAY: Final = 2
FUNCTION: Final = 3
REFERENCE: Final = 4
RVALUE_REFERENCE: Final = 5
UNSUPPORTED: Final = 6


class Specifiers:
    def __init__(self, begin: int) -> None:
        self.begin = begin
        self.end = 0  # Stays 0 if there are none.
        self.storage = ""
        self.storage_loc = 0
        self.word = ""  # "int", "struct", "type-name" and so on.
        self.word_loc = 0
        self.named: Type | None = None  # What a typedef name, a tag or a `typeof` stands for.
        self.typedef: Decl | None = None
        self.tag: Tag | None = None
        self.defines_tag = False
        self.sign = ""
        self.width = ""
        self.modifier_loc = 0
        self.is_complex = False
        self.is_pipe = False
        self.cvr = 0
        self.qualifier_loc = 0
        self.restrict_loc = 0
        self.inline_loc = 0
        self.attributes: list[Attribute] = []
        self.words: set[str] = set()  # "constexpr", "friend" and the like.
        self.is_invalid = False
        self.type: Type | None = None  # Built once, for all of the declarators.

    @property
    def has_type(self) -> bool:
        return bool(self.word or self.sign or self.width or self.is_complex)


class Layer:
    """One `*`, `^`, `[]` or `()` of a declarator."""

    def __init__(self, kind: int, loc: int) -> None:
        self.kind = kind
        self.loc = loc
        self.cvr = 0
        self.attributes: list[Attribute] = []
        self.size: Expr | None = None
        self.open_size: OpenValue | None = None  # Then `size` is a stand-in.
        self.parameters: list[Variable] = []
        self.constants: list[EnumConstant] = []  # Of enums defined among the parameters.
        self.is_variadic = False
        self.has_only_names = False  # The parameter list of K&R C.
        # The rest is for a function of C++.
        self.packs: list[Decl] = []
        self.words: set[str] = set()
        self.trailing_attributes: list[Attribute] = []
        self.result: Type | None = None
        self.requirement: Run | None = None
        self.scope: Scope | None = None


class Declarator:
    def __init__(self, specifiers: Specifiers, context: int, loc: int) -> None:
        self.specifiers = specifiers
        self.context = context
        self.name = ""
        self.loc = loc  # Of the name, or of where one would be.
        self.end = specifiers.end or loc
        self.layers: list[Layer] = []  # The one nearest to the name comes first.
        self.attributes: list[Attribute] = []
        self.is_grouped = False
        self.is_invalid = False
        # The rest is for C++.
        self.is_pack = False
        self.is_constructor = False
        self.is_conversion = False
        self.bound_names: list[tuple[str, int]] = []
        self.scope: Scope | None = None  # Of a qualified name.
        self.member_of: Template | None = None  # If that is a class template's.
        self.template: Template | None = None
        self.template_arguments: list[Argument] | None = None
        self.arguments_run: Run | None = None

    @property
    def is_function(self) -> bool:
        return bool(self.layers) and self.layers[0].kind == FUNCTION

    def all_attributes(self) -> list[Attribute]:
        found = self.specifiers.attributes + self.attributes
        for layer in self.layers:
            found += layer.attributes
        return found

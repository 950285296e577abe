"""What names stand for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semacheck.tree import types as ty
from semacheck.tree.types import Type

if TYPE_CHECKING:
    from semacheck.tree.expressions import Call, Expr
    from semacheck.tree.statements import Compound


class Attribute:
    """`name(arguments)`, or a keyword such as `__global` that works like an attribute."""

    def __init__(self, name: str, spelling: str, loc: int) -> None:
        self.name = name
        self.spelling = spelling
        self.loc = loc
        self.end = loc
        self.arguments: list[Expr] = []
        self.word = ""  # A first argument that is a bare identifier.
        self.type: Type | None = None  # An argument that is a type.
        self.is_keyword = False
        self.is_invalid = False

    def __str__(self) -> str:
        return f"'{self.spelling}'"


class Decl:
    def __init__(self, name: str, loc: int, declared: Type) -> None:
        self.name = name
        self.loc = loc
        self.begin = loc
        self.end = loc
        self.type = declared
        self.is_invalid = False
        self.references = 0
        self.alignment = 0  # From an attribute.
        self.attributes: dict[str, Attribute] | None = None

    def __str__(self) -> str:
        return f"'{self.name}'"

    def has(self, attribute: str) -> bool:
        return self.attributes is not None and attribute in self.attributes

    def attribute(self, name: str) -> Attribute | None:
        return None if self.attributes is None else self.attributes.get(name)

    def add(self, attribute: Attribute) -> None:
        if self.attributes is None:
            self.attributes = {}
        self.attributes[attribute.name] = attribute


class Typedef(Decl):
    pass


class EnumConstant(Decl):
    def __init__(self, name: str, loc: int, declared: Type, value: int, enum: Tag) -> None:
        super().__init__(name, loc, declared)
        self.value = value
        self.enum = enum


class Variable(Decl):
    def __init__(self, name: str, loc: int, declared: Type) -> None:
        super().__init__(name, loc, declared)
        self.storage = ""
        self.owner: Function | None = None  # The function or block that declares it.
        self.is_parameter = False
        self.written_type = declared  # Before a parameter's array decays.
        self.initializer: Expr | None = None
        self.is_constant = False  # It is const, and so is its initialiser.
        self.assignments = 0  # The references that only store to it.
        self.previous: Variable | None = None

    @property
    def is_automatic(self) -> bool:
        """Whether each call has its own."""
        if self.is_parameter:
            return True
        return self.owner is not None and self.storage not in ("static", "extern")


class Field(Decl):
    def __init__(self, name: str, loc: int, declared: Type) -> None:
        super().__init__(name, loc, declared)
        self.bit_width = -1
        self.offset_bits = 0


class Function(Decl):
    """One declaration of a function, or a block. What they all share is kept on `first`."""

    def __init__(self, name: str, loc: int, declared: Type) -> None:
        super().__init__(name, loc, declared)
        self.parameters: list[Variable] = []
        self.storage = ""
        self.is_inline = False
        self.is_kernel = False
        self.is_block = False
        self.is_builtin = False
        self.is_library = False
        self.purity = ""  # "const" or "pure", if calling it only makes its result.
        self.never_returns = False
        self.body: Compound | None = None
        self.gated_calls: list[Call] = []  # Of the builtins that some target may lack.
        self.builtin_calls = 0
        self.unchecked_calls = 0
        self.is_fully_checked = True
        self.has_statement_expressions = False
        self.definition: Function | None = None
        self.is_external = True  # Its definition is emitted even if nothing here uses it.
        self.has_prototype_before = False
        self.first: Function = self

    @property
    def target_attribute(self) -> str:
        attribute = self.attribute("target")
        return "" if attribute is None else attribute.word


class Overloads(Decl):
    """The functions that share one name."""

    def __init__(self, name: str, functions: list[Function]) -> None:
        super().__init__(name, functions[0].loc, ty.OVERLOADED)
        self.functions = functions
        self.resolutions: dict[tuple[object, ...], Function] = {}


class Tag(Decl):
    """A struct, union or enum."""

    def __init__(self, keyword: str, name: str, loc: int) -> None:
        super().__init__(name, loc, Type(ty.ENUM if keyword == "enum" else ty.RECORD))
        self.keyword = keyword
        self.is_union = keyword == "union"
        self.is_complete = False
        self.is_being_defined = False
        self.is_anonymous_member = False
        self.typedef_name = ""  # What an unnamed one goes by.
        self.place = ""  # Where an unnamed one is, as `file:line:column`.
        self.parent: Tag | None = None
        self.fields: list[Field] = []
        self.members: dict[str, list[Field]] = {}  # The path to each, through anonymous members.
        self.constants: list[EnumConstant] = []
        self.integer_type = ty.UINT
        self.has_fixed_type = False
        self.size = 0
        self.depth = 0  # Of the records within it.
        self.type.tag = self

    def __str__(self) -> str:
        return f"'{self.name or self.typedef_name or self.spelling()}'"

    def spelling(self) -> str:
        if self.name:
            return f"{self.keyword} {self.name}"
        if self.typedef_name:
            return self.typedef_name
        scope = ""
        parent = self.parent
        while parent is not None:
            named = parent.name or parent.typedef_name
            scope = f"{named}::{scope}" if named else scope
            parent = parent.parent
        if self.is_anonymous_member:
            return f"{self.keyword} {scope}(anonymous at {self.place})"
        return f"{self.keyword} (unnamed at {self.place})"


class Label(Decl):
    def __init__(self, name: str, loc: int) -> None:
        super().__init__(name, loc, ty.VOID)
        self.is_defined = False

"""What names stand for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from semacheck.tree import types as ty
from semacheck.tree.scopes import Scope
from semacheck.tree.types import Type

if TYPE_CHECKING:
    from semacheck.tree.expressions import Binary, Call, Expr
    from semacheck.tree.statements import Compound
    from semacheck.tree.templates import Argument, Run, Template

# Where a function runs, numbered as the messages number it.
DEVICE: Final = 0
KERNEL: Final = 1
HOST: Final = 2
HOST_AND_DEVICE: Final = 3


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
        self.home: Scope | None = None  # In C++, the scope that declares it.
        self.position = 0  # How many tokens came before it.
        self.access = ""  # "private" or "protected".

    def __str__(self) -> str:
        return f"'{self.name}'"

    @property
    def qualified_name(self) -> str:
        return self.name if self.home is None else self.home.prefix + self.name

    @property
    def owning_class(self) -> Tag | None:
        return None if self.home is None else self.home.tag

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


class Namespace(Decl):
    def __init__(self, name: str, loc: int, scope: Scope) -> None:
        super().__init__(name, loc, ty.UNKNOWN)
        self.scope = scope


class Unknown(Decl):
    """A name of which nothing is known. It may be a type, a value, a template or a namespace."""

    def __init__(self, name: str, loc: int, reason: str) -> None:
        super().__init__(name, loc, ty.UNKNOWN)
        self.reason = reason  # Empty if it merely depends on a template's parameters.


class EnumConstant(Decl):
    def __init__(self, name: str, loc: int, declared: Type, value: int, enum: Tag) -> None:
        super().__init__(name, loc, declared)
        self.value = value
        self.enum = enum
        self.is_unknown = False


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
        self.is_constexpr = False
        self.is_pack = False
        self.is_binding = False  # A name in `auto [a, b]`.
        self.is_aliased = False  # A reference may be bound to it.
        self.default: Run | None = None  # A parameter's default argument.
        self.object: object = None  # Its value as a constant, once that is worked out.

    @property
    def is_in_local_memory(self) -> bool:
        return self.type.space == ty.LOCAL or self.has("shared")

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
        self.is_base = False  # A base class is laid out and initialised as a first field.
        self.is_mutable = False
        self.default: Run | None = None
        self.initializer: Expr | None = None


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
        self.callees: set[Function] = set()
        self.library_names: set[str] = set()  # Of what it uses, and the program doesn't define.
        self.comparisons: list[Binary] = []  # Of integers.
        self.has_errors = False
        self.assembly: list[str] = []  # The text of each `asm`.
        self.has_neighbour_index = False  # Such as `s[i + k]`, in what may be local memory.
        self.builtin_calls = 0
        self.unchecked_calls = 0
        self.is_fully_checked = True
        self.has_statement_expressions = False
        self.definition: Function | None = None
        self.is_external = True  # Its definition is emitted even if nothing here uses it.
        self.has_prototype_before = False
        self.first: Function = self
        self.side = DEVICE
        self.cxx: CxxFunction | None = None

    @property
    def shown_name(self) -> str:
        """With its namespaces and its template arguments."""
        from semacheck.tree.templates import listed

        arguments = None if self.cxx is None else self.cxx.arguments
        return self.qualified_name + ("" if arguments is None else listed(arguments))

    def note_call(self, callee: Function, name: str) -> None:
        if callee.is_builtin or callee.is_library:
            self.library_names.add(name)
        else:
            self.callees.add(callee)

    @property
    def target_attribute(self) -> str:
        attribute = self.attribute("target")
        return "" if attribute is None else attribute.word


class CxxFunction:
    """What only a function of C++ has."""

    def __init__(self, scope: Scope, horizon: int) -> None:
        self.scope = scope  # In which its body is read.
        self.horizon = horizon
        self.words: set[str] = set()  # "constexpr", "explicit", "delete" and the like.
        self.has_this = False
        self.this_cvr = 0
        self.is_constructor = False
        self.is_conversion = False
        self.is_lambda = False
        self.is_marked = False  # It says itself that it runs on the device.
        self.required = 0  # How many parameters have no default.
        self.packs: list[Decl] = []
        self.template: Template | None = None  # Which it is the pattern or an instance of.
        self.arguments: list[Argument] | None = None  # Of an instance.
        self.is_dependent = False  # It is a pattern, or a member of one.
        self.is_instance = False
        self.is_doubtful = False  # Its constraints may or may not hold.
        self.body_run: Run | None = None  # Until its body is read.
        self.read_run: Run | None = None
        self.is_wanted = False
        self.is_demanded = False  # By an explicit instantiation.
        self.is_elsewhere = False  # An `extern template` leaves its body to another file.
        self.is_specialised = False
        self.is_outside = False  # It is declared with a qualified name.
        self.is_checked = False  # Its body's faults are reported.
        self.has_body = False
        self.requirement: Run | None = None
        self.parameter_scope: Scope | None = None
        self.captures: dict[str, bool] = {}  # Whether by reference. The default's name is empty.
        self.delegate: Expr | None = None
        self.initializers: dict[Field, Expr] = {}
        self.host_references: list[tuple[int, Decl]] = []  # Errors, if it is emitted.


def details(function: Function) -> CxxFunction:
    assert function.cxx is not None
    return function.cxx


class Overloads(Decl):
    """The functions that share one name."""

    def __init__(self, name: str, functions: list[Function]) -> None:
        super().__init__(name, functions[0].loc if functions else 0, ty.OVERLOADED)
        self.functions = functions
        self.is_open = False  # There may be others, which are not known.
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
        self.packing = -1  # That of `#pragma pack`, while a complete record waits for its layout.
        self.depth = 0  # Of the records within it.
        self.type.tag = self
        # The rest is for C++.
        self.scope: Scope | None = None
        self.is_scoped = False  # An `enum class`.
        self.is_closure = False
        self.is_polymorphic = False
        self.has_friends = False
        self.has_unknown_layout = False
        self.bases: list[Tag] = []
        self.constructors: list[Function] = []
        self.conversions: list[Function] = []
        self.friends: dict[str, list[Function]] = {}
        self.template: Template | None = None
        self.arguments: list[Argument] = []
        self.arguments_text = ""
        self.source: Template | None = None  # The template, or the specialisation, that it is from.
        self.source_arguments: list[Argument] = []
        self.is_defined = False
        self.inherits_constructors = False
        self.has_unknown_alignment = False
        self.is_pending = False  # An instance that nothing has needed to be complete yet.

    def __str__(self) -> str:
        return f"'{self.name or self.typedef_name or self.spelling()}'"

    def spelling(self) -> str:
        if self.is_closure:
            return f"(lambda at {self.place})"
        if self.name and self.scope is not None:
            return self.qualified_name + self.arguments_text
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

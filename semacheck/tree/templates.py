"""Templates. One is a saved run of tokens, which is parsed again with its parameters bound.

The first parse binds each parameter to a placeholder. That finds the faults that don't depend on
the parameters, and leaves types such as `T *` or `Pair<T, N>` as patterns to deduce from.
"""

from __future__ import annotations

from typing import Final

from semacheck.lex.tokens import Token
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Tag
from semacheck.tree.expressions import Expr, Reference
from semacheck.tree.printing import spell
from semacheck.tree.scopes import TEMPLATE_SCOPE, Scope
from semacheck.tree.types import Type

# What a template makes, numbered as the messages number it.
CLASS: Final = 0
FUNCTION: Final = 1
VARIABLE: Final = 2
ALIAS: Final = 3
PLACEHOLDER: Final = 4  # A template template parameter.
CONCEPT: Final = 5

_MAX_TEXT: Final = 500  # Nested instances would double the length of a name with each level.

# What a parameter takes.
TAKES_TYPE: Final = 0
TAKES_VALUE: Final = 1
TAKES_TEMPLATE: Final = 2


class Run:
    """Where something starts in a list of tokens."""

    def __init__(self, tokens: list[Token], start: int) -> None:
        self.tokens = tokens
        self.start = start
        self.end = start  # Of a body.
        self.is_lambda = False
        self.is_concept = False


class Argument:
    """A type, a value, a template, or a pack of these."""

    def __init__(self, given: Type, loc: int = 0) -> None:
        self.type = given  # Of a value, the value's.
        self.loc = loc
        self.is_value = False
        self.value: object = None
        self.template: Template | None = None
        self.items: list[Argument] | None = None
        self.parameter: Parameter | None = None  # If it is just a value or template parameter.
        self.is_expansion = False  # A pattern followed by `...`.
        self.is_unknown = False  # It may be a type or a value.
        self.is_variable = False  # A value that is surely no constant.
        self.source: Expr | None = None

    def as_expansion(self) -> Argument:
        copy = Argument(self.type, self.loc)
        copy.is_value, copy.template, copy.parameter = self.is_value, self.template, self.parameter
        copy.is_unknown, copy.is_expansion = self.is_unknown, True
        return copy

    @property
    def is_dependent(self) -> bool:
        if self.items is not None:
            return any(item.is_dependent for item in self.items)
        if self.template is not None:
            return self.template.kind == PLACEHOLDER
        if self.is_expansion:
            return True
        return self.value is None if self.is_value else self.type.is_dependent

    @property
    def key(self) -> object:
        """Equal for arguments that make the same instance."""
        if self.items is not None:
            return tuple([item.key for item in self.items])
        if self.is_value:
            return (self.type.base, repr(self.value))
        return self.template or _type_key(self.type.canonical)

    def __str__(self) -> str:
        if self.items is not None:
            return ", ".join([str(item) for item in self.items])
        if self.template is not None:
            return self.template.qualified_name
        if not self.is_value:
            return spell(self.type.canonical)
        if self.type.kind == ty.BOOLEAN and self.value is not None:
            return "true" if self.value else "false"
        tag = self.type.tag
        for constant in [] if tag is None else tag.constants:
            if constant.value == self.value:
                return constant.qualified_name
        return str(self.value if self.parameter is None else self.parameter.name)


def _type_key(canonical: Type) -> object:
    """Function types are not shared, so they and what is built on them go by their spelling."""
    inner = canonical
    while inner.kind == ty.POINTER or inner.kind == ty.REFERENCE:
        inner = inner.element
    return spell(canonical) if inner.kind == ty.FUNCTION else canonical


def value_argument(given: Type, value: object, loc: int = 0) -> Argument:
    argument = Argument(given, loc)
    argument.is_value, argument.value = True, value
    return argument


def pack_argument(items: list[Argument]) -> Argument:
    argument = Argument(ty.VOID)
    argument.items = items
    return argument


def flattened(arguments: list[Argument]) -> list[Argument]:
    return [item for one in arguments for item in ([one] if one.items is None else one.items)]


def listed(arguments: list[Argument], as_written: bool = False) -> str:
    def text(argument: Argument) -> str:
        is_type = not argument.is_value and argument.template is None
        return (spell(argument.type) if as_written and is_type else str(argument))[:_MAX_TEXT]

    return f"<{', '.join([text(argument) for argument in flattened(arguments)])}>"


class Parameter:
    def __init__(self, name: str, loc: int, takes: int) -> None:
        self.name = name
        self.loc = loc
        self.takes = takes
        self.other_names: list[str] = []  # In earlier declarations, whose defaults may use them.
        self.is_pack = False
        self.type = ty.UNKNOWN  # Of a value.
        self.type_run: Run | None = None  # If that type depends on other parameters.
        self.default: Run | None = None
        self.constraint: Run | None = None
        self.placeholder = Argument(ty.UNKNOWN)


class Application:
    """The pattern of a type such as `Pair<T, N>`, `T[N]` or a vector of N."""

    def __init__(self, template: Template | None, kind: int, arguments: list[Argument]) -> None:
        self.template = template
        self.kind = kind
        self.arguments = arguments
        self.is_to_deduce = False  # The arguments are left to an initialiser.


def dependent_type(name: str, pattern: Parameter | Application | None) -> Type:
    result = Type(ty.UNKNOWN_KIND, name)
    result.pattern = pattern
    return result


def extent_pattern(kind: int, element: Type, size: Expr) -> Type:
    """An array or a vector whose size or element depends on a parameter, or is unknown."""
    count = value_argument(size.type, size.value)
    if isinstance(size, Reference) and isinstance(size.decl, Value):
        count = size.decl.argument
    return dependent_type(
        f"{spell(element)}[{count}]", Application(None, kind, [Argument(element), count])
    )


class Template(Decl):
    def __init__(self, kind: int, parameters: list[Parameter], scope: Scope, run: Run) -> None:
        super().__init__("", 0, ty.UNKNOWN)
        self.kind = kind
        self.parameters = parameters
        self.scope = scope  # The one around it.
        self.run = run
        self.horizon = 0  # Names that are declared later than this are hidden from it.
        self.constraints: list[Run] = []
        self.pattern: Decl | None = None
        self.pattern_arguments: list[Argument] = []  # Of a partial specialisation.
        self.partials: list[Template] = []
        self.instances: dict[object, Decl | None] = {}  # None where substitution failed.
        self.outside: list[Template] = []  # Members that are defined outside the class.
        self.guides: list[Function] = []  # Deduction guides.
        self.arguments_run: Run | None = None
        self.stands_for: Parameter | None = None  # Of a placeholder.
        self.outer: Template | None = None  # The head before this one.
        self.is_in_pattern = False
        self.has_errors = False
        self.is_defined = False
        self.is_opaque = False  # Something of it was not understood, so no instance is sure.

    @property
    def is_constrained(self) -> bool:
        return bool(self.constraints) or any(one.constraint for one in self.parameters)


Bindings = dict[Parameter, Argument]


class Binding:
    def __init__(self, template: Template) -> None:
        self.scope = Scope(TEMPLATE_SCOPE, template.scope)
        self.arguments: list[Argument] = []

    @property
    def key(self) -> object:
        return tuple([argument.key for argument in self.arguments])

    @property
    def is_dependent(self) -> bool:
        return any(argument.is_dependent for argument in self.arguments)


class Pack(Decl):
    """A parameter pack. While an expansion is parsed, its name stands for one of the items."""

    def __init__(self, name: str, loc: int, items: list[Decl] | None, unexpanded: Decl) -> None:
        super().__init__(name, loc, ty.UNKNOWN)
        self.items = items  # None in a pattern.
        self.unexpanded = unexpanded
        self.index = -1


class Value(Decl):
    """What a value parameter is bound to."""

    def __init__(self, name: str, loc: int, argument: Argument) -> None:
        super().__init__(name, loc, argument.type)
        self.argument = argument


def instance_of(record: Type) -> tuple[Template, list[Argument]] | None:
    tag: Tag | None = record.tag
    return None if tag is None or tag.template is None else (tag.template, tag.arguments)


# The `auto` of a variable or a result, which is deduced as a template's parameter is.
AUTO_PARAMETER: Final = Parameter("auto", 0, TAKES_TYPE)
AUTO: Final = dependent_type("auto", AUTO_PARAMETER)
DECLTYPE_AUTO: Final = dependent_type("decltype(auto)", AUTO_PARAMETER)


def has_auto(declared: Type) -> bool:
    while declared.kind == ty.POINTER or declared.kind == ty.REFERENCE:
        declared = declared.element
    return declared.base.pattern is AUTO_PARAMETER

"""The state of semantic analysis. The other modules here are functions that take it as `s`."""

from __future__ import annotations

from collections.abc import Callable

from semacheck.builtins.opencl_library import Library
from semacheck.builtins.rows import Builtin
from semacheck.builtins.table import BuiltinTable
from semacheck.diagnostics.engine import Diagnostic, Diagnostics
from semacheck.diagnostics.message import Message
from semacheck.sema.cxx.state import CxxState
from semacheck.targets.group import TargetGroup
from semacheck.targets.language import Language
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Label, Tag, Typedef, Variable
from semacheck.tree.expressions import Expr, Invalid, Literal, Node, Reference
from semacheck.tree.scopes import FILE_SCOPE, Scope
from semacheck.tree.statements import Switch
from semacheck.tree.types import Type


class Body:
    """The function or block whose statements are being read."""

    def __init__(self, function: Function, outer: Body | None, errors_before: int) -> None:
        self.function = function
        self.outer = outer
        self.errors_before = errors_before
        self.hard_errors_before = 0
        self.result = function.type.element
        self.infers_result = False
        self.labels: dict[str, Label] = {}
        self.switches: list[Switch] = []
        self.loops = 0
        self.captures: list[Reference] = []
        self.if_reached: list[tuple[Node, Diagnostic]] = []


class Sema:
    def __init__(
        self,
        diags: Diagnostics,
        language: Language,
        targets: TargetGroup,
        builtins: BuiltinTable,
        is_macro: Callable[[str], bool],
        cxx: CxxState,
    ) -> None:
        self.is_cxx = language.is_hip
        self.cxx = cxx
        self.access = ""  # Of the members that are being declared.
        self.diags = diags
        self.sources = diags.sources
        self.language = language
        self.targets = targets
        self.builtins = builtins
        self.is_macro = is_macro
        self.library: Library | None = None
        self.file_scope = self.scope = Scope(FILE_SCOPE, None)
        self.implicit: dict[str, Decl | None] = {}  # Builtins and library functions, once used.
        self.externals: dict[str, Decl] = {}  # Declared `extern` in a block.
        self.body: Body | None = None
        self.open_tag: Tag | None = None
        self.functions: list[Function] = []  # The definitions, in order.
        self.variables: list[Variable] = []  # Those at file scope.
        self.local_memory: list[Variable] = []
        self.finished: list[Body] = []  # Waiting for the checks on whole functions.
        self.unchecked: list[tuple[int, str]] = []
        self.void_calls: list[tuple[Builtin, int]] = []  # And the diagnostics before each.
        self.unevaluated = 0
        self.typo_corrections = 0
        self.last_typo = 0
        self.maybe_type_at = 0  # A typo there may be corrected to a type.
        self.only_type_at = 0
        self.enabled_extensions: set[str] = set()
        self.declared_extensions: set[str] = set()
        self.has_half = False
        self.packing = 0
        self.has_packed = False  # A `#pragma pack` has held somewhere.
        self.saved_packings: list[int] = []
        self.pointee_space = ty.GENERIC if language.has_generic_space else ty.PRIVATE
        if self.is_cxx:
            self.pointee_space, self.has_half = ty.NO_SPACE, True
        self.numbers: dict[str, Literal] = {}
        self.vector_typedefs: dict[Type, Type] = {}

    def report(self, loc: int, message: Message, *arguments: object) -> Diagnostic:
        return self.diags.emit(loc, message, arguments)

    def reject(self, loc: int, message: Message, parts: list[Expr], *arguments: object) -> Expr:
        """Report an error that underlines `parts`, and give what is left of the expression."""
        error = self.diags.emit(loc, message, arguments)
        for part in parts:
            error.about(part)
        return invalid(parts) if parts else Invalid(loc, loc, parts)

    def only_if_reached(self, node: Node, warning: Diagnostic) -> None:
        """Hold back a warning about run-time behaviour until `node` is known to be reachable."""
        if not self.unevaluated and self.body is None:
            return
        if self.diags.withdraw(warning) and self.body is not None and not self.unevaluated:
            self.body.if_reached.append((node, warning))

    def leave_unchecked(self, loc: int, reason: str) -> None:
        self.unchecked.append((loc, reason))
        if self.body is not None:
            self.body.function.is_fully_checked = False

    def has_extension(self, name: str) -> bool:
        """Whether an OpenCL extension is usable here: it is core, or a pragma has enabled it."""
        language = self.language
        is_on = name in language.extensions and (
            name in self.enabled_extensions or language.is_core(name)
        )
        return is_on or self.is_cxx

    def find(self, name: str) -> Decl | None:
        scope: Scope | None = self.scope
        while scope is not None:
            if len(scope.names) > 0:  # Most blocks declare nothing, and this spares a call.
                decl = scope.names.get(name)
                if decl is not None:
                    return decl
            scope = scope.parent
        return None

    def find_type(self, name: str) -> Type | None:
        decl = self.find(name)
        return decl.type if isinstance(decl, Typedef) else None

    def find_tag(self, name: str) -> Tag | None:
        scope: Scope | None = self.scope
        while scope is not None:
            if scope.tags is not None and name in scope.tags:
                return scope.tags[name]
            scope = scope.parent
        return None

    def push_scope(self, kind: int) -> Scope:
        self.scope = Scope(kind, self.scope)
        self.scope.errors_before = self.diags.error_count
        return self.scope

    def pop_scope(self) -> None:
        assert self.scope.parent is not None
        self.scope = self.scope.parent

    def bracket_place(self, operand: Expr, opening: int) -> int:
        """In a template's instance, clang no longer knows where a `(` or `[` was."""
        return operand.begin if self.cxx.setting.is_instance else opening

    def after(self, loc: int) -> int:
        return self.sources.after_token(loc)


def invalid(parts: list[Expr], end: int = 0) -> Expr:
    return Invalid(parts[0].begin, end or parts[-1].end, parts)


def failure(begin: int, end: int) -> Expr:
    """An expression so broken that the parser skips ahead."""
    return Invalid(begin, end, [], False)

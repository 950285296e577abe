"""What an editor asks about a place in the main file. The answers are plain data."""

from __future__ import annotations

import re
from typing import Final, NamedTuple

from semacheck.analysis.levels import Levels
from semacheck.analysis.uniformity import LEVEL_NAMES
from semacheck.builtins import advice, descriptions, hip_model
from semacheck.builtins.opencl_library import library_table
from semacheck.builtins.table import AMDGPU_PREFIX
from semacheck.driver.unit import Unit
from semacheck.lex import tokens as t
from semacheck.sema import lookup
from semacheck.sema.cxx import scopes
from semacheck.source.locations import INDEX_MASK
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Overloads, Typedef, Variable
from semacheck.tree.printing import spell

MAX_COMPLETIONS: Final = 200
_MAX_SHOWN_OVERLOADS: Final = 3


class Definition(NamedTuple):
    path: str
    line: int
    column: int
    length: int
    source_line: str


class Signature(NamedTuple):
    label: str
    parameters: list[str]
    remarks: str


class Completion(NamedTuple):
    name: str
    kind: str  # As the protocol names it.
    detail: str


class _Spot:
    """A place in the main file, with the word there and what the tree has at it."""

    def __init__(self, unit: Unit, line: int, column: int) -> None:
        self.unit = unit
        self.line = line
        main = unit.pp.main_file
        self.text = main.line_text(line) if line <= main.line_count() else ""
        self.before = self.text[: column - 1]
        self.prefix = re.findall(r"\w*", self.before[::-1])[0][::-1]
        self.word = self.prefix + re.findall(r"\w*", self.text[column - 1 :])[0]
        self._position = (main.name, line, column - len(self.prefix))
        self.functions = [one for one in unit.sema.functions if self._is_within(one)]

    def _is_within(self, function: Function) -> bool:
        sources, body = self.unit.sources, function.body
        if (
            body is None
            or sources.file_of(sources.outermost(body.end)) is not self.unit.pp.main_file
        ):
            return False
        return (
            sources.line_of(function.loc)
            <= self.line
            <= sources.line_of(sources.outermost_end(body.end))
        )

    def is_at(self, loc: int) -> bool:
        sources = self.unit.sources
        return loc != 0 and sources.position(sources.in_file(loc)) == self._position

    def nodes(self) -> list[tuple[Function, x.Node]]:
        """The innermost function's come first, and in it the innermost nodes."""
        bodies = [(one, one.body) for one in reversed(self.functions) if one.body is not None]
        return [(one, node) for one, body in bodies for node in reversed(x.descendants(body))]

    def variables(self) -> list[tuple[Function, Decl]]:
        """The latest first."""
        groups = [(f, node.decls) for f, node in self.nodes() if isinstance(node, st.Declaration)]
        local = [(function, decl) for function, decls in groups for decl in decls]
        return local + [(one, parameter) for one in self.functions for parameter in one.parameters]

    def expression(self) -> tuple[Function, x.Expr] | None:
        for function, node in self.nodes():
            if isinstance(node, x.Expr) and node.type is not ty.UNKNOWN:
                is_implicit = (
                    isinstance(node, x.DefaultArgument) or x.without_conversions(node) is not node
                )
                named = node.end if isinstance(node, (x.Swizzle, x.Subscript, x.Call)) else node.loc
                if not is_implicit and self.is_at(named):
                    return function, node
        return None

    def declaration(self, name: str) -> Decl | None:
        sources, s = self.unit.sources, self.unit.sema
        for _, decl in self.variables():
            if decl.name == name and sources.line_of(decl.loc) <= self.line:
                return decl
        if not s.is_cxx:
            return s.file_scope.names.get(name) or s.find_tag(name) or lookup.find_implicit(s, name)
        cxx = self.functions[-1].cxx if self.functions else None
        s.scope = s.file_scope if cxx is None else cxx.scope
        return scopes.find(s, name, 0) or lookup.find_implicit(s, name)


def _decl_of(node: x.Expr) -> Decl | None:
    if isinstance(node, x.Member):
        return node.field
    return node.decl if isinstance(node, x.Reference) else None


def _signatures(unit: Unit, decl: Decl | None) -> list[Signature]:
    if isinstance(decl, Overloads):
        return [one for function in decl.functions for one in _signatures(unit, function)]
    if not isinstance(decl, Function) or decl.type.signature is None:
        return []
    table, is_hip = unit.builtins, unit.language.is_hip
    builtin = table.find(decl.name) if decl.is_builtin else None
    if builtin is not None:
        constants = descriptions.constants_text(builtin)
        remarks = [
            f"GPUs: {advice.describe_gpus(builtin, table.stock_clang)}.",
            descriptions.void_remark(builtin, advice.chips(table.stock_clang)),
            f"Constant operands: {constants}." if constants else "",
        ]
        label = descriptions.signature(builtin, unit.options.targets(), is_hip)
        parameters = descriptions.parameter_spellings(builtin, is_hip)
        return [Signature(label, parameters, "\n\n".join(filter(None, remarks)))]
    names = [one.name for one in decl.parameters] or [""] * len(decl.type.signature.parameters)
    pairs = zip(decl.type.signature.parameters, names, strict=False)
    parameters = [
        f"{descriptions.short_spelling(one.unqualified)} {name}".strip() for one, name in pairs
    ]
    result = descriptions.short_spelling(decl.type.element)
    return [Signature(f"{result} {decl.shown_name}({', '.join(parameters)})", parameters, "")]


def _code(text: str) -> str:
    return f"```c\n{text.replace('```', '` ` `')}\n```"


def hover(unit: Unit, line: int, column: int) -> str:
    spot = _Spot(unit, line, column)
    name = unit.pp.names.by_text.get(spot.word)
    if name is not None and name.macro is not None and name.macro.role == t.PLAIN_MACRO:
        macro = name.macro
        head = f"({', '.join(one.text for one in macro.parameters)})" * macro.is_function_like
        body = "".join(" " * token.spaced + token.text for token in macro.body[:200])
        return _code(f"#define {name.text}{head} {body}")
    function, node = spot.expression() or (None, None)
    decl = spot.declaration(spot.word) if node is None else _decl_of(node)
    for owner, declared in spot.variables():
        if isinstance(declared, Variable) and node is None and spot.is_at(declared.loc):
            function, decl = owner, declared
    signatures = _signatures(unit, decl)
    if signatures:
        more = len(signatures) - _MAX_SHOWN_OVERLOADS
        labels = [one.label for one in signatures[:_MAX_SHOWN_OVERLOADS]]
        parts = [
            _code("\n".join(labels + [f"// and {more} more"] * (more > 0))),
            signatures[0].remarks,
        ]
        calls = [one for _, one in spot.nodes() if isinstance(one, x.Call) and one.callee is node]
        node = calls[0] if calls and calls[0].type.kind != ty.NOTHING else None
    elif isinstance(decl, Typedef):
        parts = [_code(f"typedef {spell(decl.type.canonical, decl.name)}")]
    elif decl is not None and decl.type is not ty.UNKNOWN:
        parts = [_code(spell(decl.type, decl.name))]
    else:
        parts = [] if node is None else [_code(spell(node.type))]
    if node is not None and node.value is not None:
        parts.append(f"Value: {node.value}")
    if function is not None:
        levels = Levels(unit.subject.uniformity)
        level = None if node is None else levels.of_expression(function, node)
        if node is None and isinstance(decl, Variable):
            level = levels.marks().get((decl.loc, decl.name))
        parts += [] if level is None else [f"It is {LEVEL_NAMES[level]}."]
    return "\n\n".join(filter(None, parts))


def definition(unit: Unit, line: int, column: int) -> Definition | None:
    spot, sources, main = _Spot(unit, line, column), unit.sources, unit.pp.main_file
    for file in sources.files:
        at = file.included_at
        if at and sources.file_of(at) is main and sources.line_of(at) == line:
            return Definition(file.name, 1, 1, 0, "")
    name = unit.pp.names.by_text.get(spot.word)
    found = spot.expression()
    decl = (None if found is None else _decl_of(found[1])) or spot.declaration(spot.word)
    if isinstance(decl, Function):
        decl = decl.first.definition or decl
    loc = name.macro.loc if name is not None and name.macro is not None else decl.loc if decl else 0
    if not loc or (file := sources.file_of(sources.in_file(loc))).name.startswith("<"):
        return None
    path, line, column = sources.position(sources.in_file(loc))
    return Definition(path, line, column, len(spot.word), file.line_text(line))


def signature_help(unit: Unit, line: int, column: int) -> tuple[list[Signature], int] | None:
    """The call is found in the text, since it is rarely whole yet. With the argument's index."""
    spot, main = _Spot(unit, line, column), unit.pp.main_file
    lines = [main.line_text(n) for n in range(max(line - 30, 1), min(line, main.line_count() + 1))]
    calls: list[tuple[str, int]] = []
    pieces = (
        r'(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|(\w*)\s*(?:<[\w\s,:]*>)?([(\[{])|([])},;])'
    )
    for name, opening, other in re.findall(pieces, "\n".join([*lines, spot.before])):
        if opening:
            calls.append((name if opening == "(" else "", 0))
        elif other == "," and calls:
            calls[-1] = (calls[-1][0], calls[-1][1] + 1)
        elif other:
            del calls[0 if other == ";" else -1 :]
    for name, index in reversed(calls):
        if name and (signatures := _signatures(unit, spot.declaration(name))):
            return signatures, index
    return None


def _members(spot: _Spot, path: list[str]) -> list[Completion]:
    decl = spot.declaration(path[0])
    for name in [*path[1:], ""]:
        whole = ty.UNKNOWN if decl is None else decl.type.referred
        while whole.kind in (ty.POINTER, ty.ARRAY):
            whole = whole.element
        fields = {} if whole.tag is None else {n: p[-1] for n, p in whole.tag.members.items()}
        decl = fields.get(name)
    lanes = "xyzw"[: whole.count] if whole.kind == ty.VECTOR else ""
    found = [Completion(lane, "Field", spell(whole.element)) for lane in lanes]
    return found + [Completion(name, "Field", spell(field.type)) for name, field in fields.items()]


def completions(unit: Unit, line: int, column: int) -> list[Completion]:
    spot, s = _Spot(unit, line, column), unit.sema
    head = re.sub(r"\[[^]]*\]", "", spot.before[-200:].removesuffix(spot.prefix))
    if chain := re.search(r"(?:\b\w+(?:\.|->))+$", head):
        return _members(spot, re.findall(r"\w+", chain[0]))
    library = hip_model.all_global_names() if s.is_cxx else list(library_table().overloads)
    macros = [text for text, name in unit.pp.names.by_text.items() if name.macro is not None]
    local = [decl.name for _, decl in spot.variables()]
    names = dict.fromkeys([*local, *s.file_scope.names, *library, *unit.builtins.names(), *macros])
    prefix, found = spot.prefix, list[Completion]()
    for name in names:
        is_wanted = name.startswith((prefix, AMDGPU_PREFIX + prefix)) if prefix else name[:1] != "_"
        if is_wanted and name and len(found) < MAX_COMPLETIONS:
            decl = spot.declaration(name)
            if signatures := _signatures(unit, decl):
                found.append(Completion(name, "Function", signatures[0].label))
            elif decl is not None and decl.type is not ty.UNKNOWN:
                kind = "Class" if isinstance(decl, Typedef) else "Variable"
                found.append(Completion(name, kind, spell(decl.type.canonical)))
            elif name in macros:
                found.append(Completion(name, "Constant", "macro"))
    return found


def inactive_lines(unit: Unit) -> set[int]:
    main = unit.pp.main_file
    return {
        line
        for conditional in unit.pp.conditionals
        for begin, end in conditional.skipped
        if main.start <= begin <= main.start + INDEX_MASK
        for line in range(main.line_of(begin & INDEX_MASK) + 1, main.line_of(end & INDEX_MASK))
    }

"""The OpenCL in a Python file: strings tagged `//CL//`, or given to PyOpenCL's `Program`."""

from __future__ import annotations

import ast
import codecs
import re
import shlex
import warnings
from typing import NamedTuple

from semacheck.errors import UsageError
from semacheck.source.embedding import Embedding
from semacheck.source.files import encode

_TAG = "//CL//"
_LITERAL = re.compile(r"""(?s)(?:\s|\\\n|#[^\n]*)*+([rRuU]?)('''|\"\"\"|'|")((?:\\.|.)*?)\2""")
_ESCAPE = re.compile(r"""\\(?:[\n\\'"abfnrtv]|[0-7]{1,3}|x\w\w|u\w{4}|U\w{8}|N\{[^}]*\})""")
_PLACEHOLDER = re.compile(r"\$\{|%\(\w+\)|\{\{\s*\w|^\s*%\s*(?:if|for)\b|<%", re.MULTILINE)
_MAX_DEPTH = 20


class Kernel(NamedTuple):
    embedding: Embedding
    flags: tuple[str, ...]  # Those that `build` is given.


class Found(NamedTuple):
    kernels: list[Kernel]
    unchecked: list[tuple[int, str]]  # A line, and why.


def kernels_in(text: str) -> Found:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub("[\udc80-\udcff]", "?", text))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise UsageError(f"this is not valid Python: {error}") from None
    return _Finder(text, tree).find()


class _Finder:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self._text = text
        self._lines = text.split("\n")
        self._nodes = list(ast.walk(tree))
        self._parents = {
            child: node for node in self._nodes for child in ast.iter_child_nodes(node)
        }
        self._bindings: dict[tuple[ast.AST, str], list[ast.AST]] = {}
        for node in self._nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._bindings.setdefault((self._scopes(node)[0], node.id), []).append(node)
            elif isinstance(node, ast.arg):
                self._bindings.setdefault((self._scopes(node)[0], node.arg), []).append(node)

    def _scopes(self, node: ast.AST) -> list[ast.AST]:
        scopes: list[ast.AST] = []
        while node in self._parents:
            node = self._parents[node]
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.Module)):
                scopes.append(node)
        return scopes

    def _resolved(self, node: ast.AST) -> ast.AST:
        """The value of a name that is bound just once."""
        for scope in self._scopes(node) if isinstance(node, ast.Name) else []:
            bindings = self._bindings.get((scope, getattr(node, "id", "")), [])
            if bindings:
                statement = self._parents[bindings[0]]
                if len(bindings) == 1 and isinstance(statement, (ast.Assign, ast.AnnAssign)):
                    return statement.value or node
                break
        return node

    def _literals(self, node: ast.AST, depth: int = 0) -> list[ast.Constant] | None:
        node = self._resolved(node)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) and depth < _MAX_DEPTH:
            left, right = (
                self._literals(node.left, depth + 4),
                self._literals(node.right, depth + 4),
            )
            return left + right if left and right else None
        return [node] if isinstance(node, ast.Constant) and isinstance(node.value, str) else None

    def find(self) -> Found:
        found = Found([], [])
        used: set[ast.AST] = set()
        for call in [node for node in self._nodes if isinstance(node, ast.Call)]:
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            sources = call.args[1:] or [word.value for word in call.keywords if word.arg == "src"]
            if name == "Program" and "pyopencl" in self._text and len(sources) == 1:
                literals, flags = self._literals(sources[0]), self._build_flags(call)
                used.update(literals or [])
                if literals is None or flags is None:
                    what = "source" if literals is None else "build options"
                    found.unchecked.append((call.lineno, f"a Program with computed {what}"))
                else:
                    found.kernels.append(Kernel(self._embedding(literals), flags))
        for node in self._nodes:
            if isinstance(node, ast.Constant) and node not in used:
                if isinstance(node.value, str) and node.value.lstrip().startswith(_TAG):
                    if reason := self._why_not_whole(node, node.value):
                        found.unchecked.append((node.lineno, f"a {_TAG} string that is {reason}"))
                    else:
                        found.kernels.append(Kernel(self._embedding([node]), ()))
        found.kernels.sort(
            key=lambda kernel: kernel.embedding.offset_of(len(kernel.embedding.text))
        )
        found.unchecked.sort()
        return found

    def _why_not_whole(self, literal: ast.Constant, source: str) -> str:
        uses = [n for n in self._nodes if isinstance(n, ast.Name) and self._resolved(n) is literal]
        around = [self._parents[use] for use in [literal, *uses]]
        methods = {getattr(parent, "attr", "") for parent in around}
        is_filled = _PLACEHOLDER.search(source) or methods & {"format", "replace"}
        if is_filled or any(isinstance(one, (ast.JoinedStr, ast.BinOp)) for one in around):
            return "a template, or a part of a longer text"
        return "" if re.search(r"\b(?:__)?kernel\b", source) else "a fragment with no kernel"

    def _build_flags(self, program: ast.Call) -> tuple[str, ...] | None:
        method = self._parents[program]
        build = self._parents.get(method)
        if getattr(method, "attr", "") != "build" or not isinstance(build, ast.Call):
            return ()
        given = build.args[:1] + [word.value for word in build.keywords if word.arg == "options"]
        try:
            options = ast.literal_eval(ast.unparse(self._resolved(given[0]))) if given else []
            return tuple(
                shlex.split(options if isinstance(options, str) else " ".join(options or []))
            )
        except (ValueError, TypeError, SyntaxError):
            return None

    def _offset(self, line: int, bytes_before: int) -> int:
        start = sum(len(text) + 1 for text in self._lines[: line - 1])
        before = encode(self._lines[line - 1])[:bytes_before]
        return start + len(before.decode("utf-8", "surrogateescape"))

    def _embedding(self, literals: list[ast.Constant]) -> Embedding:
        embedding = Embedding(self._text)
        for literal in literals:
            position = self._offset(literal.lineno, literal.col_offset)
            end = self._offset(literal.end_lineno or 0, literal.end_col_offset or 0)
            while piece := _LITERAL.match(self._text, position, end):
                begin, is_raw = piece.start(3), piece[1].lower() == "r"
                for escape in [] if is_raw else _ESCAPE.finditer(self._text, *piece.span(3)):
                    embedding.add(begin, escape.start())
                    meaning = codecs.decode(encode(escape[0]), "unicode_escape")
                    embedding.add_escape(escape.start(), meaning)
                    begin = escape.end()
                embedding.add(begin, piece.end(3))
                position = piece.end()
        return embedding

"""`#include` and `__has_include`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import LimitExceededError
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.preprocess import hip_headers
from semacheck.preprocess.search import Found
from semacheck.source.embedding import in_raw_strings
from semacheck.source.files import encode, read_unsaved

if TYPE_CHECKING:
    from semacheck.preprocess.preprocessor import Preprocessor

MAX_INCLUDE_DEPTH: Final = 200
MAX_INCLUDES: Final = 100_000
# Clang's own headers for OpenCL. Our library stands in for them.
LIBRARY_HEADERS: Final = ("opencl-c.h", "opencl-c-base.h")

_BYTE_ORDER_MARKS: Final = {
    b"\xff\xfe\0\0": "UTF-32 (LE)",
    b"\0\0\xfe\xff": "UTF-32 (BE)",
    b"\xff\xfe": "UTF-16 (LE)",
    b"\xfe\xff": "UTF-16 (BE)",
}


def is_readable_encoding(pp: Preprocessor, path: str, text: str, loc: int) -> bool:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if encode(text[:4]).startswith(mark):
            pp.report(loc, d.err_unsupported_bom, encoding, path)
            return False
    return True


def _header_name(pp: Preprocessor) -> Token:
    """The next `"name"` or `<name>`, which macros may have to make."""
    if pp.frame is None and pp.lookahead is None:
        pp.lookahead = pp.file.lexer.header_name()
    token = pp.next()
    if token.kind != t.LESS:
        return token
    text = "<"
    while not text.endswith(">"):
        part = pp.next()
        if part.kind == t.END_OF_DIRECTIVE or part.kind == t.EOF:
            return part
        text += f" {part.text}" if part.spaced else part.text
    return Token(t.HEADER_NAME, text, token.loc, None, True)


def _is_header_name(pp: Preprocessor, token: Token) -> bool:
    if token.kind != t.HEADER_NAME and not (token.kind == t.STRING and token.text[0] == '"'):
        pp.report(token.loc, d.err_pp_expects_filename)
    elif len(token.text) == 2:
        pp.report(token.loc, d.err_pp_empty_filename)
    else:
        return True
    return False


def _find(pp: Preprocessor, name: str, is_angled: bool, is_next: bool) -> Found | None:
    includer = None if is_angled else pp.file.lexer.file.name
    return pp.include_path.find(name, includer, pp.file.folder_index if is_next else -1)


def has_include(pp: Preprocessor, is_next: bool) -> int:
    token = _header_name(pp)
    if not _is_header_name(pp, token):
        if token.kind in (t.END_OF_DIRECTIVE, t.EOF, t.R_PAREN):
            pp.push([token])
        return 0
    name = token.text[1:-1]
    found = _find(pp, name, token.kind == t.HEADER_NAME, is_next)
    is_modelled = pp.language.is_hip and bool(hip_headers.groups_of(name, found is not None))
    return int(found is not None or is_modelled or name in LIBRARY_HEADERS)


def include(pp: Preprocessor, directive: Token) -> None:
    token = _header_name(pp)
    if not _is_header_name(pp, token):
        pp.discard_line(token)
        return
    pp.expect_end(directive.text, True)
    if pp.diags.is_stopped:
        return
    name, is_angled = token.text[1:-1], token.kind == t.HEADER_NAME
    found = _find(pp, name, is_angled, directive.text == "include_next")
    is_modelled = pp.language.is_hip and bool(hip_headers.groups_of(name, False))
    if found is None and not is_modelled:
        found = pp.include_path.guess(name, pp.file.lexer.file.name)
        if found is not None:
            pp.guessed_folders[found.path[: -len(name) - 1] or "."] = None
    if pp.language.is_hip and _is_left_unread(pp, token, found):
        return
    if found is None and name in LIBRARY_HEADERS:
        pp.open_library_header()
        return
    if found is None and is_angled:
        found = _find(pp, name, False, False)
        if found is not None:
            error = pp.report(token.loc, d.err_pp_file_not_found_angled_include_not_fatal, name, 0)
            error.characters(token.loc, token.loc + len(token.text))
    if found is None:
        error = pp.report(token.loc, d.err_pp_file_not_found, name)
        if token.loc > 0:
            error.characters(token.loc, token.loc + len(token.text))
    else:
        _enter(pp, found, pp.sources.outermost_end(token.loc), directive.text == "import")


def _is_left_unread(pp: Preprocessor, token: Token, found: Found | None) -> bool:
    """In HIP, our model stands in for many headers, and a library's may be absent."""
    name, is_angled = token.text[1:-1], token.kind == t.HEADER_NAME
    is_own = found is not None and not is_angled and not found.is_system
    groups = hip_headers.groups_of(name, is_own)
    if not groups:
        is_foreign = is_angled or hip_headers.is_of_library(name)
        if found is not None or not (is_foreign or pp.include_path.is_made_by_build(name)):
            return False
        if is_angled and _find(pp, name, False, False) is not None:
            return False
        pp.headers.add_absent(token.loc, name)
        groups = hip_headers.ALL_GROUPS
    for group in groups:
        pp.open_hip_macros(group)
    return True


def _enter(pp: Preprocessor, found: Found, loc: int, only_once: bool) -> None:
    path = found.path
    if path in pp.guards and pp.is_defined(pp.guards[path]):
        return
    if pp.once_only and os.path.realpath(path) in pp.once_only:
        return
    if len(pp.files) + 1 >= MAX_INCLUDE_DEPTH:
        pp.report(loc, d.err_pp_include_too_deep)
        raise LimitExceededError
    if len(pp.sources.files) > MAX_INCLUDES:
        raise pp.diags.limit_exceeded(loc, "the number of included files", MAX_INCLUDES)
    try:
        pp.header_paths[path] = None
        text = read_unsaved(path, pp.unsaved)
    except OSError as error:
        pp.report(loc, d.err_cannot_open_file, path, str(error.strerror))
        return
    if not is_readable_encoding(pp, path, text, loc):
        return
    if only_once:
        pp.once_only.add(os.path.realpath(path))
    embedding = None if pp.language.is_hip else in_raw_strings(text)
    text = text if embedding is None else embedding.text
    file = pp.sources.add_file(path, text, loc, pp.language.has_trigraphs)
    file.embedding = embedding
    file.is_system = found.is_system or pp.file.lexer.file.is_system
    pp.open(file, found.folder_index)

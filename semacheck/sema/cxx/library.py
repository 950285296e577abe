"""The model of HIP's and C++'s libraries. A name's part of it is parsed when it is first used."""

from __future__ import annotations

from semacheck.builtins.hip_model import all_global_names, chunk_text, chunks_of, unmodelled_kind
from semacheck.preprocess.hip_headers import CORE, HALVES
from semacheck.sema.context import Sema
from semacheck.sema.cxx.reading import Excursion
from semacheck.sema.cxx.state import LIBRARY_POSITION
from semacheck.tree import types as ty
from semacheck.tree.declarations import (
    HOST,
    CxxFunction,
    Decl,
    Function,
    Namespace,
    Typedef,
    Unknown,
)
from semacheck.tree.scopes import FILE_SCOPE, Scope
from semacheck.tree.templates import Template


def _attach(namespace: Scope) -> None:
    namespace.library = Scope(FILE_SCOPE, namespace)
    namespace.library.prefix = namespace.prefix


def declare_namespaces(s: Sema) -> None:
    std = s.cxx.std = Scope(FILE_SCOPE, s.file_scope)
    std.prefix = "std::"
    namespace = s.file_scope.names["std"] = Namespace("std", 0, std)
    namespace.position = LIBRARY_POSITION
    _attach(std)
    _attach(s.file_scope)


def completes(s: Sema, scope: Scope, name: str) -> bool:
    """Whether a class that the program only announces is one of the library's."""
    if scope.library is None or name in scope.names:
        return False
    is_modelled = isinstance(find(s, scope.library, name, True), (Typedef, Template))
    return is_modelled or (
        CORE in s.cxx.headers.groups and bool(unmodelled_kind(scope.prefix + name))
    )


def find(s: Sema, library: Scope, name: str, is_in_any_header: bool = False) -> Decl | None:
    cxx = s.cxx
    for number, group in chunks_of(library.prefix + name):
        if number not in cxx.loaded and (is_in_any_header or group in cxx.headers.groups):
            cxx.loaded.add(number)
            position, cxx.position = cxx.position, LIBRARY_POSITION
            members, cxx.members = cxx.members, []
            visit = Excursion(s, library, LIBRARY_POSITION, 0).afresh(True, False, False)
            cxx.replayer.library_text(chunk_text(number))
            visit.end()
            cxx.position, cxx.members = position, members
    return library.names.get(name)


def global_names(s: Sema, length: int) -> list[str]:
    """Those of about that length, for correcting a typo."""
    is_on = CORE in s.cxx.headers.groups
    return [name for name in all_global_names() if abs(len(name) - length) * 3 <= length and is_on]


def unmodelled(s: Sema, prefix: str, name: str, loc: int) -> Decl | None:
    """What to make of a name that the real headers may have, and the model lacks."""
    headers = s.cxx.headers
    kind = unmodelled_kind(prefix + name) if CORE in headers.groups else ""
    if kind == "host" and not headers.absent and not name.startswith("__builtin_"):
        function = Function(name, 0, ty.function_type(ty.UNKNOWN, [], True))
        function.side, function.is_library = HOST, True
        function.cxx = CxxFunction(s.file_scope, LIBRARY_POSITION)
        return function
    # The 16-bit and 8-bit floats gain functions with each release of ROCm.
    is_narrow = name.startswith("__h") or (name.startswith("__") and "2" in name)
    if (
        kind
        or name == "__builtin_is_constant_evaluated"
        or (is_narrow and not prefix and HALVES in headers.groups)
    ):
        return Unknown(name, loc, f"'{prefix}{name}' is not in the model of the libraries")
    if headers.may_declare(prefix + name) and not name.startswith("__builtin_amdgcn_"):
        return Unknown(name, loc, f"'{prefix}{name}' may come from a header that is absent")
    return None

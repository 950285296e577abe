"""Finds what a name stands for, and what a misspelt one probably meant."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from semacheck.builtins import advice
from semacheck.builtins.opencl_library import Library
from semacheck.builtins.rows import Builtin
from semacheck.builtins.signatures import function_type_of
from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message, quoted
from semacheck.sema.context import Sema
from semacheck.sema.cxx import library, scopes
from semacheck.sema.cxx.state import LIBRARY_POSITION
from semacheck.spelling import nearest
from semacheck.targets.language import Language
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Overloads, Typedef

_MAX_CORRECTIONS: Final = 50
_TYPE_KEYWORDS: Final = (
    "char const double enum float int long short signed struct union unsigned void volatile "
    "_Complex extern inline static typedef restrict _Bool"
)
_EXPRESSION_KEYWORDS: Final = "sizeof _Alignof"
_CAST_KEYWORDS: Final = "const_cast reinterpret_cast static_cast"
_STATEMENT_KEYWORDS: Final = "do else for goto if return switch while"

# Which keywords a correction may be.
TYPE_WORDS: Final = 1
EXPRESSION_WORDS: Final = 2
STATEMENT_WORDS: Final = 4
CAST_WORDS: Final = 8


def declare_implicit_types(s: Sema) -> None:
    named = [ty.SAMPLER, ty.EVENT, ty.BUFFER_RESOURCE, ty.TEXTURE, ty.NAMED_BARRIER]
    typedefs = {"__int128_t": ty.INT128, "__uint128_t": ty.UINT128}
    typedefs["__builtin_va_list"] = ty.CHAR.pointer()
    language = s.language
    if s.is_cxx:
        named = named[2:]
    elif language.version >= 200:
        named += [ty.CLK_EVENT, ty.QUEUE] if language.has_blocks else []
        named += [ty.RESERVE_ID] if language.has_pipes else []
        atomics = {"int": ty.INT, "uint": ty.UINT, "float": ty.FLOAT, "flag": ty.INT}
        if "cl_khr_fp16" in language.extensions:
            atomics["half"] = ty.HALF
        if {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"} <= language.extensions:
            atomics |= {"long": ty.LONG, "ulong": ty.ULONG, "size_t": ty.SIZE}
            atomics |= {"intptr_t": ty.LONG, "uintptr_t": ty.ULONG, "ptrdiff_t": ty.PTRDIFF}
            atomics |= {"double": ty.DOUBLE} if "cl_khr_fp64" in language.extensions else {}
        typedefs |= {f"atomic_{name}": value.derived(ty.ATOMIC) for name, value in atomics.items()}
    if "cl_intel_device_side_avc_motion_estimation" in language.extensions and not s.is_cxx:
        named += ty.MOTION_ESTIMATION
    typedefs |= {opaque.name: opaque for opaque in named}
    for name, aliased in typedefs.items():
        s.file_scope.names[name] = Typedef(name, 0, aliased.named(name))
        s.file_scope.names[name].position = LIBRARY_POSITION


def is_in_language(builtin: Builtin, language: Language) -> bool:
    needed = builtin.language
    if language.is_hip:
        return not needed
    if needed == "pipes":
        return language.has_pipes
    if needed == "device-enqueue":
        return language.version >= 200 and language.has_blocks
    return not needed or language.has_generic_space


def find_implicit(s: Sema, name: str) -> Decl | None:
    """The builtin or the library functions of that name, which need no declaration."""
    decl = s.implicit.get(name)
    if decl is None:
        decl = _library_functions(s, name) or _builtin(s, name)
        if decl is not None:
            s.implicit[name] = decl
    return decl


def _library_functions(s: Sema, name: str) -> Decl | None:
    options = s.language.options
    if (
        name.startswith("__")
        or s.is_cxx
        or not (options.declares_library or options.includes_header)
    ):
        return None
    if s.library is None:
        is_from_header = not options.declares_library
        s.library = Library(s.language.version, s.is_macro, s.find_type, is_from_header)
    functions = s.library.functions(name)
    if not functions:
        return None
    return functions[0] if len(functions) == 1 else Overloads(name, functions)


def _builtin(s: Sema, name: str) -> Decl | None:
    builtin = s.builtins.find(name)
    if builtin is None or not is_in_language(builtin, s.language):
        return None
    function = Function(name, 0, function_type_of(builtin, s.is_cxx))
    function.is_builtin = True
    letters = builtin.attributes.partition(":")[0]
    function.purity = "const" if "c" in letters else "pure" if "U" in letters else ""
    function.never_returns = "r" in letters
    return function


class Correction:
    def __init__(self, name: str, decl: Decl | None) -> None:
        self.name = name
        self.decl = decl  # None for a keyword.


def closest(s: Sema, typo: str, names: list[str], accepts: Callable[[str], bool]) -> str:
    """The one acceptable name that is nearest to `typo`, if it is near enough to suggest."""
    s.typo_corrections += 1
    if not s.language.options.corrects_spelling or s.typo_corrections > _MAX_CORRECTIONS:
        return ""
    near = [name for name in names if nearest(typo, [name], len(typo) // 3)]
    best = nearest(typo, [name for name in near if name != typo and accepts(name)], len(typo))
    return best[0] if len(best) == 1 else ""


def correct(
    s: Sema, typo: str, loc: int, keywords: int, accepts: Callable[[Decl | None], bool]
) -> Correction | None:
    """What `typo` was meant to be, among the visible names and some keywords."""
    if loc == s.last_typo:
        return None  # Each place gets one attempt.
    s.last_typo = loc
    if s.diags.is_quiet:
        return None
    names = scopes.visible_names(s)
    if s.is_cxx:
        names += library.global_names(s, len(typo))
    names += [name for name in s.implicit if name.startswith("_")]  # The builtins used so far.
    words = _TYPE_KEYWORDS.split() if keywords & TYPE_WORDS else []
    words += _EXPRESSION_KEYWORDS.split() if keywords & EXPRESSION_WORDS else []
    words += _CAST_KEYWORDS.split() if keywords & CAST_WORDS else []
    if keywords & STATEMENT_WORDS and s.body is not None:
        words += _STATEMENT_KEYWORDS.split()
        words += ["break"] if s.body.loops or s.body.switches else []
        words += ["continue"] if s.body.loops else []
        words += ["case", "default"] if s.body.switches else []

    def meaning(name: str) -> Decl | None:
        if name in words:
            return None
        return scopes.find(s, name, loc) if s.is_cxx else s.find(name) or find_implicit(s, name)

    def is_acceptable(name: str) -> bool:
        return (name in words or meaning(name) is not None) and accepts(meaning(name))

    best = closest(s, typo, names + words, is_acceptable)
    return Correction(best, meaning(best)) if best else None


def help_with(s: Sema, typo: str) -> str:
    """For a misspelt builtin, or one of NVIDIA's. Clang has no suggestion for these."""
    if typo.startswith(advice.NVIDIA_PREFIXES):
        return advice.in_place_of_nvidias(typo, s.is_cxx)
    is_builtin = typo.startswith("__bui")
    close = nearest(typo, s.builtins.names(), 3) if is_builtin else []
    return f"Did you mean {' or '.join(quoted(name) for name in close[:3])}?" if close else ""


def suggest(s: Sema, loc: int, message: Message, typo: str, correction: Correction) -> None:
    error = s.report(loc, message, quoted(typo), quoted(correction.name))
    error.replace(loc, loc, correction.name)
    error.help = help_with(s, typo) if typo.startswith(advice.NVIDIA_PREFIXES) else ""
    decl = correction.decl
    if decl is not None and not isinstance(decl, Overloads):
        is_builtin = isinstance(decl, Function) and decl.is_builtin
        if (not is_builtin or decl.loc) and not (s.is_cxx and decl.position < 0):
            s.report(decl.loc, d.note_previous_decl, decl)

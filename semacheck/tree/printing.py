"""Types, spelt as clang spells them.

A declarator is built from the inside out: each level of the type wraps the text so far.
"""

from __future__ import annotations

from semacheck.tree import types as ty
from semacheck.tree.types import Type


def qualifier_text(cvr: int, space: int) -> str:
    spellings = ("const", "volatile", "restrict", "__restrict")
    words = [word for bit, word in enumerate(spellings) if cvr >> bit & 1]
    if space >= ty.FIRST_NUMBERED_SPACE:
        words.append(f"__attribute__((address_space({space - ty.FIRST_NUMBERED_SPACE})))")
    elif space:
        words.append(ty.SPACE_NAMES[space])
    return " ".join(words)


def _joined(first: str, second: str) -> str:
    is_tight = not first or not second or second.startswith("[")
    return first + second if is_tight else f"{first} {second}"


def spell(shown: Type, declarator: str = "") -> str:
    suffix = ""
    while True:
        qualifiers = qualifier_text(shown.written_cvr, shown.written_space)
        stem, kind = shown.stem, shown.kind
        if stem.alias:
            name = stem.alias
        elif kind == ty.POINTER or kind == ty.BLOCK or kind == ty.REFERENCE:
            mark = "*" if kind == ty.POINTER else "^" if kind == ty.BLOCK else "&"
            declarator = mark * (1 + stem.is_rvalue) + _joined(qualifiers, declarator)
            shown = stem.element
            if shown.kind in (ty.ARRAY, ty.FUNCTION) and not shown.stem.alias:
                inner = qualifier_text(shown.written_cvr, shown.written_space)
                declarator = f"({_joined(inner, declarator)})"
            continue
        elif kind == ty.ARRAY:
            declarator += "[]" if stem.count == ty.UNSIZED else f"[{stem.count}]"
            shown = stem.element
            continue
        elif kind == ty.FUNCTION:
            declarator += f"({_parameters(stem)}){ty.signature_of(stem).suffix}"
            shown = stem.element
            continue
        elif kind == ty.VECTOR and not stem.is_gnu_vector:
            name = spell(stem.element)
            suffix = f" __attribute__((ext_vector_type({stem.count})))"
        else:
            name = _leaf(stem)
        if kind == ty.VECTOR and qualifiers and not stem.alias:
            return _joined(f"{name} {qualifiers}", declarator) + suffix
        return _joined(_joined(qualifiers, name), declarator) + suffix


def _parameters(function: Type) -> str:
    signature = ty.signature_of(function)
    parts = [spell(parameter) for parameter in signature.parameters]
    if signature.is_variadic:
        parts.append("...")
    return ", ".join(parts) or ("void" if signature.is_prototype and not signature.is_cxx else "")


def _leaf(shown: Type) -> str:
    if shown.tag is not None:
        return shown.tag.spelling()
    if shown.name:
        return shown.name
    element = spell(shown.element)
    if shown.kind == ty.VECTOR:
        return f"__attribute__((__vector_size__({shown.count} * sizeof({element})))) {element}"
    if shown.kind == ty.PIPE:
        return f"{shown.access} pipe {element}"
    return f"_Atomic({element})" if shown.kind == ty.ATOMIC else f"_Complex {element}"


def _desugared(shown: Type) -> Type:
    """The type for "aka". Typedefs of vectors and of unnamed tags stay: they say more."""
    cvr, space = shown.written_cvr, shown.written_space
    stem = shown.stem
    while (aliased := stem.aliased) is not None:
        is_vector = aliased.kind == ty.VECTOR and not aliased.stem.alias
        names_tag = stem.tag is not None and stem.tag.typedef_name == stem.alias
        if is_vector or names_tag or stem.is_own_name or stem.alias == "__builtin_va_list":
            return stem.qualified(cvr, space)
        cvr, space = cvr | aliased.written_cvr, space or aliased.written_space
        stem = aliased.stem
    if stem.kind == ty.POINTER:
        stem = _desugared(stem.element).pointer()
    elif stem.kind == ty.REFERENCE:
        stem = _desugared(stem.element).reference(stem.is_rvalue)
    elif stem.kind == ty.ARRAY:
        stem = _desugared(stem.element).array(stem.count)
    elif stem.signature is not None:
        signature = stem.signature
        stem = ty.function_type(
            _desugared(stem.element),
            [_desugared(parameter) for parameter in signature.parameters],
            signature.is_variadic,
            signature.is_prototype,
        )
        ty.signature_of(stem).suffix = signature.suffix
        ty.signature_of(stem).is_cxx = signature.is_cxx
    return stem.qualified(cvr, space)


def describe(shown: Type) -> str:
    """The type as a diagnostic quotes it."""
    text = spell(shown)
    meaning = spell(_desugared(shown))
    if meaning != text:
        return f"'{text}' (aka '{meaning}')"
    if shown.kind == ty.VECTOR:
        values = "value" if shown.count == 1 else "values"
        return f"'{text}' (vector of {shown.count} '{spell(shown.element)}' {values})"
    return f"'{text}'"

"""When two types count as the same in C."""

from __future__ import annotations

from semacheck.tree import types as ty
from semacheck.tree.types import Type


def includes_qualifiers(outer: Type, inner: Type) -> bool:
    return not inner.cvr & ~outer.cvr and ty.space_contains(outer.space, inner.space)


def are_compatible(first: Type, second: Type) -> bool:
    same_qualifiers = first.cvr == second.cvr and first.space == second.space
    return same_qualifiers and are_compatible_unqualified(first, second)


def are_compatible_unqualified(first: Type, second: Type) -> bool:
    if first.base is second.base:
        return True
    kind = first.kind
    if kind != second.kind:
        if kind == ty.UNKNOWN_KIND or second.kind == ty.UNKNOWN_KIND:
            return True
        has_enum = kind == ty.ENUM or second.kind == ty.ENUM
        return has_enum and ty.representation(first) is ty.representation(second)
    if kind == ty.POINTER or kind == ty.BLOCK:
        return are_compatible(first.element, second.element)
    if kind == ty.ARRAY:
        same_size = first.count == second.count or ty.UNSIZED in (first.count, second.count)
        return same_size and are_compatible_unqualified(first.element, second.element)
    if kind == ty.VECTOR:
        return first.count == second.count and first.element.base is second.element.base
    return kind == ty.FUNCTION and _are_compatible_functions(first, second)


def are_like_vectors(first: Type, second: Type) -> bool:
    """An OpenCL vector and a GNU one mix freely if their lanes agree."""
    one, other = first.element.base, second.element.base
    are_halves = (one is ty.HALF and other is ty.FLOAT16) or (
        one is ty.FLOAT16 and other is ty.HALF
    )
    return first.count == second.count and (one is other or are_halves)


def have_same_parameters(first: Type, second: Type) -> bool:
    one, other = ty.signature_of(first), ty.signature_of(second)
    if one.is_variadic != other.is_variadic or len(one.parameters) != len(other.parameters):
        return False
    pairs = zip(one.parameters, other.parameters, strict=True)
    return all(are_compatible_unqualified(a, b) for a, b in pairs)


def _are_compatible_functions(first: Type, second: Type) -> bool:
    if not are_compatible(first.element, second.element):
        return False
    has_prototypes = ty.signature_of(first).is_prototype and ty.signature_of(second).is_prototype
    return not has_prototypes or have_same_parameters(first, second)


def common_spelling(first: Type, second: Type) -> Type:
    """Two spellings of one unqualified type, reduced to the typedefs that they share."""
    if first is second:
        return first
    candidate: Type | None = first
    while candidate is not None:
        other: Type | None = second
        while other is not None:
            if other.stem is candidate.stem:
                return candidate.unqualified
            other = other.stem.aliased
        candidate = candidate.stem.aliased
    if first.kind == ty.POINTER:
        pointee = common_spelling(first.element.unqualified, second.element.unqualified)
        return pointee.qualified(first.element.cvr, first.element.space).pointer()
    return first.base

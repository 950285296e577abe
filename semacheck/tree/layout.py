"""Sizes, alignments and field offsets on AMD GPUs, in bytes unless a name says bits."""

from __future__ import annotations

from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Tag
from semacheck.tree.types import Type

# The address spaces whose pointers have 32 bits for clang's front end: local and private.
_NARROW_SPACES = (3, 5)


def space_number(space: int) -> int:
    if space >= ty.FIRST_NUMBERED_SPACE:
        return space - ty.FIRST_NUMBERED_SPACE
    return ty.SPACE_NUMBERS.get(space, 1 if space else 0)


def size_of(measured: Type) -> int:
    kind = measured.kind
    if kind == ty.REFERENCE:
        return 8
    if kind == ty.ARRAY:
        return max(measured.count, 0) * size_of(measured.element)
    if kind == ty.VECTOR:
        return 1 << (measured.count * size_of(measured.element) - 1).bit_length()
    if kind == ty.POINTER:
        return 4 if space_number(measured.element.space) in _NARROW_SPACES else 8
    if kind == ty.RECORD:
        return laid_out(ty.tag_of(measured)).size
    if kind == ty.ATOMIC:
        return size_of(measured.element)
    if kind == ty.COMPLEX:
        return 2 * size_of(measured.element)
    if kind == ty.BLOCK or kind == ty.PIPE:
        return 8
    return max(ty.representation(measured).bits // 8, 1)


def alignment_of(measured: Type) -> int:
    if measured.alignment:
        return measured.alignment
    if measured.kind == ty.ARRAY or measured.kind == ty.COMPLEX:
        return alignment_of(measured.element)
    if measured.kind == ty.RECORD:
        return laid_out(ty.tag_of(measured)).alignment or 1
    return size_of(measured)


def _rounded_up(number: int, step: int) -> int:
    return (number + step - 1) // step * step


def laid_out(record: Tag) -> Tag:
    if record.packing >= 0:
        pragma_pack, record.packing = record.packing, -1
        _place_fields(record, pragma_pack)
    return record


def offset_in(whole: Type, field: Field) -> int:
    if whole.tag is not None:
        laid_out(whole.tag)
    return field.offset_bits // 8


def _place_fields(record: Tag, pragma_pack: int) -> None:
    end_bits = 0
    alignment = 1
    for field in record.fields:
        if field.type.kind == ty.REFERENCE and field.has("property"):
            continue  # In the library model, another view of the other fields.
        natural = alignment_of(field.type)
        is_packed = (record.has("packed") and not field.is_base) or field.has("packed")
        wanted = max(1 if is_packed else natural, field.alignment)
        wanted = min(wanted, pragma_pack or wanted)
        start = 0 if record.is_union else end_bits
        width = field.bit_width
        if width < 0:
            width = 0 if field.is_base and is_empty(field.type) else 8 * size_of(field.type)
            start = _rounded_up(start, 8 * wanted)
        elif width == 0 or (
            not is_packed and not pragma_pack and start % (8 * natural) + width > 8 * natural
        ):
            start = _rounded_up(start, 8 * natural)
        field.offset_bits = start
        end_bits = max(end_bits, start + width)
        if field.name or field.bit_width < 0:
            alignment = max(alignment, wanted)
    record.alignment = max(alignment, record.alignment)
    least = 0 if record.scope is None else 8  # No class of C++ has the size 0.
    record.size = _rounded_up(max(end_bits, least), 8 * record.alignment) // 8


def is_empty(record: Type) -> bool:
    fields = None if record.tag is None or record.kind == ty.ENUM else record.tag.fields
    return fields is not None and all(field.is_base and is_empty(field.type) for field in fields)

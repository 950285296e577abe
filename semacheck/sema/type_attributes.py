"""The attributes and keywords that change a type: address spaces, access and vector sizes."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema.context import Sema
from semacheck.sema.declarators import Declarator
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute
from semacheck.tree.templates import extent_pattern
from semacheck.tree.types import Type

SPACES: Final = {f"opencl_{name[2:]}": space for space, name in enumerate(ty.SPACE_NAMES) if name}
ACCESSES: Final = ("read_only", "write_only", "read_write")
_MAX_SPACE: Final = 8388582
_FLOAT_MODES: Final = {"HF": ty.HALF, "SF": ty.FLOAT, "DF": ty.DOUBLE}
_MODES: Final = {
    "QI": 8,
    "byte": 8,
    "HI": 16,
    "SI": 32,
    "DI": 64,
    "word": 64,
    "pointer": 64,
    "TI": 128,
}


def apply(s: Sema, result: Type, attributes: list[Attribute], declarator: Declarator) -> Type:
    for attribute in attributes:
        name = attribute.name
        if result is ty.UNKNOWN:
            break
        if name in SPACES:
            result = _in_space(s, result, SPACES[name], attribute)
        elif name == "address_space":
            result = _in_numbered_space(s, result, attribute)
        elif name in ACCESSES:
            _check_access(s, result, attribute, declarator)
        elif name == "ext_vector_type" or name == "vector_size":
            result = _vector(s, result, attribute)
        elif (
            name == "mode"
            and result.kind == ty.FLOATING
            and attribute.word.strip("_") in _FLOAT_MODES
        ):
            result = _FLOAT_MODES[attribute.word.strip("_")].qualified(result.cvr, result.space)
        elif name == "mode" and result.kind == ty.INTEGER and attribute.word.strip("_") in _MODES:
            sized = ty.SIGNED_OF_WIDTH[_MODES[attribute.word.strip("_")]]
            sized = sized if result.is_signed else ty.unsigned_of(sized)
            result = sized.qualified(result.cvr, result.space)
    return result


def has_arguments(s: Sema, attribute: Attribute, least: int, most: int) -> bool:
    count = len(attribute.arguments) + (attribute.type is not None or bool(attribute.word))
    if least <= count <= most:
        return True
    if least == most:
        s.report(attribute.loc, d.err_attribute_wrong_number_arguments, attribute, least)
    elif count < least:
        s.report(attribute.loc, d.err_attribute_too_few_arguments, attribute, least)
    else:
        s.report(attribute.loc, d.err_attribute_too_many_arguments, attribute, most)
    return False


def _only_integer(s: Sema, attribute: Attribute) -> int | None:
    if not has_arguments(s, attribute, 1, 1):
        return None
    argument = attribute.arguments[0]
    if not argument.is_integer_constant and argument.type is not ty.UNKNOWN:
        s.report(attribute.loc, d.err_attribute_argument_type, attribute, 1).about(argument)
    return x.integer_value(argument) if argument.is_integer_constant else None


def _in_space(s: Sema, result: Type, space: int, attribute: Attribute) -> Type:
    if result.kind == ty.FUNCTION:
        s.report(attribute.loc, d.err_attribute_address_function_type)
    elif result.space == space:
        s.report(attribute.loc, d.warn_attribute_address_multiple_identical_qualifiers)
    elif result.space:
        s.report(attribute.loc, d.err_attribute_address_multiple_qualifiers)
    else:
        return result.qualified(0, space)
    return result


def _in_numbered_space(s: Sema, result: Type, attribute: Attribute) -> Type:
    number = _only_integer(s, attribute)
    if number is None:
        return result
    if number < 0:
        s.report(attribute.loc, d.err_attribute_address_space_negative).about(
            attribute.arguments[0]
        )
    elif number > _MAX_SPACE:
        s.report(attribute.loc, d.err_attribute_address_space_too_high, _MAX_SPACE)
    else:
        return _in_space(s, result, ty.FIRST_NUMBERED_SPACE + number, attribute)
    return result


def _check_access(s: Sema, result: Type, attribute: Attribute, declarator: Declarator) -> None:
    specifiers = declarator.specifiers
    typedef = specifiers.typedef
    if result.kind != ty.IMAGE and result.kind != ty.PIPE:
        s.report(attribute.loc, d.err_opencl_invalid_access_qualifier)
        attribute.is_invalid = True
    elif typedef is not None and not specifiers.is_pipe:
        if result.access == attribute.name:
            s.report(attribute.loc, d.warn_duplicate_declspec, attribute.spelling)
        else:
            s.report(attribute.loc, d.err_opencl_multiple_access_qualifiers)
        s.report(typedef.begin, d.note_opencl_typedef_access_qualifier, result.access)


def _vector(s: Sema, element: Type, attribute: Attribute) -> Type:
    is_gnu, loc = attribute.name == "vector_size", attribute.loc
    if s.is_cxx and (
        element.is_dependent or any(one.type is ty.UNKNOWN for one in attribute.arguments)
    ):
        is_pattern = len(attribute.arguments) == 1 and not is_gnu
        return (
            extent_pattern(ty.VECTOR, element, attribute.arguments[0]) if is_pattern else ty.UNKNOWN
        )
    is_flag = element.kind == ty.BOOLEAN and (is_gnu or not s.is_cxx)
    if not element.is_real or is_flag or (is_gnu and element.kind == ty.ENUM):
        s.report(loc, d.err_attribute_invalid_vector_type, element)
        return element
    size = _only_integer(s, attribute)
    if size is None:
        return element
    lane_size = layout.size_of(element) if is_gnu else 1
    argument = attribute.arguments[0]
    if size < 0 or size >> 28:
        s.report(loc, d.err_attribute_size_too_large, "vector").about(argument)
    elif size == 0:
        s.report(loc, d.err_attribute_zero_size, "vector").about(argument)
    elif size % lane_size:
        s.report(loc, d.err_attribute_invalid_size).about(argument)
    else:
        vector = element.unqualified.vector(size // lane_size, is_gnu)
        return vector.qualified(element.cvr, element.space)
    return element

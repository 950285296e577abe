"""Structs, unions and enums."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.sema import attributes, conversions, folding, type_building, variables
from semacheck.sema.context import Sema
from semacheck.sema.declarators import Declarator, Specifiers
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute, EnumConstant, Field, Tag
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import PROTOTYPE_SCOPE
from semacheck.tree.types import Type

MAX_RECORD_DEPTH: Final = 200

# What the token after a tag's name makes of it.
REFERENCE: Final = 0
DECLARATION: Final = 1
DEFINITION: Final = 2


def declare(s: Sema, keyword: str, begin: int, name: str, loc: int, use: int) -> Tag:
    scope = s.scope
    earlier = None
    if name and use == REFERENCE:
        earlier = s.find_tag(name)
    elif name and scope.tags is not None:
        earlier = scope.tags.get(name)
    if earlier is not None:
        if earlier.keyword != keyword:
            s.report(begin, d.err_use_with_wrong_tag, earlier).replace(
                begin, begin, earlier.keyword
            )
            s.report(earlier.loc, d.note_previous_use)
            if use == REFERENCE:
                return earlier
        elif use != DEFINITION:
            return earlier
        elif earlier.is_complete or earlier.is_being_defined:
            s.report(
                loc,
                d.err_redefinition if earlier.is_complete else d.err_nested_redefinition,
                earlier,
            )
            s.report(earlier.loc, d.note_previous_definition)
        else:
            earlier.loc = loc
            return earlier
    tag = Tag(keyword, name, loc)
    tag.begin = begin
    tag.parent = s.open_tag
    tag.is_invalid = earlier is not None
    if not name:
        locate(s, tag)
    elif earlier is None:
        if scope.tags is None:
            scope.tags = {}
        scope.tags[name] = tag
        if scope.kind == PROTOTYPE_SCOPE:
            s.report(loc, d.warn_decl_in_param_list, tag.type)
        if keyword == "enum" and use != DEFINITION:
            s.report(loc, d.ext_forward_ref_enum)
    return tag


def locate(s: Sema, unnamed: Tag) -> None:
    file, line = s.sources.presumed(unnamed.loc)
    unnamed.place = f"{file}:{line}:{s.sources.column_of(unnamed.loc)}"


def _is_valid_field_type(s: Sema, field: Field, has_width: bool) -> bool:
    declared, loc = field.type, field.loc
    inner = declared.innermost
    message = d.err_field_incomplete_or_sizeless
    if not conversions.require_complete(s, loc, inner, message, 0):
        return False
    if declared.space:
        s.report(loc, d.err_field_with_address_space)
    elif declared.kind in (ty.IMAGE, ty.BLOCK) or declared.base in (ty.EVENT, ty.SAMPLER):
        s.report(loc, d.err_opencl_type_struct_or_union_field, declared)
    elif has_width and not s.has_extension("__cl_clang_bitfields"):
        s.report(loc, d.err_opencl_bitfields)
    elif declared.kind == ty.FUNCTION:
        s.report(loc, d.err_field_declared_as_function, field)
    else:
        return True
    return False


def _set_width(s: Sema, field: Field, width: Expr) -> bool:
    if field.type.is_dependent:
        return True
    if not field.type.is_integer:
        s.report(field.loc, d.err_not_integral_type_bitfield, field, field.type).about(width)
        return False
    bits = conversions.integer_constant(s, width)
    if bits is None:
        if s.open_tag is not None:
            s.open_tag.has_unknown_layout = True
        return s.is_cxx
    available = ty.representation(field.type).bits
    if bits == 0 and field.name:
        s.report(field.loc, d.err_bitfield_has_zero_width, field).about(width)
    elif bits < 0:
        s.report(field.loc, d.err_bitfield_has_negative_width, field, bits)
    elif bits > available and s.is_cxx and s.open_tag is not None:
        s.open_tag.has_unknown_layout = True
        return True
    elif bits > available:
        s.report(
            field.loc,
            d.err_bitfield_width_exceeds_type_width,
            bool(field.name),
            field,
            bits,
            0,
            available,
        )
    else:
        field.bit_width = bits
    return field.bit_width >= 0


def _add_member(s: Sema, record: Tag, name: str, path: list[Field]) -> None:
    earlier = record.members.get(name)
    if earlier is None:
        record.members[name] = path
        return
    if len(path) == 1:
        s.report(path[-1].loc, d.err_duplicate_member, quoted(name))
    else:
        s.report(
            path[-1].loc,
            d.err_anonymous_record_member_redecl,
            ty.tag_of(path[0].type).is_union,
            quoted(name),
        )
    s.report(earlier[-1].loc, d.note_previous_declaration)
    record.is_invalid = True


def add_field(s: Sema, record: Tag, declarator: Declarator, width: Expr | None) -> None:
    field = Field(declarator.name, declarator.loc, type_building.type_of(s, declarator))
    variables.fill_in(s, field, declarator)
    if not field.is_invalid:
        is_valid = _is_valid_field_type(s, field, width is not None)
        field.is_invalid = not (is_valid and (width is None or _set_width(s, field, width)))
    record.is_invalid = record.is_invalid or field.is_invalid
    record.fields.append(field)
    if field.name:
        _add_member(s, record, field.name, [field])


def declare_nothing(s: Sema, specifiers: Specifiers, record: Tag | None) -> None:
    """Specifiers with no declarator: fine for a tag, and in a record for an anonymous member."""
    tag = specifiers.tag
    is_unnamed_record = tag is not None and not tag.name and tag.keyword != "enum"
    if record is not None and tag is not None and is_unnamed_record:
        tag.is_anonymous_member = True
        field = Field("", tag.loc, tag.type)
        record.fields.append(field)
        for name, path in tag.members.items():
            _add_member(s, record, name, [field, *path])
    elif specifiers.is_invalid:
        return
    elif specifiers.storage == "typedef":
        s.report(specifiers.begin, d.ext_typedef_without_a_name).span(
            specifiers.begin, specifiers.end
        )
    elif tag is not None and tag.is_invalid:
        return
    elif tag is None or is_unnamed_record or (record is not None and tag.keyword != "enum"):
        s.report(specifiers.begin, d.ext_no_declarators).span(specifiers.begin, specifiers.end)
    elif specifiers.storage or specifiers.cvr:
        word = specifiers.storage or ("const" if specifiers.cvr & ty.CONST else "volatile")
        s.report(
            specifiers.storage_loc or specifiers.qualifier_loc, d.warn_standalone_specifier, word
        )


def finish_record(s: Sema, record: Tag, listed: list[Attribute]) -> None:
    attributes.apply(s, record, listed)
    for field in record.fields:
        inner = field.type.innermost.tag
        record.depth = max(record.depth, 0 if inner is None else inner.depth + 1)
        if not field.type.is_unsized:
            continue
        if field is not record.fields[-1] and not record.is_union:
            s.report(field.loc, d.err_flexible_array_not_at_end, field, field.type, 0)
            s.report(
                record.fields[record.fields.index(field) + 1].loc, d.note_next_field_declaration
            )
            record.is_invalid = True
    if record.depth > MAX_RECORD_DEPTH:
        raise s.diags.limit_exceeded(record.loc, "the nesting of structs", MAX_RECORD_DEPTH)
    record.is_being_defined = False
    record.is_complete = True
    record.packing = s.packing
    if all(field.type.open_count is None for field in record.fields):
        layout.laid_out(record)


def _holds(integer: Type, value: int) -> bool:
    low, high = folding.value_range(integer)
    return low <= value <= high


def add_enumerator(s: Sema, enum: Tag, name: str, loc: int, given: Expr | None) -> EnumConstant:
    value = None if given is None else conversions.integer_constant(s, given)
    follows_unknown = given is None and any(one.is_unknown for one in enum.constants[-1:])
    is_unknown = s.is_cxx and (follows_unknown or (given is not None and value is None))
    declared = ty.INT if given is None or value is None else conversions.promoted_type(given)
    declared = declared if declared.kind == ty.INTEGER else ty.INT
    if value is None:
        value = enum.constants[-1].value + 1 if enum.constants else 0
        declared = enum.constants[-1].type if enum.constants and not is_unknown else ty.INT
        if not enum.has_fixed_type and not _holds(declared, value):
            s.report(loc, d.ext_c23_enum_value_not_int, 1, value, 1)
            declared = ty.LONG if declared.is_signed else ty.ULONG
    if enum.has_fixed_type:
        declared = enum.integer_type if s.is_cxx else enum.type
        value = folding.wrapped(value, enum.integer_type)
    elif _holds(ty.INT, value):
        declared = ty.INT
    constant = EnumConstant(name, loc, ty.UNKNOWN if is_unknown else declared, value, enum)
    constant.is_unknown = is_unknown
    earlier = s.scope.names.get(name)
    if earlier is not None:
        is_alike = isinstance(earlier, EnumConstant)
        message = d.err_redefinition_of_enumerator if is_alike else d.err_redefinition
        variables.report_clash(s, message, constant, earlier)
    else:
        s.scope.names[name] = constant
        enum.constants.append(constant)
    return constant


def finish_enum(s: Sema, enum: Tag, listed: list[Attribute]) -> None:
    attributes.apply(s, enum, listed)
    values = [constant.value for constant in enum.constants] or [0]
    if not enum.has_fixed_type:
        sizes = [ty.SIGNED_CHAR, ty.SHORT] if enum.has("packed") else []
        for signed in (*sizes, ty.INT, ty.LONG, ty.LONG_LONG):
            enum.integer_type = signed if min(values) < 0 else ty.unsigned_of(signed)
            if _holds(enum.integer_type, min(values)) and _holds(enum.integer_type, max(values)):
                break
        if not (_holds(ty.INT, min(values)) and _holds(ty.INT, max(values))):
            for constant in enum.constants:
                constant.type = enum.integer_type
    enum.type.bits = enum.integer_type.bits
    enum.type.is_signed = enum.integer_type.is_signed
    enum.is_being_defined = False
    enum.is_complete = True


def fix_enum_type(s: Sema, enum: Tag, underlying: Type) -> None:
    if underlying.kind in (ty.INTEGER, ty.BOOLEAN):
        enum.integer_type = underlying.base
        enum.type.bits, enum.type.is_signed = underlying.bits, underlying.is_signed
        enum.has_fixed_type = True
    elif underlying is not ty.UNKNOWN:
        s.report(enum.loc, d.err_enum_invalid_underlying, underlying, 0)

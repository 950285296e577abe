"""Attributes on declarations: what each may stand on, and the checks of its arguments."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import conversions, type_attributes
from semacheck.sema.context import Sema
from semacheck.sema.type_attributes import has_arguments
from semacheck.targets.data_files import known_names
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute, Decl, Field, Function, Tag, Typedef, Variable

_GROUP_SIZES: Final = ("reqd_work_group_size", "work_group_size_hint")
# The attributes of AMD kernels, with the fewest and the most arguments of each.
_AMDGPU: Final = {
    "amdgpu_flat_work_group_size": (2, 2),
    "amdgpu_waves_per_eu": (1, 2),
    "amdgpu_num_sgpr": (1, 1),
    "amdgpu_num_vgpr": (1, 1),
    "amdgpu_max_num_work_groups": (1, 3),
}
_FOR_KERNELS: Final = (*_GROUP_SIZES, "vec_type_hint", "intel_reqd_sub_group_size")
_ONLY_FUNCTIONS: Final = frozenset(
    [*_FOR_KERNELS, "kernel", "overloadable", "target", "convergent"]
)
_MEANT_FOR_FUNCTIONS: Final = {
    "always_inline": "functions and statements",
    "noinline": "functions and statements",
    "noduplicate": "functions",
    "cold": "functions",
    "hot": "functions",
}
WITHOUT_ARGUMENTS: Final = frozenset([
    "always_inline", "noinline", "const", "pure", "packed", "overloadable", "convergent", "unused",
    "used", "noreturn", "weak", "nosvm", "noduplicate",
])  # fmt: skip
_WITH_TEXT: Final = frozenset(
    ["target", "deprecated", "unavailable", "warn_unused_result", "alias"]
)


def is_known(s: Sema, attribute: Attribute) -> bool:
    is_ours = attribute.is_keyword or (s.is_cxx and s.cxx.setting.is_library)
    if is_ours or attribute.name in known_names("__has_attribute", s.is_cxx):
        return True
    s.report(attribute.loc, d.warn_unknown_attribute_ignored, attribute).span(
        attribute.loc, attribute.loc
    )
    return False


def apply(s: Sema, decl: Decl, attributes: list[Attribute]) -> None:
    for attribute in attributes:
        is_for_type = attribute.name in type_attributes.SPACES or attribute.is_invalid
        if not is_for_type and is_known(s, attribute) and _is_valid(s, decl, attribute):
            decl.add(attribute)
    if isinstance(decl, Function) and decl.attributes is not None:
        decl.is_kernel = decl.is_kernel or any(map(decl.has, ("kernel", "device_kernel", "global")))
        _check_kernel_attributes(s, decl)


def _check_kernel_attributes(s: Sema, function: Function) -> None:
    if function.is_kernel or s.is_cxx:
        return
    for name in (*_FOR_KERNELS, *_AMDGPU):
        attribute = function.attribute(name)
        if attribute is not None and name != "amdgpu_max_num_work_groups":
            if name in _AMDGPU:
                s.report(
                    function.loc,
                    d.err_attribute_wrong_decl_type_str,
                    attribute,
                    0,
                    "kernel functions",
                )
            else:
                s.report(function.loc, d.err_opencl_kernel_attr, attribute)
            function.is_invalid = True
            return


def _is_on_right_subject(s: Sema, decl: Decl, attribute: Attribute) -> bool:
    name = attribute.name
    message, subjects = d.err_attribute_wrong_decl_type_str, ""
    if name in type_attributes.ACCESSES:
        is_parameter = isinstance(decl, Variable) and decl.is_parameter
        subjects = "" if is_parameter or isinstance(decl, Typedef) else "parameters and typedefs"
    elif name == "nosvm":
        message = d.warn_attribute_wrong_decl_type_str
        subjects = "" if isinstance(decl, Variable) else "variables"
    elif isinstance(decl, Function):
        return True
    elif name in _AMDGPU or name in _ONLY_FUNCTIONS:
        subjects = "kernel functions" if name in _AMDGPU else "functions"
        message = d.warn_attribute_wrong_decl_type_str if name == "convergent" else message
    else:
        message, subjects = d.warn_attribute_wrong_decl_type_str, _MEANT_FOR_FUNCTIONS.get(name, "")
    if subjects:
        s.report(attribute.loc, message, attribute, 0, subjects)
    return not subjects


def _is_valid(s: Sema, decl: Decl, attribute: Attribute) -> bool:
    name = attribute.name
    if not _is_on_right_subject(s, decl, attribute):
        return False
    if name in WITHOUT_ARGUMENTS and not has_arguments(s, attribute, 0, 0):
        return False
    if name in type_attributes.ACCESSES:
        return _check_access(s, decl, attribute)
    if name in _GROUP_SIZES or name == "intel_reqd_sub_group_size":
        return _check_sizes(s, decl, attribute, 3 if name in _GROUP_SIZES else 1)
    if name in _AMDGPU:
        return _check_amdgpu(s, attribute)
    if name == "vec_type_hint":
        return _check_type_hint(s, decl, attribute)
    if name == "aligned":
        return _check_alignment(s, decl, attribute)
    if name in _WITH_TEXT:
        return _read_text(s, attribute)
    if name == "nosvm":
        if s.language.version < 200:
            s.report(attribute.loc, d.err_attribute_requires_opencl_version, attribute, "2.0", 1)
        else:
            s.report(
                attribute.loc,
                d.warn_opencl_attr_deprecated_ignored,
                attribute,
                s.language.version_text(),
            )
    elif name == "transparent_union" and decl.type.kind == ty.RECORD:
        ty.tag_of(decl.type).add(attribute)  # On a typedef, it is meant for the union.
    elif name == "packed" and not isinstance(decl, (Tag, Field)):
        s.report(attribute.loc, d.warn_attribute_ignored, attribute)
    return True


def _check_access(s: Sema, decl: Decl, attribute: Attribute) -> bool:
    if decl.is_invalid:
        return False
    if decl.has(attribute.name):
        s.report(attribute.loc, d.warn_duplicate_declspec, attribute.spelling)
    elif any(decl.has(access) for access in type_attributes.ACCESSES):
        s.report(attribute.loc, d.err_opencl_multiple_access_qualifiers).span(decl.begin, decl.end)
        decl.is_invalid = True
    if attribute.name == "read_write" and isinstance(decl, Variable) and not decl.is_invalid:
        is_image = decl.type.kind == ty.IMAGE
        if not is_image or not s.language.has_feature("__opencl_c_read_write_images"):
            s.report(
                attribute.loc,
                d.err_opencl_invalid_read_write,
                attribute,
                decl.written_type,
                is_image,
            )
            decl.is_invalid = True
    return not decl.is_invalid


def unsigned_arguments(
    s: Sema, attribute: Attribute, are_numbered: bool, is_strict: bool
) -> list[int] | None:
    values: list[int] = []
    for index, argument in enumerate(attribute.arguments):
        value = x.integer_value(argument)
        if value is None or not argument.is_integer_constant:
            if argument.type is ty.UNKNOWN:
                return None
            if are_numbered:
                error = s.report(
                    attribute.loc, d.err_attribute_argument_n_type, attribute, index, 1
                )
            else:
                error = s.report(attribute.loc, d.err_attribute_argument_type, attribute, 1)
            error.about(argument)
            return None
        if (value % (1 << max(argument.type.bits, 32))) >> 32:
            s.report(argument.loc, d.err_ice_too_large, value % (1 << argument.type.bits), 32, 1)
            return None
        if value < 0 and is_strict:
            s.report(argument.loc, d.err_attribute_requires_positive_integer, attribute, 1)
            return None
        values.append(value % (1 << 32))
    return values


def _check_sizes(s: Sema, decl: Decl, attribute: Attribute, count: int) -> bool:
    if not has_arguments(s, attribute, count, count):
        return False
    sizes = unsigned_arguments(s, attribute, count > 1, count > 1)
    if sizes is None:
        return False
    if 0 in sizes:
        zero = attribute.arguments[sizes.index(0)]
        s.report(attribute.loc, d.err_attribute_argument_is_zero, attribute).about(zero)
        return False
    earlier = decl.attribute(attribute.name)
    if earlier is not None and [argument.value for argument in earlier.arguments] != sizes:
        s.report(attribute.loc, d.warn_duplicate_attribute, attribute)
    return True


def _check_amdgpu(s: Sema, attribute: Attribute) -> bool:
    least, most = _AMDGPU[attribute.name]
    if not has_arguments(s, attribute, least, most):
        return False
    values = unsigned_arguments(s, attribute, most > 1, most == 3)
    if values is None:
        return False
    if most == 3 and 0 in values:
        s.report(attribute.loc, d.err_attribute_argument_is_zero, attribute)
        return False
    if most == 2 and len(values) == 2:
        low, high = values
        if low == 0 and high != 0:
            s.report(attribute.loc, d.err_attribute_argument_invalid, attribute, 0)
        elif low > high and (high != 0 or least == 2):
            s.report(attribute.loc, d.err_attribute_argument_invalid, attribute, 1)
        else:
            return True
        return False
    return True


def _check_type_hint(s: Sema, decl: Decl, attribute: Attribute) -> bool:
    hint = attribute.type
    if hint is None:
        s.report(attribute.loc, d.err_attribute_wrong_number_arguments, attribute, 1)
        return False
    if hint.kind not in (ty.VECTOR, ty.INTEGER, ty.ENUM, ty.FLOATING, ty.UNKNOWN_KIND):
        s.report(attribute.loc, d.err_attribute_invalid_argument, 2, attribute)
        return False
    earlier = decl.attribute(attribute.name)
    if earlier is not None and earlier.type is not None and earlier.type.base is not hint.base:
        s.report(attribute.loc, d.warn_duplicate_attribute, attribute)
        return False
    return True


def _check_alignment(s: Sema, decl: Decl, attribute: Attribute) -> bool:
    alignment = 16
    if not has_arguments(s, attribute, 0, 1):
        return False
    if attribute.type is not None:
        alignment = layout.alignment_of(attribute.type.referred)
    elif attribute.arguments:
        argument = attribute.arguments[0]
        value = x.integer_value(argument)
        if value is None:
            if argument.type.is_integer:
                loc = conversions.first_variable_part(argument).loc
                s.report(loc, d.err_aligned_attribute_argument_not_int).about(argument)
            elif argument.type is not ty.UNKNOWN:
                s.report(argument.begin, d.err_aligned_attribute_argument_not_int).about(argument)
            return False
        if value.bit_count() != 1 and (value or not attribute.is_keyword):
            s.report(attribute.loc, d.err_alignment_not_power_of_two).about(argument)
            return False
        alignment = value
    decl.alignment = max(decl.alignment, alignment)
    return True


def _read_text(s: Sema, attribute: Attribute) -> bool:
    is_needed = attribute.name in ("target", "alias")
    if not has_arguments(s, attribute, int(is_needed), 1 if is_needed else 2):
        return False
    for argument in attribute.arguments[:1]:
        text = x.without_parens(argument)
        if not isinstance(text, x.String):
            s.report(argument.begin, d.err_expected_string_literal, 4, attribute)
            return False
        attribute.word = text.text
    return True

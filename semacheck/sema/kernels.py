"""What OpenCL allows in the signature of a kernel."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema.context import Sema
from semacheck.sema.declarators import Declarator
from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Function, Tag, Variable
from semacheck.tree.types import Type

_VALID: Final = 0
_POINTER: Final = 1
_POINTER_TO_POINTER: Final = 2
_WRONG_SPACE: Final = 3
_NOT_PORTABLE: Final = 4
_RECORD: Final = 5

# The host's size of these may differ from the GPU's.
_SIZE_NAMES: Final = ("size_t", "intptr_t", "uintptr_t", "ptrdiff_t")


def check(s: Sema, kernel: Function, declarator: Declarator) -> None:
    if kernel.storage == "static" and s.language.version >= 120:
        s.report(kernel.loc, d.err_static_kernel)
        kernel.is_invalid = True
    if kernel.type.element.kind not in (ty.NOTHING, ty.UNKNOWN_KIND):
        specifiers = declarator.specifiers
        error = s.report(kernel.loc, d.err_expected_kernel_void_return_type)
        error.replace(specifiers.word_loc or specifiers.modifier_loc, specifiers.end, "void")
        kernel.is_invalid = True
    for parameter in kernel.parameters:
        if not _is_valid_parameter(s, parameter):
            kernel.is_invalid = True


def _typedefs_of(declared: Type) -> list[str]:
    names: list[str] = []
    while (aliased := declared.stem.aliased) is not None:
        names.append(declared.stem.alias)
        declared = aliased
    return names


def _classify(s: Sema, declared: Type) -> int:
    declared = declared.innermost
    if declared.kind == ty.POINTER:
        pointee = declared.element
        if pointee.space in (ty.GENERIC, ty.PRIVATE, ty.NO_SPACE):
            return _WRONG_SPACE
        if pointee.kind != ty.POINTER:
            return _POINTER
        inner = _classify(s, pointee)
        if inner == _WRONG_SPACE:
            return inner
        return _POINTER_TO_POINTER if s.language.version <= 120 else _VALID
    is_size = any(name in _SIZE_NAMES for name in _typedefs_of(declared))
    if is_size or declared.base in (ty.BOOL, ty.EVENT, ty.RESERVE_ID):
        return _NOT_PORTABLE
    if declared.base is ty.HALF and not s.has_half:
        return _NOT_PORTABLE
    if declared.kind == ty.IMAGE:
        return _POINTER
    return _RECORD if declared.kind == ty.RECORD else _VALID


def _is_valid_parameter(s: Sema, parameter: Variable) -> bool:
    declared, loc = parameter.type, parameter.loc
    verdict = _classify(s, declared)
    if verdict == _POINTER_TO_POINTER:
        s.report(loc, d.err_opencl_ptrptr_kernel_param)
    elif verdict == _WRONG_SPACE:
        s.report(loc, d.err_kernel_arg_address_space)
    elif verdict == _NOT_PORTABLE:
        if declared.base is not ty.HALF:
            s.report(loc, d.err_bad_kernel_param_type, declared)
            while (aliased := declared.stem.aliased) is not None:
                typedef = s.find(declared.stem.alias)
                if typedef is not None and typedef.loc:
                    s.report(typedef.loc, d.note_entity_declared_at, declared)
                declared = aliased
    else:
        return verdict != _RECORD or _has_valid_fields(s, parameter)
    return False


def _path_to_bad_field(s: Sema, record: Tag, seen: set[Tag]) -> list[Field]:
    if record in seen:
        return []
    seen.add(record)
    for field in record.fields:
        verdict = _classify(s, field.type)
        if verdict == _RECORD:
            path = _path_to_bad_field(s, ty.tag_of(field.type.innermost), seen)
            if path:
                return [field, *path]
        elif verdict == _NOT_PORTABLE or (verdict != _VALID and s.language.version <= 120):
            return [field]
    return []


def _has_valid_fields(s: Sema, parameter: Variable) -> bool:
    record = ty.tag_of(parameter.type)
    path = _path_to_bad_field(s, record, set())
    if not path:
        return True
    culprit = path[-1]
    if _classify(s, culprit.type) == _NOT_PORTABLE:
        s.report(parameter.loc, d.err_bad_kernel_param_type, parameter.type)
    else:
        s.report(parameter.loc, d.err_record_with_pointers_kernel_param, record.is_union)
    s.report(record.loc, d.note_within_field_of_type, f"'{record.name}'")
    for field in path[:-1]:
        s.report(field.loc, d.note_within_field_of_type, field.type)
    s.report(
        culprit.loc,
        d.note_illegal_field_declared_here,
        culprit.type.kind == ty.POINTER,
        culprit.type,
    )
    return False

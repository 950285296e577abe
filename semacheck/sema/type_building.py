"""Makes the type that specifiers and a declarator describe."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import conversions, type_attributes
from semacheck.sema import declarators as syntax
from semacheck.sema.context import Sema
from semacheck.sema.cxx import evaluation
from semacheck.sema.declarators import Declarator, Layer, Specifiers
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.types import Type

MAX_TYPE_DEPTH: Final = 200

_WORDS: Final = {
    "void": ty.VOID,
    "bool": ty.BOOL,
    "_Bool": ty.BOOL,
    "char": ty.CHAR,
    "int": ty.INT,
    "__int128": ty.INT128,
    "half": ty.HALF,
    "__fp16": ty.HALF,
    "_Float16": ty.FLOAT16,
    "__bf16": ty.BFLOAT16,
    "float": ty.FLOAT,
    "double": ty.DOUBLE,
    "__auto_type": ty.UNKNOWN,
}
_WIDTHS: Final = {"short": ty.SHORT, "long": ty.LONG, "long long": ty.LONG_LONG}


def _builtin_type(s: Sema, specifiers: Specifiers) -> Type:
    word, sign, width = specifiers.word, specifiers.sign, specifiers.width
    if not word and specifiers.is_complex and not sign and not width:
        s.report(specifiers.modifier_loc, d.ext_plain_complex)
        word = "double"
    if word.startswith("image"):
        return _image_type(s, specifiers)
    if word == "__float128":
        s.report(specifiers.word_loc, d.err_type_unsupported, word)
        return ty.UNKNOWN
    result = _WORDS.get(word or "int") or ty.CHARACTER_TYPES[word]
    if result is ty.DOUBLE:
        result = ty.LONG_DOUBLE if width else result
        if not s.is_cxx:
            _check_double(s, specifiers.word_loc, result)
    elif width:
        result = _WIDTHS[width]
    if sign == "unsigned":
        return ty.unsigned_of(result)
    return ty.SIGNED_CHAR if sign and result is ty.CHAR else result


def _check_double(s: Sema, loc: int, result: Type) -> None:
    language = s.language
    if "cl_khr_fp64" not in language.extensions:
        needed = "cl_khr_fp64 and __opencl_c_fp64" if language.version >= 300 else "cl_khr_fp64"
        s.report(loc, d.err_opencl_requires_extension, 0, result, needed)
    elif language.version < 120 and not s.has_extension("cl_khr_fp64"):
        s.report(loc, d.ext_opencl_double_without_pragma)


def _image_type(s: Sema, specifiers: Specifiers) -> Type:
    accesses = [a.name for a in specifiers.attributes if a.name in type_attributes.ACCESSES]
    image = ty.image_type(specifiers.word, accesses[0] if accesses else "read_only")
    extensions, is_optional = s.language.extensions, s.language.version >= 300
    needed = ""
    if is_optional and "__opencl_c_images" not in extensions:
        needed = "__opencl_c_images"
    elif image.name == "__write_only image3d_t" and "cl_khr_3d_image_writes" not in extensions:
        needed = "cl_khr_3d_image_writes" + (
            " and __opencl_c_3d_image_writes" if is_optional else ""
        )
    if needed:
        s.report(specifiers.word_loc, d.err_opencl_requires_extension, 0, image, needed)
    return image


def _specified_type(s: Sema, declarator: Declarator) -> Type:
    specifiers = declarator.specifiers
    result = specifiers.named
    if specifiers.is_invalid:
        return ty.UNKNOWN
    if result is None and not specifiers.has_type:
        loc = specifiers.begin if specifiers.end else declarator.loc
        if specifiers.is_pipe:
            s.report(declarator.loc, d.err_missing_actual_pipe_type).span(
                specifiers.begin, specifiers.end
            )
            return ty.UNKNOWN
        if s.is_cxx:
            s.report(declarator.loc or loc, d.err_missing_type_specifier)
            return ty.UNKNOWN
        if declarator.context != syntax.IN_BLOCK_LITERAL:
            error = s.report(declarator.loc or loc, d.ext_missing_type_specifier)
            error.span(specifiers.begin, specifiers.end).insert(loc, "int ")
    if result is None:
        result = _builtin_type(s, specifiers)
        result = ty.as_in_hip(result) if s.is_cxx else result
    if specifiers.is_complex and result.is_real:
        result = result.derived(ty.COMPLEX)
    if specifiers.is_pipe:
        is_written = any(attribute.name == "write_only" for attribute in specifiers.attributes)
        result = result.qualified(specifiers.cvr & ty.CONST).derived(ty.PIPE, 0, is_written)
    if specifiers.attributes:
        result = type_attributes.apply(s, result, specifiers.attributes, declarator)
    cvr = 0 if specifiers.is_pipe else specifiers.cvr
    if cvr & ty.RESTRICT and result.innermost.kind not in (ty.POINTER, ty.UNKNOWN_KIND):
        s.report(
            specifiers.restrict_loc,
            d.err_typecheck_invalid_restrict_not_pointer,
            result.unqualified,
        )
        cvr &= ~ty.RESTRICT
    return result if result is ty.UNKNOWN else result.qualified(cvr)


def type_of(s: Sema, declarator: Declarator) -> Type:
    """The declared type, or unknown after an error."""
    specifiers = declarator.specifiers
    result = specifiers.type
    if result is None:
        result = specifiers.type = _specified_type(s, declarator)
    for layer in reversed(declarator.layers):
        if layer.kind == syntax.FUNCTION:
            result = _function(s, result, layer, declarator)
        elif result is ty.UNKNOWN:
            continue
        elif layer.kind == syntax.ARRAY:
            result = _array(s, result, layer, declarator)
        elif layer.kind == syntax.UNSUPPORTED:
            result = ty.UNKNOWN
        elif layer.kind >= syntax.REFERENCE:
            if result.kind == ty.NOTHING:
                s.report(layer.loc, d.err_reference_to_void)
            result = result.reference(layer.kind == syntax.RVALUE_REFERENCE)
        else:
            result = _pointer(s, result, layer, declarator)
        if layer.attributes:
            result = type_attributes.apply(s, result, layer.attributes, declarator)
    if declarator.layers:
        _check_depth(s, result, declarator.loc)
    if declarator.attributes:
        result = type_attributes.apply(s, result, declarator.attributes, declarator)
    return result


def _check_depth(s: Sema, built: Type, loc: int) -> None:
    for _ in range(MAX_TYPE_DEPTH):
        if built.kind not in (ty.POINTER, ty.ARRAY, ty.FUNCTION, ty.BLOCK):
            return
        built = built.element
    raise s.diags.limit_exceeded(loc, "the nesting of a type", MAX_TYPE_DEPTH)


def _is_handle(checked: Type) -> bool:
    return checked.kind in (ty.IMAGE, ty.PIPE, ty.BLOCK) or checked.base is ty.SAMPLER


def _pointer(s: Sema, pointee: Type, layer: Layer, declarator: Declarator) -> Type:
    if layer.kind == syntax.BLOCK_POINTER:
        if not s.language.has_blocks:
            s.report(layer.loc, d.err_blocks_disable, 1)
        if pointee.kind != ty.FUNCTION:
            s.report(layer.loc, d.err_nonfunction_block_type)
            return ty.UNKNOWN
        return (
            pointee.qualified(0, s.pointee_space).derived(ty.BLOCK).qualified(layer.cvr | ty.CONST)
        )
    if pointee.kind == ty.REFERENCE:
        s.report(
            layer.loc,
            d.err_illegal_decl_pointer_to_reference,
            declarator.name or "type name",
            pointee,
        )
        return ty.UNKNOWN
    if pointee.kind == ty.PIPE:
        s.report(declarator.specifiers.word_loc, d.err_reference_pipe_type)
        declarator.is_invalid = True
    elif _is_handle(pointee):
        s.report(declarator.loc, d.err_opencl_pointer_to_type, pointee)
        declarator.is_invalid = True
    if pointee.kind == ty.FUNCTION and not s.has_extension("__cl_clang_function_pointers"):
        s.report(layer.loc, d.err_opencl_function_pointer, 0)
        return ty.UNKNOWN
    if pointee.base is not ty.SAMPLER:
        pointee = pointee.qualified(0, s.pointee_space)
    return pointee.pointer().qualified(layer.cvr)


def _array(s: Sema, element: Type, layer: Layer, declarator: Declarator) -> Type:
    size = layer.size
    makes_objects = (
        declarator.context in (syntax.IN_FILE, syntax.IN_BLOCK, syntax.IN_RECORD)
        and declarator.specifiers.storage not in ("extern", "typedef")
        and not (declarator.context == syntax.IN_RECORD and declarator.specifiers.storage)
        and all(one.kind == syntax.ARRAY for one in declarator.layers)
    )
    may_be_incomplete = s.is_cxx and element.innermost.kind == ty.RECORD and not makes_objects
    if not may_be_incomplete and not conversions.require_complete(
        s, layer.loc, element, d.err_array_incomplete_or_sizeless_type, 0
    ):
        return ty.UNKNOWN
    if element.kind == ty.FUNCTION:
        s.report(
            layer.loc,
            d.err_illegal_decl_array_of_functions,
            declarator.name or "type name",
            element,
        )
        return ty.UNKNOWN
    count, open_size = ty.UNSIZED, layer.open_size
    if size is not None and open_size is not None:
        if element.is_arithmetic and min(open_size.numbers() or [0]) > 0:
            return element.open_array(open_size)
        size.value = int(open_size.settle())
    if size is not None and s.is_cxx:
        is_class = size.type.kind == ty.RECORD
        written, size = (
            size,
            evaluation.require(s, size, d.err_expr_not_cce if is_class else None, 4),
        )
        if size.type is ty.UNKNOWN:
            return tm.extent_pattern(ty.ARRAY, element, written)
        if size.value is None and size.type.is_integer:
            return element.array(ty.VARIABLE_LENGTH)
    if size is not None:
        value = x.integer_value(size)
        if size.type is ty.UNKNOWN:
            return ty.UNKNOWN
        if not size.type.is_integer:
            s.report(size.begin, d.err_array_size_non_int, conversions.value_type(size)).about(size)
            return ty.UNKNOWN
        if value is None:
            s.report(conversions.first_variable_part(size).loc, d.err_opencl_vla)
            return ty.UNKNOWN
        if value < 0:
            if declarator.name:
                s.report(size.begin, d.err_decl_negative_array_size, declarator.name).about(size)
            else:
                s.report(size.begin, d.err_typecheck_negative_array_size).about(size)
            return ty.UNKNOWN
        if (value * max(layout.size_of(element), 1)) >> 61:
            s.report(size.begin, d.err_array_too_large, format(value, ",").replace(",", "'")).about(
                size
            )
            return ty.UNKNOWN
        if value == 0:
            s.report(size.begin, d.ext_typecheck_zero_array_size, 0).about(size)
        count = value
    if _is_handle(element.innermost):
        s.report(layer.loc, d.err_opencl_invalid_type_array, element.innermost)
        return ty.UNKNOWN
    return element.array(count)


def _function(s: Sema, result: Type, layer: Layer, declarator: Declarator) -> Type:
    loc, name = declarator.loc, declarator.name
    result = layer.result or result
    if result.kind == ty.ARRAY or result.kind == ty.FUNCTION:
        s.report(layer.loc, d.err_func_returning_array_function, result.kind == ty.FUNCTION, result)
        result = ty.UNKNOWN
    elif (result.base is ty.HALF and not s.has_half) or _is_handle(result):
        s.report(loc, d.err_opencl_invalid_return, result, result.base is not ty.HALF)
        declarator.is_invalid = True
    is_reserved = name == "printf" or (s.language.version >= 120 and name.startswith("__"))
    if (
        layer.is_variadic
        and not is_reserved
        and not s.has_extension("__cl_clang_variadic_functions")
    ):
        s.report(loc, d.err_opencl_variadic_function)
        declarator.is_invalid = True
    if result is ty.UNKNOWN and not s.is_cxx:
        declarator.is_invalid = True
    parameters = layer.parameters
    for parameter in parameters.copy():
        declared = parameter.type
        if declared.kind == ty.NOTHING:
            if len(parameters) > 1 or layer.is_variadic:
                s.report(parameter.loc, d.err_void_only_param)
            elif parameter.name:
                s.report(parameter.loc, d.err_param_with_void_type)
            else:
                if declared.cvr:
                    s.report(layer.loc, d.err_void_param_qualified)
                parameters.clear()
            parameter.type = ty.INT
        elif (declared.base is ty.HALF and not s.has_half) or declared.kind == ty.BLOCK:
            s.report(parameter.loc, d.err_opencl_invalid_param, declared, declared.kind == ty.BLOCK)
            parameter.is_invalid = declarator.is_invalid = True
    taken = [one.type.unqualified if s.is_cxx else one.type for one in parameters]
    function = ty.function_type(result, taken, layer.is_variadic)
    ty.signature_of(function).is_cxx = s.is_cxx
    return function

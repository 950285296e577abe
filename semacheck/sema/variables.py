"""Declares variables, parameters and typedefs, under OpenCL's rules for address spaces."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message
from semacheck.sema import (
    attributes,
    compatibility,
    constants,
    conversions,
    initializers,
    type_building,
    vectors,
)
from semacheck.sema.context import Sema
from semacheck.sema.declarators import Declarator
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Typedef, Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import FILE_SCOPE, FUNCTION_SCOPE
from semacheck.tree.templates import Application
from semacheck.tree.types import Type


def fill_in(s: Sema, decl: Decl, declarator: Declarator) -> None:
    """What every kind of declaration takes from its declarator."""
    specifiers = declarator.specifiers
    decl.begin = specifiers.begin
    decl.end = declarator.end
    decl.is_invalid = declarator.is_invalid or decl.type is ty.UNKNOWN
    if specifiers.attributes or declarator.attributes or declarator.layers:
        attributes.apply(s, decl, declarator.all_attributes())
    is_function = decl.type.kind == ty.FUNCTION and not isinstance(decl, Typedef)
    if specifiers.inline_loc and not is_function and not s.is_cxx:
        s.report(specifiers.inline_loc, d.err_inline_non_function, 0)


def report_clash(s: Sema, message: Message, decl: Decl, earlier: Decl, *details: object) -> None:
    s.diags.emit(decl.loc, message, (decl, *details))
    if earlier.loc:
        s.report(earlier.loc, d.note_previous_definition)
    decl.is_invalid = True


def declare_typedef(s: Sema, declarator: Declarator, aliased: Type) -> Decl:
    name, tag = declarator.name, declarator.specifiers.tag
    typedef = Typedef(name, declarator.loc, aliased)
    fill_in(s, typedef, declarator)
    if tag is not None and not tag.name and not tag.typedef_name and aliased is tag.type:
        tag.typedef_name = name
    if aliased is not ty.UNKNOWN:
        typedef.type = aliased.named(name)
        typedef.type.alignment = typedef.alignment or aliased.alignment
    if aliased.kind == ty.VECTOR and not aliased.alias:
        vectors.remember_typedef(s, typedef, aliased)
    earlier = s.scope.names.get(name)
    if earlier is not None and not isinstance(earlier, Typedef):
        report_clash(s, d.err_redefinition_different_kind, typedef, earlier)
        return typedef
    if earlier is not None and not (earlier.is_invalid or typedef.is_invalid):
        before = earlier.type.aliased or earlier.type
        if not compatibility.are_compatible(before, aliased):
            s.report(typedef.loc, d.err_redefinition_different_typedef, 0, aliased, before)
            if earlier.loc:
                s.report(earlier.loc, d.note_previous_definition)
            return typedef
        if earlier.loc and not s.sources.is_in_system_header(earlier.loc) and not s.is_cxx:
            s.report(typedef.loc, d.ext_redefinition_of_typedef, typedef)
            s.report(earlier.loc, d.note_previous_definition)
    s.scope.names[name] = typedef
    return typedef


def declare_parameter(s: Sema, declarator: Declarator) -> Variable:
    specifiers = declarator.specifiers
    written = type_building.type_of(s, declarator)
    parameter = Variable(declarator.name, declarator.loc, written)
    parameter.is_parameter = True
    if specifiers.storage and specifiers.storage != "register":
        s.report(specifiers.storage_loc, d.err_invalid_storage_class_in_func_decl)
    declared = written
    if written.kind == ty.ARRAY:
        cvr = declarator.layers[0].cvr if declarator.layers else 0
        space = ty.NO_SPACE if s.is_cxx else ty.PRIVATE
        declared = written.element.qualified(0, space).pointer().qualified(cvr)
    elif isinstance(shape := written.base.pattern, Application) and shape.kind == ty.ARRAY:
        declared = shape.arguments[0].type.pointer()
    elif written.kind == ty.FUNCTION:
        declared = written.pointer()
        if not s.has_extension("__cl_clang_function_pointers"):
            s.report(parameter.loc, d.err_opencl_function_pointer, 0)
            declarator.is_invalid = True
    elif written.space and written.space != ty.PRIVATE:
        s.report(parameter.loc, d.err_arg_with_address_space)
        declarator.is_invalid = True
    parameter.type = declared
    fill_in(s, parameter, declarator)
    if s.is_cxx:
        parameter.is_invalid = declarator.is_invalid
    elif declared.kind not in (ty.NOTHING, ty.UNKNOWN_KIND) and declared.base is not ty.SAMPLER:
        parameter.type = declared.qualified(0, ty.PRIVATE)
    earlier = s.scope.names.get(parameter.name)
    if earlier is not None:
        s.report(parameter.loc, d.err_param_redefinition, parameter)
        s.report(earlier.loc, d.note_previous_declaration)
        parameter.name = ""
        parameter.is_invalid = True
    elif parameter.name:
        s.scope.names[parameter.name] = parameter
    return parameter


def declare_variable(s: Sema, declarator: Declarator, written: Type) -> Variable:
    variable = Variable(declarator.name, declarator.loc, written)
    if written.space == ty.LOCAL:
        s.local_memory.append(variable)
    variable.storage = declarator.specifiers.storage
    if s.body is not None:
        variable.owner = s.body.function
    elif variable.storage in ("auto", "register"):
        s.report(declarator.loc, d.err_typecheck_sclass_fscope)
        declarator.is_invalid = True
    fill_in(s, variable, declarator)
    _deduce_space(s, variable)
    if not variable.is_invalid:
        variable.is_invalid = not (
            _has_allowed_type(s, variable) and _has_allowed_space(s, variable)
        )
    is_linked = variable.owner is None or variable.storage == "extern"
    earlier = s.scope.names.get(variable.name)
    if earlier is None and is_linked:
        earlier = s.file_scope.names.get(variable.name) or s.externals.get(variable.name)
        if s.scope is not s.file_scope:
            earlier = earlier if isinstance(earlier, Variable) else None
            s.externals[variable.name] = variable
    if earlier is not None and not variable.is_invalid and not earlier.is_invalid:
        merge(s, variable, earlier, is_linked)
    if earlier is None or not variable.is_invalid:
        s.scope.names[variable.name] = variable
    if variable.owner is None:
        s.variables.append(variable)
    return variable


def _deduce_space(s: Sema, variable: Variable) -> None:
    written = variable.type
    if written.kind in (ty.NOTHING, ty.UNKNOWN_KIND) or written.base is ty.SAMPLER:
        return
    is_global = not variable.is_automatic and s.language.has_program_scope_variables
    variable.type = written.qualified(0, ty.GLOBAL if is_global else ty.PRIVATE)


def _has_allowed_type(s: Sema, variable: Variable) -> bool:
    declared, loc = variable.type, variable.loc
    kind, is_outside = declared.kind, variable.owner is None
    if variable.storage == "static" and not is_outside and s.language.version == 120:
        if not s.has_extension("cl_clang_storage_class_specifiers"):
            s.report(loc, d.err_static_function_scope)
            return False
    if declared.innermost.base is ty.HALF and not s.has_half:
        s.report(loc, d.err_opencl_half_declaration, declared)
    elif variable.attributes is not None and variable.has("blocks"):
        s.report(loc, d.err_opencl_block_storage_type)
    elif kind <= ty.POINTER or kind == ty.VECTOR:
        return True
    elif kind == ty.IMAGE or kind == ty.PIPE:
        s.report(loc, d.err_opencl_type_can_only_be_used_as_function_parameter, declared)
    elif declared.base in (ty.EVENT, ty.CLK_EVENT, ty.RESERVE_ID) and (
        is_outside or variable.storage == "extern" or declared.space == ty.CONSTANT
    ):
        s.report(loc, d.err_invalid_type_for_program_scope_var, declared)
    elif declared.base is ty.EVENT and declared.space != ty.PRIVATE:
        s.report(variable.begin, d.err_event_t_addr_space_qual)
    elif declared.base is ty.SAMPLER:
        is_misplaced = declared.space in (ty.LOCAL, ty.GLOBAL)
        is_mutable = is_outside and not declared.is_const and declared.space != ty.CONSTANT
        if is_misplaced:
            s.report(loc, d.err_wrong_sampler_addressspace)
        if is_mutable:
            s.report(loc, d.err_opencl_nonconst_global_sampler)
        return not (is_misplaced or is_mutable)
    elif kind == ty.BLOCK and variable.storage == "extern":
        s.report(loc, d.err_opencl_extern_block_declaration)
    else:
        return True
    return False


def _has_allowed_space(s: Sema, variable: Variable) -> bool:
    space, loc = variable.type.space, variable.loc
    owner = variable.owner
    if not variable.is_automatic or owner is None:
        has_globals = s.language.has_program_scope_variables
        if (
            space == ty.CONSTANT
            or (space == ty.GLOBAL and has_globals)
            or variable.type.base is ty.SAMPLER
        ):
            return True
        kind = 2 if variable.storage == "extern" else int(owner is not None)
        allowed = "global or constant" if has_globals else "constant"
        s.report(loc, d.err_opencl_global_invalid_addr_space, kind, allowed)
    elif space == ty.PRIVATE or space == ty.NO_SPACE:
        return True
    elif space == ty.GLOBAL:
        s.report(loc, d.err_opencl_function_variable, 1, "global")
    elif space != ty.LOCAL and space != ty.CONSTANT:
        s.report(loc, d.err_as_qualified_auto_decl, 1)
    elif not owner.is_kernel and not owner.is_block:
        s.report(loc, d.err_opencl_function_variable, 0, ty.SPACE_NAMES[space][2:])
    elif s.scope.kind != FUNCTION_SCOPE and owner.is_kernel:
        s.report(loc, d.err_opencl_addrspace_scope, ty.SPACE_NAMES[space][2:])
    else:
        return True
    return False


def merge(s: Sema, variable: Variable, earlier: Decl, is_linked: bool) -> None:
    if not isinstance(earlier, Variable):
        report_clash(s, d.err_redefinition_different_kind, variable, earlier)
    elif not compatibility.are_compatible(variable.type, earlier.type):
        is_extern = variable.storage == "extern"
        message = (
            d.err_redeclaration_different_type if is_extern else d.err_redefinition_different_type
        )
        s.report(variable.loc, message, variable, variable.type, earlier.type)
        note = (
            d.note_previous_declaration
            if earlier.storage == "extern"
            else d.note_previous_definition
        )
        s.report(earlier.loc, note)
        variable.is_invalid = True
    elif not is_linked or (earlier.owner is not None and earlier.storage != "extern"):
        report_clash(s, d.err_redefinition, variable, earlier)
    elif variable.storage == "static" and earlier.storage != "static":
        report_clash(s, d.err_static_non_static, variable, earlier)
    elif not variable.storage and earlier.storage == "static":
        report_clash(s, d.err_non_static_static, variable, earlier)
    else:
        variable.previous = earlier if earlier.initializer is not None else earlier.previous
        variable.references = earlier.references
        earlier.references += 1
        variable.initializer, variable.is_constant = earlier.initializer, earlier.is_constant
        if variable.type.count == ty.UNSIZED:
            variable.type = earlier.type


def initialize(s: Sema, variable: Variable, value: Expr) -> None:
    declared = variable.type
    if variable.is_invalid:
        variable.initializer = value
        return
    variable.is_invalid = True
    if variable.previous is not None:
        report_clash(s, d.err_redefinition, variable, variable.previous)
    elif variable.storage == "extern" and variable.owner is not None:
        s.report(variable.loc, d.err_block_extern_cant_init)
    elif not conversions.require_complete(
        s, variable.loc, declared.innermost, d.err_typecheck_decl_incomplete_type
    ):
        pass
    elif declared.space == ty.LOCAL:
        s.report(variable.loc, d.err_local_cant_init)
    elif (
        declared.kind == ty.ATOMIC
        and declared.space != ty.GLOBAL
        and not isinstance(value, x.InitList)
    ):
        s.report(value.begin, d.err_opencl_atomic_init, 1).span(variable.begin, value.end)
    else:
        variable.is_invalid = False
        value = initializers.initialize(s, declared, value, variable.loc)
        _finish_initializer(s, variable, value)
    variable.initializer = value
    variable.end = value.end


def abandon_initializer(variable: Variable, broken: Expr) -> None:
    variable.initializer = broken
    variable.is_invalid = variable.is_invalid or not ty.is_complete(variable.type)


def _finish_initializer(s: Sema, variable: Variable, value: Expr) -> None:
    declared = variable.type
    if declared.count == ty.UNSIZED and value.type.kind == ty.ARRAY:
        variable.type = declared.element.array(value.type.count)
    elif declared.count == ty.UNSIZED:
        variable.is_invalid = True
    if not variable.is_automatic or declared.space == ty.CONSTANT:
        if variable.storage == "extern" and not declared.is_const:
            s.report(variable.loc, d.warn_extern_init)
        variable.is_constant = constants.require_constant(s, value)
    elif declared.is_const:
        variable.is_constant = value.value is not None or constants.variable_item(value) is None


def deduce_type(s: Sema, variable: Variable, value: Expr) -> None:
    """GNU's `__auto_type`."""
    variable.type = conversions.value_type(value)
    variable.is_invalid = variable.type is ty.UNKNOWN
    _deduce_space(s, variable)


def leave_uninitialized(s: Sema, variable: Variable) -> None:
    declared, loc = variable.type, variable.loc
    if variable.is_invalid or variable.storage == "extern" or variable.initializer is not None:
        return
    if declared.space == ty.CONSTANT:
        s.report(loc, d.err_opencl_constant_no_init)
    elif declared.kind == ty.BLOCK:
        s.report(loc, d.warn_default_init_const_unsafe, declared, 0)
        s.report(loc, d.err_opencl_invalid_block_declaration, 1)
    elif s.scope.kind == FILE_SCOPE and declared.kind != ty.NOTHING:
        if declared.is_const and declared.base is not ty.SAMPLER:
            s.report(loc, d.warn_default_init_const, declared)
        return
    elif declared.count == ty.UNSIZED:
        s.report(loc, d.err_typecheck_incomplete_array_needs_initializer)
    elif conversions.require_complete(s, loc, declared, d.err_typecheck_decl_incomplete_type):
        if declared.is_const:
            is_zeroed = not variable.is_automatic
            s.report(
                loc,
                d.warn_default_init_const if is_zeroed else d.warn_default_init_const_unsafe,
                declared,
                0,
            )
        return
    variable.is_invalid = True

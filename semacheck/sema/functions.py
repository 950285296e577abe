"""Declares and defines functions and blocks."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.sema import compatibility, conversions, kernels, lookup, unused, variables
from semacheck.sema.context import Body, Sema
from semacheck.sema.declarators import Declarator
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Overloads, Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import FUNCTION_SCOPE
from semacheck.tree.statements import Compound
from semacheck.tree.types import Type


def declare(s: Sema, declarator: Declarator, declared: Type, is_definition: bool) -> Function:
    specifiers = declarator.specifiers
    function = Function(declarator.name, declarator.loc, declared)
    function.storage = specifiers.storage
    function.is_inline = specifiers.inline_loc != 0
    if declarator.is_function:
        function.parameters = declarator.layers[0].parameters
        if declarator.layers[0].has_only_names and not is_definition:
            s.report(function.parameters[0].loc, d.err_ident_list_in_fn_declaration)
    variables.fill_in(s, function, declarator)
    if function.storage in ("auto", "register"):
        s.report(specifiers.storage_loc, d.err_typecheck_sclass_func)
    elif function.storage == "static" and s.body is not None:
        s.report(specifiers.storage_loc, d.err_static_block_func)
    if declared.element.space:
        s.report(function.loc, d.err_return_value_with_address_space)
        function.is_invalid = True
    if any(parameter.is_invalid for parameter in function.parameters):
        function.is_invalid = True
    if function.name == "main":
        s.report(function.loc, d.err_opencl_no_main, function.is_kernel)
        function.is_invalid = True
    _add_to_scope(s, function)
    function.purity = "const" if function.has("const") else "pure" if function.has("pure") else ""
    function.never_returns = function.has("noreturn")
    if function.is_kernel:
        ty.signature_of(declared).suffix = " __attribute__((device_kernel))"
        kernels.check(s, function, declarator)
    return function


def _earlier_declarations(s: Sema, function: Function) -> Decl | None:
    name = function.name
    earlier = s.scope.names.get(name) or s.externals.get(name)
    if earlier is None and s.scope is not s.file_scope:
        outer = s.file_scope.names.get(name)
        earlier = outer if isinstance(outer, (Function, Overloads)) else None
    # Library functions that clang declares on demand give way to a declaration of the same name.
    if earlier is None and (name.startswith("__") or not s.language.options.declares_library):
        earlier = lookup.find_implicit(s, name)
    return earlier


def _add_to_scope(s: Sema, function: Function) -> None:
    earlier = _earlier_declarations(s, function)
    siblings: list[Function] = []
    if isinstance(earlier, Overloads):
        siblings = earlier.functions.copy()
    elif isinstance(earlier, Function):
        siblings = [earlier]
    elif earlier is not None:
        if not function.is_invalid and not earlier.is_invalid:
            variables.report_clash(s, d.err_redefinition_different_kind, function, earlier)
        return
    if function.is_invalid and siblings:
        return
    for sibling in siblings:
        is_overload = (
            function.has("overloadable") or sibling.has("overloadable") or sibling.is_library
        )
        if sibling.is_builtin and not is_overload:
            return  # A builtin stays what it is, whatever is declared of it.
        if not is_overload or compatibility.have_same_parameters(function.type, sibling.type):
            if (
                not sibling.is_invalid
                and not sibling.is_library
                and not _merge(s, function, sibling)
            ):
                return
            siblings.remove(sibling)
            break
    visible = Overloads(function.name, [*siblings, function]) if siblings else function
    s.scope.names[function.name] = visible
    if s.scope is not s.file_scope:
        s.externals[function.name] = visible


def _merge(s: Sema, function: Function, earlier: Function) -> bool:
    note = d.note_previous_declaration if earlier.body is None else d.note_previous_definition
    if function.storage == "static" and earlier.first.storage != "static":
        s.report(function.loc, d.err_static_non_static, function)
    elif not compatibility.are_compatible(function.type, earlier.type):
        s.report(function.loc, d.err_conflicting_types, function)
    elif function.has("overloadable") != earlier.has("overloadable"):
        s.report(
            function.loc,
            d.err_attribute_overloadable_mismatch,
            function,
            earlier.has("overloadable"),
        )
        s.report(
            earlier.loc, d.note_attribute_overloadable_prev_overload, earlier.has("overloadable")
        )
        function.is_invalid = True
        return False
    else:
        function.first = earlier.first
        function.is_kernel = function.is_kernel or earlier.is_kernel
        function.is_external = earlier.is_external and not (
            earlier.is_inline and earlier.storage != "extern"
        )
        function.has_prototype_before = True
        defined = function.first.definition
        if defined is not None and (not function.is_inline or function.storage == "extern"):
            defined.is_external = function.first.storage != "static"
        if earlier.attributes is not None:
            function.attributes = earlier.attributes | (function.attributes or {})
        return True
    s.report(earlier.loc, note)
    function.is_invalid = True
    return False


def enter_body(s: Sema, function: Function) -> Body:
    body = s.body = Body(function, s.body, s.diags.error_count)
    body.hard_errors_before = s.diags.hard_errors
    scope = s.push_scope(FUNCTION_SCOPE)
    for parameter in function.parameters:
        parameter.owner = function
        if not parameter.is_invalid and not conversions.require_complete(
            s, parameter.loc, parameter.type, d.err_typecheck_decl_incomplete_type
        ):
            parameter.is_invalid = True
        if parameter.name:
            scope.names[parameter.name] = parameter
        elif not parameter.is_invalid and not s.is_cxx:
            s.report(parameter.loc, d.ext_parameter_name_omitted_c23)
    return body


def _is_only_for_inlining(function: Function) -> bool:
    return function.has("gnu_inline") and function.is_inline and function.storage == "extern"


def begin_definition(s: Sema, function: Function) -> None:
    first, result = function.first, function.type.element
    earlier = first.definition
    if earlier is not None and not function.is_invalid and not _is_only_for_inlining(earlier):
        variables.report_clash(s, d.err_redefinition, function, earlier)
    elif result.kind != ty.NOTHING and not conversions.require_complete(
        s, function.loc, result, d.err_func_def_incomplete_result
    ):
        function.is_invalid = True
    else:
        first.definition = function
    # GNU's `inline` swaps the meanings that it has with and without `extern`.
    is_extern = function.storage == "extern"
    is_inline_only = function.is_inline and is_extern == function.has("gnu_inline")
    is_declared_external = function.has_prototype_before and function.is_external
    function.is_external = first.storage != "static" and (
        not is_inline_only or is_declared_external
    )
    if function.is_external and not (
        function.has_prototype_before or function.is_kernel or function.is_inline
    ):
        s.report(function.loc, d.warn_missing_prototype, function)
        s.report(function.begin, d.note_static_for_internal_linkage, 1).insert(
            function.begin, "static "
        )
    s.functions.append(function)
    enter_body(s, function)


def finish_body(s: Sema, statements: Compound) -> Body:
    body = s.body
    assert body is not None
    body.function.body = statements
    body.function.has_errors = s.diags.hard_errors > body.hard_errors_before
    unused.leave_scope(s)
    for label in body.labels.values():
        unused.check_label(s, label)
    unused.check_parameters(s, body.function)
    s.body = body.outer
    s.finished.append(body)
    return body


def begin_block(s: Sema, loc: int, parameters: list[Variable], result: Type | None) -> None:
    if not s.language.has_blocks:
        s.report(loc, d.err_blocks_disable, 1)
    declared = ty.function_type(result or ty.VOID, [parameter.type for parameter in parameters])
    block = Function("", loc, declared)
    block.is_block = True
    block.parameters = parameters
    enter_body(s, block).infers_result = result is None


def finish_block(s: Sema, statements: Compound) -> Expr:
    body = finish_body(s, statements)
    block = body.function
    block.type = ty.function_type(body.result, ty.signature_of(block.type).parameters)
    if s.body is not None:
        s.body.function.gated_calls += block.gated_calls
    pointer = block.type.qualified(0, s.pointee_space).derived(ty.BLOCK)
    literal = x.BlockLiteral(pointer, block, statements.end)
    literal.captures = body.captures
    return literal

"""Declarations, function definitions, and the top level of a file."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import (
    attributes,
    declarators,
    expressions,
    initializers,
    inline_asm,
    pragmas,
    specifiers,
    statements,
)
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser, shown
from semacheck.parse.cxx import declarations as cxx_declarations
from semacheck.sema import assertions, functions, tags, type_building, variables
from semacheck.sema import declarators as syntax
from semacheck.sema.declarators import Declarator, Layer
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute, Decl, Variable
from semacheck.tree.expressions import failed
from semacheck.tree.scopes import PROTOTYPE_SCOPE

_AFTER_DECLARATOR: Final = (t.EQUAL, t.COMMA, t.SEMI, t.KW_ASM)
_AFTER_NAME: Final = (
    t.COMMA, t.EQUAL, t.EQUAL_EQUAL, t.KW_ASM, t.KW_ATTRIBUTE, t.L_BRACE, t.L_PAREN, t.L_SQUARE,
    t.LESS, t.R_BRACE, t.R_PAREN, t.R_SQUARE, t.SEMI,
)  # fmt: skip


def external_declaration(p: Parser) -> None:
    """One item at the top level. It always takes at least one token."""
    first = p.token
    while p.accept(t.KW_EXTENSION):
        pass
    if p.kind == t.PRAGMA:
        pragmas.standalone(p)
    elif p.kind == t.SEMI:
        extra_semicolons(p, "")
    elif p.kind == t.R_BRACE:
        p.report(p.advance(), d.err_extraneous_closing_brace)
    elif p.kind == t.KW_ASM:
        inline_asm.asm_label(p)
        p.expect(t.SEMI, d.err_expected_after, "top-level asm block")
    elif p.kind == t.LESS_LESS and p.token.starts_line and p.peek().kind == t.LESS_LESS:
        statements.skip_conflict(p)
    elif p.kind == t.EOF:
        p.complain(d.err_expected_external_declaration)
    else:
        declaration(p, syntax.IN_FILE, [], True)
    if p.token is first:
        p.advance()


def extra_semicolons(p: Parser, inside: str) -> None:
    begin = p.advance()
    while p.kind == t.SEMI and not p.token.starts_line:
        p.advance()
    p.report(begin, d.ext_extra_semi, int(bool(inside)), inside).remove(begin, p.previous)


def static_assertion(p: Parser) -> None:
    keyword = p.take()
    opening = p.token.loc
    if not p.accept(t.L_PAREN):
        p.complain(d.err_expected, shown(t.L_PAREN))
        p.skip_declaration()
        return
    test = expressions.constant(p)
    has_text = not failed(test) and p.kind != t.R_PAREN
    if failed(test) or (has_text and not p.expect(t.COMMA)):
        p.skip_declaration()
        return
    if has_text and p.kind != t.STRING:
        p.complain(d.err_expected_string_literal, 1)
        p.skip_declaration()
        return
    if not has_text and not p.is_cxx:
        p.complain(d.ext_c_static_assert_no_message).insert(p.token.loc, ', ""')
    text = expressions.string(p).text if has_text else None
    p.close(t.R_PAREN, opening)
    p.expect_semicolon(d.err_expected_semi_after_static_assert, keyword.text)
    assertions.check(p.s, test, text)


def declaration(
    p: Parser, context: int, leading: list[Attribute], needs_semicolon: bool
) -> st.Declaration:
    if p.is_cxx:
        return cxx_declarations.declaration(p, context, leading, needs_semicolon)
    result = st.Declaration(p.token.loc, p.token.loc, [])
    if p.kind == t.KW_STATIC_ASSERT:
        static_assertion(p)
        return result
    attributes.bracketed_attributes(p, leading)
    written = specifiers.specifiers(p, context)
    if leading:
        written.attributes = leading + written.attributes
    if p.kind == t.SEMI:
        tags.declare_nothing(p.s, written, None)
        if needs_semicolon:
            p.advance()
        return result
    declarator = declarators.declarator(p, written, context)
    if not declarator.name:
        p.skip_declaration()
    elif not (declarator.is_function and _function_definition(p, declarator)):
        _init_declarators(p, declarator, result.decls, needs_semicolon)
    result.end = p.previous
    return result


def _init_declarators(
    p: Parser, first: Declarator, decls: list[Decl], needs_semicolon: bool
) -> None:
    decls.append(_init_declarator(p, first, needs_semicolon))
    while p.kind == t.COMMA:
        comma = p.advance()
        if p.token.starts_line and needs_semicolon and not _may_start_declarator(p):
            p.report(comma, d.err_expected_semi_declaration).replace(comma, comma, ";")
            return
        leading: list[Attribute] = []
        attributes.gnu_attributes(p, leading)
        declarator = declarators.declarator(p, first.specifiers, first.context)
        declarator.attributes += leading
        if not declarator.is_invalid:
            decls.append(_init_declarator(p, declarator, needs_semicolon))
    message = d.err_expected_semi_declaration
    if first.context == syntax.IN_FILE:
        message = d.err_invalid_token_after_toplevel_declarator
    if needs_semicolon and not p.expect_semicolon(message):
        if not specifiers.starts_declaration(p, p.token):
            p.skip_declaration()


def _may_start_declarator(p: Parser) -> bool:
    if p.kind == t.IDENTIFIER:
        return p.peek().kind in _AFTER_NAME
    return p.kind in (t.CARET, t.ELLIPSIS, t.KW_ATTRIBUTE, t.L_PAREN, t.STAR)


def _init_declarator(p: Parser, declarator: Declarator, needs_semicolon: bool) -> Decl:
    s = p.s
    if p.kind == t.KW_ASM:
        inline_asm.asm_label(p)
    attributes.gnu_attributes(p, declarator.attributes)
    declared = type_building.type_of(s, declarator)
    decl: Decl
    if declarator.specifiers.storage == "typedef":
        decl = variables.declare_typedef(s, declarator, declared)
    elif declared.kind == ty.FUNCTION:
        decl = functions.declare(s, declarator, declared, False)
    else:
        decl = variables.declare_variable(s, declarator, declared)
    if not takes_equals_sign(p):
        if isinstance(decl, Variable):
            variables.leave_uninitialized(s, decl)
        return decl
    value = initializers.initializer(p)
    if failed(value):
        p.skip_to(t.COMMA, STOP_AT_SEMI | STOP_BEFORE, -1 if needs_semicolon else t.R_PAREN)
        if isinstance(decl, Variable):
            variables.abandon_initializer(decl, value)
    elif not isinstance(decl, Variable):
        p.report(decl.loc, d.err_illegal_initializer)
    else:
        if declarator.specifiers.word == "__auto_type":
            variables.deduce_type(s, decl, value)
        variables.initialize(s, decl, value)
    return decl


def takes_equals_sign(p: Parser) -> bool:
    kind = p.kind
    if kind > t.PIPE_EQUAL or not (kind >= t.EQUAL or t.LESS_EQUAL <= kind <= t.EXCLAIM_EQUAL):
        return False
    loc = p.advance()
    if kind != t.EQUAL:
        p.report(loc, d.err_invalid_token_after_declarator_suggest_equal, shown(kind)).replace(
            loc, loc, "="
        )
    return True


def _function_definition(p: Parser, declarator: Declarator) -> bool:
    """Whether what follows a function's declarator was dealt with as its body."""
    s, layer = p.s, declarator.layers[0]
    attributes.gnu_attributes(p, declarator.attributes)
    if p.kind in _AFTER_DECLARATOR:
        return False
    if declarator.context != syntax.IN_FILE:
        if p.kind != t.L_BRACE:
            return False
        p.complain(d.err_function_definition_not_allowed)
        p.skip_declaration()
        return True
    if layer.has_only_names:
        _old_style_parameters(p, layer)
    if p.kind != t.L_BRACE:
        if specifiers.starts_declaration(p, p.token):
            return False
        p.complain(d.err_expected_fn_body)
        p.skip_to(t.SEMI)
        return True
    if declarator.specifiers.storage == "typedef":
        p.complain(d.err_function_declared_typedef)
        declarator.specifiers.storage = ""
    function = functions.declare(s, declarator, type_building.type_of(s, declarator), True)
    if layer.has_only_names:
        p.report(function.loc, d.warn_non_prototype_changes_behavior, 1, 0, 0)
    functions.begin_definition(s, function)
    for constant in layer.constants:
        s.scope.names[constant.name] = constant
    functions.finish_body(s, statements.block_items(p, False))
    return True


def _old_style_parameters(p: Parser, layer: Layer) -> None:
    """The declarations between the `)` and the `{` of K&R C."""
    names = [parameter.name for parameter in layer.parameters]
    untyped = layer.parameters.copy()
    p.s.push_scope(PROTOTYPE_SCOPE)
    while specifiers.starts_declaration(p, p.token):
        written = specifiers.specifiers(p, syntax.IN_PARAMETERS)
        while True:
            parameter = variables.declare_parameter(
                p.s, declarators.declarator(p, written, syntax.IN_BLOCK)
            )
            if parameter.name in names:
                layer.parameters[names.index(parameter.name)] = parameter
            elif parameter.name:
                p.report(parameter.loc, d.err_no_matching_param, parameter)
            if not p.accept(t.COMMA):
                break
        if not p.expect_semicolon(d.err_expected_semi_declaration):
            p.skip_to(t.L_BRACE, STOP_AT_SEMI | STOP_BEFORE)
            p.accept(t.SEMI)
    p.s.pop_scope()
    for parameter in reversed(untyped):
        if parameter in layer.parameters:
            p.report(parameter.loc, d.ext_param_not_declared, parameter)

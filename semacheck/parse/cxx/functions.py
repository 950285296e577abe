"""What follows a function's declarator, and its body once that is due."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.parse import expressions, initializers
from semacheck.parse import statements as c_statements
from semacheck.parse.cursor import STOP_AT_SEMI, Parser
from semacheck.parse.cxx import extents, names, packs
from semacheck.parse.cxx.guards import Guard
from semacheck.sema import declarators as syntax
from semacheck.sema.cxx import bodies, classes, functions, initialization, scopes, sides, statements
from semacheck.sema.cxx.reading import doubt
from semacheck.sema.declarators import Declarator
from semacheck.tree import statements as st
from semacheck.tree.declarations import Function, Typedef, Unknown, details
from semacheck.tree.expressions import Expr, Node, failed
from semacheck.tree.templates import Run, Template
from semacheck.tree.types import Type

_BODY_STARTS: Final = (t.L_BRACE, t.COLON, t.KW_TRY)


def skip_body(p: Parser) -> Run:
    run = p.run()
    run.end = extents.past_body(p.tokens, run.start)
    if p.kind == t.L_BRACE:
        run.end = extents.past_bracket(p.tokens, run.start)
    p.seek(run.end)
    return run


def _build(p: Parser, declarator: Declarator, declared: Type) -> Function:
    function = functions.build(p.s, declarator, declared)
    cxx = details(function)
    if p.kind == t.EQUAL and p.peek().kind in (t.KW_DEFAULT, t.KW_DELETE, t.NUMBER):
        p.advance()
        cxx.words.add(p.take().text)
        functions.note_defaulted(function)
    cxx.has_body, cxx.is_outside = p.kind in _BODY_STARTS, declarator.scope is not None
    return function


def instance(p: Parser, declarator: Declarator, declared: Type) -> Function:
    function = _build(p, declarator, declared)
    if details(function).has_body:
        details(function).body_run, function.definition = skip_body(p), function
    return function


def declaration(p: Parser, declarator: Declarator, declared: Type, head: Template | None) -> bool:
    """Whether it had a body."""
    s = p.s
    function = _build(p, declarator, declared)
    cxx = details(function)
    is_friend = "friend" in cxx.words
    scope = declarator.scope or s.scope.declaring
    if is_friend and declarator.scope is None:
        scope = scopes.namespace_around(scope)
    is_special = declarator.template_arguments is not None or (head and not head.parameters)
    guided = scope.names.get(function.name) if cxx.is_constructor and scope.tag is None else None
    if head is not None and head.parameters:
        _attach(function, head, declarator)
    if isinstance(guided, Template):
        guided.guides.append(function)
    elif cxx.is_constructor and scope.tag is None and declarator.scope is None:
        s.report(function.loc, d.err_missing_type_specifier)
    elif is_friend and (cxx.is_outside or is_special or (cxx.is_dependent and not head)):
        scopes.place(s, function, scope)
    elif is_special and head is not None and not cxx.is_dependent:
        functions.specialise(s, function, scope, declarator.template_arguments)
    else:
        functions.declare(s, function, scope, is_friend)
        if function.is_kernel and not cxx.is_outside:
            sides.check_kernel(s, function, declarator.specifiers.word_loc)
    if not cxx.has_body:
        return False
    if declarator.context == syntax.IN_BLOCK:
        p.complain(d.err_function_definition_not_allowed)
    if cxx.template is not None:
        cxx.template.is_defined = True
    function.is_inline = function.is_inline or declarator.context == syntax.IN_RECORD
    run = skip_body(p)
    # If its head was not understood, the body's parameters are missing, and it is given up.
    if s.diags.dropped_errors == s.cxx.setting.dropped_before or s.cxx.setting.is_muted:
        bodies.define(s, function, run)
    return True


def _attach(function: Function, head: Template, declarator: Declarator) -> None:
    cxx = details(function)
    head.name, head.loc = function.name, function.loc
    if declarator.member_of is not None and (head.outer is not None or declarator.scope):
        outermost = head.outer or head
        outermost.name = function.name
        declarator.member_of.outside.append(outermost)
        cxx.has_this = True
        return
    head.pattern, cxx.template = function, head


def instantiate(p: Parser, declarator: Declarator, declared: Type, is_extern: bool) -> None:
    """`template void f<int>(int);`. With `extern`, another file has that instance."""
    s = p.s
    function = functions.build(s, declarator, declared)
    scope = declarator.scope or s.scope.declaring
    found = functions.find_instance(s, function, scope, declarator.template_arguments)
    if found is not None and is_extern:
        details(found).is_elsewhere = not found.is_inline
    elif found is not None:
        details(found).is_demanded, details(found).is_elsewhere = True, False
        bodies.want(s, found, function.loc)


def body(p: Parser, function: Function, run: Run) -> None:
    s = p.s
    statements.begin_body(s, function)
    is_tried = p.accept(t.KW_TRY)
    initial: list[Node] = []
    if p.kind == t.COLON:
        guard = Guard(p, False)
        while p.accept(t.COMMA if p.kind == t.COMMA else t.COLON):
            packs.add_expanded(p, lambda p: _member_initializer(p, function), initial)
        if p.kind != t.L_BRACE:
            p.complain(d.err_expected_either, "'{'", "','")
        is_tried = guard.end(True) or is_tried
    block = st.Compound(p.token.loc, p.token.loc, [])
    if is_tried:
        doubt(s, function.loc, "a part of a function's head was not understood")
    elif p.kind == t.L_BRACE:
        block = c_statements.block_items(p, False)
    block.statements = [*initial, *block.statements]
    statements.finish_body(s, block, run)


def _member_initializer(p: Parser, constructor: Function) -> Node:
    s, owner, cxx = p.s, constructor.owning_class, details(constructor)
    is_field = p.kind == t.IDENTIFIER and p.peek().kind in (t.L_PAREN, t.L_BRACE)
    path = owner.members.get(p.token.text) if owner is not None and is_field else None
    named = names.take(p)
    loc, values = named.name_loc, parenthesised_or_braced(p)
    made = st.Initialization(loc, p.previous, values or [])
    if values is None or owner is None or s.cxx.setting.in_pattern:
        return made
    field, target = None if path is None else path[-1], named.decl
    if field is None and isinstance(target, Typedef):
        field = next((f for f in owner.fields if f.type.base is target.type.base), None)
    if field is not None:
        value = initialization.direct(s, field.type, values, initialization.MEMBER, loc, p.previous)
        cxx.initializers[field] = value
    elif isinstance(target, Typedef) and target.type.base is owner.type:
        value = initialization.direct(s, owner.type, values, initialization.MEMBER, loc, p.previous)
        cxx.delegate = value
    else:
        if isinstance(target, (Unknown, Typedef, Template)) or classes.is_open(owner.type):
            doubt(s, loc, "a base class is not known")
        else:
            s.report(loc, d.err_mem_init_not_member_or_class, quoted(named.text))
        return made
    made.values = [value]
    return made


def parenthesised_or_braced(p: Parser) -> list[Expr] | None:
    """The values in `(...)`, or the one list that `{...}` is. None after an error."""
    opening = p.token.loc
    if p.kind == t.L_BRACE:
        listed = initializers.braced_list(p)
        return None if failed(listed) else [listed]
    if not p.accept(t.L_PAREN):
        p.complain(d.err_expected_either, "'('", "'{'")
        return None
    values = [] if p.kind == t.R_PAREN else expressions.expression_list(p)
    if values is None:
        p.skip_to(t.R_PAREN, STOP_AT_SEMI)
    return values if values is not None and p.close(t.R_PAREN, opening) else None

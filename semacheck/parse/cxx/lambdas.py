"""Lambdas. Each is an object of a class of its own, whose call operator may be a template."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import attributes, declarators, initializers
from semacheck.parse.cursor import STOP_AT_SEMI, Parser
from semacheck.parse.cxx import declarators as cxx_declarators
from semacheck.parse.cxx import extents, functions, templates
from semacheck.sema import declarators as syntax
from semacheck.sema import tags, type_building
from semacheck.sema.context import failure
from semacheck.sema.cxx import bodies, classes, names, scopes, sides, variables
from semacheck.sema.cxx import functions as sema_functions
from semacheck.sema.cxx.reading import doubt
from semacheck.sema.declarators import Declarator, Layer, Specifiers
from semacheck.tree import expressions as x
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, Variable, details
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import BLOCK_SCOPE, PROTOTYPE_SCOPE, TEMPLATE_SCOPE
from semacheck.tree.templates import Parameter, Template


def _captures(p: Parser, values: list[Expr]) -> dict[str, bool] | None:
    """Each captured name, with whether it is by reference. The default has the empty name."""
    s, opening = p.s, p.advance()
    found: dict[str, bool] = {}
    while p.kind != t.R_SQUARE:
        is_reference = p.accept(t.AMP)
        if p.accept(t.EQUAL) or (is_reference and p.kind in (t.COMMA, t.R_SQUARE)):
            found[""] = is_reference
        elif p.kind == t.STAR or p.kind == t.KW_THIS:
            p.accept(t.STAR)
            p.advance()
        elif p.kind == t.IDENTIFIER:
            name = p.take()
            found[name.text] = is_reference
            if p.kind in (t.EQUAL, t.L_PAREN, t.L_BRACE):
                values.append(
                    _init_capture(p, Variable(name.text, name.loc, tm.AUTO), is_reference)
                )
            elif (decl := scopes.find(s, name.text, name.loc)) is None:
                names.report_undeclared(s, name.text, name.loc, p.kind)
            else:
                decl.references += 1
            p.accept(t.ELLIPSIS)
        else:
            if p.kind == t.ELLIPSIS:
                doubt(s, p.token.loc, "a captured pack is outside the subset")
            p.complain(d.err_expected_capture)
            return None
        if p.kind != t.R_SQUARE and not p.accept(t.COMMA):
            p.complain(d.err_expected_comma_or_rsquare)
            return None
    p.close(t.R_SQUARE, opening)
    return found


def _init_capture(p: Parser, variable: Variable, is_reference: bool) -> Expr:
    s = p.s
    is_direct = not p.accept(t.EQUAL)
    given = functions.parenthesised_or_braced(p) if is_direct else [initializers.initializer(p)]
    variable.type = tm.AUTO.reference() if is_reference else tm.AUTO
    variable.owner, variable.references = None if s.body is None else s.body.function, 1
    variables.initialize(s, variable, given or [failure(variable.loc, variable.loc)], is_direct, 0)
    scopes.add(s, variable, s.scope)
    return variable.initializer or failure(variable.loc, variable.loc)


def _invent_parameters(p: Parser, template: Template) -> None:
    """One for each `auto` among the function's parameters."""
    tokens, index = p.tokens, p.position
    while tokens[index].kind == t.KW_ATTRIBUTE:
        index = extents.past_bracket(tokens, index + 1)
    end = extents.past_bracket(tokens, index) if tokens[index].kind == t.L_PAREN else index
    for place in range(index, end):
        if tokens[place].text == "auto" and tokens[place - 2].kind != t.KW_DECLTYPE:
            parameter = Parameter(f"auto#{place}", tokens[place].loc, tm.TAKES_TYPE)
            rest = tokens[place : extents.item_end(tokens, place)]
            parameter.is_pack = any(token.kind == t.ELLIPSIS for token in rest)
            templates.add_parameter(p, template, parameter)
            p.s.cxx.setting.in_pattern = True


def call_operator(p: Parser) -> Function:
    """From the parameters to the end of the body, which is not read yet."""
    s, loc = p.s, p.token.loc
    declarator = Declarator(Specifiers(loc), syntax.IN_BLOCK, loc)
    declarator.name = "operator()"
    declarator.specifiers.word, declarator.specifiers.named = "type-name", tm.AUTO
    attributes.any_attributes(p, declarator.attributes)
    layer = Layer(syntax.FUNCTION, loc)
    s.push_scope(PROTOTYPE_SCOPE)
    if p.kind == t.L_PAREN:
        declarators.parameter_list(p, layer)
    cxx_declarators.function_suffixes(p, layer)
    s.pop_scope()
    declarator.layers.append(layer)
    declarator.attributes += layer.trailing_attributes
    function = sema_functions.build(s, declarator, type_building.type_of(s, declarator))
    cxx = details(function)
    function.side, function.is_inline = sides.side_of(function, True), True
    cxx.is_lambda = cxx.has_this = True
    cxx.this_cvr = 0 if "mutable" in cxx.words else ty.CONST
    if p.kind == t.L_BRACE:
        cxx.body_run, function.definition = functions.skip_body(p), function
    return function


def expression(p: Parser) -> Expr:
    s, begin = p.s, p.token.loc
    outer, setting = s.scope, s.cxx.setting
    was_pattern = setting.in_pattern
    s.push_scope(BLOCK_SCOPE)
    values: list[Expr] = []
    captures = _captures(p, values)
    if captures is None:
        s.scope = outer
        p.skip_to(t.R_SQUARE, STOP_AT_SEMI)
        return failure(begin, p.previous)
    closure = classes.new_tag("class", "", begin, s.scope)
    closure.is_closure = closure.is_complete = closure.has_unknown_layout = True
    tags.locate(s, closure)
    template = templates.new_template(p, tm.FUNCTION, [])
    if p.kind == t.LESS:
        templates.head(p, template)
    else:
        s.push_scope(TEMPLATE_SCOPE)
    template.run = p.run()
    template.run.is_lambda = True
    _invent_parameters(p, template)
    function = call_operator(p)
    cxx, run = details(function), details(function).body_run
    function.loc, cxx.captures = begin, captures
    enclosing = None if s.body is None else s.body.function.cxx
    cxx.is_marked = cxx.is_marked or (enclosing is not None and enclosing.is_checked)
    scopes.add(s, function, scopes.class_scope(closure))
    function.access = ""
    if template.parameters:
        template.name, template.loc = function.name, begin
        template.pattern, template.is_defined, cxx.template = function, True, template
    if run is None:
        p.complain(d.err_expected_lambda_body)
    elif cxx.is_marked or not template.parameters:
        bodies.read(s, function, begin, False)
    s.scope, setting.in_pattern = outer, was_pattern or bool(setting.packs)
    if run is None or was_pattern:
        return failure(begin, p.previous) if run is None else x.Invalid(begin, p.previous, values)
    return x.Closure(closure.type, function, values, begin, p.previous)

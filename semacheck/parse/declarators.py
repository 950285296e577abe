"""Declarators: a name with the pointers, arrays and parameter lists around it."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.parse import attributes, expressions, specifiers
from semacheck.parse.cursor import MAX_NESTING, STOP_AT_SEMI, STOP_BEFORE, Parser, shown
from semacheck.parse.cxx import declarators as cxx_declarators
from semacheck.parse.cxx import extents
from semacheck.sema import declarators as syntax
from semacheck.sema import type_building, variables
from semacheck.sema.cxx.reading import doubt
from semacheck.sema.declarators import Declarator, Layer, Specifiers
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute, EnumConstant, Variable
from semacheck.tree.expressions import failed
from semacheck.tree.scopes import PROTOTYPE_SCOPE
from semacheck.tree.templates import AUTO
from semacheck.tree.types import Type

_CXX_MARKS: Final = {
    t.STAR: syntax.POINTER,
    t.AMP: syntax.REFERENCE,
    t.AMP_AMP: syntax.RVALUE_REFERENCE,
}


def type_name(p: Parser) -> Type:
    written = specifiers.specifiers(p, syntax.IN_TYPE_NAME)
    abstract = declarator(p, written, syntax.IN_TYPE_NAME)
    named = type_building.type_of(p.s, abstract)
    return ty.UNKNOWN if abstract.is_invalid else named


def declarator(p: Parser, written: Specifiers, context: int) -> Declarator:
    result = Declarator(written, context, p.token.loc)
    _pointers_and_rest(p, result)
    return result


def fill(p: Parser, result: Declarator) -> None:
    _pointers_and_rest(p, result)


def pointers_only(p: Parser, written: Specifiers) -> Declarator:
    """After `new` or `operator`, where brackets are no part of the type."""
    result = Declarator(written, syntax.IN_TYPE_NAME, p.token.loc)
    while (layer := _pointer_layer(p)) is not None:
        result.layers.insert(0, layer)
    return result


def _pointer_layer(p: Parser) -> Layer | None:
    if p.kind in _CXX_MARKS if p.is_cxx else p.kind == t.STAR or p.kind == t.CARET:
        layer = Layer(_CXX_MARKS.get(p.kind, syntax.BLOCK_POINTER), p.advance())
    elif p.is_cxx and (after := extents.past_member_pointer(p.tokens, p.position)):
        layer = _unsupported_layer(p, p.token.loc, "a pointer to a member")
        p.seek(after)
    else:
        return None
    _qualifiers(p, layer)
    while p.is_cxx and (attributes.is_at_bracketed(p) or p.token.text == "_Atomic"):
        attributes.bracketed_attributes(p, [])
        if p.token.text == "_Atomic":
            layer = _unsupported_layer(p, p.advance(), "'_Atomic'")
        _qualifiers(p, layer)
    return layer


def _unsupported_layer(p: Parser, loc: int, what: str) -> Layer:
    doubt(p.s, loc, f"{what} is outside the subset")
    return Layer(syntax.UNSUPPORTED, loc)


def _needs_name(result: Declarator) -> bool:
    return result.context <= syntax.IN_BLOCK or result.context == syntax.IN_RECORD


def _pointers_and_rest(p: Parser, result: Declarator) -> None:
    layer = _pointer_layer(p)
    if layer is None:
        _direct(p, result)
        return
    result.end = p.previous
    p.descend()
    _pointers_and_rest(p, result)
    p.depth -= 1
    result.layers.append(layer)


def _qualifiers(p: Parser, layer: Layer) -> None:
    while t.KW_CONST <= p.kind <= t.KW_ATTRIBUTE:
        if p.kind <= t.KW_RESTRICT:
            layer.cvr = specifiers.with_qualifier(p, layer.cvr)
        elif p.kind == t.KW_ATTRIBUTE:
            attributes.gnu_attributes(p, layer.attributes)
        elif p.kind == t.KW_NULLABILITY:
            p.advance()
        else:
            layer.attributes.append(attributes.keyword_attribute(p))


def _direct(p: Parser, result: Declarator) -> None:
    result.loc = p.token.loc
    if p.is_cxx and cxx_declarators.declared_name(p, result):
        pass
    elif (
        p.is_cxx
        and p.kind == t.L_SQUARE
        and result.specifiers.named is AUTO
        and _needs_name(result)
    ):
        result.bound_names = cxx_declarators.binding_names(p)
        return
    elif p.kind == t.IDENTIFIER and result.context < syntax.IN_TYPE_NAME:
        result.name = p.token.text
        result.end = p.advance()
    elif p.kind == t.IDENTIFIER and result.is_grouped:
        loc = p.advance()
        p.report(loc, d.err_unexpected_unqualified_id).remove(loc, loc)
    elif p.kind == t.L_PAREN and _is_grouping(p, result):
        opening = p.advance()
        result.is_grouped = True
        p.descend()
        attributes.gnu_attributes(p, result.attributes)
        p.accept(t.KW_NULLABILITY)  # A calling convention.
        _pointers_and_rest(p, result)
        p.depth -= 1
        p.close(t.R_PAREN, opening)
        result.end = p.previous
    elif _needs_name(result):
        if p.kind == t.L_SQUARE and _misplaced_brackets(p, result):
            return
        if result.context == syntax.IN_RECORD:
            written = result.specifiers
            p.complain(d.err_expected_member_name_or_semi).span(written.begin, written.end)
        elif p.is_cxx:
            p.complain(d.err_expected_unqualified_id, 1)
        else:
            p.complain(d.err_expected_either, shown(t.IDENTIFIER), shown(t.L_PAREN))
        result.is_invalid = True
    while p.kind == t.L_PAREN or p.kind == t.L_SQUARE:
        if p.kind == t.L_PAREN:
            if p.is_cxx and not cxx_declarators.starts_parameters(p, result):
                break
            _function(p, result)
        elif attributes.is_at_bracketed(p):
            attributes.bracketed_attributes(p, result.attributes)
        else:
            _array(p, result)
        result.end = p.previous
        if len(result.layers) > MAX_NESTING:
            raise p.s.diags.limit_exceeded(p.previous, "nesting", MAX_NESTING)


def _is_grouping(p: Parser, result: Declarator) -> bool:
    """Whether the current `(` groups a declarator, and does not start a parameter list."""
    if _needs_name(result):
        return True
    following = p.peek()
    if following.kind == t.KW_NULLABILITY:
        return True
    if p.is_cxx and extents.past_member_pointer(p.tokens, p.position + 1):
        return True
    return following.kind != t.R_PAREN and not specifiers.starts_declaration(p, following)


def _misplaced_brackets(p: Parser, result: Declarator) -> bool:
    """`int [4] name`."""
    brackets = Declarator(result.specifiers, result.context, p.token.loc)
    while p.kind == t.L_SQUARE:
        _array(p, brackets)
    end = p.previous
    if p.kind != t.IDENTIFIER:
        loc = brackets.loc if p.kind == t.SEMI else p.token.loc
        if p.is_cxx:
            p.report(loc, d.err_expected_unqualified_id, 1)
        else:
            p.report(loc, d.err_expected_either, shown(t.IDENTIFIER), shown(t.L_PAREN))
        result.is_invalid = True
        return True
    _direct(p, result)
    result.layers += brackets.layers
    loc = p.s.after(result.end) or result.end
    p.report(loc, d.err_brackets_go_after_unqualified_id, p.is_cxx).span(brackets.loc, end)
    return True


def _array(p: Parser, result: Declarator) -> None:
    opening, open_size = p.open_bracket(True)
    layer = Layer(syntax.ARRAY, opening)
    layer.open_size = open_size
    is_static = p.token.text == "static" and p.accept(t.KW_STORAGE)
    _qualifiers(p, layer)
    if not is_static and p.token.text == "static":
        p.advance()
    if p.kind == t.STAR and p.peek().kind == t.R_SQUARE:
        p.report(p.advance(), d.err_opencl_vla)
    elif p.kind != t.R_SQUARE:
        p.descend()
        layer.size = expressions.assignment(p)
        p.depth -= 1
        if failed(layer.size):
            result.is_invalid = True
            p.skip_to(t.R_SQUARE, STOP_AT_SEMI)
            return
    p.close(t.R_SQUARE, layer.loc)
    result.layers.append(layer)


def _function(p: Parser, result: Declarator) -> None:
    layer = Layer(syntax.FUNCTION, p.token.loc)
    p.descend()
    outer = p.s.scope
    p.s.push_scope(PROTOTYPE_SCOPE)
    parameter_list(p, layer)
    if p.is_cxx:
        cxx_declarators.function_suffixes(p, layer)
        result.attributes += layer.trailing_attributes
    layer.constants = [decl for decl in p.s.scope.names.values() if isinstance(decl, EnumConstant)]
    p.s.scope = outer
    p.depth -= 1
    result.layers.append(layer)


def parameter_list(p: Parser, layer: Layer) -> None:
    opening = p.advance()
    is_name = not p.is_cxx and p.kind == t.IDENTIFIER and not specifiers.starts_type(p, p.token)
    if is_name and p.peek().kind in (t.COMMA, t.R_PAREN):
        _parameter_names(p, layer)
    elif p.kind != t.R_PAREN:
        _parameters(p, layer)
    p.close(t.R_PAREN, opening)


def _parameter_names(p: Parser, layer: Layer) -> None:
    """The list of K&R C, which has no types."""
    while not layer.parameters or p.accept(t.COMMA):
        if p.kind != t.IDENTIFIER:
            p.complain(d.err_expected, shown(t.IDENTIFIER))
            p.skip_to(t.R_PAREN, STOP_AT_SEMI | STOP_BEFORE)
            layer.parameters.clear()
            return
        if specifiers.starts_type(p, p.token):
            p.complain(d.err_unexpected_typedef_ident, quoted(p.token.text))
        name = p.take()
        parameter = Variable(name.text, name.loc, ty.INT.qualified(0, ty.PRIVATE))
        parameter.is_parameter = True
        layer.parameters.append(parameter)
    layer.has_only_names = True


def _parameters(p: Parser, layer: Layer) -> None:
    while True:
        if p.kind == t.ELLIPSIS:
            layer.is_variadic = True
            loc = p.advance()
            if not layer.parameters and not p.is_cxx:
                p.report(loc, d.err_ellipsis_first_param)
            return
        if p.is_cxx:
            cxx_declarators.add_parameter(p, layer)
        else:
            _parameter(p, layer)
        if p.kind == t.ELLIPSIS:
            if not p.is_cxx:
                p.complain(d.err_missing_comma_before_ellipsis).insert(p.token.loc, ", ")
        elif not p.accept(t.COMMA):
            return


def parameter_declarator(p: Parser) -> Declarator | None:
    leading: list[Attribute] = []
    attributes.bracketed_attributes(p, leading)
    written = specifiers.specifiers(p, syntax.IN_PARAMETERS)
    written.attributes += leading
    parameter = declarator(p, written, syntax.IN_PARAMETERS)
    attributes.gnu_attributes(p, parameter.attributes)
    if not written.end and not parameter.name and not parameter.layers:
        p.report(written.begin, d.err_missing_param)
        return None
    if not parameter.name and p.token.name is not None and p.kind != t.IDENTIFIER:
        p.complain(d.err_keyword_as_parameter, p.token.text)
        p.advance()
    return parameter


def _parameter(p: Parser, layer: Layer) -> None:
    parameter = parameter_declarator(p)
    if parameter is None:
        return
    layer.parameters.append(variables.declare_parameter(p.s, parameter))
    if p.kind == t.EQUAL:
        loc = p.advance()
        default = expressions.assignment(p)
        if failed(default):
            p.skip_to(t.COMMA, STOP_AT_SEMI | STOP_BEFORE, t.R_PAREN)
        else:
            p.report(loc, d.err_param_default_argument).about(default)

"""What C++ adds to specifiers and declarators."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import attributes, declarators, specifiers
from semacheck.parse.cursor import Parser
from semacheck.parse.cxx import extents, names, packs, templates
from semacheck.parse.cxx.named import Named
from semacheck.sema import declarators as syntax
from semacheck.sema import variables
from semacheck.sema.declarators import Declarator, Layer, Specifiers
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Tag, Typedef, Unknown, Variable
from semacheck.tree.scopes import CLASS_SCOPE, TEMPLATE_SCOPE, Scope
from semacheck.tree.templates import Application, Pack, Template

_NAME_STARTS: Final = (t.IDENTIFIER, t.COLON_COLON, t.KW_OPERATOR, t.TILDE)


def add_name(p: Parser, found: Specifiers, context: int) -> bool:
    """A type's name. Any other is the declared name, or a fault."""
    if p.kind == t.KW_OPERATOR:
        return False
    named = names.current(p)
    if context != syntax.IN_TYPE_NAME and context != syntax.IN_PARAMETERS:
        is_special = named.text.startswith(("~", "operator ")) and named.is_qualified
        if is_special or names.is_constructor(p, named):
            return False
    if isinstance(named.decl, Template) and named.decl.kind == tm.CONCEPT:
        names.take(p)  # The constraint on an `auto`.
        return True
    if not named.is_type and not isinstance(named.decl, Unknown):
        is_plain = not named.is_qualified and named.arguments is None
        if is_plain:
            return specifiers.recover_name(p, found, context)
    found.typedef = named.decl if isinstance(named.decl, Typedef) else None
    specifiers.set_type(p, found, "type-name", named.loc, names.type_of(p, names.take(p)))
    return True


def add_auto(p: Parser, found: Specifiers, context: int) -> None:
    """In a generic lambda's parameters, `auto` is a template parameter named for its place."""
    if t.KW_TYPE_WORD <= p.peek().kind <= t.KW_LONG and not found.has_type:
        p.advance()  # The storage class of old.
        return
    invented = p.s.find(f"auto#{p.position}") if context == syntax.IN_PARAMETERS else None
    if isinstance(invented, Pack):
        invented = names.pack_item(p, invented)
    is_template_parameter = p.s.scope.kind == TEMPLATE_SCOPE
    stands_for = tm.AUTO if context != syntax.IN_PARAMETERS or is_template_parameter else ty.UNKNOWN
    specifiers.set_type(
        p, found, "type-name", p.advance(), invented.type if invented else stands_for
    )


def declared_name(p: Parser, result: Declarator) -> bool:
    """The name of a declarator, if there is one."""
    if p.kind == t.ELLIPSIS and result.context == syntax.IN_PARAMETERS:
        result.is_pack = p.peek().kind == t.IDENTIFIER or bool(p.s.cxx.setting.packs)
        result.is_pack = result.is_pack or p.s.scope.kind == TEMPLATE_SCOPE
        if result.is_pack:
            result.loc = p.advance() and p.token.loc
    if p.kind not in _NAME_STARTS or result.context >= syntax.IN_TYPE_NAME:
        return False
    token = p.token
    if isinstance(token, Named):
        named = names.take(p)
    elif p.kind == t.IDENTIFIER and p.peek().kind not in (t.COLON_COLON, t.LESS):
        result.name, result.end = token.text, p.advance()
        owner = p.s.scope.declaring.tag
        if owner is not None and owner.name == token.text and not result.specifiers.has_type:
            result.is_constructor, result.specifiers.word = True, "void"  # In parentheses.
        return True
    else:
        named = names.read(p, False)
    result.name, result.loc, result.end = named.text, named.name_loc, named.end
    result.template, result.template_arguments = named.template, named.arguments
    result.arguments_run = named.arguments_run
    if named.converts_to is not None:
        result.is_conversion = True
        result.specifiers.word, result.specifiers.named = "type-name", named.converts_to
    elif not result.specifiers.has_type and (named.text[:1] == "~" or p.kind == t.L_PAREN):
        result.is_constructor = named.text[:1] != "~"
        result.specifiers.word = "void"
    if named.is_qualified:
        _enter_qualifier(p, result, named)
    return True


def _enter_qualifier(p: Parser, result: Declarator, named: Named) -> None:
    """The rest of the declaration sees the members of the class or namespace that has the name."""
    s, scope = p.s, named.qualifier
    if scope is None:
        scope = Scope(CLASS_SCOPE, s.scope.declaring)
        scope.is_open = True
        shape = named.qualifier_type.base.pattern
        result.member_of = shape.template if isinstance(shape, Application) else None
        pattern = None if result.member_of is None else result.member_of.pattern
        if isinstance(pattern, Tag) and result.member_of is not None:
            scope.parent, scope.is_open = pattern.scope, bool(result.member_of.partials)
    result.scope = scope
    if "friend" in result.specifiers.words:  # It also sees the class that it stands in.
        s.push_scope(TEMPLATE_SCOPE).names = {} if scope.tag is None else scope.names.copy()
        return
    inner = Scope(TEMPLATE_SCOPE, scope)
    outer: Scope | None = s.scope
    while outer is not None and outer.kind == TEMPLATE_SCOPE:
        inner.names = outer.names | inner.names
        outer = outer.parent
    s.scope = inner


def starts_parameters(p: Parser, result: Declarator) -> bool:
    """Whether the `(` after a declared name starts parameters, and not an initialiser."""
    if result.context not in (syntax.IN_FILE, syntax.IN_BLOCK) or not result.name:
        return True
    if result.is_constructor or p.peek().kind in (t.R_PAREN, t.ELLIPSIS, t.KW_STORAGE):
        return True
    mark = p.mark()
    after = p.tokens[extents.past_bracket(p.tokens, mark[0])].kind
    if after not in (t.SEMI, t.COMMA) and result.context == syntax.IN_FILE:
        return True
    p.advance()
    first = names.current(p) if p.kind == t.IDENTIFIER else p.token
    is_parameter = names.may_be_parameters(p)
    if not is_parameter and isinstance(first, Named) and result.context == syntax.IN_FILE:
        is_parameter = first.decl is None or isinstance(first.decl, Unknown)
    p.rewind(mark)
    return is_parameter


def add_parameter(p: Parser, layer: Layer) -> None:
    s = p.s
    expansion = packs.Expansion(p)
    declarator = declarators.parameter_declarator(p)
    if declarator is None:
        return
    parameter = variables.declare_parameter(s, declarator)
    if not declarator.is_pack:
        layer.parameters.append(parameter)
        if p.accept(t.EQUAL):
            parameter.default = p.run()
            p.seek(extents.item_end(p.tokens, p.position))
        return

    def one_item(p: Parser) -> Variable:
        s.scope.names.pop(parameter.name, None)
        return variables.declare_parameter(s, declarators.parameter_declarator(p) or declarator)

    items = expansion.expand(one_item)
    parameter.is_pack = items is None
    layer.parameters += [parameter] if items is None else items
    listed: list[Decl] | None = None if items is None else [*items]
    layer.packs.append(Pack(parameter.name, parameter.loc, listed, Unknown(parameter.name, 0, "")))
    if parameter.name:
        s.scope.names[parameter.name] = layer.packs[-1]


def function_suffixes(p: Parser, layer: Layer) -> None:
    """All that may follow the `)` of a parameter list."""
    layer.scope = p.s.scope
    while True:
        kind, text = p.kind, p.token.text
        if t.KW_CONST <= kind <= t.KW_RESTRICT:
            layer.cvr = specifiers.with_qualifier(p, layer.cvr) & (ty.CONST | ty.VOLATILE)
        elif kind in (t.AMP, t.AMP_AMP, t.KW_SPECIFIER) or text in ("override", "final"):
            layer.words.add("virtual" if p.take().kind == t.IDENTIFIER else text)
        elif kind == t.KW_NOEXCEPT or kind == t.KW_THROW:
            p.advance()
            if p.kind == t.L_PAREN:
                p.seek(extents.past_bracket(p.tokens, p.position))
        elif kind == t.KW_ATTRIBUTE or attributes.is_at_bracketed(p):
            attributes.any_attributes(p, layer.trailing_attributes)
        elif text == "__declspec":
            p.seek(extents.past_bracket(p.tokens, p.position + 1))
        elif p.accept(t.ARROW):
            layer.result = declarators.type_name(p)
        elif p.accept(t.KW_REQUIRES):
            layer.requirement = templates.skip_constraint(p)
            layer.words.add("constrained")
        else:
            return


def binding_names(p: Parser) -> list[tuple[str, int]]:
    """`[a, b]`."""
    opening = p.advance()
    found: list[tuple[str, int]] = []
    while p.kind == t.IDENTIFIER:
        found.append((p.token.text, p.advance()))
        p.accept(t.COMMA)
    if not found:
        p.complain(d.err_expected, "identifier")
    p.close(t.R_SQUARE, opening)
    return found

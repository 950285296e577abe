"""Names, with their qualifiers and template arguments.

How to go on depends on what a name stands for. So a whole name is read and looked up once, and
then takes the place of its tokens as one token.
"""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import attributes, declarators, expressions, specifiers
from semacheck.parse.cursor import Parser
from semacheck.parse.cxx import extents, templates
from semacheck.parse.cxx.named import Named
from semacheck.sema import declarators as syntax
from semacheck.sema import type_building
from semacheck.sema.cxx import instances, names, scopes, traits, variables
from semacheck.sema.cxx.reading import doubt
from semacheck.tree import expressions as x
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Namespace, Typedef, Unknown
from semacheck.tree.printing import spell
from semacheck.tree.scopes import Scope
from semacheck.tree.templates import Application, Pack, Template
from semacheck.tree.types import Type

STARTS: Final = (t.IDENTIFIER, t.COLON_COLON, t.KW_TYPENAME, t.KW_DECLTYPE, t.KW_OPERATOR)
_MARKS: Final = (t.STAR, t.AMP, t.AMP_AMP, t.KW_CONST, t.KW_VOLATILE, t.KW_RESTRICT)
_AFTER_DECLARED: Final = (t.EQUAL, t.SEMI, t.COMMA, t.L_SQUARE, t.COLON, t.L_BRACE)
_AFTER_ABSTRACT: Final = (t.R_PAREN, t.GREATER, t.GREATER_GREATER, t.COMMA, t.ELLIPSIS)


def current(p: Parser) -> Named:
    """The name that starts here. `take` moves past it."""
    token = p.token
    if isinstance(token, Named):
        return token
    named = read(p, True)
    p.insert(named)
    return named


def take(p: Parser) -> Named:
    named = current(p)
    p.advance()
    p.previous = named.end
    return named


def read(p: Parser, applies_last: bool) -> Named:
    """A declarator's name has `applies_last` off: its template arguments instantiate nothing."""
    named = Named(p.token, p.position)
    named.says_type = p.accept(t.KW_TYPENAME)
    if p.accept(t.COLON_COLON):
        named.is_qualified, named.qualifier, named.written = True, p.s.file_scope, "::"
    p.descend()
    while _component(p, named, applies_last) and p.kind == t.COLON_COLON:
        if p.peek().kind == t.STAR:
            doubt(p.s, p.token.loc, "a pointer to a member is outside the subset")
            break
        _enter(p, named)
        p.advance()
    p.depth -= 1
    named.end = p.previous
    return named


def _component(p: Parser, named: Named, applies_last: bool) -> bool:
    s = p.s
    says_template = named.is_qualified and p.accept(t.KW_TEMPLATE)
    loc = named.name_loc = p.token.loc
    named.template = named.arguments = None
    if p.kind == t.KW_DECLTYPE or (
        p.token.text in traits.TRANSFORMS and p.peek().kind == t.L_PAREN
    ):
        named.text, named.decl = "decltype", Typedef("", loc, _computed_type(p))
        return True
    if p.kind == t.IDENTIFIER:
        named.text = p.take().text
    elif p.kind == t.KW_OPERATOR or (p.kind == t.TILDE and p.peek().kind == t.IDENTIFIER):
        special_name(p, named)
    else:
        p.complain(d.err_expected_unqualified_id, 1)
        named.decl = Unknown("", loc, "")
        return False
    text = named.text
    named.written += text
    if not named.is_qualified:
        decl = scopes.find(s, text, loc, p.kind == t.COLON_COLON)
    elif named.qualifier is None:
        decl = Unknown(text, loc, named.decl.reason if isinstance(named.decl, Unknown) else "")
    else:
        decl = scopes.find_in(s, named.qualifier, text, loc)
        hidden = (named.qualifier.tags or {}).get(text) if p.kind == t.COLON_COLON else None
        decl = (
            decl if hidden is None or isinstance(decl, Typedef) else Typedef(text, loc, hidden.type)
        )
    named.decl = pack_item(p, decl) if isinstance(decl, Pack) else decl
    if p.kind == t.LESS and (says_template or _takes_arguments(p, named)):
        _apply_arguments(p, named, applies_last)
    return True


def pack_item(p: Parser, pack: Pack) -> Decl:
    if pack.items is not None and pack.index >= 0:
        return pack.items[pack.index]
    p.s.cxx.setting.packs.append(pack)
    p.s.cxx.setting.in_pattern = True  # Until the `...` has been met, and it is all read again.
    return pack.unexpanded


def _template_of(named: Named) -> Template | None:
    decl = named.decl
    if isinstance(decl, Template):
        return decl
    if not isinstance(decl, Typedef) or decl.owning_class is None:
        return None
    own = decl.owning_class  # Inside a class template, its own name is still the template's.
    return own.template if own.name == named.text else None


def _takes_arguments(p: Parser, named: Named) -> bool:
    functions = scopes.functions_of(named.decl)
    has_template = any(f.cxx is not None and f.cxx.template is not None for f in functions)
    if has_template or _template_of(named) is not None:
        return True
    if named.decl is not None and not isinstance(named.decl, Unknown) and not functions:
        return False
    after = extents.past_angles(p.tokens, p.position)
    return after > 0 and (not functions or p.tokens[after].kind == t.L_PAREN)


def _apply_arguments(p: Parser, named: Named, applies_last: bool) -> None:
    s, loc = p.s, named.name_loc
    if isinstance(named.decl, Unknown) and named.decl.reason:
        doubt(s, loc, named.decl.reason)
    named.arguments_run = p.run()
    given = named.arguments = templates.arguments(p)
    template = named.template = _template_of(named)
    if given is None:
        named.decl = Unknown(named.text, loc, "")
        return
    named.written += tm.listed(given, True)
    is_applied = applies_last or p.kind == t.COLON_COLON
    if template is not None and template.kind != tm.CONCEPT and is_applied:
        named.decl = instances.apply(s, template, given, loc)


def _enter(p: Parser, named: Named) -> None:
    """Go on inside what the name so far stands for."""
    s, decl, loc = p.s, named.decl, named.name_loc
    scope: Scope | None = None
    named.qualifier_type = ty.UNKNOWN if decl is None else decl.type
    named.qualifier_text = named.text if isinstance(decl, Typedef) else ""
    if isinstance(decl, Namespace):
        scope = decl.scope
    elif decl is None:
        report_missing(p, named, False)
    elif isinstance(decl, Template):
        s.report(loc, d.err_template_missing_args, decl.kind, decl)
    elif isinstance(decl, Unknown) or decl.type.is_dependent:
        names.note_unknown(s, decl, loc)
    elif isinstance(decl, Typedef) and decl.type.tag is not None:
        decl.references += 1
        if decl.home is None and decl.name == named.written:  # A template's parameter.
            named.written = spell(decl.type)
        instances.complete(s, decl.type, loc)
        scope = decl.type.tag.scope
    else:
        s.report(loc, d.err_expected_class_or_namespace, decl, 1)
    named.is_qualified, named.qualifier = True, scope
    named.written += "::"


def report_missing(p: Parser, named: Named, as_type: bool) -> None:
    s, text, loc = p.s, quoted(named.text), named.name_loc
    if named.qualifier is None and as_type and named.arguments is not None:
        s.report(loc, d.err_no_template, text)
    elif named.qualifier is None:
        names.report_undeclared(s, named.text, loc, p.kind)
    elif as_type:
        message = d.err_typename_nested_not_found
        message = message if named.arguments is None else d.err_no_member_template
        s.report(loc, message, text, names.describe_scope(s, named.qualifier))
    else:
        names.report_no_member(s, named.qualifier, named.text, loc)


def special_name(p: Parser, named: Named) -> None:
    """That of an operator, a conversion or a destructor."""
    if p.take().kind == t.TILDE:
        named.text = f"~{p.take().text}"
        if p.kind == t.LESS:
            templates.arguments(p)
    elif p.kind == t.KW_NEW or p.kind == t.KW_DELETE:
        named.text = f"operator {p.take().text}"
        if p.kind == t.L_SQUARE and p.peek().kind == t.R_SQUARE:
            named.text += p.take().text + p.take().text
    elif p.kind == t.L_PAREN or p.kind == t.L_SQUARE or p.kind == t.STRING:
        first = p.take()
        is_pair = p.token.name is not None if first.kind == t.STRING else p.kind == first.kind + 1
        named.text = f"operator{first.text}{p.take().text if is_pair else ''}"
    elif p.kind in t.SPELLINGS and p.kind != t.COLON_COLON:
        named.text = f"operator{t.SPELLINGS[p.take().kind]}"
        if (named.text, p.kind) in (("operator<=", t.GREATER), ("operator->", t.STAR)):
            named.text += p.take().text
            p.s.cxx.has_unread_operators = True  # `<=>` stands for the other comparisons too.
    else:
        written = specifiers.specifiers(p, syntax.IN_TYPE_NAME)
        result = type_building.type_of(p.s, declarators.pointers_only(p, written))
        named.text, named.converts_to = f"operator {spell(result.canonical)}", result


def _computed_type(p: Parser) -> Type:
    s, keyword = p.s, p.take()
    opening = p.token.loc
    if not p.expect(t.L_PAREN, d.err_expected_lparen_after, keyword.text):
        return ty.UNKNOWN
    s.unevaluated += 1
    if keyword.kind != t.KW_DECLTYPE:
        given = declarators.type_name(p)
        result = (
            ty.UNKNOWN if given.is_dependent else traits.TRANSFORMS[keyword.text](given.canonical)
        )
    elif p.token.text == "auto" and p.peek().kind == t.R_PAREN:
        p.advance()
        result = tm.DECLTYPE_AUTO
    else:
        value = expressions.expression(p)
        result = ty.UNKNOWN if isinstance(value, x.Invalid) else variables.declared_type(value)
    s.unevaluated -= 1
    p.close(t.R_PAREN, opening)
    return result


def type_of(p: Parser, named: Named) -> Type:
    """The type that a name stands for, as it was written."""
    decl = named.decl
    if isinstance(decl, Template) and named.arguments is None:
        shape = Application(decl, 0, [])
        shape.is_to_deduce = True
        return tm.dependent_type(decl.name, shape)
    if not isinstance(decl, Typedef) or decl.type is ty.UNKNOWN:
        if decl is None or not isinstance(decl, (Unknown, Typedef)):
            named.decl = None
            report_missing(p, named, True)
        else:
            names.note_unknown(p.s, decl, named.name_loc)
        return ty.UNKNOWN
    decl.references += 1
    declared = decl.type
    if declared.is_dependent or not decl.name or (decl.home is None and named.template is None):
        return declared
    if named.written == declared.stem.alias or named.written == spell(declared):
        return declared
    is_alias = declared.stem.alias == decl.name
    if is_alias and declared.stem.aliased is not None:
        return declared.stem.aliased.named(named.written, declared.alignment)
    written = declared.named(named.written)
    written.is_own_name = declared.tag is not None and declared.tag.name == named.text
    return written


def follows_like_type(p: Parser) -> bool:
    """Whether the tokens after an unknown name make sense only if that is a type."""
    distance = 1
    while p.peek(distance).kind in _MARKS:
        distance += 1
    following = p.peek(distance).kind
    if distance == 1:
        return following == t.IDENTIFIER or t.KW_TYPE_WORD <= following <= t.KW_SPECIFIER
    if following == t.IDENTIFIER:
        is_nested = p.open_parens > 0 and p.peek(distance + 1).kind not in (t.EQUAL, t.COLON)
        return p.peek(distance + 1).kind in _AFTER_DECLARED and not is_nested and p.angle_level < 0
    return following in _AFTER_ABSTRACT


def is_before_name(p: Parser) -> bool:
    """Except at a statement's start, clang takes any name for a type if another follows it."""
    return p.kind == t.IDENTIFIER and p.peek().kind == t.IDENTIFIER


def starts_type(p: Parser, token: Token) -> bool:
    """`token` is the current one or the next."""
    if token.kind not in STARTS or token.kind == t.KW_OPERATOR:
        return t.KW_TYPE_WORD <= token.kind <= t.KW_ATTRIBUTE
    if token is not p.token:
        mark = p.mark()
        p.advance()
        is_type = starts_type(p, p.token)
        p.rewind(mark)
        return is_type
    if token.kind == t.COLON_COLON and p.peek().kind in (t.KW_NEW, t.KW_DELETE):
        return False
    named = current(p)
    is_concept = isinstance(named.decl, Template) and named.decl.kind == tm.CONCEPT
    if is_concept:
        return p.peek().text == "auto"
    return named.is_type or (isinstance(named.decl, Unknown) and follows_like_type(p))


def starts_type_id(p: Parser) -> bool:
    """Like `starts_type`, but `T(x)` and `T{x}` are expressions."""
    if not starts_type(p, p.token):
        return False
    if t.KW_STRUCT <= p.kind <= t.KW_ATTRIBUTE or p.peek().kind not in (t.L_PAREN, t.L_BRACE):
        return True
    is_marked = p.peek(2).kind == t.KW_NULLABILITY
    if is_marked or extents.past_member_pointer(p.tokens, p.index_of(2)):
        return p.peek().kind == t.L_PAREN
    if p.peek().kind == t.L_BRACE or p.peek(2).kind not in (t.STAR, t.AMP, t.AMP_AMP):
        return False
    distance = 3
    while p.peek(distance).kind in _MARKS:
        if p.peek(distance).kind >= t.KW_CONST:
            return True
        distance += 1
    distance += p.peek(distance).kind == t.IDENTIFIER
    after, following = p.peek(distance).kind, p.peek(distance + 1).kind
    if after == t.L_SQUARE:
        closing = extents.past_bracket(p.tokens, p.index_of(distance))
        return [one.kind for one in p.tokens[closing : closing + 2]] == [t.R_PAREN, t.L_PAREN]
    return after == t.R_PAREN and following in (t.L_PAREN, t.L_SQUARE, t.EQUAL)


def may_be_parameters(p: Parser) -> bool:
    """After a `(`. In `(T(x))` and `(T())`, what can be read as parameters is."""
    while p.kind != t.R_PAREN and p.kind != t.ELLIPSIS:
        if starts_type_id(p) or attributes.is_at_bracketed(p):
            return True
        if not starts_type(p, p.token) or p.peek().kind != t.L_PAREN:
            return False
        closing = extents.past_bracket(p.tokens, p.index_of(1))
        is_name = p.peek(2).kind == t.IDENTIFIER and p.peek(3).kind == t.R_PAREN
        p.seek(p.index_of(2))
        p.descend()
        is_declarator = is_name or may_be_parameters(p)
        p.depth -= 1
        p.seek(closing)
        if is_declarator and (p.kind == t.L_PAREN or p.kind == t.L_SQUARE) and is_name:
            p.seek(extents.past_bracket(p.tokens, closing))
        if not is_declarator or p.kind not in (t.COMMA, t.R_PAREN, t.KW_NOEXCEPT):
            return False
        if not p.accept(t.COMMA):
            break
    return True


def is_constructor(p: Parser, named: Named) -> bool:
    """Whether a name, which is the current token, starts the declarator of a constructor."""
    if p.peek().kind != t.L_PAREN or p.peek(2).kind in (t.STAR, t.AMP):
        return False
    if named.is_qualified:
        return named.qualifier_text == named.text
    tag = p.s.scope.declaring.tag
    is_guide = isinstance(named.decl, Template) and p.s.body is None and named.arguments is None
    return (tag is not None and tag.name == named.text) or is_guide

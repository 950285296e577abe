"""Namespaces, `using` and aliases."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import attributes, declarators
from semacheck.parse.cursor import Parser
from semacheck.parse.cxx import declarations, names, packs
from semacheck.parse.cxx.named import Named
from semacheck.sema import declarators as syntax
from semacheck.sema import type_attributes, variables
from semacheck.sema.cxx import scopes
from semacheck.sema.declarators import Declarator, Specifiers
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Namespace, Typedef, Unknown
from semacheck.tree.scopes import FILE_SCOPE, Scope
from semacheck.tree.types import Type


def _import(scope: Scope, other: Scope) -> None:
    scope.imports = [*(scope.imports or []), other]


def _enter(p: Parser, name: str, loc: int, is_inline: bool) -> None:
    s = p.s
    outer = s.scope
    namespace = outer.names.get(name)
    if not isinstance(namespace, Namespace):
        namespace = Namespace(name, loc, Scope(FILE_SCOPE, outer))
        namespace.scope.prefix = outer.prefix + f"{name or '(anonymous namespace)'}::" * (
            not is_inline
        )
        scopes.add(s, namespace, outer)
        if is_inline or not name:
            _import(outer, namespace.scope)
    s.scope = namespace.scope


def definition(p: Parser) -> None:
    s = p.s
    outer = s.scope
    is_inline = p.accept(t.KW_INLINE)
    keyword = p.advance()
    attributes.any_attributes(p, [])
    if p.kind == t.IDENTIFIER and p.peek().kind == t.EQUAL:
        _alias(p)
        return
    if outer.kind != FILE_SCOPE:
        p.report(keyword, d.err_namespace_nonnamespace_scope)
    _enter(p, p.take().text if p.kind == t.IDENTIFIER else "", p.previous, is_inline)
    while p.accept(t.COLON_COLON):
        is_inline = p.accept(t.KW_INLINE)
        _enter(p, p.take().text, p.previous, is_inline)
    attributes.any_attributes(p, [])
    opening = p.token.loc
    if p.expect(t.L_BRACE):
        p.descend()
        declarations.sequence(p, syntax.IN_FILE)
        p.depth -= 1
        s.diags.is_quiet = s.cxx.setting.is_muted
        p.close(t.R_BRACE, opening)
    s.scope = outer


def _named_namespace(p: Parser) -> Scope | None:
    named = names.take(p) if p.kind in names.STARTS else None
    decl = None if named is None else named.decl
    if not isinstance(decl, (Namespace, Unknown)):
        p.report(p.token.loc if named is None else named.name_loc, d.err_expected_namespace_name)
    p.expect_semicolon(d.err_expected_semi_after_namespace_name)
    return decl.scope if isinstance(decl, Namespace) else None


def _alias(p: Parser) -> None:
    name = p.take()
    p.advance()
    scope = _named_namespace(p)
    reason = f"the namespace '{name.text}' is not in the model of the libraries"
    decl = (
        Unknown(name.text, name.loc, reason)
        if scope is None
        else Namespace(name.text, name.loc, scope)
    )
    scopes.add(p.s, decl, p.s.scope)


def declare_alias(p: Parser, declarator: Declarator, aliased: Type) -> Decl:
    s = p.s
    earlier = s.scope.names.get(declarator.name)
    is_vague = earlier is not None and (earlier.type.is_dependent or aliased.is_dependent)
    if is_vague or (isinstance(earlier, Typedef) and earlier.type.canonical is aliased.canonical):
        del s.scope.names[declarator.name]
    typedef = variables.declare_typedef(s, declarator, aliased)
    typedef.is_invalid = False
    scopes.place(s, typedef, s.scope)
    return typedef


def using(p: Parser) -> None:
    s = p.s
    begin = p.advance()
    scope = s.scope.declaring
    if p.accept(t.KW_NAMESPACE):
        used = _named_namespace(p)
        if used is None:
            scope.is_open = True
        else:
            _import(scope, used)
        return
    is_alias = p.peek().kind in (t.EQUAL, t.KW_ATTRIBUTE, t.L_SQUARE)
    if p.kind == t.IDENTIFIER and is_alias:
        _alias_declaration(p, begin)
    elif p.accept(t.KW_ENUM):
        enum = names.type_of(p, names.take(p)).tag
        scope.is_open = scope.is_open or enum is None
        scope.names |= {} if enum is None else scopes.class_scope(enum).names
    else:
        used_names: list[Named] = []
        while not used_names or p.accept(t.COMMA):
            scope.is_open = not packs.add_expanded(p, _used_name, used_names) or scope.is_open
            if not used_names:
                break
        for named in used_names:
            _using_declaration(p, named, scope)
    if not p.expect_semicolon(
        d.err_expected_after, "alias declaration" if is_alias else "using declaration"
    ):
        p.skip_to(t.SEMI)


def _used_name(p: Parser) -> Named:
    return names.read(p, False)


def _using_declaration(p: Parser, named: Named, scope: Scope) -> None:
    decl, record = named.decl, scope.tag
    base = named.qualifier_type.tag
    is_own_name = named.text in (named.qualifier_text, "" if base is None else base.name)
    if record is not None and is_own_name:
        record.inherits_constructors = True
        record.constructors += [] if base is None else base.constructors
        scope.is_open = scope.is_open or base is None
    elif decl is None and named.text != "operator=":
        names.report_missing(p, named, False)
    elif decl is not None:
        if isinstance(decl, Unknown) and named.says_type:
            decl = Typedef(named.text, named.name_loc, ty.UNKNOWN)
        if record is not None:
            for member in [decl, *scopes.functions_of(decl)]:
                member.access = member.access and p.s.access
        scope.names[named.text] = scopes.joined(scope.names.get(named.text), decl) or decl


def _alias_declaration(p: Parser, begin: int) -> None:
    s, name = p.s, p.take()
    head, p.head = p.head, None
    declarator = Declarator(Specifiers(begin), syntax.IN_BLOCK, name.loc)
    declarator.name = name.text
    if head is not None:
        head.kind, head.name, head.loc, head.run = tm.ALIAS, name.text, name.loc, p.run()
    aliased = aliased_type(p, declarator)
    if head is None:
        declare_alias(p, declarator, aliased)
    else:
        scopes.add(s, head, head.scope.declaring)


def aliased_type(p: Parser, declarator: Declarator) -> Type:
    """What follows the name in `using name = type`."""
    attributes.any_attributes(p, declarator.attributes)
    p.expect(t.EQUAL)
    aliased = declarators.type_name(p)
    attributes.gnu_attributes(p, declarator.attributes)
    return type_attributes.apply(p.s, aliased, declarator.attributes, declarator)

"""`class`, `struct`, `union` and `enum` specifiers in C++."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import attributes, declarators, specifiers
from semacheck.parse import tags as c_tags
from semacheck.parse.cursor import Parser
from semacheck.parse.cxx import declarations, extents, names, packs
from semacheck.parse.cxx.named import Named
from semacheck.sema import declarators as syntax
from semacheck.sema import tags
from semacheck.sema.cxx import classes, functions, instances, library, scopes
from semacheck.sema.cxx.reading import doubt
from semacheck.sema.declarators import Specifiers
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute, Tag, Typedef
from semacheck.tree.templates import Application, Template
from semacheck.tree.types import Type


def tag_specifier(p: Parser, found: Specifiers, context: int) -> None:
    s = p.s
    keyword = p.take()
    is_enum = keyword.kind == t.KW_ENUM
    is_scoped = is_enum and p.accept(t.KW_STRUCT)
    listed: list[Attribute] = []
    _leading_attributes(p, listed)
    named: Named | None = None
    if p.kind == t.COLON_COLON or (
        p.kind == t.IDENTIFIER and p.peek().kind in (t.COLON_COLON, t.LESS)
    ):
        named = names.read(p, False)
    name = p.take() if p.kind == t.IDENTIFIER and named is None else None
    if p.token.text == "final" and p.peek().kind in (t.L_BRACE, t.COLON):
        p.advance()
    use = tags.DEFINITION if p.kind == t.L_BRACE or p.kind == t.COLON else tags.REFERENCE
    if p.kind == t.SEMI and context <= syntax.IN_RECORD and "friend" not in found.words:
        use = tags.DECLARATION
    head = None
    if use != tags.REFERENCE or p.kind == t.SEMI:
        head, p.head = p.head, None
    announced = name.text if use == tags.DECLARATION and name is not None else ""
    is_theirs = bool(announced) and library.completes(s, s.scope.declaring, announced)
    if is_theirs or ("friend" in found.words and p.kind == t.SEMI):
        tag = None
    elif named is not None:
        tag = _named_tag(p, keyword, named, head, use)
    elif head is not None and name is not None and not is_enum:
        tag = _class_template(p, keyword, name, head, use)
    else:
        text, loc = ("", keyword.loc) if name is None else (name.text, name.loc)
        tag = classes.declare(s, keyword.text, keyword.loc, text, loc, use)
    if tag is not None and is_enum:
        use = _enum(p, tag, is_scoped, listed, use)
    elif use == tags.DEFINITION:
        errors = s.diags.error_count
        class_body(p, tag or classes.new_tag(keyword.text, "", keyword.loc, s.scope), listed)
        if tag is not None and tag.source is not None:
            tag.source.has_errors = s.diags.error_count > errors
    declared = ty.UNKNOWN if tag is None else tag.type
    specifiers.set_type(p, found, keyword.text, keyword.loc, declared)
    found.tag, found.defines_tag = tag, use == tags.DEFINITION
    found.is_invalid = found.is_invalid or (tag is None and p.kind == t.SEMI)
    c_tags.check_after_definition(p, found, keyword, context)


def _leading_attributes(p: Parser, listed: list[Attribute]) -> None:
    attributes.any_attributes(p, listed)
    while p.kind == t.KW_ALIGNAS or p.token.text == "__declspec":
        if p.kind == t.KW_ALIGNAS:
            listed.append(attributes.alignment_specifier(p))
        else:
            listed.append(Attribute("aligned", "__declspec", p.token.loc))
            listed[-1].type = ty.UNKNOWN  # It may change the layout.
            p.seek(extents.past_bracket(p.tokens, p.position + 1))
        attributes.any_attributes(p, listed)


def _pattern_tag(p: Parser, keyword: Token, template: Template, source: Template) -> Tag:
    """The class that a template's first parse fills."""
    tag = classes.new_tag(keyword.text, template.name, source.loc, p.s.scope)
    tag.type.is_dependent, tag.template, tag.source = True, template, source
    own = source.pattern_arguments or [
        one.placeholder.as_expansion() if one.is_pack else one.placeholder
        for one in source.parameters
    ]
    itself = tm.dependent_type(template.name + tm.listed(own), Application(template, 0, own))
    scopes.class_scope(tag).names[tag.name].type = itself
    source.pattern, source.is_defined, source.run = tag, True, p.run()
    return tag


def _class_template(p: Parser, keyword: Token, name: Token, head: Template, use: int) -> Tag | None:
    s, scope = p.s, head.scope.declaring
    head.kind, head.name, head.loc = tm.CLASS, name.text, name.loc
    head.is_opaque = head.is_opaque or (scope.prefix + name.text == "std::initializer_list")
    template = scope.names.get(name.text)
    if not isinstance(template, Template) or len(template.parameters) != len(head.parameters):
        template = head
        scopes.add(s, head, scope)
    elif use == tags.DEFINITION and template.is_defined:
        s.report(name.loc, d.err_redefinition, template)
        s.report(template.loc, d.note_previous_definition)
        template = head
    elif not template.is_defined:
        functions.redeclare(template, head)
    if use != tags.DEFINITION:
        return None
    tag = _pattern_tag(p, keyword, template, head)
    template.pattern, template.is_defined, template.run = tag, True, head.run
    tag.source = template
    return tag


def _named_tag(
    p: Parser, keyword: Token, named: Named, head: Template | None, use: int
) -> Tag | None:
    """One that is named with a qualifier or with template arguments."""
    s, template, loc = p.s, named.template, named.name_loc
    if isinstance(named.decl, Template) and template is None and head is not None:
        if head.outer is None and named.qualifier is not None and head.parameters:
            head.scope = s.scope.parent = named.qualifier  # It was announced there.
            return _class_template(
                p, keyword, Token(t.IDENTIFIER, named.text, loc, None, True), head, use
            )
        named.decl.is_opaque = True
    if template is not None and named.arguments is not None and keyword.kind != t.KW_ENUM:
        if head is not None and (head.parameters or template.is_in_pattern):
            if use != tags.DEFINITION:
                return None
            head.name, head.loc = template.name, loc
            head.pattern_arguments, head.arguments_run = named.arguments, named.arguments_run
            template.partials.append(head)
            return _pattern_tag(p, keyword, template, head)
        named.decl = instances.apply(s, template, named.arguments, loc)
    tag = named.decl.type.tag if isinstance(named.decl, Typedef) else None
    if tag is None or (head is not None and head.parameters):
        is_inner = named.is_qualified and named.qualifier is None
        is_for_unknown = any(one.is_dependent for one in named.arguments or [])
        if is_for_unknown and head is not None and not head.parameters:
            pass  # Only an instance for that same unknown type would be affected.
        elif use == tags.DEFINITION and template is not None and not is_inner:
            instances.give_up(s, template, loc)
        elif use == tags.DEFINITION:
            doubt(s, loc, "a class that is defined outside its template is outside the subset")
            s.diags.dropped_errors += 1
        return None
    if head is not None:
        tag.is_pending, tag.keyword, tag.is_union = False, keyword.text, keyword.text == "union"
    return tag


def _base(p: Parser) -> tuple[Type, int, bool, str]:
    is_virtual, access = False, ""
    while p.kind == t.KW_ACCESS_LABEL or p.token.text == "virtual":
        word = p.take().text
        is_virtual, access = is_virtual or word == "virtual", access if word == "virtual" else word
    loc = p.token.loc
    if p.kind not in names.STARTS:
        p.complain(d.err_expected_class_name)
        return ty.UNKNOWN, loc, False, ""
    named = names.take(p)
    hidden = None if named.is_type or named.is_qualified else p.s.find_tag(named.text)
    return names.type_of(p, named) if hidden is None else hidden.type, loc, is_virtual, access


def class_body(p: Parser, tag: Tag, listed: list[Attribute]) -> None:
    """From the base clause to the `}`."""
    s = p.s
    saved = (s.scope, s.open_tag, s.access, s.body, p.angle_level)
    s.scope, s.open_tag, s.body = scopes.class_scope(tag), tag, None
    s.access = "private" if tag.keyword == "class" else ""
    tag.is_being_defined = tag.is_defined = True
    if isinstance(pattern := None if tag.source is None else tag.source.pattern, Tag):
        tag.attributes, tag.alignment = pattern.attributes, pattern.alignment
        tag.has_unknown_layout = pattern.has_unknown_alignment
    bases: list[tuple[Type, int, bool, str]] = []
    while p.accept(t.COMMA if p.kind == t.COMMA else t.COLON):
        packs.add_expanded(p, _base, bases)
    for base, loc, is_virtual, access in bases:
        classes.add_base(s, tag, base, loc, is_virtual, (access or s.access).replace("public", ""))
    opening = p.token.loc
    p.descend()
    if p.expect(t.L_BRACE):
        declarations.sequence(p, syntax.IN_RECORD)
        p.close(t.R_BRACE, opening)
    p.depth -= 1
    tag.end = p.previous
    attributes.gnu_attributes(p, listed)
    s.scope, s.open_tag, s.access, s.body, p.angle_level = saved
    tag.has_unknown_alignment = any(classes.is_vague(attribute) for attribute in listed)
    tags.finish_record(s, tag, listed)
    classes.finish(s, tag)


def _enum(p: Parser, tag: Tag, is_scoped: bool, listed: list[Attribute], use: int) -> int:
    s = p.s
    tag.is_scoped = tag.is_scoped or is_scoped
    classes.name_scope(tag)
    if p.kind == t.COLON or is_scoped:
        underlying = declarators.type_name(p) if p.accept(t.COLON) else ty.INT
        tags.fix_enum_type(s, tag, ty.INT if underlying.is_dependent else underlying)
        tag.is_complete = True
    if p.kind != t.L_BRACE:
        return min(use, tags.DECLARATION)
    outer, s.scope = s.scope, scopes.class_scope(tag)
    tag.is_defined, is_scoped, tag.is_scoped = True, tag.is_scoped, False
    c_tags.definition(p, tag, listed)
    s.scope, tag.is_scoped = outer, is_scoped
    classes.finish_enum(s, tag)
    return tags.DEFINITION

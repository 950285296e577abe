"""Declarations in a file, a namespace, a class or a block."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import attributes, declarators, expressions, initializers, inline_asm, pragmas
from semacheck.parse import declarations as c
from semacheck.parse import specifiers as c_specifiers
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser
from semacheck.parse.cxx import extents, functions, namespaces, templates
from semacheck.parse.cxx.guards import Guard
from semacheck.sema import declarators as syntax
from semacheck.sema import tags, type_building
from semacheck.sema.cxx import bodies, classes, instances, scopes, sides, variables
from semacheck.sema.declarators import Declarator, Specifiers
from semacheck.tree import statements as st
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Attribute, Decl, Unknown, Variable
from semacheck.tree.expressions import Expr, failed
from semacheck.tree.templates import Template


def sequence(p: Parser, context: int) -> None:
    """Up to a `}` or the end."""
    while p.kind != t.R_BRACE and p.kind != t.EOF:
        item(p, context)


def item(p: Parser, context: int) -> None:
    s, start = p.s, p.position
    if p.is_main and context == syntax.IN_FILE:
        s.cxx.position = start
    is_theirs = s.sources.is_in_system_header(p.token.loc)
    is_host = extents.is_host_declaration(p.tokens, start)
    guard = Guard(p, is_theirs or (is_host and not sides.is_forced(s, s.cxx.position)))
    s.cxx.setting.packs = []
    in_pattern = s.cxx.setting.in_pattern
    _item(p, context)
    s.cxx.setting.in_pattern = in_pattern
    guard.end(False)
    if p.position == start:
        p.advance()


def _item(p: Parser, context: int) -> None:
    s = p.s
    while p.accept(t.KW_EXTENSION):
        pass
    kind = p.kind
    if kind == t.PRAGMA:
        pragmas.standalone(p)
    elif kind == t.SEMI:
        p.advance()
    elif kind == t.R_BRACE:
        p.report(p.advance(), d.err_extraneous_closing_brace)
    elif kind == t.KW_ACCESS_LABEL and context == syntax.IN_RECORD:
        s.access = p.take().text.replace("public", "")
        p.expect(t.COLON)
    elif context == syntax.IN_FILE and kind == t.IDENTIFIER and _is_about_modules(p):
        s.scope.is_open = s.scope.is_open or p.token.text == "import"
        if p.take().text != "export":
            p.skip_to(t.SEMI)
        elif p.kind == t.L_BRACE:
            _block_or_item(p, context)
    elif kind == t.KW_ASM:
        inline_asm.asm_label(p)
    elif kind == t.KW_NAMESPACE or (kind == t.KW_INLINE and p.peek().kind == t.KW_NAMESPACE):
        namespaces.definition(p)
    elif p.token.text == "extern" and p.peek().kind == t.STRING:
        _linkage(p, context)
    elif p.token.text == "extern" and p.peek().kind == t.KW_TEMPLATE:
        p.advance()
        p.advance()
        _explicit_instantiation(p, True)
    elif kind == t.KW_TEMPLATE:
        _template(p, context)
    else:
        declaration(p, context, [], True)


def _is_about_modules(p: Parser) -> bool:
    word = p.token.text
    is_new = p.s.language.options.cxx_version >= 20 and word in ("module", "import", "export")
    return is_new and p.peek().kind != t.COLON_COLON and p.s.find(word) is None


def _linkage(p: Parser, context: int) -> None:
    p.advance()
    while p.accept(t.STRING):
        pass
    _block_or_item(p, context)


def _block_or_item(p: Parser, context: int) -> None:
    opening = p.token.loc
    p.descend()
    if p.accept(t.L_BRACE):
        sequence(p, context)
        p.close(t.R_BRACE, opening)
    else:
        _item(p, context)
    p.depth -= 1


def _template(p: Parser, context: int) -> None:
    s = p.s
    p.advance()
    if p.kind != t.LESS:
        _explicit_instantiation(p, False)
        return
    head = templates.new_template(p, tm.FUNCTION, [])
    templates.head(p, head)
    head.run = p.run()
    head.outer, p.head = p.head, head
    p.descend()
    if p.kind == t.KW_TEMPLATE:
        _template(p, context)
    elif p.accept(t.KW_CONCEPT):
        head.kind, head.loc, head.name = tm.CONCEPT, p.token.loc, p.take().text
        p.expect(t.EQUAL)
        head.constraints = [p.run()]
        head.constraints[0].is_concept = True
        p.seek(extents.past_statement(p.tokens, p.position))
        scopes.add(s, head, head.scope.declaring)
    else:
        declaration(p, context, [], True)
    p.depth -= 1
    p.head = None


def _explicit_instantiation(p: Parser, is_extern: bool) -> None:
    s, loc = p.s, p.token.loc
    written = c_specifiers.specifiers(p, syntax.IN_FILE)
    if p.kind == t.SEMI and written.tag is not None:
        instances.complete(s, written.tag.type, loc)
        bodies.instantiate_members(s, written.tag, loc, is_extern)
    elif p.kind != t.SEMI:
        declarator = declarators.declarator(p, written, syntax.IN_FILE)
        declared = type_building.type_of(s, declarator)
        if declared.kind == ty.FUNCTION:
            functions.instantiate(p, declarator, declared, is_extern)
    p.expect_semicolon(d.err_expected_semi_declaration)


def declaration(
    p: Parser, context: int, leading: list[Attribute], needs_semicolon: bool
) -> st.Declaration:
    s = p.s
    result = st.Declaration(p.token.loc, p.token.loc, [])
    if p.kind == t.KW_STATIC_ASSERT:
        c.static_assertion(p)
        return result
    if p.kind == t.KW_USING:
        namespaces.using(p)
        return result
    follows_linkage = context == syntax.IN_FILE and p.tokens[p.position - 1].kind == t.STRING
    attributes.bracketed_attributes(p, leading)
    written = c_specifiers.specifiers(p, context)
    written.attributes = leading + written.attributes
    if follows_linkage and not (written.storage or written.inline_loc or p.kind == t.SEMI):
        written.storage = "extern"
    if "friend" in written.words and s.open_tag is not None:
        classes.note_friend(s.open_tag)
    if p.accept(t.SEMI):
        _without_declarator(p, written, result.decls)
        return result
    head, p.head = p.head, None
    outer = s.scope
    while True:
        is_done = _init_declarator(p, written, context, head, result.decls)
        s.scope = outer
        if is_done or not p.accept(t.COMMA):
            break
    if not is_done and needs_semicolon:
        _end_declaration(p, context)
    result.end = p.previous
    return result


def _end_declaration(p: Parser, context: int) -> None:
    message = d.err_expected_semi_declaration
    if context == syntax.IN_FILE:
        message = d.err_invalid_token_after_toplevel_declarator
    elif context == syntax.IN_RECORD:
        message = d.err_expected_semi_decl_list
    if not p.expect_semicolon(message) and not c_specifiers.starts_declaration(p, p.token):
        p.skip_declaration()


def _without_declarator(p: Parser, written: Specifiers, decls: list[Decl]) -> None:
    s, tag = p.s, written.tag
    record = s.open_tag if s.scope.tag is not None else None
    is_anonymous = tag is not None and not tag.name and tag.keyword != "enum"
    if is_anonymous and record is not None:
        tags.declare_nothing(s, written, record)
        classes.enter_fields(s, record)
    elif is_anonymous and tag is not None and tag.is_union:
        decls += variables.declare_anonymous(s, tag)
    elif tag is None and "friend" not in written.words:
        tags.declare_nothing(s, written, None)


def _init_declarator(
    p: Parser, written: Specifiers, context: int, head: Template | None, decls: list[Decl]
) -> bool:
    """Whether it has ended the whole declaration."""
    s = p.s
    declarator = Declarator(written, context, p.token.loc)
    attributes.gnu_attributes(p, declarator.attributes)
    if p.kind != t.COLON or context != syntax.IN_RECORD:
        declarators.fill(p, declarator)
        if not declarator.name and not declarator.bound_names:
            p.skip_declaration()
            return True
    if p.kind == t.KW_ASM:
        inline_asm.asm_label(p)
    attributes.any_attributes(p, declarator.attributes)
    declared = type_building.type_of(s, declarator)
    if written.storage == "typedef":
        decls.append(namespaces.declare_alias(p, declarator, declared))
    elif "property" in written.words:
        reason = "a property is outside the subset"
        scopes.add(s, Unknown(declarator.name, declarator.loc, reason), s.scope.declaring)
    elif declared.kind == ty.FUNCTION:
        return functions.declaration(p, declarator, declared, head)
    elif context == syntax.IN_RECORD and written.storage != "static" and s.open_tag is not None:
        _field(p, declarator)
    else:
        variable = variables.build(s, declarator, declared)
        if head is None or not _variable_template(p, declarator, variable, head):
            if not declarator.bound_names:
                scope = declarator.scope or s.scope.declaring
                variables.declare(s, variable, scope, declarator.scope is not None)
        decls.append(variable)
        if p.kind != t.COLON or context != syntax.IN_BLOCK or p.range_variable is None:
            _initializer(p, variable)
            decls += variables.bind_parts(s, variable, declarator.bound_names)
        else:
            p.range_variable = declarator
    return False


def _field(p: Parser, declarator: Declarator) -> None:
    s = p.s
    record = s.open_tag
    assert record is not None
    width = expressions.constant(p) if p.accept(t.COLON) else None
    tags.add_field(s, record, declarator, width)
    field = record.fields[-1]
    field.is_mutable = "mutable" in declarator.specifiers.words
    field.is_invalid = field.is_invalid and not field.type.is_dependent
    field.access = s.access
    listed = declarator.all_attributes()
    if any(classes.is_vague(one) or "no_unique_address" in one.spelling for one in listed):
        record.has_unknown_layout = True
    classes.enter_fields(s, record)
    if p.accept(t.EQUAL) or p.kind == t.L_BRACE:
        field.default = p.run()
        p.seek(extents.item_end(p.tokens, p.position))


def _variable_template(
    p: Parser, declarator: Declarator, variable: Variable, head: Template
) -> bool:
    s, primary, given = p.s, declarator.template, declarator.template_arguments
    head.kind, head.name, head.loc = tm.VARIABLE, variable.name, variable.loc
    if primary is None or given is None:
        if declarator.scope is not None:  # A static member of a class template.
            return bool(head.parameters)
        scopes.add(s, head, head.scope.declaring)
    elif head.parameters or primary.is_in_pattern:
        head.pattern_arguments, head.arguments_run = given, declarator.arguments_run
        primary.partials.append(head)
    else:
        binding = instances.written_binding(s, primary, given, variable.loc)
        if binding is None:
            instances.give_up(s, primary, variable.loc)
        elif not binding.is_dependent:
            primary.instances[binding.key] = variable
    return True


def _initializer(p: Parser, variable: Variable) -> None:
    values: list[Expr] | None = []
    is_direct = p.kind == t.L_PAREN or p.kind == t.L_BRACE
    opening = p.token.loc
    if p.accept(t.L_PAREN):
        values = expressions.expression_list(p)
        if values is None:
            p.skip_to(t.R_PAREN, STOP_AT_SEMI)
        else:
            p.close(t.R_PAREN, opening)
    elif is_direct or c.takes_equals_sign(p):
        values = [initializers.initializer(p)]
        if failed(values[0]):
            p.skip_to(t.COMMA, STOP_AT_SEMI | STOP_BEFORE, t.R_PAREN if p.open_parens else -1)
            values = None
    if values is None:
        variable.type = ty.UNKNOWN if variable.type.is_dependent else variable.type
        variable.is_invalid = variable.type.is_const or not ty.is_complete(variable.type)
    else:
        variables.initialize(p.s, variable, values, is_direct, p.previous)


def instance(p: Parser) -> Decl | None:
    """The function or variable of a template whose parameters are bound."""
    s = p.s
    context = syntax.IN_FILE if s.scope.declaring.tag is None else syntax.IN_RECORD
    leading: list[Attribute] = []
    attributes.bracketed_attributes(p, leading)
    written = c_specifiers.specifiers(p, context)
    written.attributes += leading
    declarator = declarators.declarator(p, written, context)
    attributes.any_attributes(p, declarator.attributes)
    declared = type_building.type_of(s, declarator)
    if declared.kind == ty.FUNCTION:
        return functions.instance(p, declarator, declared)
    variable = variables.build(s, declarator, declared)
    _initializer(p, variable)
    return variable

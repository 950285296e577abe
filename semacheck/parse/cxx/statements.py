"""The statements that C++ adds, and how a statement's first tokens are read there."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.parse import control_flow, expressions, specifiers
from semacheck.parse import statements as c
from semacheck.parse.cursor import Parser
from semacheck.parse.cxx import declarations, extents, names, namespaces
from semacheck.parse.cxx import expressions as cxx_expressions
from semacheck.parse.cxx.named import Named
from semacheck.sema import declarators as syntax
from semacheck.sema.cxx import evaluation, sides, variables
from semacheck.sema.cxx import names as sema_names
from semacheck.sema.cxx.reading import doubt
from semacheck.sema.declarators import Declarator, Specifiers
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Variable
from semacheck.tree.expressions import Expr, Node
from semacheck.tree.scopes import BLOCK_SCOPE

_AFTER_GROUPED_NAME: Final = (t.SEMI, t.EQUAL, t.L_SQUARE, t.COMMA, t.KW_ATTRIBUTE)


def starts_declaration(p: Parser) -> bool:
    if p.kind == t.KW_USING or (t.KW_STORAGE <= p.kind <= t.KW_STATIC_ASSERT):
        return True
    if names.starts_type_id(p):
        return True
    token = p.token
    if not isinstance(token, Named) and not specifiers.starts_type(p, token):
        return False
    if isinstance(token, Named) and not token.is_type:
        # Clang takes an undeclared name for a type where a declarator follows.
        return token.decl is None and names.follows_like_type(p)
    kinds = [p.peek(distance).kind for distance in range(1, 5)]
    if kinds[:3] != [t.L_PAREN, t.IDENTIFIER, t.R_PAREN]:
        return False
    if kinds[3] == t.L_PAREN:
        return p.tokens[extents.past_bracket(p.tokens, p.index_of(4))].kind == t.SEMI
    if kinds[3] == t.COMMA:
        return p.peek(5).kind == t.IDENTIFIER and p.peek(6).kind in _AFTER_GROUPED_NAME
    return kinds[3] in _AFTER_GROUPED_NAME


def own_statement(p: Parser) -> Node | None:
    """One that starts with a keyword of C++, or a declaration. None if it is neither."""
    loc = p.token.loc
    if p.kind == t.KW_NAMESPACE:
        namespaces.definition(p)
        return st.Empty(loc, True)
    if p.kind == t.KW_TRY:
        return _try(p)
    is_attributed = p.kind == t.KW_ATTRIBUTE
    if not is_attributed and starts_declaration(p):
        return declarations.declaration(p, syntax.IN_BLOCK, [], True)
    return None


def _try(p: Parser) -> Node:
    sides.check_exception(p.s, "try", p.advance())
    block = c.substatement(p)
    while p.kind == t.KW_CATCH:
        p.seek(extents.past_bracket(p.tokens, extents.past_bracket(p.tokens, p.position + 1)))
    return block


def condition(p: Parser, before: list[Node]) -> Expr:
    """What stands in the parentheses of an `if`, `while` or `switch`. It may declare names."""
    while True:
        if p.accept(t.SEMI):
            continue
        if not (names.is_before_name(p) or starts_declaration(p)):
            test = expressions.expression(p)
            if p.kind != t.SEMI or not _has_second_part(p):
                return test
            before.append(test)
            continue
        p.s.push_scope(BLOCK_SCOPE)
        declared = declarations.declaration(p, syntax.IN_BLOCK, [], False)
        before.append(declared)
        if p.kind != t.SEMI:
            variable = declared.decls[0] if declared.decls else None
            if not isinstance(variable, Variable):
                return x.Invalid(declared.begin, declared.end, [])
            return sema_names.reference(p.s, variable, variable.loc, None)


def _has_second_part(p: Parser) -> bool:
    return p.peek().kind != t.R_PAREN and p.open_parens > 0


def constexpr_if(p: Parser, begin: int, test: Expr) -> st.If:
    s = p.s
    test = evaluation.require(s, test, d.err_constexpr_if_condition_expression_is_not_constant)
    value = test.value
    branch = st.If(begin, test, _branch(p, None if value is None else bool(value)))
    branch.is_constexpr = True
    if p.kind == t.KW_ELSE:
        branch.else_loc = p.advance()
        branch.otherwise = _branch(p, None if value is None else not value)
    branch.end = p.previous
    return branch


def _branch(p: Parser, is_taken: bool | None) -> Node:
    s, begin = p.s, p.token.loc
    setting = s.cxx.setting
    if is_taken or setting.in_pattern:
        return c.substatement(p)
    if setting.is_instance:  # Its first parse has found what doesn't depend on the parameters.
        if is_taken is None:
            doubt(s, begin, "which branch of an 'if constexpr' is taken is not known")
            if s.body is not None and s.body.result.is_dependent:
                s.body.result = ty.UNKNOWN
        p.seek(extents.past_statement(p.tokens, p.position))
        return st.Empty(begin, True)
    was_discarded, setting.is_discarded = setting.is_discarded, True
    branch = c.substatement(p)
    setting.is_discarded = was_discarded
    return branch


def for_start(p: Parser) -> st.Declaration:
    """The declaration in a `for`. If a `:` follows, its variable still lacks its value."""
    p.range_variable = Declarator(Specifiers(0), syntax.IN_BLOCK, 0)
    return declarations.declaration(p, syntax.IN_BLOCK, [], False)


def range_for(p: Parser, keyword: t.Token, opening: int, declared: st.Declaration) -> Node:
    s, declarator = p.s, p.range_variable
    colon = p.advance()
    variable = declared.decls[-1] if declared.decls else None
    hidden = None if variable is None else s.scope.names.pop(variable.name, None)
    sequence = cxx_expressions.argument(p)
    p.close(t.R_PAREN, opening)
    if isinstance(variable, Variable) and declarator is not None:
        s.scope.names |= {} if hidden is None else {variable.name: hidden}
        element = variables.element_of(s, sequence, colon)
        variables.initialize(s, variable, [element], False, variable.end)
        variable.references += 1
        declared.decls += variables.bind_parts(s, variable, declarator.bound_names)
    # How often it runs depends on the sequence, as far as any analysis can tell.
    loop = control_flow.loop_body(p, keyword, x.Cast(ty.BOOL, colon, sequence, False))
    loop.body = st.Compound(loop.body.begin, loop.body.end, [declared, loop.body])
    return loop

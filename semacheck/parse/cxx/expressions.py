"""The operands and suffixes that C++ adds."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import builtin_forms, declarators, initializers, specifiers
from semacheck.parse import expressions as c
from semacheck.parse.cursor import Parser, shown
from semacheck.parse.cxx import extents, functions, lambdas, names, packs, templates
from semacheck.parse.cxx.named import Named
from semacheck.sema import conversions, type_building
from semacheck.sema import declarators as syntax
from semacheck.sema.context import failure
from semacheck.sema.cxx import calls, casts, instances, members, operators, scopes, sides, traits
from semacheck.sema.cxx import names as sema_names
from semacheck.sema.cxx.reading import met_unknown, unsupported
from semacheck.sema.declarators import Declarator, Specifiers
from semacheck.targets.data_files import known_names
from semacheck.tree import expressions as x
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Overloads, Typedef, Unknown
from semacheck.tree.expressions import Callee, Expr, failed
from semacheck.tree.scopes import BLOCK_SCOPE, Scope
from semacheck.tree.templates import Pack, Template
from semacheck.tree.types import Type

_AFTER_CAST: Final = (
    t.IDENTIFIER, t.NUMBER, t.STRING, t.CHARACTER, t.EXCLAIM, t.TILDE, t.KW_SIZEOF, t.KW_THIS,
    t.L_BRACE, t.KW_NAMED_CAST, t.KW_NULLPTR, t.KW_BOOLEAN, t.KW_TYPE_WORD, t.KW_BUILTIN_FORM,
)  # fmt: skip
_AFTER_OPERAND: Final = (t.COMMA, t.R_PAREN, t.SEMI, t.GREATER, t.R_BRACE)
_EMPTY_FOLDS: Final = {t.AMP_AMP: 1, t.PIPE_PIPE: 0}


def primary(p: Parser) -> Expr | None:
    """None if what starts here is left to the grammar of C."""
    s, kind, loc = p.s, p.kind, p.token.loc
    if kind == t.COLON_COLON and p.peek().kind in (t.KW_NEW, t.KW_DELETE):
        p.advance()
        return primary(p)
    if kind in names.STARTS:
        return _name(p)
    if t.KW_TYPE_WORD <= kind <= t.KW_LONG or kind == t.KW_TYPEOF:
        written = Specifiers(loc)
        specifiers.add_specifier(p, written, syntax.IN_TYPE_NAME)
        written.end = loc
        return _construction(
            p, loc, type_building.type_of(s, Declarator(written, syntax.IN_TYPE_NAME, loc))
        )
    if kind == t.L_SQUARE:
        return lambdas.expression(p)
    if kind == t.KW_THIS:
        return sema_names.this(s, p.advance())
    if kind == t.KW_NULLPTR:
        return x.Literal(ty.NULLPTR if p.take().text == "nullptr" else ty.LONG, loc, 0)
    if kind == t.KW_NAMED_CAST:
        return _named_cast(p)
    if kind == t.KW_REQUIRES:
        return templates.requires_expression(p)
    if kind == t.KW_SIZEOF and p.peek().kind == t.ELLIPSIS:
        return _pack_size(p)
    if kind == t.KW_THROW:
        sides.check_exception(s, "throw", p.advance())
        thrown = [] if p.kind in (t.SEMI, t.COLON, t.R_PAREN) else [c.assignment(p)]
        return x.Invalid(loc, p.previous, thrown)
    if kind == t.KW_NEW:
        return _new(p)
    if kind == t.KW_DELETE:
        p.advance()
        if p.accept(t.L_SQUARE):
            p.expect(t.R_SQUARE)
        return x.Cast(ty.VOID, loc, c.operand(p), False)
    if kind == t.KW_NOEXCEPT or kind == t.KW_UNSUPPORTED:
        what = p.take().text
        if p.kind == t.L_PAREN:
            p.seek(extents.past_bracket(p.tokens, p.position))
        return unsupported(s, loc, p.previous, f"'{what}'", [])
    return None


def _name(p: Parser) -> Expr:
    s = p.s
    if p.token.text.startswith(("__is_", "__has_")) and p.peek().kind == t.L_PAREN:
        declared = s.find(p.token.text)
        if declared is None and p.token.text.endswith("value_expr"):
            keyword = p.advance()
            p.seek(extents.past_bracket(p.tokens, p.position))
            return unsupported(s, keyword, p.previous, "a trait of an expression", [])
        is_known = p.token.text in known_names("__has_builtin", True)
        if (is_known or p.token.text == "__is_literal_type") and not isinstance(
            declared, Overloads
        ):
            return _trait(p)
    before = p.tokens[p.position - 1].kind
    named = names.take(p)
    decl, loc = named.decl, named.name_loc
    if (
        before == t.AMP
        and named.is_qualified
        and isinstance(decl, Field)
        and p.kind in _AFTER_OPERAND
    ):
        return unsupported(s, named.loc, named.end, "a pointer to a member", [])
    if decl is None and named.text in calls.IMPLICIT_OPERATORS:
        decl = Unknown(named.text, loc, f"the implicit '{named.text}' is outside the subset")
    has_braces = p.kind == t.L_BRACE and p.in_constraint != p.bracket_level
    if named.is_type or (isinstance(decl, Unknown) and has_braces):
        if p.kind == t.L_PAREN or p.kind == t.L_BRACE:
            return _construction(p, named.loc, names.type_of(p, named))
        if not isinstance(decl, Template) and not named.says_type:
            return _type_as_value(p, named, before == t.LESS or p.kind == t.LESS)
    if isinstance(decl, Template) and decl.kind == tm.CONCEPT and named.arguments is not None:
        decl = instances.apply(s, decl, named.arguments, loc)
    if decl is None and not named.is_qualified and p.kind == t.L_PAREN:
        decl = Overloads(named.text, [])  # The arguments' namespaces may have it.
    elif decl is None and not named.is_qualified:
        decl = sema_names.report_undeclared(s, named.text, loc, p.kind)
    elif decl is None:
        names.report_missing(p, named, False)
    if decl is None:
        return failure(named.loc, named.end)
    node = sema_names.reference(s, decl, loc, named.arguments)
    node.begin, node.end = named.loc, named.end
    if isinstance(node, x.Qualified) and (named.is_qualified or named.arguments is not None):
        node.written = named.written
    if isinstance(node, Callee):
        node.written = node.written.removesuffix(tm.listed(named.arguments or [], True))
        node.is_qualified = named.is_qualified
    return node


def _type_as_value(p: Parser, named: Named, is_at_angle: bool) -> Expr:
    """Beside a `<`, clang has already looked the name up as a type."""
    decl = named.decl
    if decl is not None and not (named.is_qualified or is_at_angle) and named.arguments is None:
        if (decl.type.tag is not None and decl.type.tag.name == decl.name) or decl.home is None:
            p.report(named.loc, d.err_ref_non_value, decl)
            p.report(decl.loc, d.note_declared_at)
        else:
            p.report(named.loc, d.err_unexpected_typedef, decl)
    else:
        p.complain(d.err_expected_lparen_after_type)
    return failure(named.loc, named.end)


def _construction(p: Parser, begin: int, target: Type) -> Expr:
    if p.kind != t.L_PAREN and p.kind != t.L_BRACE:
        p.complain(d.err_expected_lparen_after_type)
        return failure(begin, p.previous)
    values = functions.parenthesised_or_braced(p)
    if values is None:
        return failure(begin, p.previous)
    return casts.construct(p.s, begin, target, values, p.previous)


def _trait(p: Parser) -> Expr:
    keyword = p.take()
    opening = p.advance()
    given: list[Type] = []
    while not given or p.accept(t.COMMA):
        packs.add_expanded(p, declarators.type_name, given)
        if not given:
            break
    p.close(t.R_PAREN, opening)
    answer = traits.answer(p.s, keyword.text, given, keyword.loc)
    if answer is None:
        met_unknown(p.s, keyword.loc, f"the answer of '{keyword.text}'")
        return x.Invalid(keyword.loc, p.previous, [])
    return x.Literal(ty.BOOL, keyword.loc, int(answer))


def _named_cast(p: Parser) -> Expr:
    keyword = p.take()
    less = p.token.loc
    if not p.expect(t.LESS, d.err_expected_less_after, keyword.text):
        return failure(keyword.loc, keyword.loc)
    outer, p.angle_level = p.angle_level, p.bracket_level
    target = declarators.type_name(p)
    p.angle_level = outer
    opening = p.peek().loc
    if not templates.close(p, less) or not p.expect(
        t.L_PAREN, d.err_expected_lparen_after, keyword.text
    ):
        return failure(keyword.loc, p.previous)
    operand = c.expression(p)
    if not p.close(t.R_PAREN, opening) or failed(operand):
        return failure(keyword.loc, p.previous)
    return casts.cast(
        p.s, casts.NAMED.index(keyword.text), keyword.loc, target, operand, p.previous
    )


def _pack_size(p: Parser) -> Expr:
    begin = p.advance()
    p.advance()
    opening = p.token.loc
    p.expect(t.L_PAREN)
    pack = scopes.find(p.s, p.token.text, p.advance())
    p.close(t.R_PAREN, opening)
    if isinstance(pack, Pack) and pack.items is not None:
        return x.Query(ty.SIZE, "sizeof...", begin, p.previous, len(pack.items))
    met_unknown(p.s, begin, "the length of a pack")
    return x.Invalid(begin, p.previous, [])


def _new(p: Parser) -> Expr:
    s, begin = p.s, p.advance()
    parts: list[Expr] = []
    while p.kind == t.L_PAREN:
        if builtin_forms.is_before_type(p):
            while extents.is_opening(p.kind):
                p.seek(extents.past_bracket(p.tokens, p.position))
            return unsupported(s, begin, p.previous, "this form of 'new'", parts)
        parts += functions.parenthesised_or_braced(p) or []
    written = specifiers.specifiers(p, syntax.IN_TYPE_NAME)
    made = type_building.type_of(s, declarators.pointers_only(p, written))
    is_array = p.kind == t.L_SQUARE
    while p.kind == t.L_SQUARE:
        opening = p.advance()
        parts += [] if p.kind == t.R_SQUARE else [c.expression(p)]
        p.close(t.R_SQUARE, opening)
    values = functions.parenthesised_or_braced(p) if p.kind in (t.L_PAREN, t.L_BRACE) else []
    if values is not None and not is_array:
        parts.append(casts.construct(s, begin, made, values, p.previous))
    if made.is_dependent or (is_array and len(parts) > 1):
        return unsupported(s, begin, p.previous, "this form of 'new'", parts)
    return x.Cast(made.pointer(), begin, x.Invalid(begin, p.previous, parts), False)


def starts_cast(p: Parser) -> bool:
    """After a `(`."""
    start, expansion = p.mark(), packs.Expansion(p)
    is_type = names.is_before_name(p) or names.starts_type_id(p)
    token = p.token
    if isinstance(token, Named) and isinstance(token.decl, Unknown):
        is_type = is_type or (p.peek().kind == t.R_PAREN and p.peek(2).kind in _AFTER_CAST)
    is_fold = t.PRECEDENCE[p.peek().kind] > 0 and p.peek(2).kind == t.ELLIPSIS
    if (is_fold or not is_type) and expansion.take_packs():
        p.rewind(start)  # A fold has to see its packs being named.
    return is_type and not is_fold


def argument(p: Parser) -> Expr:
    value = initializers.braced_list(p) if p.kind == t.L_BRACE else c.assignment(p)
    if isinstance(value, x.InitList):
        value.is_argument = True
    return value


def add_argument(p: Parser, found: list[Expr]) -> None:
    if not packs.add_expanded(p, argument, found):
        met_unknown(p.s, p.previous, "the length of a pack")
        found[-1] = x.Invalid(found[-1].begin, found[-1].end, [found[-1]])


def fold_or_group(p: Parser, opening: int) -> Expr:
    """What is inside parentheses, if it may be a fold expression."""
    s = p.s
    is_left = p.accept(t.ELLIPSIS)
    operator = p.take() if is_left else p.token
    expansion = packs.Expansion(p)
    first = c.expression(p)
    if not is_left and (p.peek().kind != t.ELLIPSIS or not t.PRECEDENCE[p.kind]):
        return first
    parts = expansion.expand(c.operand)
    if not is_left:
        operator = p.take()
        p.advance()
        if p.accept(operator.kind):
            expansion = packs.Expansion(p)
            last = c.operand(p)
            later = expansion.expand(c.operand)
            is_left = later is not None
            parts = (
                [first, *later]
                if later is not None
                else (parts and [*parts, last]) or ([last] if parts is not None else None)
            )
    if parts is None or failed(first):
        met_unknown(s, opening, "the length of a pack")
        return x.Invalid(opening, p.previous, [first])
    if not parts:
        value = _EMPTY_FOLDS.get(operator.kind)
        return (
            Expr(ty.VOID, opening, opening, opening)
            if value is None
            else x.Literal(ty.BOOL, opening, value)
        )
    result = parts[0 if is_left else -1]
    for part in parts[1:] if is_left else parts[-2::-1]:
        left, right = (result, part) if is_left else (part, result)
        result = operators.binary(s, operator.kind, operator.loc, left, right)
    return result


def _is_qualified(p: Parser) -> bool:
    """`Base::member` or `Base<T>::member`, after a `.` or `->`."""
    if p.peek().kind != t.LESS:
        return p.peek().kind == t.COLON_COLON
    after = extents.past_angles(p.tokens, p.position + 1)
    return after > 0 and p.tokens[after].kind == t.COLON_COLON


def member(p: Parser, base: Expr, operator: Token) -> Expr:
    s = p.s
    if p.kind == t.STAR:
        p.advance()
        return unsupported(
            s, base.begin, operator.loc, "a pointer to a member", [base, c.operand(p)]
        )
    says_template = p.accept(t.KW_TEMPLATE)
    name, qualifier, given = p.token, None, None
    if p.kind == t.KW_OPERATOR or p.kind == t.TILDE:
        named = Named(name, p.position)
        names.special_name(p, named)
        name = named
    elif p.kind != t.IDENTIFIER:
        p.complain(d.err_expected_unqualified_id, 1)
        return failure(base.begin, operator.loc)
    elif _is_qualified(p):
        outer, record = s.scope, conversions.value_type(base)
        record = record.element if record.kind == ty.POINTER else record
        instances.complete(s, record, name.loc)
        # The qualifier may be a base of the object's class, and visible only there.
        s.scope = Scope(BLOCK_SCOPE, outer)
        is_class = record.kind == ty.RECORD and not record.is_dependent
        is_indirect = operator.kind == t.ARROW and base.type.kind == ty.RECORD
        own = scopes.member_of(s, record, name.text, name.loc) if is_class else None
        if not is_class or is_indirect:
            own = Unknown(name.text, name.loc, "")
        s.scope.names |= {name.text: own} if isinstance(own, (Typedef, Unknown)) else {}
        named = names.read(p, False)
        given = named.arguments
        s.scope = outer
        name, qualifier = (
            Token(t.IDENTIFIER, named.text, named.name_loc, None, False),
            named.qualifier,
        )
        base = base if qualifier is not None else x.Invalid(base.begin, base.end, [base])
    else:
        p.advance()
    result = base if failed(base) else members.member(s, base, operator, name, qualifier)
    if p.kind == t.LESS and (says_template or _is_template(p, result)):
        given = templates.arguments(p)
    elif given is None:
        return result
    if given is None or not isinstance(result, Callee):
        return x.Invalid(base.begin, p.previous, [result])
    result.template_arguments, result.end = given, p.previous
    return result


def _is_template(p: Parser, named: Expr) -> bool:
    if isinstance(named, Callee):
        return any(one.cxx and one.cxx.template for one in scopes.functions_of(named.decl))
    after = extents.past_angles(p.tokens, p.position) if named.type is ty.UNKNOWN else 0
    return after > 0 and p.tokens[after].kind == t.L_PAREN


def is_at_launch(p: Parser) -> bool:
    return p.kind == t.LESS_LESS and p.peek().kind == t.LESS


def launch(p: Parser, kernel: Expr) -> Expr:
    """`kernel<<<grid, block>>>(arguments)`. It is checked also where it stands in host code."""
    s = p.s
    opening = p.advance()
    p.advance()
    outer, p.angle_level = p.angle_level, p.bracket_level
    c.expression_list(p)
    p.angle_level = outer
    if not (p.accept(t.GREATER_GREATER) and p.accept(t.GREATER)):
        p.complain(d.err_expected, "'>>>'")
        p.report(opening, d.note_matching, "'<<<'")
    elif p.kind != t.L_PAREN:
        p.complain(d.err_expected, shown(t.L_PAREN))
    elif (arguments := functions.parenthesised_or_braced(p)) is not None and not failed(kernel):
        return calls.launch(s, kernel, opening, arguments, p.previous)
    return failure(kernel.begin, p.previous)


def finish_suffixes(p: Parser, base: Expr) -> Expr:
    """Functions that no call follows, also not after parentheses, are named for their address."""
    inner = x.without_parens(base)
    if not isinstance(inner, Callee) or inner.type.kind != ty.PLACEHOLDER:
        return base
    distance = 0
    while (p.peek(distance) if distance else p.token).kind == t.R_PAREN:
        distance += 1
    following = p.peek(distance).kind if distance else t.EOF
    if following == t.L_PAREN or (following == t.LESS_LESS and p.peek(distance + 1).kind == t.LESS):
        return base
    return sema_names.uncalled(p.s, inner)

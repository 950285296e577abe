"""Expressions. Operators are read in a loop, so a long chain needs no deep recursion."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import builtin_forms, declarators, initializers, specifiers, statements
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser, shown
from semacheck.parse.cxx import expressions as cxx_expressions
from semacheck.sema import (
    binary,
    calls,
    casts,
    conditional,
    conversion_warnings,
    members,
    primaries,
    unary,
)
from semacheck.sema.context import failure
from semacheck.sema.cxx import calls as cxx_calls
from semacheck.sema.cxx import names as cxx_names
from semacheck.sema.cxx import operators as cxx_operators
from semacheck.sema.cxx.reading import unsupported
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.expressions import Expr, failed
from semacheck.tree.types import Type


def expression(p: Parser) -> Expr:
    result = operators(p, operand(p), t.COMMA_LEVEL)
    if result.type is ty.UNKNOWN:
        conversion_warnings.withdraw(p.s, result)
    return result


def assignment(p: Parser) -> Expr:
    return operators(p, operand(p), t.ASSIGNMENT_LEVEL)


def constant(p: Parser) -> Expr:
    return operators(p, operand(p), t.CONDITIONAL_LEVEL)


def operators(p: Parser, left: Expr, lowest: int) -> Expr:
    """The binary operators after `left` that bind at least as tightly as `lowest`."""
    while True:
        operator = p.kind
        level = t.PRECEDENCE[operator]
        if level < lowest or (_ends_here(p) if p.is_cxx else _is_stray_comma(p)):
            return left
        loc = p.advance()
        if p.is_cxx and operator == t.LESS_EQUAL and p.accept(t.GREATER):
            left = unsupported(p.s, loc, loc, "'<=>'", [left])
        if operator == t.CARET and p.kind == t.CARET:
            p.complain(d.err_opencl_logical_exclusive_or)
        middle = _middle_operand(p, left, loc) if operator == t.QUESTION else None
        is_list = p.is_cxx and p.kind == t.L_BRACE and level == t.ASSIGNMENT_LEVEL
        right = initializers.braced_list(p) if is_list else operand(p)
        is_right_associative = level == t.ASSIGNMENT_LEVEL or level == t.CONDITIONAL_LEVEL
        tighter = level if is_right_associative else level + 1
        if t.PRECEDENCE[p.kind] >= tighter:
            p.descend()
            right = operators(p, right, tighter)
            p.depth -= 1
        if failed(left) or failed(right) or (middle is not None and failed(middle)):
            left = failure(left.begin, right.end)
        elif middle is None and p.is_cxx:
            left = cxx_operators.binary(p.s, operator, loc, left, right)
        elif middle is None:
            left = binary.binary(p.s, operator, loc, left, right)
        elif p.is_cxx:
            left = cxx_operators.conditional(p.s, left, loc, middle, right)
        else:
            left = conditional.conditional(p.s, left, loc, middle, right)


def _ends_here(p: Parser) -> bool:
    """Whether the operator closes template arguments, or is that of a fold expression."""
    is_closer = p.kind == t.GREATER or p.kind == t.GREATER_GREATER
    return (is_closer and p.angle_level == p.bracket_level) or p.peek().kind == t.ELLIPSIS


def _is_stray_comma(p: Parser) -> bool:
    if p.kind != t.COMMA:
        return False
    token = p.peek()
    kind = token.kind
    is_statement = kind in (t.L_BRACE, t.R_BRACE, t.KW_FOR, t.KW_WHILE, t.KW_IF, t.KW_ELSE)
    return is_statement or kind == t.KW_GOTO or specifiers.starts_declaration(p, token)


def _middle_operand(p: Parser, test: Expr, question: int) -> Expr:
    middle = test
    if p.kind == t.COLON:
        p.complain(d.ext_gnu_conditional_expr)
    else:
        p.descend()
        middle = expression(p)
        p.depth -= 1
    if not p.accept(t.COLON):
        p.complain(d.err_expected, shown(t.COLON)).insert(p.token.loc, ": ")
        p.report(question, d.note_matching, shown(t.QUESTION))
    return middle


def operand(p: Parser) -> Expr:
    """cast-expression: an operand with its prefixes and suffixes."""
    kind = p.kind
    if p.is_cxx and kind != t.NUMBER and kind != t.L_PAREN:
        p.descend()
        own = cxx_expressions.primary(p)
        p.depth -= 1
        if own is not None:
            return suffixes(p, own)
    if kind == t.IDENTIFIER:
        token = p.take()
        return suffixes(p, primaries.name(p.s, token, p.kind))
    if kind == t.NUMBER:
        number = primaries.number(p.s, p.token)
        p.advance()
        return suffixes(p, number)
    p.descend()
    result = parenthesized(p) if kind == t.L_PAREN else _other_operand(p)
    p.depth -= 1
    return result


def _other_operand(p: Parser) -> Expr:
    s, token, kind = p.s, p.token, p.kind
    if t.PLUS_PLUS <= kind <= t.EXCLAIM or kind in (t.AMP, t.STAR, t.PLUS, t.MINUS):
        p.advance()
        inner = operand(p)
        return inner if failed(inner) else _unary(p, kind, token.loc, inner, False)
    if kind == t.KW_SIZEOF or kind == t.KW_ALIGNOF or kind == t.KW_VEC_STEP:
        return builtin_forms.query(p)
    if kind == t.KW_COMPLEX_PART:
        p.advance()
        return unary.complex_part(s, token.text, token.loc, operand(p))
    if kind == t.KW_EXTENSION:
        p.advance()
        s.diags.extensions_silenced += 1
        inner = operand(p)
        s.diags.extensions_silenced -= 1
        return inner
    if kind == t.AMP_AMP:
        return builtin_forms.label_address(p)
    primary = _primary(p)
    if primary is None:
        p.complain(d.err_expected_expression)
        return failure(token.loc, token.loc)
    return suffixes(p, primary)


def _unary(p: Parser, operator: int, loc: int, inner: Expr, is_postfix: bool) -> Expr:
    if p.is_cxx:
        return cxx_operators.unary(p.s, operator, loc, inner, is_postfix)
    return unary.unary(p.s, operator, loc, inner, is_postfix)


def _primary(p: Parser) -> Expr | None:
    kind = p.kind
    if kind == t.STRING or kind == t.CHARACTER:
        literal = string(p) if kind == t.STRING else primaries.character(p.s, p.take())
        return _with_suffix(p, literal) if p.is_cxx else literal
    if kind == t.KW_BOOLEAN:
        token = p.take()
        return x.Literal(ty.BOOL, token.loc, int(token.text == "true"))
    if kind == t.KW_FUNCTION_NAME:
        return primaries.function_name(p.s, p.take())
    if kind == t.KW_GENERIC:
        return builtin_forms.generic_selection(p)
    if kind == t.KW_BUILTIN_FORM:
        return builtin_forms.builtin_form(p)
    return builtin_forms.block_literal(p) if kind == t.CARET else None


def string(p: Parser) -> x.String:
    tokens: list[Token] = []
    while p.kind == t.STRING:
        tokens.append(p.take())
    is_joined = p.is_cxx and p.kind == t.IDENTIFIER and not p.token.spaced
    if is_joined and not _is_at_suffix(p) and tokens[-1].loc > 0 and p.token.loc > 0:
        p.complain(d.ext_reserved_user_defined_literal).insert(p.token.loc, " ")
    return primaries.string(p.s, tokens)


def _is_at_suffix(p: Parser) -> bool:
    text = p.token.text
    is_joined = p.kind == t.IDENTIFIER and not p.token.spaced
    return is_joined and (text.startswith("_") or text in ("s", "sv"))


def _with_suffix(p: Parser, literal: Expr) -> Expr:
    result = literal
    while _is_at_suffix(p):
        result = unsupported(p.s, literal.begin, p.advance(), "the suffix of a literal", [])
        while p.accept(t.STRING):
            pass
    return result


def suffixes(p: Parser, base: Expr) -> Expr:
    """Subscripts, calls, members, `++` and `--`."""
    while t.L_PAREN <= p.kind <= t.MINUS_MINUS:
        kind = p.kind
        if kind == t.L_SQUARE:
            base = _subscript(p, base)
        elif kind == t.L_PAREN:
            base = _call(p, base)
        elif kind == t.PERIOD or kind == t.ARROW:
            base = _member(p, base)
        elif kind == t.PLUS_PLUS or kind == t.MINUS_MINUS:
            loc = p.advance()
            base = base if failed(base) else _unary(p, kind, loc, base, True)
        else:
            break
    if p.is_cxx:
        if cxx_expressions.is_at_launch(p):
            return cxx_expressions.launch(p, base)
        return cxx_expressions.finish_suffixes(p, base)
    if base.type.kind == ty.FUNCTION and not p.s.has_extension("__cl_clang_function_pointers"):
        p.report(base.loc, d.err_opencl_taking_function_address_parser)
        return failure(base.begin, base.end)
    return base


def _subscript(p: Parser, base: Expr) -> Expr:
    opening, open_index = p.open_bracket(base.type.kind == ty.POINTER)
    p.descend()
    if p.is_cxx and isinstance(base, x.Callee):
        base = cxx_names.uncalled(p.s, base)
    index = initializers.braced_list(p) if p.is_cxx and p.kind == t.L_BRACE else expression(p)
    p.depth -= 1
    if p.kind == t.R_SQUARE and not failed(base) and not failed(index):
        if p.is_cxx:
            return cxx_operators.subscript(p.s, base, opening, index, p.advance())
        node = members.subscript(p.s, base, opening, index, p.advance())
        if open_index is not None and isinstance(node, x.Subscript):
            node.leave_index_open(open_index)
        return node
    p.close(t.R_SQUARE, opening)
    return failure(base.begin, p.previous)


def _member(p: Parser, base: Expr) -> Expr:
    operator = p.take()
    if p.is_cxx:
        if isinstance(base, x.Callee):
            base = cxx_names.uncalled(p.s, base)
        return cxx_expressions.member(p, base, operator)
    if p.kind != t.IDENTIFIER:
        p.complain(d.err_expected_unqualified_id, 0)
        return failure(base.begin, operator.loc)
    name = p.take()
    return base if failed(base) else members.member(p.s, base, operator, name)


def expression_list(p: Parser) -> list[Expr] | None:
    """The arguments up to a `)`, or None after an error."""
    arguments: list[Expr] = []
    is_valid = True
    p.descend()
    while True:
        if p.is_cxx:
            cxx_expressions.add_argument(p, arguments)
        else:
            arguments.append(assignment(p))
        if arguments and failed(arguments[-1]):
            is_valid = False
            p.skip_to(t.COMMA, STOP_AT_SEMI | STOP_BEFORE, t.R_PAREN)
        if not p.accept(t.COMMA):
            p.depth -= 1
            return arguments if is_valid else None


def _call(p: Parser, callee: Expr) -> Expr:
    opening = p.advance()
    arguments = [] if p.kind == t.R_PAREN else expression_list(p)
    if arguments is None or failed(callee):
        p.skip_to(t.R_PAREN, STOP_AT_SEMI)
    elif p.kind == t.R_PAREN and p.is_cxx:
        return cxx_calls.call(p.s, callee, opening, arguments, p.advance(), False)
    elif p.kind == t.R_PAREN:
        result = calls.call(p.s, callee, opening, arguments, p.token.loc)
        p.advance()
        return result
    else:
        p.close(t.R_PAREN, opening)
    return failure(callee.begin, p.previous)


def parenthesized(p: Parser) -> Expr:
    """All that starts with `(`: a group, a cast, a literal or a statement expression."""
    opening = p.advance()
    if cxx_expressions.starts_cast(p) if p.is_cxx else specifiers.starts_type(p, p.token):
        target = declarators.type_name(p)
        p.close(t.R_PAREN, opening)
        return after_type(p, opening, target)
    p.s.maybe_type_at = p.token.loc
    return suffixes(p, group(p, opening))


def group(p: Parser, opening: int) -> Expr:
    """The expression after a `(`, with the `)`."""
    is_statements = p.kind == t.L_BRACE
    if is_statements:
        inner = statements.statement_expression(p, opening)
    else:
        inner = cxx_expressions.fold_or_group(p, opening) if p.is_cxx else expression(p)
    if failed(inner):
        p.skip_to(t.R_PAREN, STOP_AT_SEMI)
        return inner
    if not p.close(t.R_PAREN, opening) or is_statements:
        return inner
    return x.Paren(inner, opening, p.previous)


def after_type(p: Parser, opening: int, target: Type) -> Expr:
    closing = p.previous
    if p.kind == t.L_BRACE:
        values = initializers.braced_list(p)
        if isinstance(values, x.InitList):
            values = casts.compound_literal(p.s, opening, target, values)
        return suffixes(p, values)
    if target is ty.UNKNOWN and not p.is_cxx:
        return failure(opening, closing)
    if target.kind == ty.VECTOR and p.kind == t.L_PAREN and not p.is_cxx:
        following = p.peek()
        if following.kind != t.L_BRACE and not specifiers.starts_type(p, following):
            return suffixes(p, _vector_literal(p, opening, target, closing))
    p.s.maybe_type_at = p.s.only_type_at = p.token.loc
    inner = operand(p)
    return inner if failed(inner) else casts.cast(p.s, opening, target, closing, inner)


def _vector_literal(p: Parser, begin: int, target: Type, closing: int) -> Expr:
    opening = p.advance()
    lanes: list[Expr] = []
    while not lanes or p.accept(t.COMMA):
        lanes.append(assignment(p))
        if failed(lanes[-1]):
            p.skip_to(t.R_PAREN, STOP_AT_SEMI)
            return lanes[-1]
    p.close(t.R_PAREN, opening)
    values = x.InitList(lanes, opening, p.previous)
    return casts.vector_literal(p.s, begin, target, closing, values)

"""Template heads, template arguments and constraints."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import declarators, expressions, specifiers
from semacheck.parse.cursor import STOP_AT_SEMI, STOP_BEFORE, Parser, shown
from semacheck.parse.cxx import extents, names, packs
from semacheck.sema import declarators as syntax
from semacheck.sema import type_building
from semacheck.sema.cxx import binding, evaluation, instances
from semacheck.sema.cxx.objects import Aggregate
from semacheck.sema.cxx.reading import Excursion, doubt, met_unknown
from semacheck.sema.cxx.state import NO_HORIZON
from semacheck.tree import expressions as x
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Unknown
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import PROTOTYPE_SCOPE, TEMPLATE_SCOPE
from semacheck.tree.templates import Argument, Parameter, Run, Template, Value

_CLOSERS: Final = (t.GREATER, t.GREATER_GREATER, t.GREATER_EQUAL, t.GREATER_GREATER_EQUAL)
_AFTER_ARGUMENT: Final = (t.COMMA, t.ELLIPSIS, *_CLOSERS)


def close(p: Parser, opening: int) -> bool:
    """Take a `>`, which may be the first character of a longer token."""
    if p.kind not in _CLOSERS:
        p.report(p.s.after(p.previous) or p.token.loc, d.err_expected, shown(t.GREATER))
        p.report(opening, d.note_matching, shown(t.LESS))
        return False
    token = p.token
    if p.kind == t.GREATER:
        p.advance()
    else:
        rest, loc = token.text[1:], token.loc + (token.loc > 0)
        p.previous = token.loc
        p.replace(Token(t.PUNCTUATORS[rest], rest, loc, None, False))
    return True


def arguments(p: Parser) -> list[Argument] | None:
    """`<...>`, or None after an error."""
    opening = p.advance()
    outer, p.angle_level = p.angle_level, p.bracket_level
    faults = p.s.diags.faults
    found: list[Argument] = []
    while p.kind not in _CLOSERS:
        if not packs.add_expanded(p, argument, found):
            found[-1] = found[-1].as_expansion()
        if not p.accept(t.COMMA):
            break
    p.angle_level = outer
    is_valid = p.s.diags.faults == faults
    if not is_valid and p.kind not in _CLOSERS:
        p.skip_to(t.GREATER, STOP_AT_SEMI | STOP_BEFORE, t.GREATER_GREATER)
    return found if (is_valid or p.kind in _CLOSERS) and close(p, opening) and is_valid else None


def argument(p: Parser) -> Argument:
    loc = p.token.loc
    if p.kind in names.STARTS:
        named = names.current(p)
        is_alone = p.peek().kind in _AFTER_ARGUMENT
        is_bare = named.arguments is None and is_alone
        if isinstance(named.decl, Template) and is_bare:
            result = Argument(ty.VOID, loc)
            result.template, result.parameter = named.decl, named.decl.stands_for
            names.take(p)
            return result
        is_alone = is_alone and p.peek().kind != t.GREATER_EQUAL
        if isinstance(named.decl, Unknown) and is_alone and not named.says_type:
            names.type_of(p, names.take(p))
            result = Argument(ty.UNKNOWN, loc)
            result.is_unknown = True
            return result
    if names.starts_type_id(p) or _starts_function_type(p):
        return Argument(declarators.type_name(p), loc)
    return value(p)


def _starts_function_type(p: Parser) -> bool:
    if not names.starts_type(p, p.token) or p.peek().kind != t.L_PAREN:
        return False
    mark = p.mark()
    p.advance()
    p.advance()
    is_function = p.kind == t.R_PAREN or names.starts_type_id(p)
    p.rewind(mark)
    return is_function


def value(p: Parser) -> Argument:
    s, loc = p.s, p.token.loc
    if p.kind == t.L_BRACE:
        p.seek(extents.past_bracket(p.tokens, p.position))
        doubt(s, loc, "a list as a template argument is outside the subset")
        return tm.value_argument(ty.UNKNOWN, None, loc)
    given = expressions.constant(p)
    if isinstance(given, x.Reference) and isinstance(given.decl, Value):
        bound = given.decl.argument
        result = tm.value_argument(bound.type, bound.value, loc)
        result.parameter = bound.parameter
        return result
    value = given.value
    if value is None and given.type is not ty.UNKNOWN:
        as_number = evaluation.require(s, given, None) if given.type.kind != ty.RECORD else given
        value = as_number.value
        if given.type.kind == ty.RECORD:
            value = evaluation.evaluate(s, given)
    is_constant = isinstance(value, (int, float, Aggregate))
    result = tm.value_argument(given.type.base, value if is_constant else None, loc)
    result.source = given
    if not is_constant and given.type is not ty.UNKNOWN:
        result.is_variable = given.type.is_real and evaluation.is_surely_variable(s, given)
        if not result.is_variable:
            met_unknown(s, loc, "the value of a template argument")
    return result


def new_template(p: Parser, kind: int, parameters: list[Parameter]) -> Template:
    s = p.s
    template = Template(kind, parameters, s.scope, p.run())
    horizon = s.cxx.setting.horizon
    template.horizon = s.cxx.position if horizon == NO_HORIZON else horizon
    template.is_in_pattern = s.cxx.setting.in_pattern
    return template


def head(p: Parser, template: Template) -> None:
    """`<parameters> requires ...`. It opens a scope that has the parameters' placeholders."""
    s = p.s
    s.push_scope(TEMPLATE_SCOPE)
    opening = p.advance()
    outer, p.angle_level = p.angle_level, p.bracket_level
    s.cxx.setting.in_pattern = s.cxx.setting.in_pattern or p.kind not in _CLOSERS
    while p.kind not in _CLOSERS:
        parameter = _parameter(p, template)
        add_parameter(p, template, parameter)
        if template.is_opaque and parameter.constraint is not None:  # It may be a value's type.
            s.scope.names[parameter.name] = Unknown(parameter.name, parameter.loc, "")
        if not p.accept(t.COMMA):
            break
    p.angle_level = outer
    if not close(p, opening):
        p.skip_to(t.GREATER, STOP_AT_SEMI)
    if p.accept(t.KW_REQUIRES):
        template.constraints.append(skip_constraint(p))


def add_parameter(p: Parser, template: Template, parameter: Parameter) -> None:
    placeholder = parameter.placeholder
    if parameter.takes == tm.TAKES_TYPE:
        placeholder.type = tm.dependent_type(parameter.name, parameter)
    elif parameter.takes == tm.TAKES_VALUE:
        placeholder.is_value, placeholder.parameter = True, parameter
    else:
        placeholder.template = Template(tm.PLACEHOLDER, [], p.s.scope, p.run())
        placeholder.template.name, placeholder.template.stands_for = parameter.name, parameter
        placeholder.parameter = parameter
    template.parameters.append(parameter)
    binding.declare(p.s.scope, parameter, placeholder)


def _is_type_parameter(p: Parser) -> bool:
    if p.kind != t.KW_TYPENAME and p.token.text != "class":
        return False
    after = p.peek(2 if p.peek().kind == t.IDENTIFIER else 1).kind
    return after == t.EQUAL or after in _AFTER_ARGUMENT


def _parameter(p: Parser, template: Template) -> Parameter:
    s, start = p.s, p.run()
    parameter = Parameter(f"#{p.position}", p.token.loc, tm.TAKES_TYPE)
    if p.accept(t.KW_TEMPLATE):
        parameter.takes = tm.TAKES_TEMPLATE
        head(p, new_template(p, tm.PLACEHOLDER, []))
        s.pop_scope()
        p.advance()
    elif _is_type_parameter(p):
        p.advance()
    elif p.kind in names.STARTS and _takes_concept(p, template):
        parameter.constraint = start
    else:
        declarator = declarators.declarator(
            p, specifiers.specifiers(p, syntax.IN_PARAMETERS), syntax.IN_PARAMETERS
        )
        parameter.takes, parameter.is_pack = tm.TAKES_VALUE, declarator.is_pack
        parameter.name, parameter.loc = declarator.name or parameter.name, declarator.loc
        parameter.type = type_building.type_of(s, declarator)
        if parameter.type.is_dependent and not tm.has_auto(parameter.type):
            parameter.type_run = start
    if parameter.takes != tm.TAKES_VALUE:
        parameter.is_pack = p.accept(t.ELLIPSIS)
        if p.kind == t.IDENTIFIER:
            parameter.loc, parameter.name = p.token.loc, p.take().text
    if p.accept(t.EQUAL):
        parameter.default = p.run()
        (value if parameter.takes == tm.TAKES_VALUE else argument)(p)
    return parameter


def _takes_concept(p: Parser, template: Template) -> bool:
    decl = names.current(p).decl
    if isinstance(decl, Unknown) and decl.reason and not decl.name.endswith(("_t", "_type")):
        template.is_opaque = True
        doubt(p.s, p.token.loc, decl.reason)
    elif not isinstance(decl, Template) or decl.kind != tm.CONCEPT or p.peek().text == "auto":
        return False
    names.take(p)
    return True


def skip_constraint(p: Parser) -> Run:
    run = p.run()
    visit = Excursion(p.s, p.s.scope, p.s.cxx.setting.horizon, p.token.loc).as_probe()
    visit.setting.in_pattern = True
    constraint(p)
    visit.end()
    return run


def constraint(p: Parser) -> Expr:
    """Operands joined by `&&` and `||`. One that fails to parse is false."""
    loc = p.token.loc
    verdict: int | None = 0
    term: int | None = 1
    while True:
        is_settled = verdict == 1 or term == 0
        value = _atom(p, is_settled)
        term = 0 if term == 0 or value == 0 else None if term is None or value is None else 1
        if p.accept(t.AMP_AMP):
            continue
        verdict = 1 if verdict == 1 or term == 1 else None if verdict is None or term is None else 0
        term = 1
        if not p.accept(t.PIPE_PIPE):
            return x.Literal(ty.BOOL, loc, verdict)


def _atom(p: Parser, is_needless: bool) -> int | None:
    s, start = p.s, p.mark()
    visit = Excursion(s, s.scope, s.cxx.setting.horizon, p.token.loc).as_probe()
    visit.setting.in_pattern = visit.setting.in_pattern or is_needless
    outer, p.in_constraint = p.in_constraint, p.bracket_level
    value = _parenthesised(p) if p.kind == t.L_PAREN else expressions.operand(p)
    value = evaluation.require(s, value, d.err_expr_not_cce, 0)
    p.in_constraint = outer
    visit.end()
    if visit.has_failed and p.tokens[start[0]].kind == t.L_PAREN:
        p.rewind(start)
        p.seek(extents.past_bracket(p.tokens, start[0]))
    if visit.has_failed:
        return None if visit.is_doubtful else 0
    return None if value.value is None else int(bool(value.value))


def _parenthesised(p: Parser) -> Expr:
    """Inside parentheses, `&&` and `||` still join constraints, if that is all there is."""
    start = p.mark()
    p.advance()
    inner = constraint(p)
    if p.accept(t.R_PAREN):
        return inner if inner.value is not None else x.Invalid(inner.loc, inner.loc, [])
    p.rewind(start)
    return expressions.operand(p)


def concept_test(p: Parser, subject: Argument) -> Expr:
    """`Concept<more>`, for `subject` as its first argument."""
    named = names.take(p)
    verdict = None
    if isinstance(named.decl, Template):
        given = [subject, *(named.arguments or [])]
        result = instances.apply(p.s, named.decl, given, named.name_loc)
        verdict = result.argument.value if isinstance(result, Value) else None
    return x.Literal(ty.BOOL, named.loc, verdict)


def requires_expression(p: Parser) -> Expr:
    s = p.s
    loc = p.advance()
    visit = Excursion(s, s.scope, s.cxx.setting.horizon, loc).as_probe()
    s.unevaluated += 1
    s.push_scope(PROTOTYPE_SCOPE)
    if p.kind == t.L_PAREN:
        declarators.parameter_list(p, syntax.Layer(syntax.FUNCTION, loc))
    start = p.mark()
    is_known = p.accept(t.L_BRACE)
    faults = s.diags.faults
    while p.kind not in (t.R_BRACE, t.EOF) and s.diags.faults == faults:
        is_known = _requirement(p) and is_known
        p.expect(t.SEMI)
    p.rewind(start)
    p.seek(extents.past_bracket(p.tokens, start[0]))
    visit.end()
    if visit.is_doubtful or s.cxx.setting.in_pattern or not (is_known or visit.has_failed):
        met_unknown(s, loc, "whether a requirement holds")
        return x.Invalid(loc, p.previous, [])
    return x.Literal(ty.BOOL, loc, int(not visit.has_failed))


def _requirement(p: Parser) -> bool:
    """Whether the outcome is known. One that doesn't hold counts as a dropped error."""
    verdict: object = 1
    if p.kind == t.KW_TYPENAME:
        return not declarators.type_name(p).is_dependent
    if p.accept(t.KW_REQUIRES):
        verdict = constraint(p).value
    elif p.accept(t.L_BRACE):
        value = expressions.expression(p)
        p.expect(t.R_BRACE)
        p.accept(t.KW_NOEXCEPT)
        if p.accept(t.ARROW):
            result = value.type.reference() if value.is_lvalue else value.type
            verdict = concept_test(p, Argument(result)).value
    else:
        return expressions.expression(p).type is not ty.UNKNOWN
    p.s.diags.dropped_errors += verdict == 0
    return verdict is not None


def whole_constraint(p: Parser) -> Expr:
    """A concept's definition, which may be any constant expression."""
    start = p.mark()
    joined = constraint(p)
    if p.kind == t.SEMI or (joined.value == 0 and p.kind not in t.SPELLINGS):
        return joined
    p.rewind(start)
    visit = Excursion(p.s, p.s.scope, p.s.cxx.setting.horizon, p.token.loc).as_probe()
    value = evaluation.require(p.s, expressions.constant(p), None).value
    visit.end()
    has_failed = visit.has_failed and not visit.is_doubtful
    return x.Literal(ty.BOOL, joined.loc, 0 if has_failed else value)

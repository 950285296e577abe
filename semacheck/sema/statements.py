"""Checks of statements: returns, labels, switches and empty bodies."""

from __future__ import annotations

import itertools

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message, quoted
from semacheck.lex import tokens as t
from semacheck.sema import assignment, conversions, discarded, folding
from semacheck.sema.context import Body, Sema
from semacheck.sema.cxx import evaluation, operators
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import EnumConstant, Label, Variable
from semacheck.tree.expressions import Expr, Node
from semacheck.tree.scopes import Scope


def body_of(s: Sema) -> Body:
    assert s.body is not None
    return s.body


def expression_statement(s: Sema, expression: Expr) -> Expr:
    expression = conversions.loaded(s, expression)
    discarded.check(s, expression)
    return expression


def checked_return(s: Sema, loc: int, value: Expr | None) -> Node:
    body = body_of(s)
    function = body.function
    if body.infers_result:
        body.infers_result = False
        body.result = ty.VOID if value is None else conversions.value_type(value)
    result = body.result
    if value is None:
        if result.kind != ty.NOTHING and not function.is_invalid:
            if function.is_block:
                s.report(loc, d.err_block_return_missing_expr)
            else:
                s.report(loc, d.ext_return_missing_expr, function, 0)
    elif result.kind != ty.NOTHING:
        value = assignment.assign(s, result.unqualified, value, assignment.RETURNING, loc)
        if result.kind == ty.POINTER:
            _check_escaping_address(s, value)
    elif value.type.kind == ty.NOTHING:
        s.report(loc, d.ext_return_has_void_expr, function, 0).about(value)
    elif function.is_block:
        s.report(loc, d.err_return_block_has_expr)
    elif value.type is not ty.UNKNOWN:
        s.report(loc, d.ext_return_has_expr, function, 0).about(value)
    return st.Return(loc, value)


def _check_escaping_address(s: Sema, value: Expr) -> None:
    place = x.without_casts(value)
    while isinstance(place, x.Binary) and place.operator in (t.PLUS, t.MINUS):
        place = x.without_casts(place.left if place.right.type.is_integer else place.right)
    if isinstance(place, x.Unary) and place.operator == t.AMP:
        place = x.without_parens(place.operand)
    elif place.type.kind != ty.ARRAY:
        return
    while True:
        if isinstance(place, x.Subscript) and place.base.type.kind == ty.ARRAY:
            place = x.without_parens(place.base)
        elif isinstance(place, x.Member) and not place.is_arrow:
            place = x.without_parens(place.operand)
        else:
            break
    variable = x.named_decl(place)
    if (
        isinstance(variable, Variable)
        and variable.is_automatic
        and variable.type.space != ty.CONSTANT
    ):
        s.report(place.loc, d.warn_ret_stack_addr_ref, 0, variable, variable.is_parameter, 0).about(
            place
        )


def find_label(s: Sema, name: str, loc: int) -> Label:
    scope: Scope | None = s.scope
    while scope is not None:
        if scope.labels is not None and name in scope.labels:
            return scope.labels[name]
        scope = scope.parent
    return body_of(s).labels.setdefault(name, Label(name, loc))


def define_label(s: Sema, name: str, loc: int) -> Label:
    label = find_label(s, name, loc)
    if label.is_defined:
        s.report(loc, d.err_redefinition_of_label, label)
        s.report(label.loc, d.note_previous_definition)
        return Label(name, loc)
    label.is_defined = True
    label.loc = loc
    return label


def begin_switch(s: Sema, loc: int, test: Expr) -> st.Switch:
    test = conversions.loaded(s, test)
    if s.is_cxx:
        test = evaluation.fold(s, operators.to_builtin(s, test, x.Literal(ty.INT, test.loc, 0)))
    if not test.type.is_integer and test.type is not ty.UNKNOWN:
        shown = conversions.value_type(test)
        test = s.reject(loc, d.err_typecheck_statement_requires_integer, [test], shown)
    elif test.type.kind == ty.BOOLEAN:
        s.report(loc, d.warn_bool_switch_condition).about(test)
    switch = st.Switch(loc, test)
    body_of(s).switches.append(switch)
    return switch


def add_case(s: Sema, case: st.Labelled) -> None:
    switches = body_of(s).switches
    for bound in (case.low, case.high):
        value = None if bound is None else conversions.integer_constant(s, bound)
        if bound is not None and value is None:
            if switches and s.is_cxx:  # Nothing can be said of which cases there are.
                switches[-1].test = x.Invalid(case.begin, case.end, [switches[-1].test])
            return
        if bound is not None:
            bound.value = value
    if switches:
        switches[-1].cases.append(case)
    else:
        s.report(
            case.begin,
            d.err_default_not_in_switch if case.low is None else d.err_case_not_in_switch,
        )


def _case_text(bound: Expr, value: int) -> str:
    decl = x.named_decl(x.without_casts(bound))
    return decl.name if isinstance(decl, EnumConstant) else str(value)


def finish_switch(s: Sema, switch: st.Switch) -> None:
    body_of(s).switches.pop()
    defaults = [case for case in switch.cases if case.low is None]
    for later in defaults[1:]:
        s.report(later.begin, d.err_multiple_default_labels_defined)
        s.report(defaults[0].begin, d.note_duplicate_case_prev)
    if switch.test.type is ty.UNKNOWN:
        return
    compared = conversions.promoted_type(switch.test)
    ranges: list[tuple[int, int, Expr]] = []
    for case in switch.cases:
        if case.low is not None:
            low = folding.wrapped(x.integer_value(case.low) or 0, compared)
            high = folding.wrapped(x.integer_value(case.high or case.low) or 0, compared)
            stored = folding.wrapped(low, switch.test.type)
            if stored != low and switch.test.type.kind == ty.INTEGER and switch.test.type.bits < 32:
                s.report(case.low.begin, d.warn_case_value_overflow, low, stored)
            if high < low:
                s.report(case.low.begin, d.warn_case_empty_range).span(case.low.begin, case.end)
            else:
                ranges.append((low, high, case.low))
    ranges.sort(key=lambda entry: entry[0])
    for (start, reach, earlier), (low, high, bound) in itertools.pairwise(ranges):
        if low <= reach:
            if start < reach and low == high:  # Clang blames the range, wherever it stands.
                earlier, bound = bound, earlier
            before, now = _case_text(earlier, low), _case_text(bound, low)
            if before == now:
                s.report(bound.begin, d.err_duplicate_case, now)
            else:
                s.report(bound.begin, d.err_duplicate_case_differing_expr, before, now, low)
            s.report(earlier.begin, d.note_duplicate_case_prev)
    value = x.integer_value(switch.test)
    if value is not None and not defaults:
        if not any(low <= value <= high for low, high, _ in ranges):
            s.report(switch.test.loc, d.warn_missing_case_for_condition, value).about(switch.test)
    elif value is None and switch.test.type.kind == ty.ENUM:
        _check_enum_cases(s, switch, ranges, bool(defaults))


def _check_enum_cases(
    s: Sema, switch: st.Switch, ranges: list[tuple[int, int, Expr]], has_default: bool
) -> None:
    test = switch.test
    by_value = {c.value: c for c in reversed(ty.tag_of(test.type).constants)}
    for low, _, bound in ranges:
        if low not in by_value:
            s.report(bound.loc, d.warn_not_in_enum, conversions.value_type(test))
    missing = [
        quoted(by_value[value].name)
        for value in sorted(by_value)
        if not any(low <= value <= high for low, high, _ in ranges)
    ]
    switch.covers_enum = not missing
    if missing:
        message = d.warn_def_missing_case if has_default else d.warn_missing_case
        s.diags.emit(test.loc, message, (len(missing), *missing[:3])).about(test)


def check_empty_body(s: Sema, closing: int, body: Node, message: Message) -> None:
    """A `;` on the line of the `)` that ends an `if` or a loop's head."""
    if isinstance(body, st.Empty) and not body.follows_empty_macro and body.begin > 0:
        if s.sources.line_of(closing) == s.sources.line_of(body.begin):
            s.report(body.begin, message)
            s.report(body.begin, d.note_empty_body_on_separate_line)


def check_empty_loop(s: Sema, loop: st.Loop, following: Node) -> None:
    """An empty loop is suspect only if the next statement looks like its body."""
    if loop.keyword == "do" or not isinstance(loop.body, st.Empty):
        return
    is_indented = s.sources.column_of(following.begin) > s.sources.column_of(loop.begin)
    if is_indented or isinstance(following, st.Compound):
        message = d.warn_empty_for_body if loop.keyword == "for" else d.warn_empty_while_body
        check_empty_body(s, loop.closing, loop.body, message)

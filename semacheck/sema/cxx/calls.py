"""Calls of functions, members, constructors and objects, and launches of kernels."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message
from semacheck.lex import tokens as t
from semacheck.sema import calls as c
from semacheck.sema import primaries
from semacheck.sema.context import Sema, invalid
from semacheck.sema.cxx import (
    bodies,
    classes,
    deduction,
    initialization,
    instances,
    names,
    operators,
    overloads,
    scopes,
    sides,
)
from semacheck.sema.cxx.choices import Choice, Request
from semacheck.sema.cxx.reading import Excursion, doubt, met_unknown, unsupported
from semacheck.tree import expressions as x
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Overloads, Tag, Unknown, Variable, details
from semacheck.tree.expressions import Call, Callee, Expr
from semacheck.tree.templates import Application, Template
from semacheck.tree.types import Type

IMPLICIT_OPERATORS: Final = (
    "operator=", "operator new", "operator new[]", "operator delete", "operator delete[]",
)  # fmt: skip


def unknown_call(callee: Expr, arguments: list[Expr], end: int) -> Expr:
    initialization.let_escape(arguments)
    return invalid([callee, *arguments], end)


def call(
    s: Sema, callee: Expr, opening: int, arguments: list[Expr], end: int, is_launch: bool
) -> Expr:
    inner = x.without_parens(callee)
    if isinstance(inner, Callee) and inner.decl.name == "hipLaunchKernelGGL" and len(arguments) > 4:
        return launch(s, arguments[0], opening, arguments[5:], end)
    if isinstance(inner, Callee):
        return _call_named(s, inner, inner is callee, arguments, end, is_launch)
    if callee.type.kind == ty.RECORD:
        return _call_object(s, callee, opening, arguments, end)
    if callee.type is ty.UNKNOWN:
        return unknown_call(callee, arguments, end)
    return c.call(s, callee, opening, arguments, end)


def launch(s: Sema, kernel: Expr, opening: int, arguments: list[Expr], end: int) -> Expr:
    """Host code is not checked, but a launch whose parts are all known is."""
    diags, setting = s.diags, s.cxx.setting
    is_known = not any(argument.type.is_dependent for argument in arguments)
    is_sure = is_known and diags.dropped_errors == setting.dropped_before
    was_quiet = diags.is_quiet
    if is_sure and not (setting.is_probe or setting.is_instance or setting.in_pattern):
        diags.is_quiet = s.sources.is_in_system_header(opening) or bool(s.cxx.headers.absent)
    result = call(s, kernel, opening, arguments, end, True)
    diags.is_quiet = was_quiet
    launched = x.named_decl(kernel)
    if isinstance(launched, Function) and details(launched).is_instance and not setting.in_pattern:
        s.cxx.launches.append((kernel.begin, launched))
    return result


def _call_named(
    s: Sema, callee: Callee, is_bare: bool, arguments: list[Expr], end: int, is_launch: bool
) -> Expr:
    decl: Decl | None = callee.decl
    functions = scopes.functions_of(decl)
    is_member = any(function.owning_class is not None for function in functions)
    looks_around = is_bare and not callee.is_qualified and not is_member
    written = callee.template_arguments or []
    is_vague = any(argument.type is ty.UNKNOWN for argument in arguments)
    # Before C++20, only a name that is known to be a template can take template arguments.
    is_no_template = bool(written) and not functions and s.language.options.cxx_version < 20
    if (is_vague or any(one.is_dependent for one in written)) and not is_no_template:
        is_open = any(one.is_dependent for one in written) and not s.cxx.setting.is_scouting
        if s.cxx.setting.in_pattern or not functions or is_open:
            return unknown_call(callee, arguments, end)
    if looks_around:
        decl = scopes.with_associated(s, decl if functions else None, callee.decl.name, arguments)
        functions = scopes.functions_of(decl)
    if not functions:
        meant = names.report_undeclared(s, callee.decl.name, callee.loc, t.L_PAREN)
        return unknown_call(callee, arguments, end) if meant is None else invalid([callee], end)
    request = Request(arguments, callee.loc)
    request.object, request.is_launch = callee.object, is_launch
    request.template_arguments = callee.template_arguments
    is_open = isinstance(decl, Overloads) and decl.is_open
    is_open = is_open or functions[0].name in IMPLICIT_OPERATORS
    choice = overloads.choose(s, functions, request, is_open)
    function = choice.function
    is_alone = len(functions) == 1 and details(functions[0]).template is None
    if function is None and is_alone and not looks_around and not choice.is_unsure:
        function = functions[0]  # Clang chooses nothing here, and finds the faults in the call.
    if function is not None:
        if function.is_kernel != is_launch:
            message = d.err_kern_call_not_global_function
            s.report(callee.loc, message if is_launch else d.err_global_call_not_config, function)
        return finish(s, function, callee, arguments, end)
    if is_member:
        failures = (d.err_ovl_no_viable_member_function_in_call, d.err_ovl_ambiguous_member_call)
    else:
        failures = (d.err_ovl_no_viable_function_in_call, d.err_ovl_ambiguous_call)
    if is_member and callee.object is None:
        failures = (d.err_ovl_no_viable_function_in_call, d.err_ovl_ambiguous_call)
    loc = callee.loc if is_member and callee.object is not None else callee.begin
    report_failure(s, choice, failures[choice.is_ambiguous], loc, callee.decl)
    return unknown_call(callee, arguments, end)


def report_failure(s: Sema, choice: Choice, message: Message, loc: int, subject: object) -> None:
    if choice.is_unsure:
        met_unknown(s, loc, f"which overload of {subject} applies")
    else:
        s.report(loc, message, subject)
        overloads.explain(s, choice)


def _call_object(s: Sema, subject: Expr, opening: int, arguments: list[Expr], end: int) -> Expr:
    decl = scopes.member_of(s, subject.type, "operator()", opening)
    functions = scopes.functions_of(decl)
    is_vague = any(argument.type is ty.UNKNOWN for argument in arguments)
    if isinstance(decl, Unknown) or (
        not functions and (is_vague or ty.tag_of(subject.type).conversions)
    ):
        met_unknown(s, opening, "the call operator of a class")
    elif not functions:
        s.report(subject.begin, d.err_ovl_no_oper, subject.type, 1).about(subject)
    elif not is_vague:
        request = Request(arguments, opening)
        request.object = subject
        choice = overloads.choose(s, functions, request, False)
        if choice.function is not None:
            return finish(s, choice.function, bound(choice.function, subject), arguments, end)
        tag = ty.tag_of(subject.type)
        may_convert = bool(tag.conversions) or (tag.is_closure and subject.type.is_const)
        choice.is_unsure = choice.is_unsure or choice.is_ambiguous or may_convert
        report_failure(s, choice, d.err_ovl_no_viable_object_call, subject.begin, subject.type)
    return unknown_call(subject, arguments, end)


def bound(function: Function, subject: Expr | None, loc: int = 0) -> Callee:
    callee = Callee(function, loc if subject is None else subject.loc)
    if subject is not None:
        callee.object, callee.begin, callee.end = subject, subject.begin, subject.end
    return callee


def use(s: Sema, function: Function, loc: int, is_checked: bool = True) -> None:
    function.references += 1
    function.first.references += 1
    if is_checked and "delete" in details(function).words:
        s.report(loc, d.err_ovl_deleted_call, 0, function, 0, "")
    elif is_checked:
        classes.check_access(s, function, loc)
        if function.attributes is not None:
            primaries.check_availability(s, function, loc)
        sides.check_reference(s, function, loc)
    bodies.want(s, function, loc)


def _default_argument(s: Sema, function: Function, parameter: Variable, loc: int) -> Expr:
    cxx = details(function)
    if parameter.default is None:
        return x.Invalid(loc, loc, [])
    visit = Excursion(s, cxx.scope, cxx.horizon, loc).as_probe()
    value = s.cxx.replayer.initializer(parameter.default)
    value = initialization.copy(s, parameter.type, value, initialization.PARAMETER, loc)
    visit.end()
    return x.DefaultArgument(value, loc, loc)


def _check_object(s: Sema, function: Function, callee: Callee) -> bool:
    cxx, subject = details(function), callee.object
    if not cxx.has_this:
        callee.object = None
    elif subject is None:
        if s.unevaluated or s.body is None:
            return True
        s.report(callee.loc, d.err_member_call_without_object, 0)
        return False
    elif function.name.startswith("~"):
        return True
    elif lacked := subject.type.cvr & ~cxx.this_cvr & (ty.CONST | ty.VOLATILE):
        kind = 0 if lacked & ty.CONST else 3
        s.report(subject.begin, d.err_member_function_call_bad_cvr, function, subject.type, kind)
        s.report(function.loc, d.note_previous_decl, function)
        return False
    elif not cxx.this_cvr & ty.CONST:
        initialization.let_escape([subject])
    return True


def finish(s: Sema, function: Function, callee: Callee, arguments: list[Expr], end: int) -> Expr:
    """The call of the function that was chosen."""
    cxx, loc = details(function), callee.loc
    callee.decl, callee.type = function, function.type
    node = Call(ty.UNKNOWN, callee, arguments.copy(), end)
    node.function, node.loc = function, loc
    if not _check_object(s, function, callee):
        return c.broken(node)
    if cxx.required <= len(arguments):
        omitted = function.parameters[len(arguments) :]
        node.arguments += [_default_argument(s, function, one, end) for one in omitted]
    signature = ty.signature_of(function.type)
    if not c.check_count(s, node, signature) or not c.convert_arguments(s, node, signature):
        return c.broken(node)
    use(s, function, loc)
    if s.body is not None:
        s.body.function.note_call(function, node.table_name)
    if function.has("needs_wide_mask"):
        _check_mask(s, node)
    bodies.settle_result(s, function, loc)
    result = function.type.element
    if result.is_dependent:
        met_unknown(s, loc, f"the result of {function}")
        return x.Invalid(node.begin, end, [node])
    instances.complete(s, result if not s.unevaluated else ty.VOID, loc)
    node.type = result.referred if result.kind >= ty.RECORD else result.unqualified
    node.is_lvalue = result.kind == ty.REFERENCE and not result.is_rvalue
    return node


def _check_mask(s: Sema, node: Call) -> None:
    """ROCm asserts this inside its header. The fault is at the call, so it is shown there."""
    mask = node.arguments[0].type
    if not mask.is_dependent and not (mask.is_integer and mask.bits == 64):
        wanted = (
            f"sizeof({mask.base.name}) == 8" if mask.is_integer else "is_integral<MaskT>::value"
        )
        text = "The mask must be a 64-bit integer. Implicitly promoting a smaller integer is almost always an error."  # noqa: E501
        error = s.report(node.loc, d.err_static_assert_requirement_failed, wanted, 0, text)
        error.about(node.arguments[0]).help = "A wave has up to 64 lanes: write ~0ull for all."


def construction(
    s: Sema, target: Type, constructor: Function, arguments: list[Expr], begin: int, end: int
) -> Expr:
    made = finish(s, constructor, bound(constructor, None, begin), arguments, end)
    if isinstance(made, Call):
        made.type = target.unqualified
        bodies.want_implied_members(s, ty.tag_of(target), begin)
    return made


def conversion(s: Sema, function: Function, value: Expr) -> Expr:
    return finish(s, function, bound(function, value), [], value.end)


def user_literal(s: Sema, plain: Expr, digits: str, suffix: str) -> Expr:
    loc = plain.loc
    for function in scopes.functions_of(scopes.find(s, f'operator""{suffix}', loc)):
        callee = Callee(function, loc)
        if details(function).template is not None:
            callee.template_arguments = [tm.value_argument(ty.CHAR, ord(one)) for one in digits]
            return call(s, callee, loc, [], loc, False)
        if [one.type.kind for one in function.parameters] == [plain.type.kind]:
            return call(s, callee, loc, [plain], loc, False)
    return unsupported(s, loc, loc, "the suffix of a literal", [])


def first_element(s: Sema, sequence: Expr, loc: int) -> Expr:
    """`*sequence.begin()`."""
    decl = scopes.member_of(s, sequence.type, "begin", loc)
    assert decl is not None
    callee = Callee(decl, loc)
    callee.object = sequence
    return operators.unary(s, t.STAR, loc, call(s, callee, loc, [], loc, False), False)


def deduced_class(s: Sema, written: Type, values: list[Expr], loc: int) -> Type:
    """The instance that `Name(values)` makes, where the template's arguments are left out."""
    shape = written.base.pattern
    if not isinstance(shape, Application) or shape.template is None or not shape.is_to_deduce:
        return written
    first = values[0] if values else None
    items = first.items if isinstance(first, x.InitList) and not first.is_checked else values
    found = _deduce_class(s, shape.template, items, loc)
    if found.is_dependent and not s.cxx.setting.in_pattern:
        doubt(s, loc, f"deducing the arguments of {shape.template} is outside the subset")
    return found.qualified(written.cvr)


def _deduce_class(s: Sema, template: Template, values: list[Expr], loc: int) -> Type:
    own = tm.instance_of(values[0].type) if len(values) == 1 else None
    if own is not None and own[0] is template:
        return values[0].type.unqualified
    guides = template.guides
    if guides:
        choice = overloads.choose(s, guides, Request(values, loc), False)
        return ty.UNKNOWN if choice.function is None else choice.function.type.element
    pattern = template.pattern
    constructors = pattern.constructors if isinstance(pattern, Tag) else []
    signatures = [ty.signature_of(one.type).parameters for one in constructors]
    for parameters in [one for one in signatures if len(one) == len(values)] or [[]]:
        matcher = deduction.Matcher(s, template.parameters, False)
        pairs = zip(parameters, values, strict=False)
        if all(value.type is ty.UNKNOWN or matcher.call(wanted, value) for wanted, value in pairs):
            given = [matcher.bindings[p] for p in template.parameters if p in matcher.bindings]
            rest = template.parameters[len(given) :]
            if all(p.default and p not in matcher.bindings for p in rest) and (given or not values):
                return instances.apply(s, template, tm.flattened(given), loc).type
    return ty.UNKNOWN

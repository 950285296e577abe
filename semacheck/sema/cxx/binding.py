"""Binds a template's parameters to arguments, with defaults and constraints."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.sema import folding
from semacheck.sema.context import Sema
from semacheck.sema.cxx import evaluation
from semacheck.sema.cxx.reading import Excursion, doubt
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Typedef, Unknown
from semacheck.tree.scopes import Scope
from semacheck.tree.templates import (
    Argument,
    Binding,
    Bindings,
    Pack,
    Parameter,
    Run,
    Template,
    Value,
)


def _decl_for(parameter: Parameter, argument: Argument) -> Decl:
    name, loc = parameter.name, parameter.loc
    if parameter.takes == tm.TAKES_VALUE:
        return Value(name, loc, argument)
    if parameter.takes == tm.TAKES_TEMPLATE:
        return argument.template or Unknown(name, loc, "")
    return Typedef(name, loc, argument.type.canonical)


def declare(scope: Scope, parameter: Parameter, argument: Argument) -> None:
    decl = _decl_for(parameter, parameter.placeholder if parameter.is_pack else argument)
    if parameter.is_pack:
        items = argument.items
        if items is not None and any(item.is_expansion for item in items):
            decl, items = _decl_for(parameter, items[-1]), None
        listed = None if items is None else [_decl_for(parameter, item) for item in items]
        decl = Pack(parameter.name, parameter.loc, listed, decl)
    scope.names[parameter.name] = decl


def distribute(template: Template, given: list[Argument]) -> Bindings | None:
    """The parameter that each written argument is for, or None if there are too many."""
    bindings: Bindings = {}
    rest = given
    for parameter in template.parameters:
        if not rest:
            break
        bindings[parameter] = tm.pack_argument(rest) if parameter.is_pack else rest[0]
        rest = [] if parameter.is_pack else rest[1:]
    return None if any(not argument.is_expansion for argument in rest) else bindings


def _converted(s: Sema, parameter: Parameter, argument: Argument) -> Argument:
    """The argument as its parameter takes it. After an error it is unknown."""
    if argument.items is not None:
        return tm.pack_argument([_converted(s, parameter, item) for item in argument.items])
    is_value = parameter.takes == tm.TAKES_VALUE
    if argument.is_unknown or (argument.template is None) == (parameter.takes == tm.TAKES_TEMPLATE):
        if not argument.is_dependent:
            doubt(s, argument.loc, "a template argument is outside the subset")
        unknown = Argument(ty.UNKNOWN, argument.loc)
        unknown.is_value, unknown.is_expansion = is_value, argument.is_expansion
        return unknown
    if argument.is_value != is_value:
        message = d.err_template_arg_must_be_expr if is_value else d.err_template_arg_must_be_type
        s.report(argument.loc, message)
        s.report(parameter.loc, d.note_template_param_here)
        return Argument(ty.UNKNOWN)
    if not is_value:
        return argument
    run = parameter.type_run
    wanted = parameter.type if run is None else s.cxx.replayer.type_name(run)
    if wanted.kind == ty.REFERENCE or wanted is tm.DECLTYPE_AUTO:
        doubt(s, argument.loc, "a reference as a template argument is outside the subset")
        return tm.value_argument(ty.UNKNOWN, None, argument.loc)
    if argument.is_variable:
        s.report(argument.loc, d.err_expr_not_cce, 2)
    if argument.value is None or tm.has_auto(wanted):
        return argument
    if wanted.is_dependent or (wanted.kind == ty.RECORD and wanted.base is not argument.type.base):
        return tm.value_argument(ty.UNKNOWN, None, argument.loc)
    value = folding.converted(argument.value, wanted) if wanted.is_real else argument.value
    return tm.value_argument(wanted.base, value, argument.loc)


def bind(s: Sema, template: Template, bindings: Bindings, loc: int) -> Binding | None:
    """None if a parameter has no argument. Other faults are reported, or fail the probe."""
    binding = Binding(template)
    saved = (s.scope, s.cxx.setting.horizon, s.cxx.setting.packs)
    s.scope, s.cxx.setting.horizon, s.cxx.setting.packs = binding.scope, template.horizon, []
    for parameter in template.parameters:
        argument = bindings.get(parameter)
        if argument is None and parameter.is_pack:
            argument = tm.pack_argument([])
        elif argument is None and parameter.default is not None:
            argument = _default(s, parameter.default, parameter.takes == tm.TAKES_VALUE, loc)
        if argument is None:
            break
        binding.arguments.append(_converted(s, parameter, argument))
        declare(binding.scope, parameter, binding.arguments[-1])
        for name in parameter.other_names:
            binding.scope.names.setdefault(name, binding.scope.names[parameter.name])
    s.scope, s.cxx.setting.horizon, s.cxx.setting.packs = saved
    return binding if len(binding.arguments) == len(template.parameters) else None


def _default(s: Sema, run: Run, is_value: bool, loc: int) -> Argument:
    visit = Excursion(s, s.scope, s.cxx.setting.horizon, loc)
    argument = s.cxx.replayer.argument(run, is_value)
    finish_substitution(s, visit, loc)
    return argument


def finish_substitution(s: Sema, visit: Excursion, loc: int) -> None:
    """End a visit whose faults are those of the code that asked for it."""
    visit.end()
    if visit.is_doubtful:
        doubt(s, loc, "a template uses what is outside the subset")
    s.diags.dropped_errors += visit.has_failed and s.diags.is_quiet


def satisfies(s: Sema, template: Template, binding: Binding, loc: int) -> bool | None:
    """Whether the constraints hold, or None if that can't be told."""
    tests: list[tuple[Run, Argument | None]] = []
    for parameter, argument in zip(template.parameters, binding.arguments, strict=True):
        if parameter.constraint is not None:
            tests += [(parameter.constraint, item) for item in tm.flattened([argument])]
    tests += [(run, None) for run in template.constraints]
    return hold(s, tests, binding.scope, template.horizon, loc)


def hold(
    s: Sema, tests: list[tuple[Run, Argument | None]], scope: Scope, horizon: int, loc: int
) -> bool | None:
    verdict: bool | None = True
    for run, subject in tests:
        visit = Excursion(s, scope, horizon, loc).as_probe()
        test = evaluation.fold(s, s.cxx.replayer.constraint(run, subject))
        visit.end()
        if test.value is None:
            verdict = None
        elif not test.value:
            return False
    return verdict

"""Decides when a function's body is read.

Device code is read where it stands, and a template's instance once something uses it. Host code
is passed over unless it may launch a kernel, or its result is needed.
"""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message, quoted
from semacheck.lex import tokens as t
from semacheck.sema import variables
from semacheck.sema.context import Sema
from semacheck.sema.cxx import instances, scopes, sides
from semacheck.sema.cxx.reading import MAX_TEMPLATE_DEPTH, Excursion
from semacheck.sema.cxx.state import LIBRARY_POSITION
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import HOST, Function, Tag, details
from semacheck.tree.templates import Run


def _may_launch(s: Sema, run: Run) -> bool:
    tokens, launchers = run.tokens, s.cxx.launchers
    for index in range(run.start, run.end):
        token = tokens[index]
        if token.kind == t.LESS_LESS and tokens[index + 1].kind == t.LESS:
            return True
        if token.kind == t.KW_ATTRIBUTE and tokens[index + 3].text == "device":
            return True
        if token.kind == t.IDENTIFIER and token.text in launchers:
            return True
    return False


def is_device_code(s: Sema, function: Function) -> bool:
    return details(function).is_marked and not s.sources.is_in_system_header(function.loc)


def define(s: Sema, function: Function, run: Run) -> None:
    """The function has the body at `run`."""
    cxx = details(function)
    cxx.body_run = run
    earlier = function.first.definition
    if earlier is not None and not cxx.is_dependent:
        variables.report_clash(s, d.err_redefinition, function, earlier)
    function.first.definition = function
    if function.is_kernel and (cxx.is_dependent or cxx.is_instance):
        _note_launcher(s, function)
    if function.is_library:
        return
    if not is_device_code(s, function):
        s.cxx.unsure_runs.append(run)
    if is_device_code(s, function):
        # An instance of a class has its members read as they are used.
        is_due = not cxx.is_instance
    else:
        launches = _may_launch(s, run)
        if launches and cxx.is_dependent:
            _note_launcher(s, function)
        is_due = launches and not cxx.is_dependent and not cxx.is_instance
    if is_due and s.open_tag is not None and not cxx.is_lambda:
        s.cxx.members.append(function)
    elif is_due:
        read(s, function, function.loc, False)


def _note_launcher(s: Sema, function: Function) -> None:
    owner = function.owning_class
    s.cxx.launchers.add(function.name if owner is None else owner.name)


def read_members(s: Sema) -> None:
    waiting, s.cxx.members = s.cxx.members, []
    for function in waiting:
        read(s, function, function.loc, False)


def _find_body(s: Sema, function: Function, loc: int) -> Function | None:
    """The definition, which for an instance may have come after the declaration that made it."""
    cxx = details(function)
    template, owner = cxx.template, function.owning_class
    known = function.first.definition  # A test of the attribute would fix its type for mypyc.
    if known is not None or cxx.is_specialised:
        return known
    if template is not None and cxx.arguments is not None and template.is_defined:
        binding = instances.rebound(s, template, cxx.arguments, loc)
        later = None if binding is None else instances.signature(s, template, binding, loc)
        if isinstance(later, Function):
            later.first, function.definition = function, later
    elif owner is not None and owner.source is not None:
        _define_outside(s, owner, function.name, loc)
    return function.first.definition


def _define_outside(s: Sema, owner: Tag, name: str, loc: int) -> None:
    for outside in [] if owner.template is None else owner.template.outside:
        if outside.name == name and owner not in outside.instances:
            outside.instances[owner] = None
            binding = instances.rebound(s, outside, owner.source_arguments, loc)
            if binding is not None:
                visit = Excursion(s, binding.scope, outside.horizon, loc).afresh(True, False, True)
                s.cxx.replayer.declaration(outside.run)
                visit.end()


def read(s: Sema, declared: Function, loc: int, is_for_device: bool) -> Function | None:
    """The definition, with its body read unless that is under way."""
    function = _find_body(s, declared, loc)
    if function is None:
        return None
    cxx = details(function)
    run, cxx.body_run = cxx.body_run, None
    if run is None:
        return function
    is_ours = not s.sources.is_in_system_header(function.loc) and function.side != HOST
    is_ours = is_ours and not any(argument.is_dependent for argument in cxx.arguments or [])
    is_checked = is_ours and (cxx.is_marked or is_for_device) and run.start not in s.cxx.faulty
    outer = s.body if cxx.is_lambda and not cxx.arguments else None
    visit = Excursion(s, cxx.scope, cxx.horizon, loc)
    visit.afresh(not is_checked, cxx.is_dependent, cxx.is_instance)
    if cxx.is_instance and not cxx.is_dependent and (cxx.arguments or not cxx.is_lambda):
        s.diags.context.append(_context(function, loc))
    s.body, cxx.is_checked = outer, is_checked
    position, errors = s.cxx.position, s.diags.error_count
    s.cxx.position = min(position, cxx.horizon) if cxx.horizon == LIBRARY_POSITION else position
    s.cxx.replayer.function_body(run, function)
    s.cxx.position, packs = position, visit.setting.packs
    visit.end()
    if cxx.is_lambda and packs:  # The lambda is the pattern of an expansion.
        s.cxx.setting.packs += packs
    if cxx.is_dependent and s.diags.error_count > errors:
        s.cxx.faulty.add(run.start)  # Its instances would only repeat, or follow from, the error.
    return function


def _context(function: Function, loc: int) -> tuple[int, Message, str]:
    is_member = details(function).arguments is None
    note = d.note_template_member_function_here if is_member else d.note_function_template_spec_here
    return loc, note, quoted(function.shown_name)


def _is_for_device(s: Sema) -> bool:
    return sides.current(s) != HOST and not s.cxx.setting.is_muted


def settle_result(s: Sema, function: Function, loc: int) -> None:
    """Read the body of a function whose result is `auto`."""
    cxx = function.cxx
    if cxx is not None and tm.has_auto(function.type.element) and not cxx.is_dependent:
        definition = read(s, function, loc, _is_for_device(s))
        if definition is not None and not tm.has_auto(definition.type.element):
            function.type = definition.type


def want(s: Sema, function: Function, loc: int) -> None:
    """The function is used, so its body has to be read before the file ends."""
    cxx, setting = details(function), s.cxx.setting
    is_unused = s.unevaluated or setting.in_pattern or setting.is_probe or setting.is_discarded
    if is_unused or cxx.is_wanted or cxx.is_dependent or cxx.is_elsewhere or function.is_library:
        return
    if function.side == HOST and not (cxx.is_instance and _leads_to_launch(s, function)):
        return
    cxx.is_wanted = True
    s.cxx.wanted.append((function, loc, s.diags.context.copy(), _is_for_device(s)))


def _leads_to_launch(s: Sema, function: Function) -> bool:
    cxx = details(function)
    for argument in tm.flattened(cxx.arguments or []):
        tag = argument.type.referred.tag
        if tag is not None and tag.is_closure:
            return True
    owner = function.owning_class
    name = function.name if owner is None else owner.name
    return name in s.cxx.launchers or (cxx.body_run is not None and _may_launch(s, cxx.body_run))


def _methods(record: Tag) -> list[Function]:
    members = [] if record.scope is None else list(record.scope.names.values())
    found = record.constructors + [f for member in members for f in scopes.functions_of(member)]
    return [function for function in found if details(function).template is None]


def want_implied_members(s: Sema, record: Tag, loc: int) -> None:
    """Those that any object of the class needs."""
    for function in _methods(record):
        if "virtual" in details(function).words or function.name.startswith("~"):
            want(s, function, loc)


def instantiate_members(s: Sema, record: Tag, loc: int, is_extern: bool) -> None:
    for function in _methods(record):
        details(function).is_elsewhere = is_extern and not function.is_inline
        if not is_extern:
            want(s, function, loc)


def read_wanted(s: Sema) -> None:
    wanted = s.cxx.wanted
    for function, loc, context, is_for_device in wanted:  # It grows on the way.
        if len(context) > MAX_TEMPLATE_DEPTH:
            raise s.diags.limit_exceeded(loc, "the nesting of templates", MAX_TEMPLATE_DEPTH)
        s.diags.context = context
        read(s, function, loc, is_for_device)
    s.diags.context = []
    wanted.clear()


def set_result(function: Function, result: ty.Type) -> None:
    signature = ty.signature_of(function.type)
    function.type = ty.function_type(result, signature.parameters, signature.is_variadic)
    function.type.signature = signature

"""Instances of class, alias, variable and function templates, and of concepts."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.sema.context import Sema
from semacheck.sema.cxx import binding as binder
from semacheck.sema.cxx import classes, deduction
from semacheck.sema.cxx.reading import Excursion, count_instance, doubt
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Tag, Typedef, Unknown
from semacheck.tree.templates import Application, Argument, Binding, Bindings, Template, Value
from semacheck.tree.types import Type


def written_binding(s: Sema, template: Template, given: list[Argument], loc: int) -> Binding | None:
    bindings = binder.distribute(template, given)
    binding = None if bindings is None else binder.bind(s, template, bindings, loc)
    if binding is None and not any(argument.is_expansion for argument in given):
        message = d.err_template_arg_list_different_arity
        s.report(loc, message, bindings is None, template.kind, template)
        s.report(template.loc, d.note_template_decl_here)
    return binding


def apply(s: Sema, template: Template, given: list[Argument], loc: int) -> Decl:
    """What `name<arguments>` stands for, where the name is not that of functions."""
    unknown = Unknown(template.name, loc, "")
    if template.is_opaque:
        return Unknown(template.name, loc, f"the template {template} is outside the subset")
    is_vague = any(one.is_dependent and not one.is_variable for one in given)
    is_dependent = template.kind == tm.PLACEHOLDER or is_vague
    if is_dependent and template.kind in (tm.CLASS, tm.PLACEHOLDER):
        name = template.name + tm.listed(given)
        return Typedef(template.name, loc, tm.dependent_type(name, Application(template, 0, given)))
    if template.is_in_pattern or (is_dependent and template.kind != tm.ALIAS):
        return unknown if template.kind in (tm.CLASS, tm.ALIAS) else _dependent_value(template, loc)
    binding = written_binding(s, template, given, loc)
    if binding is None or (binding.is_dependent and template.kind != tm.ALIAS):
        return unknown
    instance = None if binding.is_dependent else template.instances.get(binding.key)
    if instance is not None:
        return instance
    count_instance(s, loc)
    faults, doubts = s.diags.faults, s.cxx.doubts
    is_checked = (
        template.is_constrained and template.kind != tm.CONCEPT and not binding.is_dependent
    )
    if is_checked and binder.satisfies(s, template, binding, loc) is False:
        message = d.err_template_arg_list_constraints_not_satisfied
        s.report(loc, message, template.kind, template, "")
        return unknown
    if template.kind == tm.CLASS:
        instance = _class(s, template, binding, loc)
    elif template.kind == tm.ALIAS:
        instance = _alias(s, template, binding, loc)
    elif template.kind == tm.CONCEPT:
        verdict = binder.satisfies(s, template, binding, loc)
        value = tm.value_argument(ty.BOOL, None if verdict is None else int(verdict))
        instance = Value(template.name, loc, value)
    else:
        instance = _variable(s, template, binding, loc) or unknown
    if not binding.is_dependent and (faults, doubts) == (s.diags.faults, s.cxx.doubts):
        template.instances[binding.key] = instance
    return instance


def _dependent_value(template: Template, loc: int) -> Decl:
    return Value(template.name, loc, tm.value_argument(ty.UNKNOWN, None))


def _class(s: Sema, template: Template, binding: Binding, loc: int) -> Decl:
    tag = classes.new_tag("struct", template.name, template.loc, binding.scope)
    tag.home, tag.position = template.home, template.position
    tag.template, tag.arguments, tag.is_pending = template, binding.arguments, True
    tag.arguments_text = tm.listed(binding.arguments)
    classes.name_scope(tag)
    instance = template.instances[binding.key] = Typedef(tag.name, template.loc, tag.type)
    return instance


def _alias(s: Sema, template: Template, binding: Binding, loc: int) -> Decl:
    visit = Excursion(s, binding.scope, template.horizon, loc)
    s.diags.context.append((loc, d.note_template_type_alias_instantiation_here, str(template)))
    if binding.is_dependent:
        visit.as_probe().setting.in_pattern = True
    aliased = s.cxx.replayer.aliased_type(template.run)
    if binding.is_dependent:
        visit.end()
    else:
        binder.finish_substitution(s, visit, loc)
    return Typedef(template.name, loc, ty.UNKNOWN if visit.has_failed else aliased)


def _variable(s: Sema, template: Template, binding: Binding, loc: int) -> Decl | None:
    chosen = _specialisation(s, template, binding, loc)
    if chosen is None:
        return None
    source, bound = chosen
    visit = Excursion(s, bound.scope, source.horizon, loc).afresh(True, False, True)
    variable = s.cxx.replayer.instance(source.run)
    visit.end()
    if variable is not None:
        variable.home = template.home
    return None if visit.has_failed else variable


def _match_partial(
    s: Sema, primary: Template, partial: Template, binding: Binding, loc: int
) -> tuple[Binding | None, bool]:
    """The binding under which a partial specialisation applies, and whether that is sure."""
    matcher = deduction.Matcher(s, partial.parameters, True)
    if not matcher.lists(partial.pattern_arguments, tm.flattened(binding.arguments), True):
        return None, True
    visit = Excursion(s, partial.scope, partial.horizon, loc).as_probe()
    bound = binder.bind(s, partial, matcher.bindings, loc)
    again = None
    if bound is not None and partial.arguments_run is not None:
        s.scope = bound.scope
        written = s.cxx.replayer.arguments(partial.arguments_run)
        again = None if written is None else written_binding(s, primary, written, loc)
    visit.end()
    if visit.has_failed:
        return None, not visit.is_doubtful
    if bound is None or again is None or again.is_dependent:
        return None, False
    if again.key != binding.key:
        return None, True
    verdict = binder.satisfies(s, partial, bound, loc)
    return bound if verdict else None, verdict is not None


def _is_more_special(s: Sema, one: Template, other: Template) -> bool:
    if not deduction.covers(s, other, other.pattern_arguments, one.pattern_arguments):
        return False
    is_mutual = deduction.covers(s, one, one.pattern_arguments, other.pattern_arguments)
    return not is_mutual or (one.is_constrained and not other.is_constrained)


def _specialisation(
    s: Sema, template: Template, binding: Binding, loc: int
) -> tuple[Template, Binding] | None:
    """The primary template or the partial specialisation that applies, if that can be told."""
    matches: list[tuple[Template, Binding]] = []
    for partial in template.partials:
        bound, is_sure = _match_partial(s, template, partial, binding, loc)
        if not is_sure:
            return None
        if bound is not None:
            matches.append((partial, bound))
    for one, bound in matches:
        if all(other is one or _is_more_special(s, one, other) for other, _ in matches):
            return one, bound
    return None if matches else (template, binding)


def rebound(s: Sema, template: Template, arguments: list[Argument], loc: int) -> Binding | None:
    """A scope for `arguments`, under the names that the template's latest declaration has."""
    if len(arguments) != len(template.parameters):
        return None
    visit = Excursion(s, template.scope, template.horizon, loc).as_probe()
    binding = binder.bind(s, template, dict(zip(template.parameters, arguments, strict=True)), loc)
    visit.end()
    return binding


def complete(s: Sema, needed: Type, loc: int) -> None:
    """Parse the body of a class template's instance, if that has not been done."""
    tag = needed.innermost.tag
    if tag is None or not tag.is_pending or tag.template is None or tag.scope is None:
        return
    setting = s.cxx.setting
    was_pattern, setting.in_pattern = setting.in_pattern, False
    binding = rebound(s, tag.template, tag.arguments, loc)
    chosen = None if binding is None else _specialisation(s, tag.template, binding, loc)
    setting.in_pattern = was_pattern
    if chosen is None or tag.template.is_opaque:
        tag.is_pending = False
        tag.scope.is_open = tag.is_complete = tag.has_unknown_layout = True
    elif chosen[0].is_defined:
        _read_class(s, tag, chosen[0], chosen[1], loc)


def _read_class(s: Sema, tag: Tag, source: Template, binding: Binding, loc: int) -> None:
    assert tag.scope is not None
    tag.is_pending = False
    tag.scope.parent = binding.scope
    tag.source, tag.source_arguments = source, binding.arguments
    if isinstance(source.pattern, Tag):
        tag.keyword, tag.is_union = source.pattern.keyword, source.pattern.is_union
    is_muted = s.cxx.setting.is_muted or source.has_errors
    members, s.cxx.members = s.cxx.members, []
    visit = Excursion(s, binding.scope, source.horizon, loc).afresh(is_muted, False, True)
    visit.setting.is_muted = s.diags.is_quiet = is_muted or visit.setting.is_library
    s.diags.context.append((loc, d.note_template_class_instantiation_here, quoted(tag.spelling())))
    s.cxx.replayer.class_body(source.run, tag)
    visit.end()
    s.cxx.members = members


def function(
    s: Sema, template: Template, bindings: Bindings, loc: int, takes_unknown: bool = False
) -> Decl | None:
    """A function template's instance, with no body yet. None if substitution fails."""
    visit = Excursion(s, template.scope, template.horizon, loc).as_probe()
    visit.setting.in_pattern = False
    binding = binder.bind(s, template, bindings, loc)
    visit.end()
    if binding is None or (visit.has_failed and not visit.is_doubtful):
        return None
    has_values = all(
        one.value is not None for one in tm.flattened(binding.arguments) if one.is_value
    )
    is_too_vague = binding.is_dependent and not (takes_unknown and has_values)
    if template.is_opaque or visit.has_failed or is_too_vague:
        return Unknown(template.name, loc, "")
    key = binding.key
    if key not in template.instances:
        count_instance(s, loc)
        template.instances[key] = None  # A signature that needs itself has failed.
        verdict = binder.satisfies(s, template, binding, loc)
        instance = None if verdict is False else signature(s, template, binding, loc)
        if isinstance(instance, Function) and instance.cxx is not None:
            instance.cxx.is_doubtful = instance.cxx.is_doubtful or verdict is None
        template.instances[key] = instance
    return template.instances[key]


def signature(s: Sema, template: Template, binding: Binding, loc: int) -> Decl | None:
    pattern = template.pattern
    assert isinstance(pattern, Function) and pattern.cxx is not None
    visit = Excursion(s, binding.scope, template.horizon, loc).as_probe()
    visit.setting.in_pattern, visit.setting.is_instance = False, True
    instance = s.cxx.replayer.instance(template.run)
    visit.end()
    if visit.has_failed or not isinstance(instance, Function) or instance.cxx is None:
        return Unknown(template.name, loc, "") if visit.is_doubtful else None
    cxx = instance.cxx
    cxx.template, cxx.arguments = template, binding.arguments
    cxx.is_doubtful = cxx.is_doubtful or visit.is_doubtful
    cxx.has_this, cxx.is_marked = pattern.cxx.has_this, pattern.cxx.is_marked
    cxx.words |= pattern.cxx.words
    cxx.is_lambda, cxx.this_cvr = pattern.cxx.is_lambda, pattern.cxx.this_cvr
    cxx.captures = pattern.cxx.captures
    instance.loc = pattern.loc if cxx.is_lambda else instance.loc
    instance.side, instance.is_kernel = pattern.side, pattern.is_kernel
    instance.home, instance.access = pattern.home, pattern.access
    if len(pattern.parameters) == len(instance.parameters) and not cxx.packs:
        cxx.required = pattern.cxx.required
        for own, earlier in zip(instance.parameters, pattern.parameters, strict=True):
            own.default = own.default or earlier.default
    return instance


def give_up(s: Sema, template: Template, loc: int) -> None:
    """A specialisation was not understood, so any instance might be the wrong one."""
    template.is_opaque = True
    doubt(s, loc, f"a specialisation of {template} is outside the subset")

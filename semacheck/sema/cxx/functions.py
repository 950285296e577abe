"""Declares functions, members and function templates, and matches them with earlier ones."""

from __future__ import annotations

import re

from semacheck.diagnostics import catalogue as d
from semacheck.sema import compatibility, variables
from semacheck.sema.context import Sema
from semacheck.sema.cxx import binding, deduction, instances, scopes, sides
from semacheck.sema.cxx.reading import doubt
from semacheck.sema.cxx.state import NO_HORIZON
from semacheck.sema.declarators import Declarator
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import (
    HOST,
    HOST_AND_DEVICE,
    KERNEL,
    CxxFunction,
    Function,
    Tag,
    Typedef,
    Unknown,
    details,
)
from semacheck.tree.printing import spell
from semacheck.tree.scopes import Scope
from semacheck.tree.templates import Argument, Template
from semacheck.tree.types import Type


def build(s: Sema, declarator: Declarator, declared: Type) -> Function:
    """The function that a declarator describes. It is in no scope yet."""
    specifiers, setting = declarator.specifiers, s.cxx.setting
    function = Function(declarator.name, declarator.loc, declared)
    function.storage = specifiers.storage
    function.is_inline = specifiers.inline_loc != 0
    function.is_library = setting.is_library
    variables.fill_in(s, function, declarator)
    function.is_invalid = False  # Unknown parts are dealt with at each call.
    horizon = s.cxx.position if setting.horizon == NO_HORIZON else setting.horizon
    cxx = function.cxx = CxxFunction(s.scope, horizon)
    cxx.words = set(specifiers.words)
    cxx.is_dependent, cxx.is_instance = setting.in_pattern, setting.is_instance
    cxx.is_constructor, cxx.is_conversion = declarator.is_constructor, declarator.is_conversion
    cxx.required = len(ty.signature_of(declared).parameters)
    if declarator.is_function:
        layer = declarator.layers[0]
        function.parameters, cxx.packs = layer.parameters, layer.packs
        cxx.this_cvr, cxx.requirement, cxx.parameter_scope = (
            layer.cvr,
            layer.requirement,
            layer.scope,
        )
        cxx.words |= layer.words
        cxx.required = sum(not (one.default or one.is_pack) for one in layer.parameters)
    is_constexpr = "constexpr" in cxx.words or "consteval" in cxx.words
    function.side = sides.side_of(function, is_constexpr or function.is_library)
    function.is_kernel = function.side == KERNEL
    cxx.is_marked = function.has("device") or function.is_kernel
    if not function.is_kernel and sides.is_forced(s, horizon):
        function.side, cxx.is_marked = HOST_AND_DEVICE, True
    function.purity = "const" if function.has("const") else "pure" if function.has("pure") else ""
    function.never_returns = function.has("noreturn")
    cxx.is_doubtful = function.has("enable_if")
    return function


def note_defaulted(function: Function) -> None:
    """What the compiler writes runs wherever it is needed."""
    if function.side == HOST and details(function).words & {"default", "delete"}:
        function.side = HOST_AND_DEVICE


def _template_signature(function: Function) -> str:
    """Its type, with the template's parameters numbered, so that their names don't count."""
    template = details(function).template
    assert template is not None
    numbers = {parameter.name: f"${index}" for index, parameter in enumerate(template.parameters)}
    text = re.sub(r"\w+", lambda word: numbers.get(word[0], word[0]), spell(_plain(function.type)))
    kinds = [(parameter.takes, parameter.is_pack) for parameter in template.parameters]
    return f"{text} {kinds} {template.is_constrained}"


def _plain(function: Type) -> Type:
    parameters = [one.canonical.unqualified for one in ty.signature_of(function).parameters]
    return ty.function_type(function.element.canonical, parameters)


def _is_same(function: Function, earlier: Function) -> bool:
    ours, theirs = details(function), details(earlier)
    if (
        function.is_library
        or function.has("enable_if")
        or earlier.has("enable_if")
        or ours.this_cvr != theirs.this_cvr
        or {"&", "&&"} & (ours.words ^ theirs.words)
    ):
        return False
    if function.side != earlier.side and not (function.side == HOST and ours.is_outside):
        return False
    if ours.template is None or theirs.template is None:
        if ours.template is not theirs.template or ours.requirement or theirs.requirement:
            return False
        is_vague = function.type.is_dependent or earlier.type.is_dependent
        if is_vague and earlier.first.definition is not None:
            return False
        if is_vague:
            return spell(_plain(function.type)) == spell(_plain(earlier.type))
        return _have_same_parameters(function, earlier)
    # Two definitions that look alike differ in what only substitution tells.
    is_second = theirs.template.is_defined and ours.has_body
    return not is_second and _template_signature(function) == _template_signature(earlier)


def _have_same_parameters(one: Function, other: Function) -> bool:
    keys = [
        [Argument(p.unqualified).key for p in ty.signature_of(function.type).parameters]
        for function in (one, other)
    ]
    return keys[0] == keys[1]


def _siblings(scope: Scope, function: Function) -> list[Function]:
    if scope.tag is not None and details(function).is_constructor:
        return [f for f in scope.tag.constructors if f.owning_class is scope.tag]
    found = [f for f in scopes.functions_of(scope.names.get(function.name)) if f.cxx is not None]
    return [f for f in found if scope.tag is None or f.owning_class is scope.tag]


def _merge(s: Sema, function: Function, earlier: Function) -> None:
    ours, theirs = details(function), details(earlier)
    is_known = not (function.type.is_dependent or earlier.type.is_dependent)
    if is_known and not compatibility.are_compatible(function.type.element, earlier.type.element):
        s.report(function.loc, d.err_ovl_diff_return_type)
        s.report(earlier.loc, d.note_previous_declaration)
    function.first, function.home, function.access = earlier.first, earlier.home, earlier.access
    function.side, function.is_kernel = earlier.side, earlier.is_kernel
    function.is_inline = function.is_inline or earlier.is_inline
    function.attributes = (earlier.attributes or {}) | (function.attributes or {}) or None
    ours.has_this, ours.is_marked = theirs.has_this, theirs.is_marked
    ours.words |= theirs.words
    ours.required = theirs.required = min(ours.required, theirs.required)
    for own, before in zip(function.parameters, earlier.parameters, strict=False):
        own.default = before.default = own.default or before.default
    if theirs.template is not None and ours.template is not None:
        if ours.has_body:
            redeclare(theirs.template, ours.template)
        ours.template = theirs.template


def redeclare(template: Template, later: Template) -> None:
    """From now on, instances are made from the tokens of `later`."""
    for parameter, renamed in zip(template.parameters, later.parameters, strict=False):
        parameter.other_names.append(parameter.name)
        parameter.name = renamed.name
        parameter.default = parameter.default or renamed.default
        parameter.type_run = renamed.type_run
    template.run, template.horizon, template.scope = later.run, later.horizon, later.scope
    template.constraints = later.constraints


def declare(s: Sema, function: Function, scope: Scope, is_friend: bool) -> None:
    cxx, owner = details(function), s.open_tag
    is_static = function.storage == "static" or function.name.startswith("operator new")
    cxx.has_this = scope.tag is not None and not is_static and not cxx.is_constructor
    scopes.place(s, function, scope)
    if is_friend and owner is not None and cxx.has_body:
        owner.friends.setdefault(function.name, []).append(function)
        return
    if (
        not cxx.has_body
        and function.name.startswith("__builtin_")
        and s.builtins.find(function.name)
    ):
        return
    earlier = scope.names.get(function.name)
    for sibling in _siblings(scope, function):
        if _is_same(function, sibling):
            _merge(s, function, sibling)
            return
    if cxx.is_outside:
        if cxx.template is None and not function.type.is_dependent:
            doubt(s, function.loc, f"no declaration of {function} was found")
        return
    if scope.tag is not None:
        _add_special_member(scope.tag, function)
        if cxx.is_constructor:
            return
    if isinstance(earlier, Unknown):  # From a `using` of a dependent base.
        scope.names[function.name] = scopes.joined(function, earlier) or function
        return
    if earlier is not None and not scopes.functions_of(earlier):
        is_class = isinstance(earlier, Typedef) and scope.tags and function.name in scope.tags
        if not is_class and (scope.tag is None or earlier.home is scope):
            variables.report_clash(s, d.err_redefinition_different_kind, function, earlier)
            return
        earlier = None
    scope.names[function.name] = scopes.joined(earlier, function) or function


def _add_special_member(record: Tag, function: Function) -> None:
    cxx = details(function)
    if cxx.is_constructor:
        record.constructors.append(function)
    elif cxx.is_conversion:
        record.conversions.append(function)
    record.is_polymorphic = record.is_polymorphic or "virtual" in cxx.words


def find_instance(
    s: Sema, function: Function, scope: Scope, written: list[Argument] | None
) -> Function | None:
    """The instance that an explicit specialisation or instantiation is about."""
    found = scopes.find_in(s, scope, function.name, function.loc)
    matches: list[Function] = []
    for sibling in _siblings(scope, function) or scopes.functions_of(found):
        template = details(sibling).template
        bindings = None if template is None else binding.distribute(template, written or [])
        if template is None or bindings is None:
            continue
        matcher = deduction.Matcher(s, template.parameters, True)
        matcher.bindings, matcher.fixed = bindings, set(bindings)
        if matcher.types(_plain(sibling.type), _plain(function.type)):
            instance = instances.function(s, template, matcher.bindings, function.loc)
            if isinstance(instance, Function) and _have_same_parameters(instance, function):
                matches.append(instance)
    same_side = [instance for instance in matches if instance.side == function.side] or matches
    return same_side[0] if len(same_side) == 1 else None


def specialise(s: Sema, function: Function, scope: Scope, written: list[Argument] | None) -> None:
    """`template <> ...`, for an instance of a function template or a member of a class's."""
    members = [] if scope.tag is None or scope.tag.template is None else _siblings(scope, function)
    if written is None and any(_is_same(function, member) for member in members):
        declare(s, function, scope, False)
        function.first.definition = None
        details(function.first).is_specialised = True
        return
    instance = find_instance(s, function, scope, written)
    cxx = details(function)
    scopes.place(s, function, scope)
    is_for_unknown = function.type.is_dependent or any(one.is_dependent for one in written or [])
    if instance is None and not is_for_unknown:
        found = scopes.find_in(s, scope, function.name, function.loc)
        for sibling in scopes.functions_of(found):
            if (template := details(sibling).template) is not None:
                instances.give_up(s, template, function.loc)
    if instance is None:
        cxx.has_this = scope.tag is not None
        return
    theirs = details(instance)
    theirs.body_run, theirs.is_specialised, instance.definition = None, True, None
    theirs.words -= {"delete"}
    function.first, function.side, function.is_kernel = instance, instance.side, instance.is_kernel
    cxx.has_this, cxx.is_marked = theirs.has_this, theirs.is_marked or cxx.is_marked
    if function.has("device") and instance.side == HOST:
        instance.side = function.side = sides.side_of(function, False)
    if tm.has_auto(instance.type.element) or instance.type.element.is_dependent:
        instance.type = function.type

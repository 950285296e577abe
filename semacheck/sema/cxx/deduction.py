"""Deduces template arguments by matching patterns against types.

A match only proposes arguments. The template is then parsed with them, which settles whether
they fit, so a part of a pattern that says nothing is passed over here.
"""

from __future__ import annotations

from semacheck.sema import conversions
from semacheck.sema.context import Sema
from semacheck.sema.cxx import instances
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Tag
from semacheck.tree.expressions import Expr, InitList
from semacheck.tree.templates import Application, Argument, Bindings, Parameter, Template
from semacheck.tree.types import Type


class Matcher:
    def __init__(self, s: Sema, parameters: list[Parameter], is_exact: bool) -> None:
        self.s = s
        self.parameters = parameters
        self.is_exact = is_exact  # No conversion will follow.
        self.bindings: Bindings = {}
        self.fixed: set[Parameter] = set()  # Written out, and so not deduced.
        self.is_unsure = False
        self.is_in_expansion = False
        self.is_among_bases = False  # There, written arguments tell which base is meant.

    def propose(self, parameter: Parameter, argument: Argument) -> bool:
        if parameter in self.fixed and argument.items is not None:  # A pack may get longer.
            written = self.bindings.get(parameter, argument).items or []
            self.bindings[parameter] = tm.pack_argument(written + argument.items[len(written) :])
        is_given = parameter in self.fixed and (parameter.is_pack or not self.is_among_bases)
        if is_given or parameter not in self.parameters:
            return True
        earlier = self.bindings.setdefault(parameter, argument)
        if argument.is_value and earlier.is_value:
            return earlier.value == argument.value and earlier.parameter is argument.parameter
        if earlier.items is not None and argument.items is not None:
            return tm.listed([earlier]) == tm.listed([argument])
        return earlier.key == argument.key

    def types(self, pattern: Type, given: Type) -> bool:
        pattern, given = pattern.canonical, given.canonical
        if not pattern.is_dependent:
            return not self.is_exact or Argument(pattern).key == Argument(given).key
        if given is ty.UNKNOWN or pattern is ty.UNKNOWN:
            self.is_unsure = self.is_unsure or pattern is not ty.UNKNOWN
            return True
        shape = pattern.base.pattern
        if self.is_exact and pattern.cvr & ~given.cvr:
            return False
        if isinstance(shape, Parameter):
            rest = given.unqualified.qualified(given.cvr & ~pattern.cvr, given.space)
            return self.propose(shape, Argument(rest if pattern.cvr else given))
        if isinstance(shape, Application):
            return self._application(shape, given)
        if pattern.kind == ty.UNKNOWN_KIND or pattern.kind == ty.RECORD:
            return True
        if pattern.kind != given.kind or pattern.is_rvalue != given.is_rvalue:
            return False
        if pattern.signature is not None:
            theirs = [Argument(one) for one in ty.signature_of(given).parameters]
            ours = [Argument(one) for one in pattern.signature.parameters]
            for argument in ours[-1:]:
                argument.is_expansion = bool(self._packs_in(argument))
            return self.lists(ours, theirs) and self.types(pattern.element, given.element)
        return pattern.count == given.count and self.types(pattern.element, given.element)

    def _application(self, pattern: Application, given: Type) -> bool:
        shape = given.base.pattern
        if isinstance(shape, Application):
            return self._instance(pattern, shape.template, shape.arguments)
        if pattern.template is None:
            element, count = pattern.arguments
            return (
                given.kind == pattern.kind
                and self.types(element.type, given.element)
                and self.argument(count, tm.value_argument(ty.ULONG, given.count))
            )
        tag = given.tag
        return tag is not None and self._class(pattern, tag)

    def _class(self, pattern: Application, tag: Tag) -> bool:
        before = self.bindings.copy()
        if tag.template is not None and self._instance(pattern, tag.template, tag.arguments):
            return True
        self.bindings = before
        if self.is_exact:
            return False
        instances.complete(self.s, tag.type, 0)
        self.is_unsure = self.is_unsure or (tag.scope is not None and tag.scope.is_open)
        was_among_bases, self.is_among_bases = self.is_among_bases, True
        has_base = any(self._class(pattern, base) for base in tag.bases)
        self.is_among_bases = was_among_bases
        return has_base

    def _instance(self, pattern: Application, made: Template | None, given: list[Argument]) -> bool:
        wanted = pattern.template
        if wanted is not None and wanted.stands_for is not None:
            argument = Argument(ty.VOID)
            argument.template = made
            if not self.propose(wanted.stands_for, argument):
                return False
        elif wanted is not made:
            return False
        return self.lists(tm.flattened(pattern.arguments), tm.flattened(given), True)

    def argument(self, pattern: Argument, given: Argument) -> bool:
        if pattern.parameter is not None:
            return self.propose(pattern.parameter, given)
        if pattern.is_unknown or (pattern.is_value and pattern.value is None):
            return True
        if pattern.is_value or given.is_value:
            return pattern.value == given.value
        if pattern.template is not None:
            return pattern.template is given.template
        was_exact, self.is_exact = self.is_exact, True
        matches = self.types(pattern.type, given.type)
        self.is_exact = was_exact
        return matches

    def lists(
        self, patterns: list[Argument], given: list[Argument], may_default: bool = False
    ) -> bool:
        for index, pattern in enumerate(patterns):
            if pattern.is_expansion:
                if self.is_in_expansion:  # Two expansions of one pack, one within the other.
                    self.is_unsure = True
                    return True
                packs = PackMatch(self, self._packs_in(pattern))
                for item in given[index:]:
                    if not packs.take(self.argument(pattern, item)):
                        return False
                return packs.finish()
            if index >= len(given) or given[index].is_expansion:
                return False
            if not self.argument(pattern, given[index]):
                return False
        return may_default or len(patterns) == len(given)

    def _packs_in(self, pattern: Argument) -> list[Parameter]:
        return [p for p in _parameters_in(pattern) if p.is_pack and p in self.parameters]

    def is_fixed(self, pattern: Type) -> bool:
        """Whether written arguments leave nothing to deduce, so that conversions may apply."""
        found = _parameters_in(Argument(pattern))
        return bool(self.fixed) and all(one in self.fixed and not one.is_pack for one in found)

    def call(self, pattern: Type, argument: Expr) -> bool:
        """Match a function's parameter against an argument."""
        if not pattern.is_dependent:
            return True
        given = argument.type
        if isinstance(argument, InitList) and not argument.is_checked:
            self.is_unsure = self.is_unsure or pattern.referred.base.pattern not in self.parameters
            return True
        if given.kind == ty.PLACEHOLDER:
            self.is_unsure = True
            return True
        if pattern.kind != ty.REFERENCE:
            return self.types(pattern.unqualified, conversions.value_type(argument))
        inner = pattern.element
        is_forwarding = pattern.is_rvalue and isinstance(inner.base.pattern, Parameter)
        if is_forwarding and not inner.cvr and argument.is_lvalue:
            given = given.reference()
        return self.types(inner, given)

    def call_pack(self, pattern: Type, arguments: list[Expr]) -> bool:
        wanted = self._packs_in(Argument(pattern))
        written = [p for p in wanted if len(self.bindings.get(p, p.placeholder).items or []) > 0]
        if any(p in self.fixed for p in written):
            self.is_unsure = len(self.bindings[written[0]].items or []) < len(arguments)
            return True
        packs = PackMatch(self, wanted)
        self.is_in_expansion = True
        matches = all(packs.take(self.call(pattern, one)) for one in arguments)
        self.is_in_expansion = False
        return matches and packs.finish()


class PackMatch:
    """Gathers what each element of an expansion deduces for the packs in it."""

    def __init__(self, matcher: Matcher, packs: list[Parameter]) -> None:
        self._matcher = matcher
        self._earlier = {p: matcher.bindings.pop(p) for p in packs if p in matcher.bindings}
        self._items: dict[Parameter, list[Argument]] = {pack: [] for pack in packs}

    def take(self, has_matched: bool) -> bool:
        for pack, items in self._items.items():
            items.append(self._matcher.bindings.pop(pack, Argument(ty.UNKNOWN)))
        return has_matched

    def finish(self) -> bool:
        matcher = self._matcher
        matcher.bindings |= self._earlier
        return all(matcher.propose(p, tm.pack_argument(items)) for p, items in self._items.items())


def _parameters_in(pattern: Argument) -> list[Parameter]:
    if pattern.parameter is not None:
        return [pattern.parameter]
    inner = pattern.type.canonical
    while inner.element is not inner and inner.kind != ty.UNKNOWN_KIND and inner.is_dependent:
        if inner.signature is not None:
            parts = [inner.element, *inner.signature.parameters]
            return [p for part in parts for p in _parameters_in(Argument(part))]
        inner = inner.element
    shape = inner.base.pattern
    if isinstance(shape, Application):
        own = None if shape.template is None else shape.template.stands_for
        found = [p for argument in tm.flattened(shape.arguments) for p in _parameters_in(argument)]
        return found if own is None else [own, *found]
    return [shape] if isinstance(shape, Parameter) else []


def covers(s: Sema, general: Template, patterns: list[Argument], special: list[Argument]) -> bool:
    """Whether all that `special` matches is matched by `patterns`, which are those of `general`."""
    return Matcher(s, general.parameters, True).lists(patterns, special)


def deduced_auto(s: Sema, declared: Type, value: Expr) -> Type | None:
    """`declared` with its `auto` replaced to suit `value`, or None if nothing does."""
    if value.type.is_dependent:
        return ty.UNKNOWN
    matcher = Matcher(s, [tm.AUTO_PARAMETER], False)
    if not matcher.call(declared, value):
        return None
    found = matcher.bindings.get(tm.AUTO_PARAMETER)
    if found is None:
        return ty.UNKNOWN
    is_plain = declared.kind == ty.UNKNOWN_KIND  # Then the initialiser's typedef is kept.
    return _replaced(declared, conversions.value_type(value) if is_plain else found.type)


def _replaced(declared: Type, meaning: Type) -> Type:
    if declared.kind == ty.REFERENCE:
        return _replaced(declared.element, meaning).reference(declared.is_rvalue)
    inner = (
        _replaced(declared.element, meaning).pointer() if declared.kind == ty.POINTER else meaning
    )
    return inner.qualified(declared.cvr)

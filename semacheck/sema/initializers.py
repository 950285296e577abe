"""Initialisers: single values, and braced lists with designators and elided braces."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.sema import assignment, compatibility, conversions, members
from semacheck.sema.context import Sema, invalid
from semacheck.sema.costs import IMPOSSIBLE, SCALE
from semacheck.sema.cxx import classes, initialization, ranking
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Variable
from semacheck.tree.expressions import Designator, Expr, InitList
from semacheck.tree.types import Type

_MAX_RANGE: Final = 1 << 16  # Of a longer `[a ... b]`, only the ends are recorded.
# The kinds of aggregate, numbered as the "excess elements" message numbers them.
_ARRAY, _VECTOR, _SCALAR, _UNION, _STRUCT = 0, 1, 3, 4, 5


def initialize(s: Sema, target: Type, value: Expr, loc: int) -> Expr:
    """`value` checked against `target`. For an array of unknown size, the result has the size."""
    if isinstance(value, InitList):
        return from_list(s, target, value)
    if target.kind == ty.ARRAY and value.type is not ty.UNKNOWN:
        return whole_array(s, target, value, loc)
    if target.kind == ty.OPAQUE:
        return opaque_value(s, target, value, assignment.INITIALIZING, loc, None)
    return assignment.assign(s, target, value, assignment.INITIALIZING, loc)


def from_list(s: Sema, target: Type, listed: InitList) -> Expr:
    checker = _Checker(s)
    result = checker.braced(target, listed)
    return invalid([result]) if checker.has_failed else result


def opaque_value(
    s: Sema, target: Type, value: Expr, action: int, loc: int, parameter: Variable | None
) -> Expr:
    """Samplers are made from integer constants, and events from zero."""
    bits = x.integer_value(value) or 0
    takes_zero = target.base is ty.EVENT or (
        target.base in ty.MOTION_ESTIMATION and "mce" not in target.name
    )
    if not value.is_integer_constant or not (
        target.base is ty.SAMPLER or (takes_zero and bits == 0)
    ):
        return assignment.assign(s, target, value, action, loc, parameter)
    if target.base is ty.SAMPLER and action != assignment.PASSING:
        if ty.representation(value.type).bits != 32:
            s.report(loc, d.err_sampler_initializer_not_integer, value.type)
        elif (bits >> 4) & 3 not in (1, 2):
            s.report(loc, d.warn_sampler_initializer_invalid_bits, "Filter Mode")
        if ty.representation(value.type).bits == 32 and (bits >> 1) & 7 > 4:
            s.report(loc, d.warn_sampler_initializer_invalid_bits, "Addressing Mode")
    return conversions.cast_node(value, target.unqualified, value.begin, True)


def _takes_string(array: Type, value: Expr) -> bool:
    text = x.without_parens(value)
    if not isinstance(text, x.String) or array.element.kind != ty.INTEGER:
        return False
    return array.element.bits == text.type.element.bits


def whole_array(s: Sema, target: Type, value: Expr, loc: int) -> Expr:
    inner = x.without_parens(value)
    if _takes_string(target, value):
        length = inner.type.count
        if target.count != ty.UNSIZED and length - 1 > target.count:
            s.report(value.begin, d.ext_initializer_string_for_char_array_too_long).about(value)
        size = length if target.count == ty.UNSIZED else target.count
        return x.Cast(target.element.array(size), value.begin, value, True)
    if isinstance(inner, x.CompoundLiteral):
        if compatibility.are_compatible_unqualified(target, inner.type):
            return x.Cast(target.element.array(inner.type.count), value.begin, value, True)
    element = target.element
    kind = 1 if element.bits == 8 else 2 if element.base is ty.INT else 0
    s.report(loc, d.err_array_init_not_init_list, kind)
    return invalid([value])


class _Items:
    """A place in a braced list. Nested aggregates without braces share their parent's."""

    def __init__(self, source: InitList) -> None:
        self.source = source
        self.index = 0
        self.designators_used = 0

    def peek(self) -> Expr | None:
        items = self.source.items
        return items[self.index] if self.index < len(items) else None

    def designator(self) -> Designator | None:
        item = self.peek()
        if isinstance(item, x.Designated) and self.designators_used < len(item.designators):
            return item.designators[self.designators_used]
        return None

    def value(self) -> Expr:
        item = self.source.items[self.index]
        return item.operand if isinstance(item, x.Designated) else item

    def advance(self) -> None:
        self.index += 1
        self.designators_used = 0


class _Checker:
    def __init__(self, s: Sema) -> None:
        self.s = s
        self.has_failed = False
        self.entity = initialization.VARIABLE

    def braced(self, target: Type, source: InitList) -> Expr:
        s = self.s
        result = InitList([], source.begin, source.end)
        result.type, result.is_checked = target, True
        items = _Items(source)
        kind = target.kind
        if kind == ty.UNKNOWN_KIND or (kind == ty.RECORD and ty.tag_of(target).is_invalid):
            self.has_failed = True
            return source
        if kind == ty.ARRAY and source.items and _takes_string(target, source.items[0]):
            if len(source.items) > 1:
                extra = source.items[1]
                s.report(extra.begin, d.ext_excess_initializers_in_char_array_initializer).about(
                    extra
                )
            return whole_array(s, target, source.items[0], source.begin)
        if kind in (ty.ARRAY, ty.RECORD, ty.VECTOR):
            self.fill(target, items, result, True)
        elif kind in (ty.NOTHING, ty.FUNCTION):
            s.report(source.begin, d.err_illegal_initializer_type, target)
            self.has_failed = True
        elif kind == ty.COMPLEX and len(source.items) == 2:
            result.items += [self.element(target.element, items, False) for _ in range(2)]
        elif source.items:
            self.scalar(target, items, result)
        extra_item = items.peek()
        if extra_item is not None and not self.has_failed:
            self.excess(target, extra_item)
        return result

    def scalar(self, target: Type, items: _Items, result: InitList) -> None:
        first = items.source.items[0]
        if isinstance(first, InitList):
            self.s.report(first.begin, d.ext_many_braces_around_init, 0).about(first)
        if isinstance(first, x.Designated):
            self.s.report(
                first.begin, d.err_designator_for_scalar_or_sizeless_init, 0, target
            ).about(first)
            self.has_failed = True
        else:
            result.items.append(self.element(target, items, False))
            result.value = result.items[0].value

    def excess(self, target: Type, item: Expr) -> None:
        kind = {ty.ARRAY: _ARRAY, ty.VECTOR: _VECTOR, ty.RECORD: _STRUCT}.get(target.kind, _SCALAR)
        kind = _UNION if kind == _STRUCT and ty.tag_of(target).is_union else kind
        kind = _STRUCT if target.kind == ty.OPAQUE else kind
        is_error = kind == _VECTOR or self.s.is_cxx
        message = d.err_excess_initializers if is_error else d.ext_excess_initializers
        self.s.report(item.begin, message, kind).about(item)
        self.has_failed = kind == _VECTOR

    def element(self, target: Type, items: _Items, warns_of_braces: bool = True) -> Expr:
        """Initialise one subobject, from one item or, if its braces are left out, from several."""
        s, value = self.s, items.value()
        kind = target.kind
        is_aggregate = kind == ty.ARRAY or kind == ty.RECORD or kind == ty.VECTOR
        has_designator = items.designator() is not None
        if s.is_cxx and not has_designator and self.is_whole_in_cxx(target, value):
            items.advance()
            faults = s.diags.faults
            converted = initialization.element(s, target, value, self.entity)
            self.has_failed = self.has_failed or s.diags.faults > faults
            return converted
        if isinstance(value, InitList) and not has_designator:
            if warns_of_braces and target.is_scalar and len(value.items) == 1:
                s.report(value.begin, d.warn_braces_around_init, 0).about(value)
            items.advance()
            return self.braced(target, value)
        if has_designator or (is_aggregate and not self.takes_whole(target, value)):
            result = InitList([], value.begin, value.end)
            result.type, result.is_checked = target, True
            start = items.index
            self.fill(target, items, result, False)
            if items.index == start:
                s.report(value.begin, d.err_implicit_empty_initializer)
                self.skip(items)
            elif not has_designator and kind != ty.VECTOR and not self.is_zero_idiom(items):
                end = items.source.items[items.index - 1].end
                warning = s.report(value.begin, d.warn_missing_braces).span(value.begin, end)
                warning.insert(value.begin, "{").insert(s.after(end), "}")
            return result
        items.advance()
        if kind == ty.ARRAY and value.type is not ty.UNKNOWN:
            return whole_array(s, target, value, value.begin)
        converted = initialize(s, target, value, value.begin)
        self.has_failed = self.has_failed or converted.type is ty.UNKNOWN
        return converted

    def is_whole_in_cxx(self, target: Type, value: Expr) -> bool:
        """Whether one item initialises all of `target`, and no braces are left out."""
        if ranking.is_list(value) or target.kind not in (ty.ARRAY, ty.RECORD, ty.VECTOR):
            return True
        if target.kind == ty.ARRAY:
            return _takes_string(target, value)
        if target.kind == ty.RECORD and not classes.is_aggregate(self.s, target):
            return True
        return ranking.rank(self.s, target, value, True) < IMPOSSIBLE * SCALE

    def is_zero_idiom(self, items: _Items) -> bool:
        listed = items.source.items
        return len(listed) == 1 and isinstance(listed[0], x.Literal) and listed[0].value == 0

    def takes_whole(self, target: Type, value: Expr) -> bool:
        if target.kind == ty.ARRAY:
            return value.type is ty.UNKNOWN or _takes_string(target, value)
        return assignment.mismatch(target, conversions.value_type(value)) is None

    def skip(self, items: _Items) -> None:
        self.has_failed = True
        items.advance()

    def fill(self, target: Type, items: _Items, result: InitList, owns_braces: bool) -> None:
        if target.kind == ty.VECTOR and items.designator() is None:
            self.fill_vector(target, items, result)
            return
        fields = ty.tag_of(target).fields if target.kind == ty.RECORD else []
        is_union = target.kind == ty.RECORD and ty.tag_of(target).is_union
        limit = target.count if target.kind == ty.ARRAY else len(fields)
        position = size = 0
        is_first = True
        while items.peek() is not None:
            designator = items.designator()
            first = position
            if designator is None:
                while position < len(fields) and _is_padding(fields[position]):
                    first = position = position + 1
                if position >= limit >= 0 or (is_union and not is_first):
                    break
            elif owns_braces or is_first:
                position = self.designated(target, items, designator)
                if position < 0:
                    self.skip(items)
                    continue
                first = position if designator.name else designator.first
            else:
                break
            is_first = False
            inner = target.element
            self.entity = initialization.MEMBER if fields else initialization.ELEMENT
            if fields:
                inner = fields[position].type
                if fields[position].is_invalid:
                    self.skip(items)
                    continue
            self.store(result, first, position, self.element(inner, items), is_union)
            position += 1
            size = max(size, position)
        if limit == ty.UNSIZED:
            result.type = target.element.array(size)

    def store(self, result: InitList, first: int, last: int, value: Expr, is_union: bool) -> None:
        earlier = result.slots.get(last)
        if is_union and result.items:
            earlier = result.items[-1]
        if isinstance(earlier, InitList) and isinstance(value, InitList):
            value.slots = earlier.slots | value.slots
        elif earlier is not None:
            self.s.report(value.begin, d.warn_initializer_overrides, 1).about(value)
            self.s.report(earlier.begin, d.note_previous_initializer, 0).about(earlier)
        result.items.append(value)
        result.slots[last] = value
        for position in range(first, min(last, first + _MAX_RANGE)):
            result.slots[position] = value

    def designated(self, target: Type, items: _Items, designator: Designator) -> int:
        """The position that a designator picks, or -1 after an error."""
        s, loc = self.s, designator.begin
        if designator.name and target.kind != ty.RECORD:
            s.report(loc, d.err_field_designator_non_aggr, 0, target)
        elif designator.name:
            record = ty.tag_of(target)
            path = record.members.get(designator.name) or self.misspelt(target, designator)
            if path:
                # A member of an anonymous struct is looked up again in that struct.
                items.designators_used += len(path) == 1
                return record.fields.index(path[0])
        elif target.kind != ty.ARRAY:
            s.report(loc, d.err_array_designator_non_array, target)
        elif designator.last >= target.count >= 0:
            s.report(
                designator.index_loc,
                d.err_array_designator_too_large,
                designator.last,
                target.count,
            )
        else:
            items.designators_used += 1
            return designator.last
        return -1

    def misspelt(self, target: Type, designator: Designator) -> list[Field]:
        s, loc, name = self.s, designator.end, quoted(designator.name)
        meant = members.closest_field(s, target, designator.name)
        if not meant:
            s.report(loc, d.err_field_designator_unknown, name, target)
            return []
        path = ty.tag_of(target).members[meant]
        error = s.report(loc, d.err_field_designator_unknown_suggest, name, target, quoted(meant))
        error.replace(loc, loc, meant)
        s.report(path[-1].loc, d.note_previous_decl, path[-1])
        designator.name = meant
        self.has_failed = True
        return path

    def fill_vector(self, target: Type, items: _Items, result: InitList) -> None:
        """OpenCL lets smaller vectors supply several lanes each, and wants all lanes filled."""
        lanes = 0
        while len(result.items) < target.count and items.peek() is not None:
            value = items.value()
            given = value.type
            self.has_failed = self.has_failed or given is ty.UNKNOWN
            wanted = target.element
            self.entity = initialization.LANE
            if self.s.is_cxx and lanes == target.count:
                break
            if given.kind == ty.VECTOR and given.element.base is wanted.base and not self.s.is_cxx:
                wanted = wanted.vector(given.count, given.is_gnu_vector)
                items.advance()
                converted = assignment.assign(
                    self.s, wanted, value, assignment.INITIALIZING, value.begin
                )
                self.has_failed = self.has_failed or converted.type is ty.UNKNOWN
                result.items.append(converted)
            else:
                result.items.append(self.element(wanted, items))
            lanes += given.count if given.kind == ty.VECTOR else 1
        has_unknown = any(item.type is ty.UNKNOWN for item in items.source.items)
        if lanes != target.count and items.source.items and not (has_unknown or self.s.is_cxx):
            message = d.err_vector_incorrect_num_elements
            self.s.report(items.source.begin, message, lanes < target.count, target.count, lanes, 0)
            self.has_failed = True


def _is_padding(field: Field) -> bool:
    return not field.name and field.bit_width >= 0


def index_designator(s: Sema, begin: int, end: int, first: Expr, last: Expr) -> Designator | None:
    bounds: list[int] = []
    for index in (first,) if first is last else (first, last):
        value = conversions.integer_constant(s, index)
        if value is None:
            return None
        if value < 0:
            s.report(index.begin, d.err_array_designator_negative, value).about(index)
            return None
        bounds.append(value)
    if bounds[-1] < bounds[0]:
        s.report(s.after(first.end) + 1, d.err_array_designator_empty_range, bounds[0], bounds[-1])
        return None
    designator = Designator(begin, end, "", bounds[0], bounds[-1])
    designator.index_loc = last.begin
    return designator

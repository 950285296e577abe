"""The values that a call takes and gives."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from semacheck.analysis import values as v
from semacheck.analysis.values import Place, Site, Value, fitted, joined
from semacheck.builtins import lanes
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function
from semacheck.tree.types import Type

if TYPE_CHECKING:
    from semacheck.analysis.evaluator import Evaluator

_SUFFIXES: Final = ("_x", "_y", "_z")


def call(e: Evaluator, node: x.Call) -> list[Value]:
    function = node.function
    count = 1 if node.is_lvalue else e.leaves.count(node.type)
    if function is None:
        arguments = [e.value(argument) for argument in node.arguments]
        return [e.add(v.CALL, node, arguments)] * count
    site = Site(node, node.table_name, e.block)
    site.callee = e.flows.understood(function)
    wanted = ty.signature_of(function.type).parameters
    given: list[list[Value]] = []
    is_constructor = function.cxx is not None and function.cxx.is_constructor
    made = e.temporary(node.type, []) if is_constructor else None
    subject = made or (None if node.object is None else e.place(node.object))
    for index, argument in enumerate(node.arguments):
        is_declared = index < len(wanted) and not function.is_builtin
        given.append(e.bind(wanted[index], argument) if is_declared else e.values(argument))
    site.arguments = [joined(values) for values in given]
    if subject is not None:
        given.append([e.address_of(subject)])
    step = e.add(v.CALL, node, [value for values in given for value in values])
    step.site = site
    e.sites.append(site)
    site.is_opaque = site.callee is None and not (function.is_builtin or function.is_library)
    if site.callee is not None:
        site.results = _of_body(e, step, site, site.callee, given, count)
    elif site.is_opaque and function.first.definition is not None:  # Nothing is claimed of it.
        site.results = fitted([], count)
    else:
        site.traits = lanes.traits_of(site.name)
        site.results = _of_library(e, step, site, function, given, count)
    if made is not None and site.callee is not None:
        return e.read(made, count, node)
    places = [one.place for one in step.operands if one.place is not None]
    if places and (node.is_lvalue or node.type.kind == ty.POINTER):
        # Such as `std::move` or `operator[]`, which give a part of what they are given.
        pointer = Value(v.OTHER, None, site.results)
        pointer.place = places[-1].somewhere(None)
        return [pointer]
    return site.results


def _results(e: Evaluator, step: Value, first: int, count: int) -> list[Value]:
    results = [e.add(v.RESULT, step.node, [step]) for _ in range(count)]
    for index, result in enumerate(results, first):
        result.number, result.site = index, step.site
    return results


def _of_body(
    e: Evaluator, step: Value, site: Site, callee: Function, given: list[list[Value]], count: int
) -> list[Value]:
    """The inputs and the outputs are in the order that `Flow` describes."""
    shared: list[tuple[Place, int, bool]] = []
    for index, parameter in enumerate(e.flows.parameters(callee)):
        values = fitted(given[index] if index < len(given) else [], e.leaves.count(parameter.type))
        site.inputs += values
        target: Type = parameter.type.element
        if values[0].place is not None and parameter.type.kind in (ty.POINTER, ty.REFERENCE):
            site.private |= 1 << index
            shared.append((e.pointee(values[0]), e.leaves.count(target), not target.is_const))
    # Any other callee is read only if something turns out to depend on it.
    flow = e.flows.flow(callee, site.private) if e.flows.is_needed_at_once(callee) else None
    for variable in [] if flow is None else flow.captured:
        is_changed = flow is not None and variable in flow.assigned
        shared.append((e.whole(variable), e.leaves.count(variable.type), is_changed))
    for place, leaves, _ in shared:
        site.inputs += e.read(place, leaves, step.node)
    step.operands = site.inputs
    first = e.leaves.count(callee.type.element)
    results = _results(e, step, 0, first)
    for place, leaves, is_changed in shared:
        if is_changed:
            e.write(place, _results(e, step, first, leaves), step.node)
        first += leaves
    for result in [] if flow is None else results:
        output = flow.outputs[result.number] if flow is not None else result
        is_passed_on = output.origin.kind == v.INPUT and output.kind != v.CAST
        known = site.inputs[output.origin.number] if is_passed_on else output
        result.quantity, result.dimension = known.quantity, known.dimension
    return fitted(results, count)


def _of_library(
    e: Evaluator, step: Value, site: Site, function: Function, given: list[list[Value]], count: int
) -> list[Value]:
    node, traits = site.call, site.traits
    if traits & (lanes.GEOMETRY | lanes.WAVE_SIZE):
        return _geometry(e, site, count)
    contents = [_content(e, values, node) for values in given]
    if function.cxx is not None and function.cxx.is_constructor:
        contents.pop()
    parts = [value for values in contents for value in values]
    is_assignment = function.name == "operator=" and len(contents) == 2
    makes_object = function.cxx is not None and (
        function.cxx.is_constructor or function.cxx.is_conversion or site.name.startswith("make_")
    )
    if makes_object and len(parts) == count:
        return parts
    result = e.add(v.OTHER, node, [step, *parts])
    result.site, result.quantity = site, traits & lanes.BALLOT
    if traits & (lanes.DIVERGENT | lanes.PER_WAVE):
        result.level = v.DIVERGENT if traits & lanes.DIVERGENT else v.IN_WAVE
    if traits & (lanes.PER_WAVE | lanes.ACROSS_WAVE | lanes.ACROSS_GROUP) or _is_broadcast(site):
        result.cap = v.IN_GROUP if traits & lanes.ACROSS_GROUP else v.IN_WAVE
    if traits & lanes.FROM_LANE:
        result = e.add(v.OTHER, node, [result, site.arguments[-2]])
    pointers = [one.type for one in function.parameters] or ty.signature_of(
        function.type
    ).parameters
    for index, values in enumerate(given):
        is_object = index >= len(node.arguments)
        is_const = index < len(pointers) and pointers[index].element.is_const
        if is_object and function.cxx is not None:
            is_const = bool(function.cxx.this_cvr & ty.CONST)
        if values[0].place is not None and not is_const:
            e.write(e.pointee(values[0]), contents[0] if is_assignment else [result], node)
    return [result] * count


def _is_broadcast(site: Site) -> bool:
    return bool(site.traits & lanes.FROM_LANE) and has_wave_width(site)


def has_wave_width(shuffle: Site) -> bool:
    return shuffle.arguments[-1].quantity == lanes.WAVE_SIZE


def _content(e: Evaluator, values: list[Value], node: x.Call) -> list[Value]:
    place = values[0].place
    return values if place is None else e.read(e.pointee(values[0]), place.count, node)


def _geometry(e: Evaluator, site: Site, count: int) -> list[Value]:
    if count == len(_SUFFIXES):
        return [e.source(site.call, site.traits, dimension) for dimension in range(count)]
    dimension: int | None = _SUFFIXES.index(site.name[-2:]) if site.name.endswith(_SUFFIXES) else 0
    if site.arguments:
        dimension = site.arguments[0].constant
    if dimension is not None and 0 <= dimension < len(_SUFFIXES):
        return [e.source(site.call, site.traits, dimension)] * count
    value = e.add(v.OTHER, site.call, site.arguments)
    if dimension is None and site.traits & (lanes.THREAD_ID | lanes.GLOBAL_ID):
        value.level = v.DIVERGENT
    return [value] * count

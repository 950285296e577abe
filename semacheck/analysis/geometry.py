"""What the geometry of a launch says about IDs and sizes."""

from __future__ import annotations

from typing import Final

from semacheck.analysis import values as v
from semacheck.analysis.values import Value
from semacheck.builtins import lanes
from semacheck.lex import operators
from semacheck.lex import tokens as t
from semacheck.tree.declarations import Function
from semacheck.tree.expressions import integer_value

# Each ID, and the sizes that it stays below.
_BELOW: Final = {
    lanes.THREAD_ID: lanes.GROUP_SIZE | lanes.GRID_SIZE,
    lanes.GROUP_ID: lanes.GROUP_COUNT | lanes.GRID_SIZE,
}
_WIDEST_WAVE: Final = 64
_MAX_DEPTH: Final = 6


def _attribute_values(function: Function, name: str) -> list[int]:
    attribute = function.attribute(name) or function.first.attribute(name)
    return [] if attribute is None else [integer_value(one) or 0 for one in attribute.arguments]


def required_size(kernel: Function, dimension: int) -> int:
    """The work-group's size in one dimension, or 0 if the launch is free to choose it."""
    sizes = _attribute_values(kernel, "reqd_work_group_size")
    return sizes[dimension] if len(sizes) == 3 else 0


def largest_size(kernel: Function, dimension: int) -> int:
    bounds = _attribute_values(kernel, "amdgpu_flat_work_group_size")
    return required_size(kernel, dimension) or (bounds[1] if len(bounds) == 2 else 0)


def _orders(left: Value, right: Value, function: Function) -> list[int]:
    """The signs that `left - right` can have, if the geometry says anything."""
    if _BELOW.get(left.quantity, 0) & right.quantity and left.dimension == right.dimension:
        return [-1]
    constant = right.constant
    if constant is None:
        return []
    if left.quantity == lanes.GROUP_SIZE and (size := required_size(function, left.dimension)):
        return [size - constant]
    if left.quantity != lanes.THREAD_ID or not (size := largest_size(function, left.dimension)):
        return []
    return [size - 1 - constant, -constant] if constant >= size - 1 else []


def decided(operator: int, left: Value, right: Value, function: Function) -> bool | None:
    """The result of a comparison, if it is the same in every thread of every launch."""
    orders = _orders(left, right, function) or [-one for one in _orders(right, left, function)]
    results = {operators.comparison(operator, order) for order in orders}
    return bool(results.pop()) if len(results) == 1 else None


def level_cap(operator: int, left: Value, right: Value, function: Function) -> int:
    """How far the result of an operation on an ID can diverge."""
    if (
        t.LESS <= operator <= t.EXCLAIM_EQUAL
        and decided(operator, left, right, function) is not None
    ):
        return v.IN_GROUP
    if left.quantity != lanes.THREAD_ID and left.quantity != lanes.GLOBAL_ID:
        return v.DIVERGENT
    same = right.quantity if left.dimension == right.dimension else 0
    if operator == t.MINUS and (left.quantity, same) == (lanes.GLOBAL_ID, lanes.THREAD_ID):
        return v.IN_GROUP
    if operator != t.SLASH and operator != t.GREATER_GREATER:
        return v.DIVERGENT
    step = right.constant or 0
    step = step if operator == t.SLASH else 1 << min(max(step, 0), 63)
    size = required_size(function, left.dimension)
    if (operator == t.SLASH and same == lanes.GROUP_SIZE) or (size and step and step % size == 0):
        return v.IN_GROUP
    is_whole_waves = right.quantity == lanes.WAVE_SIZE or (step > 0 and step % _WIDEST_WAVE == 0)
    return v.IN_WAVE if is_whole_waves and left.dimension == 0 else v.DIVERGENT


def means_one_thread(test: Value) -> bool:
    """Whether it is `size == 1`, under which nothing diverges."""
    test = test.origin
    if test.kind != v.OPERATION or test.number != t.EQUAL_EQUAL:
        return False
    sides = [(one.quantity, one.dimension, one.constant) for one in test.operands]
    return (lanes.GROUP_SIZE, 0, None) in sides and (0, 0, 1) in sides


def _is_multiple(value: Value, stride: int | None, depth: int = 0) -> bool:
    """Of the work-group's size in x, which a constant `stride` is taken to be."""
    value, constant = value.origin, value.constant
    if constant is not None:
        return constant == 0 or (stride is not None and stride > 1 and constant % stride == 0)
    if value.quantity:
        return value.quantity in (lanes.GROUP_SIZE, lanes.GRID_SIZE) and value.dimension == 0
    if value.kind != v.OPERATION or depth > _MAX_DEPTH:
        return False
    if value.number == t.AMP:  # `n & ~(size - 1)`
        inverted = [one.origin for one in value.operands if one.origin.number == t.TILDE]
        less = [one.operands[0].origin for one in inverted if one.kind == v.OPERATION]
        pairs = [one.operands for one in less if one.kind == v.OPERATION and one.number == t.MINUS]
        return any([p[-1].constant == 1 and _is_multiple(p[0], stride, depth + 1) for p in pairs])
    parts = [_is_multiple(one, stride, depth + 1) for one in value.operands]
    return any(parts) if value.number == t.STAR else value.number == t.PLUS and all(parts)


def _is_thread_and_multiple(value: Value, stride: int | None) -> bool:
    value = value.origin
    if value.kind == v.OPERATION and value.number == t.PLUS and len(value.operands) == 2:
        threads = [one for one in value.operands if one.origin.quantity == lanes.THREAD_ID]
        others = [one for one in value.operands if one not in threads]
        value = (
            threads[0].origin
            if threads and all([_is_multiple(o, stride) for o in others])
            else value
        )
    return value.quantity in (lanes.THREAD_ID, lanes.GLOBAL_ID) and value.dimension == 0


def counts_whole_groups(test: Value) -> bool:
    """Whether it is the `i < end` of a loop in which every thread makes the same rounds.

    That is so if `i` starts at the thread's ID, and its step and `end` are multiples of the size.
    """
    if test.kind != v.OPERATION or test.number != t.LESS:
        return False
    counter, end = test.operands[0].origin, test.operands[1]
    if counter.kind != v.MERGE or len(counter.operands) != 2:
        return False
    start, following = counter.operands[0], counter.operands[1].origin
    if following.kind != v.OPERATION or following.number != t.PLUS:
        return False
    step = following.operands[-1]
    is_regular = following.operands[0].origin is counter and _is_multiple(step, step.constant)
    return (
        is_regular
        and _is_thread_and_multiple(start, step.constant)
        and _is_multiple(end, step.constant)
    )

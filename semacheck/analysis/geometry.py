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

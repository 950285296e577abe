from __future__ import annotations

from typing import Final

from semacheck.analysis import values as v
from semacheck.analysis.flow import Flow
from semacheck.analysis.values import Site, Value, ancestors
from semacheck.builtins import lanes
from semacheck.checks.rule import Rule, Subject
from semacheck.diagnostics.message import WARNING
from semacheck.lex import tokens as t
from semacheck.targets.gpus import Target
from semacheck.tree import expressions as x
from semacheck.tree import types as ty

_MOVES: Final = (lanes.MOVES_FIRST, lanes.MOVES_SECOND)
_LANE_BITS: Final = 32


def is_split(wide: Value, flow: Flow) -> bool:
    """Whether the function takes the upper half of this value too."""
    for step in flow.all_steps():
        if step.kind == v.OPERATION and step.number == t.GREATER_GREATER:
            shifted = step.operands[0].origin
            is_alike = shifted is wide.origin or (
                wide.quantity and shifted.quantity == wide.quantity
            )
            if (is_alike or shifted.kind == wide.origin.kind == v.LOAD) and _is_far(step):
                return True
    return False


def _is_far(shift: Value) -> bool:
    count = shift.operands[1].constant
    return count is None or count >= _LANE_BITS


def _is_small(wide: Value) -> bool:
    """An index, a half that was cut out on purpose, or a value that was narrow before."""
    while wide.kind == v.COPY:
        wide = wide.operands[0]
    if wide.kind == v.OPERATION and wide.number in (t.GREATER_GREATER, t.AMP, t.PERCENT):
        return True
    parts = [one for one in ancestors([wide]) if one.kind in (v.LOAD, v.INPUT, v.CALL)]
    return not any([_is_wide(one) for one in parts]) and not wide.quantity & lanes.BALLOT


def _is_wide(source: Value) -> bool:
    site, node, variable = source.site, source.node, source.variable
    if site is not None and site.traits & lanes.GEOMETRY:
        return False
    held = node.type if isinstance(node, x.Expr) else ty.VOID if variable is None else variable.type
    return held.lane.bits > _LANE_BITS and held.is_integer


def _lost(site: Site, data: Value, flow: Flow) -> x.Cast | None:
    """The implicit conversion that changed the value on its way in."""
    is_direct = True
    while data.kind == v.COPY or data.kind == v.CAST:
        cast = data.node
        if data.kind == v.CAST and isinstance(cast, x.Cast):
            given = cast.operand.type
            if not cast.is_implicit:
                return None
            if given.kind == ty.FLOATING:
                return cast if is_direct or _is_converted_back(site, flow) else None
            if given.is_integer and given.bits > _LANE_BITS >= cast.type.bits:
                wide = data.operands[0]
                return cast if is_direct and not (_is_small(wide) or is_split(wide, flow)) else None
        is_direct = is_direct and data.kind == v.CAST
        data = data.operands[0]
    return None


def _is_converted_back(site: Site, flow: Flow) -> bool:
    casts = [step for step in flow.all_steps() if step.kind == v.CAST]
    return any([one.type.kind == ty.FLOATING and one.origin in site.results for one in casts])


def _check(subject: Subject, target: Target) -> None:
    flows = subject.flows
    for flow in flows.each([f for f in flows.functions if flows.own_traits[f] & sum(_MOVES)]):
        for site in flow.sites:
            for index, trait in enumerate(_MOVES[: len(site.arguments)]):
                cast = _lost(site, site.arguments[index], flow) if site.traits & trait else None
                if cast is None:
                    continue
                given = cast.operand.type.base
                text = f"{given} is converted to a 32-bit integer on its way through '{site.name}'"
                warning = subject.report(RULE, cast.begin, text).about(cast)
                if given.bits > _LANE_BITS:
                    warning.help = "Move each 32-bit half in a call of its own, and join them."
                else:
                    casts = "__builtin_bit_cast" if subject.s.is_cxx else "as_int and as_float"
                    warning.help = f"Move the bits, not the value: use {casts}."


RULE: Final[Rule] = Rule(
    "lane-conversion",
    WARNING,
    _check,
    explanation="""
A float or a 64-bit value that is converted on its way through a 32-bit lane builtin.

`readlane`, `readfirstlane`, `ds_bpermute`, `ds_swizzle` and `permlane` take and give integers. A
float loses its fraction there, and a 64-bit value its upper half, and the compiler says nothing.
An explicit cast says that the conversion is meant.
""",
    bad="""
kernel void rotate_lanes(global float *v) {
  int t = get_local_id(0);
  v[t] = __builtin_amdgcn_ds_bpermute((t + 1) * 4, v[t]);
}
""",
    good="""
kernel void rotate_lanes(global float *v) {
  int t = get_local_id(0);
  v[t] = as_float(__builtin_amdgcn_ds_bpermute((t + 1) * 4, as_int(v[t])));
}
""",
)

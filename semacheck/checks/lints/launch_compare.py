from __future__ import annotations

from typing import Final

from semacheck.analysis import geometry
from semacheck.analysis import values as v
from semacheck.analysis.values import Value
from semacheck.builtins import lanes
from semacheck.checks.rule import Rule, Subject
from semacheck.diagnostics.message import WARNING
from semacheck.lex import tokens as t
from semacheck.targets.gpus import Target
from semacheck.tree import expressions as x
from semacheck.tree.declarations import Function, Variable

_MAX_COPIES: Final = 8
_IDS: Final = lanes.THREAD_ID | lanes.GROUP_ID
_SIZES: Final = lanes.GROUP_SIZE | lanes.GROUP_COUNT | lanes.GRID_SIZE


def _possible(subject: Subject, operand: x.Expr) -> int:
    """The IDs and sizes that it may be. This saves following the values of most functions."""
    for _ in range(_MAX_COPIES):
        operand = x.without_casts(operand)
        while isinstance(operand, (x.Member, x.Swizzle, x.Subscript)):
            operand = x.without_casts(
                operand.base if isinstance(operand, x.Subscript) else operand.operand
            )
        if isinstance(operand, x.Call) and operand.function is not None:
            if operand.function.is_library and operand.function.cxx is not None:
                return lanes.traits_of(operand.table_name) or lanes.GEOMETRY
            callee = subject.flows.understood(operand.function)
            return (
                lanes.traits_of(operand.table_name)
                if callee is None
                else subject.flows.traits[callee]
            )
        variable = operand.decl if isinstance(operand, x.Reference) else None
        if not isinstance(variable, Variable) or operand.value is not None:
            return lanes.GEOMETRY if isinstance(operand, (x.InitList, x.CompoundLiteral)) else 0
        if variable.position < 0 or (variable.is_parameter and not variable.assignments):
            return lanes.traits_of(variable.name) if variable.position < 0 else 0
        if variable.assignments or variable.initializer is None:
            break
        operand = variable.initializer
    return lanes.GEOMETRY


def _may_compare(subject: Subject, function: Function) -> bool:
    traits, has_size = subject.flows.traits[function], geometry.largest_size(function, 0) > 0
    for comparison in function.comparisons if has_size or traits & _SIZES else []:
        left, right = [
            traits & _possible(subject, one) for one in (comparison.left, comparison.right)
        ]
        if (left & _IDS and right & _SIZES) or (right & _IDS and left & _SIZES):
            return True
        if has_size and (left | right) & lanes.GEOMETRY:
            return True
    return False


def _reason(left: Value, right: Value, function: Function) -> str:
    known = left if left.quantity else right
    axis = "xyz"[known.dimension]
    if not (left.quantity and right.quantity):
        is_exact = geometry.required_size(function, known.dimension) > 0
        size = geometry.largest_size(function, known.dimension)
        return f"the work-group's size in {axis} is {'' if is_exact else 'at most '}{size}"
    if (left.quantity | right.quantity) & lanes.THREAD_ID:
        return f"a thread's ID in {axis} is below the size of its work-group"
    return f"a work-group's ID in {axis} is below the size of the grid"


def _check(subject: Subject, target: Target) -> None:
    functions = [one for one in subject.flows.having(lanes.GEOMETRY) if _may_compare(subject, one)]
    for flow in subject.flows.each(functions):
        function = flow.function
        is_instance = function.cxx is not None and function.cxx.is_instance
        for step in flow.all_steps():
            node = step.node
            if step.kind != v.OPERATION or not isinstance(node, x.Binary):
                continue
            if not t.LESS <= node.operator <= t.EXCLAIM_EQUAL:
                continue
            left, right = step.operands
            result = geometry.decided(node.operator, left, right, function)
            # In a template, the constant may well be another in the next instance.
            if result is not None and ((left.quantity and right.quantity) or not is_instance):
                truth = "true" if result else "false"
                text = f"comparison is always {truth}: {_reason(left, right, function)}"
                warning = subject.report(RULE, node.loc, text).about(node.left).about(node.right)
                warning.help = "To guard an access, compare the index with the size of the data."


RULE: Final[Rule] = Rule(
    "tautological-launch-compare",
    WARNING,
    _check,
    explanation="""
A comparison that the geometry of every launch decides.

A thread's ID is always below the size of its work-group, and a work-group's ID below the size of
the grid. Under `reqd_work_group_size` or `__launch_bounds__`, constants decide it too. Such a test
is mostly a bounds check that guards nothing, or names the wrong dimension.
""",
    bad="""
#include <hip/hip_runtime.h>
__global__ void clear(int *v, unsigned n) {
  if (threadIdx.x < blockDim.x) v[threadIdx.x] = 0;
}
""",
    good="""
#include <hip/hip_runtime.h>
__global__ void clear(int *v, unsigned n) {
  if (threadIdx.x < n) v[threadIdx.x] = 0;
}
""",
)

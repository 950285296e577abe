"""Clang's warnings that need a whole function, such as that of a missing return."""

from __future__ import annotations

from semacheck.analysis.control_flow import Graph, parts_of
from semacheck.checks import uninitialized
from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostics
from semacheck.sema.context import Body
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function


def check(diags: Diagnostics, body: Body) -> None:
    function = body.function
    if diags.hard_errors:
        # Clang trusts no graph after an error, and gives these warnings wherever they are.
        for _, warning in body.if_reached:
            diags.record(warning)
        return
    if diags.sources.is_in_system_header(function.loc):
        return
    may_miss_return = _may_miss_return(function)
    wants_uninitialized = uninitialized.is_wanted(diags, function)
    if not (body.if_reached or may_miss_return or wants_uninitialized):
        return
    graph = Graph(function)
    blocks = graph.reachable()
    if body.if_reached:
        reached = {part for block in blocks for item in block.items for part in parts_of(item)}
        for node, warning in body.if_reached:
            if node in reached or (node.begin, node.end) in {(n.begin, n.end) for n in reached}:
                diags.record(warning)
    if may_miss_return and graph.end in blocks and function.body is not None:
        if function.never_returns:
            diags.report(function.body.end, d.warn_noreturn_has_return_expr, 0)
        else:
            message = d.err_falloff_nonvoid if function.is_block else d.warn_falloff_nonvoid
            has_return = any(block in blocks for block in graph.exit.predecessors[:-1])
            diags.report(function.body.end, message, int(function.is_block), has_return)
    if wants_uninitialized:
        uninitialized.check(diags, graph, blocks)


def _may_miss_return(function: Function) -> bool:
    if function.body is None or (
        function.type.element.kind == ty.NOTHING and not function.never_returns
    ):
        return False
    statements = function.body.statements
    return not (statements and isinstance(statements[-1], st.Return))

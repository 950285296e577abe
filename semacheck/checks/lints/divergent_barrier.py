from __future__ import annotations

from typing import Final

from semacheck.analysis import values as v
from semacheck.analysis.barriers import Hazard
from semacheck.analysis.uniformity import causes
from semacheck.analysis.values import Value
from semacheck.checks.rule import Rule, Subject, add_note
from semacheck.diagnostics.engine import Diagnostic
from semacheck.diagnostics.message import WARNING
from semacheck.targets.gpus import Target
from semacheck.tree import expressions as x
from semacheck.tree.unparse import unparse

_MAX_STEPS: Final = 4


def _step_text(value: Value, among: str) -> str:
    if value.cause is None:
        what = f"'{unparse(value.node)}'" if isinstance(value.node, x.Expr) else "this"
        return f"{what} differs between the {among} of a work-group"
    if value.kind == v.TEST:
        return f"this condition differs between {among}"
    if value.kind == v.COPY and value.variable is not None and value.variable.name:
        return f"{value.variable} gets a value that differs between {among}"
    return ""


def report(subject: Subject, rule: Rule, hazard: Hazard, text: str) -> Diagnostic:
    """With notes that lead down to the barrier, and back from the condition to its cause."""
    call = hazard.site.call
    path = subject.barriers.path_to_barrier(hazard.site)
    barrier = f"'{path[-1].name}'"
    what = barrier if len(path) == 1 else f"the {barrier} in '{hazard.site.name}'"
    warning = subject.report(rule, call.begin, text.replace("%0", what)).about(call)
    if len(path) > 1:
        add_note(warning, path[-1].call.begin, f"{barrier} is here")
    for site in hazard.calls:
        add_note(warning, site.call.begin, "the condition depends on the arguments of this call")
    steps: dict[int, tuple[x.Node, str]] = {}
    for value in causes(hazard.condition):
        among = "threads" if value.level == v.DIVERGENT else "waves"
        if value.node is not None and (said := _step_text(value, among)):
            steps[value.node.begin] = (value.node, said)
    shown = list(steps.values())
    for node, said in shown[:-1][:_MAX_STEPS] + shown[-1:]:
        add_note(warning, node.begin, said).about(node)
    return warning


def _check(subject: Subject, target: Target) -> None:
    for hazard in [one for one in subject.barriers.hazards if not one.is_after_return]:
        warning = report(subject, RULE, hazard, "only part of the work-group may reach %0")
        warning.help = (
            "All threads of a work-group must reach the same barriers. Move the barrier out of "
            "the branch, or give the loop a count that the whole group shares."
        )


RULE: Final[Rule] = Rule(
    "divergent-barrier",
    WARNING,
    _check,
    explanation="""
A work-group barrier or collective that only part of the group may reach.

The result is undefined: a hang, or threads that read local memory too early. It often works while a
group is a single wave, and breaks on a GPU with narrower waves. A condition that is uniform in each
wave is not enough. `semacheck uniformity FILE` shows which values diverge.
""",
    bad="""
kernel void relay(global int *v, local int *s) {
  uint id = get_local_id(0);
  s[id] = v[id];
  if (id < 64) {
    barrier(CLK_LOCAL_MEM_FENCE);
    v[id] = s[id + 64];
  }
}
""",
    good="""
kernel void relay(global int *v, local int *s) {
  uint id = get_local_id(0);
  s[id] = v[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 64) v[id] = s[id + 64];
}
""",
)

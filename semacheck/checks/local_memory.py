"""Kernels with more local memory than the GPU has. Only what the optimiser can't drop counts."""

from __future__ import annotations

from typing import Final

from semacheck.analysis import values as v
from semacheck.analysis.execution import Frame
from semacheck.analysis.values import Value
from semacheck.builtins import advice, lanes
from semacheck.builtins.backend import backend
from semacheck.checks.rule import Rule, Subject, add_note
from semacheck.diagnostics.message import ERROR
from semacheck.targets.gpus import Target
from semacheck.targets.naming import compact_names
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, Variable
from semacheck.tree.layout import size_of

_SMALLEST_LIMIT: Final = 32 << 10
_MAX_COMPARED_DEPTH: Final = 8


class _Use:
    def __init__(self) -> None:
        self.loads: list[Value] = []  # The addresses.
        self.stores: list[Value] = []
        self.escapes = False  # A library function, or inline assembly, has its address.
        self.has_runtime_index = False  # So it can't be split into its elements.

    def is_kept(self, variable: Variable, has_barrier: bool) -> bool:
        if variable.type.cvr & ty.VOLATILE:
            return True
        if not (self.has_runtime_index and (self.escapes or (self.loads and self.stores))):
            return False
        is_forwarded = all([any([_is_same(a, b, 0) for b in self.stores]) for a in self.loads])
        return self.escapes or has_barrier or not is_forwarded


def _is_same(first: Value, second: Value, depth: int) -> bool:
    """Whether the two may well be equal. A load that repeats a store's address needs no memory."""
    first, second = first.origin, second.origin
    if first is second or depth > _MAX_COMPARED_DEPTH or v.INPUT in (first.kind, second.kind):
        return True
    traits = [(one.kind, one.number, one.quantity, one.dimension) for one in (first, second)]
    if traits[0] != traits[1] or len(first.operands) != len(second.operands):
        return False
    pairs = zip(first.operands, second.operands, strict=True)
    return all([_is_same(a, b, depth + 1) for a, b in pairs])


def _kept_variables(frames: list[Frame]) -> list[Variable]:
    uses: dict[Variable, _Use] = {}
    has_barrier = False
    for frame in frames:
        for step in frame.live:
            site = step.site
            is_leaf_call = step.kind == v.CALL and (site is None or site.callee is None)
            has_barrier = has_barrier or (site is not None and bool(site.traits & lanes.BARRIER))
            is_access = step.kind == v.LOAD or step.kind == v.STORE
            for address in step.operands if is_leaf_call else step.operands[: int(is_access)]:
                known = frame.of(address)
                if known.base is not None:
                    use = uses.setdefault(known.base, _Use())
                    use.has_runtime_index |= known.is_runtime or is_leaf_call
                    use.escapes |= is_leaf_call
                    (use.loads if step.kind == v.LOAD else use.stores).append(address)
    return [
        variable
        for variable, use in uses.items()
        if not variable.is_parameter and use.is_kept(variable, has_barrier)
    ]


def _most_possible(subject: Subject, kernel: Function) -> int:
    reached: set[Function | None] = {None, *subject.program.reached_from([kernel])}
    return sum([size_of(one.type) for one in subject.s.local_memory if one.owner in reached])


def _check(subject: Subject, target: Target) -> None:
    if sum([size_of(one.type) for one in subject.s.local_memory]) <= _SMALLEST_LIMIT:
        return
    limit = backend().local_memory(target.gpu)
    for kernel in [one for one in subject.flows.functions if one.is_kernel and limit]:
        if _most_possible(subject, kernel) <= limit:
            continue
        kept = _kept_variables(subject.frames(kernel, target.wave_size))
        total = sum([size_of(variable.type) for variable in kept])
        if total > limit:
            text = f"local memory ({total}) exceeds limit ({limit}) in '{kernel.shown_name}'"
            error = subject.report(RULE, kernel.loc, text)
            error.functions.append(kernel)
            for variable in sorted(kept, key=lambda one: -size_of(one.type)):
                add_note(error, variable.loc, f"{variable} takes {size_of(variable.type)} bytes")
            roomy = [c.name for c in advice.chips(True) if backend().local_memory(c.gpu) >= total]
            error.help = f"It fits on {compact_names(roomy)}. " + (
                f"Use smaller arrays, except under '{advice.guard_for(roomy)}'."
                if roomy
                else "Use smaller arrays."
            )


RULE: Final[Rule] = Rule(
    "local-memory",
    ERROR,
    _check,
    question=lambda target: (target.gpu.name, target.wave_size),
    explanation="""
A kernel whose local (shared) memory exceeds the GPU's.

The count takes in the kernel's callees, and each instance of a template has its own. It leaves out
padding, memory that the launch sizes, and any array that the optimiser may drop or split, so the
compiler's figure can be higher. `semacheck targets` gives each GPU's limit.
""",
    bad="""
kernel void reverse(global float *v) {
  local float tile[20000];
  tile[get_local_id(0)] = v[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
""",
    good="""
kernel void reverse(global float *v) {
  local float tile[1024];
  tile[get_local_id(0)] = v[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
""",
    flags="--offload-arch=gfx90a",
)

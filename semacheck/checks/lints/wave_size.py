from __future__ import annotations

import re
from typing import Final

from semacheck.analysis import values as v
from semacheck.analysis.call_values import has_wave_width
from semacheck.analysis.execution import Frame
from semacheck.analysis.lockstep import lockstep_read
from semacheck.analysis.values import Site, Value, ancestors
from semacheck.builtins import lanes
from semacheck.checks.lints.lane_conversion import is_split
from semacheck.checks.rule import Rule, Subject, add_note
from semacheck.diagnostics.message import WARNING
from semacheck.lex import tokens as t
from semacheck.preprocess import conditions
from semacheck.source.locations import INDEX_MASK
from semacheck.targets.gpus import Target
from semacheck.tree import expressions as x
from semacheck.tree.declarations import Function, details

_REMOVED: Final = ("__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__")
_FALLBACK: Final = r"(?m)(?:^\s*#\s*define\s+\w+\s+|=\s*)\(?(32|64)[uU]?\)?\s*(?:;|$|/)"
_THREAD: Final = lanes.THREAD_ID | lanes.GLOBAL_ID


def _roots(subject: Subject, trait: int, size: int) -> list[Function]:
    """The functions with the trait that no other calls, so that guards at the calls count."""
    functions = subject.flows.having(trait)
    called = {callee.first.definition for one in functions for callee in one.callees}
    roots = [one for one in functions if one.is_kernel or one not in called]
    return [one for one in roots if not _has_twin(one, size)]


def _has_twin(kernel: Function, size: int) -> bool:
    """Whether the host can pick another instance, with `size` where this has the other size."""
    cxx = kernel.cxx
    if cxx is None or cxx.template is None or cxx.arguments is None:
        return False
    others = [one for one in cxx.template.instances.values() if isinstance(one, Function)]
    for other in others:
        pairs = zip(cxx.arguments, details(other).arguments or [], strict=False)
        if (96 - size, size) in [(ours.value, theirs.value) for ours, theirs in pairs]:
            return True
    return False


def _narrowed_ballots(subject: Subject, frame: Frame) -> None:
    for step in frame.live:
        cast = step.node
        if step.kind != v.CAST or not isinstance(cast, x.Cast):
            continue
        ballot = step.operands[0]
        is_narrow = cast.type.is_integer and 1 < cast.type.bits <= 32 < cast.operand.type.bits
        if is_narrow and ballot.quantity == lanes.BALLOT and not is_split(ballot, frame.flow):
            text = "a ballot of 64 lanes is narrowed to 32 bits"
            warning = subject.report(RULE, cast.begin, text).about(cast)
            warning.help = "Keep it in a 64-bit integer, and use __popcll and __ffsll on it."


def _assumed_width(step: Value, frame: Frame) -> int:
    """The N of `id % N`, `id / N` and their bitwise forms."""
    if step.kind != v.OPERATION or step.node is None or len(step.operands) != 2:
        return 0
    index, by = step.operands
    if step.number == t.AMP and frame.of(index).number is not None:
        index, by = by, index
    count = frame.of(by).number
    if count is None or not 0 < count <= 64 or not _is_thread_index(index):
        return 0
    if step.number == t.AMP or step.number == t.GREATER_GREATER:
        return count + 1 if step.number == t.AMP else 1 << count
    return count if step.number in (t.PERCENT, t.SLASH) else 0


def _is_thread_index(value: Value) -> bool:
    """An ID, or a sum such as `y * width + x`."""
    pending = [value]
    for _ in range(16):
        part = pending.pop().origin if pending else None
        if part is not None and part.quantity & _THREAD and part.dimension == 0:
            return True
        if part is not None and part.kind == v.OPERATION and part.number == t.PLUS:
            pending += part.operands
    return False


def _names_a_lane(lane: Value, frame: Frame, shuffles: list[Site]) -> bool:
    """Whether it picks a shuffle's lane, is compared as a lane is, or places a shuffle's result."""
    picks = ancestors([one.arguments[-2] for one in shuffles])
    if lane in picks:
        return True
    for step in frame.live:
        if step.kind == v.OPERATION and t.LESS <= step.number <= t.EXCLAIM_EQUAL:
            sides = [operand.origin for operand in step.operands]
            other = step.operands[sides[0] is lane]
            is_lane_test = step.number >= t.EQUAL_EQUAL and frame.of(other).number is not None
            if lane in sides and (is_lane_test or ancestors([other]) & picks):
                return True
        elif step.kind == v.STORE and lane.number in (t.SLASH, t.GREATER_GREATER):
            calls = [one.site for one in ancestors(step.operands[1:])]
            is_shuffled = any([one and (one.callee or one.traits & lanes.SHUFFLE) for one in calls])
            if is_shuffled and lane in ancestors(step.operands[:1]):
                return True
    return False


def _whole_wave_shuffles(frame: Frame) -> list[Site]:
    found: list[Site] = []
    for step in frame.live:
        site = step.site
        if step.kind == v.CALL and site and site.traits & lanes.SHUFFLE and has_wave_width(site):
            sources = ancestors([site.arguments[-2]])
            numbers = {frame.of(one).number or 0 for one in sources}
            is_aware = any([one.quantity == lanes.WAVE_SIZE for one in sources])
            # A butterfly over 16 lanes or fewer stays within each 32, and `id & 32` finds the half.
            is_local = site.traits & lanes.BUTTERFLY and max(numbers) < 32 and not is_aware
            finds_half = site.traits & lanes.FROM_LANE and numbers & {-32, 0xFFFFFFE0, 0xE0}
            if not (is_local or finds_half or any([_is_half_bit(one) for one in sources])):
                found.append(site)
    return found


def _is_half_bit(value: Value) -> bool:
    is_mask = value.kind == v.OPERATION and value.number in (t.AMP, t.STAR)
    return is_mask and 32 in [operand.constant for operand in value.operands]


def _miscounted_lanes(subject: Subject, frames: list[Frame], size: int) -> None:
    shuffles = [site for frame in frames for site in _whole_wave_shuffles(frame)]
    other = 96 - size
    for frame in frames if shuffles else []:
        steps = [one for one in frame.live if _assumed_width(one, frame) in (32, 64)]
        if any([_assumed_width(step, frame) == size for step in steps]):
            continue  # It knows of the real size, and the other has a purpose of its own.
        for lane in steps:
            if lane.node is not None and _names_a_lane(lane, frame, shuffles):
                text = f"lanes are computed for a wave of {other}, but this GPU's has {size}"
                warning = subject.report(RULE, lane.node.begin, text).about(lane.node)
                call = shuffles[0].call
                add_note(warning, call.begin, "this shuffle spans the whole wave").about(call)
                warning.help = "Compute lanes with 'warpSize'" + (
                    ", or give each shuffle a width of 32." if other < size else "."
                )
                break


def _lockstep_reductions(subject: Subject) -> None:
    flows = subject.flows
    steppers = {one for one in flows.functions if one.has_neighbour_index}
    if subject.s.is_cxx and not subject.s.local_memory:
        return
    for kernel in (
        [one for one in _roots(subject, _THREAD, 32) if one.is_kernel] if steppers else []
    ):
        if steppers.intersection(subject.program.reached_from([kernel])):
            read, write = lockstep_read(flows, kernel) or (None, None)
            if read is not None and write is not None:
                text = (
                    "this reduction assumes that 64 lanes run in step, but this GPU's wave has 32"
                )
                warning = subject.report(RULE, read.begin, text).about(read)
                add_note(warning, write.begin, "another wave stores the value here").about(write)
                warning.help = "Put a barrier between the steps, up to the one of 32 lanes."


def _removed_macro(subject: Subject, size: int) -> None:
    pp = subject.pp
    for test in pp.undefined_tests:
        for token in [one for one in test.undefined if one.text in _REMOVED][:1]:
            if conditions.outcome_with(pp, test, _REMOVED, size) == test.outcome:
                continue
            if not test.uses_value_of(_REMOVED) and size in _fallback_sizes(subject, test, size):
                continue
            text = f"'{token.text}' was removed from clang, so this test ignores the wave of {size}"
            warning = subject.report(RULE, token.loc, text)
            warning.help = (
                "Test '__builtin_amdgcn_wavefrontsize()' or 'warpSize' in the code, which the "
                "optimiser folds, or test '__GFX9__' here."
            )


def _fallback_sizes(subject: Subject, test: conditions.Test, size: int) -> list[int]:
    """The sizes that the branch for an absent macro settles on. Any, if that is not plain."""
    conditional = test.conditional
    if not conditional.end:
        return [size]
    text = subject.sources.file_of(conditional.loc).text
    edges = [conditional.loc, *[at for span in conditional.skipped for at in span], conditional.end]
    pieces = [
        text[a & INDEX_MASK : b & INDEX_MASK] for a, b in zip(edges[::2], edges[1::2], strict=True)
    ]
    active = "\n".join(pieces)
    is_plain = (
        "gfx" not in text[conditional.loc & INDEX_MASK : conditional.end & INDEX_MASK].lower()
    )
    return [int(found) for found in re.findall(_FALLBACK, active) if is_plain] or [size]


def _check(subject: Subject, target: Target) -> None:
    size = target.wave_size
    _removed_macro(subject, size)
    for root in _roots(subject, lanes.BALLOT, size) if size == 64 else []:
        for frame in subject.frames(root, size):
            _narrowed_ballots(subject, frame)
    for root in _roots(subject, lanes.SHUFFLE, size):
        _miscounted_lanes(subject, subject.frames(root, size), size)
    if size == 32:
        _lockstep_reductions(subject)


RULE: Final[Rule] = Rule(
    "wave-size",
    WARNING,
    _check,
    question=lambda target: target.wave_size,
    explanation="""
Code that assumes one wave size, on a GPU that has the other.

A wave has 64 lanes on GCN and CDNA, and by default 32 on RDNA. The lint finds a ballot that is
narrowed to 32 bits, lanes that are computed for the wrong size beside shuffles of the whole wave, a
reduction without barriers that needs 64 lanes in step, and an `#if` on `__AMDGCN_WAVEFRONT_SIZE`,
which clang no longer defines. It is reported only for the GPUs on which the code is wrong.
""",
    bad="""
#include <hip/hip_runtime.h>
__global__ void count(const int *key, int *total) {
  unsigned votes = __ballot(key[threadIdx.x] > 0);
  *total = __popc(votes);
}
""",
    good="""
#include <hip/hip_runtime.h>
__global__ void count(const int *key, int *total) {
  unsigned long long votes = __ballot(key[threadIdx.x] > 0);
  *total = __popcll(votes);
}
""",
    flags="--offload-arch=gfx942",
)

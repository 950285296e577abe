"""Calls that pass clang's front end, and then fail in its back end with no source line."""

from __future__ import annotations

from typing import Final

from semacheck.analysis import values as v
from semacheck.analysis.execution import Frame, number
from semacheck.analysis.values import Site, Value, ancestors
from semacheck.builtins import advice, lanes
from semacheck.builtins.backend import backend
from semacheck.builtins.rows import Builtin
from semacheck.checks.rule import Rule, Subject
from semacheck.diagnostics.message import ERROR
from semacheck.targets.gpus import Target
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function
from semacheck.tree.expressions import Call, integer_value


def _suspect(subject: Subject, call: Call, target: Target) -> Builtin | None:
    """The builtin, if the front end passes the call and the back end may not."""
    table, name, facts = subject.s.builtins, call.table_name, backend()
    builtin = table.find(name)
    if builtin is None or table.is_changed(name) or not builtin.is_supported_by(target.features):
        return None
    values = dict(enumerate([integer_value(argument) for argument in call.arguments]))
    is_variable = any([values.get(index, 0) is None for index in facts.late_constants(name)])
    is_rejected = any([facts.may_reject(name, target, index, values[index]) for index in values])
    return builtin if facts.lacks(name, target) or is_variable or is_rejected else None


def _check(subject: Subject, target: Target) -> None:
    suspects = {
        call: builtin
        for function in subject.s.functions
        if not function.target_attribute
        for call in function.gated_calls
        if (builtin := _suspect(subject, call, target)) is not None
    }
    if not suspects:
        return
    # HIP's compiler drops what no kernel uses. OpenCL's keeps every external function.
    roots = [
        f for f in subject.s.functions if f.is_external and (f.is_kernel or not subject.s.is_cxx)
    ]
    for root in roots:
        for frame in subject.frames(root, target.wave_size):
            function = frame.flow.function
            for step in frame.live if suspects.keys() & function.gated_calls else []:
                site = step.site
                if step.kind == v.CALL and site is not None and site.call in suspects:
                    if _is_kept(frame, step, site):
                        _check_call(subject, target, root, frame, site, suspects[site.call])
    _check_unread(subject, target, roots, suspects)


def _check_unread(
    subject: Subject, target: Target, roots: list[Function], suspects: dict[Call, Builtin]
) -> None:
    """Where values can't be followed, a call counts if it is emitted under no test of the wave."""
    for root in roots:
        frames = subject.frames(root, target.wave_size)
        sites = [step.site for frame in frames for step in frame.live if step.site is not None]
        called = [site.call.function for site in sites if site.is_opaque] if frames else [root]
        unread = [one.first.definition for one in called if one and one.first.definition]
        reached = subject.program.reached_from(unread)
        names = [name for function in reached for name in function.library_names]
        if not any([lanes.traits_of(name) & lanes.WAVE_SIZE for name in names]):
            for call in [one for f in reached for one in subject.program.code_of(f).calls]:
                if call in suspects and backend().lacks(call.table_name, target):
                    _report_gap(subject, root, call, suspects[call])


def _is_kept(frame: Frame, step: Value, site: Site) -> bool:
    """The optimiser drops a call that has no effect, and whose result nothing needs."""
    if not _is_pure(site):
        return True
    effects = [
        one
        for one in frame.live
        if one.kind in (v.STORE, v.TEST) or (one.kind == v.CALL and not _is_pure(one.site))
    ]
    return step in ancestors(effects + frame.flow.outputs)


def _is_pure(site: Site | None) -> bool:
    function = None if site is None else site.call.function
    return function is not None and function.purity != "" and function.type.element is not ty.VOID


def _report_gap(subject: Subject, root: Function, call: Call, builtin: Builtin) -> None:
    text = f"'{builtin.name}' has no instruction on this GPU: the back end cannot select it"
    error = subject.report(RULE, call.callee.loc, text).about(call)
    error.functions.append(root)
    error.help = advice.explain_missing(builtin, subject.s.builtins)


def _check_call(
    subject: Subject, target: Target, root: Function, frame: Frame, site: Site, builtin: Builtin
) -> None:
    call, name = site.call, builtin.name
    if backend().lacks(name, target):
        _report_gap(subject, root, call, builtin)
        return
    for index, argument in enumerate(call.arguments):
        folded = integer_value(argument)
        known = frame.of(site.arguments[index]) if folded is None else number(folded)
        if known.is_runtime and index in backend().late_constants(name):
            text = f"argument {index + 1} of '{name}' must be a constant for the back end"
            help_text = (
                "The instruction encodes this operand, and its value here is known only at run "
                "time. Pass a constant, or branch between calls that each have one."
            )
        elif known.number is not None and backend().may_reject(name, target, index, known.number):
            shown = f"{known.number:#x}" if known.number > 0xFF else str(known.number)
            text = f"this GPU does not take {shown} as argument {index + 1} of '{name}'"
            help_text = advice.explain_rejected(builtin, index, known.number, subject.s.builtins)
        else:
            continue
        error = subject.report(RULE, call.callee.loc, text).about(argument)
        error.functions.append(root)
        error.help = help_text


RULE: Final[Rule] = Rule(
    "backend",
    ERROR,
    _check,
    question=lambda target: target.name,
    explanation="""
A builtin call that clang's front end accepts and its back end cannot compile.

Clang's feature table is more generous than the GPUs are, and `__has_builtin` follows that table.
The compiler then aborts with "Cannot select" and no source line. It also fails on some operands
that are not constants, and on immediates that a GPU lacks, such as DPP broadcasts on RDNA. Calls
that the optimiser drops are not reported.
""",
    bad="""
kernel void multiply(global double4 *c, double a, double b) {
#if __has_builtin(__builtin_amdgcn_mfma_f64_16x16x4f64)
  *c = __builtin_amdgcn_mfma_f64_16x16x4f64(a, b, *c, 0, 0, 0);
#endif
}
""",
    good="""
kernel void multiply(global double4 *c, double a, double b) {
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
  *c = __builtin_amdgcn_mfma_f64_16x16x4f64(a, b, *c, 0, 0, 0);
#else
  *c += a * b;
#endif
}
""",
    flags="--offload-arch=gfx908",
)

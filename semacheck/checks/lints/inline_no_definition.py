from __future__ import annotations

from typing import Final

from semacheck.checks.rule import Rule, Subject, add_note
from semacheck.diagnostics.message import IGNORED
from semacheck.targets.gpus import Target
from semacheck.tree.declarations import Function

_EXEMPT: Final = ("always_inline", "gnu_inline")


def _lacks_definition(function: Function) -> bool:
    first = function.first
    is_exempt = any([function.has(name) or first.has(name) for name in _EXEMPT])
    is_local = first.storage == "static" or function.is_kernel
    return function.is_inline and not (function.is_external or is_local or is_exempt)


def _check(subject: Subject, target: Target) -> None:
    suspects = {f for f in subject.s.functions if not subject.s.is_cxx and _lacks_definition(f)}
    for caller in subject.emitted() if suspects else []:
        for call in subject.program.code_of(caller).calls:
            called = None if call.function is None else call.function.first.definition
            if called is not None and called in suspects:
                suspects.remove(called)
                text = f"inline function {called} has no external definition"
                warning = subject.report(RULE, called.loc, text)
                if called is called.first:
                    warning.insert(called.begin, "static ")
                add_note(warning, call.begin, "this call fails to link unless it is inlined")
                warning.help = "Write 'static inline'."


RULE: Final[Rule] = Rule(
    "inline-no-definition",
    IGNORED,
    _check,
    explanation="""
A called C99 `inline` function that has no external definition.

Plain `inline` offers a body for inlining, and emits no function. Where the compiler doesn't inline
a call, for the function's size or at -O0, the link fails with an undefined symbol.
""",
    bad="""
inline float tone(float x) { return x / (1.0f + x); }
kernel void map(global float *p) { p[0] = tone(p[0]); }
""",
    good="""
static inline float tone(float x) { return x / (1.0f + x); }
kernel void map(global float *p) { p[0] = tone(p[0]); }
""",
    flags="-Wall",
)

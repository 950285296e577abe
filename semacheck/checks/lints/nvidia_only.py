from __future__ import annotations

import re
from typing import Final

from semacheck.builtins.advice import NVIDIA_PREFIXES, in_place_of_nvidias
from semacheck.checks.rule import Rule, Subject
from semacheck.diagnostics.message import WARNING
from semacheck.targets.gpus import Target
from semacheck.tree.declarations import Function

# AMD's mnemonics have no dots, and its directives start with one.
_PTX: Final = (
    r"(?:^|[;{\n])\s*(?:@!?%?\w+\s+)?"
    r"((?![vs]_|ds_)[a-z][a-z0-9]*(?:\.[a-z]\w*(?:::\w+)*)+(?![\w.]*:)|trap\b|exit\b|brkpt\b)"
)
_REGISTER: Final = r"%((?:laneid|warpid|smid|clock|globaltimer|lanemask|n?tid|n?ctaid)[\w.]*)"


def _is_nvidias(function: Function) -> bool:
    is_free = function.owning_class is None and function.first.definition is None
    return is_free and function.name.startswith(NVIDIA_PREFIXES)


def _ptx_in(text: str) -> str:
    if "_" in text and "." not in text:
        return ""
    found = re.search(_PTX, re.sub(r"//.*", "", text))
    return found[1] if found else ""


def _check(subject: Subject, target: Target) -> None:
    suspects = {
        one
        for one in subject.s.functions
        if any([_ptx_in(text) for text in one.assembly]) or any(map(_is_nvidias, one.callees))
    }
    for function in [one for one in subject.emitted() if one in suspects] if suspects else []:
        code = subject.program.code_of(function)
        for call in code.calls:
            if call.function is not None and _is_nvidias(call.function):
                text = f"{call.function} exists only on NVIDIA GPUs"
                warning = subject.report(RULE, call.begin, text).about(call.callee)
                warning.help = in_place_of_nvidias(call.function.name, subject.s.is_cxx)
        for asm in code.assembly:
            if mnemonic := _ptx_in(asm.text):
                text = f"'{mnemonic}' is PTX, which AMD GPUs cannot assemble"
                register = re.search(_REGISTER, asm.text)
                warning = subject.report(RULE, asm.begin, text)
                warning.help = in_place_of_nvidias(
                    register[1] if register else mnemonic, subject.s.is_cxx
                )


RULE: Final[Rule] = Rule(
    "nvidia-only",
    WARNING,
    _check,
    explanation="""
A function of NVIDIA's device libraries, or PTX assembly, in code that an AMD GPU gets.

A declared `__nv_*` or `__nvvm_*` function compiles, and fails at link time. PTX fails in the
assembler. Both are often left over from a port, or stand in the `#else` of a guard.
""",
    bad="""
#include <hip/hip_runtime.h>
extern "C" __device__ int __nv_isnanf(float);
__global__ void scrub(float *v) {
  if (__nv_isnanf(v[threadIdx.x])) v[threadIdx.x] = 0;
}
""",
    good="""
#include <hip/hip_runtime.h>
__global__ void scrub(float *v) {
  if (isnan(v[threadIdx.x])) v[threadIdx.x] = 0;
}
""",
)

from __future__ import annotations

from typing import Final

from semacheck.checks.lints import divergent_barrier
from semacheck.checks.rule import Rule, Subject
from semacheck.diagnostics.message import IGNORED
from semacheck.targets.gpus import Target


def _check(subject: Subject, target: Target) -> None:
    for hazard in [one for one in subject.barriers.hazards if one.is_after_return]:
        text = "part of the work-group may return before %0"
        warning = divergent_barrier.report(subject, RULE, hazard, text)
        warning.help = "Keep all threads up to the last barrier, and put the work under the test."


RULE: Final[Rule] = Rule(
    "barrier-after-return",
    IGNORED,
    _check,
    explanation="""
A barrier that some threads miss only because they have returned from the kernel.

OpenCL leaves this undefined. AMD's hardware doesn't wait for waves that have ended, so it usually
works, unless the threads that left had a share of local memory to fill.
""",
    bad="""
#include <hip/hip_runtime.h>
__global__ void shift(float *v, int n) {
  __shared__ float s[257];
  if (threadIdx.x >= n) return;
  s[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = s[threadIdx.x + 1];
}
""",
    good="""
#include <hip/hip_runtime.h>
__global__ void shift(float *v, int n) {
  __shared__ float s[257];
  s[threadIdx.x] = threadIdx.x < n ? v[threadIdx.x] : 0;
  __syncthreads();
  if (threadIdx.x < n) v[threadIdx.x] = s[threadIdx.x + 1];
}
""",
    flags="-Wall",
)

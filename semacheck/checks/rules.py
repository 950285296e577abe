"""All of our own checks."""

from __future__ import annotations

from typing import Final

from semacheck.checks import backend, local_memory
from semacheck.checks.lints import (
    arch_guard,
    barrier_after_return,
    divergent_barrier,
    inline_no_definition,
    lane_conversion,
    launch_compare,
    nvidia_only,
    wave_size,
)

RULES: Final = (
    backend.RULE,
    local_memory.RULE,
    divergent_barrier.RULE,
    barrier_after_return.RULE,
    launch_compare.RULE,
    wave_size.RULE,
    arch_guard.RULE,
    nvidia_only.RULE,
    lane_conversion.RULE,
    inline_no_definition.RULE,
)

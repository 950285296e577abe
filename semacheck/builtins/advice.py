"""Help that explains a builtin's error: which GPUs differ, and what to write."""

from __future__ import annotations

from semacheck.builtins.rows import Builtin
from semacheck.builtins.table import returns_nothing
from semacheck.targets.gpus import Gpu, Target, all_gpus
from semacheck.targets.naming import compact_names


def _chips() -> list[Gpu]:
    return [gpu for gpu in all_gpus() if not gpu.name.endswith("generic")]


def explain_no_return(builtin: Builtin) -> str:
    silent: list[str] = []
    returning: list[str] = []
    for gpu in _chips():
        features = frozenset(gpu.features(False))
        if returns_nothing(builtin, features):
            silent.append(gpu.name)
        elif builtin.is_supported_by(features):
            returning.append(gpu.name)
    guard = " || ".join(f"defined(__{name}__)" for name in silent)
    return (
        f"On {compact_names(silent)}, the instruction behind '{builtin.name}' returns no value, "
        f"so the call has type 'void'. It returns the old value on {compact_names(returning)}.\n"
        "If you don't need the old value, make the call a statement of its own. If you do, use a "
        f"compare-and-swap loop (atomic_cmpxchg) under '#if {guard}'."
    )


def explain_missing(builtin: Builtin, target: Target) -> str:
    able = [
        gpu.name
        for gpu in _chips()
        if builtin.is_supported_by(frozenset(gpu.features(target.stock_clang)))
    ]
    return f"'{builtin.name}' is on {compact_names(able)}."

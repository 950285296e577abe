"""Short ways to name a set of GPUs."""

from __future__ import annotations

from semacheck.targets.gpus import all_gpus


def compact_names(names: list[str]) -> str:
    """The names in the table's order, with `first-last` for four or more that are neighbours."""
    order = {gpu.name: index for index, gpu in enumerate(all_gpus())}
    runs: list[list[str]] = []
    for name in sorted(names, key=lambda name: order.get(name.partition(":")[0], -1)):
        follows = bool(runs) and order.get(runs[-1][-1], -2) + 1 == order.get(name)
        if follows and not name.endswith("generic"):
            runs[-1].append(name)
        else:
            runs.append([name])
    parts = [f"{run[0]}-{run[-1]}" if len(run) > 3 else ", ".join(run) for run in runs]
    return ", ".join(parts) or "no GPU"

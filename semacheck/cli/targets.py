"""`semacheck targets`."""

from __future__ import annotations

import json
import sys
from typing import Any

from semacheck.builtins.backend import backend
from semacheck.cli.arguments import take_value
from semacheck.driver.flags import read_flags
from semacheck.targets.data_files import data_rows
from semacheck.targets.gpus import DEFAULT_TARGETS, Target, all_gpus


def run(arguments: list[str]) -> int:
    style = take_value(arguments, "--format", ("rich", "json"))
    options = read_flags(arguments, False)
    named = options.target_names + [name for word in options.inputs for name in word.split(",")]
    options.target_names = named or [gpu.name for gpu in all_gpus()]
    entries = [_entry(target) for target in options.targets()]
    if style == "json":
        sys.stdout.write(json.dumps(entries, indent=1) + "\n")
    else:
        _show(entries)
    return 0


def _entry(target: Target) -> dict[str, Any]:
    gpu = target.gpu
    products = dict(row.split("\t") for row in data_rows("targets", "products.tsv"))
    return {
        "name": target.name,
        "old_names": gpu.old_names,
        "family": gpu.family,
        "products": products.get(gpu.name, ""),
        "wave_size": target.wave_size,
        "wave_sizes": [32, 64] if backend().has_both_wave_sizes(gpu) else [gpu.wave_size],
        "local_memory": backend().local_memory(gpu),
        "is_default": gpu.name in DEFAULT_TARGETS,
        "macros": [name for name in target.macros if name.lower().startswith("__gfx")],
        "features": sorted(target.features),
    }


def _facts(entry: dict[str, Any]) -> dict[str, str]:
    return {
        "GPU": entry["name"],
        "Family": entry["family"],
        "Wave size": " or ".join(map(str, entry["wave_sizes"])),
        "Local memory": f"{entry['local_memory'] >> 10} KiB",
        "Products": entry["products"],
        "Old names": ", ".join(entry["old_names"]),
        "Macros": ", ".join(entry["macros"]),
        "Features": ", ".join(entry["features"]),
    }


def _show(entries: list[dict[str, Any]]) -> None:
    from rich import box
    from rich.table import Table

    from semacheck.render.terminal import make_console

    if len(entries) == 1:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="bold", no_wrap=True)
        for label, fact in _facts(entries[0]).items():
            if fact:
                table.add_row(label, fact)
    else:
        labels = list(_facts(entries[0]))[:5]
        table = Table(*labels, box=box.SIMPLE_HEAD, caption="* checked when no GPU is named")
        table.columns[0].no_wrap = True
        for entry in entries:
            name, *facts = [_facts(entry)[label] for label in labels]
            table.add_row(name + " *" * entry["is_default"], *facts)
    make_console(sys.stdout).print(table)

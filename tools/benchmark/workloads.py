"""What is timed. Each workload gives clang's side, then ours."""

from __future__ import annotations

import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from tools.benchmark import kernels
from tools.benchmark.timing import Command, Side
from tools.tables.clang import CLANG, LIBRARY

ROOT = Path(__file__).resolve().parents[2]
CORES = len(os.sched_getaffinity(0))
CHECKER = os.environ.get("SEMACHECK", "semacheck")
TWELVE = "gfx803 gfx900 gfx906 gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1151 gfx1201 gfx1250"


class Inputs(NamedTuple):
    scratch: Path
    corpus: Path


class Unit(NamedTuple):
    folder: Path
    file: str
    flags: tuple[str, ...] = ()


def clang_command(unit: Unit, target: str) -> Command:
    """Clang's cheapest run that finds the same errors."""
    words = [CLANG, "-cc1", "-triple", "amdgcn-amd-amdhsa", "-O0", "-emit-llvm-only", *LIBRARY]
    return Command([*words, "-target-cpu", target, *unit.flags, unit.file], unit.folder)


def check_command(units: list[Unit], targets: list[str]) -> Command:
    words = [CHECKER, "check", f"--offload-arch={','.join(targets)}", *units[0].flags]
    return Command([*words, *(unit.file for unit in units)], units[0].folder)


def _sides(units: list[Unit], targets: list[str]) -> list[Side]:
    theirs = [clang_command(unit, target) for unit in units for target in targets]
    return [Side(theirs, CORES), Side([check_command(units, targets)])]


def corpus_units(inputs: Inputs, project: str = "") -> list[Unit]:
    rows = map(json.loads, (ROOT / "tools/corpus/opencl.jsonl").read_text().splitlines())
    return [
        Unit(inputs.corpus / row["project"], row["file"], tuple(row["flags"]))
        for row in rows
        if project in ("", row["project"])
    ]


def made_up(inputs: Inputs, lines: int) -> Unit:
    (inputs.scratch / f"{lines}.cl").write_text(kernels.opencl(lines))
    return Unit(inputs.scratch, f"{lines}.cl")


def darktable(inputs: Inputs) -> list[Side]:
    return _sides(corpus_units(inputs, "darktable"), ["gfx90a"])


def large(inputs: Inputs) -> list[Side]:
    return _sides([made_up(inputs, 10_000)], ["gfx90a"])


def hashcat(inputs: Inputs) -> list[Side]:
    return _sides(corpus_units(inputs, "hashcat-data")[:1], ["gfx90a"])


def targets(inputs: Inputs) -> list[Side]:
    return _sides([made_up(inputs, 1000)], TWELVE.split())


def small(inputs: Inputs) -> list[Side]:
    return _sides([made_up(inputs, 40)], ["gfx90a"])


def verify(inputs: Inputs) -> list[Side]:
    """The tests that clang can pass, for both."""
    folder = inputs.scratch / "verify"
    shutil.copytree(ROOT / "tests/verify", folder)
    for path in [path for path in folder.rglob("*") if path.is_file()]:
        if "REQUIRES: semacheck" in path.read_text():
            path.unlink()
    (folder / "lit.cfg.py").write_text(
        "import lit.formats\n"
        "config.name, config.suffixes = 'verify', ['.cl', '.hip']\n"
        "config.test_format = lit.formats.ShTest()\n"
        f"config.substitutions.append(('%clang_cc1', '{shutil.which(CLANG)} -cc1'))\n"
    )
    return [
        Side([Command(["lit", f"-j{CORES}", "."], folder)]),
        Side([Command([CHECKER, "verify", "."], folder)]),
    ]


WORKLOADS = {run.__name__: run for run in (darktable, large, hashcat, targets, verify, small)}

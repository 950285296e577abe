"""What is timed. Each workload gives clang's side, then ours."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from semacheck.checks.rules import RULES
from semacheck.diagnostics.message import WARNING
from tools.benchmark import kernels
from tools.benchmark.growth import GROWING, write_input
from tools.benchmark.timing import Command, Side
from tools.tables.clang import CLANG, LIBRARY

ROOT = Path(__file__).resolve().parents[2]
CORES = len(os.sched_getaffinity(0))
CHECKER = os.environ.get("SEMACHECK", "semacheck")
TYPICAL_HIP = "HIP-Basic/shared_memory/main.hip"
TWELVE = "gfx803 gfx900 gfx906 gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1151 gfx1201 gfx1250"


class Inputs(NamedTuple):
    scratch: Path
    corpus: Path
    checkouts: Path  # Of the HIP repositories.


class Unit(NamedTuple):
    folder: Path
    file: str
    flags: tuple[str, ...] = ()
    target: str = "gfx90a"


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


def _corpus_commands(inputs: Inputs, *more: str) -> list[Command]:
    """One for each project. A compilation database gives each of its files its flags."""
    projects: dict[Path, list[dict[str, object]]] = {}
    for folder, file, flags, _ in corpus_units(inputs):
        entry = {"directory": str(folder), "file": file, "arguments": ["clang", *flags, file]}
        projects.setdefault(folder, []).append(dict(entry))
    commands = []
    for folder, entries in projects.items():
        database = inputs.scratch / f"{folder.name}.json"
        database.write_text(json.dumps(entries))
        words = [CHECKER, "check", "--offload-arch=gfx90a", "-p", str(database), *more]
        commands.append(Command([*words, *(str(entry["file"]) for entry in entries)], folder))
    return commands


def corpus(inputs: Inputs) -> list[Side]:
    return [_sides(corpus_units(inputs), ["gfx90a"])[0], Side(_corpus_commands(inputs))]


def lints(inputs: Inputs) -> list[Side]:
    """In place of clang, the checker with its lints off."""
    off = [f"-Wno-{rule.flag}" for rule in RULES if rule.message.severity == WARNING]
    return [Side(_corpus_commands(inputs, *off)), Side(_corpus_commands(inputs))]


def hip_unit(inputs: Inputs, file: str) -> Unit:
    rows = map(json.loads, (ROOT / "tools/corpus/hip.jsonl").read_text().splitlines())
    row = next(row for row in rows if row["file"].endswith(file))
    return Unit(inputs.checkouts / row["project"], row["file"], tuple(row["flags"]), row["target"])


def hip_flags(unit: Unit) -> list[str]:
    root = os.environ.get("HIP_PATH", "/opt/rocm")
    device = ["-xhip", "--offload-device-only", "-nogpulib", f"--offload-arch={unit.target}"]
    return [*device, f"--rocm-path={root}", f"-isystem{root}/include", *unit.flags]


def _hip_sides(unit: Unit) -> list[Side]:
    """Clang's driver only says what the -cc1 command is, and is not timed."""
    driver = [CLANG, "-###", *hip_flags(unit), "-O0", "-fsyntax-only", "-Xclang", "-emit-llvm-only"]
    said = subprocess.run([*driver, unit.file], cwd=unit.folder, capture_output=True, text=True)
    theirs = Command(shlex.split(said.stderr.splitlines()[-1]), unit.folder)
    return [Side([theirs]), Side([check_command([unit], [unit.target])])]


def hip(inputs: Inputs) -> list[Side]:
    return _hip_sides(hip_unit(inputs, TYPICAL_HIP))


def templates(inputs: Inputs) -> list[Side]:
    return _hip_sides(hip_unit(inputs, "matrix_core_gfx942.cc"))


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


def sharing(inputs: Inputs) -> list[Side]:
    """In place of clang, the checker on one target."""
    units = [made_up(inputs, 10_000)]
    return [Side([check_command(units, names)]) for names in (["gfx90a"], TWELVE.split())]


def growth(kind: str, inputs: Inputs) -> list[Side]:
    """In place of clang, the checker on ten times as much input."""
    paths = [write_input(kind, count, inputs.scratch / str(count)) for count in (20_000, 2000)]
    return [Side([check_command([Unit(path.parent, path.name)], ["gfx90a"])]) for path in paths]


_ALL = (large, hashcat, darktable, corpus, targets, hip, templates, verify, small, sharing, lints)
WORKLOADS: dict[str, Callable[[Inputs], list[Side]]] = {run.__name__: run for run in _ALL}
WORKLOADS |= {f"more-{kind}": partial(growth, kind) for kind in GROWING}

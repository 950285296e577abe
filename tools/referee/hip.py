"""Real HIP files, whole and with slips in their device code. $HIP_PATH has HIP's headers."""

from __future__ import annotations

import json
import os
import random
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mutants
from compare import CHECKER, CLANG, Case, Result, diagnose

_ROOT = os.environ.get("HIP_PATH", "/opt/rocm")
ORACLE = [
    *["-x", "hip", "--offload-device-only", "-nogpulib", "-fsyntax-only", "-O0"],
    *["-Xclang", "-emit-llvm-only", f"--rocm-path={_ROOT}", f"-isystem{_ROOT}/include"],
    *[f"-idirafter{_ROOT}/include/hip", "-D__AMDGCN_WAVEFRONT_SIZE=64"],
]
_COMMENT = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)


def units(manifest: Path, root: Path) -> list[Case]:
    return [
        Case(
            root / unit["project"],
            [f"--offload-arch={unit['target']}", *unit["flags"], unit["file"]],
        )
        for unit in map(json.loads, manifest.read_text().splitlines())
    ]


def device_bodies(text: str) -> list[tuple[int, int]]:
    """Where the body of each function with `__global__` or `__device__` starts and ends."""
    plain = _COMMENT.sub(lambda found: " " * len(found[0]), text)
    bodies = []
    for head in re.finditer(r"__(global|device)__[^;{}#]*\)[^;{}#]*\{", plain):
        depth = 1
        for brace in re.compile("[{}]").finditer(plain, head.end()):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                bodies.append((head.end(), brace.start()))
                break
    return bodies


def slips(
    manifest: Path, root: Path, scratch: Path, count: int, chance: random.Random
) -> list[Case]:
    texts = [
        (case, (case.folder / case.arguments[-1]).read_text("latin-1"))
        for case in units(manifest, root)
    ]
    texts = [(case, text) for case, text in texts if device_bodies(text)]
    cases = []
    for number in range(count):
        (folder, (*flags, file)), text = chance.choice(texts)
        begin, end = chance.choice(device_bodies(text))
        path = scratch / f"{number}-{Path(file).name}"
        path.write_text(
            text[:begin] + mutants.mutate(text[begin:end], chance) + text[end:], "latin-1"
        )
        cases.append(Case(folder, [*flags, "-w", "-iquote", str(Path(file).parent), str(path)]))
    return cases


def run_both(cases: list[Case]) -> Iterator[Result]:
    def run(case: Case) -> Result | None:
        wanted = diagnose(CLANG, case, ORACLE)
        got = diagnose(CHECKER, case, ["check", "-x", "hip", "--stock-clang"])
        return None if wanted is None else Result(case, wanted, got)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from filter(None, pool.map(run, cases))


def _report(folder: Path, arguments: list[str]) -> dict:
    command = [*CHECKER, "check", "-x", "hip", "--format=json", *arguments]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)


def _coverage(folder: Path, entries: list[dict]) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        json.dump(entries, database)
        database.flush()
        counts = _report(folder, ["-p", database.name, *(e["file"] for e in entries)])["coverage"]
    return f"{counts['functions_fully_checked']}/{counts['functions']}"


def score_corpus(manifest: Path, root: Path, show: Callable[[str], None]) -> tuple[float, str]:
    """The units are those that clang accepts. A function counts once in its project."""
    cases = units(manifest, root)
    entries: dict[Path, list[dict]] = defaultdict(list)
    clean = 0
    for folder, arguments in cases:
        report = _report(folder, arguments)
        clean += not report["failures"] and all(
            d["severity"] != "error" for d in report["diagnostics"]
        )
        entries[folder].append(
            {"directory": str(folder), "file": arguments[-1], "arguments": arguments}
        )
        for found in report["diagnostics"]:
            show(f"{folder.name}/{found['file']}:{found['line']}: {found['message']}")
    shares = ", ".join(f"{folder.name} {_coverage(folder, entries[folder])}" for folder in entries)
    return 100 * clean / len(
        cases
    ), f"{clean}/{len(cases)} units without an error; fully checked: {shares}"

"""Usage: python -m tools.benchmark CORPUS [WORKLOAD...]. See docs/speed.md."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from tools.benchmark.timing import side_by_side
from tools.benchmark.workloads import CORES, WORKLOADS, Inputs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that tools/corpus/get has filled")
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(WORKLOADS))
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(WORKLOADS):
        parser.error(f"unknown workload: {', '.join(sorted(unknown))}")
    print(f"Medians of {options.rounds} rounds, with {CORES} cores for each side.\n")
    print("| Workload | Clang | semacheck | Times clang's speed |\n|---|---|---|---|")
    for name in options.workloads or WORKLOADS:
        with tempfile.TemporaryDirectory() as scratch:
            sides = WORKLOADS[name](Inputs(Path(scratch), options.corpus.resolve()))
            theirs, ours = side_by_side(sides, options.rounds)
        cells = [f"{m.seconds * 1000:,.0f} ms, {m.mebibytes:.0f} MiB" for m in (theirs, ours)]
        print(f"| {name} | {' | '.join(cells)} | {theirs.seconds / ours.seconds:.2f} |", flush=True)


main()

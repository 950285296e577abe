"""Usage: python -m tools.benchmark CORPUS CHECKOUTS [WORKLOAD...]. See docs/speed.md."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from tools.benchmark.editing import EDITS, compare_servers
from tools.benchmark.timing import side_by_side
from tools.benchmark.workloads import CORES, WORKLOADS, Inputs


def main() -> None:
    known = [*WORKLOADS, *EDITS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that tools/corpus/get has filled")
    parser.add_argument("checkouts", type=Path, help="a folder with rocm-examples and gcnasm")
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(known))
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(known):
        parser.error(f"unknown workload: {', '.join(sorted(unknown))}")
    print(f"Medians of {options.rounds} rounds, with {CORES} cores for each side.\n")
    print("| Workload | Clang | semacheck | Times clang's speed |\n|---|---|---|---|")
    for name in options.workloads or known:
        with tempfile.TemporaryDirectory() as scratch:
            inputs = Inputs(Path(scratch), options.corpus.resolve(), options.checkouts.resolve())
            if name in EDITS:
                theirs, ours = compare_servers(name, inputs, options.rounds)
            else:
                theirs, ours = side_by_side(WORKLOADS[name](inputs), options.rounds)
        cells = [f"{m.seconds * 1000:,.0f} ms, {m.mebibytes:.0f} MiB" for m in (theirs, ours)]
        print(f"| {name} | {' | '.join(cells)} | {theirs.seconds / ours.seconds:.2f} |", flush=True)


main()

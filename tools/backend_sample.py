"""Compiles random calls of builtins to object code, and compares that with the checker's verdict.

Unlike the probes that made the table, each call is alone in its file, and has its own random mix of
constant and loaded operands.
"""

from __future__ import annotations

import argparse
import random

import semacheck
from semacheck.builtins.rows import Builtin
from semacheck.builtins.table import AMDGPU_PREFIX, BuiltinTable
from tools.tables import clang
from tools.tables.backend import all_targets, constant_probe, free_operands
from tools.tables.probes import HEAD, Probe, failures


def _probe(builtin: Builtin, chance: random.Random) -> Probe:
    probe = constant_probe(builtin, chance.choice([0, 1, 1, 4]))
    for index in free_operands(builtin):
        probe = probe.with_operand(index, None) if chance.random() < 0.8 else probe
    return probe


def _is_accepted(probe: Probe, target: str) -> bool:
    gpu, _, wave = target.partition("/")
    flags = ["-cl-std=CL2.0", "--stock-clang", *["-mwavefrontsize64"] * bool(wave)]
    return semacheck.check_string(HEAD + probe.kernel("k"), targets=[gpu], flags=flags).ok


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT")
    options = parser.parse_args()
    chance, table, targets = random.Random(options.seed), BuiltinTable([], True), all_targets()
    builtins = [b for n in table.names() if n.startswith(AMDGPU_PREFIX) and (b := table.find(n))]
    pairs = [(builtin, name) for builtin in builtins for name in targets]
    # Most pairs already fail in the front end, which says nothing of the back end.
    passing = [pair for pair in pairs if pair[0].is_supported_by(targets[pair[1]].features)]
    picked = chance.sample(pairs, options.count // 4)
    picked += chance.sample(passing, options.count - len(picked))
    sample = list(dict.fromkeys((_probe(builtin, chance), name) for builtin, name in picked))
    said = clang.each(sample, lambda pair: failures([pair[0]], pair[1]).get(pair[0], ""))
    wrong = [pair for pair in sample if _is_accepted(*pair) == bool(said[pair])]
    for probe, target in sorted(wrong, key=lambda pair: pair[0].builtin.name):
        name = probe.builtin.name
        verdict = said[probe, target] or "compiles"
        print(f"{name} {dict(probe.constants)} on {target}: {verdict}")
    score = 100 - 100 * len(wrong) / len(sample)
    rejected = sum(map(bool, said.values()))
    print(f"score {score:.2f}: {len(wrong)} of {len(sample)} differ; clang rejects {rejected}")
    return int(score < options.at_least)


raise SystemExit(main())

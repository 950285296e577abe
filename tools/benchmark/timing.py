"""Wall time and peak memory of whole processes."""

from __future__ import annotations

import os
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple


class Command(NamedTuple):
    words: list[str]
    folder: Path


class Side(NamedTuple):
    """What one tool has to run. Commands that use one core run `at_once` at a time."""

    commands: list[Command]
    at_once: int = 1


class Measure(NamedTuple):
    seconds: float
    mebibytes: float


def _run(command: Command) -> float:
    """The peak memory of a command, which has to succeed."""
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(command.words, cwd=command.folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"failed in {command.folder}: {' '.join(command.words)}")
    return usage.ru_maxrss / 1024


def _measure(side: Side) -> Measure:
    with ThreadPoolExecutor(side.at_once) as pool:
        start = time.perf_counter()
        peak = max(pool.map(_run, side.commands))
        return Measure(time.perf_counter() - start, peak)


def side_by_side(sides: list[Side], rounds: int) -> list[Measure]:
    """The medians of each side. They take turns, after one round that warms the file cache."""
    taken = [[_measure(side) for side in sides] for _ in range(rounds + 1)][1:]
    return [
        Measure(*(statistics.median(values) for values in zip(*measures, strict=True)))
        for measures in zip(*taken, strict=True)
    ]

"""Usage: python -m tools.fuzz TARGET FOLDER [LIBFUZZER FLAGS].

It needs atheris, and the plain build. The targets are opencl, hip, def and directives.
FOLDER holds the inputs, and starts with the tests.
Crashes are saved in it as `crash-*.txt`, one for each place in the code, and the run goes on.
"""

from __future__ import annotations

import random
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import atheris

with atheris.instrument_imports(
    include=["semacheck"], exclude=["semacheck.lex", "semacheck.source"]
):
    from semacheck.builtins.def_file import read_def
    from semacheck.driver import jobs
    from semacheck.driver.flags import read_flags
    from semacheck.driver.stack import on_deep_stack
    from semacheck.errors import UsageError
    from semacheck.render import plain
    from semacheck.source.files import decode
    from semacheck.verify.invocation import invoke
    from semacheck.verify.runner import run_test

ROOT = Path(__file__).resolve().parents[1]
TARGET, FOLDER = sys.argv[1], Path(sys.argv[2])
SCRATCH = FOLDER.with_suffix(".cl")
_TOKEN = re.compile(rb"\s*(?:\w+|\S)")
_SEED_LINES = 25


def _check(name: str, text: str, *flags: str) -> None:
    job = jobs.Job(name, ("-Wall", "--offload-arch=gfx908,gfx1100", *flags))
    plain.render(jobs.examine(job, text)[1], jobs.checker_for(job.flags).options)


def _directives(text: str) -> None:
    SCRATCH.write_text(text, errors="surrogateescape")
    invoke(read_flags(["-verify", str(SCRATCH)], True))
    run_test(str(SCRATCH))


RUNS: dict[str, Callable[[str], object]] = {
    "opencl": lambda text: _check("k.cl", text, "-cl-std=CL2.0"),
    "hip": lambda text: _check("k.hip", text, "-std=c++20", "-include", "hip/hip_runtime.h"),
    "def": lambda text: read_def("k.def", text, {}),
    "directives": _directives,
}


def _seeds() -> list[str]:
    pattern = {"hip": "tests/**/*.hip", "def": "semacheck/**/*.def"}.get(TARGET, "tests/**/*.cl")
    texts = [path.read_text(errors="replace") for path in sorted(ROOT.glob(pattern))]
    if TARGET in ("hip", "opencl"):
        return [part for text in texts for part in re.sub("//.*", "", text).split("\n\n")]
    files = [text.splitlines(keepends=True) for text in texts]
    return [
        "".join(f[n : n + _SEED_LINES]) for f in files for n in range(0, len(f), 4 * _SEED_LINES)
    ]


SEEDS = [_TOKEN.findall(seed.encode()) for seed in _seeds() if seed.strip()]


def _mutate(data: bytes, most: int, seed: int) -> bytes:
    """Mostly by whole tokens, since changed bytes rarely get past the parser."""
    chance = random.Random(seed)
    if chance.random() < 0.15:
        return bytes(atheris.Mutate(data, most))
    tokens, other = _TOKEN.findall(data), chance.choice(SEEDS)
    other = tokens if tokens and chance.random() < 0.4 else other
    here, there = chance.randrange(len(tokens) + 1), chance.randrange(len(other))
    lengths = [chance.choice([0, 1, 1, 1, 2, 3, 8, 30]) for _ in range(2)]
    tokens[here : here + lengths[0]] = other[there : there + lengths[1]]
    return b"".join(tokens)[:most]


def _try(data: bytes) -> None:
    try:
        on_deep_stack(lambda: RUNS[TARGET](decode(data)))
    except UsageError:
        pass
    except Exception as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        saved = FOLDER / f"crash-{Path(last.filename).stem}-{last.name}-{type(error).__name__}.txt"
        if not saved.exists() or len(data) < saved.stat().st_size:
            saved.write_bytes(data)


FOLDER.mkdir(exist_ok=True)
for number, tokens in enumerate(SEEDS):
    (FOLDER / f"seed-{number}").write_bytes(b"".join(tokens))
atheris.Setup([sys.argv[0], *sys.argv[2:]], _try, custom_mutator=_mutate)
atheris.Fuzz()

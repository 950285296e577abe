"""Usage: python -m tools.barrier_suite GPUVERIFY. Our verdict on its tests with barriers."""

from __future__ import annotations

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

import semacheck

_ANNOTATIONS = (
    r"\b(__(?:\w*invariant\w*|assert|assume|requires|ensures|array_snapshot|read_permission))\("
)
_BARRIER_FLAGS = ("-Wdivergent-barrier", "-Wbarrier-after-return")


def _verdict(path: Path, stubs: str) -> str:
    text = path.read_text("latin-1")
    flags = [f"-D{name}(...)=(void)0" for name in set(re.findall(_ANNOTATIONS, text))]
    flags += re.findall(r"(?<=[ /])-D\S+", text.split("\n")[1])
    flags += ["-include", "hip/hip_runtime.h", f"-I{stubs}"] if path.suffix == ".cu" else []
    result = semacheck.check_file(path, targets=["gfx90a"], flags=[*flags, *_BARRIER_FLAGS])
    if not result.ok or result.unchecked:
        return "not understood"
    is_flagged = any(found.flag in _BARRIER_FLAGS for found in result.diagnostics)
    return "flagged" if is_flagged else "passed"


def _marked(text: str) -> str:
    if "non-uniform control flow" in text:
        return "divergent"
    return "verified" if text.lower().startswith("//pass") else "failing for another reason"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as stubs:
        Path(stubs, "cuda.h").touch()
        for path in sorted((parser.parse_args().checkout / "testsuite").rglob("*.c[lu]")):
            text = path.read_text("latin-1")
            if re.search(r"\b(barrier|__syncthreads)\s*\(", text):
                marked, verdict = _marked(text), _verdict(path, stubs)
                counts[marked, verdict] += 1
                if verdict != ("flagged" if marked == "divergent" else "passed"):
                    print(f"{path}: {marked}, {verdict}")
    for (marked, verdict), count in sorted(counts.items()):
        print(f"{count:3} {marked}: {verdict}")


main()

"""Kernels that call one builtin each, and what clang's back end makes of them."""

from __future__ import annotations

import re
import signal
from typing import NamedTuple

from semacheck.builtins.rows import Builtin, TypeCode
from tools.tables import clang
from tools.tables.builtins import c_type

_PATIENCE = 1  # Seconds of processor time. On a few calls, the back end loops for ever.
_SUSPECTS: set[Probe] = set()  # What has failed once is compiled alone.
HEAD = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"


def is_integer(code: TypeCode) -> bool:
    return code.base in "bcsi" and not (code.lanes or code.suffixes)


class Probe(NamedTuple):
    """A call whose operands come from memory, apart from those in `constants`."""

    builtin: Builtin
    constants: tuple[tuple[int, str], ...]

    def with_operand(self, index: int, value: str | None) -> Probe:
        kept = {i: v for i, v in self.constants if i != index}
        return Probe(
            self.builtin, tuple(sorted((kept | ({index: value} if value else {})).items()))
        )

    def kernel(self, name: str) -> str:
        result, *operands = self.builtin.types
        given = dict(self.constants)
        arguments = [given.get(i) or _from_memory(i, code) for i, code in enumerate(operands)]
        call = f"{self.builtin.name}({', '.join(arguments)})"
        if result.base != "v" or result.suffixes:
            call = f"__auto_type r = {call}; *(global __typeof_unqual__(r) *)out = r"
        parameters = "global void *out, global char *in, local char *lds, constant char *fixed"
        return f"kernel void {name}({parameters}) {{ {call}; }}"


def _from_memory(index: int, code: TypeCode) -> str:
    spelt = c_type(code)
    if code.base == "Qb":  # Old GPUs cannot load one, which says nothing of the builtin.
        return "__builtin_amdgcn_make_buffer_rsrc((generic char *)in, 0, 1024, 0)"
    if code.base == "Qt":
        return f"*({spelt} constant *)fixed"
    if not code.suffixes or code.suffixes[-1][0] != "*":
        return f"*(__typeof__({spelt}) global *)(in + {256 * index})"
    space = code.suffixes[-1][1]
    source = {3: "lds", 4: "fixed"}.get(space, "in")
    start = f"(generic char *){source}" if space == 0 else source
    return f"({'__global ' * (space < 0)}{spelt})({start} + {256 * index})"


def target_flags(target: str) -> list[str]:
    """A target is a GPU's name, with `/64` for a wave size that is not its default."""
    gpu, _, wave = target.partition("/")
    return ["-target-cpu", gpu, *(["-target-feature", f"+wavefrontsize{wave}"] if wave else [])]


def failures(probes: list[Probe], target: str) -> dict[Probe, str]:
    """The probes that don't compile to object code, each with what clang says."""
    failed: dict[Probe, str] = {}
    alone = _SUSPECTS.intersection(probes)
    batches = [[probe for probe in probes if probe not in alone], *([probe] for probe in alone)]
    while batches:
        batch = batches.pop()
        source = HEAD + "".join(f"{one.kernel(f'probe{i}_')}\n" for i, one in enumerate(batch))
        flags = [
            "-cl-std=CL2.0",
            "-O2",
            "-w",
            "-emit-obj",
            "-o",
            "/dev/null",
            *target_flags(target),
        ]
        run = clang.cc1(source, *flags, seconds=_PATIENCE) if batch else None
        if run is None or run.returncode == 0:
            continue
        said = re.findall(r"error: (.*)|LLVM ERROR: (.*)|^(immarg.*)", run.stderr, re.MULTILINE)
        if len(batch) == 1:
            failed[batch[0]] = "".join(said[0])[:80] if said else "a crash or a hang"
            _SUSPECTS.add(batch[0])
            continue
        named = {int(number) for number in re.findall(r"probe(\d+)_", run.stderr)}
        named |= {int(n) - 2 for n in re.findall(r"^<stdin>:(\d+):\d+: error", run.stderr, re.M)}
        if named:  # Each suspect is tried alone, and the rest together again.
            batches += [[batch[i]] for i in named]
            batches.append([one for i, one in enumerate(batch) if i not in named])
        elif run.returncode == -signal.SIGKILL:
            batches += [[probe] for probe in batch]
        else:
            batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
    return failed

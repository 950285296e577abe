"""What clang's back end can really do: each builtin is compiled to object code for each GPU.

A call that fails on every GPU tells more about the probe than about them. So other constants are
tried until one GPU takes the call, and only that call then counts against the others.
"""

from __future__ import annotations

import re
from collections import defaultdict

from semacheck.builtins.rows import Builtin
from semacheck.builtins.table import AMDGPU_PREFIX, BuiltinTable
from semacheck.targets.gpus import Target, all_gpus
from tools.tables import clang
from tools.tables.gpus import RETIRED
from tools.tables.probes import Probe, failures, is_integer, target_flags

_REFERENCES = ("gfx950", "gfx1250", "gfx1100", "gfx1201", "gfx1030", "gfx803", "gfx908", "gfx600")
_BATCH = 40
# Operands whose valid values differ between GPUs, with the values to try.
_VARIED = {
    ("mov_dpp", 1): [0x1B, *range(0x100, 0x171)],
    ("update_dpp", 2): [0x1B, *range(0x100, 0x171)],
    (r"fcmpf?", 2): [0, 15],
    (r"image_(load|sample|gather).*", -2): [1],
    (r"(global_load|load_to)_lds", 2): [1, 2, 4, 12, 16],
    (r"(raw|struct)_ptr_buffer_load_lds", 2): [1, 2, 4, 12, 16],
}


def all_targets() -> dict[str, Target]:
    found = {}
    for gpu in [gpu for gpu in all_gpus() if gpu.name not in RETIRED]:
        found[gpu.name] = Target(gpu.name, [], True)
        if gpu.wave_size == 32 and not clang.cc1("", *target_flags(f"{gpu.name}/64")).returncode:
            found[f"{gpu.name}/64"] = Target(gpu.name, ["+wavefrontsize64"], True)
    return found


def constant_probe(builtin: Builtin, number: int) -> Probe:
    """With a constant for every integer operand. An image's flags stay 0: they add results."""
    operands = builtin.types[1:]
    values = {i: str(number) for i, code in enumerate(operands) if is_integer(code)}
    if any(code.base == "Qt" for code in operands):
        values |= {len(operands) - 2: "0", len(operands) - 1: "0"}
    for rule in builtin.operand_rules:
        if rule.kind == "SCOPE":
            values[rule.operand] = '"agent"'
        elif rule.kind in ("MEMORY_ORDER", "SIZES") and not rule.feature:
            values[rule.operand] = str(rule.values[-1])
        elif rule.kind == "RANGE":
            values[rule.operand] = str(max(rule.values[0], min(number, rule.values[1])))
    return Probe(builtin, tuple(sorted(values.items())))


def _all_failures(work: dict[str, list[Probe]]) -> dict[str, dict[Probe, str]]:
    jobs = [(target, start) for target in work for start in range(0, len(work[target]), _BATCH)]
    found: dict[str, dict[Probe, str]] = {target: {} for target in work}
    results = clang.each(jobs, lambda job: failures(work[job[0]][job[1] : job[1] + _BATCH], job[0]))
    for (target, _), failed in results.items():
        found[target] |= failed
    return found


def _working_probes(builtins: list[Builtin], targets: dict[str, Target]) -> dict[Probe, str]:
    """For each builtin, a call that compiles, and the target for which it does."""
    working: dict[Probe, str] = {}
    references = [*_REFERENCES, "gfx1100/64", "gfx1201/64", "gfx942", "gfx90a", "gfx1010"]
    for number in (1, 0, 4):
        for name in references:
            done = {probe.builtin.name for probe in working}
            left = [
                b
                for b in builtins
                if b.name not in done and b.is_supported_by(targets[name].features)
            ]
            probes = [constant_probe(builtin, number) for builtin in left]
            failed = _all_failures({name: probes})[name]
            working |= {probe: name for probe in probes if probe not in failed}
    return working


def free_operands(builtin: Builtin) -> list[int]:
    ruled = {rule.operand for rule in builtin.operand_rules}
    operands = enumerate(builtin.types[1:])
    return [
        i for i, code in operands if is_integer(code) and not code.is_constant and i not in ruled
    ]


def _failing_operands(working: dict[Probe, str], value: str | None) -> dict[str, list[int]]:
    """The operands that clang's table takes for variables, and that fail with this value."""
    trials: dict[str, dict[Probe, int]] = defaultdict(dict)
    for probe, target in working.items():
        trials[target] |= {probe.with_operand(i, value): i for i in free_operands(probe.builtin)}
    late: dict[str, list[int]] = defaultdict(list)
    for target, failed in _all_failures(
        {name: list(found) for name, found in trials.items()}
    ).items():
        for probe in failed:
            late[probe.builtin.name].append(trials[target][probe])
    return late


def _ranges(working: dict[Probe, str]) -> list[str]:
    """Of the constant operands that the back end names a range for, once it gets a large value."""
    trials: dict[str, dict[Probe, int]] = defaultdict(dict)
    for probe, target in working.items():
        for index, code in enumerate(probe.builtin.types[1:]):
            if code.is_constant and code.base == "i" and "image" not in probe.builtin.name:
                trials[target][probe.with_operand(index, "1000")] = index
    failures_on = _all_failures({name: list(found) for name, found in trials.items()})
    return sorted(
        f"range\t{probe.builtin.name}\t{trials[target][probe]} {found[1]} {found[2]}"
        for target, failed in failures_on.items()
        for probe, said in failed.items()
        if (found := re.search(r"out of range \[(\d+), (\d+)\)", said))
    )


def _names(targets: list[str]) -> str:
    return " ".join([*targets, *(old for old, like in RETIRED.items() if like in targets)])


def _rejections(probes: list[Probe], able: dict[str, list[Probe]]) -> list[str]:
    trials: dict[Probe, tuple[Probe, int, int]] = {}
    for (pattern, place), values in _VARIED.items():
        for probe in [p for p in probes if re.fullmatch(AMDGPU_PREFIX + pattern, p.builtin.name)]:
            index = place % len(probe.builtin.types[1:])
            trials |= {probe.with_operand(index, str(v)): (probe, index, v) for v in values}
    work = {name: [one for one in trials if trials[one][0] in able[name]] for name in able}
    rejected: dict[tuple[str, int, str], list[str]] = defaultdict(list)
    for target, failed in _all_failures(work).items():
        values_of: dict[tuple[str, int], list[int]] = defaultdict(list)
        for probe in failed:
            values_of[probe.builtin.name, trials[probe][1]].append(trials[probe][2])
        for (name, index), values in values_of.items():
            rejected[name, index, " ".join(map(str, sorted(values)))].append(target)
    return [
        f"rejects\t{name}\t{_names(targets)}\t{index}\t{values}"
        for (name, index, values), targets in sorted(rejected.items())
    ]


def _local_memory(gpu: str) -> str:
    source = "kernel void k(int i) { volatile local char all[1 << 20]; all[i] = 1; }"
    said = clang.cc1(source, "-emit-obj", "-o", "/dev/null", *target_flags(gpu)).stderr
    return str(re.findall(r"exceeds limit \((\d+)\)", said)[0])


def rebuild() -> None:
    table, targets = BuiltinTable([], True), all_targets()
    builtins = [b for n in table.names() if n.startswith(AMDGPU_PREFIX) and (b := table.find(n))]
    working = _working_probes(builtins, targets)
    late = _failing_operands(working, None)
    # One that only has to be uniform in the wave is no constant.
    suspects = {probe: target for probe, target in working.items() if probe.builtin.name in late}
    constants = _failing_operands(suspects, "__builtin_amdgcn_readfirstlane(*(global int *)in)")
    probes = []
    for probe in working:
        for index in set(free_operands(probe.builtin)) - set(late.get(probe.builtin.name, [])):
            probe = probe.with_operand(index, None)
        probes.append(probe)
    unproven = [b for b in builtins if b.name not in {probe.builtin.name for probe in probes}]
    probes += [constant_probe(builtin, 1) for builtin in unproven]
    work = {
        name: [probe for probe in probes if probe.builtin.is_supported_by(target.features)]
        for name, target in targets.items()
    }
    failed = _all_failures(work)
    rows = []
    for probe in sorted(probes, key=lambda probe: probe.builtin.name):
        name = probe.builtin.name
        lacking = [target for target in targets if probe in failed[target]]
        reasons = {failed[target][probe] for target in lacking}
        is_everywhere = len(lacking) == sum(probe in listed for listed in work.values())
        if is_everywhere and not all(
            re.search("select|not supported", reason) for reason in reasons
        ):
            raise SystemExit(f"no call of {name} compiles, so its probe is at fault: {reasons}")
        if lacking:
            rows.append(f"gap\t{name}\t{_names(lacking)}")
        if name in constants:
            rows.append(f"constant\t{name}\t{' '.join(map(str, sorted(constants[name])))}")
    able = {name: [probe for probe in work[name] if probe not in failed[name]] for name in work}
    rows += _rejections(probes, able) + _ranges(working)
    limits = clang.each([name for name in targets if "/" not in name], _local_memory)
    for size in sorted(set(limits.values()), key=int):
        rows.append(f"local\t{size}\t{_names([gpu for gpu in limits if limits[gpu] == size])}")
    rows.append(f"wave64\tboth\t{' '.join(name[:-3] for name in targets if '/' in name)}")
    clang.write(
        "builtins/data/backend.tsv",
        "#",
        "What compiling to object code shows. `/64` marks a GPU's second wave size.\n"
        "gap: a builtin, and the targets that pass it in the front end and then fail.\n"
        "constant: a builtin, and the operands that have to be constants.\n"
        "rejects: a builtin, targets, an operand, and the values that they reject.\n"
        "range: a builtin, an operand, its least value, and the first that is too large.\n"
        "local: bytes of local memory, and the GPUs with that many.\n"
        "wave64: the GPUs that have both wave sizes.",
        rows,
    )

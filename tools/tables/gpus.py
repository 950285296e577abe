"""Every GPU that clang knows: its names, features and predefined macros."""

from __future__ import annotations

import re
import subprocess

from tools.tables import clang

# Clang dropped these first MI300 steppings, which ROCm 6 compilers still accept.
RETIRED = {"gfx940": "gfx942", "gfx941": "gfx942"}
_FAMILIES = {
    "cdna1": "gfx908",
    "cdna2": "gfx90a",
    "cdna3": "gfx94.|gfx9-4-generic",
    "cdna4": "gfx950",
    "gcn": "gfx[6-9].*",
    "rdna1": "gfx101.|gfx10-1-generic",
    "rdna2": "gfx103.|gfx10-3-generic",
    "rdna3.5": "gfx115.",
    "rdna3": "gfx11.*",
    "rdna4": "gfx120.|gfx12-generic",
    "gfx125": "gfx125.",
}
# What the no-return atomics change adds to stock clang's features, by family.
_PROPOSED = {"cdna": "atomic-fadd-no-rtn-insts"}


def _processor_flags(name: str) -> list[str]:
    return ["-target-cpu", name] if name else []


def _features(name: str) -> list[str]:
    code = clang.cc1("void f(void) {}", "-O0", "-emit-llvm", "-o", "-", *_processor_flags(name))
    listed = re.search(r'"target-features"="([^"]*)"', code.stdout)
    features = {f[1:] for f in listed[1].split(",") if f.startswith("+")} if listed else set()
    # Some features are left out of the IR. They show in the builtins that they alone grant.
    rows = re.findall(
        r'^TARGET_BUILTIN\((\w+),.*"([\w-]+)"\)', clang.header("BuiltinsAMDGPU.def"), re.MULTILINE
    )
    tests = "".join(f'#if __has_builtin({b})\n"{feature}"\n#endif\n' for b, feature in rows)
    granted = clang.cc1(tests, "-E", "-P", *_processor_flags(name)).stdout
    return sorted(features | set(re.findall(r'"(.*)"', granted)))


def _accepts_id(target_id: str) -> bool:
    command = [clang.CLANG, "--target=amdgcn-amd-amdhsa", "-nogpulib", f"-mcpu={target_id}"]
    run = subprocess.run([*command, "-fsyntax-only", "-x", "cl", "/dev/null"], capture_output=True)
    return run.returncode == 0


def names() -> list[str]:
    """Every name that -target-cpu takes, and the empty one for no GPU at all."""
    listing = clang.cc1("", "-target-cpu", "?").stderr.partition("values are: ")[2]
    return ["", *re.findall(r"[\w-]+", listing)]


def macros_by_gpu() -> dict[str, dict[str, str]]:
    return clang.each(names(), lambda n: clang.macros("-cl-std=CL3.0", *_processor_flags(n)))


def rebuild() -> None:
    macros = macros_by_gpu()
    extensions = {m for m in macros[""] if re.match("cl_|__opencl_c_", m)}
    spelt = {n: m.get("__amdgcn_processor__", '""').split('"')[1] for n, m in macros.items()}
    processor = {name: spelling.replace("_", "-") for name, spelling in spelt.items()}
    rows = {}
    for name in macros:
        if processor[name] != name:
            continue
        family = next((f for f, pattern in _FAMILIES.items() if re.fullmatch(pattern, name)), "")
        features = _features(name)
        own = [m for key, m in macros[name].items() if macros[""].get(key) != m or "CUMODE" in key]
        rows[name] = "\t".join([
            name,
            " ".join(other for other in macros if processor[other] == name != other),
            family,
            "32" if "wavefrontsize32" in features else "64",
            " ".join(f for f in ("sramecc", "xnack") if name and _accepts_id(f"{name}:{f}+")),
            " ".join(features),
            " ".join(added for key, added in _PROPOSED.items() if family.startswith(key)),
            " ".join(sorted(extensions - set(macros[name]))),
            " ".join(m.replace(" ", "=", 1) for m in own if "target_id" not in m),
        ])  # fmt: skip
    for name, like in RETIRED.items():
        rows[name] = rows[like].replace(like, name)
    order = sorted(rows, key=lambda name: ("generic" in name, len(name), name))
    clang.write(
        "targets/data/gpus.tsv",
        "#",
        "One GPU a row: name, old names, family, wave size, target ID features, clang's features,\n"
        "the features that --stock-clang leaves out, the OpenCL features that it lacks, macros.\n"
        "The row with no name is what `-cc1` assumes without -target-cpu.",
        [rows[name] for name in order],
    )

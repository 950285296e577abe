"""The GPUs, and a target: one GPU with the features that the command line turns on or off."""

from __future__ import annotations

from functools import cache
from typing import Final

from semacheck.errors import UsageError
from semacheck.spelling import nearest
from semacheck.targets.data_files import data_rows

DEFAULT_TARGETS: Final = (
    "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1151", "gfx1201",
)  # fmt: skip
ID_FEATURES: Final = ("sramecc", "xnack")
_NO_IMAGE_MACROS: Final = ("__HIP_NO_IMAGE_SUPPORT", "__HIP_NO_IMAGE_SUPPORT__")
_WAVE_SIZES: Final = frozenset(["wavefrontsize32", "wavefrontsize64"])


class Gpu:
    def __init__(self, row: str) -> None:
        self._fields = row.split("\t")
        self.name = self._fields[0]
        self.old_names = self._fields[1].split()
        self.family = self._fields[2]
        self.wave_size = int(self._fields[3])

    def id_features(self) -> list[str]:
        return self._fields[4].split()

    def features(self, stock_clang: bool) -> list[str]:
        return self._fields[5].split() + ([] if stock_clang else self._fields[6].split())

    def lacked_extensions(self) -> str:
        return self._fields[7]

    def macros(self) -> list[str]:
        return self._fields[8].split()


@cache
def _gpus_by_name() -> dict[str, Gpu]:
    gpus = [Gpu(row) for row in data_rows("targets", "gpus.tsv")]
    return {name: gpu for gpu in gpus for name in [gpu.name, *gpu.old_names]}


def all_gpus() -> list[Gpu]:
    return [gpu for name, gpu in _gpus_by_name().items() if name and name == gpu.name]


def find_gpu(name: str) -> Gpu | None:
    return _gpus_by_name().get(name)


@cache
def target_macro_names() -> frozenset[str]:
    """The macros whose presence or value depends on the target."""
    names = {macro.partition("=")[0] for gpu in all_gpus() for macro in gpu.macros()}
    names |= {f"__amdgcn_feature_{feature}__" for feature in ID_FEATURES}
    return frozenset(
        [*names, *_NO_IMAGE_MACROS, "__amdgcn_target_id__", "__AMDGCN_UNSAFE_FP_ATOMICS__"]
    )


def _unknown_gpu(name: str) -> UsageError:
    known = [*filter(None, _gpus_by_name()), *_families()]
    close = nearest(name.lower(), known, max(2, len(name) // 2))
    hint = f"; did you mean {' or '.join(repr(n) for n in close[:3])}?" if close else ""
    return UsageError(f"unknown GPU '{name}'{hint}")


def _families() -> dict[str, list[str]]:
    families: dict[str, list[str]] = {}
    for gpu in all_gpus():
        if not gpu.name.endswith("generic"):
            kinds = [gpu.family, gpu.family.partition(".")[0], gpu.family.rstrip("0123456789.")]
            for family in dict.fromkeys([*kinds, "all"]):
                families.setdefault(family, []).append(gpu.name)
    families.pop("gfx", None)
    return families


def expand_family(name: str) -> list[str]:
    """The GPUs of a family such as `cdna` or `all`. Any other name stands for itself."""
    return [name] if find_gpu(name) else _families().get(name, [name])


def switched(features: frozenset[str], switches: list[str]) -> frozenset[str]:
    """`features` after switches such as `+dpp` and `-xnack`."""
    for switch in switches:
        if switch.startswith("-"):
            features -= {switch[1:]}
        else:
            others = _WAVE_SIZES if switch[1:] in _WAVE_SIZES else frozenset[str]()
            features = (features - others) | {switch[1:]}
    return features


class Target:
    def __init__(self, target_id: str, switches: list[str], stock_clang: bool) -> None:
        name, *suffixes = target_id.split(":")
        gpu = find_gpu(name)
        if gpu is None:
            raise _unknown_gpu(name)
        for suffix in suffixes:
            if suffix[:-1] not in gpu.id_features() or suffix[-1:] not in "+-":
                takes = " and ".join(f"{f}+ or {f}-" for f in gpu.id_features()) or "no features"
                raise UsageError(f"invalid target ID '{target_id}': {gpu.name} takes {takes}")
        self.gpu = gpu
        self.name = ":".join([gpu.name, *sorted(suffixes)])
        self.stock_clang = stock_clang
        self.switches = [suffix[-1] + suffix[:-1] for suffix in suffixes] + switches
        self.features = switched(frozenset(gpu.features(stock_clang)), self.switches)
        self.macros = self._macros()
        is_wide = "wavefrontsize64" in self.features or "-wavefrontsize32" in self.switches
        self.wave_size = 64 if is_wide else gpu.wave_size

    def macro(self, name: str, is_hip: bool) -> str | None:
        if name in _NO_IMAGE_MACROS:
            return "1" if is_hip and "image-insts" not in self.features else None
        return self.macros.get(name)

    def _macros(self) -> dict[str, str]:
        macros = {name: value for name, _, value in (m.partition("=") for m in self.gpu.macros())}
        states = {switch[1:]: switch[0] for switch in self.switches}
        target_id = self.gpu.name
        for feature in self.gpu.id_features():
            if feature in states:
                target_id += f":{feature}{states[feature]}"
                macros[f"__amdgcn_feature_{feature}__"] = "1" if states[feature] == "+" else "0"
        if target_id:
            macros["__amdgcn_target_id__"] = f'"{target_id}"'
        if "cumode" in states:
            macros["__AMDGCN_CUMODE__"] = "1" if states["cumode"] == "+" else "0"
        if states.get("unsafe-fp-atomics") == "+":
            macros["__AMDGCN_UNSAFE_FP_ATOMICS__"] = "1"
        return macros

    def features_under(self, attribute: str) -> frozenset[str]:
        """The features in a function with `__attribute__((target(attribute)))`."""
        if not attribute:
            return self.features
        gpu = self.gpu
        switches = self.switches.copy()
        for item in [item.strip() for item in attribute.split(",")]:
            if item.startswith("arch="):
                gpu = find_gpu(item.removeprefix("arch=")) or gpu
            else:
                switches.append(f"-{item[3:]}" if item.startswith("no-") else f"+{item}")
        return switched(frozenset(gpu.features(self.stock_clang)), switches)

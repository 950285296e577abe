"""The language of a run: OpenCL's version, and its extensions and optional features."""

from __future__ import annotations

from functools import cache
from typing import Final

from semacheck.targets.data_files import data_rows, data_text

VERSIONS: Final = {"CL": 100, "CL1.0": 100, "CL1.1": 110, "CL1.2": 120, "CL2.0": 200, "CL3.0": 300}
_HIP: Final = 1000  # As a version, it has none of OpenCL's old limits and none of its options.
_CPLUSPLUS: Final = {11: 201103, 14: 201402, 17: 201703, 20: 202002, 23: 202302}
CXX_VERSIONS: Final = {
    "11": 11, "0x": 11, "14": 14, "1y": 14, "17": 17, "1z": 17, "20": 20, "2a": 20, "23": 23,
    "2b": 23,
}  # fmt: skip


RELOCATABLE_MACRO: Final = "__CLANG_RDC__"  # Device code is linked across files.


class Extension:
    def __init__(self, row: str) -> None:
        name, supported, has_pragma, since, core_versions = row.split("\t")
        self.name = name
        self.is_supported = supported == "1"
        self.has_pragma = has_pragma == "1"
        self.since = int(since)
        self.core_versions = core_versions


@cache
def known_extensions() -> dict[str, Extension]:
    extensions = [Extension(row) for row in data_rows("targets", "extensions.tsv")]
    return {extension.name: extension for extension in extensions}


class LanguageOptions:
    """What the command line says of the language."""

    def __init__(self) -> None:
        self.version = 120
        self.cxx_version = 17
        self.includes_hip_wrapper = False
        self.extension_switches: list[str] = []
        self.includes_header = False
        self.declares_library = False
        self.has_blocks = False
        self.has_gnu_keywords = False
        self.has_trigraphs = True
        self.passes_for_gcc = False
        self.has_single_precision_constants = False
        self.corrects_spelling = True
        self.optimisation = "2"
        self.has_finite_math = False
        self.has_fast_math = False
        self.is_relaxed = False


class Language:
    """The options, settled for a GPU that lacks the OpenCL features in `lacked`."""

    def __init__(self, options: LanguageOptions, lacked: str, is_hip: bool) -> None:
        self.options = options
        self.is_hip = is_hip
        self.version = _HIP if is_hip else options.version
        self.has_gnu_keywords = options.has_gnu_keywords
        self.has_trigraphs = options.has_trigraphs and not is_hip
        self.widest_integer_bits = 64 if is_hip else 128
        known = known_extensions()
        supported = {name for name, e in known.items() if e.is_supported} - set(lacked.split())
        for switch in options.extension_switches:
            name = switch.lstrip("+-")
            names = set(known) if name == "all" else {name}
            supported = supported - names if switch.startswith("-") else supported | names
        self.extensions = {n for n in supported if n in known and known[n].since <= self.version}
        self.has_generic_space = self.has_feature("__opencl_c_generic_address_space")
        self.has_pipes = self.has_feature("__opencl_c_pipes")
        self.has_program_scope_variables = self.has_feature(
            "__opencl_c_program_scope_global_variables"
        )
        self.has_blocks = options.has_blocks or self.has_feature("__opencl_c_device_enqueue")

    def has_feature(self, name: str) -> bool:
        """Whether a part of OpenCL C 2.0 that 3.0 made optional is present."""
        return self.version == 200 or (self.version == 300 and name in self.extensions)

    def is_core(self, name: str) -> bool:
        return str(self.version) in known_extensions()[name].core_versions

    def version_text(self) -> str:
        return f"OpenCL C version {self.version // 100}.{self.version // 10 % 10}"

    def predefined_macros(self) -> str:
        """The `#define` lines that hold for every target of the run."""
        options = self.options
        macros = [f"{name} 1" for name in sorted(self.extensions)]
        macros.append(f"__OPENCL_C_VERSION__ {self.version}")
        if self.is_hip:
            macros = [f"__cplusplus {_CPLUSPLUS[options.cxx_version]}L"]
        macros.append(f"__FINITE_MATH_ONLY__ {options.has_finite_math:d}")
        macros.append("__NO_INLINE__ 1" if options.optimisation == "0" else "__OPTIMIZE__ 1")
        if options.optimisation in ("s", "z"):
            macros.append("__OPTIMIZE_SIZE__ 1")
        if options.has_fast_math:
            macros.append("__FAST_MATH__ 1")
        if options.is_relaxed:
            macros.append("__FAST_RELAXED_MATH__ 1")
        if self.has_blocks:
            macros += ["__BLOCKS__ 1", "__block __attribute__((__blocks__(byref)))"]
        lines = "".join(f"#define {macro}\n" for macro in macros)
        if self.is_hip:
            return lines + data_text("targets", "predefined_hip.h")
        gnu = data_text("targets", "gnu.h") if options.passes_for_gcc else ""
        return data_text("targets", "predefined.h") + gnu + lines

"""OpenCL's extensions, the predefined macros, and the names that `__has_...` knows."""

from __future__ import annotations

import re

from tools.tables import clang

_EXTENSION = re.compile(r"^OPENCL_(\w+)\((\w+), (\w+), (\d+)(?:, (\w+))?(?:, (\w+))?\)", re.M)
_FROM_OPTIONS = (
    "__OPENCL_C_VERSION__ __OPTIMIZE__ __FINITE_MATH_ONLY__ __BLOCKS__ __block __AMDGCN_CUMODE__"
)


def extension_names() -> list[str]:
    return [row[1] for row in _EXTENSION.findall(clang.header("OpenCLExtensions.def"))]


def _versions(masks: list[str]) -> str:
    """The versions that masks such as OCL_C_20 and OCL_C_11P (1.1 and later) stand for."""
    return " ".join(
        str(version)
        for mask in filter(None, masks)
        for version in clang.VERSIONS
        if version == int(mask[6:8]) * 10 or (mask[-1] == "P" and version > int(mask[6:8]) * 10)
    )


def _rebuild_extensions() -> None:
    supported = clang.macros("-cl-std=CL3.0")
    rows = [
        "\t".join([name, str(int(name in supported)), str(int(pragma == "true")), since])
        + f"\t{_versions(masks)}"
        for _, name, pragma, since, *masks in _EXTENSION.findall(
            clang.header("OpenCLExtensions.def")
        )
    ]
    clang.write(
        "targets/data/extensions.tsv",
        "#",
        "One OpenCL extension or feature a row: name, whether AMD GPUs have it, whether it takes\n"
        "a pragma, its first version, and the versions in which it is core or optional core.",
        rows,
    )


def _rebuild_macros() -> None:
    plain = clang.macros("-cl-std=CL3.0")
    left_out = {*extension_names(), *_FROM_OPTIONS.split()}
    gnu = clang.macros("-cl-std=CL3.0", "-fgnuc-version=4.2.1")
    clang.write(
        "targets/data/predefined.h",
        "//",
        "The macros that clang predefines for every AMD GPU.",
        [f"#define {text}" for name, text in plain.items() if name not in left_out],
    )
    clang.write(
        "targets/data/gnu.h",
        "//",
        "The macros that clang's driver adds, to pass for GCC.",
        [f"#define {text}" for name, text in gnu.items() if name not in plain],
    )


def _rebuild_hip_macros() -> None:
    """What all GPUs share. A macro that came with a later C++ is tested for."""
    old, new = [clang.macros(*clang.HIP, f"-std=gnu++{year}", "-O2") for year in (17, 20)]
    left_out = {*_FROM_OPTIONS.split(), "__cplusplus", "__HIP_NO_IMAGE_SUPPORT"}
    left_out.add("__HIP_NO_IMAGE_SUPPORT__")
    clang.write(
        "targets/data/predefined_hip.h",
        "//",
        "The macros that clang predefines for HIP on every AMD GPU, with an x86-64 Linux host.",
        [
            *(f"#define {text}" for name, text in old.items() if name not in left_out),
            "#if __cplusplus >= 202002L",
            *(f"#define {text}" for name, text in new.items() if name not in old),
            "#endif",
        ],
    )


def _rebuild_known_names(file: str, *flags: str) -> None:
    attributes = re.findall(r'\.Case\("(\w+)"', clang.header("AttrHasAttributeImpl.inc"))
    features = re.findall(r"^(?:FEATURE|EXTENSION)\((\w+)", clang.header("Features.def"), re.M)
    traits = re.findall(r"\((__\w+)", clang.header("TokenKinds.def"))
    scoped = [f"{scope}::{name}" for scope in ("clang", "gnu") for name in attributes]
    questions = {
        "__has_attribute": attributes,
        "__has_c_attribute": attributes + scoped,
        "__has_cpp_attribute": attributes + scoped if flags else [],
        "__has_feature": features,
        "__has_extension": features,
        "__has_builtin": traits,
    }
    rows = []
    for question, names in questions.items():
        source = "".join(f'"{name}" {question}({name})\n' for name in sorted(set(names)))
        answers = re.findall(r'"([\w:]+)" (\d+)', clang.cc1(source, *flags, "-E", "-P").stdout)
        rows.append(" ".join([question, *(f"{n}={v}" for n, v in answers if v != "0")]))
    description = "Each question of the preprocessor, and the names for which it is not 0."
    clang.write(f"targets/data/{file}", "#", description, rows)


def rebuild() -> None:
    _rebuild_extensions()
    _rebuild_macros()
    _rebuild_hip_macros()
    _rebuild_known_names("known_names.txt")
    _rebuild_known_names("known_hip_names.txt", *clang.HIP)

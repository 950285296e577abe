"""Which headers the HIP model stands in for, and which others may be absent."""

from __future__ import annotations

import re
from typing import Final

from semacheck.targets.data_files import data_text

MODEL_NAME: Final = "<HIP library>"
# The parts of the model. Clang's driver includes the first unasked.
CORE: Final = "core"
RUNTIME: Final = "runtime"
HALVES: Final = "halves"
COMPLEX: Final = "complex"
ALL_GROUPS: Final = (COMPLEX, HALVES, RUNTIME, CORE)
GROUPS_WITH_MACROS: Final = (CORE, RUNTIME)

_C_HEADERS: Final = (
    "assert ctype errno fenv float inttypes limits locale math setjmp signal stdalign stdarg "
    "stdbool stddef stdint stdio stdlib string time uchar wchar wctype"
)
_OTHER_HEADERS: Final = (
    "algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex "
    "concepts condition_variable deque exception execution filesystem format forward_list fstream "
    "functional future initializer_list iomanip ios iosfwd iostream istream iterator latch limits "
    "list locale map memory memory_resource mutex new numbers numeric optional ostream queue "
    "random ranges ratio regex semaphore set shared_mutex source_location span sstream stack "
    "stdexcept streambuf string string_view system_error thread tuple type_traits typeindex "
    "typeinfo unordered_map unordered_set utility valarray variant vector version complex.h "
    "dlfcn.h fcntl.h getopt.h malloc.h pthread.h strings.h unistd.h sys/mman.h sys/stat.h "
    "sys/time.h sys/types.h"
)
# A quoted header that starts like this is not the project's own.
_LIBRARIES: Final = (
    "hip", "roc", "hsa", "amd_", "miopen", "rccl", "nccl", "thrust/", "cub/", "ck/", "ck_tile/",
    "cuda", "cublas", "cufft", "curand", "cusparse", "cutlass/", "cute/", "torch/", "aten/", "c10/",
    "pybind11/", "python.h", "gtest/", "benchmark/", "boost/", "eigen", "mpi.h", "omp.h", "kokkos",
    "absl/", "fmt/", "glog/", "cooperative_groups", "device_launch_parameters.h", "opencv",
)  # fmt: skip


# Libraries that keep to their own prefixes: patterns for their headers, and for their names.
_TIDY_LIBRARIES: Final = (
    (r"omp\.h", "omp_|kmp_"),
    (r"mpi\.h", "[PO]?MPI|o?mpi"),
    (r"pybind11/|Python\.h", "pybind11|_?P[yY]"),
    (
        "(hip|roc)(blas|sparse|fft|solver|cub|prim|wmma|tx)|rccl|thrust/",
        "(?i)_*(hip|roc|[nr]ccl|thrust|cub|cccl)",
    ),
)


class HipHeaders:
    """What the includes of a run have asked for."""

    def __init__(self) -> None:
        self.groups: set[str] = set()
        self.absent: list[tuple[int, str]] = []
        self._absent_names: set[str] = set()

    def add_absent(self, loc: int, header: str) -> None:
        self.absent.append((loc, header))
        known = [names for headers, names in _TIDY_LIBRARIES if re.match(headers, header)]
        self._absent_names.add(known[0] if known else "")

    def may_declare(self, name: str) -> bool:
        """Whether one of the absent headers may."""
        return any(re.match(names, name) for names in self._absent_names)


def macro_text(group: str) -> str:
    text = data_text("builtins", f"hip/{group}_macros.h")
    if group != CORE:
        return text
    shipped = [data_text("builtins", f"include/{name}.h") for name in ("stdint", "limits", "float")]
    text += data_text("builtins", "hip/features.h")
    return text + "".join(re.findall("#define .*\n", "".join(shipped)))


def standard_headers() -> list[str]:
    both = [name for stem in _C_HEADERS.split() for name in (f"{stem}.h", f"c{stem}")]
    return both + _OTHER_HEADERS.split()


def groups_of(name: str, is_own: bool) -> tuple[str, ...]:
    """The parts of the model that stand for a header. `is_own` if the project has such a file."""
    file = name.rpartition("/")[2]
    is_bare_hip = not is_own and file.startswith(("hip_runtime", "hip_fp", "hip_bf", "hip_compl"))
    if not (name.startswith("hip/") and (file.startswith(("hip_", "amd_")) or not is_own)):
        if not is_bare_hip:
            return (CORE,) if not is_own and name in standard_headers() else ()
    if "complex" in file:
        return (COMPLEX, RUNTIME, CORE)
    has_halves = any(part in file for part in ("_fp", "_bf", "cooperative"))
    return (HALVES, RUNTIME, CORE) if has_halves else (RUNTIME, CORE)


def is_of_library(name: str) -> bool:
    is_helper = any(word in name for word in ("util", "helper", "common", "compat"))
    return name.lower().startswith(_LIBRARIES) and ("/" in name or not is_helper)

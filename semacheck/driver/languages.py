"""Which language a file is in."""

from __future__ import annotations

import re
from typing import Final

from semacheck.source.files import read_text

_SIGNS_IN_PYTHON: Final = r"""["']\s*//CL//|(?s:\A(?=.*pyopencl).*\bProgram\()"""
_OPENCL_SUFFIXES: Final = (".cl", ".opencl", ".ocl")
_HIP_SUFFIXES: Final = (".hip", ".cu", ".cuh")
_CXX_SOURCES: Final = (".cpp", ".cc", ".cxx", ".c++")
_CXX_HEADERS: Final = (".hpp", ".hh", ".hxx")
_SIGNS_OF_HIP: Final = r"__global__|__device__|include\s*[<\"]hip/"


def language_of(path: str, text: str) -> str:
    if path.endswith(_HIP_SUFFIXES + _CXX_SOURCES + _CXX_HEADERS):
        return "hip"
    is_opencl = path.endswith(_OPENCL_SUFFIXES) or not re.search(_SIGNS_OF_HIP, text)
    return "cl" if is_opencl else "hip"


def is_kernel_source(path: str) -> bool:
    """Whether a file that is found in a folder gets checked. Headers are, through their users."""
    if path.endswith((*_CXX_SOURCES, ".py")):
        signs = _SIGNS_IN_PYTHON if path.endswith(".py") else _SIGNS_OF_HIP
        try:
            return bool(re.search(signs, read_text(path)))
        except OSError:
            return True  # Checking it will say what is wrong.
    return path.endswith((*_OPENCL_SUFFIXES, ".hip", ".cu"))

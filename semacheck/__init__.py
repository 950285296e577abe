"""A semantic checker for OpenCL C and HIP on AMD GPUs."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from semacheck.api import Diagnostic, Result, Tree, check_file, check_string
    from semacheck.errors import UsageError

__all__ = ["Diagnostic", "Result", "Tree", "UsageError", "check_file", "check_string"]
__version__ = "0.1.0"

FOLDER = os.path.dirname(os.path.abspath(__file__))


def __getattr__(name: str) -> object:
    """The API is loaded on first use, so that the command starts without it."""
    if name not in __all__:
        raise AttributeError(f"module 'semacheck' has no attribute {name!r}")
    return getattr(__import__("semacheck.api").api, name)

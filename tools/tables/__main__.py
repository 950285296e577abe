"""Usage: python -m tools.tables [TABLE...]. $CLANG names the compiler (default: clang-22)."""

from __future__ import annotations

import argparse

from tools.tables import (
    backend,
    builtins,
    flags,
    gpus,
    hip_library,
    language,
    messages,
    opencl_library,
)

TABLES = {
    "messages": messages.rebuild,
    "flags": flags.rebuild,
    "gpus": gpus.rebuild,
    "language": language.rebuild,
    "builtins": builtins.rebuild,
    "library": opencl_library.rebuild,
    "hip": hip_library.rebuild,
    "backend": backend.rebuild,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    names = parser.parse_args().tables or list(TABLES)
    if unknown := set(names) - set(TABLES):
        parser.error(f"unknown table: {', '.join(sorted(unknown))}")
    for name in names:
        TABLES[name]()


main()

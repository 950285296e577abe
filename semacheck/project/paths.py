"""Paths as a user wants to read them, and patterns that select them."""

from __future__ import annotations

import os
from functools import cache
from typing import TYPE_CHECKING

from semacheck.errors import UsageError
from semacheck.source.files import encode, read_text

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def resolved(folder: str, path: str) -> str:
    """`path` as seen from `folder`. It is relative if it lies in the working folder."""
    whole = os.path.abspath(os.path.join(folder, path))
    relative = os.path.relpath(whole)
    return whole if relative.startswith(os.pardir) else relative


def folders_above(folder: str) -> list[str]:
    """`folder` first, as absolute paths."""
    found = [os.path.abspath(folder)]
    while (parent := os.path.dirname(found[-1])) != found[-1]:
        found.append(parent)
    return found


def read_or_fail(path: str) -> str:
    try:
        text = read_text(path)
    except OSError as error:
        raise UsageError(f"cannot read '{path}': {error.strerror}") from None
    if encode(text[:2]) in (b"\xff\xfe", b"\xfe\xff"):
        raise UsageError(f"cannot read '{path}': it is UTF-16; save it as UTF-8")
    return text


@cache
def _compiled(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            return GitIgnoreSpec.from_lines([line]) is not None
        except ValueError:  # Git lets such a line match nothing.
            return False

    return GitIgnoreSpec.from_lines(filter(is_valid, patterns))


def verdict(
    patterns: tuple[str, ...], folder: str, path: str, is_folder: bool = False
) -> bool | None:
    """Whether patterns like those of .gitignore match, or None if none of them speaks of `path`."""
    if not patterns:
        return None
    relative = os.path.relpath(path, folder).replace(os.sep, "/") + "/" * is_folder
    return _compiled(patterns).check_file(relative).include

"""What the server and its checkpoints tell each other. Each message is a length and a pickle."""

from __future__ import annotations

import pickle
from typing import Any, Final, NamedTuple

LENGTH_BYTES: Final = 8


class Start(NamedTuple):
    path: str
    flags: tuple[str, ...]
    targets: tuple[str, ...]
    preamble: str | None  # None for kernels in another language's strings, which have none.
    unsaved: dict[str, str]


class Request(NamedTuple):
    number: int
    kind: str  # "check", a function of `queries`, or empty just to end the last request.
    targets: tuple[str, ...] = ()
    text: str = ""
    unsaved: dict[str, str] | None = None
    line: int = 0  # From 1, as is `column`, which counts characters.
    column: int = 0


class Answer(NamedTuple):
    number: int  # The first answer has 0, and says which headers the preamble has read.
    targets: tuple[str, ...]  # Those for which it holds.
    value: Any
    failure: str = ""


def framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(LENGTH_BYTES) + data

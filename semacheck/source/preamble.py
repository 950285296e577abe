"""The directives at the top of a file, up to the last `#include` that no code comes before."""

from __future__ import annotations

import re
from typing import Final

_PIECE: Final = (
    r"(?s)\s+|//(?:\\[ \t]*\n|[^\n])*|/\*.*?\*/"
    r'|#[ \t]*(\w*)(?:\\[ \t]*\n|/\*.*?\*/|//(?:\\[ \t]*\n|[^\n])*|"[^"\n]*"|(?!/\*)[^\n])*+\n'
)


def leading_directives(text: str) -> list[tuple[int, int]]:
    """Where each starts and ends. Between them is only what draws no diagnostic."""
    pattern = re.compile(_PIECE, re.ASCII)
    spans: list[tuple[int, int]] = []
    position = kept = 0
    while piece := pattern.match(text, position):
        position = piece.end()
        if piece[1] is not None:
            spans.append(piece.span())
            kept = len(spans) if piece[1] == "include" else kept
        elif "??" in piece[0] or (piece[0].startswith("/*") and "/*" in piece[0][2:]):
            break
    return spans[:kept]

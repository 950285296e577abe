"""Everyday slips made in real kernels, one to a file."""

from __future__ import annotations

import random
import re

_TOKEN = re.compile(
    r'//[^\n]*|/\*.*?\*/|^[ \t]*#(?:[^\n]*\\\r?\n)*[^\n]*|"(?:\\.|[^"\\\n])*"'
    r"|(?P<name>[A-Za-z_]\w*)|\.?\d[\w.]*|(?P<mark>->|[-+*/%&|^<>=!]=|[;,()\[\].*&=+])",
    re.DOTALL | re.MULTILINE,
)
_SWAPS = {
    ";": [""],
    ",": [""],
    ")": [""],
    "]": [""],
    ".": ["->"],
    "->": ["."],
    "*": ["", "%"],
    "&": [""],
    "=": ["= &", "= *"],
    "+": ["<<", "%"],
    "==": ["="],
    "+=": ["&="],
    "global": ["local", "constant", ""],
    "__global": ["__local", "__constant", ""],
    "local": ["global", ""],
    "__local": ["__global", ""],
    "void": ["int"],
    "int": ["float", "int2", "const int"],
    "uint": ["float", "uint4"],
    "float": ["float4", "const float", "void"],
    "float4": ["float2", "int4"],
    "x": ["q", "xy"],
}


def mutate(text: str, chance: random.Random) -> str:
    """`text` with one token dropped, misspelt or swapped for another."""
    tokens = [m for m in _TOKEN.finditer(text) if m.lastgroup]
    if not tokens:
        return text
    token = chance.choice(tokens)
    word = token.group()
    if word in _SWAPS:
        new = chance.choice(_SWAPS[word])
    elif token.lastgroup == "name" and chance.random() < 0.3:
        new = word + "z"
    elif token.lastgroup == "name":
        nearby = [
            m.group()
            for m in tokens
            if m.lastgroup == "name" and abs(m.start() - token.start()) < 400
        ]
        new = chance.choice(nearby)
    else:
        new = ""
    return text[: token.start()] + new + text[token.end() :]

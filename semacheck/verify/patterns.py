"""The text of a `-re` directive: literal, except for POSIX extended expressions in `{{...}}`."""

from __future__ import annotations

import re
import string

_CLASSES = {
    "alpha": "a-zA-Z",
    "digit": "0-9",
    "alnum": "a-zA-Z0-9",
    "upper": "A-Z",
    "lower": "a-z",
    "xdigit": "0-9a-fA-F",
    "space": r"\s",
    "blank": r" \t",
    "punct": re.escape(string.punctuation),
    "print": " -~",
    "graph": "!-~",
    "cntrl": r"\x00-\x1f\x7f",
}
_PART = re.compile(r"(?s)\[(\^?)(\]?(?:\[:\w+:\]|[^\]])*)\]|\\(.)|([*+?]|\{\d+,?\d*\})|.")


class PatternError(Exception):
    pass


def _bracket_item(found: re.Match[str]) -> str:
    if found[1] and found[1] not in _CLASSES:
        raise PatternError("invalid character class")
    return _CLASSES[found[1]] if found[1] else re.escape(found[0])


def _translated(expression: str) -> str:
    pieces: list[str] = []
    can_repeat = False
    for part in _PART.finditer(expression):
        negation, members, escaped, repetition = part.groups()
        if repetition and not can_repeat:
            raise PatternError("repetition-operator operand invalid")
        if members is not None:
            listed = re.sub(r"\[:(\w+):\]|[^-]", _bracket_item, members)
            pieces.append(f"[{negation}{listed}]")
        elif part[0] == "[":
            raise PatternError("brackets ([ ]) not balanced")
        elif escaped is not None:
            pieces.append(re.escape(escaped))
        else:
            pieces.append(r"\Z" if part[0] == "$" else part[0])
        can_repeat = not repetition and part[0] not in "(|^"
    return "".join(pieces)


def compile_pattern(text: str) -> re.Pattern[str]:
    parts = re.split(r"(?s)\{\{(.*?)\}\}", text)
    pieces = [
        f"({_translated(part)})" if index % 2 else re.escape(part)
        for index, part in enumerate(parts)
    ]
    try:
        return re.compile("".join(pieces), re.DOTALL)
    except re.error as error:
        raise PatternError(
            "parentheses not balanced" if "paren" in error.msg or ")" in error.msg else error.msg
        ) from None

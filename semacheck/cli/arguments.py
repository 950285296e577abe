"""Picks our own options out of a command line whose other flags are clang's."""

from __future__ import annotations

from semacheck.errors import UsageError


def take_switch(arguments: list[str], *names: str) -> bool:
    is_present = any(word in names for word in arguments)
    arguments[:] = [word for word in arguments if word not in names]
    return is_present


def take_value(arguments: list[str], name: str, choices: tuple[str, ...] = ()) -> str:
    """`name=VALUE` or `name VALUE`. The last one counts."""
    value = ""
    index = 0
    while index < len(arguments):
        word = arguments[index]
        if word == name and index + 1 == len(arguments):
            raise UsageError(f"argument to '{name}' is missing (expected 1 value)")
        if word == name:
            value = arguments[index + 1]
            del arguments[index : index + 2]
        elif word.startswith(f"{name}="):
            value = arguments.pop(index)[len(name) + 1 :]
        else:
            index += 1
    if value and choices and value not in choices:
        raise UsageError(f"invalid value '{value}' in '{name}': use {', '.join(choices)}")
    return value


def take_worker_count(arguments: list[str], default: int) -> int:
    arguments[:] = [f"-j={w[2:]}" if w[:2] == "-j" and w[2:].isdecimal() else w for w in arguments]
    text = take_value(arguments, "--jobs") or take_value(arguments, "-j") or str(default)
    if not text.isdecimal() or not 0 < len(text.lstrip("0")) < 4:
        raise UsageError(f"invalid value '{text}' in '--jobs': use a number from 1 to 999")
    return int(text)

"""A kind of diagnostic, and the format language of its text.

`%0` is an argument, `%select{a|b}0` picks by an integer, `%s0` is a plural s, `%ordinal0` gives
"1st", and `%plural{1:a|[2,3]:b|:c}0` picks by a count.
"""

from __future__ import annotations

from typing import Final

IGNORED: Final = 0
NOTE: Final = 1
WARNING: Final = 2
ERROR: Final = 3
FATAL: Final = 4
SEVERITY_NAMES: Final = ("ignored", "note", "warning", "error", "fatal error")

# Traits of a message.
ADJUSTABLE: Final = 1  # A warning: flags and pragmas may change its severity.
EXTENSION: Final = 2  # Turned on by -pedantic.
NEVER_ERROR: Final = 4  # Left alone by -Werror.
IN_SYSTEM_HEADERS: Final = 8
NOT_IN_SYSTEM_MACROS: Final = 16


class Message:
    def __init__(self, severity: int, text: str, flag: str = "", traits: int = 0) -> None:
        self.severity = severity
        self.text = text
        self.flag = flag
        self.traits = traits
        self.is_extension = bool(traits & EXTENSION)


def quoted(text: str) -> str:
    return f"'{text}'"


def split_choices(text: str, start: int) -> tuple[list[str], int]:
    """The `|`-separated parts after an opening brace, and the offset past the closing one."""
    choices: list[str] = []
    depth = 1
    index = start
    while depth:
        character = text[index]
        if character == "%":
            index += 1
        elif character == "{":
            depth += 1
        elif character == "}":
            depth -= 1
        if depth == 0 or (depth == 1 and character == "|"):
            choices.append(text[start:index])
            start = index + 1
        index += 1
    return choices, index


def _ordinal(number: int) -> str:
    special = number % 10 in (1, 2, 3) and number % 100 not in (11, 12, 13)
    return f"{number}{('st', 'nd', 'rd')[number % 10 - 1] if special else 'th'}"


def _plural(choices: list[str], count: int) -> str:
    for choice in choices:
        condition, _, text = choice.partition(":")
        low, _, high = condition.strip("[]").partition(",")
        if not condition or int(low) <= count <= int(high or low):
            return text
    return ""


def format_message(text: str, arguments: tuple[object, ...]) -> str:
    pieces: list[str] = []
    shown: list[object] = []
    done = 0
    while (index := text.find("%", done)) >= 0:
        pieces.append(text[done:index])
        index += 1
        if not text[index].isalnum():
            pieces.append(text[index])
            done = index + 1
            continue
        start = index
        while text[index].isalpha():
            index += 1
        modifier = text[start:index]
        choices: list[str] = []
        if text[index] == "{":
            choices, index = split_choices(text, index + 1)
        argument = arguments[int(text[index])]
        done = index + 1
        if not isinstance(argument, int):
            spelling = str(argument)
            if not isinstance(argument, str) and any(argument is other for other in shown):
                # A type is explained, with "aka", only the first time.
                spelling = spelling[: spelling.index("'", 1) + 1]
            shown.append(argument)
            pieces.append(quoted(spelling) if modifier == "quoted" else spelling)
        elif modifier == "select":
            pieces.append(format_message(choices[argument], arguments))
        elif modifier == "plural":
            pieces.append(format_message(_plural(choices, argument), arguments))
        elif modifier == "s":
            pieces.append("" if argument == 1 else "s")
        else:
            pieces.append(_ordinal(argument) if modifier == "ordinal" else f"{argument:d}")
    pieces.append(text[done:])
    return "".join(pieces)

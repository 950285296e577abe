"""What a rule says of itself, as Markdown. `semacheck explain` and docs/lints.md both show this."""

from __future__ import annotations

from semacheck.checks.rule import Rule
from semacheck.diagnostics.message import ERROR, IGNORED


def default_of(rule: Rule) -> str:
    return {IGNORED: "with -Wall", ERROR: "error"}.get(rule.message.severity, "on")


def summary_of(rule: Rule) -> str:
    return rule.explanation.partition("\n\n")[0].replace("\n", " ")


def markdown(rule: Rule) -> str:
    fence = "```cpp" if rule.language == "hip" else "```c"
    flags = f" with `{rule.flags}`" if rule.flags else ""
    return (
        f"## -W{rule.flag}\n\nDefault: {default_of(rule)}.\n\n{rule.explanation}\n\n"
        f"Reported{flags}:\n\n{fence}\n{rule.bad}```\n\nNot reported:\n\n{fence}\n{rule.good}```\n"
    )

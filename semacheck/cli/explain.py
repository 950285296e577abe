"""`semacheck explain`."""

from __future__ import annotations

import sys

from semacheck.checks.rules import RULES
from semacheck.diagnostics import catalogue
from semacheck.diagnostics.groups import flags_in_group, warning_groups
from semacheck.diagnostics.message import Message
from semacheck.errors import UsageError
from semacheck.render import explanations
from semacheck.spelling import nearest


def run(arguments: list[str]) -> int:
    text = "\n".join(map(_explained, arguments)) if arguments else _overview()
    if sys.stdout.isatty():
        from rich.markdown import Markdown

        from semacheck.render.terminal import make_console

        make_console(sys.stdout).print(Markdown(text, code_theme="ansi_dark"))
    else:
        sys.stdout.write(text)
    return 0


def _overview() -> str:
    return "".join(
        f"- `-W{rule.flag}` ({explanations.default_of(rule)}): {explanations.summary_of(rule)}\n"
        for rule in RULES
    )


def _explained(word: str) -> str:
    flag = word.removeprefix("-W").removeprefix("no-").removeprefix("error=")
    for rule in RULES:
        if rule.flag == flag:
            return explanations.markdown(rule)
    if flag not in warning_groups():
        close = nearest(flag, [*(rule.flag for rule in RULES), *warning_groups()], 4)
        hint = f"; did you mean '-W{close[0]}'?" if close else ""
        raise UsageError(f"unknown warning flag '{word}'{hint}")
    members = flags_in_group(flag)
    given = {one.flag for one in vars(catalogue).values() if isinstance(one, Message)} & members
    listed = ", ".join(f"`-W{name}`" for name in sorted(given)) or "none"
    return (
        f"## -W{flag}\n\nThis is one of clang's flags: "
        f"<https://clang.llvm.org/docs/DiagnosticsReference.html#w{flag}>\n\n"
        f"Of the warnings that it turns on, semacheck gives {listed}.\n"
    )

"""Usage: python -m tools.docs. Makes the lints' page, and pictures of what the commands print."""

from __future__ import annotations

import io
import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

from semacheck.checks.rules import RULES
from semacheck.render.explanations import default_of, markdown, summary_of

ROOT = Path(__file__).resolve().parents[1]
WIDTH = 100
PICTURES = {
    "matrix": "matrix examples/portability.hip",
    "gfx908": "check --format=rich --offload-arch=cdna examples/histogram.cl",
}
_LINTS = """<!-- Made by `python -m tools.docs`. -->
# Lints

These checks are semacheck's own. `semacheck explain FLAG` shows what this page says of one.

| Flag | Default | Finds |
|---|---|---|
{rows}
They obey `-W` flags and `#pragma clang diagnostic`. Clang itself warns of a pragma with a flag
that it doesn't know, so guard one with `#if __has_warning("-Wwave-size")`. The comment
`// semacheck: ignore -Wwave-size` silences the flags that it lists on its line or, standing alone,
on the next line.

Under `-cc1` and `verify` they are off unless named. Those that follow values say nothing about a
function that has errors or was not fully checked. [Agreement with clang](agreement.md#lints) has
how often they are right.
"""


def picture(command: str) -> str:
    environment = {
        "FORCE_COLOR": "1",
        "TERM": "xterm-256color",
        "COLUMNS": str(WIDTH),
        "NO_COLOR": "",
    }
    words = [sys.executable, "-m", "semacheck", *command.split()]
    run = subprocess.run(words, cwd=ROOT, env=os.environ | environment, capture_output=True)
    console = Console(file=io.StringIO(), record=True, width=WIDTH)
    console.print(Text.from_ansi((run.stdout + run.stderr).decode().rstrip()), soft_wrap=True)
    svg = console.export_svg(title=f"semacheck {command}", unique_id="picture")
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1).replace("&#160;", " ")


def lints_page() -> str:
    rows = [
        f"| [`-W{rule.flag}`](#-w{rule.flag}) | {default_of(rule)} | {summary_of(rule)} |\n"
        for rule in RULES
    ]
    return _LINTS.format(rows="".join(rows)) + "".join(f"\n{markdown(rule)}" for rule in RULES)


def made_files() -> dict[str, str]:
    pictures = {f"{name}.svg": picture(command) for name, command in PICTURES.items()}
    return pictures | {"lints.md": lints_page()}


if __name__ == "__main__":
    for name, text in made_files().items():
        (ROOT / "docs" / name).write_text(text, encoding="utf-8")

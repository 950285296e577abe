"""Usage: python -m tools.pictures. Makes the README's pictures from what the commands print."""

from __future__ import annotations

import io
import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

ROOT = Path(__file__).resolve().parents[1]
WIDTH = 100
PICTURES = {
    "matrix": "matrix examples/portability.hip",
    "gfx908": "check --format=rich --offload-arch=cdna examples/histogram.cl",
}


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


if __name__ == "__main__":
    for name, command in PICTURES.items():
        (ROOT / "docs" / f"{name}.svg").write_text(picture(command), encoding="utf-8")

"""Asking the installed clang."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

CLANG = os.environ.get("CLANG", "clang-22")
PACKAGE = Path(__file__).resolve().parents[2] / "semacheck"
VERSIONS = (100, 110, 120, 200, 300)
LIBRARY = ("-finclude-default-header", "-fdeclare-opencl-builtins")

HIP = (
    "-x", "hip", "-fcuda-is-device", "-aux-triple", "x86_64-pc-linux-gnu", "-fgnuc-version=4.2.1",
)  # fmt: skip

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def standard(version: int) -> str:
    return f"-cl-std=CL{version // 100}.{version // 10 % 10}"


os.environ["LLVM_DISABLE_SYMBOLIZATION"] = "1"  # A crash takes a second with it.


def cc1(source: str, *flags: str, seconds: int = 600) -> subprocess.CompletedProcess[str]:
    command = [CLANG, "-cc1", "-triple", "amdgcn-amd-amdhsa", "-fno-caret-diagnostics", "-x", "cl"]
    command = ["prlimit", f"--cpu={seconds}", "--core=0", *command, *flags, "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True)


def messages_by_line(source: str, *flags: str) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    output = cc1(source, "-fsyntax-only", *flags).stderr
    for line, text in re.findall(r"^<stdin>:(\d+):\d+: \w+: (.*)$", output, re.MULTILINE):
        found.setdefault(int(line), []).append(text)
    return found


def macros(*flags: str) -> dict[str, str]:
    """Each macro's name, and its definition as it follows `#define`."""
    lines = re.findall(r"^#define ((\w+).*)$", cc1("", "-E", "-dM", *flags).stdout, re.MULTILINE)
    return {name: definition.rstrip() for definition, name in lines}


@cache
def resources() -> Path:
    return Path(subprocess.check_output([CLANG, "-print-resource-dir"], text=True).strip())


def header(name: str) -> str:
    """One of the tables that libclang's development package installs."""
    return (resources().parents[2] / "include/clang/Basic" / name).read_text()


def each(items: Iterable[Item], ask: Callable[[Item], Answer]) -> dict[Item, Answer]:
    listed = list(items)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(listed, pool.map(ask, listed), strict=True))


def write(path: str, comment: str, description: str, lines: Iterable[str]) -> None:
    heading = [*description.splitlines(), "Made by `python -m tools.tables`."]
    text = "".join(f"{comment} {line}\n" for line in heading) + "".join(f"{x}\n" for x in lines)
    (PACKAGE / path).parent.mkdir(exist_ok=True)
    (PACKAGE / path).write_text(text, encoding="utf-8")
    print(f"wrote semacheck/{path}")

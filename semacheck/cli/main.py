"""The `semacheck` command. It imports only the subcommand that it runs."""

from __future__ import annotations

import gc
import io
import os
import sys
from typing import Final

import semacheck
from semacheck.errors import UsageError
from semacheck.render.columns import printable
from semacheck.source import files

_COMMANDS: Final = (
    "check", "verify", "matrix", "builtins", "targets", "explain", "uniformity", "lsp",
)  # fmt: skip
_INTERRUPTED: Final = 130
_BROKEN_PIPE: Final = 141


def _version() -> str:
    build = "plain Python" if files.__file__.endswith(".py") else "compiled"
    return f"semacheck {semacheck.__version__} ({build}), following clang 22"


def _dispatch(arguments: list[str]) -> int:
    command = "check"
    if arguments and (arguments[0] in _COMMANDS or arguments[0] == "-cc1"):
        command, arguments = arguments[0].lstrip("-"), arguments[1:]
    elif not arguments or arguments[0] in ("-h", "--help", "help"):
        command, arguments = "main", ["--help"]
    if "--version" in arguments:
        print(_version())
        return 0
    if "--help" in arguments or "-h" in arguments:
        sys.stdout.write(
            files.read_text(os.path.join(semacheck.FOLDER, "cli", "help", f"{command}.txt"))
        )
        return 0
    status: int = __import__(f"semacheck.cli.{command}", fromlist=["run"]).run(arguments)
    return status


def run(arguments: list[str]) -> int:
    """The exit status of one command line."""
    try:
        status = _dispatch(arguments)
        if not sys.stdout.closed:  # The language server closes it.
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _BROKEN_PIPE
    except UsageError as error:
        sys.stderr.write(f"semacheck: error: {printable(str(error))}\n")
        return 2
    except Exception as error:
        if os.environ.get("SEMACHECK_DEBUG"):
            raise
        sys.stderr.write(
            f"semacheck: error: the checker failed ({printable(repr(error))}); please report this\n"
        )
        return 2
    return status


def main() -> None:
    gc.disable()  # Trees only grow while a file is checked. What goes on for long collects itself.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    if status != _BROKEN_PIPE:
        sys.stderr.flush()
    os._exit(status)  # Freeing a large tree object by object would only cost time.

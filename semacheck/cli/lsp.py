"""`semacheck lsp`."""

from __future__ import annotations

import gc
import os

from semacheck.cli.arguments import take_switch
from semacheck.driver.flags import read_flags
from semacheck.errors import UsageError
from semacheck.lsp.server import make_server


def run(arguments: list[str]) -> int:
    take_switch(arguments, "--stdio")  # Some editors add this.
    options = read_flags(arguments, False)
    options.targets()
    if options.inputs:
        raise UsageError("lsp takes flags, and no files")
    if not hasattr(os, "fork"):
        raise UsageError("the language server needs Linux, macOS or WSL")
    gc.enable()
    server, documents = make_server(arguments)
    try:
        server.start_io()
    except SystemExit as end:
        return int(end.code or 0)
    finally:
        for document in documents.open.values():
            document.session.stop_processes()
    return 0

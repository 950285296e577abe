"""How long a language server takes from an edit to its diagnostics, and the memory it holds."""

from __future__ import annotations

import json
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tools.benchmark import workloads
from tools.benchmark.timing import Measure
from tools.benchmark.workloads import Inputs, Unit

CLANGD = os.environ.get("CLANGD", "clangd-22")
EDITS: dict[str, Callable[[Inputs], Unit]] = {
    "edit-kernel": lambda inputs: workloads.made_up(inputs, 1000),
    "edit-hashcat": lambda inputs: workloads.corpus_units(inputs, "hashcat-data")[0],
    "edit-hip": lambda inputs: workloads.hip_unit(inputs, workloads.TYPICAL_HIP),
    "edit-memory": lambda inputs: workloads.made_up(inputs, 1000),
}


class _Server:
    def __init__(self, command: list[str], unit: Unit, options: dict[str, Any]) -> None:
        pipe, path = subprocess.PIPE, unit.folder / unit.file
        self._process = subprocess.Popen(
            command, cwd=unit.folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
        self._uri, self._text, self._version = path.as_uri(), path.read_text(), 0
        start = {"processId": None, "capabilities": {}, "initializationOptions": options}
        self._send("initialize", start, id=1)
        self._receive()
        self._send("initialized", {})
        file = {"uri": self._uri, "languageId": "c", "version": 0, "text": self._text}
        self._send("textDocument/didOpen", {"textDocument": file})
        if errors := [one for one in self._diagnostics() if one["severity"] == 1]:
            raise SystemExit(f"{command[0]} rejects {path}: {errors[0]['message']}")

    def _send(self, method: str, params: object, **more: object) -> None:
        data = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        assert self._process.stdin is not None
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(data), data))
        self._process.stdin.flush()

    def _receive(self) -> Any:
        assert self._process.stdout is not None
        header = b"".join(iter(self._process.stdout.readline, b"\r\n"))
        return json.loads(self._process.stdout.read(int(re.findall(rb"Length: (\d+)", header)[0])))

    def _diagnostics(self) -> Any:
        while True:
            params = self._receive().get("params", {})
            if "diagnostics" in params and params.get("version") == self._version:
                return params["diagnostics"]

    def edit(self) -> float:
        """Adds a line with a new fault, and waits for the server to name it."""
        self._version += 1
        name = f"absent{self._version}"
        change = {
            "textDocument": {"uri": self._uri, "version": self._version},
            "contentChanges": [{"text": f"{self._text}\n#error {name}\n"}],
            "wantDiagnostics": True,  # Clangd then skips its usual wait for further edits.
        }
        start = time.perf_counter()
        self._send("textDocument/didChange", change)
        while not any(name in one["message"].lower() for one in self._diagnostics()):
            pass
        return time.perf_counter() - start

    def mebibytes(self) -> float:
        """Of the server and its child processes."""
        pids, total = [str(self._process.pid)], 0
        for pid in pids:
            total += sum(
                map(int, re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()))
            )
            pids += [
                c
                for f in Path(f"/proc/{pid}/task").glob("*/children")
                for c in f.read_text().split()
            ]
        return total / 1024

    def measure(self, edits: int) -> Measure:
        seconds = statistics.median([self.edit() for _ in range(edits)])
        time.sleep(0.2)
        return Measure(seconds, self.mebibytes())

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


def compare_servers(name: str, inputs: Inputs, rounds: int) -> list[Measure]:
    """For `edit-memory`, ours after 20 edits and after 1,000 more."""
    unit = EDITS[name](inputs)
    ours = _Server(
        [workloads.CHECKER, "lsp", f"--offload-arch={unit.target}", *unit.flags], unit, {}
    )
    if name == "edit-memory":
        found = [ours.measure(20), ours.measure(1000)]
    else:
        flags = ["--target=amdgcn-amd-amdhsa", f"-mcpu={unit.target}", "-nogpulib", *unit.flags]
        flags = workloads.hip_flags(unit) if name == "edit-hip" else flags
        path = str(unit.folder / unit.file)
        entry = {
            "workingDirectory": str(unit.folder),
            "compilationCommand": ["clang", *flags, path],
        }
        command = [CLANGD, "--background-index=false", "--clang-tidy=false"]
        theirs = _Server(command, unit, {"compilationDatabaseChanges": {path: entry}})
        found = [server.measure(4 * rounds) for server in (theirs, ours)]
        theirs.close()
    ours.close()
    return found

"""The files and the flags that a command line names, as jobs."""

from __future__ import annotations

import os
import sys

from semacheck.cli.arguments import take_switch, take_value, take_worker_count
from semacheck.driver import jobs
from semacheck.driver.flags import read_flags
from semacheck.driver.frontend import read_standard_input
from semacheck.driver.jobs import Job
from semacheck.driver.languages import is_kernel_source
from semacheck.errors import UsageError
from semacheck.preprocess.search import headers_below
from semacheck.project import paths
from semacheck.project.workspace import Workspace, repository_around
from semacheck.render.columns import printable


class Inputs:
    def __init__(self, arguments: list[str]) -> None:
        self.workers = take_worker_count(arguments, jobs.core_count())
        self._config = take_value(arguments, "--config")
        self._database = take_value(arguments, "--compile-commands") or take_value(arguments, "-p")
        self._is_isolated = take_switch(arguments, "--isolated")
        self.options = read_flags(arguments, False)
        self.options.targets()
        self.workspace = self.new_workspace()

    def new_workspace(self) -> Workspace:
        headers_below.cache_clear()
        return Workspace(self.options.words, self._config, self._database, self._is_isolated)

    def jobs(self) -> list[Job]:
        if not self.options.inputs:
            raise UsageError("no input files")
        found = {job.path: job for path in self.options.inputs for job in self._jobs_for(path)}
        for flags in {job.flags for job in found.values()}:
            jobs.checker_for(flags)  # A wrong flag is said once, and not for each file.
        return list(found.values())

    def _jobs_for(self, path: str) -> list[Job]:
        workspace = self.workspace
        if path == "-":
            return [Job("<stdin>", workspace.flags_for("<stdin>"), read_standard_input())]
        if os.path.basename(path) == "compile_commands.json":
            workspace = Workspace(self.options.words, self._config, path, self._is_isolated)
            database = workspace.database(path)
            files = [paths.resolved("", one) for one in (database.files() if database else [])]
            files, root = [one for one in files if is_kernel_source(one)], ""
        elif os.path.isdir(path):
            files, root = workspace.files_in(path), repository_around(path, path)
        else:
            return [Job(path, workspace.flags_for(path))]
        if not files:
            raise UsageError(f"there is no OpenCL or HIP file in '{path}'")
        return [Job(file, workspace.flags_for(file, root), None, True) for file in files]


def report_failures(failures: list[str] | tuple[str, ...]) -> None:
    for reason in failures:
        sys.stderr.write(f"semacheck: error: {printable(reason)}\n")

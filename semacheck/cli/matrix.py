"""`semacheck matrix`."""

from __future__ import annotations

import sys

from semacheck.cli.arguments import take_value
from semacheck.cli.inputs import Inputs, report_failures
from semacheck.driver import jobs, matrix
from semacheck.render import matrix as views


def run(arguments: list[str]) -> int:
    style = take_value(arguments, "--format", ("rich", "json", "markdown"))
    inputs = Inputs(arguments)
    results = list(jobs.in_parallel(matrix.run_job, inputs.jobs(), inputs.workers, jobs.crashed))
    failures = [result for result in results if isinstance(result, str)]
    found = [row for result in results if not isinstance(result, str) for row in result]
    rows = list({(row.file, row.kernel): row for row in found}.values())
    report_failures(failures)
    if style == "json":
        sys.stdout.write(views.as_json(rows, failures))
    elif not rows:
        sys.stdout.write("" if failures else "No kernels.\n")
    elif style == "markdown":
        sys.stdout.write(views.as_markdown(rows))
    else:
        from semacheck.render.terminal import make_console

        views.show(rows, make_console(sys.stdout))
    has_error = any(cell.status == matrix.FAILS for row in rows for cell in row.cells.values())
    return 2 if failures else int(has_error)

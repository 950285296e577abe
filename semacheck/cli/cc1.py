"""`semacheck -cc1`."""

from __future__ import annotations

import sys

from semacheck.driver.flags import read_flags
from semacheck.errors import UnsupportedError, UsageError
from semacheck.render.columns import printable
from semacheck.verify.invocation import invoke


def run(arguments: list[str]) -> int:
    try:
        outcome = invoke(read_flags(arguments, True))
    except UnsupportedError:
        raise
    except UsageError as error:
        # Clang gives a wrong command line the status of any other error.
        sys.stderr.write(
            "error: " + "".join(f"{printable(line)}\n" for line in str(error).split("\n"))
        )
        return 1
    sys.stderr.write(outcome.output)
    return int(outcome.has_failed)

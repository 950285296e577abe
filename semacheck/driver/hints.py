"""Says when many errors have one cause: a macro that the host program defines at run time."""

from __future__ import annotations

import re
from collections import Counter
from typing import Final

from semacheck.diagnostics.findings import Finding

_UNDECLARED: Final = r"(use of undeclared identifier|unknown type name) '(\w+)'"
_IN_INCLUDE: Final = r"'([A-Z][A-Z0-9_]+)(/.*)?' file not found"
_FEWEST_ERRORS: Final = 3
_MOST_HINTS: Final = 5


def missing_macros(findings: tuple[Finding, ...]) -> list[str]:
    if not findings:
        return []
    counts: Counter[str] = Counter()
    values: dict[str, str] = {}
    for finding in findings:
        line = "" if finding.place is None else finding.place.source_line
        if found := re.match(_UNDECLARED, finding.message):
            is_type = found[1].startswith("unknown")
            if is_type or found[2].isupper():
                counts[found[2]] += 1
                values[found[2]] = "TYPE" if is_type else values.get(found[2], "VALUE")
        elif (found := re.match(_IN_INCLUDE, finding.message)) and '"' not in line:
            counts[found[1]] += _FEWEST_ERRORS
            values[found[1]] = "PATH"
    return [
        ("An include needs" if values[name] == "PATH" else f"{count} errors come from")
        + f" '{name}', which is not defined. If the host program defines it when it builds the "
        f"kernel, add -D{name}={values[name]}."
        for name, count in counts.most_common(_MOST_HINTS)
        if count >= _FEWEST_ERRORS
    ]

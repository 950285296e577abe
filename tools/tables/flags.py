"""The flags that clang's driver and front end know, by how each takes its value."""

from __future__ import annotations

import re

from tools.tables import clang

_OPTION = re.compile(
    r"^OPTION\((\d+), \d+ /\* (\S+) \*/, \w+, (\w+), .*(?:DefaultVis|CC1Option)", re.MULTILINE
)
_PREFIXED = ("Joined", "CommaJoined", "JoinedOrSeparate", "JoinedAndSeparate")


def rebuild() -> None:
    options = [
        (name, kind) for _, name, kind in _OPTION.findall(clang.header("../Options/Options.inc"))
    ]
    rows = [
        [name for name, kind in options if kind == "Flag"],
        [name for name, kind in options if kind in ("Separate", "JoinedOrSeparate")],
        # One letter and anything after it would let most typos through.
        [
            name
            for name, kind in options
            if kind in _PREFIXED and (len(name) > 2 or name in "-L-l-o")
        ],
    ]
    description = (
        "Clang's flags: those that stand alone, that take the next word, and that are prefixes."
    )
    lines = [
        " ".join(sorted({name for name in row if name.startswith("-")} - {"--"})) for row in rows
    ]
    clang.write("driver/data/clang_flags.txt", "#", description, lines)

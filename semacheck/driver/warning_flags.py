"""Turns `-W` flags into the state that a run starts with."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostics
from semacheck.diagnostics.groups import flags_in_group
from semacheck.diagnostics.message import ERROR, WARNING, Message
from semacheck.diagnostics.state import WarningState, is_known_group, nearest_group
from semacheck.source.locations import NOWHERE, Sources


def start_diagnostics(sources: Sources, flags: list[str], error_limit: int) -> Diagnostics:
    state = WarningState()
    unknown: list[tuple[str, str]] = []
    for flag in flags:
        if flag == "-w":
            state.silenced = True
        elif flag.startswith("-pedantic"):
            state.extensions = max(state.extensions, WARNING if flag == "-pedantic" else ERROR)
        elif (group := state.apply_option(flag[2:] or "extra")) and not is_known_group(group):
            unknown.append((flag, group))
    diags = Diagnostics(sources, state, error_limit)
    for flag, group in unknown:
        meant = nearest_group(group)
        message = d.warn_unknown_diag_option
        diags.report(NOWHERE, message, 0, flag, bool(meant), flag.removesuffix(group) + meant)
    return diags


def unimplemented(flags: list[str]) -> list[str]:
    """The flags that turn on warnings of clang's, none of which the checker gives."""
    wanted = [flag for flag in flags if flag.startswith("-W") and not flag.startswith("-Wno-")]
    if not wanted:
        return []
    given = {message.flag for message in vars(d).values() if isinstance(message, Message)}
    groups = {flag: flag[2:].removeprefix("error=") for flag in wanted}
    return [
        flag
        for flag, group in groups.items()
        if group != "everything" and is_known_group(group) and not flags_in_group(group) & given
    ]

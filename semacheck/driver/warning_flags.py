"""Turns `-W` flags into the state that a run starts with."""

from __future__ import annotations

from semacheck.checks.rules import RULES
from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostics
from semacheck.diagnostics.groups import flags_in_group, warning_groups
from semacheck.diagnostics.message import ERROR, IGNORED, WARNING, Message
from semacheck.diagnostics.state import WarningState
from semacheck.driver.options import Options
from semacheck.source.locations import NOWHERE, Sources


def start_diagnostics(sources: Sources, options: Options) -> Diagnostics:
    state = WarningState()
    for rule in RULES:
        state.own_flags[rule.flag] = rule.message.severity == IGNORED and not options.is_cc1
        if options.is_cc1:
            state.by_flag[rule.flag] = IGNORED
    unknown: list[tuple[str, str]] = []
    for flag in options.warning_flags:
        if flag == "-w":
            state.silenced = True
        elif flag.startswith("-pedantic"):
            state.extensions = max(state.extensions, WARNING if flag == "-pedantic" else ERROR)
        elif (group := state.apply_option(flag[2:] or "extra")) and not state.knows(group):
            unknown.append((flag, group))
    diags = Diagnostics(sources, state, options.error_limit)
    for flag, group in unknown:
        meant = state.nearest_group(group)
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
        if group in warning_groups() and not flags_in_group(group) & given
    ]

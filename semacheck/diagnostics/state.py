"""Which warnings are on, as flags and pragmas have set them."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics.groups import flags_in_group, warning_groups
from semacheck.diagnostics.message import (
    ADJUSTABLE,
    ERROR,
    FATAL,
    IGNORED,
    NEVER_ERROR,
    WARNING,
    Message,
)
from semacheck.spelling import nearest

_AT_LEAST_WARNING: Final = -1  # What -Wfoo asks for: unlike a pragma, it lowers no error.


class WarningState:
    def __init__(self) -> None:
        self.own_flags: dict[str, bool] = {}  # Those that clang lacks, and whether -Wall has them.
        self.by_flag: dict[str, int] = {}
        self.not_errors: set[str] = set()
        self.everything = False
        self.nothing = False
        self.silenced = False
        self.as_errors = False
        self.errors_are_fatal = False
        self.in_system_headers = False
        self.extensions = IGNORED

    def copy(self) -> WarningState:
        state = WarningState()
        state.own_flags = self.own_flags
        state.by_flag = self.by_flag.copy()
        state.not_errors = self.not_errors.copy()
        state.everything = self.everything
        state.nothing = self.nothing
        state.silenced = self.silenced
        state.as_errors = self.as_errors
        state.errors_are_fatal = self.errors_are_fatal
        state.in_system_headers = self.in_system_headers
        state.extensions = self.extensions
        return state

    def knows(self, group: str) -> bool:
        return group == "everything" or group in self.own_flags or group in warning_groups()

    def nearest_group(self, group: str) -> str:
        found = nearest(group, [*warning_groups(), *self.own_flags], len(group) + 1)
        return found[0] if len(found) == 1 else ""

    def set_group(self, group: str, severity: int) -> None:
        if group == "everything":
            self.everything, self.nothing = severity != IGNORED, severity == IGNORED
            self.by_flag = {} if self.nothing else self.by_flag
            return
        own = [flag for flag, is_in_all in self.own_flags.items() if is_in_all and group == "all"]
        for flag in [*flags_in_group(group), *own]:
            if severity != _AT_LEAST_WARNING or self.by_flag.get(flag, IGNORED) < ERROR:
                self.by_flag[flag] = severity
            if severity >= ERROR:
                self.not_errors.discard(flag)
            elif severity == WARNING:
                self.not_errors.add(flag)

    def apply_option(self, option: str) -> str:
        """Apply what follows `-W`, and give the name of the group that it mentions, if any."""
        on = not option.startswith("no-")
        name, _, group = option.removeprefix("no-").partition("=")
        if name == "system-headers":
            self.in_system_headers = on
        elif name == "error" and not group:
            self.as_errors = on
        elif name == "fatal-errors" and not group:
            self.errors_are_fatal = on
        elif name not in ("error", "fatal-errors"):
            group = option.removeprefix("no-")
            self.set_group(group, _AT_LEAST_WARNING if on else IGNORED)
        elif on:
            self.set_group(group, ERROR if name == "error" else FATAL)
        elif name == "error":
            self.not_errors |= flags_in_group(group)
        return group

    def severity(self, message: Message) -> int:
        severity = self._adjusted(message) if message.traits & ADJUSTABLE else message.severity
        return FATAL if severity == ERROR and self.errors_are_fatal else severity

    def _adjusted(self, message: Message) -> int:
        severity = message.severity
        if message.flag in self.by_flag:
            setting = self.by_flag[message.flag]
            severity = max(severity, WARNING) if setting == _AT_LEAST_WARNING else setting
        elif self.nothing:
            return IGNORED
        else:
            if self.everything:
                severity = max(severity, WARNING)
            if message.is_extension:
                severity = max(severity, self.extensions)
        if severity == IGNORED:
            return IGNORED
        if message.flag in self.not_errors:
            severity = WARNING
        elif severity == WARNING and self.as_errors and not message.traits & NEVER_ERROR:
            severity = ERROR
        if self.silenced and (severity == WARNING or message.severity < ERROR):
            return IGNORED
        return severity

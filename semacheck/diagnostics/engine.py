"""Collects the diagnostics of one run, and decides the severity of each at its location."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import (
    ADJUSTABLE,
    ERROR,
    FATAL,
    IGNORED,
    IN_SYSTEM_HEADERS,
    NOT_IN_SYSTEM_MACROS,
    NOTE,
    Message,
    format_message,
)
from semacheck.diagnostics.state import WarningState
from semacheck.source.locations import NOWHERE, Extent, Sources

MAX_ERRORS: Final = 100_000
_RECENT: Final = 32
_MAX_CONTEXT: Final = 10


class LimitExceededError(Exception):
    """The input is past one of the documented limits. Its fatal error is already reported."""


class Span:
    """From `begin` to the end of the token at `end`, or to just before `end`."""

    def __init__(self, begin: int, end: int, ends_in_token: bool = True) -> None:
        self.begin = begin
        self.end = end
        self.ends_in_token = ends_in_token


class Diagnostic:
    def __init__(self, message: Message, severity: int, loc: int, text: str) -> None:
        self.message = message
        self.severity = severity
        self.loc = loc
        self.text = text
        self.spans: list[Span] = []
        self.fixes: list[tuple[Span, str]] = []
        self.notes: list[Diagnostic] = []
        self.help = ""  # Ours. It is no note, since -verify counts notes.
        self.functions: list[object] = []  # Those that it stops, where its place doesn't tell.

    def span(self, begin: int, end: int) -> Diagnostic:
        if begin and end:
            self.spans.append(Span(begin, end))
        return self

    def about(self, part: Extent) -> Diagnostic:
        return self.span(part.begin, part.end)

    def characters(self, begin: int, end: int) -> Diagnostic:
        self.spans.append(Span(begin, end, False))
        return self

    def insert(self, loc: int, text: str) -> Diagnostic:
        if loc:
            self.fixes.append((Span(loc, loc, False), text))
        return self

    def replace(self, begin: int, end: int, text: str) -> Diagnostic:
        self.fixes.append((Span(begin, end), text))
        return self

    def remove(self, begin: int, end: int) -> Diagnostic:
        return self.replace(begin, end, "")


class Diagnostics:
    def __init__(self, sources: Sources, state: WarningState, error_limit: int) -> None:
        self.sources = sources
        self.reported: list[Diagnostic] = []
        self.error_count = 0
        self.attempts = 0  # Counts those that are off, too.
        self.hard_errors = 0  # Those that no -Werror made.
        self.is_stopped = False
        self.extensions_silenced = 0
        self._error_limit = error_limit or MAX_ERRORS
        self._initial_state = state
        self._state_changes: list[tuple[list[int], WarningState]] = []
        self._last: Diagnostic | None = None
        # C++ is read more than once, and not all of it is understood.
        self.is_quiet = False  # What would be reported now can't be trusted, or isn't ours to say.
        self.dropped_errors = 0
        self.repeated_errors = 0
        self.skips_warnings = False
        self.said: set[tuple[int, str]] | None = None
        self.context: list[tuple[int, Message, str]] = []  # The instantiations under way.

    @property
    def state(self) -> WarningState:
        return self._state_changes[-1][1] if self._state_changes else self._initial_state

    def change_state(self, loc: int, state: WarningState) -> None:
        self._state_changes.append((self.sources.order(loc), state))

    def _state_at(self, loc: int) -> WarningState:
        if loc == NOWHERE or not self._state_changes:
            return self.state
        order = self.sources.order(loc)
        for start, state in reversed(self._state_changes):
            if start <= order:
                return state
        return self._initial_state

    def severity(self, message: Message, loc: int) -> int:
        state = self._state_at(loc)
        severity = state.severity(message)
        if severity == IGNORED or not message.traits & ADJUSTABLE:
            return severity
        if self.extensions_silenced and message.severity == IGNORED and message.is_extension:
            return IGNORED
        if state.in_system_headers or message.traits & IN_SYSTEM_HEADERS:
            return severity
        if self.sources.is_in_system_header(loc):
            return IGNORED
        if message.traits & NOT_IN_SYSTEM_MACROS and self.sources.is_in_system_macro(loc):
            return IGNORED
        return severity

    def wants(self, message: Message, loc: int) -> bool:
        return self.severity(message, loc) != IGNORED

    def may_want(self, message: Message) -> bool:
        """Whether it is on anywhere so far. If not, the work of looking for it can be skipped."""
        states = [self._initial_state] + [state for _, state in self._state_changes]
        return any(state.severity(message) != IGNORED for state in states)

    def report(self, loc: int, message: Message, *arguments: object) -> Diagnostic:
        return self.emit(loc, message, arguments)

    def emit(self, loc: int, message: Message, arguments: tuple[object, ...]) -> Diagnostic:
        """Record a diagnostic. One that is off is still returned, so that callers can fill it."""
        if message.severity == NOTE:
            note = Diagnostic(message, NOTE, loc, "")
            if self._last is not None:
                note.text = format_message(message.text, arguments)
                self._last.notes.append(note)
            return note
        self._last = None
        self.attempts += 1
        severity = IGNORED if self.is_stopped else self.severity(message, loc)
        if self.is_quiet or (self.skips_warnings and message.severity < ERROR):
            self.dropped_errors += message.severity >= ERROR
            severity = IGNORED
        if severity == ERROR and self.error_count >= self._error_limit:
            self.report(NOWHERE, d.fatal_too_many_errors)
            self._last = None
            severity = IGNORED
        if severity == IGNORED:
            return Diagnostic(message, IGNORED, loc, "")
        diagnostic = Diagnostic(message, severity, loc, format_message(message.text, arguments))
        if self.said is not None:
            if (loc, diagnostic.text) in self.said:
                self.repeated_errors += severity >= ERROR
                return Diagnostic(message, IGNORED, loc, "")
            self.said.add((loc, diagnostic.text))
        for place, step, subject in reversed(self.context[-_MAX_CONTEXT:]):
            text = format_message(step.text, (subject,))
            diagnostic.notes.append(Diagnostic(step, NOTE, place, text))
        self.record(diagnostic)
        self._last = diagnostic
        return diagnostic

    @property
    def faults(self) -> int:
        """The errors so far, whether or not they were reported."""
        return self.error_count + self.dropped_errors + self.repeated_errors

    def record(self, diagnostic: Diagnostic) -> None:
        if self.is_stopped:
            return
        self.reported.append(diagnostic)
        if diagnostic.severity >= ERROR:
            self.error_count += 1
            self.hard_errors += diagnostic.message.severity >= ERROR
            self.is_stopped = diagnostic.severity == FATAL

    def withdraw(self, warning: Diagnostic) -> bool:
        """Take back a recent warning, if it was recorded. `record` can bring it back later."""
        recent = self.reported[-_RECENT:]
        if warning not in recent:
            return False
        del self.reported[recent.index(warning) - len(recent)]
        self.error_count -= warning.severity >= ERROR
        self.is_stopped = False
        return True

    def mark(self) -> tuple[int, int, bool]:
        return len(self.reported), self.error_count, self.is_stopped

    def take_since(self, mark: tuple[int, int, bool]) -> list[Diagnostic]:
        """Remove and give what was reported since `mark`."""
        count, self.error_count, self.is_stopped = mark
        taken, self.reported = self.reported[count:], self.reported[:count]
        return taken

    def limit_exceeded(self, loc: int, what: str, limit: int) -> LimitExceededError:
        self.is_quiet = False
        self.report(loc, _LIMIT, what, limit)
        return LimitExceededError()


_LIMIT: Final = Message(FATAL, "%0 exceeds the limit of %1")

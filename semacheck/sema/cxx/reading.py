"""Moves Sema to the place of saved tokens and back, and keeps track of what is not understood.

No error is reported unless it is sure. So whatever lies outside the subset raises a doubt, which
silences the rest of its statement and marks the function as not fully checked.
"""

from __future__ import annotations

from typing import Final

from semacheck.sema.context import Sema
from semacheck.sema.cxx.state import LIBRARY_POSITION
from semacheck.tree.expressions import Expr, Invalid
from semacheck.tree.scopes import Scope

MAX_TEMPLATE_DEPTH: Final = 1024
MAX_INSTANCES: Final = 100_000
MAX_PACK_ITEMS: Final = 500_000


class Excursion:
    """From its making until `end`, Sema is in `scope`."""

    def __init__(self, s: Sema, scope: Scope, horizon: int, loc: int) -> None:
        cxx, diags = s.cxx, s.diags
        self._s = s
        self._saved = (s.scope, s.body, s.open_tag, s.unevaluated, cxx.setting, s.void_calls)
        self._quiet = (diags.is_quiet, diags.skips_warnings, len(diags.context))
        self._counts = (diags.dropped_errors, diags.faults, cxx.doubts)
        self._access, s.access = s.access, ""
        self.has_failed = False
        self.is_doubtful = False
        cxx.depth += 1
        if cxx.depth > MAX_TEMPLATE_DEPTH:
            raise diags.limit_exceeded(loc, "the nesting of templates", MAX_TEMPLATE_DEPTH)
        s.scope, s.body, s.open_tag, s.void_calls = scope, None, None, []
        self.setting = cxx.setting = cxx.setting.copy()
        self.setting.horizon = horizon
        self.setting.is_library = horizon == LIBRARY_POSITION
        self.setting.dropped_before = diags.dropped_errors

    def as_probe(self) -> Excursion:
        self.setting.is_probe = self._s.diags.is_quiet = True
        return self

    def afresh(self, is_muted: bool, in_pattern: bool, is_instance: bool) -> Excursion:
        """For a whole class or body, which owes nothing to the expression that asked for it."""
        setting, diags = self.setting, self._s.diags
        setting.is_probe = setting.is_discarded = False
        setting.is_muted = diags.is_quiet = is_muted
        setting.in_pattern = in_pattern
        setting.is_instance = diags.skips_warnings = is_instance
        self._s.unevaluated = 0
        return self

    def end(self) -> None:
        """Go back, and forget the dropped errors and the doubts, which the caller can ask about."""
        s = self._s
        cxx, diags = s.cxx, s.diags
        dropped, faults, doubts = self._counts
        self.has_failed, self.is_doubtful = diags.faults > faults, cxx.doubts > doubts
        diags.dropped_errors, cxx.doubts = dropped, doubts
        s.scope, s.body, s.open_tag, s.unevaluated, cxx.setting, s.void_calls = self._saved
        diags.is_quiet, diags.skips_warnings, contexts = self._quiet
        s.access = self._access
        del diags.context[contexts:]
        cxx.depth -= 1


def count_instance(s: Sema, loc: int) -> None:
    s.cxx.instances += 1
    if s.cxx.instances > MAX_INSTANCES:
        raise s.diags.limit_exceeded(loc, "the number of template instances", MAX_INSTANCES)


def count_pack_items(s: Sema, loc: int, count: int) -> None:
    s.cxx.pack_items += count
    if s.cxx.pack_items > MAX_PACK_ITEMS:
        what = "the number of items made by pack expansions"
        raise s.diags.limit_exceeded(_asking_place(s, loc), what, MAX_PACK_ITEMS)


def _asking_place(s: Sema, loc: int) -> int:
    """Not in the library model, which the user can't open."""
    places = [loc, *[place for place, _, _ in reversed(s.diags.context)]]
    return next((one for one in places if not s.sources.is_in_system_header(one)), loc)


def doubt(s: Sema, loc: int, reason: str) -> None:
    setting = s.cxx.setting
    s.cxx.doubts += 1
    s.diags.is_quiet = True
    if s.body is None or setting.is_muted or setting.is_probe or setting.is_library:
        return
    if s.diags.error_count == s.body.errors_before:  # Or else it may follow from the error.
        s.leave_unchecked(loc, reason)


def met_unknown(s: Sema, loc: int, what: str) -> None:
    """In a pattern that is normal, and each instance will know better."""
    if not s.cxx.setting.in_pattern:
        doubt(s, loc, f"{what} is not known")


def unsupported(s: Sema, begin: int, end: int, what: str, parts: list[Expr]) -> Expr:
    doubt(s, begin, f"{what} is outside the subset")
    return Invalid(begin, end, parts)

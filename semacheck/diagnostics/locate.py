"""Turns a diagnostic's locations into places in files, with the backtrace through macros."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics.engine import Diagnostic, Span
from semacheck.diagnostics.findings import Finding, Place, Region
from semacheck.diagnostics.message import ERROR, SEVERITY_NAMES
from semacheck.source.files import SourceFile, encode
from semacheck.source.locations import INDEX_BITS, INDEX_MASK, NOWHERE, Sources

_MAX_EXCERPT_LINES: Final = 16


def _owner(loc: int) -> int:
    """The same number for all locations of one file or expansion."""
    return loc >> INDEX_BITS if loc > 0 else -(-loc >> INDEX_BITS)


class Locator:
    def __init__(self, sources: Sources, backtrace_limit: int) -> None:
        self.sources = sources
        self.backtrace_limit = backtrace_limit

    def finding(self, diagnostic: Diagnostic) -> Finding:
        loc, message = diagnostic.loc, diagnostic.message
        spans = diagnostic.spans + [s for s, _ in diagnostic.fixes if s.ends_in_token]
        notes = self._backtrace(loc, spans) if loc < 0 else []
        for note in diagnostic.notes:
            found = self.finding(note)
            notes += [found._replace(notes=()), *found.notes]
        return Finding(
            SEVERITY_NAMES[diagnostic.severity],
            diagnostic.text,
            f"-W{message.flag}" if message.flag else "",
            diagnostic.severity >= ERROR > message.severity,
            self._place(self.sources.in_file(loc), spans, diagnostic.fixes) if loc else None,
            tuple(notes),
            diagnostic.help,
            (),
        )

    def _backtrace(self, loc: int, spans: list[Span]) -> list[Finding]:
        sources = self.sources
        steps: list[int] = []
        while loc < 0:
            step = sources.expansion_of(loc).begin if sources.is_argument(loc) else loc
            steps.append(step)
            if self._is_within_argument(loc, spans):
                steps.clear()  # The macros that merely passed this text on explain nothing.
            loc = sources.caller(loc)
            if loc > 0:
                loc = sources.caller(step)
        notes = [self._expanded_from(step, spans) for step in reversed(steps)]
        limit = self.backtrace_limit
        if 0 < limit < len(notes):
            text = (
                f"(skipping {len(notes) - limit} expansions in backtrace; "
                "use -fmacro-backtrace-limit=0 to see all)"
            )
            notes[limit // 2 : len(notes) - (limit + 1) // 2] = [_note(text, None)]
        return notes

    def _expanded_from(self, loc: int, spans: list[Span]) -> Finding:
        name = self.sources.macro_name(loc)
        text = f"expanded from macro '{name}'" if name else "expanded from here"
        return _note(text, self._place(self.sources.spelling(loc), self._map(loc, spans), []))

    def _is_within_argument(self, loc: int, spans: list[Span]) -> bool:
        return self.sources.is_argument(loc) and len(self._map(loc, spans)) == len(spans)

    def _arguments_passed(self, loc: int, is_begin: bool) -> set[int]:
        owners: set[int] = set()
        while loc < 0:
            expansion = self.sources.expansion_of(loc)
            if expansion.is_argument:
                owners.add(_owner(loc))
                loc = self.sources.immediate_spelling(loc)
            else:
                loc = expansion.begin if is_begin else expansion.end
        return owners

    def _seen_from(self, loc: int, owner: int, shared: set[int], is_begin: bool) -> int:
        """What `loc` corresponds to in the file or expansion `owner`, if anything."""
        pending = [loc]
        seen: set[int] = set()
        while pending:
            loc = pending.pop()
            if _owner(loc) == owner:
                return loc
            if loc > 0 or loc in seen:
                continue
            seen.add(loc)
            expansion = self.sources.expansion_of(loc)
            use = expansion.begin if is_begin else expansion.end
            spelt = self.sources.immediate_spelling(loc)
            if not expansion.is_argument:
                pending += [spelt, use]
            else:
                pending += [use, spelt] if _owner(loc) in shared else [use]
        return NOWHERE

    def _map(self, caret: int, spans: list[Span]) -> list[Span]:
        """The spans as they look in the file or macro body that holds `caret`."""
        sources = self.sources
        mapped: list[Span] = []
        for span in spans:
            begin, end = span.begin, span.end
            begins = {_owner(begin): begin}
            while begin < 0 and _owner(begin) != _owner(end):
                begin = sources.expansion_of(begin).begin
                begins[_owner(begin)] = begin
            while end < 0 and _owner(end) not in begins:
                end = sources.expansion_of(end).end
            if _owner(end) not in begins:
                continue
            begin = begins[_owner(end)]
            shared = self._arguments_passed(begin, True) & self._arguments_passed(end, False)
            begin = self._seen_from(begin, _owner(caret), shared, True)
            end = self._seen_from(end, _owner(caret), shared, False)
            if begin and end:
                mapped.append(
                    Span(sources.spelling(begin), sources.spelling(end), span.ends_in_token)
                )
        return mapped

    def _region(self, file: SourceFile, span: Span) -> Region:
        begin, end = span.begin & INDEX_MASK, span.end & INDEX_MASK
        if span.ends_in_token:
            end += len(self.sources.token_text(span.end))
        return Region(
            file.line_of(begin),
            file.index_in_line(begin) + 1,
            file.line_of(end),
            file.index_in_line(end) + 1,
        )

    def _place(self, loc: int, spans: list[Span], fixes: list[tuple[Span, str]]) -> Place:
        sources = self.sources
        file = sources.file_of(loc)
        caret = self._region(file, Span(loc, loc))
        regions = [self._region(file, span) for span in self._map(loc, spans)]
        if any(_owner(s.begin) != _owner(loc) or _owner(s.end) != _owner(loc) for s, _ in fixes):
            fixes = []  # An edit inside a macro would change its other uses too.
        first, last = _excerpt_lines(caret.line, regions)
        includers: list[tuple[str, int]] = []
        included_at = file.included_at
        while included_at:
            includers.insert(0, sources.presumed(included_at))
            included_at = sources.file_of(sources.outermost(included_at)).included_at
        name, line = file.presumed(caret.line)
        text = file.line_text(caret.line)
        return Place(
            name,
            line,
            caret.column if text.isascii() else len(encode(text[: caret.column - 1])) + 1,
            tuple(includers),
            caret,
            tuple(regions),
            tuple((self._region(file, span), text) for span, text in fixes),
            first,
            tuple(file.line_text(number) for number in range(first, last + 1)),
            file.name,
        )


def _note(text: str, place: Place | None) -> Finding:
    return Finding("note", text, "", False, place, (), "", ())


def _excerpt_lines(caret_line: int, regions: list[Region]) -> tuple[int, int]:
    """The lines to show: the caret's, and as many of the regions' as fit."""
    first = last = caret_line
    for region in regions:
        low, high = min(first, region.line), max(last, region.end_line)
        slack = _MAX_EXCERPT_LINES - (last - first + 1)
        if high - low < _MAX_EXCERPT_LINES:
            first, last = low, high
        elif (region.line <= first and region.end_line >= last) or high - low < 2 * slack:
            last = min(last + (slack + 1) // 2, high)
            first = max(first - (_MAX_EXCERPT_LINES - (last - first + 1)), low)
            last = min(first + _MAX_EXCERPT_LINES - 1, high)
    return first, last

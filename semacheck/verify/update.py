"""Rewrites a test's directives to what is seen. Those that still hold are left as they are."""

from __future__ import annotations

import re
from collections import Counter

from semacheck.errors import UsageError
from semacheck.source.files import read_text
from semacheck.source.rewriting import rewrite
from semacheck.verify.invocation import invoke
from semacheck.verify.matching import Seen, Verdict
from semacheck.verify.runner import options_of
from semacheck.verify.script import Script

_REMOVED = "\0"


def _verdicts(path: str) -> list[Verdict]:
    verdicts: list[Verdict] = []
    for command in Script(path, read_text(path)).commands():
        options = options_of(command)
        if options is not None and options.verify_prefixes and command.words[0] != "not":
            verdicts += invoke(options).verdicts
    return verdicts


def _prefix_for(seen: Seen, verdict: Verdict, verdicts: list[Verdict]) -> str:
    """The prefix that is shared by the most runs, all of which give this diagnostic."""
    users = {p: [other for other in verdicts if p in other.prefixes] for p in verdict.prefixes}
    for prefix in sorted(users, key=lambda prefix: -len(users[prefix])):
        if all(seen[:4] in [found[:4] for found in other.unexpected] for other in users[prefix]):
            return prefix
    raise UsageError(f"line {seen.line}: the runs differ here, so give each its own -verify=PREFIX")


def _directive(prefix: str, seen: Seen, count: int, place: str) -> str:
    braces = max([2] + [len(run) + 1 for run in re.findall(r"\{+|\}+", seen.message)])
    text = seen.message.removesuffix("}").removeprefix("{")
    times = f"{count} " if count > 1 else ""
    return f"{prefix}-{seen.level}{place} {times}{'{' * braces}{text}{'}' * braces}"


def _without_stale(path: str, verdicts: list[Verdict], has_additions: bool) -> list[str]:
    main = verdicts[0].unit.pp.main_file
    text = main.raw
    spans = {
        e.span for v in verdicts for e in v.unmet if v.unit.sources.file_of(e.loc).name == path
    }
    for verdict in verdicts if has_additions else []:
        if verdict.unexpected:
            spans |= {
                (loc - main.start, loc - main.start + n)
                for loc, n in verdict.directives.expects_nothing
            }
    for begin, end in sorted(spans, reverse=True):
        text = text[: main.raw_offset(begin)] + _REMOVED + text[main.raw_offset(end) :]
    empty_comment = (
        rf"[ \t]*(//[ \t{_REMOVED}]*{_REMOVED}[ \t]*$|/\*[ \t{_REMOVED}]*{_REMOVED}[ \t]*\*/)"
    )
    return [
        re.sub(rf" ?{_REMOVED}", "", re.sub(empty_comment, "", line)) for line in text.split("\n")
    ]


def _updated(path: str, verdicts: list[Verdict]) -> str:
    additions: dict[tuple[str, Seen], int] = {}
    for verdict in verdicts:
        for seen, count in Counter(found._replace(loc=0) for found in verdict.unexpected).items():
            additions[_prefix_for(seen, verdict, verdicts), seen] = count
    lines = _without_stale(path, verdicts, bool(additions))
    end = [] if lines[-1] == "" else [""]
    for (prefix, seen), count in additions.items():
        is_here = seen.file == path and seen.line <= len(lines)
        if is_here and not re.search(r"\\$|^\s*#\s*(error|warning)", lines[seen.line - 1]):
            separator = " " if "//" in re.sub(r'"[^"]*"', "", lines[seen.line - 1]) else " // "
            lines[seen.line - 1] += separator + _directive(prefix, seen, count, "")
        else:
            end.append(
                f"// {_directive(prefix, seen, count, f'@{seen.line}' if is_here else '@*:*')}\n"
            )
    for verdict in verdicts:
        keeps_some = any(e not in verdict.unmet for e in verdict.directives.expectations)
        if not (keeps_some or verdict.unexpected or verdict.directives.expects_nothing):
            rarest = min(verdict.prefixes, key=lambda p: sum(p in v.prefixes for v in verdicts))
            line = f"// {rarest}-no-diagnostics\n"
            end += [] if line in end else [line]
    return "\n".join(lines) + "".join(part or "\n" for part in end if any(end))


def update(path: str) -> bool:
    """Whether the file had to change."""
    changed = False
    # A directive whose count was too high goes in one pass, and returns in the next.
    for _ in range(2):
        verdicts = _verdicts(path)
        if all(verdict.has_passed for verdict in verdicts):
            break
        rewrite(path, _updated(path, verdicts))
        changed = True
    return changed

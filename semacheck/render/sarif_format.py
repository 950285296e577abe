"""SARIF 2.1.0."""

from __future__ import annotations

import json
import os
from pathlib import Path
from urllib.parse import quote

import semacheck
from semacheck.checks.rules import RULES
from semacheck.diagnostics.findings import Finding, Place, Region
from semacheck.driver.report import Report
from semacheck.render import explanations
from semacheck.render.summary import target_note
from semacheck.source.files import encode

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)

Json = dict[str, object]


def _message(text: str) -> Json:
    """Brackets would make a link of it."""
    return {"text": text.replace("[", "\\[").replace("]", "\\]") if "](" in text else text}


def _artifact(path: str) -> Json:
    if os.path.isabs(path):
        return {"uri": Path(path).as_uri()}
    return {"uri": quote(encode(os.path.normpath(path).replace(os.sep, "/")))}


def _region(region: Region) -> Json:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), region, strict=True))


def _location(place: Place) -> Json:
    physical = {"artifactLocation": _artifact(place.path), "region": _region(place.caret)}
    return {"physicalLocation": physical}


def _rule_id(finding: Finding) -> str:
    return finding.flag or ("error" if finding.is_error else "warning")


def _result(finding: Finding, report: Report) -> Json:
    place = finding.place
    text = "\n".join(filter(None, [finding.message, target_note(finding, report), finding.help]))
    result: Json = {
        "ruleId": _rule_id(finding),
        "level": "error" if finding.is_error else "warning",
        "message": _message(text),
        "locations": [] if place is None else [_location(place)],
        "relatedLocations": [
            {"id": index, "message": _message(note.message), **_location(note.place)}
            for index, note in enumerate(finding.notes)
            if note.place is not None
        ],
        "properties": {"targets": finding.targets},
    }
    if place is not None and place.fixes:
        edits = [
            {"deletedRegion": _region(r), "insertedContent": {"text": t}} for r, t in place.fixes
        ]
        change = {"artifactLocation": _artifact(place.path), "replacements": edits}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _rule(identifier: str) -> Json:
    for rule in RULES:
        if f"-W{rule.flag}" == identifier:
            return {
                "id": identifier,
                "shortDescription": {"text": explanations.summary_of(rule)},
                "help": {"text": rule.explanation, "markdown": explanations.markdown(rule)},
            }
    return {"id": identifier}


def render(report: Report) -> str:
    notices = [("error", reason) for reason in report.failures]
    notices += [("note", hint) for hint in report.all_hints()]
    notices += [("note", f"{e.file}:{e.line}: unchecked: {e.reason}") for e in report.unchecked]
    rules = [_rule(one) for one in sorted({_rule_id(finding) for finding in report.findings})]
    invocation = {
        "executionSuccessful": not report.failures,
        "toolExecutionNotifications": [{"level": a, "message": _message(b)} for a, b in notices],
    }
    run = {
        "tool": {"driver": {"name": "semacheck", "version": semacheck.__version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": [_result(finding, report) for finding in report.findings],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"

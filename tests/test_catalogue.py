"""Each report in the source passes as many arguments as its message needs."""

import ast
import re
from pathlib import Path

import semacheck
from semacheck.diagnostics import catalogue


def arguments_needed(name):
    """Those that only some choices of a `%select` read are not counted."""
    text = getattr(catalogue, name).text.replace("%%", "")
    while (shorter := re.sub(r"%[a-z]+\{[^{}]*\}", "%", text)) != text:
        text = re.sub(r"(\{[^{}]*)%\d", r"\1", shorter)
    return max([int(digit) + 1 for digit in re.findall(r"(?:%[a-z]*|\})(\d)", text)] or [0])


def messages_in(node, function, line):
    """The messages that an argument may stand for, also through a variable."""
    if isinstance(node, ast.Name):
        assignments = [
            found
            for found in ast.walk(function)
            if isinstance(found, ast.Assign) and ast.unparse(found.targets[0]) == node.id
        ]
        earlier = [found for found in assignments if found.lineno < line]
        node = max(earlier, key=lambda found: found.lineno).value if earlier else node
    return re.findall(r"\bd\.(\w+)", ast.unparse(node))


def reports():
    """A place, a message and a count of arguments for each call that reports."""
    first_arguments = {"report": (1, 2), "complain": (0, 1), "reject": (1, 3)}
    for path in Path(semacheck.FOLDER).rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for function in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
            for call in [node for node in ast.walk(function) if isinstance(node, ast.Call)]:
                position, first = first_arguments.get(getattr(call.func, "attr", ""), (99, 0))
                if position < len(call.args) and not any(
                    isinstance(a, ast.Starred) for a in call.args
                ):
                    for name in messages_in(call.args[position], function, call.lineno):
                        yield f"{path.name}:{call.lineno}", name, len(call.args) - first


def test_no_report_lacks_an_argument():
    found = list(reports())
    short = [(place, name) for place, name, count in found if count < arguments_needed(name)]
    assert len(found) > 400
    assert short == []

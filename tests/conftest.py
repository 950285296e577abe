import json
from typing import NamedTuple

import pytest

from semacheck.cli.main import run


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into a fresh working folder."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def semacheck(capsys, monkeypatch):
    monkeypatch.setenv("SEMACHECK_DEBUG", "1")

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return command


@pytest.fixture
def check(write, semacheck):
    """The JSON report on one source text."""

    def check_text(text, *flags, name="k.cl"):
        write(name, text)
        outcome = semacheck("check", "--format=json", *flags, name)
        assert outcome.status in (0, 1), outcome.err
        return json.loads(outcome.out)

    return check_text

"""Runs the commands and snippets of the README, the docs and the help texts."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from semacheck import FOLDER
from tools import docs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HELP = sorted(Path(FOLDER, "cli/help").iterdir())
BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
FAULTY = "kernel void k(void) { nowhere; }\n"


@pytest.fixture
def folder(write, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


def run(command, **options):
    done = subprocess.run(
        command, shell=True, capture_output=True, text=True, timeout=120, **options
    )
    return done.returncode, done.stdout + done.stderr


def run_line(line):
    if line.startswith(("python3 -m venv", "python -m tools", "tools/")):
        # These install, or need clang and other projects. CI runs each of them.
        tool = re.match(r"python3 .*|python -m \S+|\S+/referee \S+|\S+", line)[0]
        assert tool in (ROOT / ".ci/run").read_text()
    else:
        status, said = run(line)
        assert status == int(line.endswith("# exits with 1")), f"{line}\n{said}"


def run_settings(text):
    table = tomllib.loads(text)
    if "language-server" in table:
        server = table["language-server"]["semacheck"]
        assert run(shlex.join([server["command"], *server["args"], "--help"]))[0] == 0
    else:
        Path("documented.toml").write_text(text)
        run_line("semacheck --config documented.toml examples/saxpy.cl")


def run_yaml(text):
    for line in re.findall(r"run: (.*)", text):
        run_line(line)
    for hook in re.findall(r"- id: .*", text):
        definition = (ROOT / ".pre-commit-hooks.yaml").read_text()
        assert hook in definition
        run_line(re.findall("entry: (.*)", definition)[0] + " examples/saxpy.cl")


def run_task(text):
    [task] = json.loads(text)["tasks"]
    pattern = task["problemMatcher"]["pattern"]["regexp"]
    found = re.findall(pattern, run(task["command"])[1], re.MULTILINE)
    assert found[0][:4] == ("examples/histogram.cl", "4", "13", "error")


RUNNERS = {
    "sh": lambda text: [run_line(line) for line in text.splitlines()],
    "python": lambda text: exec(text, {}),
    "toml": run_settings,
    "yaml": run_yaml,
    "json": run_task,
}


@pytest.mark.parametrize("page", [p for p in PAGES if p.name != "lints.md"], ids=lambda p: p.name)
def test_snippets(folder, page):
    for name, language, text in BLOCK.findall(page.read_text()):
        if language == "c":
            (folder / name).write_text(text)  # The commands after it use it.
        elif language not in ("lua", "elisp"):
            RUNNERS[language](text)
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists()


@pytest.mark.parametrize("text", HELP, ids=lambda path: path.stem)
def test_help_examples(folder, text):
    (folder / "test.cl").write_text("// expected-no-diagnostics\n")
    shutil.copytree(ROOT / "tests/verify/syntax", folder / "tests/verify")
    assert (
        run(f"semacheck {text.stem.replace('main', '').replace('cc1', '-cc1')} --help")[1]
        == text.read_text()
    )
    for line in re.findall(
        r"^  (semacheck .*)", text.read_text().partition("Example")[2], re.MULTILINE
    ):
        assert run(line)[0] in (0, 1), line


def test_made_files_are_current():
    for name, text in docs.made_files().items():
        assert (ROOT / "docs" / name).read_text() == text, "run `python -m tools.docs`"


def editor_snippet(language):
    blocks = BLOCK.findall((ROOT / "docs/editors.md").read_text())
    return next(text for _, kind, text in blocks if kind == language)


@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed")
def test_neovim(folder):
    (folder / "k.cl").write_text(FAULTY)
    (folder / "init.lua").write_text(editor_snippet("lua"))
    script = (
        "vim.wait(60000, function() return #vim.diagnostic.get() > 0 end); "
        "print(vim.diagnostic.get()[1].message)"
    )
    assert "'nowhere'" in run(f"nvim --headless -u init.lua k.cl -c 'lua {script}' -c qa")[1]


@pytest.mark.skipif(not shutil.which("emacs"), reason="Emacs is not installed")
def test_emacs(folder):
    (folder / "k.cl").write_text(FAULTY)
    (folder / "init.el").write_text(
        editor_snippet("elisp")
        + """(find-file "k.cl") (run-hooks 'post-command-hook)
(dotimes (_ 300) (unless (flymake-diagnostics) (accept-process-output nil 0.1) (flymake-start)))
(message "%s" (flymake-diagnostic-text (car (flymake-diagnostics))))"""
    )
    assert "nowhere" in run("emacs --batch -l init.el")[1]

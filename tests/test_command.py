"""The `check` command and `-cc1`: formats, exit status and bad input."""

import subprocess
import sys
from pathlib import Path

import pytest

from semacheck import FOLDER

FAULTY = "kernel void k(global int *p) {\n  p[0] = missing; // é\n}\n"
CLEAN = "kernel void k(global int *p) { p[0] = get_global_id(0); }\n"
ATOMIC = """kernel void k(global float *sum) {
  sum[1] = __builtin_amdgcn_global_atomic_fadd_f32(sum, 1.0f);
}
"""


def test_a_clean_file_names_the_default_gpus(write, semacheck):
    outcome = semacheck(write("k.cl", CLEAN))
    assert outcome.status == 0
    assert "No faults in 1 file" in outcome.err
    assert "the default GPUs" in outcome.err


def test_json_has_one_entry_for_all_targets(check):
    report = check(FAULTY, "--offload-arch=gfx908,gfx90a")
    assert report["diagnostics"] == [
        {
            "file": "k.cl",
            "line": 2,
            "column": 10,
            "severity": "error",
            "message": "use of undeclared identifier 'missing'",
            "flag": None,
            "targets": ["gfx908", "gfx90a"],
            "notes": [],
            "help": None,
        }
    ]


def test_cc1_prints_what_clang_prints(write, semacheck):
    write("h.h", "#define HALF(x) x / 0\nint f(int a) { return HALF(a) }\n")
    write("k.cl", '#include "h.h"\n')
    assert semacheck("-cc1", "k.cl")[::2] == (
        1,
        """In file included from k.cl:1:
./h.h:2:30: error: expected ';' after return statement
    2 | int f(int a) { return HALF(a) }
      |                              ^
      |                              ;
./h.h:2:23: warning: division by zero is undefined [-Wdivision-by-zero]
    2 | int f(int a) { return HALF(a) }
      |                       ^~~~~~~
./h.h:1:19: note: expanded from macro 'HALF'
    1 | #define HALF(x) x / 0
      |                   ^ ~
1 warning and 1 error generated.
""",
    )


@pytest.mark.parametrize("target", ["gfx908", "gfx908:xnack-"])
def test_a_no_return_atomic_is_explained(check, target):
    (found,) = check(ATOMIC, f"--offload-arch={target},gfx90a")["diagnostics"]
    assert found["message"] == "assigning to '__global float' from incompatible type 'void'"
    assert found["targets"] == [target]
    assert "returns no value" in found["help"]
    assert "gfx90a" in found["help"]


def test_stock_clang_has_no_such_atomic(check):
    (found,) = check(ATOMIC, "-mcpu=gfx908", "--stock-clang")["diagnostics"]
    assert found["message"].endswith("needs target feature atomic-fadd-rtn-insts")


def test_a_misspelt_builtin_gets_help(check):
    (found,) = check("void f(void) { __builtin_amdgcn_s_barier(); }")["diagnostics"]
    assert "'__builtin_amdgcn_s_barrier'" in found["help"]


@pytest.mark.parametrize(
    ("flags", "severities"),
    [([], ["warning"]), (["-Werror"], ["error"]), (["-w"], []), (["-Wno-unused-value"], [])],
)
def test_warning_flags(check, flags, severities):
    found = check("void f(int a) { a + 1; }", *flags)["diagnostics"]
    assert [entry["severity"] for entry in found] == severities


def test_a_warning_that_is_not_implemented_is_said(check):
    assert "-Wsign-conversion" in check(CLEAN, "-Wsign-conversion")["unchecked"][0]["reason"]


def test_a_table_adds_and_overrides_builtins(write, check):
    write(
        "fork.def",
        "#define BUILTIN(ID, TYPE, ATTRS)\n"
        'BUILTIN(__builtin_amdgcn_new, "iIi", "nc")\n'
        'TARGET_BUILTIN(__builtin_amdgcn_s_barrier, "v", "n", "mai-insts")\n',
    )
    source = "void f(void) { __builtin_amdgcn_s_barrier(); }\n"
    source += "int g(int a) { return __builtin_amdgcn_new(a); }"
    found = check(source, "--builtins", "fork.def", "-mcpu=gfx1030")["diagnostics"]
    assert [entry["message"] for entry in found] == [
        "'__builtin_amdgcn_s_barrier' needs target feature mai-insts",
        "argument to '__builtin_amdgcn_new' must be a constant integer",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.cl"], "cannot read 'absent.cl': No such file or directory"),
        (["-mcpu=gfx90b", "k.cl"], "unknown GPU 'gfx90b'; did you mean"),
        (["--stock-clan", "k.cl"], "did you mean '--stock-clang'?"),
        (["-cl-std=CLC++", "k.cl"], "C++ for OpenCL is not supported"),
        (["--builtins", "bad.def", "k.cl"], 'bad.def:2:1: bad signature "i?"'),
        (["--format=xml", "k.cl"], "invalid value 'xml'"),
    ],
)
def test_a_wrong_command_gets_one_line(write, semacheck, arguments, message):
    write("k.cl", CLEAN)
    write("bad.def", '\nBUILTIN(f, "i?", "")')
    outcome = semacheck(*arguments)
    assert outcome.status == 2
    assert message in outcome.err
    assert outcome.err.count("\n") == 1


@pytest.mark.parametrize(
    "saved",
    [
        FAULTY.encode("utf-8-sig"),
        FAULTY.replace("\n", "\r\n").encode(),
        FAULTY.replace("\n", "\r").encode(),
        FAULTY.encode("latin-1"),
        FAULTY.rstrip().encode(),
    ],
)
def test_files_as_people_save_them(check, saved):
    assert check(saved) == check(FAULTY)


def test_utf16_is_named(check):
    assert "UTF-16" in check(FAULTY.encode("utf-16"))["diagnostics"][0]["message"]


@pytest.mark.parametrize("style", ["rich", "clang"])
def test_source_text_cannot_act_on_the_terminal(write, semacheck, style):
    write("[red]\x1b[2J.cl", "#error [bold]x[/] \x1b[31m\n")
    shown = semacheck(f"--format={style}", "[red]\x1b[2J.cl").err
    assert "[bold]x[/]" in shown
    assert "\x1b" not in shown


def test_workers_end_with_the_command(write):
    folder = [write(f"{number}.cl", FAULTY) for number in range(6)][-1].parent
    command = [sys.executable, "-m", "semacheck", "--jobs=2", folder]
    run = subprocess.run(
        command, cwd=Path(FOLDER).parent, capture_output=True, text=True, timeout=60
    )
    assert run.returncode == 1
    assert "6 errors in 6 files" in run.stderr

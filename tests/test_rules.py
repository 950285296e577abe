import re
from pathlib import Path

import pytest

from semacheck.checks.rules import RULES

FAULTS = sorted(Path(__file__).with_name("faults").iterdir())
CASES = [
    pytest.param(path, flags, wanted, id=f"{path.name} {flags}")
    for path in FAULTS
    for flags, wanted in re.findall(r"^// (.*) => (.*)$", path.read_text(), re.MULTILINE)
]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.flag)


def flags_of(report):
    return [found["flag"] for found in report["diagnostics"]]


@pytest.mark.parametrize(("path", "flags", "wanted"), CASES)
def test_reported_faults(check, path, flags, wanted):
    report = check(path.read_text(), *flags.split(), name=path.name)
    found = {
        ("error" if one["severity"] == "error" else one["flag"]) + place
        for one in report["diagnostics"]
        for place in ("", f"@{one['line']}")
    }
    assert set(wanted.split()) <= (found or {"nothing"})
    assert ("error" in found) == ("error" in wanted)


@each_rule
def test_examples(check, rule):
    flags, name = rule.flags.split(), f"k.{rule.language}"
    assert flags_of(check(rule.bad, *flags, name=name)) == [f"-W{rule.flag}"]
    assert flags_of(check(rule.good, *flags, name=name)) == []
    assert flags_of(check(rule.bad, *flags, f"-Wno-{rule.flag}", name=name)) == []


@each_rule
def test_off_under_cc1_unless_named(write, semacheck, rule):
    path = write(f"k.{rule.language}", rule.bad)
    gpu = rule.flags.partition("arch=")[2] or "gfx90a"
    command = ["-cc1", "-target-cpu", gpu, "-finclude-default-header", "-Wall", path]
    assert semacheck(*command) == (0, "", "")
    assert f"[-W{rule.flag}]" in semacheck(*command, f"-W{rule.flag}").err


@each_rule
def test_explain(semacheck, rule):
    assert rule.bad in semacheck("explain", f"-W{rule.flag}").out
    assert f"-W{rule.flag}" in semacheck("explain").out


def test_explain_suggests(semacheck):
    outcome = semacheck("explain", "-Wwave-sise")
    assert (outcome.status, "'-Wwave-size'" in outcome.err) == (2, True)


def test_werror_makes_a_lint_an_error(check):
    text = "kernel void k(void) { if (get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE); }"
    assert check(text, "-Werror")["diagnostics"][0]["severity"] == "error"
    assert check(text, "-w")["diagnostics"] == []


def test_notes_trace_a_barrier_to_the_thread_id(check):
    text = """static int lane(void) { return get_local_id(0); }
static void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }
kernel void k(void) {
  int id = lane();
  if (id < 4)
    meet();
}"""
    [found] = check(text)["diagnostics"]
    assert [(note["line"], note["message"]) for note in found["notes"]] == [
        (2, "'barrier' is here"),
        (5, "this condition differs between threads"),
        (4, "'id' gets a value that differs between threads"),
        (1, "'get_local_id(0)' differs between the threads of a work-group"),
    ]


def test_ptx_names_the_portable_spelling(check):
    text = 'kernel void k(global int *v) { __asm__("mov.u32 %0, %%laneid;" : "=r"(*v)); }'
    assert "get_sub_group_local_id" in check(text)["diagnostics"][0]["help"]


def test_uniformity_view(write, semacheck):
    write(
        "k.cl",
        """static int twice(int a) { return 2 * a; }
kernel void k(global int *v, int n) {
  int id = get_local_id(0);
  int wave = __builtin_amdgcn_readfirstlane(id);
  if (id) { int same = n + 1; v[same] = twice(wave); }
  id = v[n];
}""",
    )
    shown = [line.partition("// ")[2] for line in semacheck("uniformity", "k.cl").out.split("\n")]
    assert shown[:6] == [
        "a: wave-uniform",
        "v: uniform, n: uniform",
        "id: divergent",
        "wave: wave-uniform",
        "condition: divergent, same: uniform",
        "id: uniform",
    ]

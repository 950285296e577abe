import json
import os
import subprocess
import sys

import pytest

import semacheck as api

CLEAN = "kernel void k(global int *v) { v[0] = 1; }\n"
BROKEN = "kernel void k(global int *v) { v[0] = nowhere; }\n"
NEEDS_N = "kernel void k(global int *v) { v[0] = N; }\n"


@pytest.fixture
def report(semacheck):
    def run(*arguments):
        outcome = semacheck("--format=json", *arguments)
        assert outcome.status in (0, 1), outcome.err
        return json.loads(outcome.out)

    return run


def places(report):
    return [(one["file"], one["line"], one["column"]) for one in report["diagnostics"]]


def files(report):
    return [one["file"] for one in report["diagnostics"]]


def test_walk_honours_ignores_and_keeps_its_order(write, report):
    for name in [
        "z.cl",
        "a.cl",
        "b/c.cl",
        "b/keep.cl",
        "gen/d.cl",
        ".hidden/e.cl",
        "old/f.cl",
        "env/g.cl",
        "y.cl",
    ]:
        write(name, BROKEN)
    write(".gitignore", "gen/\nb/*.cl\n!\n")
    write("b/.gitignore", "!keep.cl\r\n")
    write("env/pyvenv.cfg", "")
    write("semacheck.toml", 'exclude = ["old"]')
    assert files(report(".", "--jobs=2")) == ["a.cl", "b/keep.cl", "y.cl", "z.cl"]
    assert files(report("gen/d.cl")) == ["gen/d.cl"]


def test_a_folder_with_no_kernels_is_no_pass(write, semacheck):
    write("notes.txt", "")
    assert semacheck(".").status == 2


def test_a_shared_header_is_reported_once(write, report):
    write("common.h", "constant int c = nowhere;\n")
    write("a.cl", '#include "common.h"\n')
    write("sub/b.cl", '#include "../common.h"\n')
    assert len(report(".")["diagnostics"]) == 1


def test_an_included_part_is_checked_through_its_includer(write, report):
    write("part.cl", "void f(real x) {}\n")
    write("whole.cl", 'typedef float real;\n#include "part.cl"\n')
    assert files(report(".")) == []
    assert files(report("part.cl", "whole.cl")) == ["part.cl"]


def test_headers_are_found_only_without_an_include_path(write, report):
    write("include/sizes.h", "#define N 1\n")
    write("src/k.cl", '#include "sizes.h"\n' + NEEDS_N)
    assert files(report(".")) == []
    assert "were found in include." in report(".")["hints"][0]
    assert files(report(".", "-Isrc")) == ["src/k.cl"]


def test_a_header_that_the_build_makes_is_unchecked(write, report):
    write("config.h.in", "")
    write("k.hip", '#include "config.h"\n#include "lost.h"\n')
    found = report(".")
    assert places(found) == [("k.hip", 2, 10)]
    assert "'config.h' is absent" in found["unchecked"][0]["reason"]


@pytest.mark.parametrize(
    ("name", "head"), [("semacheck.toml", ""), ("pyproject.toml", "tool.semacheck")]
)
def test_settings(write, report, monkeypatch, name, head):
    write(
        name,
        f"""\ufeff{f"[{head}]" * bool(head)}
targets = ["cdna1", "gfx1100"]
includes = ["include"]
preludes = ["first.h"]
warnings = ["unused-variable"]
[[{head + "." * bool(head)}overrides]]
paths = ["src/new/**"]
targets = ["gfx1201"]
cl-std = "CL2.0"
defines = ["N=1"]
""".replace("\n", "\r\n"),
    )
    write("first.h", "typedef int word;\n")
    write("include/n.h", "#define N 2\n")
    write("src/old.cl", "#include <n.h>\nkernel void k(void) { word unused = N; }\n")
    write("src/new/k.cl", "global word g = N;\n")
    monkeypatch.chdir("src")
    assert [one["flag"] for one in report("old.cl")["diagnostics"]] == ["-Wunused-variable"]
    assert report("old.cl")["targets"] == ["gfx908", "gfx1100"]
    assert (files(report("new")), report("new")["targets"]) == ([], ["gfx1201"])
    assert report("new", "--offload-arch=gfx942")["targets"] == ["gfx942"]
    assert files(report("--isolated", "new")) != []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("target = []", "unknown key 'target'; did you mean 'targets'?"),
        ('[[overrides]]\npaths = ["a"]\ndefine = []', "did you mean 'defines'?"),
        ('targets = "gfx908"', "'targets' must be a list of strings"),
        ('targets = ["gfx9o8"]', "unknown GPU 'gfx9o8'"),
        ("version = 2", "needs a newer semacheck"),
        ("targets = [", "semacheck.toml: "),
        ("targets = []".encode("utf-16"), "UTF-16"),
    ],
)
def test_wrong_settings(write, semacheck, text, said):
    write("semacheck.toml", text)
    outcome = semacheck(write("k.cl", CLEAN))
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert said in outcome.err


def test_compile_commands(write, report, tmp_path):
    write("include/n.h", "#define N TEXT\n")
    write("src/k.cpp", "#include <n.h>\n__global__ void k(const char **v) { *v = N; }\n")
    write("src/host.cpp", "int main() { nowhere; }\n")
    write("build/flags.rsp", '-I ../include "-DTEXT=\\"a b\\""')
    command = (
        "/opt/rocm/bin/hipcc @flags.rsp -O3 -std=gnu++20 --offload-arch=gfx942 -fPIC -x hip "
        "--offload-arch=native -Xarch_host -DTEXT=1 -mllvm -amdgpu-early-inline-all=true "
        "-Wno-maybe-uninitialized -MD -MT k.o -fplugin=$(touch ran) -o k.o -c ../src/k.cpp"
    )
    entries = [
        {"directory": str(tmp_path / "build"), "file": "../src/k.cpp", "command": command},
        {"directory": str(tmp_path), "file": "src/host.cpp", "arguments": ["c++", "src/host.cpp"]},
    ]
    write("build/compile_commands.json", json.dumps(entries))
    for path in (".", "src/k.cpp", "build/compile_commands.json"):
        assert (files(report(path)), report(path)["targets"]) == ([], ["gfx942"])
    assert not list(tmp_path.rglob("ran"))


def test_compile_flags(write, report):
    write("compile_flags.txt", "-D\nN=1\n--offload-arch=gfx1030\n-nogpulib\n")
    found = report(write("k.cl", NEEDS_N))
    assert (files(found), found["targets"]) == ([], ["gfx1030"])


@pytest.mark.parametrize("text", ["[1]", "{", '[{"file": "k.cl", "command": "cc @loop"}]'])
def test_wrong_compile_commands(write, semacheck, text):
    write("compile_commands.json", text)
    write("loop", "@loop")
    outcome = semacheck(write("k.cl", CLEAN))
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)


def test_a_macro_of_the_host_is_named_first(write, semacheck):
    write("k.cl", "kernel void k(global int *v) {\n" + "v[TILE] = 1;\n" * 3 + "}\n")
    assert "add -DTILE=VALUE" in semacheck("k.cl").err.split("\n")[0]


def test_raw_string_files(write, report):
    write("common.opencl", '// Shared.\nR"(\ntypedef float real;\n)"\n')
    write("k.opencl", '// é\nR"(kernel void k(real x) {\n)" // More.\nR"x(  x = nowhere; }\n)x"\n')
    assert places(report("-include", "common.opencl", "k.opencl")) == [("k.opencl", 4, 11)]


def test_python_strings(write, report):
    write(
        "host.py",
        r'''import pyopencl as cl
TAGGED = """//CL//
kernel void a(void) { printf("%d\\n", one); }"""
HEAD = "#define M \\\n 2\n"
def build(context, size):
    source = HEAD + ("kernel void b(global int *v) {"  # é
                     "\t*v = N + M + two; }")
    cl.Program(context, source).build(options=["-DN=1"])
    cl.Program(context, "kernel void c() { %d }" % size)
TEMPLATE = "//CL// kernel void d(${type} x) {}"
''',
    )
    found = report(".")
    assert places(found) == [("host.py", 3, 39), ("host.py", 7, 38)]
    assert [entry["line"] for entry in found["unchecked"]] == [9, 10]


def test_baseline(write, semacheck, report, monkeypatch):
    write("src/k.cl", BROKEN)
    assert semacheck("--baseline", "known.json", "src").status == 2
    assert semacheck("--baseline", "known.json", "--update-baseline", "src").status == 0
    write("src/k.cl", "\n\n    " + BROKEN)
    monkeypatch.chdir("src")
    assert semacheck("--baseline=../known.json", "k.cl").status == 0
    write("src/k.cl", BROKEN + BROKEN.replace("k(", "j("))
    assert places(report("--baseline=../known.json", "k.cl")) == [("k.cl", 2, 39)]


def test_a_stored_baseline_of_version_1(write, semacheck):
    write("k.cl", BROKEN)
    message = "use of undeclared identifier 'nowhere'"
    entry = {"file": "k.cl", "flag": "", "message": message, "source": BROKEN.strip()}
    write("known.json", json.dumps({"version": 1, "findings": [entry]}))
    assert semacheck("--baseline=known.json", "k.cl").status == 0
    write("known.json", json.dumps({"version": 2, "findings": [entry]}))
    assert "newer" in semacheck("--baseline=known.json", "k.cl").err


def test_fix_keeps_the_encoding_and_guesses_no_name(write, semacheck):
    before = b"\xef\xbb\xbf// caf\xe9\r\nkernel void k(global int *data) {\r\n  int i = 0\r\n  date[i] = 1;\r\n}"  # noqa: E501
    path = write("k.cl", before)
    os.chmod(path, 0o750)
    shown = semacheck("--fix", "--diff", "k.cl")
    assert ("+  int i = 0;\n" in shown.out, shown.status, path.read_bytes()) == (True, 1, before)
    assert semacheck("--fix", "k.cl").status == 1
    assert path.read_bytes() == before.replace(b"= 0", b"= 0;")
    assert (path.stat().st_mode & 0o777, os.listdir()) == (0o750, ["k.cl"])


def test_watch_sees_a_header_change(write):
    write("n.h", "#define N 1\n")
    write("k.cl", '#include "n.h"\n' + NEEDS_N)
    command = [sys.executable, "-m", "semacheck", "--watch", "k.cl"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            assert watcher.stderr.readline().startswith("No faults")
            assert watcher.stderr.readline().startswith("Watching")
            write("n.h", "")
            assert "undeclared identifier 'N'" in watcher.stderr.readline()
        finally:
            watcher.kill()


def test_sarif(write, semacheck):
    write("a b.cl", "kernel void k(global int *v) { /* é */ v[0] = 1 }\n")
    [run] = json.loads(semacheck("--format=sarif", "a b.cl").out)["runs"]
    [result] = run["results"]
    location = result["locations"][0]["physicalLocation"]
    assert location["artifactLocation"]["uri"] == "a%20b.cl"
    assert (location["region"]["startColumn"], result["level"]) == (48, "error")
    assert (
        result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"]
        == ";"
    )


def test_github_annotations_hold_no_command_of_the_source(write, semacheck):
    write("a,b:\n::x.cl", "#error 100%0A::stop-commands::\x1b[2J\n")
    first, _summary = semacheck("--format=github", "a,b:\n::x.cl").out.splitlines()
    assert first == (
        "::error file=a%2Cb%3A<U+000A>%3A%3Ax.cl,line=1,col=2,title=semacheck"
        "::100%250A::stop-commands::<U+001B>[2J"
    )


def test_api(write):
    result = api.check_string(BROKEN, "k.cl", targets=["gfx908"])
    assert not result.ok
    assert str(result.diagnostics[0]) == "k.cl:1:39: error: use of undeclared identifier 'nowhere'"
    write("semacheck.toml", 'defines = ["N=1.5f"]')
    [tree] = api.check_file(write("k.cl", NEEDS_N)).trees
    literal = list(tree.walk(tree.functions[0]))[-1]
    assert (str(literal.type), literal.value, tree.position(literal)[1:]) == (
        "'float'",
        1.5,
        (1, 39),
    )
    with pytest.raises(api.UsageError, match="unknown GPU"):
        api.check_string("", targets=["gfx0"])

import json
import os
import random
import signal
import subprocess
import sys

import pytest

from semacheck.driver import jobs

HEADERS = {
    "a.h": "#ifndef A\n#define A\ntypedef int word;\n"
    "word twice(word x) { x == 1; return x; }\n#endif\n",
    "b.h": "#ifdef __GFX9__\n#define NARROW 1\n#endif\nenum { e = EARLY };\n",
    "c.h": "#ifdef WIDE\ntypedef long wide;\n#else\n#warning narrow\n#endif\n",
    "open.h": "struct open { int x;\n",
    "name.h": "#define SIZE sizeof(__BASE_FILE__)\ntypedef char odd[SIZE - 6];\n",
    "loop.h": '#include "loop.h"\n',
}  # fmt: skip
TOPS = [
    *[f'#include "{name}"\n' for name in ("a.h", "a.h", "a.h", "b.h", "c.h")] * 4,
    *[f'#include "{name}"\n' for name in ("open.h", "name.h", "loop.h", "absent.h")],
    "#define WIDE \\\n 1\n",
    '#ifdef NEVER\n#include "c.h"\n#endif\n',
    "#error early\n",
]
COMMENTS = ["", "", "// é\n", "\n/* two\nlines */ ", "/* /* */\n"]
BODIES = ["word w = NARROW;", "wide w = 1", "nowhere();", "int i = 1 / LATE;", ""]


@pytest.mark.parametrize("suffix", ["cl", "hip"])
@pytest.mark.parametrize("seed", range(3))
def test_shared_headers_change_no_result(write, suffix, seed):
    chance = random.Random(seed)
    for name, text in HEADERS.items():
        write(name, text)
    work = []
    for number in range(30):
        top = "".join(chance.choice(COMMENTS) + chance.choice(TOPS) for _ in range(3))
        head = "kernel" if suffix == "cl" else "__global__"
        write(f"k{number}.{suffix}", f"{top}{head} void k() {{ {chance.choice(BODIES)} }}\n")
        macros = [f"-D{name}={chance.choice(['0', '1', 'oops'])}" for name in ("EARLY", "LATE")]
        work.append(
            jobs.Job(f"k{number}.{suffix}", ("--offload-arch=gfx90a,gfx1100,gfx942", *macros))
        )
    assert dict(jobs.run_jobs(work, 3)) == dict(enumerate(map(jobs.run_job, work)))


@pytest.mark.parametrize("top", ["", '#include "empty.h"\n'])
def test_the_other_files_are_checked_when_a_worker_dies(write, semacheck, monkeypatch, top):
    def faults(unit):
        if unit.source.path == "2.cl":
            os.kill(os.getpid(), signal.SIGKILL)
        return real(unit)

    from semacheck.driver import sharing

    real, alone = sharing.report_of, jobs.run_job
    monkeypatch.setattr(sharing, "report_of", faults)
    monkeypatch.setattr(
        jobs, "run_job", lambda job: os._exit(9) if job.path == "2.cl" else alone(job)
    )
    write("empty.h", "")
    for number in range(9):
        write(f"{number}.cl", f"{top}nowhere x;\n")
    outcome = semacheck("--format=json", "--jobs=2", ".")
    files = {found["file"] for found in json.loads(outcome.out)["diagnostics"]}
    assert (outcome.status, len(files), "2.cl" in files) == (2, 8, False)
    assert "failed on '2.cl'" in outcome.err


def start(*words, **options):
    command = [sys.executable, "-m", "semacheck", *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def test_ctrl_c_ends_it_quietly(write):
    for name in ("a", "a2", "a3"):
        write(f"{name}.cl", "// RUN: %clang_cc1 %s\n")
    for name in "bc":
        write(f"{name}.cl", "// RUN: %clang_cc1 %s\n" * 5000)

    def own_session():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background job ignores it.

    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    with start("verify", ".", preexec_fn=own_session, env=unbuffered) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_a_closed_pipe_ends_it_quietly():
    with start("builtins", "--format=json") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)

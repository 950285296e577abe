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


OPEN_HEADER = """
typedef uint word;
typedef struct { char tag; word words[N]; int after; } record;
constant int table[3] = {1, 2, 3};
void take(global const word *p);
void take_four(global word (*p)[4]);
int at(global const int *p) { return p[I]; }
"""
OPEN_DECLARATIONS = [
    "#if N == 4\n#warning four\n#endif",
    "#if N > 2 && I < 1 || 3 <= I\n#warning ranges\n#endif",
    "#if 1 + I == 2\n#warning sum\n#elif -I < 0u\n#warning negated\n#endif",
    "#if I == N\n#warning equal\n#elif (I) ? 0 : 1 / I\n#endif",
    "#if defined N && N != -1 && _UNDEFINED\n#endif",
    "#undef N\n#define N 2",
    "#define I 1",
    "#define SAME N\nconstant char same$[SAME] = {1, 2, 3};",
    "struct outer$ { record r; }; typedef char size$[sizeof(struct outer$) == 24 ? 1 : -1];",
    "typedef char offset$[__builtin_offsetof(record, after) - 16];",
    "typedef char by_hand$[(long)&((private record *)0)->after == 20 ? 1 : -1];",
    "typedef int row$[N]; constant row$ rows$[2] = {{1, 2, 3}}; constant int e$ = rows$;",
    "extern constant int twice$[N]; extern constant int twice$[4];",
    "constant record first$ = {0, 1, 2, 3, 4, 5};",
    "constant int designated$[3] = {[I] = 1};",
    "struct odd$ { half h[N]; event_t e[N]; local int l[N]; int none[I]; int v[N + 1]; };",
]
OPEN_STATEMENTS = [
    "take(r->words);",
    "take_four(&r->words);",
    "r->words[3] = 0;",
    "*&r->words[4] = 0;",
    "r->words = 0;",
    "float f = r->words;",
    "__typeof__(r->words) *q = 1.0f;",
    "__typeof__(p[I]) q = 0; q.x;",
    "p[I] = p[N] / table[I];",
    "p[I];",
    "p[I] = 1 / (int)(&((global int *)0)[I]);",
    "p[I + 1] = p[I] << 1 / I;",
    "p[I].x = p[N;",
    "I[p] = 1 / (sizeof r[0] - 24);",
    "int a[N][2], b[2][N]; a[3][0] = b[0][3];",
    "int a[N], u; a[p[I]] = u; p = a;",
    "local int s[N]; s[get_local_id(0)] = r->after; if (p[I]) barrier(1);",
    "if (p[get_local_id(0)] > r[I].after) barrier(1);",
    '_Static_assert(p[I] == 0, "");',
    "p[I] = _Generic(&r->words, global word (*)[4]: 1 / 0, default: 0);",
]


def files_differing_in_macros(write, header, count):
    chance = random.Random(header)
    write("open.h", OPEN_HEADER + header)
    work = []
    for number in range(count):
        write(
            f"k{number}.cl", '#include "open.h"\nkernel void k(global record *r) { r->words[3]; }'
        )
        macros = (f"-DN={chance.choice([1, 3, 4, 10])}", f"-DI={chance.choice([0, 1, 3, 20])}")
        work.append(jobs.Job(f"k{number}.cl", ("-mcpu=gfx90a", "-Wall", *macros)))
    return work


@pytest.mark.parametrize(
    "piece",
    OPEN_DECLARATIONS
    + [f"kernel void f$(global record *r, global int *p) {{ {one} }}" for one in OPEN_STATEMENTS],
)
def test_a_macro_left_open_changes_no_result(write, piece):
    header = "".join(f"{piece.replace('$', str(number))}\n" for number in range(2))
    work = files_differing_in_macros(write, header, 8)
    assert dict(jobs.run_jobs(work, 2)) == dict(enumerate(map(jobs.run_job, work)))


def test_sizes_and_indexes_do_not_part_the_files(write, monkeypatch):
    from semacheck.driver import sharing

    def note_and_go_on(tree, unit):
        with open("pauses", "a") as log:
            log.write("x")
        return real(tree, unit)

    real = sharing._Tree._more_text
    monkeypatch.setattr(sharing._Tree, "_more_text", note_and_go_on)
    header = "#if I == 9\n#endif\nvoid f(global const record *r) { take(r[1].words); }\n"
    assert len(dict(jobs.run_jobs(files_differing_in_macros(write, header, 8), 2))) == 8
    with open("pauses") as log:
        assert log.read() == "xx"  # Before the header and after it.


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

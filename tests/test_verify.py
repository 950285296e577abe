"""`-verify` and the `verify` command."""

import pytest

RUN = "// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -verify %s\n"
FAULT = "void f(void) { missing; }"
SAID = "use of undeclared identifier 'missing'"


@pytest.mark.parametrize(
    "text",
    [
        FAULT + " // expected-error {{undeclared}}",
        "// expected-error@+1 {{undeclared}}\n" + FAULT,
        FAULT + " // #here\n// expected-error@#here 1+ {{undeclared}}",
        FAULT + " // expected-error-re {{use of {{[[:alpha:]]+}} identifier}}",
        FAULT + "\n// expected-error@*:* {{{undeclared}}} expected-warning 0+ {{x}}",
        "#if 0\n// expected-error {{skipped}}\n#endif\n// expected-no-diagnostics",
    ],
)
def test_directives_that_hold(write, semacheck, text):
    assert semacheck("-cc1", "-verify", write("t.cl", text))[::2] == (0, "")


def test_the_report_of_a_failure(write, semacheck):
    write("t.cl", FAULT + "\n// expected-warning {{other}}\n")
    assert semacheck("-cc1", "-verify", "t.cl")[::2] == (
        1,
        "error: 'expected-error' diagnostics seen but not expected: \n"
        f"  File t.cl Line 1: {SAID}\n"
        "error: 'expected-warning' diagnostics expected but not seen: \n"
        "  File t.cl Line 2: other\n"
        "2 errors generated.\n",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no expected directives found"),
        ("// expected-error", "cannot find start ('{{') of expected string"),
        ("// expected-error@#gone {{x}}", "use of undefined marker '#gone'"),
        ("// expected-error 3-1 {{x}}", "invalid range following '-'"),
    ],
)
def test_malformed_directives(write, semacheck, text, message):
    outcome = semacheck("-cc1", "-verify", write("t.cl", text))
    assert outcome.status == 1
    assert message in outcome.err


@pytest.mark.parametrize(
    ("text", "status", "word"),
    [
        (RUN + FAULT + " // expected-error {{missing}}", 0, "PASS"),
        (RUN + FAULT + " // expected-error {{other}}", 1, "FAIL"),
        (RUN + "// XFAIL: *\n" + FAULT, 0, "XFAIL"),
        (RUN + "// XFAIL: *\n// expected-no-diagnostics", 1, "XPASS"),
        (RUN + "// REQUIRES: x86-registered-target\n" + FAULT, 0, "UNSUPPORTED"),
        ("// RUN: not %clang_cc1 \\\n// RUN: %s\n" + FAULT, 0, "PASS"),
        (FAULT, 1, "UNRESOLVED"),
    ],
)
def test_statuses(write, semacheck, text, status, word):
    outcome = semacheck("verify", write("t.cl", text))
    assert (outcome.status, outcome.out.partition(":")[0]) == (status, word)


def test_no_line_reaches_a_shell(write, semacheck):
    path = write("t.cl", "// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s\n// RUN: touch made")
    shown = semacheck("verify", path).out
    assert "not run: line 1: FileCheck" in shown
    assert "not run: line 2: touch" in shown
    assert not (path.parent / "made").exists()


def test_update_rewrites_stale_directives(write, semacheck):
    path = write("t.cl", f"{RUN}{FAULT} // expected-error {{{{other}}}}\n".replace("\n", "\r\n"))
    assert semacheck("verify", "--update", path).status == 0
    wanted = f"{RUN}{FAULT} // expected-error {{{{{SAID}}}}}\n"
    assert path.read_bytes() == wanted.replace("\n", "\r\n").encode()

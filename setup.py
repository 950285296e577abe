"""Builds the package: compiled by mypyc where a C compiler works, and as plain Python otherwise.

SEMACHECK_BUILD=plain skips the compiler. SEMACHECK_BUILD=compiled makes its failure an error.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

COMPILED_PACKAGES = (
    "source diagnostics targets lex preprocess tree builtins sema parse analysis checks"
)
# These are on the way of every check, and a compiled module also loads faster.
COMPILED_MODULES = """
    spelling cli/arguments cli/check cli/inputs project/paths project/settings project/workspace
    driver/check driver/coverage driver/flags driver/hints driver/jobs driver/languages
    driver/options driver/report driver/stack driver/unit driver/warning_flags driver/frontend
    render/clang_format render/columns render/plain render/summary verify/directives
    verify/invocation verify/matching verify/patterns verify/runner verify/script cli/verify
"""
# These lean on lark, or on tools for files, and gain nothing.
INTERPRETED = {"__init__.py", "def_file.py", "rewriting.py"}


def can_compile():
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text("#include <Python.h>\n")
        command = [*compiler, "-I", sysconfig.get_path("include"), "-c", "probe.c"]
        return (
            bool(shutil.which(compiler[0])) and not subprocess.run(command, cwd=folder).returncode
        )


def extensions():
    wanted = os.environ.get("SEMACHECK_BUILD")
    is_building = not {"egg_info", "dist_info", "sdist", "editable_wheel"} & set(sys.argv)
    if not is_building or wanted == "plain" or (wanted != "compiled" and not can_compile()):
        return []
    from mypyc.build import mypycify

    paths = [p for name in COMPILED_PACKAGES.split() for p in Path("semacheck", name).rglob("*.py")]
    paths = [p for p in paths if p.name not in INTERPRETED]
    paths += [Path("semacheck", f"{name}.py") for name in COMPILED_MODULES.split()]
    modules = mypycify(
        ["--config-file=", "--ignore-missing-imports", *map(str, sorted(paths))],
        opt_level=os.environ.get("SEMACHECK_OPTIMIZE", "2"),
        debug_level="0",
        multi_file=True,
        group_name="semacheck",
    )
    for module in modules if os.name == "posix" else []:
        # Calls within the library then need no table, and the compiler may inline them.
        module.extra_compile_args = [*module.extra_compile_args, "-fvisibility=hidden"]
        module.extra_compile_args += ["-fno-plt"] * (sys.platform == "linux")
    return modules


class BuildWithData(build_py):
    """Adds the grammars, and the builtin tables in the form that loads without lark."""

    def run(self):
        super().run()
        if not self.editable_mode:
            shutil.copytree(
                "grammar", Path(self.build_lib, "semacheck/grammar"), dirs_exist_ok=True
            )
            script = "from semacheck.builtins.table import *; [*map(shipped_rows, SHIPPED_TABLES)]"
            subprocess.run([sys.executable, "-B", "-c", script], cwd=self.build_lib, check=True)


class BuildOnAllCores(build_ext):
    """setuptools compiles the files of one extension in turn, and ours has over a hundred."""

    def build_extensions(self):
        compile_in_turn = self.compiler.compile

        def compile_together(sources, **options):
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                objects = pool.map(lambda source: compile_in_turn([source], **options), sources)
                return [path for paths in objects for path in paths]

        self.compiler.compile = compile_together
        super().build_extensions()


setup(ext_modules=extensions(), cmdclass={"build_py": BuildWithData, "build_ext": BuildOnAllCores})

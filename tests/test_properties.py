"""Seeded properties. Those that need clang or a second build run where one is named."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pycparser import c_ast, c_parser

import semacheck
from semacheck.lex.tokens import SPELLINGS
from semacheck.tree import expressions as x

ROOT = Path(__file__).parents[1]
KERNELS = sorted(path for path in (ROOT / "tests").rglob("*") if path.suffix in (".cl", ".hip"))
OPERATORS = ["+", "-", "*", "&", "|", "^", "<", ">", "<=", "==", "!=", "&&", "||"]
TYPES = ["char", "unsigned char", "short", "int", "unsigned", "long", "unsigned long"]


def expression(chance, leaves, depth):
    def part():
        return expression(chance, leaves, depth - 1)

    shape = chance.randrange(8) if depth else None
    if shape is None:
        return chance.choice(leaves)
    if shape < 3:
        return f"{part()} {chance.choice(OPERATORS)} {part()}"
    if shape == 3:
        return f"(({part()}) {chance.choice(['/', '%', '<<', '>>'])} {chance.randrange(1, 31)})"
    if shape == 4:
        return f"{part()} ? {part()} : {part()}"
    if shape == 5:
        return f"{chance.choice('-~!')} {part()}"
    return f"({chance.choice(TYPES)}) {part()}" if shape == 6 else f"({part()})"


def ours(node):
    node = x.bare(node)
    parts = [ours(child) for child in node.children()]
    if isinstance(node, (x.Binary, x.Unary)):
        return [SPELLINGS[node.operator], *parts]
    if parts:
        return ["cast" if isinstance(node, x.Cast) else "?", *parts]
    return node.decl.name if isinstance(node, x.Reference) else str(node.value)


def theirs(node):
    if isinstance(node, c_ast.Cast):
        return ["cast", theirs(node.expr)]
    parts = [theirs(child) for _, child in node.children()]
    return (
        [getattr(node, "op", "?"), *parts] if parts else getattr(node, "name", None) or node.value
    )


@pytest.mark.parametrize("seed", range(5))
def test_pycparser_parses_plain_c_alike(seed):
    chance = random.Random(seed)
    body = "".join(f"{expression(chance, 'abc7', 4)};\n" for _ in range(60))
    text = f"void f(int a, long b, char c) {{\n{body}}}"
    result = semacheck.check_string(text, flags=["-Wno-everything"])
    assert result.ok
    wanted = c_parser.CParser().parse(text).ext[0].body.block_items
    assert [*map(ours, result.trees[0].functions[0].body.statements)] == [*map(theirs, wanted)]


@pytest.mark.skipif("CLANG" not in os.environ, reason="$CLANG names no compiler")
@pytest.mark.parametrize("seed", range(5))
def test_constant_folding_matches_clang(seed):
    chance = random.Random(seed)
    leaves = [
        "0",
        "1",
        "7",
        "255",
        "'a'",
        "40000",
        "2147483647",
        "0x80000000",
        "3u",
        "5000000000",
        "1ul",
    ]
    lines = [f"constant long c{n} = {expression(chance, leaves, 4)};" for n in range(200)]
    command = [
        os.environ["CLANG"],
        "-cc1",
        "-triple",
        "amdgcn",
        "-x",
        "cl",
        "-Wno-everything",
        "-emit-llvm",
        "-o",
        "-",
    ]
    code = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True).stdout
    variables = (
        semacheck.check_string("\n".join(lines), flags=["-Wno-everything"]).trees[0].variables
    )
    folded = {variable.name: str(variable.initializer.value) for variable in variables}
    assert folded == dict(re.findall(r"@(c\d+) = .* i64 (-?\d+)", code))


def damaged(chance):
    """A kernel that is cut off somewhere, or has lost a piece."""
    path = chance.choice(KERNELS)
    data = path.read_bytes()
    cut = chance.randrange(len(data))
    return path.suffix, data[:cut] + data[cut + chance.choice([1, 5, 40, len(data)]) :]


@pytest.mark.parametrize("seed", range(10))
def test_damaged_kernels_are_diagnosed(write, semacheck, seed):
    chance = random.Random(seed)
    for _ in range(15):
        suffix, data = damaged(chance)
        assert semacheck("-Wall", "-cl-std=CL2.0", write(f"k{suffix}", data)).status in (0, 1)


@pytest.mark.parametrize("path", sorted((ROOT / "tests/crashes").iterdir()), ids=lambda p: p.name)
def test_what_fuzzing_found(semacheck, path):
    flags = (
        ["-cl-std=CL2.0"]
        if path.suffix == ".cl"
        else ["-std=c++20", "-include", "hip/hip_runtime.h"]
    )
    assert semacheck("-Wall", "--offload-arch=gfx908,gfx1100", *flags, path).status in (0, 1)


@pytest.mark.skipif("OTHER_BUILD" not in os.environ, reason="$OTHER_BUILD names no command")
def test_compiled_and_plain_builds_agree(write):
    chance = random.Random(0)
    for number, (suffix, data) in enumerate(damaged(chance) for _ in range(200)):
        write(f"{number}{suffix}", data)
    builds = [[sys.executable, "-m", "semacheck"], [os.environ["OTHER_BUILD"]]]
    versions = {subprocess.check_output([*build, "--version"]) for build in builds}
    flags = ["-Wall", "-cl-std=CL2.0", "--format=json", ".", ROOT / "tests"]
    outputs = [subprocess.run([*build, *flags], capture_output=True).stdout for build in builds]
    # Each build has its own copy of the headers that we ship.
    first, second = [re.sub(rb'[^"]*/semacheck/builtins/', b"", output) for output in outputs]
    assert len(versions) == 2
    assert json.loads(first) == json.loads(second)

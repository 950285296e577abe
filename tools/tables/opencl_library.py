"""OpenCL's function library and standard macros, as clang offers them for AMD GPUs.

Clang is asked for the overloads of every name, in each language version and with each extension's
macro undefined in turn. What disappears with a macro needs that extension.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from pycparser import c_ast, c_parser

from tools.tables import clang
from tools.tables.language import extension_names

Overload = tuple[str, str]  # A name, and its type as clang prints it.

_QUALIFIER = r"__(?:global|local|constant|private|generic|read_only|write_only|read_write)"
_VECTOR = (
    r"(\w+) ((?:const |volatile |__[a-z]+ )*)(\* ?)?__attribute__\(\(ext_vector_type\((\d+)\)\)\)"
)
_ALL_EXTENSIONS = "-cl-ext=+all"


def _referenced(node: Any) -> Iterator[Overload]:
    for found in [*node.get("lookups", []), *filter(None, [node.get("referencedDecl")])]:
        if found["kind"] == "FunctionDecl":
            yield found["name"], found["type"]["qualType"]
    for child in node.get("inner", []):
        yield from _referenced(child)


def _prelude(switches: list[str], without: str) -> str:
    return "".join(f"#undef {m}\n" + ("" if m == without else f"#define {m}\n") for m in switches)


def _overloads(names: list[str], switches: list[str], case: tuple[int, str]) -> list[Overload]:
    version, without = case
    calls = "".join(f"{name}({'0,' * 19}0);\n" for name in names)
    source = f"{_prelude(switches, without)}void probe(void) {{\n{calls}}}"
    flags = [clang.standard(version), _ALL_EXTENSIONS, *clang.LIBRARY, "-fno-spell-checking"]
    dump = clang.cc1(source, *flags, "-ast-dump=json", "-ast-dump-filter=probe").stdout
    return list(_referenced(json.loads(dump)))


def _spell(node: Any) -> str:
    if isinstance(node, c_ast.EllipsisParam):
        return "..."
    if isinstance(node, c_ast.PtrDecl):
        return f"{_spell(node.type)}*"
    if isinstance(node, c_ast.TypeDecl):
        return " ".join([*node.quals, *node.type.names]).replace("$", " ")
    return _spell(node.type)


def _signatures(types: set[str]) -> dict[str, list[str]]:
    """Each function type as its result and parameters, in the words that OpenCL C has for them."""
    prototypes = {}
    for printed in sorted(types):
        text = re.sub(r"unsigned (\w+)", r"u\1", printed.replace("enum ", ""))
        text = re.sub(r"^(\w+)( \(.*\))( __attribute__.*)$", r"\1\3\2", text)
        text = re.sub(_VECTOR, lambda m: f"{m[2].lstrip()}{m[1]}{m[4]} {m[3] or ''}", text)
        text = re.sub(r"_Atomic\((?:__)?(\w+)\)", r"atomic_\1", text)
        # C has no such qualifiers, so each becomes part of a typedef's name.
        text = re.sub(f"({_QUALIFIER}) (?=\\w)", r"\1$", re.sub(r"\*__private", "*", text))
        prototypes[printed] = text.replace("(", " f(", 1) + ";"
    source = "\n".join(prototypes.values())
    keywords = {"f", "const", "volatile", "void", "char", "short", "int", "long", "float", "double"}
    typedefs = "".join(f"typedef int {w};" for w in set(re.findall(r"[\w$]+", source)) - keywords)
    declarations = c_parser.CParser().parse(typedefs + source).ext[-len(prototypes) :]
    signatures = {}
    for printed, declaration in zip(prototypes, declarations, strict=True):
        function = declaration.type
        parameters = [_spell(p) for p in function.args.params] if function.args else []
        signatures[printed] = [_spell(function.type), *(p for p in parameters if p != "void")]
    return signatures


def _purity(
    overloads: list[Overload], signatures: dict[str, list[str]], switches: list[str], version: int
) -> dict[Overload, str]:
    """`const` or `pure`, for the overloads whose result clang warns of discarding."""
    lines = []
    for number, (name, printed) in enumerate(overloads):
        types = signatures[printed][1:]
        parameters = ", ".join(f"{t} a{i}" for i, t in enumerate(types)) or "void"
        parameters = re.sub(r"__(size_t|ptrdiff_t)", r"\1", parameters)
        call = f"{name}({', '.join(f'a{i}' for i in range(len(types)))})"
        lines.append(f"void probe{number}({parameters}) {{ {call}; }}")
    prelude = _prelude(switches, "") + "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    flags = [clang.standard(version), _ALL_EXTENSIONS, *clang.LIBRARY]
    found = clang.messages_by_line(prelude + "\n".join(lines), *flags)
    return {
        overload: match[1]
        for line, overload in enumerate(overloads, prelude.count("\n") + 1)
        if (match := re.search(r"with (const|pure) attribute", " ".join(found.get(line, []))))
    }


def _rebuild_functions() -> None:
    declarations = (clang.resources() / "include/opencl-c.h").read_text()
    candidates = sorted(set(re.findall(r"\b([a-z]\w+)\s*\(", declarations)) - {"defined", "if"})
    tested = re.findall(r"^#\s*if.*", declarations, re.MULTILINE)
    switches = sorted(
        {*extension_names(), *re.findall(r"\b(?:cl_|__opencl_)\w+", " ".join(tested))}
    )
    ask = partial(_overloads, candidates, switches)
    by_version = {v: o for (v, _), o in clang.each([(v, "") for v in clang.VERSIONS], ask).items()}
    versions: dict[Overload, list[int]] = defaultdict(list)
    for version in reversed(clang.VERSIONS):
        for overload in dict.fromkeys(by_version[version]):
            versions[overload].append(version)
    newest = sorted({listed[0] for listed in versions.values()})
    needs: dict[Overload, list[str]] = defaultdict(list)
    for (version, switch), left in clang.each(
        [(v, s) for v in newest for s in switches], ask
    ).items():
        for overload in set(by_version[version]) - set(left):
            if versions[overload][0] == version:
                needs[overload].append(switch)
    signatures = _signatures({printed for _, printed in versions})
    purity: dict[Overload, str] = {}
    for version in newest:
        purity |= _purity(
            [o for o in versions if versions[o][0] == version], signatures, switches, version
        )

    conditions: dict[str, int] = {}
    by_name: dict[str, list[str]] = defaultdict(list)
    for overload, listed in versions.items():
        name, printed = overload
        if "..." in printed or "(^" in printed:
            continue  # printf is declared by the base header.
        condition = " ".join(
            [str(listed[-1]), str(listed[0]), purity.get(overload, "-"), *needs[overload]]
        )
        number = conditions.setdefault(condition, len(conditions))
        by_name[name].append(",".join([str(number), *signatures[printed]]))
    families: dict[str, list[str]] = defaultdict(list)
    for name, overloads in by_name.items():
        families[";".join(overloads)].append(name)
    clang.write(
        "builtins/data/opencl_functions.txt",
        "#",
        "The first row lists conditions: first and last version, purity, and the macros needed.\n"
        "Each other row has names, a tab, and their overloads: condition, result, parameters.",
        [";".join(conditions), *(f"{' '.join(n)}\t{o}" for o, n in families.items())],
    )


def _rebuild_macros() -> None:
    def added(case: tuple[int, str]) -> dict[str, str]:
        flags = [clang.standard(case[0]), _ALL_EXTENSIONS, f"-U{case[1] or 'nothing'}"]
        plain = clang.macros(*flags)
        return {n: m for n, m in clang.macros(*flags, *clang.LIBRARY).items() if n not in plain}

    cases = [*((v, "") for v in clang.VERSIONS), *((300, e) for e in extension_names())]
    found = clang.each(cases, added)
    groups: dict[str, list[str]] = defaultdict(list)
    for name, definition in found[300, ""].items():
        if name.startswith(("_OPENCL", "__opencl_")):
            continue  # Include guards, and the switches that the base header sets itself.
        since = next(v for v in clang.VERSIONS if name in found[v, ""])
        tests = [f"defined({e})" for (_, e), left in found.items() if e and name not in left]
        tests += [f"__OPENCL_C_VERSION__ >= {since}"] if since > 100 else []
        groups[" && ".join(tests) or "1"].append(f"#define {definition}")
    clang.write(
        "builtins/data/opencl_macros.h",
        "//",
        "The macros of the OpenCL C standard and its extensions.",
        [line for test in sorted(groups) for line in (f"#if {test}", *groups[test], "#endif")],
    )


def rebuild() -> None:
    _rebuild_macros()
    _rebuild_functions()

"""The builtin tables.

Names, signatures and features are read from clang's installed tables. What clang demands of each
operand is not written there, so every integer operand is tried with a variable and with a series
of constants, and clang's complaints become rows.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from semacheck.builtins.def_file import parse_signature
from semacheck.builtins.rows import TypeCode
from tools.tables import clang

_TARGET_ROW = re.compile(
    r'^(?:TARGET_)?BUILTIN\((__builtin_amdgcn_\w+),\s*"([^"]*)",\s*"([^"]*)"(?:,\s*"([^"]*)")?',
    re.M,
)
_GENERIC_ROW = re.compile(
    r"StrOffsets\{\d+ /\* (\w+) \*/, \d+(?: /\* (\S*) \*/)?, \d+(?: /\* (\S*) \*/)?, .*, (\w+)\},"
)
_LANGUAGES = {
    "ALL_LANGUAGES": "",
    "ALL_GNU_LANGUAGES": "",
    "C_LANG": "",
    "ALL_OCL_LANGUAGES": "",
    "OCL_PIPE": "pipes",
    "OCL_DSE": "device-enqueue",
    "OCL_GAS": "generic-address-space",
}
_NO_RETURN = {
    "__builtin_amdgcn_global_atomic_fadd_f32": "atomic-fadd-no-rtn-insts",
    "__builtin_amdgcn_global_atomic_fadd_v2f16": "atomic-fadd-no-rtn-insts",
}
# Builtins whose signature doesn't say it all, and the rule in sema/ that does.
_RULES = {
    r"__builtin_amdgcn_update_dpp": "lane-data:2",
    r"__builtin_amdgcn_mov_dpp8?": "lane-data:1",
    r"__builtin_amdgcn_cooperative_atomic_.*": "global-or-generic-pointer",
    r"__builtin_amdgcn_(wmma_i32_16x16x64|swmmac_i32_16x16x128)_iu8": "optional-flag",
    r"__(c11|opencl|hip|scoped)?_?atomic_(?!.*(fence|lock_free|test_and_set|clear)).*": "atomic",
    r"__sync_(?!synchronize).*[a-z]": "sync",
    r"__builtin_is(nan|inf|inf_sign|finite|normal|subnormal|zero|signaling)": "classify:1:0",
    r"__builtin_signbit[fl]?": "classify:1:0",
    r"__builtin_isfpclass": "classify:2:0",
    r"__builtin_fpclassify": "classify:6:5",
    r"__builtin_is(greater|greaterequal|less|lessequal|lessgreater|unordered)": "compare",
    r"__builtin_elementwise_abs": "elementwise:1:signed",
    r"__builtin_elementwise_(bitreverse|popcount)": "elementwise:1:integer",
    r"__builtin_elementwise_(add|sub)_sat": "elementwise:2:integer",
    r"__builtin_elementwise_fsh[lr]": "elementwise:3:integer",
    r"__builtin_elementwise_(max|min)": "elementwise:2:any",
    r"__builtin_elementwise_(max|min)(num|imum|imumnum)": "elementwise:2:float",
    r"__builtin_elementwise_(pow|fmod|atan2|copysign)": "elementwise:2:float",
    r"__builtin_elementwise_fma": "elementwise:3:float",
    r"__builtin_elementwise_(?!c[lt]zg|ldexp).*": "elementwise:1:float",
    r"__builtin_reduce_(add|mul|and|or|xor)": "reduce:integer",
    r"__builtin_reduce_(max|min)": "reduce:any",
    r"__builtin_reduce_(maximum|minimum)": "reduce:float",
    r"__builtin_(add|sub|mul)_overflow": "overflow",
    r"__builtin_(clz|ctz)g": "count-bits:2",
    r"__builtin_popcountg": "count-bits:1",
    r"__builtin_shufflevector": "shuffle",
    r"__builtin_nontemporal_load": "nontemporal:1",
    r"__builtin_nontemporal_store": "nontemporal:2",
    r"__builtin_constant_p": "is-constant",
    r"__builtin_(nondeterministic_value|align_(up|down)|annotation|assume_aligned)": "first-type",
    r"__builtin_complex": "complex",
    r"(read|write)_pipe": "pipe-transfer",
    r"\w*reserve_(read|write)_pipe": "pipe-reserve",
    r"\w*commit_(read|write)_pipe": "pipe-commit",
    r"get_pipe_(num|max)_packets": "pipe-query",
    r"enqueue_kernel": "enqueue",
    r"get_kernel_\w+_for_ndrange": "block-query:2",
    r"get_kernel_\w+": "block-query:1",
    r"to_(global|local|private)": "to-address-space",
}  # fmt: skip
_SCALARS = {
    "b": "bool", "c": "char", "s": "short", "i": "int", "h": "half", "x": "_Float16", "y": "__bf16",
    "f": "float", "d": "double", "z": "unsigned long", "v": "void",
    "Qb": "__amdgpu_buffer_rsrc_t", "Qt": "__amdgpu_texture_t",
}  # fmt: skip
_SPACES = {-1: "", 0: "__generic", 1: "__global", 3: "__local", 4: "__constant", 5: "__private"}
_PROBES = (*range(-1, 18), 255, 256, 70000, 2**31 - 1)
_ORDERS = ("relaxed", "consume", "acquire", "release", "acq_rel", "seq_cst")


def c_type(code: TypeCode) -> str:
    scalar = "long" if set(code.prefixes) & set("LW") else _SCALARS[code.base]
    text = f"unsigned {scalar}" if "U" in code.prefixes else scalar
    if code.lanes:
        text = f"__typeof__({text} __attribute__((ext_vector_type({code.lanes}))))"
    for mark, space in code.suffixes:
        text = f"{_SPACES[space]} {text} *" if mark == "*" else text
    return text


class _Probe:
    """Calls of one builtin, each on its own line, that differ from a right call in one operand."""

    def __init__(self, name: str, signature: str) -> None:
        self.name = name
        self.operands = parse_signature(signature)[0][1:]
        self.strings = [
            i
            for i, o in enumerate(self.operands)
            if o.base == "c" and ("C", -1) in o.suffixes and ("*", -1) in o.suffixes
        ]
        self.integers = [
            i
            for i, o in enumerate(self.operands)
            if o.base in "bcsi" and not (o.lanes or o.suffixes)
        ]

    def complaints(self, features: list[str]) -> dict[tuple[int, object], list[str]]:
        right = [f"a{i}" for i in range(len(self.operands))]
        for index in self.integers:
            right[index] = "4" if "_lds" in self.name else "5"
        for index in self.strings:
            right[index] = '"agent"'
        trials = [(i, v) for i in self.integers for v in (f"a{i}", *_PROBES)]
        trials += [(i, f"a{i}") for i in self.strings]
        parameters = ", ".join(f"{c_type(o)} a{i}" for i, o in enumerate(self.operands))
        calls = [
            f"(void){self.name}({', '.join([*right[:i], str(v), *right[i + 1 :]])});"
            for i, v in trials
        ]
        source = "\n".join([
            "#pragma OPENCL EXTENSION cl_khr_fp16 : enable",
            f"void probe({parameters}) {{",
            *calls,
            "}",
        ])  # fmt: skip
        flags = [flag for feature in features for flag in ("-target-feature", f"+{feature}")]
        found = clang.messages_by_line(source, "-cl-std=CL2.0", *flags)
        return {trial: found.get(line, []) for line, trial in enumerate(trials, 3)}

    def rows(self, features: str) -> Iterator[str]:
        if not self.integers:
            return
        needed = [f for f in features.split(",") if f]
        said = self.complaints(needed)

        def accepted(results: dict[tuple[int, object], list[str]], index: int) -> list[int]:
            return [v for v in _PROBES if not any("invalid" in m for m in results[index, v])]

        for index in self.integers:
            texts = " ".join(m for (i, _), found in said.items() if i == index for m in found)
            if "memory order" in texts:
                orders = ",".join(_ORDERS[v] for v in accepted(said, index))
                yield f'MEMORY_ORDER({self.name}, {index}, "{orders}")'
            elif "invalid size value" in texts:
                for extra in ([], ["gfx950-insts"]):
                    sizes = ",".join(map(str, accepted(self.complaints(needed + extra), index)))
                    yield f'SIZES({self.name}, {index}, "{sizes}", "{"".join(extra)}")'
            elif limits := re.search(r"valid range \[(-?\d+), (\d+)\]", texts):
                yield f"RANGE({self.name}, {index}, {limits[1]}, {limits[2]})"
            elif "constant integer" in texts and not self.operands[index].is_constant:
                yield f"CONSTANT({self.name}, {index})"
        for index in self.strings:
            yield f"SCOPE({self.name}, {index})"
        if needed and "needs target" in str(self.complaints([])):
            yield f'RULE({self.name}, "early-feature-check")'


def _rule_rows(name: str) -> list[str]:
    rules = [rule for pattern, rule in _RULES.items() if re.fullmatch(pattern, name)]
    return [f'RULE({name}, "{rule}")' for rule in rules[:1]]


def _amdgpu_rows(row: tuple[str, str, str, str]) -> list[str]:
    name, signature, attributes, features = row
    rows = [f'BUILTIN({name}, "{signature}", "{attributes}")']
    if features:
        rows = [f'TARGET_{rows[0][:-1]}, "{features}")']
    if name in _NO_RETURN:
        rows.append(f'NO_RETURN({name}, "{_NO_RETURN[name]}")')
    return [*rows, *_Probe(name, signature).rows(features), *_rule_rows(name)]


def _generic_rows() -> Iterator[str]:
    for name, signature, attributes, language in sorted(
        _GENERIC_ROW.findall(clang.header("Builtins.inc"))
    ):
        is_library_function = "f" in attributes.split(":")[0] and not name.startswith("__builtin")
        if language not in _LANGUAGES or is_library_function or not signature:
            continue
        row = f'BUILTIN({name}, "{signature}", "{attributes}")'
        yield f'LANG{row[:-1]}, "{_LANGUAGES[language]}")' if _LANGUAGES[language] else row
        yield from _rule_rows(name)


def rebuild() -> None:
    table = sorted(_TARGET_ROW.findall(clang.header("BuiltinsAMDGPU.def")))
    rows = [row for rows in clang.each(table, _amdgpu_rows).values() for row in rows]
    legend = "docs/builtins.md describes the rows."
    clang.write("builtins/data/amdgpu.def", "//", f"The AMDGPU builtins. {legend}", rows)
    clang.write(
        "builtins/data/generic.def", "//", f"Every target's builtins. {legend}", _generic_rows()
    )

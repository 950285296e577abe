from __future__ import annotations

import re
from typing import Final

from semacheck.analysis.control_flow import evaluated_parts
from semacheck.checks.rule import Rule, Subject, add_note
from semacheck.diagnostics.message import WARNING
from semacheck.lex import tokens as t
from semacheck.preprocess.preprocessor import Conditional
from semacheck.source.locations import INDEX_MASK
from semacheck.spelling import nearest
from semacheck.targets.gpus import Target, all_gpus, target_macro_names
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, Variable
from semacheck.tree.expressions import Node

_CHIP: Final = r"__gfx(\d{1,2})(\d)([0-9a-f])__"
_ARCHITECTURE: Final = r"\b__(?:gfx\w+|GFX\w+|CUDA_ARCH\w*)\b"
_DEVICE_ONLY: Final = ("__gfx", "__GFX", "__HIP_DEVICE_COMPILE__", "__AMDGCN", "__AMDGPU__")
_DIRECTIVES: Final = r"(?m)(?:\A|^[ \t]*#[ \t]*)(?:el)?if\w*(.*)"
_MESSAGES: Final = ("printf", "__assert_fail")
_TRAPS: Final = ("abort", "__trap", "__builtin_debugtrap", "__builtin_amdgcn_endpgm")
# What a statement does.
_NOTHING: Final = 0
_TRAP: Final = 1
_WORK: Final = 2


def _version(name: str) -> tuple[int, ...]:
    found = re.fullmatch(_CHIP, name)
    return () if found is None else (int(found[1]), int(found[2]), int(found[3], 16))


def _is_newer_chip(name: str) -> bool:
    """It comes after all that are known of its generation, or of its series."""
    version, known = _version(name), [_version(f"__{gpu.name}__") for gpu in all_gpus()]
    if not version or not 9 <= version[0] < 20:
        return False
    series = [one for one in known if one[:2] == version[:2]]
    generation = [one for one in known if one[:1] == version[:1]]
    is_in_gap = version[0] >= 11 and not series
    return is_in_gap or all([one < version for one in series or generation])


def _meant(name: str) -> str:
    """The architecture macro that `name` is a misspelling of."""
    if name in target_macro_names() or _is_newer_chip(name):
        return ""
    known = sorted([one for one in target_macro_names() if one[2:5].lower() == "gfx"])
    core = name.strip("_").lower()
    same = [one for one in known if one.strip("_").lower() == core]
    if same or re.fullmatch(r"gfx[1-9]\d|gfx\d+x+", core):  # The latter may be a project's own.
        return same[0] if same else ""
    is_like_one = re.fullmatch(r"(?:gfx|gxf|fgx|gf|gx|fx)_?\d\w{1,4}", core) is not None
    return "".join(nearest(f"__{core}__", known, 2)[:1]) if is_like_one else ""


def _misspelt_macros(subject: Subject) -> None:
    for test in subject.pp.undefined_tests:
        for token in test.undefined:
            name = token.text
            meant = _meant(name) if "x" in name[:6].lower() or "gf" in name[:5].lower() else ""
            definition = re.compile(rf"#\s*define\s+{re.escape(name)}\b") if meant else None
            if definition and not any([definition.search(f.text) for f in subject.sources.files]):
                text = f"no GPU defines '{name}'; did you mean '{meant}'?"
                subject.report(RULE, token.loc, text).replace(token.loc, token.loc, meant)


class _Effects:
    """Tells whether a kernel does any work, and remembers the functions that it looked into."""

    def __init__(self, subject: Subject) -> None:
        self._flows = subject.flows
        self.functions: list[Function] = []

    def of_function(self, function: Function) -> int:
        if function in self.functions or len(self.functions) > 8 or function.body is None:
            return _WORK
        self.functions.append(function)
        return self._of(function.body)

    def _of(self, node: Node | None) -> int:
        while isinstance(node, st.If) and node.test.value is not None:
            node = node.then if node.test.value else node.otherwise
        if isinstance(node, st.Compound):
            for inner in node.statements:
                effect = self._of(inner)
                if effect != _NOTHING or isinstance(inner, st.Return):
                    return effect
            return _NOTHING
        effect = _NOTHING
        for part in [] if node is None else evaluated_parts(node):
            effect = max(effect, self._of_part(part))
            if effect == _WORK:
                break
        return effect

    def _of_part(self, part: Node) -> int:
        if isinstance(part, x.Binary) and part.operator >= t.EQUAL:
            return _of_store(part.left)
        if isinstance(part, x.Unary) and part.operator in (t.PLUS_PLUS, t.MINUS_MINUS):
            return _of_store(part.operand)
        if isinstance(part, st.Asm):
            return _TRAP if part.text.strip().startswith("s_trap") else _WORK
        if not isinstance(part, x.Call):
            return _WORK if isinstance(part, x.StatementExpr) else _NOTHING
        function = part.function
        if function is None:
            return _WORK
        if function.never_returns or function.name in _TRAPS:
            return _TRAP
        if (definition := self._flows.understood(function)) is not None:
            return self.of_function(definition)
        takes_memory = any([one.type.kind >= ty.POINTER for one in part.arguments])
        is_known = function.is_library or function.is_builtin
        is_harmless = is_known and not takes_memory and part.type.kind != ty.NOTHING
        return _NOTHING if is_harmless or function.name in _MESSAGES else _WORK


def _of_store(target: x.Expr) -> int:
    variable = x.named_decl(target)
    is_own = isinstance(variable, Variable) and variable.is_automatic
    return _NOTHING if is_own and variable and variable.type.kind != ty.REFERENCE else _WORK


class _Guards:
    """The conditionals that depend on the architecture, and the macros that they define."""

    def __init__(self, subject: Subject) -> None:
        self._sources = subject.sources
        self.macros: dict[str, Conditional] = {}
        self.conditionals: list[Conditional] = []
        for conditional in [one for one in subject.pp.conditionals if one.skipped and one.end]:
            text = self._text(conditional.loc, conditional.end)
            tests = " ".join(re.findall(_DIRECTIVES, text))
            if re.search(_ARCHITECTURE, tests) or self.macros.keys() & re.findall(r"\w+", tests):
                self.conditionals.append(conditional)
                names = re.findall(r"#\s*define\s+(\w+)|\bconst\w*\s+\w+\s+(\w+)\s*=", text)
                self.macros |= {macro or constant: conditional for macro, constant in names}

    def _text(self, begin: int, end: int) -> str:
        return self._sources.file_of(begin).text[begin & INDEX_MASK : end & INDEX_MASK]

    def that_shapes(self, function: Function) -> Conditional | None:
        body = function.body
        if body is None or body.begin < 0 or body.end < 0:
            return None
        for conditional in self.conditionals:
            if body.begin < conditional.loc < body.end:
                return conditional
            if conditional.loc < body.begin < conditional.end:
                skipped = "".join([self._text(*span) for span in conditional.skipped])
                if re.search(rf"\b{re.escape(function.name)}\s*\(", skipped):
                    return conditional
        text = re.sub(r"//.*|\(void\)\s*\w+", "", self._text(body.begin, body.end))
        named = [word for word in re.findall(r"\w+", text) if word in self.macros]
        return self.macros[named[0]] if named else None


def _hollow_kernels(subject: Subject) -> None:
    guards: _Guards | None = None
    for kernel in [one for one in subject.flows.functions if one.is_kernel]:
        effects = _Effects(subject)
        effect = effects.of_function(kernel)
        if effect == _WORK or not _has_words(subject, kernel):
            continue
        guards = guards or _Guards(subject)
        for guard in [g for one in effects.functions if (g := guards.that_shapes(one))][:1]:
            what = "only traps" if effect == _TRAP else "is empty"
            text = f"kernel {kernel} {what} on this GPU, because of an architecture guard"
            warning = subject.report(RULE, kernel.loc, text)
            warning.functions.append(kernel)
            add_note(warning, guard.loc, "the guard is here")
            warning.help = (
                "Add the GPU to the guard, or give the kernel a fallback. "
                "'__CUDA_ARCH__' is never defined for AMD GPUs."
            )


def _has_words(subject: Subject, kernel: Function) -> bool:
    """A kernel that is plainly `{}`, under no conditional with another branch, is meant so."""
    body = kernel.body
    if body is None or body.begin < 0 or body.end < 0:
        return False
    text = subject.sources.file_of(body.begin).text
    is_blank = not text[(body.begin & INDEX_MASK) + 1 : body.end & INDEX_MASK].strip()
    return not is_blank or any([mark in text for mark in ("__gfx", "__GFX", "__CUDA_ARCH")])


def _host_launches(subject: Subject) -> None:
    launches, sources = subject.s.cxx.launches, subject.sources
    texts = [file.text for file in sources.files if launches and not file.is_system]
    if not any([name in text for text in texts for name in _DEVICE_ONLY]):
        return
    made = {one.shown_name for one in subject.s.functions if one.is_kernel}
    seen_by_host = subject.host_launches()
    for loc, kernel in launches:
        wanted = seen_by_host.get(sources.position(loc), set())
        for missing in sorted(wanted - made - {one.shown_name for _, one in launches})[:1]:
            text = f"the host launches '{missing}', but this GPU gets '{kernel.shown_name}'"
            subject.report(RULE, loc, text).help = (
                "The template arguments depend on a macro that only the device pass defines, so "
                "the launch fails at run time. Choose them inside the kernel, or from the "
                "device's properties on the host."
            )


def _check(subject: Subject, target: Target) -> None:
    _misspelt_macros(subject)
    _hollow_kernels(subject)
    _host_launches(subject)


RULE: Final[Rule] = Rule(
    "arch-guard",
    WARNING,
    _check,
    explanation="""
An architecture guard that doesn't do what it was written for.

The lint finds a misspelt architecture macro, a kernel that a guard leaves empty or trapping on a
checked GPU, and a macro of the device pass that picks the template arguments of a launch, which the
host pass then picks differently. A chip that is newer than the checker's table is no misspelling.
""",
    bad="""
#include <hip/hip_runtime.h>
__global__ void halve(float *v) {
#if __CUDA_ARCH__ >= 700
  v[threadIdx.x] *= 0.5f;
#endif
}
""",
    good="""
#include <hip/hip_runtime.h>
__global__ void halve(float *v) {
#if __CUDA_ARCH__ >= 700 || defined(__HIP_PLATFORM_AMD__)
  v[threadIdx.x] *= 0.5f;
#endif
}
""",
)

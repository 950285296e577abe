"""Reads the flags of clang's driver, or those of `clang -cc1`.

The flags here change what is diagnosed. Any other that clang knows only shapes generated code, and
is passed over with the help of a table that says how many words each takes.
"""

from __future__ import annotations

from typing import Final

from semacheck.driver.options import Options
from semacheck.errors import UnsupportedError, UsageError
from semacheck.spelling import nearest
from semacheck.targets.data_files import data_rows
from semacheck.targets.language import CXX_VERSIONS, RELOCATABLE_MACRO, VERSIONS

# A value follows these in the next word, or after `=`, or for the short ones at once.
_WITH_VALUE: Final = frozenset([
    "-I", "-D", "-U", "-x", "-include", "-isystem", "-iquote", "-idirafter", "-internal-isystem",
    "-triple", "-target", "--target", "-target-cpu", "-mcpu", "--offload-arch", "--cuda-gpu-arch",
    "--amdgpu-target", "-target-feature", "-cl-std", "-std", "--std", "-cl-ext", "--builtins",
    "-ferror-limit", "-fmacro-backtrace-limit", "-fgnuc-version", "--no-offload-arch",
    "--find-headers",
])  # fmt: skip
_JOINED: Final = ("-I", "-D", "-U", "-x", "-isystem", "-iquote", "-idirafter")
_FEATURE_FLAGS: Final = {
    "-mwavefrontsize64": "+wavefrontsize64",
    "-mno-wavefrontsize64": "-wavefrontsize64",
    "-mcumode": "+cumode",
    "-mno-cumode": "-cumode",
    "-munsafe-fp-atomics": "+unsafe-fp-atomics",
}
_MACRO_FLAGS: Final = {
    "-fgpu-rdc": f"#define {RELOCATABLE_MACRO} 1",
    "-fcuda-rdc": f"#define {RELOCATABLE_MACRO} 1",
    "-fno-exceptions": "#undef __EXCEPTIONS",
    "-fno-cxx-exceptions": "#undef __EXCEPTIONS",
    "-fno-rtti": "#undef __GXX_RTTI",
}
_CODE_ACTIONS: Final = (
    "-emit-llvm",
    "-emit-llvm-only",
    "-emit-llvm-bc",
    "-emit-obj",
    "-emit-codegen-only",
    "-S",
)
# These change the language in ways that are not modelled.
_REFUSED: Final = (
    "-fms-extensions", "-fms-compatibility", "-fopenmp", "-fsycl-is-device", "-fno-signed-char",
    "-funsigned-char", "-fshort-enums", "-fenable-matrix", "-include-pch", "-fmodules",
    "-fshort-wchar", "-fpack-struct",
)  # fmt: skip
_LANGUAGES: Final = {"cl": "cl", "cl-header": "cl", "hip": "hip", "cuda": "hip", "none": ""}
_OUR_FLAGS: Final = (
    "--builtins", "--stock-clang", "--format", "--strict", "--help", "--version", "--watch",
    "--fix", "--diff", "--baseline", "--update-baseline", "--config", "--isolated", "--jobs",
    "--compile-commands", "--find-headers",
)  # fmt: skip


def read_flags(arguments: list[str], is_cc1: bool) -> Options:
    options = Options(is_cc1)
    if not is_cc1:
        options.add_driver_defaults()
    words = arguments[::-1]
    input_places: set[int] = set()
    while words:
        word = words.pop()
        name, equals, value = word.partition("=")
        joined = [prefix for prefix in _JOINED if word.startswith(prefix) and word != prefix]
        if word == "-" or not word.startswith("-"):
            options.inputs.append(word)
            input_places.add(len(arguments) - len(words) - 1)
        elif name in _WITH_VALUE and not joined:
            _set_value(options, name, value if equals else _next_word(words, name))
        elif word in ("-Xclang", "-Xarch_device"):
            words.append(_next_word(words, word))
        elif joined and word not in ("-isystem-after",):
            _set_value(options, joined[0], word[len(joined[0]) :])
        elif not (_set_language(options, word) or _set_diagnostics(options, word)):
            _pass_over(word, words)
    options.words = [word for index, word in enumerate(arguments) if index not in input_places]
    return options


def _next_word(words: list[str], flag: str) -> str:
    if not words:
        raise UsageError(f"argument to '{flag}' is missing (expected 1 value)")
    return words.pop()


def _number(flag: str, value: str) -> int:
    if not value.isdecimal() or len(value) > 9:
        raise UsageError(f"invalid integral value '{value}' in '{flag} {value}'")
    return int(value)


def _set_value(options: Options, flag: str, value: str) -> None:
    path = options.include_path
    if flag == "-D":
        name, equals, body = value.partition("\n")[0].partition("=")
        options.macro_lines.append(f"#define {name} {body if equals else 1}")
    elif flag == "-U":
        options.macro_lines.append(f"#undef {value}")
    elif flag == "-include":
        options.preludes.append(value)
    elif flag in ("-I", "-iquote", "-isystem", "-idirafter", "-internal-isystem"):
        (path.angled if flag == "-I" else path.quoted if flag == "-iquote" else path.system).append(
            value
        )
    elif flag in ("-triple", "-target", "--target"):
        if not value.startswith("amdgcn"):
            raise UnsupportedError(f"the target '{value}' is not an AMD GPU (amdgcn)")
    elif flag in ("-target-cpu", "-mcpu"):
        options.target_names = [value]
    elif flag == "--no-offload-arch":
        options.target_names = [name for name in options.target_names if value not in (name, "all")]
    elif flag == "--find-headers":
        path.project = value
    elif flag.endswith(("-arch", "-target")):
        options.target_names += value.split(",")
    elif flag == "-target-feature":
        options.feature_switches.append(value)
    elif flag.endswith("std"):
        _set_standard(options, flag, value)
    elif flag == "-cl-ext":
        options.language.extension_switches += value.split(",")
    elif flag == "-x":
        if value not in _LANGUAGES:
            raise UnsupportedError(
                f"the language '{value}' is not supported: only OpenCL C and HIP are"
            )
        options.input_language = _LANGUAGES[value]
    elif flag == "--builtins":
        options.builtin_tables.append(value)
    elif flag == "-fgnuc-version":
        options.language.passes_for_gcc = value != "0"
    elif flag == "-ferror-limit":
        options.error_limit = _number(flag, value)
    else:
        options.backtrace_limit = _number(flag, value)


def _set_standard(options: Options, flag: str, value: str) -> None:
    if value.upper() in VERSIONS:
        options.language.version = VERSIONS[value.upper()]
    elif value.startswith(("c++", "gnu++")) and value[-2:] in CXX_VERSIONS:
        options.language.cxx_version = CXX_VERSIONS[value[-2:]]
    elif value.upper().startswith("CLC++"):
        raise UnsupportedError(
            "C++ for OpenCL is not supported: only OpenCL C 1.0 to 3.0 and HIP are"
        )
    else:
        raise UsageError(f"invalid value '{value}' in '{flag}={value}'")


def _set_language(options: Options, flag: str) -> bool:
    language = options.language
    is_on = not flag.startswith("-fno-")
    feature = flag.replace("-fno-", "-f", 1)
    if flag == "-finclude-default-header":
        language.includes_header = True
    elif flag == "-fdeclare-opencl-builtins":
        language.declares_library = True
    elif flag == "-nogpuinc":
        language.includes_hip_wrapper = False
    elif flag == "-cl-no-stdinc":
        language.includes_header = language.declares_library = False
    elif flag in _FEATURE_FLAGS:
        options.feature_switches.append(_FEATURE_FLAGS[flag])
    elif flag in _MACRO_FLAGS:
        options.macro_lines.append(_MACRO_FLAGS[flag])
    elif flag == "--stock-clang":
        options.stock_clang = True
    elif flag.startswith("-O") and flag[2:] in ("", "0", "1", "2", "3", "4", "s", "z", "g", "fast"):
        language.optimisation = flag[2:]
    elif flag == "-cl-opt-disable":
        language.optimisation = "0"
    elif flag == "-cl-single-precision-constant":
        language.has_single_precision_constants = True
    elif flag in (
        "-cl-fast-relaxed-math",
        "-ffast-math",
        "-cl-finite-math-only",
        "-ffinite-math-only",
    ):
        language.has_finite_math = True
        language.has_fast_math = language.has_fast_math or "fast" in flag
        language.is_relaxed = language.is_relaxed or "relaxed" in flag
    elif feature == "-fblocks":
        language.has_blocks = is_on
    elif feature in ("-fgnu-keywords", "-fasm"):
        language.has_gnu_keywords = is_on
    elif feature == "-ftrigraphs":
        language.has_trigraphs = is_on
    elif feature == "-fspell-checking":
        language.corrects_spelling = is_on
    else:
        return False
    return True


def _set_diagnostics(options: Options, flag: str) -> bool:
    name, _, value = flag.partition("=")
    if flag in ("-w", "-pedantic", "-pedantic-errors") or (
        flag.startswith("-W") and flag[3:4] != ","
    ):
        options.warning_flags.append(flag)
    elif flag in ("-fcaret-diagnostics", "-fno-caret-diagnostics"):
        options.shows_source = flag == "-fcaret-diagnostics"
    elif flag == "-fno-diagnostics-show-option":
        options.shows_flags = False
    elif flag in _CODE_ACTIONS or flag == "-fsyntax-only":
        options.generates_code = flag != "-fsyntax-only" or not options.is_cc1
    elif flag in ("-E", "-Eonly"):
        options.only_preprocesses = True
    elif name == "-verify":
        options.verify_prefixes += value.split(",") if name != flag else ["expected"]
    elif name == "-verify-ignore-unexpected":
        options.unverified_levels += (value or "error,warning,remark,note").split(",")
    else:
        return False
    return True


def _pass_over(flag: str, words: list[str]) -> None:
    if flag in _REFUSED:
        raise UnsupportedError(f"'{flag}' changes the language in a way that is not supported")
    alone, with_next, prefixes = [row.split() for row in data_rows("driver", "clang_flags.txt")]
    if flag in with_next:
        _next_word(words, flag)
    elif flag not in alone and not flag.startswith(tuple(prefixes)):
        name, equals, value = flag.partition("=")
        close = nearest(name + equals, [*_OUR_FLAGS, *alone, *with_next, *prefixes], 1)
        if close:
            raise UsageError(f"unknown argument '{flag}'; did you mean '{close[0]}{value}'?")
        raise UsageError(f"unknown argument: '{flag}'")

"""Pragmas. Those that concern the parser reach it as one token each."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import ERROR, FATAL, IGNORED, WARNING
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.source.files import HEADER_SUFFIXES
from semacheck.source.locations import Expansion

if TYPE_CHECKING:
    from semacheck.preprocess.preprocessor import Preprocessor

_NAMESPACES: Final = ("clang", "GCC", "STDC", "OPENCL")
_FOR_PARSER: Final = frozenset([
    "OPENCL EXTENSION", "OPENCL FP_CONTRACT", "STDC FP_CONTRACT", "clang fp", "clang loop",
    "clang attribute", "unroll", "nounroll", "unroll_and_jam", "nounroll_and_jam", "GCC unroll",
    "GCC nounroll", "pack", "unused", "clang force_cuda_host_device",
])  # fmt: skip
_WITHOUT_EFFECT: Final = frozenset([
    "mark", "region", "endregion", "weak", "align", "options", "redefine_extname", "comment",
    "float_control", "ms_struct", "GCC visibility", "GCC poison", "GCC dependency",
    "STDC CX_LIMITED_RANGE", "clang optimize",
    "clang section", "clang poison", "clang assume_nonnull", "clang deprecated", "clang final",
    "clang max_tokens_here", "clang max_tokens_total", "clang __debug",
])  # fmt: skip
_SEVERITIES: Final = {"ignored": IGNORED, "warning": WARNING, "error": ERROR, "fatal": FATAL}


class PragmaToken(Token):
    """`text` is the pragma's name, and `words` is what follows it, up to the end of its line."""

    def __init__(self, text: str, loc: int, name_loc: int, words: list[Token]) -> None:
        super().__init__(t.PRAGMA, text, loc, None, True)
        self.name_loc = name_loc
        self.words = words


def handle_operator(pp: Preprocessor, use: Token) -> bool:
    """`_Pragma("...")`."""
    parts: list[Token] = []
    for kind in (t.L_PAREN, t.STRING, t.R_PAREN):
        parts.append(pp.next())
        if parts[-1].kind != kind:
            pp.report(use.loc, d.err__Pragma_malformed)
            pp.push(parts[-1:])
            return True
    text = re.sub(r'\\([\\"])', r"\1", parts[1].text.removeprefix("L")[1:-1])
    spelt = pp.lex_scratch(f" {text}")
    start = pp.sources.add_expansion(Expansion("", spelt, use.loc, parts[2].loc, False))
    words = [token.at(start - index) for index, token in enumerate(spelt)]
    handle(pp, use.loc, [*words, Token(t.END_OF_DIRECTIVE, "", parts[2].loc, None, False)])
    return True


def handle(pp: Preprocessor, loc: int, line: list[Token]) -> None:
    length = 2 if line[0].text in _NAMESPACES else 1
    name = " ".join([token.text for token in line[:length]])
    last, words = line[length - 1], line[length:]
    if name in _FOR_PARSER:
        if not name.endswith(("EXTENSION", "FP_CONTRACT", "unused")):
            pp.push(words)
            words = pp.read_line(True)
        pp.push([PragmaToken(name.removeprefix("GCC "), loc, last.loc, words)])
    elif name == "once":
        if pp.files or pp.main_file.name.endswith(HEADER_SUFFIXES):
            pp.once_only.add(os.path.realpath(pp.file.lexer.file.name))
        else:
            pp.report(last.loc, d.pp_pragma_once_in_main_file)
    elif name in ("clang diagnostic", "GCC diagnostic"):
        _diagnostic(pp, last.loc, words)
    elif name in ("push_macro", "pop_macro"):
        _save_or_restore_macro(pp, last, words)
    elif name in ("message", "GCC warning", "GCC error"):
        pp.push(words)
        _message(pp, last, pp.read_line(True))
    elif name in ("clang system_header", "GCC system_header"):
        if pp.files:
            pp.file.lexer.file.is_system = True
        else:
            pp.report(last.loc, d.pp_pragma_sysheader_in_main_file)
    elif name in ("STDC FENV_ACCESS", "STDC FENV_ROUND"):
        pp.report(last.loc, d.warn_pragma_fp_ignored, last.text)
    elif name not in _WITHOUT_EFFECT:
        is_standard = line[0].text == "STDC"
        pp.report(last.loc, d.ext_stdc_pragma_ignored if is_standard else d.warn_pragma_ignored)


def _diagnostic(pp: Preprocessor, loc: int, words: list[Token]) -> None:
    diags, command = pp.diags, words[0]
    if command.text == "push":
        pp.saved_warnings.append(diags.state)
    elif command.text == "pop" and pp.saved_warnings:
        diags.change_state(loc, pp.saved_warnings.pop())
    elif command.text == "pop":
        pp.report(words[1].loc, d.warn_pragma_diagnostic_cannot_pop)
    elif command.text not in _SEVERITIES:
        pp.report(words[min(1, len(words) - 1)].loc, d.warn_pragma_diagnostic_invalid)
    elif words[1].kind != t.STRING:
        pp.report(words[1].loc, d.err_expected_string_literal, 0, "pragma diagnostic")
    elif len(words) > 3:
        pp.report(words[2].loc, d.warn_pragma_diagnostic_invalid_token)
    elif not words[1].text.startswith(('"-W', '"-R')):
        pp.report(words[1].loc, d.warn_pragma_diagnostic_invalid_option)
    elif not diags.state.knows(words[1].text[3:-1]):
        pp.report(words[1].loc, d.warn_pragma_diagnostic_unknown_warning, words[1].text[1:-1])
    else:
        state = diags.state.copy()
        state.set_group(words[1].text[3:-1], _SEVERITIES[command.text])
        diags.change_state(loc, state)


def _save_or_restore_macro(pp: Preprocessor, pragma: Token, words: list[Token]) -> None:
    if [word.kind for word in words[:3]] != [t.L_PAREN, t.STRING, t.R_PAREN]:
        pp.report(pragma.loc, d.err_pragma_push_pop_macro_malformed, pragma.text)
        return
    name = pp.name(words[1].text[1:-1])
    saved = pp.saved_macros.setdefault(name.text, [])
    if pragma.text == "push_macro":
        saved.append(name.macro)
    elif saved:
        name.macro = saved.pop()
    else:
        pp.report(pragma.loc, d.warn_pragma_pop_macro_no_push, name.text)


def _message(pp: Preprocessor, pragma: Token, words: list[Token]) -> None:
    parts = words[1:-2] if words[0].kind == t.L_PAREN else words[:-1]
    if not parts or any(part.kind != t.STRING for part in parts):
        kind = ("message", "warning", "error").index(pragma.text)
        pp.report(pragma.loc, d.err_pragma_message_malformed, kind)
        return
    message = d.err_pragma_message if pragma.text == "error" else d.warn_pragma_message
    pp.report(pragma.loc, message, "".join([part.text[1:-1] for part in parts]))

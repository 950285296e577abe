"""Macros with no body: `__LINE__`, `_Pragma`, `__has_builtin` and their kin."""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING, Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Macro, Name, Token
from semacheck.preprocess import expansion, includes, pragmas
from semacheck.source.locations import NOWHERE
from semacheck.targets.data_files import known_names

if TYPE_CHECKING:
    from semacheck.preprocess.preprocessor import Preprocessor

_VALUES: Final = (
    "__LINE__ __FILE__ __FILE_NAME__ __BASE_FILE__ __COUNTER__ __INCLUDE_LEVEL__ __DATE__ "
    "__TIME__ __TIMESTAMP__ __FLT_EVAL_METHOD__"
)
_QUESTIONS: Final = (
    "__has_builtin __has_constexpr_builtin __has_feature __has_extension __has_attribute "
    "__has_c_attribute __has_declspec_attribute __has_warning __has_include __has_include_next "
    "__is_identifier __is_target_arch __is_target_vendor __is_target_os __is_target_environment "
    "__building_module"
)
_TARGET_PARTS: Final = {
    "__is_target_arch": "amdgcn",
    "__is_target_vendor": "amd",
    "__is_target_os": "amdhsa",
    "__is_target_environment": "unknown",
}
_CLOCK_FORMATS: Final = {"__DATE__": "%b %d %Y", "__TIME__": "%H:%M:%S", "__TIMESTAMP__": "%c"}


def define_all(pp: Preprocessor) -> None:
    macro = Macro(NOWHERE, t.COMPUTED_MACRO)
    for text in f"_Pragma {_VALUES} {_QUESTIONS}".split():
        pp.name(text).macro = macro
    if pp.language.is_hip:
        pp.name("__has_cpp_attribute").macro = macro


def late_macro(pp: Preprocessor, name: Name, value: str, buffer: str, lines_before: int) -> Macro:
    """A macro that looks as if it had stood in that buffer from the start."""
    file = pp.sources.add_file(buffer, "\n" * lines_before + f"#define {name.text} {value}")
    file.is_system = buffer == "<built-in>"
    lexer = pp.lexer_for(file)
    tokens = [lexer.next() for _ in range(4)]
    macro = Macro(tokens[2].loc)
    tokens[3].spaced = False
    macro.body = tokens[3:]
    macro.parameter_indexes = [-1]
    return macro


def expand(pp: Preprocessor, use: Token) -> bool:
    if use.text == "_Pragma":
        # In an argument it waits, and acts wherever the argument ends up.
        return not pp.depth and pragmas.handle_operator(pp, use)
    value = _value(pp, use) if use.text in _VALUES else str(_answer(pp, use))
    token = pp.lex_scratch(value)[0]
    token.spaced = use.spaced
    pp.push([expansion.relocated(pp, token, use.loc, use.loc)])
    return True


def _value(pp: Preprocessor, use: Token) -> str:
    name = use.text
    if name == "__COUNTER__":
        pp.counter += 1
        return str(pp.counter - 1)
    if name == "__LINE__":
        return str(pp.sources.presumed(pp.sources.outermost_end(use.loc))[1])
    if name == "__INCLUDE_LEVEL__":
        return str(len(pp.files))
    if name == "__FLT_EVAL_METHOD__":
        return "0"
    if name in _CLOCK_FORMATS:
        return f'"{time.strftime(_CLOCK_FORMATS[name])}"'
    pp.has_named_main_file = pp.has_named_main_file or name == "__BASE_FILE__"
    path = pp.main_file.name if name == "__BASE_FILE__" else pp.sources.presumed(use.loc)[0]
    return f'"{expansion.escaped(os.path.basename(path) if name == "__FILE_NAME__" else path)}"'


def _put_back_end(pp: Preprocessor, token: Token) -> bool:
    is_end = token.kind == t.END_OF_DIRECTIVE or token.kind == t.EOF
    if is_end:
        pp.push([token])
    return is_end


def _answer(pp: Preprocessor, use: Token) -> int:
    question = use.text
    token = pp.next_unexpanded()
    if token.kind != t.L_PAREN:
        pp.report(token.loc, d.err_pp_expected_after, quoted(question), "'('")
        _put_back_end(pp, token)
        return 0
    opening = token.loc
    if question.startswith("__has_include"):
        answer = includes.has_include(pp, question.endswith("next"))
    else:
        token = pp.next() if "attribute" in question else pp.next_unexpanded()
        if token.kind == t.R_PAREN:
            pp.report(token.loc, d.err_too_few_args_in_macro_invoc)
            return 0
        if _put_back_end(pp, token):
            pp.report(token.loc, d.err_unterm_macro_invoc)
            return 0
        answer = _answer_about(pp, question, token)
    token = pp.next_unexpanded()
    if token.kind != t.R_PAREN:
        pp.report(token.loc, d.err_pp_expected_after, quoted(question), "')'")
        pp.report(opening, d.note_matching, "'('")
        while token.kind != t.R_PAREN and not _put_back_end(pp, token):
            token = pp.next_unexpanded()
    return answer


def _answer_about(pp: Preprocessor, question: str, operand: Token) -> int:
    text = operand.text
    if question == "__has_warning":
        return int(text.startswith('"-W') and pp.diags.state.knows(text[3:-1]))
    if question == "__is_identifier":
        return int(operand.kind == t.IDENTIFIER)
    if operand.name is None:
        pp.report(operand.loc, d.err_feature_check_malformed)
        return 0
    if question in _TARGET_PARTS:
        return int(text.lower() == _TARGET_PARTS[question])
    if question == "__has_builtin":
        is_trait = text in known_names(question, pp.language.is_hip)
        is_form = operand.kind == t.KW_BUILTIN_FORM or is_trait
        return int(is_form or pp.has_builtin(text))
    text = attribute_name(text)
    following = pp.next_unexpanded()
    if following.kind == t.COLON_COLON:
        text += "::" + attribute_name(pp.next().text)
    else:
        pp.push([following])
    return known_names(question, pp.language.is_hip).get(text, 0)


def attribute_name(text: str) -> str:
    """`__name__` means `name`."""
    return text[2:-2] if len(text) > 4 and text.startswith("__") and text.endswith("__") else text

"""Dispatches directives, and handles the conditionals and the small ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.preprocess import conditions, definitions, includes, pragmas, preprocessor
from semacheck.source.files import LineMark
from semacheck.source.locations import INDEX_MASK
from semacheck.spelling import edit_distance, nearest

if TYPE_CHECKING:
    from semacheck.preprocess.preprocessor import Conditional, Preprocessor

_OPENERS: Final = ("if", "ifdef", "ifndef")
_ALTERNATIVES: Final = ("elif", "elifdef", "elifndef")
_CONDITIONALS: Final = ("if", "ifdef", "ifndef", "elif", "else", "endif")


def handle(pp: Preprocessor, hash_mark: Token) -> None:
    file = pp.file
    lexer = file.lexer
    lexer.report_oddities(lexer.position, False)
    lexer.in_directive = True
    token = lexer.next()
    word = token.text
    file.directive_count += 1
    file.items_outside_conditionals += not file.conditionals
    in_arguments, pp.in_arguments = pp.in_arguments, 0
    if in_arguments and word in ("include", "include_next", "import", "pragma"):
        pp.report(token.loc, d.err_embedded_directive, word)
        pp.discard_line(token)
    elif word == "define":
        definitions.define(pp)
    elif word in _OPENERS:
        conditional = preprocessor.Conditional(token.loc, False)
        conditional.is_taken = _test(pp, token, conditional)
        file.conditionals.append(conditional)
        pp.conditionals.append(conditional)
        if not conditional.is_taken:
            _skip_block(pp)
    elif word in ("else", "endif") or word in _ALTERNATIVES:
        _end_branch(pp, token)
    elif word in ("include", "include_next", "import"):
        includes.include(pp, token)
    elif word == "undef":
        definitions.undefine(pp)
    elif word == "pragma":
        pragmas.handle(pp, hash_mark.loc, pp.read_line(False))
    elif word == "error":
        pp.report(token.loc, d.err_pp_hash_error, lexer.rest_of_line().lstrip(" "))
    elif word == "warning":
        pp.report(token.loc, d.ext_pp_warning_directive, 0)
        pp.report(token.loc, d.pp_hash_warning, lexer.rest_of_line().lstrip(" "))
    elif word == "line" or token.kind == t.NUMBER:
        _set_line(pp, pp.next() if word == "line" else token, word != "line")
    elif token.kind != t.END_OF_DIRECTIVE:
        if word not in ("ident", "sccs"):
            pp.report(token.loc, d.err_pp_invalid_directive, 0, "")
        pp.discard_line(token)
    pp.in_arguments = in_arguments


def _test(pp: Preprocessor, directive: Token, conditional: Conditional) -> bool:
    if not directive.text.endswith("def"):
        return conditions.evaluate(pp, conditional)
    if directive.text.startswith("el"):
        pp.report(directive.loc, d.ext_c23_pp_directive, _ALTERNATIVES.index(directive.text))
    token = pp.next_unexpanded()
    name = definitions.macro_name(pp, token, False)
    if name is None:
        return False
    pp.expect_end(directive.text.removeprefix("el"))
    if directive.text == "ifndef" and pp.file.directive_count == 1:
        pp.file.guard = token
    is_undefined = not pp.has_macro(name)
    outcome = is_undefined == directive.text.endswith("ndef")
    if is_undefined and token.text.startswith("_"):
        pp.undefined_tests.append(conditions.Test(conditional, [token], outcome))
    return outcome


def _note_alternative(pp: Preprocessor, conditional: Conditional, directive: Token) -> None:
    word = directive.text
    if conditional.has_else and word == "else":
        pp.report(directive.loc, d.pp_err_else_after_else)
    elif conditional.has_else:
        pp.report(directive.loc, d.pp_err_elif_after_else, _ALTERNATIVES.index(word))
    conditional.has_else = conditional.has_else or word == "else"
    if conditional is pp.file.conditionals[0]:
        pp.file.guard = None


def _end_branch(pp: Preprocessor, directive: Token) -> None:
    """An `#elif`, `#else` or `#endif` that comes at the end of text that was read."""
    word, conditionals = directive.text, pp.file.conditionals
    if word in _ALTERNATIVES:
        pp.discard_line(directive)
    else:
        pp.expect_end(word)
    if conditionals and word == "endif":
        conditionals.pop().end = directive.loc
    elif conditionals:
        _note_alternative(pp, conditionals[-1], directive)
        _skip_block(pp)
    elif word == "endif":
        pp.report(directive.loc, d.err_pp_endif_without_if)
    elif word == "else":
        pp.report(directive.loc, d.pp_err_else_without_if)
    else:
        pp.report(directive.loc, d.pp_err_elif_without_if, _ALTERNATIVES.index(word))


def _skip_block(pp: Preprocessor) -> None:
    """Pass over text up to the branch to take, or to the end of the innermost conditional."""
    lexer, conditionals = pp.file.lexer, pp.file.conditionals
    conditional = conditionals[-1]
    begin = lexer.start + lexer.position
    while True:
        lexer.is_quiet = True
        lexer.in_directive = False
        lexer.skip_to_directive()
        mark = lexer.next()
        if mark.kind == t.EOF:
            if pp.reads_on():
                continue
            break
        lexer.in_directive = True
        directive = lexer.next()
        word = directive.text
        is_nested = conditionals[-1] is not conditional
        if word in _OPENERS:
            conditionals.append(preprocessor.Conditional(directive.loc, True))
        elif word == "endif":
            conditionals.pop().end = directive.loc
            if not is_nested:
                lexer.is_quiet = False
                pp.expect_end(word)
                break
        elif word == "else" or word in _ALTERNATIVES:
            _note_alternative(pp, conditionals[-1], directive)
            if not is_nested and not conditional.is_taken:
                lexer.is_quiet = False
                if word == "else":
                    pp.expect_end(word)
                if word == "else" or _test(pp, directive, conditional):
                    conditional.is_taken = True
                    break
        elif word.startswith(("e", "i")) and word != "include":
            for meant in nearest(word, _CONDITIONALS, max(len(word) // 3, 1))[:1]:
                warning = pp.report(directive.loc, d.warn_pp_invalid_directive, 1, meant)
                warning.replace(directive.loc, directive.loc, meant)
    conditional.skipped.append((begin, mark.loc))
    lexer.is_quiet = False


def _set_line(pp: Preprocessor, number: Token, is_marker: bool) -> None:
    rest = [number] if number.kind == t.END_OF_DIRECTIVE else pp.read_line(not is_marker)
    name = rest[0]
    if number.kind != t.NUMBER or len(number.text) > 10:
        pp.report(number.loc, d.err_pp_line_requires_integer)
    elif not number.text.isdecimal():
        offset = len(number.text) - len(number.text.lstrip("0123456789"))
        loc = number.loc + offset if number.loc > 0 else number.loc
        pp.report(loc, d.err_pp_line_digit_sequence, is_marker)
    elif len(rest) > 1 and (name.kind != t.STRING or name.text[0] != '"'):
        message = d.err_pp_linemarker_invalid_filename
        pp.report(name.loc, message if is_marker else d.err_pp_line_invalid_filename)
    else:
        if len(rest) > 2 and not is_marker:
            pp.report(rest[1].loc, d.ext_pp_extra_tokens_at_eol, "line")
        file = pp.file.lexer.file
        line = file.line_of(rest[-1].loc & INDEX_MASK) + 1
        path = name.text[1:-1].replace("\\\\", "\\") if len(rest) > 1 else file.presumed(line)[0]
        file.line_marks.append(LineMark(line, int(number.text), path))


def check_header_guard(pp: Preprocessor, tested: Token, defined: Token | None) -> None:
    if defined is None or pp.is_defined(tested.text):
        return
    limit = max(len(tested.text), len(defined.text)) // 2
    if 0 < edit_distance(tested.text, defined.text, limit) <= limit:
        pp.report(tested.loc, d.warn_header_guard, quoted(tested.text)).span(tested.loc, tested.loc)
        note = pp.report(
            defined.loc, d.note_header_guard, quoted(defined.text), quoted(tested.text)
        )
        note.replace(defined.loc, defined.loc, tested.text)

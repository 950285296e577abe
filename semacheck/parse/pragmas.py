"""The pragmas that concern the parser: extensions, loop hints, floating point and packing."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import expressions, statements
from semacheck.parse.cursor import PADDING, Parser, shown
from semacheck.preprocess.pragmas import PragmaToken
from semacheck.sema import extensions, statement_attributes
from semacheck.sema.cxx import evaluation, sides
from semacheck.tree import statements as st
from semacheck.tree.expressions import Node, failed

_SWITCHES: Final = ("enable", "disable")
_LOOP_STATES: Final = {
    "vectorize": (*_SWITCHES, "assume_safety"),
    "interleave": (*_SWITCHES, "assume_safety"),
    "vectorize_predicate": (*_SWITCHES, "assume_safety"),
    "unroll": (*_SWITCHES, "full"),
    "distribute": _SWITCHES,
    "pipeline": ("disable",),
}
_LOOP_COUNTS: Final = (
    "vectorize_width",
    "interleave_count",
    "unroll_count",
    "pipeline_initiation_interval",
)
_FLOATING_POINT: Final = {
    "contract": ("on", "off", "fast"),
    "reassociate": ("on", "off"),
    "exceptions": ("ignore", "maytrap", "strict"),
    "eval_method": ("source", "double", "extended"),
    "reciprocal": ("on", "off"),
}


def _take(p: Parser) -> PragmaToken:
    """The current pragma. It stays the current token: its effect comes before the next one's."""
    pragma = p.token
    assert isinstance(pragma, PragmaToken)
    return pragma


def _is_loop_hint(pragma: Token) -> bool:
    return "unroll" in pragma.text or pragma.text == "clang loop"


def is_for_block_start(pragma: Token) -> bool:
    return pragma.text.endswith("FP_CONTRACT") or pragma.text == "clang fp"


def standalone(p: Parser) -> None:
    pragma = _take(p)
    if is_for_block_start(pragma):
        floating_point(p)
        return
    if pragma.text == "OPENCL EXTENSION":
        _extension(p, pragma.words)
    elif pragma.text == "pack":
        _pack(p, pragma)
    elif pragma.text == "clang force_cuda_host_device" and p.is_cxx:
        _force_host_device(p, pragma.words[0])
    elif pragma.text == "unused":
        for word in pragma.words:
            if (decl := p.s.find(word.text)) is not None:
                decl.references += 1
    elif _is_loop_hint(pragma):
        p.report(pragma.loc, d.err_expected_either, shown(t.IDENTIFIER), shown(t.L_PAREN))
        p.skip_declaration()
        return
    p.advance()


def _force_host_device(p: Parser, word: Token) -> None:
    if word.text != "begin" and word.text != "end":
        p.report(word.loc, d.warn_pragma_force_cuda_host_device_bad_arg)
    elif word.text == "end" and not sides.is_forced(p.s, p.s.cxx.position):
        p.report(word.loc, d.err_pragma_cannot_end_force_cuda_host_device)
    else:
        p.s.cxx.forcing.append((p.s.cxx.position, 1 if word.text == "begin" else -1))


def before_statement(p: Parser) -> Node | None:
    pragma = _take(p)
    if is_for_block_start(pragma):
        name = "clang fp" if pragma.text == "clang fp" else "fp_contract"
        p.report(pragma.name_loc, d.err_pragma_file_or_compound_scope, name)
        p.advance()
        return None
    if not _is_loop_hint(pragma):
        standalone(p)
        return None
    hints: list[PragmaToken] = []
    while p.kind == t.PRAGMA and _is_loop_hint(p.token):
        if _is_valid_hint(p, _take(p)):
            hints.append(_take(p))
        p.advance()
    loop = statements.substatement(p)
    if not isinstance(loop, st.Loop) and not (
        isinstance(loop, st.Empty) and loop.follows_empty_macro
    ):
        for hint in hints:
            p.report(
                loop.begin,
                d.err_pragma_loop_precedes_nonloop,
                f"#pragma {hint.text.removeprefix('GCC ')}",
            )
    return loop


def _extension(p: Parser, words: list[Token]) -> None:
    if words[0].kind != t.IDENTIFIER:
        p.report(words[0].loc, d.warn_pragma_expected_identifier, "OPENCL")
    elif words[1].kind != t.COLON:
        p.report(words[1].loc, d.warn_pragma_expected_colon, quoted(words[0].text))
    elif words[2].text not in ("enable", "disable", "begin", "end"):
        p.report(words[2].loc, d.warn_pragma_expected_predicate, words[0].text == "all")
    elif len(words) > 4:
        p.report(words[3].loc, d.warn_pragma_extra_tokens_at_eol, "OPENCL EXTENSION")
    else:
        extensions.switch(p.s, words[0].text, words[0].loc, words[2].text)


def _pack(p: Parser, pragma: PragmaToken) -> None:
    s = p.s
    if pragma.words[0].kind != t.L_PAREN:
        p.report(pragma.words[0].loc, d.warn_pragma_expected_lparen, "pack")
        return
    texts = [word.text for word in pragma.words]
    sizes = [int(text) for text in texts if text.isdecimal() and len(text) < 9]
    if sizes and sizes[0] not in (0, 1, 2, 4, 8, 16):
        p.report(pragma.name_loc, d.warn_pragma_pack_invalid_alignment)
        return
    if "push" in texts:
        s.saved_packings.append(s.packing)
    elif "pop" in texts and s.saved_packings:
        s.packing = s.saved_packings.pop()
    elif "pop" in texts:
        p.report(pragma.name_loc, d.warn_pragma_pop_failed, "pack", "stack empty")
    elif "show" not in texts:
        s.packing = 0
    s.packing = sizes[0] if sizes else s.packing
    s.has_packed = s.has_packed or s.packing > 0


def floating_point(p: Parser) -> None:
    pragma = _take(p)
    words = pragma.words
    if pragma.text == "clang fp":
        _floating_point_options(p, words)
    elif words[0].text not in ("ON", "OFF", "DEFAULT"):
        p.report(words[0].loc, d.ext_on_off_switch_syntax)
    elif len(words) > 2:
        p.report(words[1].loc, d.ext_pragma_syntax_eod)
    p.advance()


def _floating_point_options(p: Parser, words: list[Token]) -> None:
    while True:
        option = words[0]
        if option.text not in _FLOATING_POINT:
            is_missing = option.kind != t.IDENTIFIER
            p.report(option.loc, d.err_pragma_fp_invalid_option, is_missing, quoted(option.text))
        elif words[1].kind != t.L_PAREN:
            p.report(words[1].loc, d.err_expected, shown(t.L_PAREN))
        elif words[2].text not in _FLOATING_POINT[option.text]:
            kind = list(_FLOATING_POINT).index(option.text)
            p.report(
                words[2].loc, d.err_pragma_fp_invalid_argument, words[2].text, option.text, kind
            )
        elif words[3].kind != t.R_PAREN:
            p.report(words[3].loc, d.err_expected, shown(t.R_PAREN))
        elif words[4].kind == t.IDENTIFIER:
            words = words[4:]
            continue
        return


def _is_valid_hint(p: Parser, pragma: PragmaToken) -> bool:
    words, name = pragma.words, pragma.text.removeprefix("GCC ")
    if name == "clang loop":
        return _has_valid_options(p, words)
    if len(words) == 1:
        return True
    if name.startswith("no"):
        p.report(words[0].loc, d.warn_pragma_extra_tokens_at_eol, name)
        return False
    if words[0].kind != t.L_PAREN:
        return _is_valid_count(p, words, name, True)
    closing = _closing_index(p, words, 0)
    if closing and closing < len(words) - 2:
        p.report(words[closing + 1].loc, d.warn_pragma_extra_tokens_at_eol, name)
        return False
    return closing > 0 and _is_valid_count(p, words[1 : closing + 1], name, True)


def _closing_index(p: Parser, words: list[Token], opening: int) -> int:
    depth = 0
    for index in range(opening, len(words)):
        depth += (words[index].kind == t.L_PAREN) - (words[index].kind == t.R_PAREN)
        if depth == 0:
            return index
    p.report(words[-1].loc, d.err_expected, shown(t.R_PAREN))
    return 0


def _has_valid_options(p: Parser, words: list[Token]) -> bool:
    while True:
        option = words[0]
        if option.text not in _LOOP_STATES and option.text not in _LOOP_COUNTS:
            is_missing = option.kind != t.IDENTIFIER
            p.report(option.loc, d.err_pragma_loop_invalid_option, is_missing, quoted(option.text))
            return False
        if words[1].kind != t.L_PAREN:
            p.report(words[1].loc, d.err_expected, shown(t.L_PAREN))
            return False
        closing = _closing_index(p, words, 1)
        if not closing or not _is_valid_value(p, option.text, words[2 : closing + 1]):
            return False
        words = words[closing + 1 :]
        if words[0].kind != t.IDENTIFIER:
            return True


def _is_valid_value(p: Parser, option: str, words: list[Token]) -> bool:
    states = _LOOP_STATES.get(option)
    allows = ("full" in (states or ()), "assume_safety" in (states or ()))
    if len(words) == 1:
        p.report(words[0].loc, d.err_pragma_loop_missing_argument, states is not None, *allows)
    elif states is None:
        is_kind = words[-2].text in ("fixed", "scalable")
        return is_kind or _is_valid_count(p, words, f"clang loop {option}", False)
    elif words[0].text in states:
        return True
    elif option == "pipeline":
        p.report(words[0].loc, d.err_pragma_pipeline_invalid_keyword)
    else:
        p.report(words[0].loc, d.err_pragma_invalid_keyword, *allows)
    return False


def _is_valid_count(p: Parser, words: list[Token], name: str, allows_zero: bool) -> bool:
    """`words` is a constant expression, and then one token that ends it."""
    p = Parser(p.pp, p.s, words[:-1] + [Token(t.EOF, "", words[-1].loc, None, False)] * PADDING)
    p.start()
    count = expressions.constant(p)
    count = evaluation.require(p.s, count, None) if p.is_cxx else count
    if p.kind != t.EOF:
        p.complain(d.warn_pragma_extra_tokens_at_eol, name)
    return not failed(count) and statement_attributes.check_loop_count(p.s, count, allows_zero)

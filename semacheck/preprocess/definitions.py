"""`#define` and `#undef`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Macro, Name, Token
from semacheck.preprocess import expansion

if TYPE_CHECKING:
    from semacheck.preprocess.preprocessor import Preprocessor


def macro_name(pp: Preprocessor, token: Token, is_changed: bool) -> Name | None:
    """The name in a directive. After a fault, the rest of the line is dropped."""
    if token.kind == t.END_OF_DIRECTIVE:
        pp.report(token.loc, d.err_pp_missing_macro_name)
    elif token.name is None:
        pp.report(token.loc, d.err_pp_macro_not_identifier)
    elif is_changed and token.text == "defined":
        pp.report(token.loc, d.err_defined_macro_name)
    else:
        return token.name
    pp.discard_line(token)
    return None


def _is_builtin(pp: Preprocessor, name: Name, macro: Macro) -> bool:
    if macro.role == t.COMPUTED_MACRO:
        return True
    is_predefined = pp.sources.file_of(macro.loc).name == "<built-in>"
    return is_predefined and name.text.startswith(("__STDC", "__cpp", "__cplusplus"))


def undefine(pp: Preprocessor) -> None:
    token = pp.next_unexpanded()
    name = macro_name(pp, token, True)
    if name is None:
        return
    pp.expect_end("undef")
    macro = name.macro
    if macro is not None and macro.role != t.TARGET_MACRO and _is_builtin(pp, name, macro):
        pp.report(token.loc, d.ext_pp_undef_builtin_macro)
    name.macro = None


def define(pp: Preprocessor) -> None:
    name_token = pp.next_unexpanded()
    name = macro_name(pp, name_token, True)
    if name is None:
        return
    macro = Macro(name_token.loc)
    lexer = pp.file.lexer
    token = lexer.next()
    if token.kind == t.L_PAREN and not token.spaced:
        macro.is_function_like = True
        if not _read_parameters(pp, macro):
            return
        token = lexer.next()
    elif token.kind != t.END_OF_DIRECTIVE and not token.spaced:
        pp.report(token.loc, d.ext_c99_whitespace_required_after_macro_name)
    token.spaced = False
    while token.kind != t.END_OF_DIRECTIVE:
        macro.body.append(token)
        macro.parameter_indexes.append(_parameter_index(macro, token.name))
        if (
            token.kind == t.HASH
            or token.kind == t.HASH_HASH
            or (token.name is not None and macro.is_variadic and token.text == "__VA_OPT__")
        ):
            macro.has_operators = True
        token = lexer.next()
    if macro.has_operators and not _check_operators(pp, macro, token):
        return
    if pp.file.directive_count == 2 and pp.file.guard is not None:
        pp.file.first_definition = name_token
    earlier = pp.macro_of(name)
    if earlier is not None:
        if _is_builtin(pp, name, earlier):
            pp.report(macro.loc, d.ext_pp_redef_builtin_macro)
        if earlier.role == t.PLAIN_MACRO and _shape(earlier) != _shape(macro):
            pp.report(macro.loc, d.ext_pp_macro_redef, quoted(name.text))
            pp.report(earlier.loc, d.note_previous_definition)
    name.macro = macro


def _parameter_index(macro: Macro, name: Name | None) -> int:
    if name is not None:
        for index in range(len(macro.parameters)):
            if macro.parameters[index] is name:
                return index
    return -1


def _shape(macro: Macro) -> tuple[object, ...]:
    body = [(token.text, token.spaced) for token in macro.body]
    return (macro.is_function_like, macro.is_variadic, macro.parameters, body)


def _read_parameters(pp: Preprocessor, macro: Macro) -> bool:
    while True:
        token = pp.next_unexpanded()
        name = token.name
        if token.kind == t.R_PAREN and not macro.parameters:
            return True
        if name is not None and name not in macro.parameters:
            macro.parameters.append(name)
            token = pp.next_unexpanded()
            if token.kind == t.R_PAREN:
                return True
            if token.kind == t.COMMA:
                continue
            if token.kind != t.ELLIPSIS:
                pp.report(token.loc, d.err_pp_expected_comma_in_arg_list)
                break
            pp.report(token.loc, d.ext_named_variadic_macro)
        elif token.kind == t.ELLIPSIS:
            pp.report(token.loc, d.ext_pp_opencl_variadic_macros)
            macro.parameters.append(pp.name("__VA_ARGS__"))
        else:
            if name is not None:
                pp.report(token.loc, d.err_pp_duplicate_name_in_arg_list, quoted(name.text))
            elif token.kind == t.R_PAREN:
                pp.report(token.loc, d.err_pp_expected_ident_in_arg_list)
            elif token.kind == t.END_OF_DIRECTIVE:
                pp.report(token.loc, d.err_pp_missing_rparen_in_macro_def)
            else:
                pp.report(token.loc, d.err_pp_invalid_tok_in_arg_list)
            break
        macro.is_variadic = True
        token = pp.next_unexpanded()
        if token.kind == t.R_PAREN:
            return True
        pp.report(token.loc, d.err_pp_missing_rparen_in_macro_def)
        break
    pp.discard_line(token)
    return False


def _check_operators(pp: Preprocessor, macro: Macro, end: Token) -> bool:
    body = macro.body
    for index, token in enumerate(body):
        following = body[index + 1] if index + 1 < len(body) else end
        if token.kind == t.HASH and macro.is_function_like:
            is_optional = macro.is_variadic and following.text == "__VA_OPT__"
            if _parameter_index(macro, following.name) < 0 and not is_optional:
                pp.report(following.loc, d.err_pp_stringize_not_parameter, 0)
                return False
        elif macro.is_variadic and token.text == "__VA_OPT__":
            if following.kind != t.L_PAREN:
                pp.report(following.loc, d.err_pp_missing_lparen_in_vaopt_use)
                return False
            closing = expansion.closing_parenthesis(body, index + 1)
            if closing < 0:
                pp.report(end.loc, d.err_pp_expected_after, "')'", "')'")
                pp.report(following.loc, d.note_matching, "'('")
                return False
            for inner in body[index + 1 : closing]:
                if inner.text == "__VA_OPT__":
                    pp.report(inner.loc, d.err_pp_vaopt_nested_use)
                    return False
    if body[0].kind == t.HASH_HASH:
        pp.report(body[0].loc, d.err_paste_at_start)
    elif body[-1].kind == t.HASH_HASH:
        pp.report(body[-1].loc, d.err_paste_at_end)
    else:
        return True
    return False

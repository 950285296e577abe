"""Replaces a use of a macro by its body.

Every token of the result is a copy with a location in the expansion, so that a diagnostic can
tell later which macros it came through.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from semacheck.diagnostics import catalogue as d
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Macro, Name, Token
from semacheck.preprocess import computed
from semacheck.source.locations import NOWHERE, Expansion

if TYPE_CHECKING:
    from semacheck.preprocess.preprocessor import Preprocessor

MAX_ARGUMENT_DEPTH: Final = 1000
MAX_EXPANDED_TOKENS: Final = 8_000_000

_END_OF_ARGUMENT: Final = Token(t.EOF, "", NOWHERE, None, False)


def expand(pp: Preprocessor, use: Token, name: Name) -> bool:
    """Push the expansion of `use`, and say whether there was one."""
    macro = pp.macro_of(name)
    if macro is None:
        return False
    if macro.role == t.COMPUTED_MACRO:
        return computed.expand(pp, use)
    if macro.is_expanding:
        use.never_expands = True
        return False
    call = Call(pp, use, macro)
    if macro.is_function_like:
        if not pp.is_at_open_parenthesis():
            return False
        if not call.read_arguments():
            use.never_expands = True
            return False
    tokens = call.substitute()
    count_tokens(pp, use.loc, len(tokens) + 1)
    if tokens:
        tokens[0].spaced = use.spaced
        pp.push(tokens, macro)
    else:
        pp.is_after_empty_macro = True
    return True


def count_tokens(pp: Preprocessor, loc: int, count: int) -> None:
    pp.expanded_tokens += count
    if pp.expanded_tokens > MAX_EXPANDED_TOKENS:
        what = "the number of tokens made by macros"
        raise pp.diags.limit_exceeded(pp.sources.outermost(loc), what, MAX_EXPANDED_TOKENS)


def relocated(pp: Preprocessor, token: Token, begin: int, end: int) -> Token:
    """A token from the scratch space, as the result of the text from `begin` to `end`."""
    return token.at(pp.sources.add_expansion(Expansion("", [token], begin, end, False)))


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')


class Call:
    """One use of a macro."""

    def __init__(self, pp: Preprocessor, use: Token, macro: Macro) -> None:
        self.pp = pp
        self.use = use
        self.macro = macro
        self.end = use.loc
        self.arguments: list[list[Token]] = []
        self.expanded: list[list[Token] | None] = []
        self.start = NOWHERE

    def read_arguments(self) -> bool:
        pp, macro = self.pp, self.macro
        wanted = len(macro.parameters)
        pp.next_unexpanded()
        argument: list[Token] = []
        self.arguments.append(argument)
        depth = 0
        pp.in_arguments += 1
        while True:
            token = pp.next_unexpanded()
            kind = token.kind
            if kind == t.L_PAREN:
                depth += 1
            elif kind == t.R_PAREN:
                if depth == 0:
                    break
                depth -= 1
            elif kind == t.COMMA and depth == 0:
                if not (macro.is_variadic and len(self.arguments) == wanted):
                    argument = []
                    self.arguments.append(argument)
                    continue
            elif kind == t.EOF or kind == t.END_OF_DIRECTIVE:
                break
            else:
                name = token.name
                if name is not None and name.macro is not None and name.macro.is_expanding:
                    token.never_expands = True
            argument.append(token)
        pp.in_arguments -= 1
        if kind != t.R_PAREN:
            pp.report(self.use.loc, d.err_unterm_macro_invoc)
            pp.note_definition(macro, self.use.text)
            if kind != t.EOF or pp.frame is not None:
                pp.push([token])
            return False
        self.end = token.loc
        return len(self.arguments) == wanted or self._check_count(wanted)

    def _check_count(self, wanted: int) -> bool:
        pp, macro, given = self.pp, self.macro, len(self.arguments)
        if wanted == 0 and given == 1 and not self.arguments[0]:
            return True
        if macro.is_variadic and given == wanted - 1:
            self.arguments.append([])
            pp.report(self.end, d.ext_c_missing_varargs_arg)
            pp.note_definition(macro, self.use.text)
            return True
        if given < wanted:
            pp.report(self.end, d.err_too_few_args_in_macro_invoc)
        else:
            extra = self.arguments[wanted]
            pp.report(extra[0].loc if extra else self.end, d.err_too_many_args_in_macro_invoc)
        pp.note_definition(macro, self.use.text)
        return False

    def _expanded_argument(self, index: int) -> list[Token]:
        if not self.expanded:
            self.expanded = [None] * len(self.arguments)
        tokens = self.expanded[index]
        if tokens is None:
            tokens = self.expanded[index] = self._expand_all(self.arguments[index])
        return tokens

    def _expand_all(self, argument: list[Token]) -> list[Token]:
        for token in argument:
            if token.name is not None and token.name.macro is not None:
                break
        else:
            return argument
        pp = self.pp
        pp.depth += 1
        if pp.depth > MAX_ARGUMENT_DEPTH:
            loc = pp.sources.outermost(self.use.loc)
            raise pp.diags.limit_exceeded(loc, "the nesting of macro calls", MAX_ARGUMENT_DEPTH)
        count_tokens(pp, self.use.loc, len(argument))
        pp.push([_END_OF_ARGUMENT])
        pp.push(argument)
        tokens: list[Token] = []
        while (token := pp.next()) is not _END_OF_ARGUMENT:
            tokens.append(token)
        pp.depth -= 1
        return tokens

    def substitute(self) -> list[Token]:
        macro = self.macro
        body = macro.body
        result: list[Token] = []
        if not body:
            return result
        expansion = Expansion(self.use.text, body, self.use.loc, self.end, False)
        self.start = self.pp.sources.add_expansion(expansion)
        if macro.has_operators:
            self._apply_operators(0, len(body), result)
            return [token for token in result if token.kind != t.PLACEMARKER]
        for index in range(len(body)):
            parameter = macro.parameter_indexes[index]
            if parameter < 0:
                result.append(body[index].at(self.start - index))
            else:
                self._append_argument(self._expanded_argument(parameter), index, result)
        return result

    def _append_argument(self, argument: list[Token], index: int, result: list[Token]) -> None:
        if not argument:
            return
        place = self.start - index
        loc = self.pp.sources.add_expansion(Expansion("", argument, place, place, True))
        first = len(result)
        for token in argument:
            result.append(token.at(loc))
            loc -= 1
        result[first].spaced = self.macro.body[index].spaced

    def _apply_operators(self, index: int, end: int, result: list[Token]) -> None:
        body = self.macro.body
        while index < end:
            is_pasted = body[index].kind == t.HASH_HASH and bool(result) and index + 1 < end
            operator = index
            index += is_pasted
            operand: list[Token] = []
            after = self._operand(index, is_pasted, operand)
            if not is_pasted:
                result += operand
            elif result[-1].kind == t.COMMA and self._is_variadic_parameter(index):
                # GNU's `, ## __VA_ARGS__` drops the comma if there are no arguments.
                if operand[0].kind == t.PLACEMARKER:
                    result.pop()
                result += operand
            else:
                result += self._paste(result.pop(), operand[0], operator, index) + operand[1:]
            index = after

    def _is_variadic_parameter(self, index: int) -> bool:
        macro = self.macro
        return macro.is_variadic and macro.parameter_indexes[index] == len(macro.parameters) - 1

    def _operand(self, index: int, is_pasted: bool, operand: list[Token]) -> int:
        """Append what the body's item at `index` stands for, and give the next item's index."""
        macro = self.macro
        body = macro.body
        token, parameter = body[index], macro.parameter_indexes[index]
        after = index + 1
        if token.kind == t.HASH and macro.is_function_like:
            text: list[Token] = []
            parameter = macro.parameter_indexes[after]
            after = self._operand(after, True, text) if parameter < 0 else after + 1
            text = text if parameter < 0 else self.arguments[parameter]
            operand.append(self._stringified(text, index, after - 1))
        elif parameter >= 0:
            is_raw = is_pasted or (after < len(body) and body[after].kind == t.HASH_HASH)
            argument = self.arguments[parameter] if is_raw else self._expanded_argument(parameter)
            self._append_argument(argument, index, operand)
        elif macro.is_variadic and token.text == "__VA_OPT__":
            after = closing_parenthesis(body, after) + 1
            if self._expanded_argument(len(macro.parameters) - 1):
                self._apply_operators(index + 2, after - 1, operand)
        else:
            operand.append(token.at(self.start - index))
        if not operand:
            operand.append(Token(t.PLACEMARKER, "", self.start - index, None, token.spaced))
        return after

    def _stringified(self, tokens: list[Token], first: int, last: int) -> Token:
        pieces: list[str] = []
        for token in tokens:
            if pieces and (token.spaced or token.starts_line):
                pieces.append(" ")
            is_literal = token.kind == t.STRING or token.kind == t.CHARACTER
            pieces.append(escaped(token.text) if is_literal else token.text)
        content = "".join(pieces)
        if (len(content) - len(content.rstrip("\\"))) % 2:
            self.pp.report(tokens[-1].loc, d.pp_invalid_string_literal)
            content = content[:-1]
        text = f'"{content}"'
        count_tokens(self.pp, self.use.loc, len(text) // 8)
        spaced = self.macro.body[first].spaced
        string = Token(t.STRING, text, self.pp.sources.add_scratch(text), None, spaced)
        return relocated(self.pp, string, self.start - first, self.start - last)

    def _paste(self, left: Token, right: Token, operator: int, last: int) -> list[Token]:
        if left.kind == t.PLACEMARKER or right.kind == t.PLACEMARKER:
            kept = right if left.kind == t.PLACEMARKER else left
            kept.spaced = left.spaced
            return [kept]
        pp = self.pp
        text = left.text + right.text
        count_tokens(pp, self.use.loc, len(text) // 8)
        tokens = [] if text.startswith(("//", "/*")) else pp.lex_scratch(text)
        if len(tokens) != 1:
            is_quoted = left.kind == t.STRING or left.kind == t.CHARACTER
            if pp.language.is_hip and is_quoted and right.name is not None:
                right.spaced = False  # A user-defined literal, which is two tokens here.
            else:
                pp.report(self.start - operator, d.err_pp_bad_paste, text)
            return [left, right]
        tokens[0].spaced = left.spaced
        begin = left.loc
        while begin < self.start - len(self.macro.body):  # Out of an argument or an earlier paste.
            begin = pp.sources.expansion_of(begin).begin
        return [relocated(pp, tokens[0], begin, self.start - last)]


def closing_parenthesis(tokens: list[Token], opening: int) -> int:
    """The index of the `)` that matches the `(` at `opening`, or -1."""
    depth = 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index].kind == t.L_PAREN) - (tokens[index].kind == t.R_PAREN)
        if depth == 0:
            return index if index > opening else -1
    return -1

"""Evaluates the expression of an `#if`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import Message, quoted
from semacheck.lex import operators
from semacheck.lex import tokens as t
from semacheck.lex.literals import character_value, parse_number
from semacheck.lex.tokens import Token
from semacheck.preprocess import definitions
from semacheck.source.open_values import OpenValue

if TYPE_CHECKING:
    from semacheck.preprocess.preprocessor import Conditional, Preprocessor

MAX_DEPTH: Final = 1000


class _InvalidError(Exception):
    pass


class _Value:
    def __init__(self, number: int, is_unsigned: bool, begin: int, end: int) -> None:
        self.known = number
        self.open: OpenValue | None = None
        self.is_unsigned = is_unsigned
        self.begin = begin
        self.end = end
        self.identifier = ""

    @property
    def number(self) -> int:
        if self.open is not None:
            self.known, self.open = int(self.open.settle()), None
        return self.known

    def narrow_for(self, comparison: int, other: int) -> None:
        if self.open is not None:
            standin = self.open.standin(
                lambda number: operators.integer_operation(comparison, number, other)
            )
            self.known, self.open = standin, None


class Test:
    """A condition that named a reserved macro which is not defined."""

    def __init__(self, conditional: Conditional, undefined: list[Token], outcome: bool) -> None:
        self.conditional = conditional
        self.undefined = undefined
        self.outcome = outcome
        self.tokens: list[Token] = []  # After expansion. Each `defined X` is just its `X`.
        self.answers: dict[Token, bool] = {}  # What `defined` gave for those.

    def uses_value_of(self, names: tuple[str, ...]) -> bool:
        return any([one.text in names and one not in self.answers for one in self.tokens])


def evaluate(pp: Preprocessor, conditional: Conditional) -> bool:
    reader = _Reader(pp)
    outcome = _outcome(pp, reader)
    if reader.undefined:
        test = Test(conditional, reader.undefined, outcome)
        test.tokens, test.answers = reader.tokens, reader.answers
        pp.undefined_tests.append(test)
    return outcome


def outcome_with(pp: Preprocessor, test: Test, names: tuple[str, ...], value: int) -> bool:
    """What a test would have given if these macros had had that value."""
    if not test.tokens:
        return not test.outcome
    tokens: list[Token] = []
    for token in test.tokens:
        text = str(value) if token.text in names else "0" if token.name else token.text
        if token in test.answers:
            text = str(int(test.answers[token] or token.text in names))
        tokens.append(Token(t.NUMBER if token.name else token.kind, text, token.loc, None, True))
    pp.push([*tokens, Token(t.END_OF_DIRECTIVE, "", 0, None, False)])
    was_quiet, pp.diags.is_quiet = pp.diags.is_quiet, True
    outcome = _outcome(pp, _Reader(pp))
    pp.diags.is_quiet = was_quiet
    return outcome


def _outcome(pp: Preprocessor, reader: _Reader) -> bool:
    try:
        value = reader.expression(t.CONDITIONAL_LEVEL, True)
        if reader.token.kind != t.END_OF_DIRECTIVE:
            raise reader.invalid(d.err_pp_expected_eol)
    except _InvalidError:
        if pp.file.lexer.in_directive or pp.frame is not None:
            pp.discard_line(reader.token)
        return False
    return value.number != 0


class _Reader:
    def __init__(self, pp: Preprocessor) -> None:
        self.pp = pp
        self.bits = pp.language.widest_integer_bits
        self.depth = 0
        self.token = pp.next_or_open()
        self.tokens: list[Token] = []
        self.answers: dict[Token, bool] = {}
        self.undefined: list[Token] = []

    def note_undefined(self, token: Token) -> None:
        if token.text.startswith("_"):
            self.undefined.append(token)

    def advance(self) -> Token:
        token, self.token = self.token, self.pp.next_or_open()
        self.tokens.append(token)
        return token

    def invalid(self, message: Message, *arguments: object) -> _InvalidError:
        self.pp.diags.emit(self.token.loc, message, arguments)
        return _InvalidError()

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.pp.diags.limit_exceeded(self.token.loc, "the nesting in #if", MAX_DEPTH)

    def expression(self, level: int, is_live: bool) -> _Value:
        self.descend()
        left = self.operand(is_live)
        while True:
            kind = self.token.kind
            precedence = t.PRECEDENCE[kind]
            if precedence in (0, t.ASSIGNMENT_LEVEL):
                if kind == t.L_PAREN and left.identifier:
                    self.pp.report(left.begin, d.err_pp_expr_bad_token_lparen, left.identifier)
                    raise _InvalidError
                if kind not in (t.END_OF_DIRECTIVE, t.R_PAREN, t.COLON):
                    raise self.invalid(d.err_pp_expr_bad_token_binop)
            if precedence < level:
                self.depth -= 1
                return left
            operator = self.advance()
            if kind == t.QUESTION:
                left = self.conditional(left, operator, is_live)
                continue
            is_logical = kind in (t.PIPE_PIPE, t.AMP_AMP)
            is_decided = is_logical and bool(left.number) == (kind == t.PIPE_PIPE)
            right = self.expression(precedence + 1, is_live and not is_decided)
            left = self.binary(left, operator, right, is_live)

    def conditional(self, test: _Value, question: Token, is_live: bool) -> _Value:
        first = self.expression(t.COMMA_LEVEL, is_live and test.number != 0)
        if self.token.kind != t.COLON:
            error = self.invalid(d.err_expected, "':'")
            self.pp.report(question.loc, d.note_matching, "'?'")
            raise error
        self.advance()
        second = self.expression(t.CONDITIONAL_LEVEL, is_live and test.number == 0)
        is_unsigned = first.is_unsigned or second.is_unsigned
        number = operators.wrap(
            (first if test.number else second).number, self.bits, not is_unsigned
        )
        return _Value(number, is_unsigned, test.begin, second.end)

    def binary(self, left: _Value, operator: Token, right: _Value, is_live: bool) -> _Value:
        kind, bits = operator.kind, self.bits
        if t.LESS <= kind <= t.EXCLAIM_EQUAL:
            left.narrow_for(kind, right.number)
        is_shift = kind in (t.LESS_LESS, t.GREATER_GREATER)
        is_unsigned = left.is_unsigned or (right.is_unsigned and not is_shift)
        if is_unsigned and not is_shift and kind not in (t.AMP_AMP, t.PIPE_PIPE, t.COMMA):
            for side, value in enumerate((left, right)):
                if value.number < 0 and is_live:
                    change = f"{value.number} to {operators.wrap(value.number, bits, False)}"
                    self.pp.report(operator.loc, d.warn_pp_convert_to_positive, side, change)
                value.known = operators.wrap(value.number, bits, False)
        if kind in (t.SLASH, t.PERCENT) and right.number == 0 and is_live:
            message = d.err_pp_division_by_zero if kind == t.SLASH else d.err_pp_remainder_by_zero
            self.pp.report(operator.loc, message).span(left.begin, left.end).span(
                right.begin, right.end
            )
            raise _InvalidError
        count = min(abs(right.number), bits) if is_shift else right.number
        exact = operators.integer_operation(kind, left.number, count) or 0
        is_unsigned = is_unsigned and not t.LESS <= kind <= t.PIPE_PIPE
        number = operators.wrap(exact, bits, not is_unsigned)
        if number != exact and not is_unsigned and is_live:
            self.pp.report(operator.loc, d.warn_pp_expr_overflow)
        return _Value(number, is_unsigned, left.begin, right.end)

    def operand(self, is_live: bool) -> _Value:
        token = self.token
        kind = token.kind
        if token.text == "defined":
            return self.defined()
        if kind in (t.PLUS, t.MINUS, t.TILDE, t.EXCLAIM):
            self.advance()
            self.descend()
            inner = self.operand(is_live)
            self.depth -= 1
            is_unsigned = inner.is_unsigned and kind != t.EXCLAIM
            number = operators.unary_operation(kind, inner.number)
            number = operators.wrap(number, self.bits, not is_unsigned)
            return _Value(number, is_unsigned, token.loc, inner.end)
        if kind == t.L_PAREN:
            self.advance()
            inner = self.expression(t.COMMA_LEVEL, is_live)
            if self.token.kind != t.R_PAREN:
                error = self.invalid(d.err_pp_expected_rparen)
                self.pp.report(token.loc, d.note_matching, "'('")
                raise error
            return _Value(inner.number, inner.is_unsigned, token.loc, self.advance().loc)
        value = _Value(0, False, token.loc, token.loc)
        if isinstance(token, t.OpenNumber):
            value.open = token.value
        elif kind == t.NUMBER:
            self.number(value)
        elif kind == t.CHARACTER:
            value.known = character_value(token, self.pp.diags)
        elif kind == t.KW_BOOLEAN:
            value.known = int(token.text == "true")
        elif token.name is not None:
            value.identifier = quoted(token.text)
            self.note_undefined(token)
            if is_live:
                self.pp.report(token.loc, d.warn_pp_undef_identifier, value.identifier)
        elif kind in (t.END_OF_DIRECTIVE, t.R_PAREN):
            raise self.invalid(d.err_pp_expected_value_in_expr)
        else:
            raise self.invalid(d.err_pp_expr_bad_token_start_expr)
        self.advance()
        return value

    def number(self, value: _Value) -> None:
        literal = parse_number(self.token, self.pp.diags)
        if literal is None:
            raise _InvalidError
        number = literal.value
        if not isinstance(number, int) or literal.is_imaginary:
            raise self.invalid(d.err_pp_illegal_floating_literal)
        if number >> self.bits:
            self.pp.report(self.token.loc, d.err_integer_literal_too_large, 1)
        value.is_unsigned = "u" in literal.suffix or number >> (self.bits - 1) != 0
        value.known = operators.wrap(number, self.bits, False)

    def defined(self) -> _Value:
        pp, begin = self.pp, self.token.loc
        opening = self.token = pp.next_unexpanded()
        if opening.kind == t.L_PAREN:
            self.token = pp.next_unexpanded()
        subject = self.token
        name = definitions.macro_name(pp, subject, False)
        if name is None:
            self.token = Token(t.END_OF_DIRECTIVE, "", begin, None, False)
            raise _InvalidError
        if opening.kind == t.L_PAREN:
            self.token = pp.next_unexpanded()
            if self.token.kind != t.R_PAREN:
                error = self.invalid(d.err_pp_expected_after, "'defined'", "')'")
                pp.report(opening.loc, d.note_matching, "'('")
                raise error
        if begin < 0:
            use = pp.sources.expansion_of(begin)
            if use.begin == use.end:
                pp.report(begin, d.warn_defined_in_object_type_macro)
        answer = self.answers[subject] = pp.has_macro(name)
        if not answer:
            self.note_undefined(subject)
        end = self.advance().loc
        self.tokens[-1] = subject
        return _Value(int(answer), False, begin, end)

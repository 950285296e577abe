"""Macros of the command line that get their values only when something needs them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semacheck.lex.tokens import Macro, Name, OpenNumber, Token
from semacheck.preprocess import computed, expansion
from semacheck.source.open_values import OpenValue

if TYPE_CHECKING:
    from semacheck.preprocess.preprocessor import Preprocessor


class OpenMacro:
    def __init__(self, name: Name, buffer: str, line: int, value: OpenValue) -> None:
        self._name = name
        self._buffer = buffer
        self._line = line
        self.value = value

    def _with_value(self, pp: Preprocessor, value: str) -> Macro:
        return computed.late_macro(pp, self._name, value, self._buffer, self._line)

    def settled(self, pp: Preprocessor) -> Macro:
        return self._with_value(pp, self.value.settle())

    def as_number(self, pp: Preprocessor, use: Token) -> OpenNumber | None:
        """The expansion of `use`, with a stand-in for the value until that is settled."""
        numbers = self.value.numbers()
        if not numbers:
            return None
        macro = self._with_value(pp, str(numbers[0]))
        token = OpenNumber(expansion.Call(pp, use, macro).substitute()[0], self.value)

        def correct(value: str) -> None:
            macro.body[0] = self._with_value(pp, value).body[0]
            token.text = value

        self.value.when_settled(correct)
        token.spaced = use.spaced
        return token

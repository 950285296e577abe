"""The value of a `-D` macro, while files that differ in it still share one run.

Much can be read without knowing it: an array's length or a pointer's index seldom matters, and a
comparison often comes out alike. Whatever does depend on it has to ask, and files that answer
differently part there.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

_MOST_DIGITS: Final = 6

Question = Callable[[str], object]


class OpenValue:
    def __init__(self, narrow: Callable[[Question], list[str]]) -> None:
        """`narrow` goes on with files that give one answer, and returns their values."""
        self._narrow = narrow
        self._watchers: list[Callable[[str], None]] = []
        self.is_settled = False

    def numbers(self) -> list[int]:
        """The values, if there are several and each is a small, plain `int`."""
        values = self._narrow(lambda _: None)
        are_plain = all(
            one.isdigit() and len(one) <= _MOST_DIGITS and str(int(one)) == one for one in values
        )
        return [int(one) for one in values] if are_plain and len(values) > 1 else []

    def standin(self, question: Callable[[int], object]) -> int:
        """A number that answers the question as the real one does."""
        return int(self._narrow(lambda value: question(int(value)))[0])

    def when_settled(self, watcher: Callable[[str], None]) -> None:
        self._watchers.append(watcher)
        if self.is_settled:
            self.settle()

    def settle(self) -> str:
        value = self._narrow(lambda value: value)[0]
        self.is_settled = True
        watchers, self._watchers = self._watchers, []
        for watcher in watchers:
            watcher(value)
        return value

"""Many targets in one pass.

The front end learns about its GPU only by asking a `TargetGroup`. The first target answers, and
any other that would have answered differently leaves the group. Whatever the run finds is then
true of all who stayed, and those who left get runs of their own.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from semacheck.targets.gpus import Target

Answer = TypeVar("Answer")


class TargetGroup:
    def __init__(self, targets: list[Target]) -> None:
        self.members = targets

    def ask(self, question: Callable[[Target], Answer]) -> Answer:
        first = self.members[0]
        answer = question(first)
        self.members = [first] + [other for other in self.members[1:] if question(other) == answer]
        return answer

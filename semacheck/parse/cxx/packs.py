"""Pack expansions. What stands before `...` is parsed once for each item of its packs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from semacheck.lex import tokens as t
from semacheck.parse.cursor import Mark, Parser
from semacheck.sema.cxx.reading import count_pack_items
from semacheck.tree.templates import Pack

Item = TypeVar("Item")


class Expansion:
    """Made before something that may turn out to be the pattern of an expansion."""

    def __init__(self, p: Parser) -> None:
        setting = p.s.cxx.setting
        self._p = p
        self._mark: Mark = p.mark()
        self._earlier = len(setting.packs)
        self._in_pattern = setting.in_pattern

    def take_packs(self) -> list[Pack]:
        setting = self._p.s.cxx.setting
        packs = setting.packs[self._earlier :]
        del setting.packs[self._earlier :]
        setting.in_pattern = self._in_pattern
        return packs

    def expand(self, parse: Callable[[Parser], Item]) -> list[Item] | None:
        """The items, or None if the packs' lengths are not known. The parser stays where it is."""
        p, packs = self._p, self.take_packs()
        if not packs or any(pack.items is None for pack in packs):
            return None
        end, token, pushed = p.mark(), p.token, p.pushed
        items: list[Item] = []
        length = min([len(pack.items or []) for pack in packs])
        count_pack_items(p.s, token.loc, length)
        for index in range(length):
            for pack in packs:
                pack.index = index
            p.rewind(self._mark)
            items.append(parse(p))
        for pack in packs:
            pack.index = -1
        p.rewind(end)
        if pushed is None:
            p.replace(token)
        return items


def add_expanded(p: Parser, parse: Callable[[Parser], Item], items: list[Item]) -> bool:
    """Add one item, or those of an expansion. False if it is an expansion of unknown length."""
    expansion = Expansion(p)
    first = parse(p)
    if p.kind != t.ELLIPSIS:
        items.append(first)
        return True
    expanded = expansion.expand(parse)
    p.advance()
    items += [first] if expanded is None else expanded
    return expanded is not None

"""Reads `.def` tables with the lark grammars. Only a changed or a user's table comes this way."""

from __future__ import annotations

import itertools
from functools import cache
from pathlib import Path
from typing import Any, Final

from lark import Lark, Token, Tree, UnexpectedInput

import semacheck
from semacheck.builtins.rows import MEMORY_ORDERS, Builtin, OperandRule, TypeCode
from semacheck.errors import UsageError

_MAX_FEATURES: Final = 24  # Keeps the sets of features, which multiply, few.

# The fields of each row after the builtin's name: s for a string, i for an integer.
_SHAPES: Final = {
    "BUILTIN": "ss",
    "TARGET_BUILTIN": "sss",
    "LANGBUILTIN": "sss",
    "NO_RETURN": "s",
    "RULE": "s",
    "CONSTANT": "i",
    "SCOPE": "i",
    "RANGE": "iii",
    "MEMORY_ORDER": "is",
    "SIZES": "iss",
}
_LANGUAGES: Final = ("pipes", "device-enqueue", "generic-address-space")


class _RowError(Exception):
    pass


@cache
def _parser(name: str) -> Lark:
    package = Path(semacheck.FOLDER)
    # The grammars are inside the package once it is installed, and beside it in a checkout.
    folder = package / "grammar" if (package / "grammar").is_dir() else package.parent / "grammar"
    return Lark((folder / f"{name}.lark").read_text(encoding="utf-8"), parser="lalr")


def _type_code(tree: Any) -> TypeCode:
    def parts(terminal: str) -> list[str]:
        return [str(token) for token in tree.children if token.type == terminal]

    prefixes, vector = "".join(parts("PREFIX")), "".join(parts("VECTOR")[-1:])
    marks = tuple((suffix[0], int(suffix[1:] or -1)) for suffix in parts("SUFFIX"))
    lanes = int(vector[1:] or 0)
    return TypeCode("I" in prefixes, vector[:1], lanes, prefixes, parts("BASE")[0], marks)


@cache
def parse_signature(text: str) -> tuple[tuple[TypeCode, ...], bool]:
    try:
        *types, variadic = _parser("signature").parse(text).children
    except UnexpectedInput as error:
        raise _RowError(f'bad signature "{text}" at character {max(error.column, 1)}') from None
    return tuple(map(_type_code, types)), variadic is not None


def _feature_sets(node: Any) -> list[tuple[str, ...]]:
    if isinstance(node, Token):
        return [(str(node),)]
    operands = [_feature_sets(child) for child in node.children]
    if node.data == "all_of":
        return [sum(choice, ()) for choice in itertools.product(*operands)]
    return [needed for operand in operands for needed in operand]


@cache
def parse_features(text: str) -> tuple[tuple[str, ...], ...]:
    if sum(map(text.count, ",|(")) > _MAX_FEATURES:
        raise _RowError(f"a feature expression has more than {_MAX_FEATURES} operators")
    try:
        return tuple(_feature_sets(_parser("features").parse(text))) if text else ((),)
    except UnexpectedInput:
        raise _RowError(f'bad feature expression "{text}"') from None


def _declared(keyword: str, name: str, fields: list[Any], earlier: Builtin | None) -> Builtin:
    types, is_variadic = parse_signature(fields[0])
    features = fields[2] if keyword == "TARGET_BUILTIN" else ""
    language = fields[2] if keyword == "LANGBUILTIN" else ""
    if language and language not in _LANGUAGES:
        raise _RowError(f'unknown language feature "{language}"')
    sets = parse_features(features)
    builtin = Builtin(name, types, is_variadic, fields[1], features, sets, language, (), "", "")
    if earlier is None:
        return builtin
    builtin = builtin._replace(no_return_feature=earlier.no_return_feature)
    if len(earlier.types) != len(types):
        return builtin
    # Clang's own table has no rows for these, so they outlive a row that keeps the operands.
    return builtin._replace(operand_rules=earlier.operand_rules, rule=earlier.rule)


def _operand_rule(keyword: str, builtin: Builtin, fields: list[Any]) -> OperandRule:
    operand, *rest = fields
    if not 0 <= operand < len(builtin.types) - 1:
        raise _RowError(f"{builtin.name} has no operand {operand} (the first is 0)")
    if keyword not in ("MEMORY_ORDER", "SIZES"):
        return OperandRule(keyword, operand, tuple(rest), "")
    try:
        convert = MEMORY_ORDERS.index if keyword == "MEMORY_ORDER" else int
        values = tuple(convert(word.strip()) for word in rest[0].split(","))
    except ValueError:
        raise _RowError(f'bad list "{rest[0]}"') from None
    return OperandRule(keyword, operand, values, "".join(rest[1:]))


def _field(node: Any) -> Any:
    if isinstance(node, Tree):
        return "".join(str(part)[1:-1] for part in node.children)
    return int(node) if node.type == "INTEGER" and len(node) < 20 else None


def _apply(row: Any, table: dict[str, Builtin]) -> None:
    keyword, name, *nodes = row.children
    if keyword not in _SHAPES:
        raise _RowError(f"unknown kind of row '{keyword}'")
    fields = [_field(node) for node in nodes]
    wanted = [str if letter == "s" else int for letter in _SHAPES[keyword]]
    if _field(name) is not None or [type(field) for field in fields] != wanted:
        shape = ", ".join('"text"' if kind is str else "number" for kind in wanted)
        raise _RowError(f"expected {keyword}(name, {shape})")
    keyword, name = str(keyword), str(name)
    if keyword.endswith("BUILTIN"):
        table[name] = _declared(keyword, name, fields, table.get(name))
        return
    if name not in table:
        raise _RowError(f"no earlier row declares {name}")
    builtin = table[name]
    if keyword == "NO_RETURN":
        table[name] = builtin._replace(no_return_feature=fields[0])
    elif keyword == "RULE":
        table[name] = builtin._replace(rule=fields[0])
    else:
        new = _operand_rule(keyword, builtin, fields)
        kept = [r for r in builtin.operand_rules if (r[:2], r.feature) != (new[:2], new.feature)]
        table[name] = builtin._replace(operand_rules=(*kept, new))


def read_def(path: str, text: str, table: dict[str, Builtin]) -> None:
    """Add the rows of `text` to `table`."""
    try:
        rows: list[Any] = _parser("builtins_def").parse(text).children
    except UnexpectedInput as error:
        found = getattr(error, "char", None) or str(getattr(error, "token", ""))
        what = f"unexpected {found!r}" if found else "the last row doesn't end"
        raise UsageError(f"{path}:{error.line}:{error.column}: {what}") from None
    for row in rows:
        try:
            _apply(row, table)
        except _RowError as error:
            start = row.children[0]
            raise UsageError(f"{path}:{start.line}:{start.column}: {error}") from None

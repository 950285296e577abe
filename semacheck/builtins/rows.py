"""A builtin as the tables describe it. Rows are plain tuples, so that they can be cached."""

from typing import Final, NamedTuple

MEMORY_ORDERS: Final = ("relaxed", "consume", "acquire", "release", "acq_rel", "seq_cst")


class TypeCode(NamedTuple):
    is_constant: bool
    vector: str  # "V", "E", "X" for complex, or empty.
    lanes: int
    prefixes: str
    base: str
    suffixes: tuple[tuple[str, int], ...]  # A mark, and a pointer's address space or -1.


class OperandRule(NamedTuple):
    kind: str  # The row's keyword, such as "RANGE".
    operand: int
    values: tuple[int, ...]
    feature: str


class Builtin(NamedTuple):
    name: str
    types: tuple[TypeCode, ...]  # The result comes first.
    is_variadic: bool
    attributes: str
    features: str
    feature_sets: tuple[tuple[str, ...], ...]  # Any one of these sets will do.
    language: str
    operand_rules: tuple[OperandRule, ...]
    no_return_feature: str
    rule: str

    def is_supported_by(self, features: frozenset[str]) -> bool:
        return any(features.issuperset(needed) for needed in self.feature_sets)

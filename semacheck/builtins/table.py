"""The builtins of a run, found by name.

Lark takes longer to import than a kernel takes to check. So each shipped `.def` is parsed once,
when the package is built or the table has changed, and kept as one marshalled row per name.
"""

from __future__ import annotations

import contextlib
import marshal
import os
import zlib
from functools import cache
from typing import Any, Final, cast

import semacheck
from semacheck.builtins.rows import Builtin, OperandRule, TypeCode
from semacheck.errors import UsageError
from semacheck.source.files import encode, read_text

AMDGPU_PREFIX: Final = "__builtin_amdgcn_"
SHIPPED_TABLES: Final = ("amdgpu", "generic")


def _plain(value: Any) -> Any:
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def _revived(data: bytes) -> Builtin:
    row = Builtin(*marshal.loads(data))
    return row._replace(
        types=tuple(TypeCode(*code) for code in row.types),
        operand_rules=tuple(OperandRule(*rule) for rule in row.operand_rules),
    )


@cache
def shipped_rows(table: str) -> dict[str, bytes]:
    stem = os.path.join(semacheck.FOLDER, "builtins", "data", table)
    text = read_text(f"{stem}.def")
    stamp = (semacheck.__version__, zlib.crc32(encode(text)))
    rows: dict[str, bytes]
    with contextlib.suppress(OSError, EOFError, ValueError), open(f"{stem}.rows", "rb") as cached:
        cached_stamp, rows = marshal.loads(cached.read())
        if cached_stamp == stamp:
            return cast("dict[str, bytes]", rows)
    from semacheck.builtins.def_file import read_def

    parsed: dict[str, Builtin] = {}
    read_def(f"{stem}.def", text, parsed)
    rows = {name: marshal.dumps(_plain(builtin)) for name, builtin in parsed.items()}
    with contextlib.suppress(OSError):  # A read-only installation just parses it each time.
        temporary = f"{stem}.{os.getpid()}.rows"
        with open(temporary, "wb") as fresh:
            fresh.write(marshal.dumps((stamp, rows)))
        os.replace(temporary, f"{stem}.rows")
    return rows


def _with_no_return_form(builtin: Builtin, is_wanted: bool) -> Builtin:
    """The builtin with its no-return feature as one more way to have it, or with none."""
    feature = builtin.no_return_feature
    if not feature or not builtin.features:
        return builtin
    features = builtin.features.removesuffix(f"|{feature}")
    sets = tuple(needed for needed in builtin.feature_sets if needed != (feature,))
    if is_wanted:
        return builtin._replace(features=f"{features}|{feature}", feature_sets=(*sets, (feature,)))
    return builtin._replace(features=features, feature_sets=sets, no_return_feature="")


def returns_nothing(builtin: Builtin, features: frozenset[str]) -> bool:
    """Whether the no-return form is the only one that these features give."""
    feature = builtin.no_return_feature
    return feature in features and not builtin.is_supported_by(features - {feature})


class BuiltinTable:
    def __init__(self, user_tables: list[str], stock_clang: bool) -> None:
        self.stock_clang = stock_clang
        self._overrides: dict[str, Builtin] = {}
        self._decoded: dict[str, Builtin] = {}
        if user_tables:
            self._read_user_tables(user_tables)

    def _read_user_tables(self, paths: list[str]) -> None:
        from semacheck.builtins.def_file import read_def

        for table in SHIPPED_TABLES:
            self._overrides |= {name: _revived(row) for name, row in shipped_rows(table).items()}
        for path in paths:
            try:
                text = read_text(path)
            except OSError as error:
                raise UsageError(f"cannot read '{path}': {error.strerror}") from None
            read_def(path, text, self._overrides)

    def find(self, name: str) -> Builtin | None:
        builtin = self._decoded.get(name)
        if builtin is not None:
            return builtin
        builtin = self._overrides.get(name)
        if builtin is None:
            row = shipped_rows("amdgpu" if name.startswith(AMDGPU_PREFIX) else "generic").get(name)
            if row is None:
                return None
            builtin = _revived(row)
        builtin = self._decoded[name] = _with_no_return_form(builtin, not self.stock_clang)
        return builtin

    def is_changed(self, name: str) -> bool:
        """Whether a user's table gives it other operands or features, as a fork of clang may."""
        theirs = self._overrides.get(name)
        row = None if theirs is None else shipped_rows("amdgpu").get(name)
        if theirs is None or row is None:
            return theirs is not None
        ours, theirs = [_with_no_return_form(one, False) for one in (_revived(row), theirs)]
        return len(ours.types) != len(theirs.types) or ours.features != theirs.features

    def names(self) -> list[str]:
        shipped = [name for table in SHIPPED_TABLES for name in shipped_rows(table)]
        return list(self._overrides) or shipped

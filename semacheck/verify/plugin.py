"""A pytest plugin that collects kernels with `RUN:` lines: `pytest -p semacheck.verify.plugin`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

import pytest

from semacheck.source.files import read_text
from semacheck.verify.runner import FAILING, SUFFIXES, run_test


class VerifyItem(pytest.Item):
    funcargs: ClassVar[dict[str, object]] = {}  # Some plugins fail on an item without these.

    def runtest(self) -> None:
        result = run_test(str(self.path))
        if result.status == "UNSUPPORTED":
            pytest.skip(result.reason)
        if result.status == "XFAIL":
            pytest.xfail("XFAIL")
        if result.status in FAILING:
            pytest.fail(result.explanation(), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


class VerifyFile(pytest.File):
    def collect(self) -> Iterator[VerifyItem]:
        yield VerifyItem.from_parent(self, name="verify")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> VerifyFile | None:
    if file_path.suffix in SUFFIXES and "RUN:" in read_text(str(file_path)):
        return VerifyFile.from_parent(parent, path=file_path)
    return None

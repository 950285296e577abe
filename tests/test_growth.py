"""At ten times the size, the work and the memory grow about tenfold. Calls stand in for time."""

import itertools
import sys
import tracemalloc
from functools import partial

import pytest

from semacheck.driver.stack import on_deep_stack
from semacheck.source import files
from tools.benchmark.growth import GROWING, write_input


def cost(semacheck, path):
    calls = itertools.count()

    def count(*_):
        next(calls)

    tracemalloc.start()
    sys.setprofile(count)
    try:
        assert semacheck("-Wall", "-mcpu=gfx90a", path).status == 0
        return next(calls), tracemalloc.get_traced_memory()[1]
    finally:
        sys.setprofile(None)
        tracemalloc.stop()


@pytest.mark.skipif(not files.__file__.endswith(".py"), reason="compiled calls can't be counted")
@pytest.mark.parametrize("kind", GROWING)
def test_cost_follows_size(semacheck, tmp_path, kind):
    # The first run loads the tables.
    paths = [write_input(kind, count, tmp_path / str(count)) for count in (40, 40, 400)]
    _, usual, large = [on_deep_stack(partial(cost, semacheck, path)) for path in paths]
    assert large[0] < 11 * usual[0]
    assert large[1] < 11 * usual[1]

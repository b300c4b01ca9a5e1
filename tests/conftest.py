import itertools
from types import SimpleNamespace

import pytest

from tictactoe.solver import clock


@pytest.fixture
def ticks(monkeypatch):
    """Each look at the clock takes a millisecond, so a time limit is a number of nodes."""
    ticks = itertools.count()
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 1000))
    return ticks

import itertools
from types import SimpleNamespace

import matplotlib
import pytest

from tictactoe.solver import clock

matplotlib.rcdefaults()  # tests measure figures, whatever the user's matplotlibrc says


@pytest.fixture
def ticks(monkeypatch):
    """Each look at the clock takes a millisecond, so a time limit is a number of nodes."""
    ticks = itertools.count()
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 1000))
    return ticks

import itertools
from types import SimpleNamespace

import matplotlib
import pytest

from tictactoe._hand_ins.sandbox.deno import deno_launcher
from tictactoe.exercises import catalogue
from tictactoe.exercises.explaining import causes
from tictactoe.exercises.session import session
from tictactoe.solver import clock

matplotlib.rcdefaults()  # tests measure figures, whatever the user's matplotlibrc says


@pytest.fixture
def ticks(monkeypatch):
    """Each look at the clock takes a millisecond, so a time limit is a number of nodes."""
    ticks = itertools.count()
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 1000))
    return ticks


@pytest.fixture
def quick_diagnosis(monkeypatch):
    """A mistake has to be named from fewer cases than a learner's check would run."""
    monkeypatch.setattr(causes, "DIAGNOSIS_STEPS", 1_700_000)


@pytest.fixture
def no_line_finding(monkeypatch):
    monkeypatch.setattr(session, "finds_lines", False)


@pytest.fixture
def no_diagnosis(monkeypatch):
    """A check ends at its first failure."""
    monkeypatch.setattr(causes, "DIAGNOSIS_STEPS", 0)


@pytest.fixture(autouse=True)
def _no_teachers_exercises_afterwards():
    yield
    catalogue.forget_added()


@pytest.fixture(scope="session")
def launch():
    """The way to start a sandbox. Its first use installs Deno and Pyodide."""
    return deno_launcher()

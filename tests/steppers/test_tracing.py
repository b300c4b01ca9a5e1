"""The tracer: what it stops, and what it records."""

import sys
import threading

import pytest

from tictactoe import Board
from tictactoe._drawing.tree_layout import lay_out
from tictactoe._guard import guard
from tictactoe._guard.guard import Guard, run_guarded
from tictactoe.analysis import positions
from tictactoe.search import alpha_beta
from tictactoe.tracing import trace_search
from tictactoe.trees import tree_size

ACCIDENTS = {
    "def f():\n while True: pass": "steps",
    "def g():\n n = 0\n while n < 3:\n  n * 2\ndef f(): g()": "steps",
    "def f():\n while True:\n  try:\n   while True: pass\n  except: pass": "steps",
    "def f():\n while True:\n  try: 1 / 0\n  except: pass\n  finally: continue": "steps",
    "def f(): return any(False for _ in iter(int, 1))": "steps",
    "def f():\n while True: print('again')": "steps",
    "def f(): return f()": "depth",
    "def f():\n try: return f()\n except: return f()": "depth",
    "import sys\ndef f(): sys.exit()": "exit",
    "def f(): exit()": "exit",
    "def f(): return input()": "input",
    "def f(): breakpoint()": "input",
    "def f(): return [][1]": "error",
}


@pytest.mark.parametrize(("source", "kind"), ACCIDENTS.items())
def test_accidents_are_stopped_and_leave_no_trace(source, kind):
    names, before = {}, (sys.gettrace(), sys.stdout, sys.stdin, input)
    exec(source, names)
    assert run_guarded(names["f"], steps=20_000).problem.kind == kind
    assert (sys.gettrace(), sys.stdout, sys.stdin, input) == before
    assert sys.exception() is None


def test_only_a_function_that_waits_runs_out_of_time(monkeypatch):
    now = [0]
    monkeypatch.setattr(guard, "monotonic", lambda: now[0])

    def work(seconds_a_lap):
        for _ in range(20_000):
            now[0] += seconds_a_lap

    assert run_guarded(work, 0.1).problem.kind == "time"
    assert run_guarded(work, 0.000_2).problem is None  # a computer that is 500 times too slow


def test_an_error_is_shown_at_the_learners_line():
    def careless():
        return Board().play(5, 5)

    problem = run_guarded(careless).problem
    assert problem.line == "return Board().play(5, 5)"
    assert problem.message.startswith("IllegalMoveError: (5, 5) is off the board")


def test_an_interrupt_gets_through():
    def interrupted():
        raise KeyboardInterrupt

    before = sys.gettrace(), sys.stdout
    with pytest.raises(KeyboardInterrupt):
        run_guarded(interrupted)
    assert (sys.gettrace(), sys.stdout) == before


def test_printing_is_caught_and_capped(capsys):
    outcome = run_guarded(lambda: print("x" * 10_000))
    assert (len(outcome.printed), outcome.printed_length) == (400, 10_001)
    assert capsys.readouterr().out == ""


def test_printing_that_is_let_through_is_capped_too(capsys):
    guard = Guard(echo=True)
    for _ in range(50):
        guard.run(lambda: print("x" * 1_000))
    shown = capsys.readouterr().out
    assert 4_000 < len(shown) < 6_000
    assert shown.count("not shown") == 1


def test_a_callback_beside_a_cell_silences_neither(capsys):
    """The two runs overlap, and the one that starts first ends first."""
    started, may_end, before = threading.Event(), threading.Event(), sys.stdout
    outcomes = []

    def callback():
        started.set()
        may_end.wait()
        print("callback")

    def cell():
        thread.start()
        started.wait()
        print("checked")

    thread = threading.Thread(target=lambda: outcomes.append(run_guarded(callback)))
    outcomes.append(run_guarded(cell))
    print("cell")
    may_end.set()
    thread.join()
    assert [outcome.printed for outcome in outcomes] == ["checked\n", "callback\n"]
    assert sys.stdout is before
    assert capsys.readouterr().out == "cell\n"


def test_a_debuggers_warning_is_not_the_learners_printing(monkeypatch):
    settrace = sys.settrace
    monkeypatch.setattr(sys, "settrace", lambda f: (print("PYDEV WARNING"), settrace(f)))
    assert run_guarded(lambda: 1).printed == ""


def test_an_observers_fault_is_not_the_functions():
    def observe(frame, event, arg):
        raise KeyError("ours")

    with pytest.raises(KeyError, match="ours"):
        run_guarded(lambda: 1, observe=observe)


def test_a_folded_tree_fits_and_accounts_for_every_board():
    for board in positions()[::97]:
        spots = lay_out(board, 18)
        assert max(spot.column for spot in spots) < 18
        assert len(spots) + sum(spot.hidden for spot in spots) == tree_size(board)
    for moment in trace_search(alpha_beta, Board("X../.../...")).moments[::50]:
        spots = lay_out(Board("X../.../..."), 18, moment.visit.route)
        assert moment.visit.route in {spot.route for spot in spots}
        assert max(spot.column for spot in spots) < 18

"""The guard: what it stops, what it charges, and that it leaves no trace."""

import ast
import itertools
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial

import pytest

from tests.guard.accidents import ACCIDENTS, SPIN, defined, stop
from tests.lessons import ROOT
from tictactoe import ONE, Board
from tictactoe._guard import budget, capture
from tictactoe._guard.counters import compile_counted
from tictactoe._guard.guard import Guard, run_guarded

STYLES = """
import collections, dataclasses, enum, functools, sys, typing
from tictactoe import *
from tictactoe.lookahead import lookahead_player
from tictactoe.montecarlo import mcts_player
from tictactoe.search import score

Pair = collections.namedtuple("Pair", "i j")
class Side(enum.Enum):
    X = 1
@dataclasses.dataclass(order=True)
class Choice:
    value: int
    move: typing.Any = None

def minimax(board):
    "A docstring."
    if board.is_over:
        return score(board)
    values = []
    for i, j in board.moves:
        values.append(minimax(board.play(i, j)))
    return max(values) if board.turn == Side.X.value else min(values)
def records(board):
    import random
    return max(Choice(minimax(board.play(*m)), Pair(*m)) for m in board.moves).move
def one_liners(board):
    n = 0; m = 0
    while n < 50: n += 1; m += 1
    for _ in range(50): pass
    return [x for x in range(99) if x % 2], sorted(range(50), key=lambda x: -x), m
def jumps(board):
    n: int
    n = 0
    while True:
        n += 1
        if n % 3:
            continue
        try:
            [][n]
        except IndexError:
            if n > 99:
                break
    return n
def ours(board):
    return unbeatable_move(board), lookahead_player(3)(board), mcts_player(50, seed=0)(board)
def is_traced(function, board):
    return function(board), sys.gettrace() is not None
"""


@pytest.mark.parametrize("with_source", [True, False])
@pytest.mark.parametrize(("source", "kind"), ACCIDENTS.items())
def test_accidents_are_stopped_and_leave_no_trace(source, kind, with_source):
    assert stop(source, with_source) == kind


@pytest.mark.parametrize("name", ["minimax", "records", "one_liners", "jumps", "ours"])
def test_counting_changes_no_answer_and_charges_about_as_much_as_tracing(name):
    def run(names):
        return run_guarded(names["is_traced"], names[name], Board("X../.O./..X"))

    run(defined(STYLES))  # the engine works some things out only once
    counted, again, traced = (run(defined(STYLES, has_source)) for has_source in (1, 1, 0))
    assert (counted.result, traced.result[1]) == ((traced.result[0], False), True)
    assert traced.steps / 5 < counted.steps == again.steps < traced.steps * 5


def test_a_loop_in_a_file_of_helpers_is_stopped_however_it_is_imported(tmp_path, monkeypatch):
    (tmp_path / "my_helpers.py").write_text("def spin():" + SPIN)
    monkeypatch.syspath_prepend(tmp_path)
    for source in [
        "def f():\n import my_helpers\n my_helpers.spin()",  # for the first time
        "def f():\n from my_helpers import spin\n spin()",
        "import my_helpers\ndef f(): getattr(my_helpers, 'spin')()",
    ]:
        problem = run_guarded(defined(source)["f"], steps=5_000).problem
        assert (problem.kind, problem.line) == ("steps", "while True: pass")
    del sys.modules["my_helpers"]


def test_the_loop_that_is_named_is_the_one_that_never_ends():
    source = "def g():\n for _ in range(9):\n  pass\ndef f():\n n = 0\n while n < 3:\n  g()"
    assert run_guarded(defined(source)["f"]).problem.line == "while n < 3:"


def test_a_loop_in_an_argument_is_stopped():
    names, guard = defined("def f(g): return g()\ndef spin():" + SPIN), Guard()
    assert guard.run(names["f"], int).result == 0
    assert guard.run(names["f"], names["spin"]).problem.kind == "steps"


def test_functions_that_share_a_line_each_run_as_themselves():
    names = defined("x = 0; f = lambda: 1; g, h = (lambda: 2), (lambda: 3)")
    assert [run_guarded(names[name]).result for name in "fgh"] == [1, 2, 3]


def test_what_runs_is_the_function_and_not_the_text_that_is_there_now():
    names, guard = defined("def f(): return 1\ndef g(): return 3"), Guard()
    code = names["f"].__code__
    assert guard.run(names["f"]).result == 1
    names["f"].__code__ = code.replace(co_consts=tuple(2 if c == 1 else c for c in code.co_consts))
    assert guard.run(names["f"]).result == 2


def test_an_edited_tree_is_counted_without_a_source():
    tree, names = ast.parse("import sys\ndef f(n):\n while n: pass\n return sys.gettrace()"), {}
    before = ast.dump(tree)
    exec(compile_counted(tree, "<edited>"), names)
    assert ast.dump(tree) == before
    assert run_guarded(names["f"], 0).result is names["f"](0) is None
    assert run_guarded(names["f"], 1).problem.kind == "steps"


def test_a_function_that_is_made_under_the_guard_is_free_of_it_afterwards():
    made = run_guarded(
        defined("def f(): return lambda: sum(1 for _ in range(9_000))")["f"], steps=9
    )
    assert made.result() == 9_000
    assert run_guarded(made.result, steps=9).problem.kind == "steps"


def test_a_function_that_is_too_deep_to_recompile_is_traced():
    branches = "".join(f" elif n == {n}: return {n}\n" for n in range(1, 400))
    assert run_guarded(defined(f"def f(n):\n if not n: pass\n{branches}")["f"], 7).result == 7


def test_a_loop_round_deepcopy_is_charged_for_the_copying():
    names = defined("from copy import deepcopy\ndef f(): return deepcopy([[n] for n in range(9)])")
    assert run_guarded(names["f"]).steps >= run_guarded(lambda: [[n] for n in range(9)]).steps + 19


def test_a_notebooks_cells_are_counted_and_its_exit_is_caught():
    cells = [
        "import sys\ndef is_traced(): return sys.gettrace() is not None\ndef leave(): exit()",
        "from __future__ import annotations\nfrom tictactoe._guard.guard import run_guarded",
        "%pwd\ndef f():\n def inner(a: unknown): return is_traced()\n return inner(0)",
        "print(run_guarded(f).result, run_guarded(leave).problem.kind)",
    ]
    script = f"import IPython\nfor c in {cells!r}: IPython.InteractiveShell.instance().run_cell(c)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert ran.stdout == "False exit\n", ran.stderr


def test_an_interrupt_at_any_moment_leaves_the_code_and_the_printing(capsys):
    names = defined("def g(): return 1\ndef f(): return g()")
    codes, guard = (names["f"].__code__, names["g"].__code__), Guard()

    def interrupt(frame, event, arg):
        # Python looks for an interrupt as a function starts, and after a call of a built-in.
        if event in ("call", "c_return") and next(events) == moment:
            raise KeyboardInterrupt

    guard.run(names["f"])
    with capture.captured(None):
        for moment in range(60):  # noqa: B007
            events = itertools.count()
            with suppress(KeyboardInterrupt):
                sys.setprofile(interrupt)
                guard.run(names["f"])
                sys.setprofile(None)
            print(end=".")
            assert (names["f"].__code__, names["g"].__code__) == codes
        del capture._active[1:]  # or the routers, which now pass everything on, would stay
    assert capsys.readouterr().out == "." * 60


def test_a_search_may_go_as_deep_as_the_largest_board():
    assert run_guarded(defined("def f(n): return n and f(n - 1)")["f"], 361).problem is None


@pytest.mark.parametrize("guarded", [False, True])
def test_another_thread_that_runs_the_same_function_is_neither_charged_nor_stopped(guarded):
    work = defined("def f(n, then):\n for _ in range(n):\n  pass\n then()\n return n")["f"]
    code, results, started, done = work.__code__, [], threading.Event(), threading.Event()

    def callback():
        started.wait()
        results.append(run_guarded(work, 9_000, int).result if guarded else work(9_000, int))
        done.set()

    def pause():
        started.set()
        done.wait()

    threading.Thread(target=callback).start()
    beside, alone = (run_guarded(work, 5, pause, steps=100) for _ in range(2))
    assert (results, beside, work.__code__ is code) == ([9_000], alone, True)


def test_only_a_function_that_waits_runs_out_of_time(monkeypatch):
    now = [0]
    monkeypatch.setattr(budget, "monotonic", lambda: now[0])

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

    before = sys.gettrace(), sys.stdout, interrupted.__code__
    with pytest.raises(KeyboardInterrupt):
        run_guarded(interrupted)
    assert (sys.gettrace(), sys.stdout, interrupted.__code__) == before


@pytest.mark.parametrize("with_source", [True, False])
def test_a_bare_except_does_not_swallow_an_interrupt(with_source):
    source = "def f(stop):\n try:\n  stop()\n except:\n  pass\n return 1"
    with pytest.raises(KeyboardInterrupt):
        run_guarded(defined(source, with_source)["f"], partial(signal.default_int_handler, 2, None))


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

"""The tracer: what it stops, and what it records."""

import sys
import time
from functools import cache

import pytest

from tictactoe import ONE, Board, is_win
from tictactoe._drawing.tree_layout import lay_out
from tictactoe.analysis import positions
from tictactoe.search import alpha_beta, minimax, score
from tictactoe.tracing import count_visits, run_guarded, trace, trace_search
from tictactoe.tracing.captions import caption
from tictactoe.tracing.commentary import comment
from tictactoe.trees import tree_size, value_of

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
    assert run_guarded(names["f"], steps=20_000, seconds=60).problem.kind == kind
    assert (sys.gettrace(), sys.stdout, sys.stdin, input) == before


def test_a_loop_that_sleeps_runs_out_of_time():
    def nap():
        while True:
            time.sleep(0.01)

    assert run_guarded(nap, seconds=0.05).problem.kind == "time"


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


def test_the_win_check_is_recorded_as_it_ran():
    recording = trace(is_win, Board("XO./OX./..X"), ONE)
    reads = [read.square for step in recording.steps for read in step.reads]
    assert reads == [(0, 0), (-1, 1), (0, 1), (1, 1), (2, 2), (3, 3)]
    assert [caption(step) for step in recording.steps[-5:]] == [
        "Read (2, 2): X. True, so the loop goes on.",
        "Now step = 3.",
        "Read (3, 3): off the board, so EMPTY. False, so the loop ends.",
        "The test is true.",
        "Return True.",
    ]
    assert recording.steps[-1].variables == {
        "token": "1",
        "i": "0",
        "j": "0",
        "d": "2",
        "step": "3",
    }


def test_helpers_and_reads_by_index_are_recorded():
    def above(board, i):
        return board.grid[i - 1][0]

    def outer(board):
        return above(board, 0)

    steps = trace(outer, Board(".../.../O..")).steps
    assert [caption(step) for step in steps][-1] == (
        "Read (-1, 0), which wraps round to (2, 0): O. Return 2."
    )
    assert [step.text.strip() for step in steps] == [
        "return above(board, 0)",
        "return board.grid[i - 1][0]",
    ]


def clamped(board, alpha=-2, beta=2):
    """An alpha-beta that never returns a value outside its window."""
    if board.is_over:
        return score(board)
    for move in board.moves:
        value = clamped(board.play(*move), alpha, beta)
        alpha, beta = (max(alpha, value), beta) if board.turn == ONE else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if board.turn == ONE else beta


def test_a_search_that_scores_for_the_mover_is_reported_and_not_interpreted():
    def negamax(board):
        return max([-negamax(board.play(*m)) for m in board.moves] or [-abs(score(board))])

    recording = trace_search(negamax, Board("XOX/OOX/..."))
    told = " ".join(comment(recording, moment) for moment in recording.moments)
    assert "X tries (2, 2). The search returns −1" in told
    assert "highest" not in told


@pytest.mark.parametrize("search", [alpha_beta, clamped])
def test_every_bound_in_a_recorded_search_is_true(search):
    relations = set()
    for board in positions()[300::37]:
        recording = trace_search(search, board)
        assert len(recording.visits) == count_visits(search, board)
        assert all(comment(recording, moment) for moment in recording.moments)
        for visit in recording.visits.values():
            truth = value_of(visit.board)
            holds = {"": truth == visit.value, "≥": truth >= visit.value, "≤": truth <= visit.value}
            assert holds[visit.relation]
            relations.add(visit.relation)
    assert relations == {"", "≥", "≤"}


def test_searches_of_other_shapes_are_recorded():
    def highest(board):
        return score(board) if board.is_over else max(lowest(board.play(*m)) for m in board.moves)

    def lowest(board):
        return score(board) if board.is_over else min(highest(board.play(*m)) for m in board.moves)

    @cache
    def cached(board):
        values = [cached(board.play(*move)) for move in board.moves] or [score(board)]
        return max(values) if board.turn == ONE else min(values)

    board = Board("XO./.X./..O")
    assert trace_search(highest, board).visits.keys() == trace_search(minimax, board).visits.keys()
    assert len(trace_search(minimax, board).visits) == tree_size(board)
    cached(board)
    assert 1 < len(trace_search(cached, board).visits) < tree_size(board)


def test_a_folded_tree_fits_and_accounts_for_every_board():
    for board in positions()[::97]:
        spots = lay_out(board, 18)
        assert max(spot.column for spot in spots) < 18
        assert len(spots) + sum(spot.hidden for spot in spots) == tree_size(board)
    for moment in trace_search(alpha_beta, Board("X../.../...")).moments[::50]:
        spots = lay_out(Board("X../.../..."), 18, moment.route)
        assert moment.route in {spot.route for spot in spots}
        assert max(spot.column for spot in spots) < 18

"""The solver against brute force and published values, and at its limits."""

import itertools
import math
import random
import re
import subprocess
import sys
from functools import cache

import pytest

from tictactoe import DI, DJ, ONE, TWO, Board, ConnectFour, perfect_move, solve
from tictactoe.analysis import positions
from tictactoe.solver import Solver
from tictactoe.solver.perfect import move_values
from tictactoe.solver.position import check_reachable

pytestmark = pytest.mark.usefixtures("ticks")

FIVE = Board(rows=5, cols=5, k=4)


def completes_a_line(marks, square, k):
    def run(di, dj):
        steps = 1
        while (square[0] + di * steps, square[1] + dj * steps) in marks:
            steps += 1
        return steps - 1

    return any(run(di, dj) + run(-di, -dj) + 1 >= k for di, dj in zip(DI, DJ, strict=True))


def brute_force(board):
    """Minimax on sets of squares. It shares no code with the solver, not even the lines."""

    @cache
    def value(mine, theirs, free):
        if any(completes_a_line(mine, square, board.k) for square in free):
            return 1
        best = -1 if free else 0
        for square in free:
            best = max(best, -value(theirs, mine | {square}, free - {square}))
            if best == 1:
                break
        return best

    if board.winner:
        return 1 if board.winner == ONE else -1
    free, xs, os = (frozenset(s for s in board.squares if board.get(*s) == t) for t in range(3))
    return value(xs, os, free) if board.turn == ONE else -value(os, xs, free)


def quiet_position(rng, rows, cols, k, empty):
    """A random position, played so as to leave no threat if it can: a threat needs no search."""
    while True:
        board, marks = Board(rows=rows, cols=cols, k=k), {ONE: set(), TWO: set()}
        while len(board.moves) > empty:
            mine = marks[board.turn]
            for move in rng.sample(board.moves, len(board.moves)):
                rest = (square for square in board.moves if square != move)
                if not any(completes_a_line(mine | {move}, square, k) for square in rest):
                    break
            mine.add(move)
            board = board.play(*move)
        if not board.is_over:
            return board


def test_agrees_with_brute_force_on_every_3x3_position():
    shared = Solver(Board())
    assert len(positions()) == 5478
    for board in positions():
        assert solve(board) == shared.solve(board) == brute_force(board), board


@pytest.mark.parametrize(
    ("rows", "cols", "k"),
    [
        *[(1, 9, 2), (9, 1, 3), (2, 6, 3), (3, 4, 3), (5, 3, 3), (4, 4, 3), (3, 6, 4)],
        *[(4, 4, 4), (4, 5, 4), (5, 5, 4), (6, 5, 4), (6, 6, 5)],
    ],
)
def test_agrees_with_brute_force_on_random_positions(rows, cols, k):
    rng, shared = random.Random(f"{rows} {cols} {k}"), Solver(Board(rows=rows, cols=cols, k=k))
    for _ in range(15):
        board = quiet_position(rng, rows, cols, k, empty=rng.randint(6, 9))
        assert solve(board) == shared.solve(board) == brute_force(board), board


PUBLISHED_WINS = [(4, 3, 3), (3, 4, 3), (4, 4, 3), (19, 19, 3), (6, 5, 4), (5, 6, 4), (7, 7, 4)]
PUBLISHED_DRAWS = [(3, 3, 3), (4, 4, 4), (5, 4, 4), (6, 4, 4), (5, 5, 4), (5, 5, 5), (6, 6, 5)]


@pytest.mark.parametrize("size", PUBLISHED_WINS + PUBLISHED_DRAWS, ids=str)
def test_published_values(size):
    rows, cols, k = size
    assert solve(Board(rows=rows, cols=cols, k=k), math.inf) == (size in PUBLISHED_WINS)


@pytest.mark.parametrize(
    ("rows", "cols", "k", "value"),
    [(1, 1, 1, 1), (1, 2, 2, 0), (1, 3, 2, 1), (1, 19, 3, 0), (19, 19, 1, 1), (19, 19, 19, 0)],
)
def test_extreme_boards(rows, cols, k, value):
    assert solve(Board(rows=rows, cols=cols, k=k), math.inf) == value


SWITCHED_OFF = {
    "forced": lambda self, position: [],
    "ordered": lambda self, position: sorted(Solver.ordered(self, position)),
    "too_weak": lambda self, lines, attacking: False,
    "paired_off": lambda self, lines: False,
    "key": lambda self, position, attacker: position.images[0] * 2 + (attacker == ONE),
    "remember": lambda self, key, bounds: None,
    "budgets": lambda self: iter([10**9]),
    "cost": lambda self, rank: 1,
}


@pytest.mark.parametrize("idea", SWITCHED_OFF)
def test_switching_an_idea_off_changes_the_work_but_no_answer(idea):
    assert idea in vars(Solver)
    without = type("Without", (Solver,), {idea: SWITCHED_OFF[idea]})
    rng, extra_nodes = random.Random(1), 0
    boards = [quiet_position(rng, 4, 5, 4, empty=13) for _ in range(10)]
    for board in [*positions()[::25], *boards, Board(rows=3, cols=4)]:
        full, reduced = Solver(board), without(board)
        assert reduced.solve(board, math.inf) == full.solve(board, math.inf), board
        extra_nodes += reduced.nodes - full.nodes
    assert extra_nodes != 0


def test_the_node_count_is_fixed_and_the_table_is_kept():
    solver = Solver(FIVE)
    solver.solve(FIVE, math.inf)
    assert solver.nodes == 4195  # lessons print such counts, so they must not vary by machine
    solver.solve(FIVE, math.inf)
    assert solver.nodes == 4196


@pytest.mark.parametrize("k", [5, 6, 8])
def test_stops_at_the_first_node_past_the_limit(k):
    board = Board(rows=19, cols=19, k=k)
    solver = Solver(board)
    with pytest.raises(TimeoutError, match=r"No proof after 0\.1 s"):
        solver.solve(board, seconds=0.1)
    assert solver.nodes in (100, 101)


CELL_THAT_RUNS_OUT = """
from IPython import InteractiveShell
from traitlets.config import Config

shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
shell.run_cell("from tictactoe import *; solve(Board(rows=15, cols=15, k=5), seconds=1e-9)")
"""


def test_a_time_out_in_a_cell_is_one_line():
    command = [sys.executable, "-c", CELL_THAT_RUNS_OUT]
    shown = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert re.fullmatch(r"TimeoutError: No proof after .*\n", shown)


@pytest.mark.parametrize("board", [Board(rows=15, cols=15, k=5), ConnectFour()], ids=["15", "C4"])
def test_a_time_out_carries_no_recursion(board):
    with pytest.raises(TimeoutError) as caught:
        solve(board, seconds=0.3)
    assert len(caught.traceback) == 3
    assert caught.value.__suppress_context__


@pytest.mark.parametrize("kind", [RuntimeError, TimeoutError, StopIteration, KeyboardInterrupt])
@pytest.mark.parametrize("board", [Board(rows=9, cols=9, k=5), ConnectFour()], ids=["9", "C4"])
@pytest.mark.parametrize("ask", [solve, perfect_move.decide, move_values])
def test_an_error_from_progress_comes_out_as_it_is(ask, board, kind):
    error = kind("stop")

    def stop(nodes, seconds):
        raise error

    with pytest.raises(kind) as caught:
        ask(board, progress=stop)
    assert caught.value is error


def test_a_very_long_game_fits_the_recursion_limit():
    class Plodder(Solver):
        def moves(self, position):
            image = position.images[0]
            return [next(n for n in range(361) if not image >> 2 * n & 3)]

        def hopeless(self, lines, attacking):
            return self.nodes > 325  # just before reading order fills a line

    board = Board(rows=19, cols=19, k=19)
    solver = Plodder(board)
    solver.search(solver.shape.read(board), ONE, 10**9)
    assert solver.nodes > 325


def test_progress_comes_a_few_times_a_second():
    reports = []
    with pytest.raises(TimeoutError):
        solve(FIVE, seconds=1.1, progress=lambda *report: reports.append(report))
    assert [nodes for nodes, _ in reports] == pytest.approx([250, 500, 750, 1000], abs=4)
    assert [seconds for _, seconds in reports] == pytest.approx([0.25, 0.5, 0.75, 1], abs=0.01)


def interrupt(nodes, seconds):
    raise KeyboardInterrupt


@pytest.mark.parametrize("limit", [{"seconds": 0.1}, {"progress": interrupt}])
@pytest.mark.parametrize(("board", "value"), [(FIVE, 0), (Board(rows=7, cols=7, k=4), 1)])
def test_a_stopped_search_does_not_spoil_the_next(board, value, limit):
    solver, answers = Solver(board), []
    for _ in range(200):
        try:
            answers.append(solver.solve(board, **limit))
        except (TimeoutError, KeyboardInterrupt):
            answers.append(None)
    assert answers[0] is None
    assert answers[-1] == value
    assert set(answers) == {None, value}


@pytest.mark.parametrize(("board", "value"), [(FIVE, 0), (Board(rows=6, cols=5, k=4), 1)])
def test_a_full_table_stays_bounded_and_right(board, value):
    class Forgetful(Solver):
        table_size = 100

        def remember(self, key, bounds):
            super().remember(key, bounds)
            sizes.append(len(self.table))

    sizes = []
    assert Forgetful(board).solve(board, math.inf) == value
    assert max(sizes) == 100 < len(sizes)


@pytest.mark.parametrize(
    ("board", "why"),
    [
        (Board("XX./.../..."), "X has 2 and O has 0"),
        (Board("O../.../..."), "X has 0 and O has 1"),
        (Board("XXX/OOO/..."), "both X and O have a line"),
        (Board("XXX/OO./..O"), "O has moved after X won"),
        (Board("OOO/XX./X.X"), "X has moved after O won"),
        (Board("XXX.XXX/OO.O.OO"), "X has lines that no single last move"),
        (Board("XXXXXX./OO.O.OO"), "X has lines that no single last move"),
    ],
)
def test_an_unreachable_position_is_refused_with_the_reason(board, why):
    with pytest.raises(ValueError, match=f"No game reaches this position: .*{why}"):
        solve(board)


@pytest.mark.parametrize(("rows", "cols", "k"), [(3, 3, 3), (2, 4, 2), (1, 4, 1)])
def test_exactly_the_reachable_arrangements_are_accepted(rows, cols, k):
    reached, layer = set(), {Board(rows=rows, cols=cols, k=k)}
    while layer:
        reached |= layer
        layer = {board.play(*move) for board in layer for move in board.moves}
    for grid in itertools.product(itertools.product(range(3), repeat=cols), repeat=rows):
        board = Board(grid, k=k)
        try:
            check_reachable(board)
        except ValueError:
            assert board not in reached
        else:
            assert board in reached


@pytest.mark.parametrize("thing", ["XO./.X./...", [[0] * 3] * 3, None, Board])
def test_only_a_board_can_be_solved(thing):
    with pytest.raises(TypeError, match="needs a Board"):
        solve(thing)


@pytest.mark.parametrize(
    ("seconds", "error"),
    [(s, ValueError) for s in (0, -1, math.nan)] + [(s, TypeError) for s in ("5", None, True)],
)
def test_bad_seconds(seconds, error):
    with pytest.raises(error, match="seconds must be"):
        solve(Board("XXX/OO./..."), seconds)


def test_bad_progress():
    with pytest.raises(TypeError, match="progress must be a function"):
        solve(Board(), progress=True)


def test_a_solver_refuses_another_shape():
    with pytest.raises(ValueError, match=re.escape("for 5×5 boards with k=4")):
        Solver(FIVE).solve(Board(rows=5, cols=5, k=3))

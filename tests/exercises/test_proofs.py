"""A check runs on a copy, tries every case, and asks what its lesson asks."""

import random
from copy import deepcopy

import pytest

from tests.exercises.cells import check_cells, model, run
from tests.lessons import run_cell
from tictactoe import Board
from tictactoe._functions.snapshots import Snapshot
from tictactoe.exercises import check
from tictactoe.exercises.judging.memoizing import memoized_copy

pytestmark = pytest.mark.usefixtures("no_line_finding", "no_diagnosis")

BODY = """
    if board.is_over:
        return score(board)
    best = -2 if board.turn == ONE else 2
    for move in board.moves:
        value = f(board.play(*move))
        best = max(best, value) if board.turn == ONE else min(best, value)
"""
TABLES = {  # a first cell, and how the function reaches the table
    "a global": ("MEMO = {}", "MEMO"),
    "a defaultdict": ("from collections import defaultdict\nMEMO = defaultdict(int)", "MEMO"),
    "a class's": ("class Store:\n    MEMO = {}", "Store.MEMO"),
    "an object's": ("class Store: pass\nstore = Store()\nstore.MEMO = {}", "store.MEMO"),
}


def remembering(table, slip=False):
    body = BODY.replace("best = -2", "best = 0") if slip else BODY
    return (
        f"def f(board):\n    if board in {table}:\n        return {table}[board]{body}"
        f"    {table}[board] = best\n    return best"
    )


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("slips_first", [True, False])
def test_a_verdict_is_about_the_code_as_it_now_stands(kind, slips_first):
    first_cell, table = TABLES[kind]
    names, function = run("minimax", first_cell, remembering(table, slips_first))
    function(Board())  # the learner tries it, and so fills the table
    run_cell(remembering(table, not slips_first), names)
    before = dict(eval(table, names))
    report = check("minimax", names["f"])
    assert report.passed == slips_first, report
    assert "afresh, without what earlier calls had left" in str(report)
    assert ("make your own calls go wrong" in str(report)) == slips_first
    assert eval(table, names) == before


def test_a_check_changes_no_data_and_a_second_gives_the_same_report():
    source = model("practise", "(board, table, explore):", "(board, tabel, explore):")
    names, function = run("practise", "table = {Board(): 0.25}", source)
    before = deepcopy(names["table"]), names["dice"].getstate(), random.getstate()
    first, second = (str(check("practise", function)) for _ in range(2))
    assert first == second
    assert "Not right yet" in first
    assert (names["table"], names["dice"].getstate(), random.getstate()) == before


COUNTS = "    for i, j in board.moves:\n        f(board.play(i, j){})\n"


@pytest.mark.parametrize(
    ("source", "variable"),
    [
        (f"n = 0\ndef f(board):\n    global n\n    n += 1\n{COUNTS.format('')}    return n", "n"),
        (
            f"def f(board, met=[]):\n    met.append(1)\n{COUNTS.format(', met')}    return "
            "len(met)",
            "met",
        ),
        (
            f"met = []\ndef f(board):\n    met.append(1)\n{COUNTS.format('')}    return len(met)",
            "met",
        ),
    ],
)
def test_an_answer_that_remembers_earlier_calls_is_told_in_which_variable(source, variable):
    report = check_cells("count_boards", source)
    assert (report.status, report.mistake.name) == ("failed", "remembers earlier calls")
    assert f"remembers earlier calls, in {variable}," in str(report)


def test_what_cannot_be_copied_is_judged_and_named():
    source = "from threading import Lock\nlock = Lock()\ndef f(board, token):\n    with lock:\n"
    for answer, passes in ("board.winner == token", True), ("True", False):
        report = check_cells("is_win", f"{source}        return {answer}")
        assert report.passed == passes
        assert "could not copy lock" in str(report)


def test_a_book_of_openings_is_tried_like_any_other_case():
    book = "    if len(board.moves) == 8:\n        return (0, 1) if board.get(1, 1) else (1, 1)\n"
    source = model("best_move", "(board):\n", f"(board):\n{book}")
    report = check_cells("best_move", model("minimax"), source)
    assert (report.status, report.board) == ("failed", Board(".../.X./..."))


IN_PLACE = """
def f(board):
    grid = [list(row) for row in board.grid]

    def search(turn, sign={sign}):
        for line in board.lines:
            marks = [grid[i][j] for i, j in line]
            if marks[0] and marks.count(marks[0]) == 3:
                return sign if marks[0] == ONE else -sign
        values = []
        for i, j in board.squares:
            if not grid[i][j]:
                grid[i][j] = turn
                values.append(search(3 - turn))
                grid[i][j] = 0
        return (max if turn == ONE else min)(values, default=0)

    return search(board.turn)
"""


def test_remembered_results_of_an_inner_function_hide_no_fault():
    assert "all 5,478" in str(check_cells("minimax", IN_PLACE.format(sign=1)))
    sign = "-1 if board == Board('XO./.../...') else 1"
    assert check_cells("minimax", IN_PLACE.format(sign=sign)).board == Board("XO./.../...")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("count_marks", "def f(board, token): return (np.array(board.grid) == token).sum()"),
        ("win_chance", model("win_chance", "sum(chances) / len(chances)", "np.mean(chances)")),
    ],
)
def test_a_copy_can_use_numpy(name, source):
    assert check_cells(name, "import numpy as np", source).passed


@pytest.mark.parametrize("work", ["sum(range(10**12))", "list(itertools.count())"])
def test_work_inside_one_call_is_counted(work):
    report = check_cells("is_win", f"import itertools\ndef f(board, token):\n    return {work}")
    assert "ran too long" in str(report)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("neuron", ("return total", "return round(total, 1)")),
        ("network_guess", ("output[n]", "output[hidden.index(hidden[n])]")),
        ("favourite", ("    best =", "    guesses = [round(g, 2) for g in guesses]\n    best =")),
        ("promise", ("average = -average", "average = -abs(average)")),
        ("remember", ("if board in known", "if known.get(board)")),
        ("count_the_game", ("+= result", "= node")),
        ("alpha_beta", ("alpha >= beta", "value == (1 if board.turn == ONE else -1)")),
    ],
)
def test_an_answer_that_is_right_only_on_tidy_cases_fails(name, changes):
    assert check_cells(name, model(name, *changes)).status == "failed"


def test_children_with_equal_visits_are_among_the_cases():
    source = "def f(root):\n    total = sum({c.visits for c in root.children})\n"
    source += "    return {c.move: c.visits / total for c in root.children}"
    assert check_cells("hunch_targets", source).status == "failed"


@pytest.mark.parametrize("ending", ["n", "n + (n and f(board))"])
def test_a_loop_does_not_pass_an_exercise_on_recursion(ending):
    source = "def f(board, n=0):\n    while board.moves:\n"
    source += f"        board, n = board.play(*board.moves[0]), n + 1\n    return {ending}"
    assert check_cells("game_length", source).mistake.name == "no recursion"


def test_another_last_resort_passes_as_its_lesson_says_and_is_told():
    report = check_cells("next_move", model("next_move", "squares[0]", "squares[-1]"))
    assert report.passed
    assert "does not take the first in reading order" in str(report)
    assert "reading order" not in str(check_cells("next_move", model("next_move")))


@pytest.mark.parametrize(
    ("imports", "throw"),
    [
        ("import random", "random.random()"),
        ("from random import random", "random()"),
        ("from random import Random; luck = Random(1)", "luck.random()"),
        ("import numpy as np", "np.random.rand()"),
        ("from numpy.random import rand", "rand()"),
        ("from tictactoe import Board, random_move", "random_move(Board())"),
    ],
)
def test_a_search_that_throws_dice_is_asked_anew_each_time(imports, throw):
    source = f"{imports}\ndef f(n):\n    return f(n - 1) if n else {throw}"
    copy = memoized_copy(Snapshot(run("minimax", source)[1])).thing
    assert len({copy(2) for _ in range(30)}) > 1

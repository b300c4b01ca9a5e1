"""Slips that a beginner makes in the steps of lessons 01 to 06, and the names that they get."""

import pytest

from tests.lessons import run_cell, solved
from tictactoe.exercises import check
from tictactoe.exercises.catalogue import exercises
from tictactoe.exercises.help import source_of

# The lesson, the exercise, the mistake, and the change to the model answer that makes it.
SLIPS = [
    ("01", "on_board", "no lower bound", "i < 0 or ", ""),
    ("01", "on_board", "one too far", ">=", ">"),
    ("01", "safe_get", "nothing off the board", "return EMPTY", "return"),
    ("01", "safe_get", "always empty", "if i < 0", "if True"),
    ("02", "token_ahead", "square for token", "board.get", ""),
    ("02", "token_ahead", "always one step", " * step", ""),
    ("02", "token_ahead", "trips at the edge", "get(row, column)", "grid[row][column]"),
    ("03", "run_length", "looks only once", "while", "if"),
    ("03", "run_length", "one short", "return step", "return step - 1"),
    (
        "03",
        "run_length",
        "trips at the edge",
        "get(i + DI[d] * step, j + DJ[d] * step)",
        "grid[i + DI[d] * step][j + DJ[d] * step]",
    ),
    ("03", "line_starts_at", "never a line", "run_length(board, i, j, d)", "1"),
    ("03", "line_starts_at", "returns at the first miss", "return False", "    return False"),
    ("03", "line_starts_at", "always three", "board.k", "3"),
    ("03", "line_starts_at", "exactly k", ">=", "=="),
    ("04", "next_winning_move", "marks pile up", "trial", "board"),
    ("04", "next_winning_move", "never a win", "is_win(trial", "is_win(board"),
    (
        "05",
        "mend_2008",
        "half mended",
        "other(token))\n    if move is not None:\n        return move",
        "other(token))\n    if move is not None:\n        return move_2008(board, token)",
    ),
    ("05b", "threats", "stops at the first", "found.append((i, j))", "return [(i, j)]"),
    ("05b", "allows_fork", "ignores the threat", "len(must_block) == 0", "True"),
    ("06", "count_boards", "counts only the ends", "total = 1", "total = 0"),
    ("06", "count_boards", "leaves out the ends", "return 1", "return 0"),
    ("06", "pick", "sides swapped", "== ONE", "!= ONE"),
    ("06", "pick", "letter for a token", "ONE", '"X"'),
    (
        "06",
        "minimax",
        "letter for a token",
        "if board.is_over",
        'if board.winner == "X":\n        return 1\n    if board.is_over and board.winner != 1',
    ),
]


@pytest.mark.usefixtures("quick_diagnosis")
@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: f"{slip[1]}: {slip[2]}")
def test_a_slip_is_named(slip):
    number, name, mistake, right, wrong = slip
    source = source_of(exercises()[name]).replace(right, wrong)
    function = source.removeprefix("def ").partition("(")[0]
    report = check(name, run_cell(f"{source}\n{function}", dict(solved(number)[0])))
    assert report.mistake is not None, report
    assert report.mistake.name == mistake


def test_a_misread_size_is_named():
    swapped = check("on_board", lambda board, i, j: 0 <= j < board.rows and 0 <= i < board.cols)
    assert swapped.mistake.name == "rows and columns swapped"
    fixed = check("on_board", lambda board, i, j: 0 <= i < 3 and 0 <= j < 3)
    assert fixed.mistake.name == "always three"

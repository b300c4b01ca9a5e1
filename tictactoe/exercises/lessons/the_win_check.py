"""Lesson 03."""

from dataclasses import replace

from ..._words import plural
from ...analysis import positions
from ...board import Board, lines_of
from ...lines import DI, DIRECTION_NAMES, DJ, name_line
from ...tokens import EMPTY, MARKS, ONE, TWO
from ...wincheck import is_win
from ..cases import every_position, every_position_and_token
from ..definitions import (
    FROM_THE_LESSON,
    Case,
    FunctionExercise,
    Mistake,
    Question,
    in_any_order,
    yes_or_no,
)
from ..explaining.mistakes.win_checks import ON_3_BY_3

run_length = line_starts_at = FROM_THE_LESSON


def _starting_squares() -> list[Case]:
    """Each square of some positions, and of boards with room for a gap or a longer run."""
    boards = [
        *positions()[1::40],
        Board("XX.X/O..O/O.X./O..X"),
        Board("XXXX/OO../O.O./...."),
        Board("XXX.O/.X.O./..O../.O.X./X...X", k=4),
    ]
    return [(board, i, j) for board in boards for i, j in board.squares]


def _run_length(board: Board, i: int, j: int, d: int) -> int:
    token, step = board.get(i, j), 0
    while token != EMPTY and board.get(i + DI[d] * step, j + DJ[d] * step) == token:
        step += 1
    return step


def _why_run(board: Board, i: int, j: int, d: int) -> str:
    length, mark = _run_length(board, i, j, d), MARKS[board.get(i, j)]
    if length == 0:
        return f"({i}, {j}) is empty, so no run starts there."
    end = i + DI[d] * length, j + DJ[d] * length
    return (
        f"Going {DIRECTION_NAMES[d]} from ({i}, {j}), {mark} has {plural(length, 'mark')}, and "
        f"then {end} is not {mark}."
    )


def _run_length_answer():
    def run_length(board, i, j, d):
        token = board.get(i, j)
        if token == EMPTY:
            return 0
        step = 1
        while board.get(i + DI[d] * step, j + DJ[d] * step) == token:
            step += 1
        return step


RUN_LENGTH = FunctionExercise(
    name="run_length",
    lesson="03",
    parameters=("board", "i", "j", "d"),
    cases=lambda: [(*start, d) for start in _starting_squares() for d in range(4)],
    right=lambda *case: [_run_length(*case)],
    why=_why_run,
    hints=[
        "It takes two lines: a `while` with a test, and under it `step += 1`.",
        "The square `step` steps ahead is in row `i + DI[d] * step` and column `j + DJ[d] * step`.",
        "Read that square with `board.get`, in the `while` line itself, and compare it with "
        "`token`. Then it is read afresh each time round.",
    ],
    answer=_run_length_answer,
    reasoning="`step` does two jobs. It says how far ahead to look next, and it counts the marks "
    "so far.",
)


def _runs(board: Board, i: int, j: int) -> list[int]:
    return [_run_length(board, i, j, d) for d in range(4)]


def _line_starts_at_answer():
    def line_starts_at(board, i, j):
        for d in range(4):
            if run_length(board, i, j, d) >= board.k:
                return True
        return False


LINE_STARTS_AT = FunctionExercise(
    name="line_starts_at",
    lesson="03",
    parameters=("board", "i", "j"),
    cases=_starting_squares,
    right=lambda board, i, j: [max(_runs(board, i, j)) >= board.k],
    why=lambda board, i, j: f"The four runs from ({i}, {j}) have lengths {_runs(board, i, j)}.",
    tidy=yes_or_no,
    hints=[
        "`for d in range(4):` tries each direction. Your `run_length` has to pass first.",
        "If `run_length(board, i, j, d) >= board.k`, you have found a line: return True.",
        "One short run proves nothing. `return False` goes after the loop, not inside it.",
    ],
    answer=_line_starts_at_answer,
    reasoning="One long run is enough for True. False has to wait until all four have been tried.",
)


def has_line(board: Board, token: int) -> list[bool]:
    return [bool(lines_of(board, token))]


def why_line(board: Board, token: int) -> str:
    if lines := lines_of(board, token):
        return f"{MARKS[token]} has {name_line(lines[0], board.rows, board.cols)}."
    return f"{MARKS[token]} does not have {board.k} next to each other in a straight line."


def _repair_is_win_answer():
    def broken_is_win(board, token):
        for i, j in board.squares:
            if board.get(i, j) == token:
                for d in range(4):
                    if run_length(board, i, j, d) >= 3:
                        return True
        return False


REPAIR_IS_WIN = FunctionExercise(
    name="repair_is_win",
    lesson="03",
    cases=every_position_and_token,
    right=has_line,
    why=why_line,
    tidy=yes_or_no,
    mistakes=ON_3_BY_3,
    originals=(is_win,),
    hints=[
        'Watch it fail: run `stepper(broken_is_win, Board("XOO/X../X.."))`. Then try '
        '`Board("XO./.OO/XXX")`, where the line does not start on the first mark.',
        "One fault is about which directions it tries. The other is about when it gives up.",
        "There are four directions. And False is only certain after the last square.",
    ],
    answer=_repair_is_win_answer,
    reasoning="`range(3)` left out south, and so every column. The inner `return False` gave up "
    "after the first mark, though a line may start on a later one.",
)


def _is_win_answer():
    def my_is_win(board, token):
        for i, j in board.squares:
            if board.get(i, j) == token and line_starts_at(board, i, j):
                return True
        return False


IS_WIN = replace(
    REPAIR_IS_WIN,
    name="is_win",
    lesson="03",
    hints=[
        "Go through `board.squares`. Your `line_starts_at` has to pass first.",
        "`line_starts_at` says True for anybody's line. So ask it only about the squares where "
        "`board.get(i, j) == token`.",
        "Return True at the first line that you find. Return False after the loop.",
    ],
    answer=_is_win_answer,
    reasoning="One line proves a win, so True can leave at once. False has to wait until every "
    "square has been tried.",
)


def _result(board: Board) -> str:
    return MARKS[board.winner] if board.winner else "draw" if board.is_over else "playing"


def _why_result(board: Board) -> str:
    if board.winner:
        return why_line(board, board.winner)
    return f"Nobody has a line, and the board is {'full' if board.is_over else 'not full'}."


def _result_answer():
    def result(board):
        if is_win(board, ONE):
            return "X"
        if is_win(board, TWO):
            return "O"
        if len(board.empty_squares) == 0:
            return "draw"
        return "playing"


RESULT = FunctionExercise(
    name="result",
    lesson="03",
    optional=True,
    parameters=("board",),
    cases=every_position,
    right=lambda board: [_result(board)],
    why=_why_result,
    mistakes=[
        Mistake.like(
            "draw before win",
            "it calls every full board a draw, but the ninth move can complete a line.",
            lambda board: _result(board) if board.empty_squares else "draw",
        )
    ],
    hints=[
        "Call `is_win` once for each player.",
        "The board is full when `len(board.empty_squares) == 0`.",
        "The order of the tests matters: a board can be full and won.",
    ],
    answer=_result_answer,
    reasoning="Wins come first, because the move that fills the board can also complete a line.",
)


def _winning_line_answer():
    def winning_line(board, token):
        for i, j in board.squares:
            if board.get(i, j) == token:
                for d in range(4):
                    if run_length(board, i, j, d) >= 3:
                        return [(i + DI[d] * step, j + DJ[d] * step) for step in range(3)]
        return None


WINNING_LINE = FunctionExercise(
    name="winning_line",
    lesson="03",
    optional=True,
    cases=every_position_and_token,
    right=lambda board, token: [in_any_order(line) for line in lines_of(board, token)] or [None],
    why=why_line,
    tidy=in_any_order,
    hints=[
        "Start from `three_loops`. At the moment it returns True, it knows `i`, `j` and `d`.",
        "The line's squares are `(i + DI[d] * step, j + DJ[d] * step)`, for steps 0, 1 and 2.",
        "Return a list of those three in place of True, and None in place of False.",
    ],
    answer=_winning_line_answer,
    reasoning="A start and a direction are all that it takes to name a line.",
)

ENDS_THE_WALK = Question(
    name="ends_the_walk",
    text="X holds the whole top row. The walk east from (0, 0) has no test for the edge of the "
    "board. What stops it?",
    choices={
        "It stops when step reaches 3": "Look at the `while` line: it never compares `step` with "
        "anything. The 3 is only used afterwards.",
        "Python raises an IndexError": "`board.grid[0][3]` would, but the walk reads with "
        "`board.get`.",
        "It wraps round and meets its own start": "`board.get` never wraps round.",
        "(0, 3) reads as EMPTY, which is not X": "The margin of EMPTY ends it. That is "
        "also why `run_length` refuses to start on an empty square: that walk would never end.",
    },
    right=3,
)

WHERE_IT_STARTS = Question(
    name="where_it_starts",
    text="X has the rising diagonal: (0, 2), (1, 1) and (2, 0). From which square does the walk "
    "that finds it start?",
    choices={
        "(0, 2), the first X in reading order": "It is tried first, but the line runs south-west "
        "from there. Is that one of the four directions?",
        "(1, 1), the middle of the line": "A walk goes only one way. From the middle it counts "
        "two marks, and then leaves the board.",
        "(2, 0), the last X in reading order": "No direction points south-west, so the walks from "
        "the other two fail. You will watch it happen, further down.",
    },
    right=2,
)

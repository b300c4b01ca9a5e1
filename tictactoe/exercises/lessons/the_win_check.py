"""Lesson 03."""

from ...board import Board, lines_of
from ...lines import name_line
from ...tokens import MARKS
from ..cases import every_position, every_position_and_token
from ..definitions import FunctionExercise, Question, in_any_order, yes_or_no
from ..mistakes.win_checks import DRAW_BEFORE_WIN, ON_3_BY_3


def has_line(board: Board, token: int) -> list[bool]:
    return [bool(lines_of(board, token))]


def why_line(board: Board, token: int) -> str:
    if lines := lines_of(board, token):
        return f"{MARKS[token]} has {name_line(lines[0], board.rows, board.cols)}."
    return f"{MARKS[token]} does not have {board.k} next to each other in a straight line."


REPAIR_IS_WIN = FunctionExercise(
    name="repair_is_win",
    cases=every_position_and_token,
    right=has_line,
    why=why_line,
    tidy=yes_or_no,
    mistakes=ON_3_BY_3,
    starter="""
        def broken_is_win(board, token):
            for i, j in board.squares:
                if board.get(i, j) == token:
                    for d in range(3):
                        if run_length(board, i, j, d) >= 3:
                            return True
                    return False
            return False
    """,
    hints=[
        'Watch it fail: run `stepper(broken_is_win, Board("XOO/X../X.."))`. Then try '
        '`Board("XO./.OO/XXX")`, where the line does not start on the first mark.',
        "One fault is about which directions it tries. The other is about when it gives up.",
        "There are four directions. And False is only certain after the last square.",
    ],
    answer="""
        def broken_is_win(board, token):
            for i, j in board.squares:
                if board.get(i, j) == token:
                    for d in range(4):
                        if run_length(board, i, j, d) >= 3:
                            return True
            return False
    """,
    reasoning="`range(3)` left out south, and so every column. The inner `return False` gave up "
    "after the first mark, though a line may start on a later one.",
)

IS_WIN = FunctionExercise(
    name="is_win",
    cases=every_position_and_token,
    right=has_line,
    why=why_line,
    tidy=yes_or_no,
    mistakes=ON_3_BY_3,
    hints=[
        "There are eight lines: three rows, three columns and two diagonals.",
        "Row `n` is full if `board.get(n, 0) == board.get(n, 1) == board.get(n, 2) == token`.",
        "One loop over `n` can test row `n` and column `n`. Test the two diagonals after it.",
    ],
    answer="""
        def my_is_win(board, token):
            get = board.get
            for n in range(3):
                if get(n, 0) == get(n, 1) == get(n, 2) == token:
                    return True
                if get(0, n) == get(1, n) == get(2, n) == token:
                    return True
            if get(0, 0) == get(1, 1) == get(2, 2) == token:
                return True
            return get(2, 0) == get(1, 1) == get(0, 2) == token
    """,
    reasoning="Each chain ends in `== token`, or three empty squares would count. This is easy to "
    "read, but it only works on 3×3. The walk works on any board.",
)


def _result(board: Board) -> str:
    return MARKS[board.winner] if board.winner else "draw" if board.is_over else "playing"


def _why_result(board: Board) -> str:
    if board.winner:
        return why_line(board, board.winner)
    return f"Nobody has a line, and the board is {'full' if board.is_over else 'not full'}."


RESULT = FunctionExercise(
    name="result",
    parameters=("board",),
    cases=every_position,
    right=lambda board: [_result(board)],
    why=_why_result,
    mistakes=[DRAW_BEFORE_WIN],
    hints=[
        "Call `is_win` once for each player.",
        "The board is full when `len(board.empty_squares) == 0`.",
        "The order of the tests matters: a board can be full and won.",
    ],
    answer="""
        def result(board):
            if is_win(board, ONE):
                return "X"
            if is_win(board, TWO):
                return "O"
            if len(board.empty_squares) == 0:
                return "draw"
            return "playing"
    """,
    reasoning="Wins come first, because the move that fills the board can also complete a line.",
)

WINNING_LINE = FunctionExercise(
    name="winning_line",
    cases=every_position_and_token,
    right=lambda board, token: [in_any_order(line) for line in lines_of(board, token)] or [None],
    why=why_line,
    tidy=in_any_order,
    hints=[
        "Start from `is_win`. At the moment it returns True, it knows `i`, `j` and `d`.",
        "The line's squares are `(i + DI[d] * step, j + DJ[d] * step)`, for steps 0, 1 and 2.",
        "Return a list of those three in place of True, and None in place of False.",
    ],
    answer="""
        def winning_line(board, token):
            for i, j in board.squares:
                if board.get(i, j) == token:
                    for d in range(4):
                        if run_length(board, i, j, d) >= 3:
                            return [(i + DI[d] * step, j + DJ[d] * step) for step in range(3)]
            return None
    """,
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

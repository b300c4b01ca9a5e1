"""Lesson 01."""

from typing import Any

from ..._words import plural
from ...analysis import positions
from ...board import Board
from ...tokens import EMPTY, MARKS
from ..cases import every_position_and_token
from ..definitions import (
    Case,
    Complaint,
    FunctionExercise,
    Question,
    ValueExercise,
    plain,
    yes_or_no,
)

_BOARD = Board("X.O/.XO/X..")
_ASKED = [(0, 2), (2, 1), (1, 1)]


def _judge_reading(answer: Any) -> Complaint | None:
    numbers = plain(answer)
    if not isinstance(numbers, tuple) or len(numbers) != len(_ASKED):
        return Complaint("Give three numbers in a list, such as `[0, 0, 0]`.")
    for (i, j), number in zip(_ASKED, numbers, strict=True):
        if number == MARKS[_BOARD.get(i, j)]:
            return Complaint(f"({i}, {j}) is the right square, but give its token: 0, 1 or 2.")
        if number != _BOARD.get(i, j):
            return Complaint(
                f"Square ({i}, {j}) does not hold `{number!r}`. Find row {i} down the side, then "
                f"column {j} along the top. Empty is 0, X is 1 and O is 2.",
                _BOARD,
            )
    return None


def _read_the_board_answer():
    my_reading = [2, 0, 1]


READ_THE_BOARD = ValueExercise(
    name="read_the_board",
    lesson="01",
    judge=_judge_reading,
    praise="You read the board as the program does: row first, and counting from 0.",
    hints=[
        "The first number in (0, 2) is the row, and the top row is row 0.",
        "(0, 2) is the top right square. It holds an O, and O is stored as 2.",
    ],
    answer=_read_the_board_answer,
    reasoning="(0, 2) holds O, (2, 1) is empty, and (1, 1) holds X.",
)


def _count(board: Board, token: int) -> int:
    return sum(row.count(token) for row in board.grid)


def _count_marks_answer():
    def count_marks(board, token):
        count = 0
        for i, j in board.squares:
            if board.grid[i][j] == token:
                count = count + 1
        return count


COUNT_MARKS = FunctionExercise(
    name="count_marks",
    lesson="01",
    cases=every_position_and_token,
    right=lambda board, token: [_count(board, token)],
    why=lambda board, token: f"{MARKS[token]} has {plural(_count(board, token), 'mark')} here.",
    hints=[
        "Visit every square, and keep a count as you go.",
        "`for i, j in board.squares:` visits them all, and `board.grid[i][j]` reads one.",
        "Add 1 whenever `board.grid[i][j] == token`. Return the count after the loop, not inside "
        "it.",
    ],
    answer=_count_marks_answer,
    reasoning="The count is only complete once every square is seen, so `return` follows the loop.",
)


_OBLONGS = [Board("XOXO/OXOX"), Board("XO/OX/XO/OX")]


def _on_and_off(boards: list[Board]) -> list[Case]:
    """Every square of each board and some beyond its edges, from the middle outwards."""
    around = [(i, j) for i in range(-2, 5) for j in range(-2, 5)]
    squares = sorted(around, key=lambda s: abs(s[0] - 1) + abs(s[1] - 1))
    return [(board, i, j) for board in boards for i, j in squares]


def _on_board_answer():
    def on_board(board, i, j):
        if i < 0 or i >= board.rows:
            return False
        if j < 0 or j >= board.cols:
            return False
        return True


ON_BOARD = FunctionExercise(
    name="on_board",
    lesson="01",
    parameters=("board", "i", "j"),
    cases=lambda: _on_and_off([Board(), *_OBLONGS]),
    right=lambda board, i, j: [(i, j) in board.squares],
    why=lambda board, i, j: (
        f"Its rows go from 0 to {board.rows - 1}, and its columns from 0 to {board.cols - 1}."
    ),
    tidy=yes_or_no,
    hints=[
        "There are four ways to be off the board: `i` or `j` can be too small or too large.",
        "With 3 rows, the last one is row 2. So `i` is too large if `i >= board.rows`.",
        "`if i < 0 or i >= board.rows: return False` deals with `i`. Do the same for `j`, with "
        "`board.cols`. If neither test fires, return True.",
    ],
    answer=_on_board_answer,
    reasoning="Python objects to an index that is too large, but not to -1, so both ends need a "
    "test.",
)


def _why_get(board: Board, i: int, j: int) -> str:
    on_board = (i, j) in board.squares
    return f"({i}, {j}) is {'on the board' if on_board else 'off the board, so it reads as EMPTY'}."


def _safe_get_answer():
    def safe_get(board, i, j):
        if i < 0 or i >= board.rows or j < 0 or j >= board.cols:
            return EMPTY
        return board.grid[i][j]


SAFE_GET = FunctionExercise(
    name="safe_get",
    lesson="01",
    parameters=("board", "i", "j"),
    cases=lambda: _on_and_off([*positions()[1::40], *_OBLONGS]),
    right=lambda board, i, j: [board.get(i, j)],
    why=_why_get,
    originals=(Board.get,),
    hints=[
        "Decide whether (i, j) is on the board before you touch `board.grid`.",
        "`on_board(board, i, j)`, from the last exercise, makes that decision.",
        "If it is on the board, return `board.grid[i][j]`. Otherwise return `EMPTY`.",
    ],
    answer=_safe_get_answer,
    reasoning="The test comes first, so `board.grid` is only ever given a real square. "
    "`if not on_board(board, i, j):` says the same in fewer words.",
)

NEGATIVE_INDEX = Question(
    name="negative_index",
    text='On Board("XXX/.../OO."), what does `board.grid[-1][0]` give?',
    choices={
        "0, because row -1 is off the board": "That would be handy, but plain indexing knows "
        "nothing about edges.",
        "An IndexError": "Row 3 would raise one. Python accepts -1, which is what makes it a trap.",
        "2, the O at the bottom left": "Index -1 means the last row, so one step up from the top "
        "row lands on the bottom row. That is worse than an error, as it looks like an answer.",
        "1, the X at the top left": "That square is `board.grid[0][0]`. Which row does Python take "
        "-1 to mean?",
    },
    right=2,
)

PLACE_KEEPS_THE_BOARD = Question(
    name="place_keeps_the_board",
    text="You run `board = Board()`, and then `board.place(1, 1, ONE)` on a line by itself. What "
    "is `board.grid[1][1]` now?",
    choices={
        "1, because X is in the centre": "X is in the centre of a new board, which was given no "
        "name. What happened to the old one?",
        "0, because board has not changed": "The new board was made and thrown away. To keep it, "
        "give it a name: `board = board.place(1, 1, ONE)`.",
        "An error, because the old board is used up": "The old board is as good as ever. You can "
        "try as many moves from it as you like.",
    },
    right=1,
)

"""Lesson 01."""

from typing import Any

from ..._drawing.markup import plural
from ...analysis import positions
from ...board import Board
from ...tokens import MARKS
from ..cases import every_position_and_token
from ..definitions import Case, Complaint, FunctionExercise, Mistake, Question, ValueExercise, plain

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
                f"`board.get({i}, {j})` is not `{number!r}`. Find row {i} down the side, then "
                f"column {j} along the top. Empty is 0, X is 1 and O is 2.",
                _BOARD,
            )
    return None


READ_THE_BOARD = ValueExercise(
    name="read_the_board",
    judge=_judge_reading,
    praise="You read the board as the program does: row first, and counting from 0.",
    hints=[
        "The first number in `board.get(0, 2)` is the row, and the top row is row 0.",
        "(0, 2) is the top right square. It holds an O, and O is stored as 2.",
    ],
    answer="my_reading = [2, 0, 1]",
    reasoning="(0, 2) holds O, (2, 1) is empty, and (1, 1) holds X.",
)


def _count(board: Board, token: int) -> int:
    return sum(row.count(token) for row in board.grid)


COUNT_MARKS = FunctionExercise(
    name="count_marks",
    cases=every_position_and_token,
    right=lambda board, token: [_count(board, token)],
    why=lambda board, token: f"{MARKS[token]} has {plural(_count(board, token), 'mark')} here.",
    mistakes=[
        Mistake(
            "returns too early",
            "it returns from inside the loop, before it has seen every square.",
            lambda behaviour: behaviour.acts_like(
                lambda board, token: int(board.get(0, 0) == token),
                lambda board, token: 1 if _count(board, token) else None,
            ),
        )
    ],
    hints=[
        "Visit every square, and keep a count as you go.",
        "`for i, j in board.squares:` visits them all, and `board.get(i, j)` reads one.",
        "Add 1 whenever `board.get(i, j) == token`. Return the count after the loop, not inside "
        "it.",
    ],
    answer="""
        def count_marks(board, token):
            count = 0
            for i, j in board.squares:
                if board.get(i, j) == token:
                    count += 1
            return count
    """,
    reasoning="The count is only complete once every square is seen, so `return` follows the loop.",
)


def _on_and_off_the_board() -> list[Case]:
    """Every 40th position and two other sizes, read on every square and beyond the edges."""
    boards = [*positions()[1::40], Board("XOXO/OXOX"), Board("XO/OX/XO/OX")]
    around = [(i, j) for i in range(-2, 5) for j in range(-2, 5)]
    squares = sorted(around, key=lambda s: abs(s[0] - 1) + abs(s[1] - 1))
    return [(board, i, j) for board in boards for i, j in squares]


def _why_get(board: Board, i: int, j: int) -> str:
    on_board = (i, j) in board.squares
    return f"({i}, {j}) is {'on the board' if on_board else 'off the board, so it reads as EMPTY'}."


SAFE_GET = FunctionExercise(
    name="safe_get",
    parameters=("board", "i", "j"),
    cases=_on_and_off_the_board,
    right=lambda board, i, j: [board.get(i, j)],
    why=_why_get,
    mistakes=[
        Mistake(
            "wraps round",
            "a negative row or column wraps round to the far side. Check the low end too.",
            lambda behaviour: all(min(t.case[1:]) < 0 and t.got in (1, 2) for t in behaviour.wrong),
        )
    ],
    hints=[
        "Decide whether (i, j) is on the board before you touch `board.grid`.",
        "There are four ways to be off the board: `i` or `j` can be too small or too large.",
        "`0 <= i < board.rows` tests both ends for `i`. Do the same for `j`, with `board.cols`.",
    ],
    answer="""
        def safe_get(board, i, j):
            if 0 <= i < board.rows and 0 <= j < board.cols:
                return board.grid[i][j]
            return EMPTY
    """,
    reasoning="Python objects to an index that is too large, but not to -1, so both ends need a "
    "test.",
)

NEGATIVE_INDEX = Question(
    name="negative_index",
    text='On Board("XXX/.../OO."), what does `board.grid[-1][0]` give?',
    choices={
        "0, because row -1 is off the board": "That is what `board.get(-1, 0)` gives. Plain "
        "indexing knows nothing about edges.",
        "An IndexError": "Row 3 would raise one. Python accepts -1, which is what makes it a trap.",
        "2, the O at the bottom left": "Index -1 means the last row, so one step up from the top "
        "row lands on the bottom row, with no error.",
        "1, the X at the top left": "That square is `board.grid[0][0]`. Which row does Python take "
        "-1 to mean?",
    },
    right=2,
)

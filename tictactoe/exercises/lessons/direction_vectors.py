"""Lesson 02."""

from itertools import takewhile
from typing import Any

from ..._arguments import as_square
from ..._words import plural
from ...board import Board, lines_of
from ...lines import DI, DIRECTION_NAMES, DJ, direction_of, name_line
from ...tokens import ONE, TWO, Square
from ..definitions import Case, Complaint, FunctionExercise, Question, ValueExercise


def _judge_landing(answer: Any) -> Complaint | None:
    square, right = as_square(answer), (1 + DI[0] * 2, 0 + DJ[0] * 2)
    if square is None:
        return Complaint("Give a row and a column, such as `(1, 1)`.")
    if square == right[::-1]:
        return Complaint("You have the right two numbers, in the wrong order. The row comes first.")
    if square == (1 + DI[0], 0 + DJ[0]):
        return Complaint("That is one step. Take two.")
    if square[0] != right[0]:
        return Complaint(f"The row is not {square[0]}. Work out `1 + DI[0] * 2`: up is negative.")
    if square[1] != right[1]:
        return Complaint(f"The row is right. The column is `0 + DJ[0] * 2`, not {square[1]}.")
    return None


def _landing_square_answer():
    my_square = (-1, 2)


LANDING_SQUARE = ValueExercise(
    name="landing_square",
    lesson="02",
    judge=_judge_landing,
    praise="That square is off the board. The arithmetic does not mind, and nor does `board.get`.",
    hints=[
        "Here `i` is 1, `j` is 0, `d` is 0 and `step` is 2.",
        "`DI[0]` is -1 and `DJ[0]` is 1. The answer does not have to be on the board.",
    ],
    answer=_landing_square_answer,
    reasoning="The row is 1 + (-1) * 2 = -1, and the column is 0 + 1 * 2 = 2.",
)


def _walks_on_marked_boards() -> list[Case]:
    boards = [Board("XO./.X./O.X"), Board("XOX/OOX/XXO"), Board("XOOX/OXXO/XXOO/OXOX")]
    return [
        (board, i, j, d, step)
        for board in boards
        for step in (1, 2, 3, 0)
        for i, j in board.squares
        for d in range(4)
    ]


def _ahead(i: int, j: int, d: int, step: int) -> Square:
    return i + DI[d] * step, j + DJ[d] * step


def _token_ahead_answer():
    def token_ahead(board, i, j, d, step):
        row = i + DI[d] * step
        column = j + DJ[d] * step
        return board.get(row, column)


TOKEN_AHEAD = FunctionExercise(
    name="token_ahead",
    lesson="02",
    parameters=("board", "i", "j", "d", "step"),
    cases=_walks_on_marked_boards,
    right=lambda board, *walk: [board.get(*_ahead(*walk))],
    why=lambda board, i, j, d, step: (
        f"From ({i}, {j}), {plural(step, 'step')} {DIRECTION_NAMES[d]} is {_ahead(i, j, d, step)}."
    ),
    hints=[
        "Do what you did on paper, with the names in place of the numbers.",
        "The row is `i + DI[d] * step`. The column is like it, with `j` and DJ.",
        "Call those two `row` and `column`, and return `board.get(row, column)`.",
    ],
    answer=_token_ahead_answer,
    reasoning="One formula serves all four directions, and `board.get` deals with the edge.",
)


def _every_start_and_direction() -> list[Case]:
    boards = [Board(), Board(rows=3, cols=4), Board("X.O/.X./O../.X./..O"), Board(rows=9, cols=10)]
    return [(board, i, j, d) for board in boards for i, j in board.squares for d in range(4)]


def _to_the_edge(board: Board, i: int, j: int, d: int) -> tuple[Square, ...]:
    walk = (_ahead(i, j, d, step) for step in range(len(board.squares)))
    return tuple(takewhile(board.squares.__contains__, walk))


def _walk_to_edge_answer():
    def walk_to_edge(board, i, j, d):
        squares = []
        while (i, j) in board.squares:
            squares.append((i, j))
            i = i + DI[d]
            j = j + DJ[d]
        return squares


WALK_TO_EDGE = FunctionExercise(
    name="walk_to_edge",
    lesson="02",
    optional=True,
    parameters=("board", "i", "j", "d"),
    cases=_every_start_and_direction,
    right=lambda *case: [_to_the_edge(*case)],
    why=lambda board, i, j, d: (
        f"The walk starts on ({i}, {j}) itself, and goes {DIRECTION_NAMES[d]} while it can."
    ),
    hints=[
        "You do not know how many steps there will be, so use a `while` loop.",
        "Start with an empty list, and loop `while (i, j) in board.squares:`.",
        "In the loop, add `(i, j)` to a list. Then add `DI[d]` to `i` and `DJ[d]` to `j`.",
    ],
    answer=_walk_to_edge_answer,
    reasoning="Adding the vector once on each pass comes to the same as multiplying it by `step`.",
)


def _judge_hidden_win(answer: Any) -> Complaint | None:
    board = Board(answer)
    lines = lines_of(board, ONE)
    if not lines:
        return Complaint("X has no line here, so there is nothing to miss.", board)
    for line in lines:
        if direction_of(line) != 0:
            name, d = name_line(line, board.rows, board.cols), direction_of(line)
            return Complaint(f"It would still find {name}, by walking {DIRECTION_NAMES[d]}.", board)
    marks = [sum(row.count(token) for row in board.grid) for token in (ONE, TWO)]
    if marks[0] != marks[1] + 1:
        text = f"X has {marks[0]} marks, so O needs {marks[0] - 1}, and has {marks[1]}."
        return Complaint(f"The line is right. But {text}", board)
    if lines_of(board, TWO):
        return Complaint("O has a line too, so the game would have ended sooner.", board)
    return None


def _hidden_win_answer():
    my_board = Board("OOX/.X./X..")


HIDDEN_WIN = ValueExercise(
    name="hidden_win",
    lesson="02",
    judge=_judge_hidden_win,
    praise="X has won a real game, and only a north-east walk can see it.",
    hints=[
        "Switch north-east off in the widget above. Which line goes missing?",
        "Put X on (2, 0), (1, 1) and (0, 2). Then give O the two moves that it would have had.",
    ],
    answer=_hidden_win_answer,
    reasoning="The rising diagonal is the only line that runs north-east.",
)

STRAIGHT_DOWN = Question(
    name="straight_down",
    text="Which vector takes one step straight down?",
    choices={
        "(0, -1)": "That would be down on a graph. Here the row comes first, so this keeps the "
        "row and goes one column to the left.",
        "(-1, 0)": "The column stays the same, as it should. But the top row is row 0, so taking "
        "1 off the row goes up.",
        "(1, 0)": "The row goes up by 1, which is down the page, and the column stays the same.",
        "(0, 1)": "The first number is the change of row. This stays in its row, and goes right.",
    },
    right=2,
)

WHY_FOUR = Question(
    name="why_four",
    text="DI and DJ have no direction for west. Why is a row that you drew from right to left "
    "still found?",
    choices={
        "The walk turns round when it reaches the edge": "A walk never turns: it adds the same two "
        "numbers at every step.",
        "A walk east from the row's left end covers the same squares": "Every square gets a turn "
        "as the start. A line has two ends, so the four opposite directions would only find each "
        "line a second time.",
        "Negative values of step walk west": "They would, but the program only counts upwards.",
        "It is not found: that is the bug": "All eight lines were found with the four switches on. "
        "The bug is somewhere else.",
    },
    right=1,
)

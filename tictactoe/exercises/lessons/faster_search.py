"""Lesson 07b."""

from typing import Any

from ..._training import colours
from ...board import Board
from ...forks import winning_squares
from ...tokens import MARKS
from ..cases import smallest_unfinished_first
from ..definitions import Complaint, FunctionExercise, Question, ValueExercise

BAD_ORDER = Question(
    name="bad_order",
    text="Suppose that `FAVOURITES` were back to front, with the edges first. What would "
    "`ordered` do on the empty board?",
    choices={
        "Give a wrong value": "The order decides how soon a window closes. It never makes the "
        "search skip a move that could change the value.",
        "Give the same value, after more visits": "A bad guess costs only time. To see how much, "
        "loop over `reversed(FAVOURITES)` in `best_first`, count again, and put it back.",
        "Give the same value, after just as many visits": "That is true of minimax, which looks "
        "at everything. Alpha-beta prunes by what it has found so far.",
    },
    right=1,
)


def _why_first(board: Board) -> str:
    if wins := winning_squares(board, board.turn):
        return f"{MARKS[board.turn]} wins at once at {' or '.join(map(str, wins))}."
    return f"{MARKS[board.turn]} cannot win at once, so the order stays as it is."


WINS_FIRST = FunctionExercise(
    name="wins_first",
    parameters=("board",),
    cases=smallest_unfinished_first,
    right=lambda board: [tuple(sorted(board.moves, key=lambda m: not board.play(*m).winner))],
    why=_why_first,
    hints=[
        "Sort the moves into two lists as you loop over them. `+` joins two lists.",
        "A move wins at once if `board.play(i, j).winner == board.turn`.",
        "Append `(i, j)` to either `wins` or `others`. After the loop, return `wins + others`.",
    ],
    answer="""
        def wins_first(board):
            wins = []
            others = []
            for i, j in board.moves:
                if board.play(i, j).winner == board.turn:
                    wins.append((i, j))
                else:
                    others.append((i, j))
            return wins + others
    """,
    reasoning="No move is dropped, so a search in this order gives the same values. The guess has "
    "a price of its own, though: it tries every move once before the search starts.",
)


def _judge_routes(answer: Any) -> Complaint | None:
    if not isinstance(answer, int):
        return Complaint("Give a whole number.")
    if answer == 12:
        return None
    if answer > 12:
        return Complaint("Fewer than that. The turns are fixed: X, O, X, O, X.")
    return Complaint("More than that. Each order of X's moves goes with each order of O's.")


COUNT_ROUTES = ValueExercise(
    name="count_routes",
    judge=_judge_routes,
    praise="So minimax solves this board, and all that is below it, twelve times.",
    hints=[
        "X's first move could be any of the three X's. How many choices are left for the second?",
        "Count the orders of X's three moves, and of O's two. Then multiply.",
    ],
    answer="my_routes = 12",
    reasoning="X's moves have 3 × 2 × 1 = 6 orders, and O's have 2.",
)


def _why_different(board: Board) -> str:
    repeats = [move for move in board.moves if move not in colours(board)]
    if not repeats:
        return "No two of its children are mirror images."
    return f"The child after {repeats[0]} is a mirror image of an earlier one."


def _opening_boards() -> list[tuple[Board]]:
    """Up to two marks: `standard` is too slow to try on every child of every position."""
    return [(board,) for (board,) in smallest_unfinished_first() if len(board.moves) >= 7]


DIFFERENT_MOVES = FunctionExercise(
    name="different_moves",
    parameters=("board",),
    cases=_opening_boards,
    step_cost=30,  # a board's mirror images take few steps and much time
    right=lambda board: [tuple(colours(board))],
    why=_why_different,
    hints=[
        "Two children are mirror images when `standard` gives the same text for both.",
        "Keep two lists: the moves that you will return, and the texts that you have seen.",
        "For each move, find `standard(board.play(i, j))`. If that is `not in` the seen list, add "
        "it there, and keep the move.",
    ],
    answer="""
        def different_moves(board):
            moves = []
            seen = []
            for i, j in board.moves:
                shape = standard(board.play(i, j))
                if shape not in seen:
                    seen.append(shape)
                    moves.append((i, j))
            return moves
    """,
    reasoning="On the empty board this leaves three moves: a corner, an edge and the centre.",
)

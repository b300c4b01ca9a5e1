"""Lesson 00."""

from typing import Any

from ... import ONE, Board
from ..._arguments import as_square
from ...forks import winning_squares
from ..definitions import Complaint, ValueExercise

_BOARD = Board("XO./.O./.X.")


def _judge_certain_win(answer: Any) -> Complaint | None:
    square = as_square(answer)
    if square is None or square not in _BOARD.moves:
        return Complaint("Give an empty square, as `(row, column)`. Both count from 0.", _BOARD)
    after = _BOARD.play(*square)
    wins = winning_squares(after, ONE)
    if len(wins) >= 2:
        return None
    if wins:
        return Complaint(
            f"You could win next at {wins[0]}, but Block will take that square.", after
        )
    return Complaint("That leaves you no line to complete next turn. Is the row first?", after)


def _certain_win_answer():
    my_move = (2, 0)


CERTAIN_WIN = ValueExercise(
    name="certain_win",
    lesson="00",
    judge=_judge_certain_win,
    praise="That gives you two ways to win, and Block can only stop one. Keep that trick in mind "
    "for lesson 05b.",
    hints=[
        "Block takes one square a turn. What if you could win on two?",
        "Look for an empty square that is in line with each of your X's, with no O in the way.",
    ],
    answer=_certain_win_answer,
    reasoning="After the bottom left corner, you can complete the left column or the bottom row.",
)

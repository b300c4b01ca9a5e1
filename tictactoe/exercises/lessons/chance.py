"""Lesson 07c."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any

from ..._words import with_minus
from ...board import Board
from ...search import expectimax, score
from ...tokens import MARKS, ONE, TWO
from ...trees import average_of, children, value_of
from ..cases import smallest_trees_first
from ..definitions import (
    FROM_THE_LESSON,
    About,
    Case,
    FunctionExercise,
    Mistake,
    Question,
    SearchExercise,
)

pick = FROM_THE_LESSON


@cache
def _expected(board: Board, token: int) -> float:
    if board.is_over:
        return score(board)
    values = [_expected(child, token) for child in children(board)]
    if board.turn != token:
        return sum(values) / len(values)
    return max(values) if token == ONE else min(values)


def _why_expected(board: Board, token: int) -> str:
    if board.is_over:
        return f"{MARKS[board.winner]} has won." if board.winner else "The game is a draw."
    values = ", ".join(with_minus(round(_expected(child, token), 3)) for child in children(board))
    if board.turn != token:
        return f"{MARKS[board.turn]} moves at random, so it is the average of {values}."
    return (
        f"{MARKS[token]} chooses, and takes the {'highest' if token == ONE else 'lowest'} of "
        f"{values}."
    )


def _acts_like(name: str, advice: str, model: Callable[..., Any]) -> Mistake:
    return Mistake.like(name, advice, lambda *case: About(float(model(*case))))


def _expectimax_answer():
    def my_expectimax(board, token):
        if board.is_over:
            return score(board)
        values = []
        for i, j in board.moves:
            values.append(my_expectimax(board.play(i, j), token))
        if board.turn != token:
            return sum(values) / len(values)
        return pick(board, values)


EXPECTIMAX = SearchExercise(
    name="expectimax",
    lesson="07c",
    parameters=("board", "token"),
    cases=lambda: [(board, token) for (board,) in smallest_trees_first() for token in (ONE, TWO)],
    right=lambda board, token: [About(_expected(board, token))],
    why=_why_expected,
    draws_tree=False,
    originals=[expectimax],
    mistakes=[
        _acts_like(
            "both sides choose",
            "it still gives minimax's values, as if both sides chose their moves.",
            lambda board, token: value_of(board),
        ),
        _acts_like(
            "neither side chooses",
            "it averages on both sides' turns. `token` still chooses.",
            lambda board, token: average_of(board),
        ),
        _acts_like(
            "the wrong side throws the dice",
            "it averages on `token`'s turn, and lets the other side choose.",
            lambda board, token: _expected(board, ONE + TWO - token),
        ),
    ],
    hints=[
        "The loop can stay as it is. Only what happens to `values` afterwards depends on whose "
        "turn it is.",
        "The other side is to move when `board.turn != token`. What is a chance node worth?",
        "Just above the last line, return `sum(values) / len(values)` if `board.turn != token`.",
    ],
    answer=_expectimax_answer,
    reasoning="`token` is handed down unchanged: it says who chooses, and not who is to move.",
)

CAN_IT_LOSE = Question(
    name="can_it_lose",
    text="Your player wins more games than minimax does. Can it ever lose one?",
    choices={
        "No, as it looks at every game, just as minimax does": "It sees every loss. But does it "
        "always steer clear of one?",
        "No, as a player that wins more must be better": "Better against dice. That says nothing "
        "yet of what else can happen.",
        "Yes, if a small chance of losing buys a larger chance of winning": "An average lets a "
        "likely win outweigh an unlikely loss.",
    },
    right=2,
)


def _lists_of_values() -> list[Case]:
    dice = Random(7)
    lists: list[list[float]] = [
        [round(dice.uniform(-1, 1), digits) + 0 for _ in range(length)]
        for digits in (0, 1, 4)
        for length in (3, 2, 1, 4, 5, 9)
    ]
    return [(values, n) for values in [[1.0, 0, 0], *lists] for n in range(len(values))]


def _aimed(values: list[float], n: int) -> float:
    return 5 / 6 * values[n] + 1 / 6 * sum(values) / len(values)


def _aim_value_answer():
    def aim_value(values, n):
        average = sum(values) / len(values)
        return 5 / 6 * values[n] + 1 / 6 * average


AIM_VALUE = FunctionExercise(
    name="aim_value",
    lesson="07c",
    parameters=("values", "n"),
    cases=_lists_of_values,
    right=lambda values, n: [About(_aimed(values, n))],
    why=lambda values, n: (
        f"Five times in six it is worth {values[n]:g}. Otherwise it is worth the "
        f"average of the whole list, {sum(values) / len(values):.4g}."
    ),
    hints=[
        "Two things can happen. What is each worth, and how likely is it?",
        "If the mark lands where it was aimed, that is worth `values[n]`. A slip can land on any "
        "square, that one too, so it is worth the average of `values`.",
        "Multiply the first by `5 / 6` and the second by `1 / 6`, and add them.",
    ],
    answer=_aim_value_answer,
    reasoning="A chance node is worth each outcome times its chance, added up.",
)

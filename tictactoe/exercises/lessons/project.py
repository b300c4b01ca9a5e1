"""Lesson 14. The project itself has no check and no model answer: the ladder judges it."""

import random
from functools import cache

from ... import Board, ConnectFour
from ...tokens import MARKS, Square, other
from ...trees import children
from ..definitions import Case, FunctionExercise, Question, in_any_order


def _winning_replies(board: Board, move: Square) -> list[Square]:
    after = board.play(*move)
    return [reply for reply in after.moves if after.play(*reply).winner]


def _safe_moves(board: Board) -> list[Square]:
    return [move for move in board.moves if not _winning_replies(board, move)]


@cache
def _positions() -> list[Case]:
    """From random games in which nobody takes a win, so that threats pile up."""
    dice, boards = random.Random(14), []
    for _ in range(12):
        going_on: list[Board] = [ConnectFour()]
        while going_on:
            boards.append(dice.choice(going_on))
            going_on = [child for child in children(boards[-1]) if not child.is_over]
    unique = dict.fromkeys(boards[::3])
    return [(board,) for board in sorted(unique, key=lambda board: -len(board.empty_squares))]


def _why_safe(board: Board) -> str:
    opponent = MARKS[other(board.turn)]
    for move in board.moves:
        if replies := _winning_replies(board, move):
            return f"After {move}, for one, {opponent} wins at {replies[0]}."
    return f"No move lets {opponent} win at once."


def _safe_drops_answer():
    def can_win(board):
        for i, j in board.moves:
            if board.play(i, j).winner:
                return True
        return False

    def safe_drops(board):
        return [(i, j) for i, j in board.moves if not can_win(board.play(i, j))]


SAFE_MOVES = FunctionExercise(
    name="safe_drops",
    lesson="14",
    parameters=("board",),
    cases=_positions,
    right=lambda board: [in_any_order(_safe_moves(board))],
    why=_why_safe,
    tidy=in_any_order,
    hints=[
        "Start with a helper, `can_win(board)`: is there a move after which there is a `winner`?",
        "A move is safe if `not can_win(board.play(i, j))`. A finished board has no moves, so your "
        "own winning move comes out as safe.",
    ],
    answer=_safe_drops_answer,
    reasoning="One test covers both dangers: a threat left unblocked, and a square opened up.",
)

TWELVE_OF_TWENTY = Question(
    name="twelve_of_twenty",
    text="You change your player, and it goes from winning 10 of its 20 games against a rung to "
    "winning 12. What have you learned?",
    choices={
        "It is now stronger than that rung": "Toss a coin 20 times, and you get 12 heads or more "
        "about one time in four.",
        "The change helped, if only a little": "It may have. But a change that does nothing "
        "useful would often gain two games, and so would one that does a little harm.",
        "Very little": "Luck alone often moves the count that far. Only a large gap shows in 20 "
        "games, and a small one takes many more.",
    },
    right=2,
)

"""Lesson 09."""

from fractions import Fraction
from functools import cache
from typing import Any

from ...analysis import record
from ...markup import plural
from ...perfect import perfect_move
from ..definitions import Complaint, Question, ValueExercise


def _judge_unbeaten(player: Any) -> Complaint | None:
    results = record(player)
    if results.shortest_loss is None:
        return None
    moves = ", ".join(map(str, results.shortest_loss.moves))
    text = f"It can lose {plural(results.lost, 'game')}. The shortest goes {moves}, and ends here."
    return Complaint(text, results.shortest_loss.boards[-1])


UNBEATEN = ValueExercise(
    name="unbeaten",
    judge=_judge_unbeaten,
    praise="In every game that it can play, as X and as O, it never loses.",
    hints=[
        "Replay the shortest loss. Which of your moves was the last chance to save the game?",
        "Rules have to stop forks (lesson 05). Or search for the move (lesson 06).",
        "`value(board.play(i, j))` says what a move is worth. X wants it high, and O low.",
    ],
    answer="""
        def my_player(board):
            sign = 1 if board.turn == ONE else -1
            return max(board.moves, key=lambda move: sign * value(board.play(*move)))
    """,
    reasoning="The empty board is a draw, and a move that keeps the value can never make it a "
    "loss.",
)


@cache
def _to_beat() -> Fraction:
    return record(perfect_move).chance_of_winning


def _judge_punisher(player: Any) -> Complaint | None:
    if complaint := _judge_unbeaten(player):
        return complaint
    yours, target = record(player).chance_of_winning, _to_beat()
    if yours > target:
        return None
    return Complaint(
        f"It never loses, and it beats random play {float(yours):.1%} of the time. "
        f"The aim is more than {float(target):.1%}."
    )


PUNISHER = ValueExercise(
    name="punisher",
    judge=_judge_punisher,
    praise="It never loses, and it beats random play more often than the perfect player does.",
    hints=[
        "Often several moves have the best value. They differ in how many ways they leave the "
        "opponent to go wrong.",
        "For a move, count the replies that would change the value: those are the blunders.",
        "`max` can compare pairs: use `(sign * value, share of replies that blunder)` as the key.",
    ],
    answer="""
        def punisher(board):
            sign = 1 if board.turn == ONE else -1

            def merit(move):
                after = board.play(*move)
                blunders = [value(after.play(*reply)) != value(after) for reply in after.moves]
                return sign * value(after), after.is_over, sum(blunders)

            return max(board.moves, key=merit)
    """,
    reasoning="Value comes first, so it is as safe as minimax. Among equals, it sets the most "
    "traps.",
)

ALL_DRAWS = Question(
    name="all_draws",
    text="Two players that can never lose meet in the tournament. What happens?",
    choices={
        "Whoever plays X wins": "Then the other would have lost, and it never does.",
        "The one that searches deeper wins": "Depth cannot help. Somebody has to make a mistake, "
        "and neither will.",
        "Both games are draws": "So they can only be told apart by how they do against players who "
        "make mistakes.",
    },
    right=2,
)

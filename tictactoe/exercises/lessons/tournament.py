"""Lesson 09."""

from typing import Any

from ... import next_move, original_next_move, perfect_move, unbeatable_move
from ..._progress import unwatched
from ...analysis import record
from ...analysis.contestant import Entrant
from ...analysis.matches import play_match
from ...analysis.records import Record
from ...board import Board
from ...priorities import BLOCK, WIN
from ...rules import RulePlayer
from ...tokens import Square, other
from ...wincheck import next_winning_move
from ..definitions import FROM_THE_LESSON, Complaint, PlayerExercise, Question, ValueExercise
from .move_priorities import complain_of_losses

marks_in = top_rated = urgent = value = FROM_THE_LESSON

_PLAYERS = (next_move, original_next_move, unbeatable_move, perfect_move)


def _fewer_losses_answer():
    def wiser(board):
        win = next_winning_move(board, board.turn)
        block = next_winning_move(board, other(board.turn))
        return win or block or board.moves[-1]


FEWER_LOSSES = PlayerExercise(
    name="fewer_losses",
    lesson="09",
    judge=lambda yours: complain_of_losses(yours, allowed=100),
    praise="Most of the losses have gone. `report_card(wiser)` shows one that is left.",
    originals=_PLAYERS,
    hints=[
        "Step back one move from the end of `greedy`'s shortest loss. What did it overlook?",
        "The square to block is the opponent's winning move. The opponent is `other(board.turn)`.",
    ],
    answer=_fewer_losses_answer,
    reasoning="It blocks every single threat, so only a fork can beat it now.",
)

BIG, GAMES, WINS_NEEDED = Board(rows=5, cols=5, k=4), 40, 25


def _on_most_lines(board: Board, token: int) -> Square:
    return max(board.moves, key=lambda move: sum(move in line for line in board.lines))


HOUSE = RulePlayer([WIN, BLOCK, _on_most_lines], "the house player")


def _judge_against_the_house(player: Any) -> Complaint | None:
    results = play_match(Entrant(player, seed=0), Entrant(HOUSE, seed=0), GAMES, unwatched, BIG)
    if results.won >= WINS_NEEDED:
        return None
    text = f"It won {results.won}, drew {results.drawn} and lost {results.lost}."
    loss = results.shortest_loss
    end = loss.boards[-1] if loss else None
    return Complaint(f"{text} The aim is {WINS_NEEDED} wins.", end, loss)


def _beat_the_house_answer():
    def my_rating(board, square):
        total = 0
        for line in board.lines:
            if square in line and marks_in(board, line, other(board.turn)) == 0:
                total += marks_in(board, line, board.turn)
        return total

    def my_player(board):
        return urgent(board) or top_rated(board, my_rating)


BEAT_THE_HOUSE = ValueExercise(
    name="beat_the_house",
    lesson="09",
    judge=_judge_against_the_house,
    praise=f"It won at least {WINS_NEEDED} of its {GAMES} games against the house player.",
    hints=[
        "Copy the bodies of `lines_through` and `house`. Have `my_player` use `my_rating`.",
        "Inside the loop over lines, `marks_in(board, line, board.turn)` counts your own marks.",
        "Add that to the total, in place of 1. Is a line any use to you if the opponent is in it?",
    ],
    answer=_beat_the_house_answer,
    reasoning="This is one answer of many. It only attacks, so one that defends too can beat it.",
)


def _judge_punisher(results: Record) -> Complaint | None:
    if complaint := complain_of_losses(results):
        return complaint
    yours, target = results.chance_of_winning, record(perfect_move).chance_of_winning
    if yours > target:
        return None
    return Complaint(
        f"It never loses, and it beats random play {float(yours):.1%} of the time. "
        f"The aim is more than {float(target):.1%}."
    )


def _punisher_answer():
    def count_traps(board):
        if board.is_over:
            return 100  # nothing beats ending the game
        traps = 0
        for i, j in board.moves:
            if value(board.play(i, j)) != value(board):
                traps += 1
        return traps

    def punisher(board):
        choice, most = None, -1
        for i, j in board.moves:
            after = board.play(i, j)
            if value(after) == value(board) and count_traps(after) > most:
                choice, most = (i, j), count_traps(after)
        return choice


PUNISHER = PlayerExercise(
    name="punisher",
    lesson="09",
    optional=True,
    judge=_judge_punisher,
    allows_losses=False,
    praise="It never loses, and it beats random play more often than the perfect player does.",
    originals=_PLAYERS,
    hints=[
        "Often several moves have the best value. They differ in how many ways they leave the "
        "opponent to go wrong.",
        "For a move, count the replies that would change the value: those are the blunders.",
        "Keep only the moves that leave `value` as it was. Of those, take a win at once, or else "
        "the move with the most blunders.",
    ],
    answer=_punisher_answer,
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

"""Lesson 13."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from math import isclose
from numbers import Real
from typing import Any

from ..._arguments import accepts
from ..._guard.guard import run_guarded
from ..._guard.problems import short_repr
from ..._training import count_losses, standard
from ...analysis import unfinished_positions
from ...analysis.records import Record
from ...board import Board
from ...forks import unbeatable_move
from ...learning import STEP, SelfTaught, learn_by_self_play
from ...solver import perfect_move
from ...tokens import MARKS, ONE
from ..definitions import (
    Case,
    Complaint,
    FunctionExercise,
    Mistake,
    PlayerExercise,
    Question,
    ValueExercise,
    plain,
)
from ..trials import CALL_STEPS
from .move_priorities import complain_of_losses

Guesses = Sequence[float]
Table = dict[Board, float]

_EIGHTHS = [n / 8 for n in range(-7, 8)]  # a computer holds these exactly


def _best(board: Board, guesses: Guesses) -> float:
    return max(guesses) if board.turn == ONE else min(guesses)


def _worst(board: Board, guesses: Guesses) -> float:
    return min(guesses) if board.turn == ONE else max(guesses)


def _why_best(board: Board, guesses: Guesses) -> str:
    wish = "highest" if board.turn == ONE else "lowest"
    return f"{MARKS[board.turn]} is to move, and wants the {wish} guess, {_best(board, guesses)}."


@cache
def _boards_and_guesses() -> list[Case]:
    dice = random.Random(13)
    boards = [board for board in reversed(unfinished_positions()) if len(board.moves) > 1][::20]
    return [(board, tuple(dice.sample(_EIGHTHS, len(board.moves)))) for board in boards]


FAVOURITE = FunctionExercise(
    name="favourite",
    parameters=("board", "guesses"),
    cases=_boards_and_guesses,
    right=lambda board, guesses: [board.moves[guesses.index(_best(board, guesses))]],
    why=_why_best,
    mistakes=[
        Mistake.like(
            "always the highest",
            "it takes the highest guess for O too. Every guess is for X, so O wants the lowest.",
            lambda board, guesses: board.moves[guesses.index(max(guesses))],
        ),
        Mistake.like(
            "sides swapped",
            "X takes the lowest guess, and O the highest. It is the other way round.",
            lambda board, guesses: board.moves[guesses.index(_worst(board, guesses))],
        ),
        Mistake.like(
            "the guess for the move", "it returns the best guess, and not its move.", _best
        ),
        Mistake.like(
            "the place for the move",
            "it returns a place in the list. Look that place up in `board.moves`.",
            lambda board, guesses: guesses.index(_best(board, guesses)),
        ),
    ],
    hints=[
        "First find the best guess, with `pick(board, guesses)`.",
        "`guesses.index(best)` is its place. The move is at the same place in `board.moves`.",
    ],
    answer="""
        def favourite(board, guesses):
            best = pick(board, guesses)
            return board.moves[guesses.index(best)]
    """,
    reasoning="It chooses as minimax does, but trusts the table in place of a search.",
)


def _towards(old: float, target: float) -> float:
    return old + STEP * (target - old)


def _updates() -> list[Case]:
    cases = enumerate(_boards_and_guesses())
    return [(board, _EIGHTHS[n % len(_EIGHTHS)], guesses) for n, (board, guesses) in cases]


def _rounded(answer: Any) -> Any:
    return round(float(answer), 9) if isinstance(answer, Real) else plain(answer)


def _updates_like(name: str, advice: str, model: Callable[..., float]) -> Mistake:
    return Mistake.like(name, advice, lambda *case: _rounded(model(*case)))


NEW_GUESS = FunctionExercise(
    name="new_guess",
    parameters=("board", "old", "guesses"),
    cases=_updates,
    right=lambda board, old, guesses: [_towards(old, _best(board, guesses))],
    why=lambda board, old, guesses: f"{_why_best(board, guesses)} Go halfway to it from {old}.",
    tidy=_rounded,
    mistakes=[
        _updates_like(
            "always the highest",
            "its target is the highest guess even when O is to move. O wants the lowest.",
            lambda board, old, guesses: _towards(old, max(guesses)),
        ),
        _updates_like(
            "all the way",
            "it jumps all the way to the target. Go only half of the way from `old`.",
            lambda board, old, guesses: _best(board, guesses),
        ),
        _updates_like(
            "adds half the target",
            "it adds half of the target. Add half of the gap, which is the target minus `old`.",
            lambda board, old, guesses: old + STEP * _best(board, guesses),
        ),
        _updates_like(
            "only the step",
            "it returns the size of the step. Add that to `old`.",
            lambda board, old, guesses: STEP * (_best(board, guesses) - old),
        ),
        _updates_like(
            "the average",
            "its target is the average guess, as if the player chose at random. Aim for the best.",
            lambda board, old, guesses: _towards(old, sum(guesses) / len(guesses)),
        ),
    ],
    hints=[
        "The target is `pick(board, guesses)`.",
        "The gap is `target - old`. Return `old` plus half of that gap.",
    ],
    answer="""
        def new_guess(board, old, guesses):
            target = pick(board, guesses)
            return old + 0.5 * (target - old)
    """,
    reasoning="A guess that already equals its target stays put. When that is true of every "
    "board, the guesses are minimax's values.",
)

_START = Board("XO./.X./..O")
_ROUNDS = 20  # a right answer takes its favourite first move in all of them one time in 5 ** 20


def _learner(seed: int) -> SelfTaught:
    """One whose guesses all differ, so that each board has one favourite and one right update."""
    learner = SelfTaught(seed, _START)
    for board in unfinished_positions():
        if len(board.moves) <= len(_START.moves):
            learner.table[standard(board)] = learner.dice.uniform(-0.9, 0.9)
    return learner


def _fault_in_a_game(learner: SelfTaught, table: Table, explore: int) -> str | None:
    """`table` began as the learner's, and has been through one game."""
    changed = [key for key in table if table[key] != learner.table.get(key)]
    if any(key not in learner.table for key in changed):
        return "It stored a guess under the wrong key. Use `standard(board)`, before the move."
    if standard(_START) not in changed:
        return "It left this board's guess as it was. Update every board before you move on."
    for key in changed:
        old, guesses, new = learner.table[key], learner.guesses(key), table[key]
        right = _towards(old, _best(key, guesses))
        if isinstance(new, Real) and isclose(new, right):
            continue
        if explore and any(new == _towards(old, guess) for guess in guesses):
            return (
                "Likely cause: it learns from its exploring move as if that were the best one. "
                "Update from all of `guesses`, whichever move is then played."
            )
        return (
            f"The guess for `{key!r}` should go from {old:.3f} to {right:.3f}, which is halfway to "
            f"its target, and yours is `{short_repr(_rounded(new))}`. Is `old` read with "
            "`guess(table, board)`?"
        )
    return None


def _judge_practice(practise: Any) -> Complaint | None:
    if not callable(practise) or not accepts(practise, 3):
        return Complaint("Give a function that takes `(board, table, explore)`.")
    if problem := run_guarded(practise, _START, {}, 0, steps=CALL_STEPS).problem:
        return Complaint(f"From this board, with an empty table: {problem}", _START)
    strays = 0
    for seed, explore in enumerate([0, 1] * _ROUNDS):
        learner, setting = _learner(seed), f"From this board, with `explore = {explore}`:"
        table, before = dict(learner.table), dict(learner.table)
        if problem := run_guarded(practise, _START, table, explore, steps=CALL_STEPS).problem:
            return Complaint(f"{setting} {problem}", _START)
        if fault := _fault_in_a_game(learner, table, explore):
            return Complaint(f"{setting} {fault}", _START)
        learner.practise(explore=0)
        met, usual = ({k for k in before if t.get(k) != before[k]} for t in (table, learner.table))
        if not explore and met != usual:
            fault = "It stopped early. It should go on until the game is over."
            if not met < usual:
                fault = (
                    "It did not keep to its favourites. With no exploring, it should play only "
                    "those. Is the test `dice.random() < explore`?"
                )
            return Complaint(f"{setting} {fault}", _START)
        strays += met != usual
    if not strays:
        text = "Likely cause: it never explores. With `explore = 1`, every move should be random."
        return Complaint(text, _START)
    return None


PRACTISE = ValueExercise(
    name="practise",
    judge=_judge_practice,
    praise="It explores when it is told to, and learns from the best move either way.",
    hints=[
        "Begin `while not board.is_over:`, and end each pass with `board = board.play(i, j)`. "
        "Your `favourite` and `new_guess` have to pass first.",
        "The update is `table[standard(board)] = new_guess(board, guess(table, board), guesses)`.",
        "`if dice.random() < explore:` then `i, j = dice.choice(board.moves)`. Otherwise "
        "`i, j = favourite(board, guesses)`.",
    ],
    answer="""
        def practise(board, table, explore):
            while not board.is_over:
                guesses = guesses_after(table, board)
                table[standard(board)] = new_guess(board, guess(table, board), guesses)
                if dice.random() < explore:
                    i, j = dice.choice(board.moves)
                else:
                    i, j = favourite(board, guesses)
                board = board.play(i, j)
    """,
    reasoning="The update comes before the choice, and does not depend on it. So a random move "
    "leads to a new board without spoiling the guess for this one.",
)


def _judge_training(results: Record) -> Complaint | None:
    complaint = complain_of_losses(results, allowed=0)
    if complaint is None:
        return None
    advice = f"Try more exploring, or more games, up to {MOST_GAMES:,}."
    if results.lost == count_losses(learn_by_self_play(100, explore=0)):
        advice = "That is the record of a learner that never explores."
    return Complaint(f"{complaint.text} {advice}", complaint.board, complaint.game)


MOST_GAMES = 10_000


def _trained_too_long(player: Any) -> Complaint | None:
    if isinstance(player, SelfTaught) and player.games > MOST_GAMES:
        return Complaint(
            f"It practised for {player.games:,} games, and may have {MOST_GAMES:,} at most. "
            "What else could make it learn sooner?"
        )
    return None


NEVER_LOSE = PlayerExercise(
    name="train_until_unbeaten",
    bar=_trained_too_long,
    judge=_judge_training,
    praise="It met every possible series of moves, as X and as O, and lost no game.",
    originals=(unbeatable_move, perfect_move),
    hints=[
        "Change one number at a time. Which helps more: twice the games, or twice the exploring?",
        "Try exploring on half of the moves, for 10,000 games.",
    ],
    answer="my_learner = learn_by_self_play(games=10000, explore=0.5)",
    reasoning="It has to visit every board that an opponent could lead it to, and often enough "
    "for the news to travel up from the end of the game.",
)

NEVER_EXPLORING = Question(
    name="never_exploring",
    text="With explore=0 it always plays its favourite move, for both sides. How good will it be "
    "after 5,000 such games?",
    choices={
        "Unbeatable: that is plenty of games": "It would be, if they were different games. What "
        "happens once a game changes no guess?",
        "Beatable, but still improving": "To improve it has to meet something new. What would "
        "make it play a different game?",
        "Beatable, and no better than after 100": "It soon finds one drawn game, and plays that "
        "same game for ever.",
    },
    right=2,
)

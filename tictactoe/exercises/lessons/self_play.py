"""Lesson 13."""

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import sin, sqrt
from typing import Any

from ... import Board
from ..._guard.problems import short_repr
from ..._standard_boards import shapes_after, standard
from ...analysis import unfinished_positions
from ...learning import STEP, SelfTaught
from ...search import score
from ...tokens import MARKS, ONE, Square
from ...trees import children, value_of
from ..definitions import (
    FROM_THE_LESSON,
    About,
    Case,
    Complaint,
    FunctionExercise,
    Mistake,
    Question,
    Trial,
)

dice = pick = guess = guesses_after = favourite = new_guess = FROM_THE_LESSON

Guesses = Sequence[float]

_EIGHTHS = [n / 8 for n in range(-8, 9)]  # a computer holds these exactly


def _best(board: Board, guesses: Guesses) -> float:
    return max(guesses) if board.turn == ONE else min(guesses)


def _why_best(board: Board, guesses: Guesses) -> str:
    wish = "highest" if board.turn == ONE else "lowest"
    return f"{MARKS[board.turn]} is to move, and wants the {wish} guess, {_best(board, guesses)}."


@cache
def _boards_and_guesses() -> list[Case]:
    """Guesses that all differ, those of a real learner, and the true values that it tends to."""
    dice, learner = random.Random(13), SelfTaught(seed=13)
    for _ in range(200):
        learner.practise(explore=0.5)
    return [
        (board, guesses)
        for board in reversed(unfinished_positions()[::25])
        for guesses in (
            dice.sample(_EIGHTHS, len(board.moves)),
            [round(guess, 4) for guess in learner.guesses(board)],
            [value_of(child) for child in children(board)],
            [round(0.9995 + dice.random() / 2500, 6) for _ in board.moves],  # late in its training
        )
    ]


def _favourites(board: Board, guesses: Guesses) -> list[Square]:
    best = _best(board, guesses)
    return [move for move, guess in zip(board.moves, guesses, strict=True) if guess == best]


def _favourite_answer():
    def favourite(board, guesses):
        best = pick(board, guesses)
        return board.moves[guesses.index(best)]


FAVOURITE = FunctionExercise(
    name="favourite",
    lesson="13",
    parameters=("board", "guesses"),
    cases=_boards_and_guesses,
    right=_favourites,
    why=_why_best,
    hints=[
        "First find the best guess, with `pick(board, guesses)`.",
        "`guesses.index(best)` is its place. The move is at the same place in `board.moves`.",
    ],
    answer=_favourite_answer,
    reasoning="It chooses as minimax does, but trusts the table in place of a search.",
)


def _towards(old: float, target: float) -> float:
    return old + STEP * (target - old)


def _new_guess_answer():
    def new_guess(board, old, guesses):
        target = pick(board, guesses)
        return old + 0.5 * (target - old)


NEW_GUESS = FunctionExercise(
    name="new_guess",
    lesson="13",
    parameters=("board", "old", "guesses"),
    cases=lambda: [
        (b, _EIGHTHS[n % 17] if n % 3 == 0 else round(sin(n), 4), g)
        for n, (b, g) in enumerate(_boards_and_guesses())
    ],
    right=lambda board, old, guesses: [About(_towards(old, _best(board, guesses)))],
    why=lambda board, old, guesses: f"{_why_best(board, guesses)} Go halfway to it from {old}.",
    hints=[
        "The target is `pick(board, guesses)`.",
        "The gap is `target - old`. Return `old` plus half of that gap.",
    ],
    answer=_new_guess_answer,
    reasoning="A guess that already equals its target stays put. When that is true of every "
    "board, the guesses are minimax's values.",
)

_STARTS = Board("XO./.X./..O"), Board("XO./.X./...")
_AS_TAUGHT = "it follows the lesson's four steps until the game is over"
_NEVER_EXPLORES = Mistake("never explores", "it never explores.", None)


@cache
def _practice_games() -> list[Case]:
    """In a full table all guesses differ, so that the table shows which way the game went."""
    dice, boards = random.Random(13), [standard(each) for each in _STARTS]
    for board in boards:  # it grows on the way
        boards += [
            each for each in dict.fromkeys(_next_boards(board)) if each not in [None, *boards]
        ]
    tables = [{board: round(dice.uniform(-0.9, 0.9), 6) for board in boards} for _ in range(12)]
    rounds = [0] * 24 + [1] * 120 + [0.3] * 240
    games = [(_STARTS[n % 2], tables[n // 2 % 12], explore) for n, explore in enumerate(rounds)]
    return [*((board, {}, 0) for board in _STARTS), *games]


def _next_boards(board: Board) -> list[Any]:
    """For each move, the next board to be updated, or None if the move ends the game."""
    return [None if shape.is_over else shape for shape in shapes_after(board)]


class _Game(str):
    """In words, and in steps: a board, the next one if it plays its favourite, and the real one."""

    steps: list[tuple[Board, Board | None, Board | None]]


def _practice_in_words(result: object, after: Case, before: Case) -> str:
    (start, old, explore), new, game = before, after[1], _Game(_AS_TAUGHT)
    changed = [key for key in old | new if key not in old or new.get(key) != old[key]]
    if not all(isinstance(key, Board) and key == standard(key) for key in changed):
        return "it stored a guess under a key that is not a `standard` board"
    left = {key for key in changed if not key.is_over}  # nothing reads a finished game's guess
    board, game.steps = standard(start), []
    if board not in left:
        return "it did not update this board's guess"
    while True:
        left.remove(board)
        was, now, choices = old.get(board, 0), new.get(board), _next_boards(board)
        guesses = [score(b) if b.is_over else old.get(b, 0) for b in shapes_after(board)]
        best, then = _best(board, guesses), next((b for b in choices if b in left), None)
        favourites = [b for b, guess in zip(choices, guesses, strict=True) if guess == best]
        if now != (right := About(_towards(was, best))):
            text = f"the guess for `{board!r}` went from {was} to `{short_repr(now)}`, not {right}"
            is_misled = then and explore and now == About(_towards(was, old[then]))
            return text + (", as if the move that it explored were the best" if is_misled else "")
        if then not in choices or (left and not then):
            return f"it updated `{board!r}`, and not the board after its next move"
        if not explore and then not in favourites:
            return f"it did not go on with its favourite move after `{board!r}`, with no exploring"
        game.steps.append((board, favourites[0], then))
        if then is None:
            return game
        board = then


def _judge_exploring(trials: list[Trial]) -> Complaint | None:
    """Each kind of event is listed with whether it happened, and with its chance."""
    events: defaultdict[tuple[float, str], list[tuple[bool, float]]] = defaultdict(list)
    for trial in trials:
        explore, strayed = trial.case[2], False
        for n, (board, favourite, then) in enumerate(trial.got.steps if explore else ()):
            choices = _next_boards(board)
            chance = explore * (1 - choices.count(favourite) / len(choices))
            for who in ["it", MARKS[board.turn], *["straight after exploring, it"] * strayed]:
                events[explore, f"{who} left the favourite"].append((then != favourite, chance))
            strayed = then != favourite
            for m, choice in enumerate(choices if n == 0 and explore == 1 else ()):
                share = choices.count(choice) / len(choices)
                events[1, f"it opened with its move number {m + 1}"].append((then == choice, share))
    if not any(happened for happened, _ in events[1, "it left the favourite"]):
        return Complaint("With `explore = 1`, it kept to its favourites.", mistake=_NEVER_EXPLORES)
    for (explore, what), tries in events.items():
        count, expected = map(sum, zip(*tries, strict=True))
        # By Bernstein's inequality, luck goes further than this under once in 10 ** 7 times.
        if abs(count - expected) > 6 + sqrt(36 + 36 * sum(p * (1 - p) for _, p in tries)):
            text = f"With `explore = {explore}`, {what} {count} times in {len(tries)}."
            return Complaint(f"{text} The dice should make that about {expected:.0f}.")
    return None


def _practise_answer():
    def practise(board, table, explore):
        while not board.is_over:
            guesses = guesses_after(table, board)
            table[standard(board)] = new_guess(board, guess(table, board), guesses)
            if dice.random() < explore:
                i, j = dice.choice(board.moves)
            else:
                i, j = favourite(board, guesses)
            board = board.play(i, j)


PRACTISE = FunctionExercise(
    name="practise",
    lesson="13",
    parameters=("board", "table", "explore"),
    changes=["table"],
    cases=_practice_games,
    effect=_practice_in_words,
    right=lambda *case: [_AS_TAUGHT],
    why=lambda *case: "A board is named here by its `standard` form.",
    overall=_judge_exploring,
    hints=[
        "Begin `while not board.is_over:`, and end each pass with `board = board.play(i, j)`. "
        "Your `favourite` and `new_guess` have to pass first.",
        "The update is `table[standard(board)] = new_guess(board, guess(table, board), guesses)`.",
        "`if dice.random() < explore:` then `i, j = dice.choice(board.moves)`. Otherwise "
        "`i, j = favourite(board, guesses)`.",
    ],
    answer=_practise_answer,
    reasoning="The update comes before the choice, and does not depend on it. So a random move "
    "leads to a new board without spoiling the guess for this one.",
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

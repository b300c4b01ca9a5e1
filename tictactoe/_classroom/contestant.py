"""Somebody else's player, made safe to ask thousands of times."""

import random
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from .._arguments import as_player
from ..board import Board, IllegalMoveError
from ..players import Player, legal_move
from ..tokens import Square
from ..tracing.guard import Outcome, run_guarded
from ..trees import tree_size

# A move's budget grows with the tree below the board, so that a plain minimax fits in it.
MOVE_STEPS, STEPS_PER_BOARD = 500_000, 150
MOVE_SECONDS, BOARDS_PER_SECOND = 3, 10_000
MAX_PRINTED = 20_000  # characters in one move
SLOW = 200_000  # steps; after this many on one position, its earlier answers are reused
DOUBLE_CHECKS = 60  # positions that are asked twice, to notice chance that we cannot seed


class Forfeit(Exception):
    """An entry is out. The message says why."""


def check_outcome(outcome: Outcome, when: str) -> None:
    if outcome.printed_length > MAX_PRINTED:
        raise Forfeit(f"{when}: It flooded the output, with over {MAX_PRINTED:,} characters.")
    if outcome.problem:
        raise Forfeit(f"{when}: {outcome.problem}")


@dataclass
class _Answers:
    """What the player has said about one position."""

    moves: list[Square] = field(default_factory=list)
    steps: int = 0
    by_chance: bool = False


class Contestant:
    def __init__(self, name: str, player: Player) -> None:
        try:
            self._player = as_player(player)
        except TypeError as error:
            raise Forfeit(str(error)) from None
        self.name = name
        self.uses_chance = False
        self.ignores_seed = False  # it gave two answers to one board, from the same seed
        self.reused_samples = False
        self._answers: dict[Board, _Answers] = {}

    def move(self, board: Board, chance: random.Random) -> Square:
        """Its move. A position is asked only once, unless the answer came by chance."""
        answers = self._answers.get(board)
        if answers is None:
            answers = self._answers[board] = _Answers()
        elif not (answers.by_chance or self.ignores_seed):
            return answers.moves[0]
        elif answers.steps > SLOW:
            self.reused_samples = True
            return chance.choice(answers.moves)
        seed = str(chance.random())
        move = self._ask(board, seed, answers)
        if len(answers.moves) == 1 and len(self._answers) <= DOUBLE_CHECKS and answers.steps < SLOW:
            self.ignores_seed |= self._ask(board, seed, answers) != move
        self.uses_chance |= answers.by_chance or self.ignores_seed
        return move

    def _ask(self, board: Board, seed: str, answers: _Answers) -> Square:
        boards = tree_size(board)
        steps = MOVE_STEPS + STEPS_PER_BOARD * boards
        seconds = MOVE_SECONDS + boards / BOARDS_PER_SECOND
        reseed(seed)
        before = _chance_state()
        outcome = run_guarded(self._player, board, steps=steps, seconds=seconds)
        check_outcome(outcome, f"On {board!r}")
        try:
            answers.moves.append(legal_move(board, outcome.result))
        except IllegalMoveError as error:
            raise Forfeit(f"On {board!r}: It made an illegal move. {error}") from None
        answers.steps += outcome.steps
        answers.by_chance |= _chance_state() != before
        return answers.moves[-1]


def _numpy_random() -> Any:
    return sys.modules["numpy"].random if "numpy" in sys.modules else None


def reseed(seed: str) -> None:
    """Seed the two shared generators that a player is likely to draw from."""
    random.seed(seed)
    if generator := _numpy_random():
        generator.seed(zlib.crc32(seed.encode()))


def _chance_state() -> object:
    generator = _numpy_random()
    return random.getstate(), generator and generator.get_state()[2]


@contextmanager
def borrowing_chance() -> Iterator[None]:
    """Hand the shared generators back as they were, so that our seeds leave no trace."""
    generators = [(random.setstate, random.getstate())]
    if numpy_random := _numpy_random():
        generators.append((numpy_random.set_state, numpy_random.get_state()))
    try:
        yield
    finally:
        for restore, state in generators:
            restore(state)

"""The numbered tree of every textbook, as a game that any of our searches can take."""

import reprlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from math import isfinite
from numbers import Real
from typing import Any, Self

from .board import IllegalMoveError
from .tokens import ONE, TWO, Square, check_token, other

MAX_NODES, MAX_DEPTH = 10_000, 30


@dataclass(frozen=True, repr=False)
class GameTree:
    """Lists inside lists. X moves first, and each number is the score for X of a finished game.

    A move is a pair: how many moves came before it, and which branch it takes.

    >>> tree = GameTree([[3, 12, 8], [2, 4, 6]])
    >>> tree.moves
    ((0, 0), (0, 1))
    >>> tree.play(0, 0).play(1, 2).utility
    8
    """

    branches: Any = field(hash=False)
    turn: int = ONE
    route: tuple[Square, ...] = field(default=(), kw_only=True)  # the moves from the top
    _checksum: int = field(default=0, kw_only=True, compare=False, hash=True)

    def __post_init__(self) -> None:
        if not self.route:
            check_token(self.turn)
            vars(self)["branches"] = _read(self.branches, 0, count(1))
            vars(self)["_checksum"] = hash(self.branches)

    @property
    def is_over(self) -> bool:
        return not isinstance(self.branches, tuple)

    @property
    def moves(self) -> tuple[Square, ...]:
        if self.is_over:
            return ()
        return tuple((len(self.route), n) for n in range(len(self.branches)))

    @property
    def utility(self) -> float | None:
        """The number on a leaf, which `score` gives."""
        return self.branches if self.is_over else None

    @property
    def winner(self) -> int | None:
        """The side that a leaf's number favours."""
        if not self.utility:
            return None
        return ONE if self.utility > 0 else TWO

    def play(self, i: int, j: int) -> Self:
        if self.is_over or i != len(self.route) or j not in range(len(self.branches)):
            raise IllegalMoveError(f"({i}, {j}) is not among the moves here: {self.moves}.")
        route = (*self.route, (i, j))
        return replace(self, branches=self.branches[j], turn=other(self.turn), route=route)

    def __repr__(self) -> str:
        text = str(self.branches).replace(",)", ")").replace("(", "[").replace(")", "]")
        return f"GameTree({text})" if self.turn == ONE else f"GameTree({text}, turn=TWO)"


def _read(branches: Any, depth: int, counter: Iterator[int]) -> Any:
    """Give the same tree in tuples, so that it cannot change."""
    if next(counter) > MAX_NODES or depth > MAX_DEPTH:
        raise ValueError(f"A GameTree has at most {MAX_NODES:,} nodes, and {MAX_DEPTH} levels.")
    if hasattr(branches, "tolist"):  # from NumPy
        branches = branches.tolist()
    if isinstance(branches, list | tuple | range):
        if not branches:
            raise ValueError("A GameTree cannot have an empty list. A finished game is a number.")
        return tuple(_read(each, depth + 1, counter) for each in branches)
    if isinstance(branches, bool) or not isinstance(branches, Real) or not isfinite(branches):
        raise ValueError(
            "A GameTree holds only lists and finite numbers, as in GameTree([[3, 12], [2, 4]]), "
            f"and this has {reprlib.repr(branches)}."
        )
    return branches

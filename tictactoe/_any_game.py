"""Handle a game that is no Board: any class with moves, play, turn, is_over and winner."""

import reprlib
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from ._arguments import as_square
from .board import Board
from .tokens import ONE, TWO

T = TypeVar("T")

_PARTS = ("moves", "play", "turn", "is_over", "winner")


def check_game(game: Any) -> None:
    """Raise a TypeError that says what it lacks, unless a search can take it."""
    if isinstance(game, Board):
        return
    missing = [name for name in _PARTS if not hasattr(game, name)]
    if isinstance(game, type) or len(missing) == len(_PARTS):
        advice = " For a numbered tree, write GameTree(...)." * isinstance(game, list)
        raise TypeError(
            f'This needs a Board, such as Board("XO./.X./..O"), not {reprlib.repr(game)}.{advice}'
        )
    kind = type(game).__name__
    if missing:
        raise TypeError(f"A game needs {', '.join(_PARTS)}. {kind} has no {missing[0]}.")
    if methods := [name for name in _PARTS if name != "play" and callable(getattr(game, name))]:
        raise TypeError(f"{kind}.{methods[0]} has to be a value. Put @property above its def.")
    if not game.is_over and not (game.moves and all(map(as_square, game.moves))):
        raise TypeError(f"{kind}.moves has to list pairs of whole numbers, until the game is over.")
    if game.turn not in (ONE, TWO) or game.winner not in (ONE, TWO, None, 0):
        raise TypeError(f"{kind}.turn has to be ONE or TWO, and its winner one of those or None.")


def check_small(board: Board) -> None:
    """Raise a ValueError if a search of the whole tree would take hours."""
    check_game(board)
    if (
        isinstance(board, Board)
        and not board.is_over
        and (len(board.moves) > 13 or len(board.empty_squares) > 24)
    ):
        raise ValueError(
            f"This follows every game to its end, and a board with {len(board.empty_squares)} "
            "empty squares has far too many. For who wins, try solve(board)."
        )


def has_a_key(game: object) -> bool:
    """Can equal positions be looked up in a dictionary?"""
    return isinstance(game, Hashable) and type(game).__eq__ is not object.__eq__


def is_same(one: object, other: object) -> bool:
    """Are they the same position, even if their class does not say how to compare them?"""
    if type(one).__eq__ is not object.__eq__:
        return bool(one == other)
    return type(one) is type(other) and one.__getstate__() == other.__getstate__()


def as_text(game: object) -> str:
    """Give what `print` shows or, if its class does not say, what it holds."""
    if type(game).__str__ is object.__str__ and type(game).__repr__ is object.__repr__:
        return " ".join(map(str, getattr(game, "__dict__", {}).values()))
    return str(game)


def remembering(function: Callable[[Board], T]) -> Callable[[Board], T]:
    """Keep the answers for the last 32,768 positions, of any game that lets them be looked up."""
    cached = lru_cache(maxsize=2**15, typed=True)(function)

    @wraps(function)
    def answer(board: Board) -> T:
        return cached(board) if isinstance(board, Board) or has_a_key(board) else function(board)

    return answer

"""A player is any function from a board to a (row, column)."""

import inspect
import operator
import random
import reprlib
from collections.abc import Callable
from typing import Any

from .board import Board, IllegalMoveError
from .tokens import Square

Player = Callable[..., Any]


def random_move(board: Board) -> Square | None:
    """A player that picks any legal move, each with the same chance."""
    return random.choice(board.moves) if board.moves else None


def name_of(function: object) -> str:
    """What to call a player or a rule in a caption."""
    name = str(getattr(function, "name", None) or getattr(function, "__name__", "your player"))
    return "your function" if name == "<lambda>" else name


def accepts(function: Callable[..., Any], count: int) -> bool:
    """Can `function` be called with this many arguments?"""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # a built-in that does not tell
        pass
    return True


def as_player(function: Player) -> Callable[[Board], Any]:
    """Let a function of (board, token), like those in the lessons, play as well."""
    if not callable(function):
        raise TypeError(
            f"A player is a function, not {reprlib.repr(function)}. "
            "Pass its name, with no brackets after it."
        )
    if accepts(function, 1):
        return function
    if accepts(function, 2):
        return lambda board: function(board, board.turn)
    raise TypeError(f"{name_of(function)} must take a board, or a board and a token.")


def as_square(answer: Any) -> Square | None:
    """A pair of whole numbers as a tuple; None for anything else."""
    if isinstance(answer, tuple | list) or getattr(answer, "shape", None) == (2,):
        try:
            i, j = answer
            return operator.index(i), operator.index(j)
        except (TypeError, ValueError):
            pass
    return None


def legal_move(board: Board, answer: object) -> Square:
    """A player's answer as a legal move, or an IllegalMoveError that says what is wrong."""
    square = as_square(answer)
    if square is None:
        raise IllegalMoveError(f"A move is a (row, column) pair, not {reprlib.repr(answer)}.")
    board.play(*square)
    return square

"""Check what a learner passes in, so that a slip gets an error which names its cause."""

import inspect
import operator
import reprlib
from collections.abc import Callable
from functools import partial, wraps
from math import inf
from typing import Any, TypeVar

from ._notation import as_whole
from .board import Board
from .tokens import ONE, TWO, Square, check_token

T = TypeVar("T")


def check_board(board: object) -> None:
    """Raise a TypeError unless this is a Board."""
    if not isinstance(board, Board):
        example = 'Board("XO./.X./..O")'
        raise TypeError(f"This needs a Board, such as {example}, not {reprlib.repr(board)}.")


def check_count(name: str, value: Any, least: int = 1) -> int:
    """A depth or a number of games as an int, or an error that names it."""
    if (count := as_whole(name, value)) < least:
        raise ValueError(f"{name} must be {least} or more, not {value}.")
    return count


def checks_its_arguments(function: Callable[[Board, int], T]) -> Callable[[Board, int], T]:
    """Let a function of (board, token) get straight to its work."""

    @wraps(function)
    def checked(board: Board, token: int) -> T:
        if not isinstance(board, Board) or token not in (ONE, TWO):
            check_board(board)
            check_token(token)
        return function(board, token)

    return checked


def accepts(function: Callable[..., Any], count: int) -> bool:
    """Can `function` be called with this many arguments?"""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # a built-in that does not tell
        pass
    return True


def further_parameters(function: Callable[..., Any]) -> list[str]:
    """The names, after the first, that a call has to give values for."""
    try:
        further = list(inspect.signature(function).parameters.values())[1:]
    except ValueError:  # a built-in that does not tell
        return []
    single = [each for each in further if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return [each.name for each in single if each.default is each.empty]


def with_window(function: Callable[..., Any]) -> Callable[..., Any]:
    """A search that needs two more arguments is taken for an alpha-beta, with the widest window."""
    names = further_parameters(function)
    if len(names) != 2:
        return function
    window = dict(zip(names, (-inf, inf), strict=True))
    try:
        inspect.signature(function).bind(None, **window)
    except TypeError:  # they cannot be given by name
        return lambda board: function(board, -inf, inf)
    started = partial(function, **window)
    vars(started)["__name__"] = getattr(function, "__name__", "your search")
    return started


def advice_on_arguments(function: Callable[..., Any], given: str) -> str:
    """For a function that cannot be called with what it would be `given`, such as "board"."""
    name, names = getattr(function, "__name__", "it"), further_parameters(function)
    if not names:
        return f"{name} has to take a board as its first argument."
    return (
        f"{name} needs values for {', '.join(names)}, and here it would get only ({given}). Write "
        f"a small function of ({given}) that calls {name} with the rest, and use that in its place."
    )


def as_square(answer: Any) -> Square | None:
    """A pair of whole numbers as a tuple; None for anything else."""
    if isinstance(answer, tuple | list) or getattr(answer, "shape", None) == (2,):
        try:
            i, j = answer
            return operator.index(i), operator.index(j)
        except (TypeError, ValueError):
            pass
    return None


def as_player(function: Callable[..., Any]) -> Callable[[Board], Any]:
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
    name = getattr(function, "__name__", "A player")
    raise TypeError(f"{name} must take a board, or a board and a token.")

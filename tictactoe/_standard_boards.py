"""One standard board for each set of mirror images, so that a learner meets fewer positions."""

from collections.abc import Mapping
from functools import lru_cache

from ._training_checks import check_learnable
from .board import Board
from .search import mirror_images
from .tokens import Square
from .trees import children, legal_moves

_KEPT = 2**15  # boards; all of 3×3 fits


@lru_cache(_KEPT)
def standard(board: Board) -> Board:
    """The one board that stands for all of its mirror images."""
    return _first_copy(min(mirror_images(board), key=str))


@lru_cache(_KEPT)
def _first_copy(board: Board) -> Board:
    """A dictionary finds the very same object sooner than an equal one."""
    return board


@lru_cache(_KEPT)
def shapes_after(board: Board) -> tuple[Board, ...]:
    """The standard board after each move."""
    return tuple(map(standard, children(board)))


@lru_cache(_KEPT)
def colours(board: Board) -> Mapping[Square, Square]:
    """Each really different move, with the square that stands for it on the standard board."""
    check_learnable(board)
    here, there = _different_moves(board), _different_moves(standard(board))
    return {move: there[shape] for shape, move in here.items()}


def _different_moves(board: Board) -> dict[Board, Square]:
    first: dict[Board, Square] = {}
    for move, shape in zip(legal_moves(board), shapes_after(board), strict=True):
        first.setdefault(shape, move)
    return first

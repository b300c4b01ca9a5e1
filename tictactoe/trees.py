"""Facts about game trees."""

from fractions import Fraction
from functools import lru_cache

from ._arguments import check_small
from .board import Board
from .search import score
from .tokens import ONE, Square

Route = tuple[Square, ...]  # the moves that lead from the top of a tree to a board in it


def legal_moves(board: Board) -> tuple[Square, ...]:
    """`board.moves`, and none after the end even in a game whose own `moves` forgets that."""
    return () if board.is_over else tuple(board.moves)


def children(board: Board) -> list[Board]:
    """The boards that are one move further on."""
    return [board.play(i, j) for i, j in legal_moves(board)]


def board_at(top: Board, route: Route) -> Board:
    """The board that these moves lead to."""
    board = top
    for i, j in route:
        board = board.play(i, j)
    return board


@lru_cache(maxsize=2**15)  # remembers the answers for the last 32,768 boards
def tree_size(board: Board) -> int:
    """How many boards minimax visits from here, this one included."""
    check_small(board)
    return 1 + sum(tree_size(child) for child in children(board))


@lru_cache(maxsize=2**15)
def value_of(board: Board) -> int:
    """Minimax that remembers its answers."""
    check_small(board)
    if board.is_over:
        return score(board)
    values = [value_of(child) for child in children(board)]
    return max(values) if board.turn == ONE else min(values)


@lru_cache(maxsize=2**15)
def average_of(board: Board) -> Fraction:
    """The exact average score for X, if both sides play at random from here."""
    check_small(board)
    if board.is_over:
        return Fraction(score(board))
    return Fraction(sum(average_of(child) for child in children(board)), len(board.moves))

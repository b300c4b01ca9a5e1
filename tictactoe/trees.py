"""Facts about game trees."""

from fractions import Fraction

from ._any_game import check_small, remembering
from .board import Board
from .numbered import GameTree as GameTree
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


@remembering  # keeps its answers, as `cache` does
def tree_size(board: Board) -> int:
    """How many boards minimax visits from here, this one included."""
    check_small(board)
    return 1 + sum(tree_size(child) for child in children(board))


@remembering
def value_of(board: Board) -> int:
    """Minimax that remembers its answers."""
    check_small(board)
    if board.is_over:
        return score(board)
    values = [value_of(child) for child in children(board)]
    return max(values) if board.turn == ONE else min(values)


@remembering
def average_of(board: Board) -> Fraction:
    """The exact average score for X, if both sides play at random from here."""
    check_small(board)
    if board.is_over:
        return Fraction(score(board))
    return Fraction(sum(average_of(child) for child in children(board)), len(board.moves))

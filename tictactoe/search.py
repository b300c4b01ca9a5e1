"""The searches that the lessons teach, kept plain. For speed, see solver.py."""

from math import inf

from .board import Board
from .tokens import ONE, TWO


def score(board: Board) -> int:
    """The value of a finished game, for X: +1 for a win, 0 for a draw, -1 for a loss."""
    return {ONE: +1, None: 0, TWO: -1}[board.winner]


def minimax(board: Board) -> int:
    """The value for X if both sides play their best, found by trying everything.

    >>> minimax(Board("XO./.X./..O"))
    1
    """
    if board.is_over:
        return score(board)
    values = [minimax(board.play(i, j)) for i, j in board.moves]
    return max(values) if board.turn == ONE else min(values)


def alpha_beta(board: Board, alpha: float = -inf, beta: float = inf) -> float:
    """The same value, without the moves that cannot change it.

    X is already sure of `alpha` elsewhere, and O of `beta`. A result that is not strictly between
    the two is only a bound.
    """
    if board.is_over:
        return score(board)
    best = -inf if board.turn == ONE else inf
    for i, j in board.moves:
        value = alpha_beta(board.play(i, j), alpha, beta)
        if board.turn == ONE:
            best = max(best, value)
            alpha = max(alpha, value)
        else:
            best = min(best, value)
            beta = min(beta, value)
        if alpha >= beta:
            break
    return best


def mirror_images(board: Board) -> list[Board]:
    """The board turned and flipped: eight ways if it is square, and otherwise four."""
    grids = [board.grid]
    if board.rows == board.cols:
        grids.append(tuple(zip(*board.grid, strict=True)))
    return [
        Board([row[::across] for row in grid[::down]], k=board.k)
        for grid in grids
        for down in (1, -1)
        for across in (1, -1)
    ]

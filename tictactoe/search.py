"""The searches that the lessons teach, kept plain. For speed, see solver/."""

from math import inf

from ._symmetry import symmetries_of, turned
from .board import Board
from .tokens import ONE, TWO, check_token


def score(board: Board) -> int:
    """The value of a finished game, for X: +1 for a win, 0 for a draw, -1 for a loss."""
    if hasattr(board, "utility"):  # a leaf of a GameTree has a number of its own
        return board.utility  # type: ignore[no-any-return]
    if board.winner == ONE:
        return +1
    if board.winner == TWO:
        return -1
    return 0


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


def expectimax(board: Board, token: int) -> float:
    """The value for X if `token` plays its best, and the other side moves at random.

    >>> expectimax(Board("XOX/OOX/..."), TWO)
    0.0
    """
    check_token(token)
    if board.is_over:
        return score(board)
    values = [expectimax(board.play(i, j), token) for i, j in board.moves]
    if board.turn != token:
        return sum(values) / len(values)
    return max(values) if token == ONE else min(values)


def mirror_images(board: Board) -> list[Board]:
    """The board turned and flipped, in each way that leaves the game the same.

    A square board has eight ways, an oblong one has four, and Connect Four has two.
    """
    return [turned(board, way) for way in symmetries_of(board)]

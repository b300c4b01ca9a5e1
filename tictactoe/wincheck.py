"""The win check of the 2008 program, and the search for a winning move that is built on it."""

from ._arguments import checks_its_arguments
from .board import Board, has_plain_rules
from .lines import DI, DJ
from .other_games import winning_moves
from .tokens import Square


@checks_its_arguments  # gives a clear error if `board` is no board, or `token` no player
def is_win(board: Board, token: int) -> bool:
    """Does `token` have `board.k` in a line?

    >>> is_win(Board("XO./OX./..X"), 1)
    True
    """
    for i, j in board.squares:
        if board.get(i, j) == token:
            for d in range(4):
                step = 1
                while board.get(i + DI[d] * step, j + DJ[d] * step) == token:
                    step += 1
                if step >= board.k:
                    return True
    return False


@checks_its_arguments
def next_winning_move(board: Board, token: int) -> Square | None:
    """The first empty square, in reading order, on which `token` would win.

    >>> next_winning_move(Board("XX./OO./..."), 2)
    (1, 2)
    """
    if not has_plain_rules(board):  # another game, such as Connect Four
        return min(winning_moves(board, token), default=None)
    for i, j in board.empty_squares:
        if is_win(board.place(i, j, token), token):
            return i, j
    return None

"""Single games, and the positions that they reach."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from .._arguments import check_board
from ..board import Board
from ..players import Player
from ..tokens import ONE, Square
from ..trees import board_at, children
from .contestant import Contestant

Chooser = Callable[[Board], Square]  # a player that is known to give legal moves


@dataclass(frozen=True)
class Game:
    """The moves of one game, in order."""

    moves: tuple[Square, ...]
    start: Board = Board()

    @property
    def boards(self) -> list[Board]:
        """The start, and the board after each move."""
        boards = [self.start]
        for i, j in self.moves:
            boards.append(boards[-1].play(i, j))
        return boards

    @property
    def winner(self) -> int | None:
        return board_at(self.start, self.moves).winner


@cache
def positions() -> tuple[Board, ...]:
    """Every position that a 3×3 game can reach, those with the fewest marks first.

    >>> len(positions())
    5478
    """
    found, layer = [], [Board()]
    while layer:
        found += layer
        layer = list(dict.fromkeys(child for board in layer for child in children(board)))
    return tuple(found)


def unfinished_positions() -> list[Board]:
    """The 3×3 positions in which somebody has a move to make."""
    return [board for board in positions() if not board.is_over]


def play_game(x: Player, o: Player, board: Board = Board()) -> Game:
    """One game between two players."""
    check_board(board)
    return play_out(Contestant(x).move, Contestant(o).move, board)


def play_out(x: Chooser, o: Chooser, start: Board = Board()) -> Game:
    board, moves = start, []
    while not board.is_over:
        i, j = x(board) if board.turn == ONE else o(board)
        moves.append((i, j))
        board = board.play(i, j)
    return Game(tuple(moves), start)

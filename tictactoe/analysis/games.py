"""Single games, and the positions that they reach."""

from functools import cache
from random import Random

from .._arguments import check_board
from ..board import Board
from ..players import Chooser, Game, Player, play_out
from ..tokens import ONE
from ..trees import children
from .contestant import Contestant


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


def against_chance(player: Chooser, token: int, chance: Random, start: Board) -> Game:
    """One game in which `player` has `token`, and the other side moves at random."""
    sides = [player, lambda board: chance.choice(board.moves)]
    x, o = sides if token == ONE else reversed(sides)
    return play_out(x, o, start)

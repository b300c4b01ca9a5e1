"""Let any player be the opponent of a program that learns."""

import random
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ._arguments import as_player
from .players import Chooser, Player, legal_move


@contextmanager
def as_opponent(player: Player, luck: float) -> Iterator[Chooser]:
    """Give a player for one game. Its moves are checked, and `luck` seeds its use of `random`."""
    ask, state = as_player(player), random.getstate()
    try:
        random.seed(zlib.crc32(str(luck).encode()))
        yield lambda board: legal_move(board, ask(board))
    finally:
        random.setstate(state)

"""What the package's folders add to the engine: a picture, a progress line and a guard.

They are built on the engine, so they are imported late. Copied out alone, it does without them.
"""

import random
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any


def _has(folder: str) -> bool:
    return find_spec(f".{folder}", __package__) is not None


def picture(board: Any) -> str | None:
    """A board as HTML. Given None, a notebook shows its text."""
    if not _has("_drawing"):
        return None
    from ._drawing.svg import board_image

    return board_image(board)


def counted(total: int, noun: str) -> Iterator[int]:
    """Like `range`. In a notebook, a count that takes a while shows how far it has got."""
    if "IPython" not in sys.modules or not _has("widgets"):
        yield from range(total)
        return
    from .widgets.progress import progress_line

    # A long count shows at once, so that a lesson's saved outputs do not depend on the clock.
    with progress_line(after=0 if total >= 300 else 3) as progress:
        for n in range(total):
            progress(f"{noun} {n + 1:,} of {total:,}… To stop, interrupt the kernel.")
            yield n


@contextmanager
def as_opponent(player: Callable[..., Any], luck: float) -> Iterator[Callable[[Any], Any]]:
    """A player for one game. Its moves are checked, and `luck` seeds its use of `random`."""
    if _has("analysis"):
        from ._guard.chance import borrowing_chance, reseed
        from .analysis.contestant import Contestant

        guarded = Contestant(player)
        with borrowing_chance():
            reseed(str(luck))
            yield guarded.move
        return
    from ._arguments import as_player
    from .players import legal_move

    ask, state = as_player(player), random.getstate()
    try:
        random.seed(zlib.crc32(str(luck).encode()))  # as `reseed` does, so a seed means one thing
        yield lambda board: legal_move(board, ask(board))
    finally:
        random.setstate(state)

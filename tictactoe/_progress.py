"""Say how far slow work has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace

Status = Callable[[str], object]  # is told in a line how far the work has got
HOW_TO_STOP = "To stop, interrupt the kernel."

# While a hand-in is marked, nobody sees what it shows. Figures and climbs for show are left out.
audience = SimpleNamespace(is_present=True)


def unwatched(status: str) -> None:
    """Ignore the status of work that nobody watches."""


class Sentence(BaseException):
    """An error that a notebook shows as its message alone, since our code is not to blame."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def watched(after: float) -> Iterator[Status]:
    """Give a Status which a notebook shows after so many seconds, and which is otherwise unseen.

    Work that is always long shows at once, so that saved outputs do not depend on the clock.
    """
    if "IPython" not in sys.modules:
        yield unwatched
        return
    from .widgets.progress import progress_line  # late, as the widgets are built on the engine

    with progress_line(after) as status:
        yield status


def counted(total: int, noun: str) -> Iterator[int]:
    """Count like `range`. In a notebook, a count that takes a while shows how far it has got."""
    with watched(after=0 if total >= 300 else 3) as status:
        for n in range(total):
            status(f"{noun} {n + 1:,} of {total:,}… {HOW_TO_STOP}")
            yield n

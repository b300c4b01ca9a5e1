"""Say how far slow work has got."""

import sys
from collections.abc import Callable, Iterator

Status = Callable[[str], object]  # is told in a line how far the work has got


def unwatched(status: str) -> None:
    """Ignore the status of work that nobody watches."""


class Sentence(BaseException):
    """An error that a notebook shows as its message alone, since our code is not to blame."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def counted(total: int, noun: str) -> Iterator[int]:
    """Count like `range`. In a notebook, a count that takes a while shows how far it has got."""
    if "IPython" not in sys.modules:
        yield from range(total)
        return
    from .widgets.progress import progress_line  # late, as the widgets are built on the engine

    # A long count shows at once, so that a lesson's saved outputs do not depend on the clock.
    with progress_line(after=0 if total >= 300 else 3) as progress:
        for n in range(total):
            progress(f"{noun} {n + 1:,} of {total:,}… To stop, interrupt the kernel.")
            yield n

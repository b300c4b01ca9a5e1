"""A limit on the time spent explaining a failure, for work that no step counts."""

from functools import cache
from time import process_time

_LAPS = 100_000
SECONDS = 1500  # times as long as those laps take, which is about five seconds on a laptop


class Deadline:
    """Budgets of steps end well before it, so it changes no ordinary report."""

    def __init__(self) -> None:
        self._start = process_time()

    @property
    def has_passed(self) -> bool:
        return process_time() - self._start > SECONDS * _pace()


@cache
def _pace() -> float:
    start, total = process_time(), 0
    for n in range(10 * _LAPS):
        total += n % 7
    return max((process_time() - start) / 10, 0.003)

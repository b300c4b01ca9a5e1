"""The time limit of a search, and its reports on the way."""

import time
from collections.abc import Callable
from numbers import Real

Progress = Callable[[int, float], object]  # is told the nodes so far and the seconds elapsed

REPORT_EVERY = 0.25  # seconds


class OutOfTimeError(Exception):
    """Never leaves the solver, so it cannot be mixed up with an error from `progress`."""


class Clock:
    """Counts the nodes of one task, reports on them, and ends the task when time is up."""

    def __init__(self, seconds: float, progress: Progress | None = None) -> None:
        check_seconds(seconds)
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function of (nodes, seconds), not {progress!r}.")
        self.seconds, self.progress = float(seconds), progress
        self.start, self.next_report, self.nodes = time.monotonic(), REPORT_EVERY, 0

    def tick(self) -> None:
        self.nodes += 1
        elapsed = time.monotonic() - self.start
        if elapsed > self.seconds:
            raise OutOfTimeError
        if self.progress is not None and elapsed >= self.next_report:
            self.next_report = elapsed + REPORT_EVERY
            self.progress(self.nodes, elapsed)

    def no_proof(self) -> TimeoutError:
        """The error for a caller. Nothing is broken, so a notebook shows it without our code."""
        error = TimeoutError(
            f"No proof after {self.seconds:g} s and {self.nodes:,} positions. "
            "Allow more seconds, or try a smaller board."
        )
        vars(error)["_render_traceback_"] = [f"TimeoutError: {error}"].copy  # IPython's hook
        return error


def check_seconds(seconds: object) -> None:
    """Raise an error unless `seconds` can serve as a time limit."""
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise TypeError(f"seconds must be a number, not {seconds!r}.")
    if not float(seconds) > 0:  # written this way round to refuse NaN too
        raise ValueError(f"seconds must be more than 0, not {seconds!r}.")

"""The steps and the time that one call may take, however its steps are counted."""

import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from math import inf
from time import monotonic
from types import FrameType
from typing import Any, NoReturn

from .._functions.origins import is_learners
from .capture import CapturedOutput
from .problems import Kind, Place, Problem, problem_at

# Enough to fill a 19×19 board, and well short of Python's own limit. In a browser there is less
# room: a few hundred calls through @cache overflow its stack, which ends the kernel.
FULL_DEPTH, BROWSERS_DEPTH = 400, 120
MAX_DEPTH = BROWSERS_DEPTH if sys.platform == "emscripten" else FULL_DEPTH
# The clock only stops code that sleeps or blocks: it has to fall PATIENCE seconds behind a pace
# that is about a thousandth of an ordinary computer's.
PATIENCE, SLOWEST_PACE = 20, 1_000  # seconds; steps a second
LOOK_EVERY = 32  # steps
LAST_LAP = 1_000  # steps beyond the budget, in which to see which loop is going round


class Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


@dataclass
class Patience:
    """How much longer code may wait."""

    seconds: float


class Budget:
    """A subclass counts the steps, and calls `look` now and then."""

    def __init__(
        self, limit: float, patience: Patience, output: CapturedOutput, max_depth: int
    ) -> None:
        self.max_depth = max_depth
        self.limit, self.patience, self.output = limit, patience, output
        self.steps, self.start = 0.0, monotonic()
        self.loop: tuple[tuple[int, int], Place] | None = None  # by its depth and line
        self.problem: Problem | None = None
        self.interrupt: KeyboardInterrupt | None = None

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        raise NotImplementedError

    def attempt(
        self, function: Callable[..., Any], args: tuple[Any, ...]
    ) -> Iterator[tuple[Any, BaseException | None]]:
        """A generator, because that has its own record of the error being handled.

        A stop inside an `except` leaves the record wrong, and every later traceback would show it.
        """
        ending: tuple[Any, BaseException | None]
        try:
            ending = self.call(function, args), None
        except BaseException as error:
            ending = None, error
        yield ending

    def time_left(self) -> float:
        spent = monotonic() - self.start - self.output.waited
        return self.patience.seconds + (self.steps + LOOK_EVERY) / SLOWEST_PACE - spent

    def look(self, frame: FrameType, depth: int) -> None:
        if depth > self.max_depth:
            self.stop(frame, "depth")
        if self.steps > self.limit + LAST_LAP:
            self.stop(frame, "steps")
        if self.time_left() < 0 and is_learners(frame):  # our own code never waits
            self.stop(frame, "time")
        if self.steps > self.limit and (not self.loop or (depth, frame.f_lineno) < self.loop[0]):
            self.loop = (depth, frame.f_lineno), (frame, frame.f_lineno)

    def charge(self, steps: int, frame: FrameType) -> None:
        self.steps += steps
        try:
            self.look(frame, 0)
        finally:
            self.problem = self.problem and replace(self.problem, in_one_call=True)

    def see_error(self, error: BaseException | None, frame: FrameType) -> None:
        """Stop at an interrupt, which a bare `except:` is about to swallow."""
        if isinstance(error, KeyboardInterrupt) and not self.interrupt:
            self.interrupt = error
            self.stop(frame, "steps")

    def stop(self, frame: FrameType, kind: Kind) -> NoReturn:
        if self.problem is None:
            places = [self.loop[1]] if self.loop else []
            if kind not in ("time", "depth"):  # the line at which these strike is a matter of luck
                places += places_under_guard(frame)
            self.problem = problem_at(kind, places)
        self.limit = -inf  # so that every later look stops too
        raise Stop


def places_under_guard(frame: FrameType) -> Iterator[Place]:
    """From this frame outwards."""
    return takewhile(lambda place: place[0].f_code is not _ATTEMPT, traceback.walk_stack(frame))


_ATTEMPT = Budget.attempt.__code__

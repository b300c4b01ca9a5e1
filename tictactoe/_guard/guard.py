"""The one tracer. It counts a function's steps, and stops the function when they run out.

Steps do not depend on how busy the computer is, so neither does the outcome. The guard is against
accidents and is no sandbox: docs/exercises.md lists what it cannot stop.
"""

import importlib
import opcode
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import takewhile
from time import monotonic
from types import CodeType, FrameType
from typing import Any, NoReturn

from .functions import code_of, codes_in, owner_of
from .hush import Printout, hushed
from .problems import Kind, Outcome, Place, Problem, problem_at, problem_from

# Called as observe(frame, event, argument). The events are "call", "line" and "return" in the
# code that is followed, and "use" for a call of any code that is not.
Observer = Callable[[FrameType, str, Any], None]

MAX_DEPTH = 400  # enough to fill a 19×19 board, and well short of Python's own limit
# The clock only stops code that sleeps or blocks: it has to fall PATIENCE seconds behind a pace
# that is about a thousandth of an ordinary computer's.
PATIENCE, SLOWEST_PACE = 20, 5_000  # seconds; steps a second

_LOOK_EVERY = 32  # steps
_LAST_LAP = 3_000  # steps beyond the budget, in which to see which loop is going round
_JUMP_TO_ITSELF = bytes([opcode.opmap["JUMP_BACKWARD"], 1 if sys.version_info < (3, 13) else 2])
_IMPORT = importlib._bootstrap._find_and_load.__code__  # type: ignore[attr-defined]


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


class _Patience:
    """How much longer code may wait."""

    def __init__(self) -> None:
        self.seconds = float(PATIENCE)


_shared: ContextVar[_Patience | None] = ContextVar("patience", default=None)


@contextmanager
def waiting_once() -> Iterator[None]:
    """The guards that are made meanwhile share one allowance of waiting."""
    token = _shared.set(_Patience())
    try:
        yield
    finally:
        _shared.reset(token)


class Guard:
    """Runs functions. Its calls share one allowance of waiting and, with `echo`, of printing."""

    def __init__(self, echo: bool = False) -> None:
        self.printout, self.patience = Printout(echo), _shared.get() or _Patience()

    def run(
        self,
        function: Callable[..., Any],
        *args: Any,
        steps: float = 200_000,
        observe: Observer | None = None,
        follow: Iterable[CodeType] = (),
        lines: bool = True,
    ) -> Outcome:
        """Call `function(*args)`, following the learner's code line by line, and `follow` too.

        An observer that has no use for `lines` is quicker without them.
        What the function raises is in the outcome, apart from a KeyboardInterrupt.
        """
        printout, earlier = self.printout, sys.gettrace()
        printout.text, printout.length, printout.waited = "", 0, 0
        tracer = _Tracer(self, steps, observe, follow, lines)
        with hushed(printout):
            ((result, error),) = _attempt(tracer, earlier, function, args)
        if isinstance(error, KeyboardInterrupt):
            raise error
        if tracer.fault:
            raise tracer.fault
        self.patience.seconds = min(PATIENCE, tracer.time_left())
        if isinstance(outer := getattr(earlier, "__self__", None), _Tracer):
            outer.steps += tracer.steps
        problem = tracer.problem or (problem_from(error) if error is not None else None)
        return Outcome(result, problem, tracer.steps, printout.text, printout.length)


def _attempt(
    tracer: "_Tracer", earlier: Any, function: Callable[..., Any], args: tuple[Any, ...]
) -> Iterator[tuple[Any, BaseException | None]]:
    """A generator, because that has its own record of the error being handled.

    A stop inside an `except` leaves the record wrong, and every later traceback would show it.
    """
    ending: tuple[Any, BaseException | None]
    try:
        try:
            tracer.hand_to(tracer.on_call)
            ending = function(*args), None
        finally:
            tracer.hand_to(earlier)
    except BaseException as error:
        ending = None, error
    yield ending


def run_guarded(function: Callable[..., Any], *args: Any, **options: Any) -> Outcome:
    """One call, under a guard of its own.

    >>> run_guarded(lambda: 1 / 0).problem.message
    'ZeroDivisionError: division by zero'
    """
    return Guard().run(function, *args, **options)


def own_code(function: Callable[..., Any]) -> list[CodeType]:
    """What to `follow`, to watch a function even if it is one of ours."""
    code = code_of(function)
    return list(codes_in(code)) if code else []


class _Tracer:
    def __init__(
        self,
        guard: Guard,
        budget: float,
        observe: Observer | None,
        follow: Iterable[CodeType],
        lines: bool,
    ) -> None:
        self.guard, self.budget, self.observe = guard, budget, observe
        self.followed = {id(part) for code in follow for part in codes_in(code)}
        self.only_counts = not (observe or self.followed)
        self.steps = self.depth = 0
        self.start, self.next_look = monotonic(), 0
        self.on_line = self._count_and_observe if observe and lines else self._count
        self.loop: tuple[tuple[int, int], Place] | None = None  # by its depth and line
        self.problem: Problem | None = None
        self.fault: Exception | None = None  # of the observer, and so none of the learner's

    def hand_to(self, tracer: Any) -> None:
        # A debugger prints a warning at this, which must not pass for the learner's printing.
        self.guard.printout.deaf = True
        sys.settrace(tracer)
        self.guard.printout.deaf = False

    def time_left(self) -> float:
        spent = monotonic() - self.start - self.guard.printout.waited
        return self.guard.patience.seconds + (self.steps + _LOOK_EVERY) / SLOWEST_PACE - spent

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.steps += 1
        owner = owner_of(frame.f_globals.get("__file__"))
        if owner == "package" and self.only_counts and self.steps <= self.budget:
            frame.f_trace_lines = False
            return None  # most calls end here, so this is kept short
        code = frame.f_code
        if owner == "learner" or id(code) in self.followed:
            self.depth += 1
            if self.depth > MAX_DEPTH:
                self._stop(frame, "depth")
            if _JUMP_TO_ITSELF in code.co_code:  # `while True: pass` starts no new line
                frame.f_trace, frame.f_trace_opcodes = self.on_line, True
            if self.observe:
                self._tell(frame, "call", None)
            return self.on_line
        if owner == "package":
            if self.steps > self.budget + _LAST_LAP:
                self._stop(frame, "steps")
            if self.observe:
                self._tell(frame, "use", None)
        # A library is never stopped midway, as it may hold a lock. Our package holds none.
        elif code is _IMPORT:
            return self._leave_uncounted(frame)
        elif code.co_qualname.endswith("ExitAutocall.__call__"):
            self._stop(frame, "exit")  # a notebook's exit() would shut the kernel down
        return None

    def _count(self, frame: FrameType, event: str, arg: Any) -> None:
        self.steps += 1
        if event == "return":
            self.depth -= 1
            if self.observe and not self.problem:
                self._tell(frame, event, arg)
        elif self.steps > self.next_look and event != "exception":
            self._look(frame)

    def _count_and_observe(self, frame: FrameType, event: str, arg: Any) -> None:
        self._count(frame, event, arg)
        if event == "line" and not self.problem:
            self._tell(frame, event, arg)

    def _tell(self, frame: FrameType, event: str, arg: Any) -> None:
        try:
            self.observe(frame, event, arg)  # type: ignore[misc]
        except RecursionError:
            self._stop(frame, "depth")
        except Exception as error:
            self.fault = error
            self._stop(frame, "steps")

    def _look(self, frame: FrameType) -> None:
        if self.steps > self.budget + _LAST_LAP:
            self._stop(frame, "steps")
        if self.time_left() < 0:
            self._stop(frame, "time")
        if self.steps <= self.budget:
            self.next_look = self.steps + _LOOK_EVERY
        elif self.loop is None or (self.depth, frame.f_lineno) < self.loop[0]:
            self.loop = (self.depth, frame.f_lineno), (frame, frame.f_lineno)

    def _leave_uncounted(self, frame: FrameType) -> Any:
        """Only the first call pays for an import, so it must not decide that call's fate."""
        before, start = (self.steps, self.budget), monotonic()
        self.budget = self.budget + 50_000_000

        def on_return(frame: FrameType, event: str, arg: Any) -> None:
            if event == "return" and not self.problem:
                (self.steps, self.budget), self.next_look = before, 0
                self.guard.printout.waited += monotonic() - start

        frame.f_trace_lines = False
        return on_return

    def _stop(self, frame: FrameType, kind: Kind) -> NoReturn:
        if self.problem is None:
            stack = traceback.walk_stack(frame)
            places = list(takewhile(lambda place: place[0].f_code is not _attempt.__code__, stack))
            if kind in ("time", "depth"):  # the line at which these strike is a matter of luck
                places = []
            self.problem = problem_at(kind, [self.loop[1], *places] if self.loop else places)
        self.budget, self.next_look = -float("inf"), 0  # so that every later line stops too
        frame.f_trace = _Rearm(self, frame)
        raise _Stop


class _Rearm:
    """Switches tracing back on after a stop, so that a bare `except:` cannot carry on.

    When a tracer raises, Python switches tracing off and then drops `frame.f_trace`.
    """

    def __init__(self, tracer: _Tracer, frame: FrameType) -> None:
        self.tracer, self.frame = tracer, frame

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        """Never called: this object is dropped before the next event."""

    def __del__(self) -> None:
        self.frame.f_trace = self.tracer.on_line
        self.tracer.hand_to(self.tracer.on_call)

"""The one tracer. It counts a function's steps, and stops the function when they run out.

It guards against accidents and is no sandbox: docs/exercises.md lists what it cannot stop.
"""

import inspect
import linecache
import opcode
import site
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import Any, Literal, NoReturn

from .hush import AskedForInput, hushed

# Called as observe(frame, event, argument). The events are "call", "line" and "return" in the
# code that is followed, and "use" for a call of any code that is not.
Observer = Callable[[FrameType, str, Any], None]
Kind = Literal["error", "steps", "time", "depth", "exit", "input"]

MAX_DEPTH = 250  # far more than a search needs, and well short of Python's own limit

_PACKAGE = Path(__file__).parent.parent
_LIBRARIES = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
_JUMP_TO_ITSELF = bytes([opcode.opmap["JUMP_BACKWARD"], 1 if sys.version_info < (3, 13) else 2])
_MESSAGES = {
    "steps": "It ran too long, so it was stopped.",
    "time": "It ran too long, so it was stopped.",
    "depth": "It kept calling itself without reaching an end, so it was stopped.",
    "exit": "It called exit(). To leave a function, use return.",
    "input": "It waited for typing. It has to work from its arguments alone.",
}


@dataclass(frozen=True)
class Problem:
    """Why a function gave no answer, and the learner's line at which that happened."""

    kind: Kind
    message: str
    line_number: int | None = None
    line: str = ""
    function: str = ""

    def __str__(self) -> str:
        if self.line_number is None:
            return self.message
        return f"{self.message} (line {self.line_number}{': ' if self.line else ''}{self.line})"


@dataclass(frozen=True)
class Outcome:
    """What came of one call."""

    result: Any
    problem: Problem | None
    steps: int
    printed: str  # only the start of it
    printed_length: int


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


def run_guarded(
    function: Callable[..., Any],
    *args: Any,
    steps: float = 200_000,
    seconds: float = 2,
    observe: Observer | None = None,
) -> Outcome:
    """Call `function(*args)`. Nothing but a KeyboardInterrupt comes out as an exception.

    >>> run_guarded(lambda: 1 / 0).problem.message
    'ZeroDivisionError: division by zero'
    """
    tracer = _Tracer(code_of(function), steps, monotonic() + seconds, observe)
    result, problem, earlier = None, None, sys.gettrace()
    with hushed() as printout:
        try:
            try:
                sys.settrace(tracer.on_call)
                result = function(*args)
            finally:
                sys.settrace(earlier)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            problem = tracer.problem or _describe(error)
    problem = tracer.problem or problem
    return Outcome(result, problem, tracer.steps, printout.text, printout.length)


def forget(function: Callable[..., Any]) -> None:
    """Empty the function's @cache, if it has one, so that there is a run to watch."""
    getattr(function, "cache_clear", lambda: None)()


def code_of(function: Any) -> CodeType | None:
    """The code that runs first when `function` is called, looking through caches and partials."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    if not hasattr(function, "__code__") and callable(function):
        function = type(function).__call__
    return getattr(function, "__code__", None)


class _Tracer:
    def __init__(
        self, root: CodeType | None, budget: float, deadline: float, observe: Observer | None
    ) -> None:
        self.budget, self.deadline, self.observe = budget, deadline, observe
        # The function that was asked for is followed even if it is ours, comprehensions and all.
        self.root_codes = set(map(id, [root, *root.co_consts])) if root else set()
        self.steps = self.depth = 0
        self.problem: Problem | None = None

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.steps += 1
        owner = _owner(frame.f_globals.get("__file__"))
        if owner == "learner" or id(frame.f_code) in self.root_codes:
            return self._follow(frame)
        # A library is never stopped midway, as it may hold a lock. Our package holds none.
        if owner == "package" and self.steps > self.budget:
            self._stop(frame, "steps")
        if owner == "library" and frame.f_code.co_qualname.endswith("ExitAutocall.__call__"):
            self._stop(frame, "exit")  # a notebook's exit() would shut the kernel down
        if self.observe:
            self.observe(frame, "use", None)
        return None

    def _follow(self, frame: FrameType) -> Any:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self._stop(frame, "depth")
        if _JUMP_TO_ITSELF in frame.f_code.co_code:  # `while True: pass` starts no new line
            frame.f_trace, frame.f_trace_opcodes = self.on_line, True
        if self.observe:
            self.observe(frame, "call", None)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.steps += 1
        if event == "return":
            self.depth -= 1
        elif event != "exception":
            if self.steps > self.budget:
                self._stop(frame, "steps")
            if monotonic() > self.deadline:
                self._stop(frame, "time")
        if self.observe and not self.problem and event != "opcode":
            self.observe(frame, event, arg)
        return frame.f_trace

    def _stop(self, frame: FrameType, kind: Kind) -> NoReturn:
        if self.problem is None:
            self.problem = _locate(kind, _MESSAGES[kind], traceback.walk_stack(frame), live=True)
        self.budget = -1  # so that every later line stops too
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
        sys.settrace(self.tracer.on_call)


@cache
def _owner(module_file: str | None) -> str:
    if module_file is None:  # a notebook
        return "learner"
    if Path(module_file).is_relative_to(_PACKAGE):
        return "package"
    # On Windows, site lists the whole environment, which is still not where learners keep work.
    return "library" if any(map(Path(module_file).is_relative_to, _LIBRARIES)) else "learner"


def _describe(error: BaseException) -> Problem:
    kinds: dict[type, Kind] = {SystemExit: "exit", AskedForInput: "input", RecursionError: "depth"}
    kind = kinds.get(type(error), "error")
    last_line = traceback.format_exception_only(error)[-1].strip()
    message = _MESSAGES.get(kind) or last_line.removeprefix("tictactoe.board.")[:300]
    return _locate(kind, message, reversed(list(traceback.walk_tb(error.__traceback__))))


def _locate(
    kind: Kind, message: str, frames: Iterable[tuple[FrameType, int]], live: bool = False
) -> Problem:
    """Point at the innermost of the learner's own lines."""
    for frame, number in frames:
        if live and frame.f_code is run_guarded.__code__:
            break  # what lies beyond is our caller
        if _owner(frame.f_globals.get("__file__")) == "learner":
            line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            return Problem(kind, message, number, line[:200], frame.f_code.co_name)
    return Problem(kind, message)

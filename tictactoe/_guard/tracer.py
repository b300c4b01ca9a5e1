"""Count steps with sys.settrace. It is slow, but needs no source, and can tell an observer."""

import dis
import importlib
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from time import monotonic
from types import CodeType, FrameType
from typing import Any, NoReturn

from .._functions.bytecode import codes_in
from .._functions.origins import FREE_FILES, owner_of
from .budget import LAST_LAP, LOOK_EVERY, Budget
from .problems import Kind

# Called as observe(frame, event, argument). The events are "call", "line" and "return" in the
# code that is followed, and "use" for a call of any code that is not.
Observer = Callable[[FrameType, str, Any], None]

LINE = 0.25  # steps. It cannot see the laps of a loop, and a lap has a few lines.
_IMPORT = importlib._bootstrap._find_and_load.__code__  # type: ignore[attr-defined]


class Tracer(Budget):
    def __init__(
        self, *budget: Any, observe: Observer | None, follow: Iterable[CodeType], lines: bool
    ) -> None:
        super().__init__(*budget)
        self.observe = observe
        self.followed = {id(part) for code in follow for part in codes_in(code)}
        self.depth, self.next_look = 0, 0.0
        self.on_line = self._count_and_observe if observe and lines else self._count
        self.fault: Exception | None = None  # of the observer, and so none of the learner's

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        earlier = sys.gettrace()
        try:
            self.hand_to(self.on_call)
            return function(*args)
        finally:
            self.hand_to(earlier)

    def hand_to(self, tracer: Any) -> None:
        # A debugger prints a warning at this, which must not pass for the learner's printing.
        self.output.deaf = True
        sys.settrace(tracer)
        self.output.deaf = False

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        file, code = frame.f_globals.get("__file__"), frame.f_code
        owner = owner_of(file)
        self.steps += file not in FREE_FILES
        if owner == "learner" or id(code) in self.followed:
            self.depth += 1
            if self.depth > self.max_depth:
                self.stop(frame, "depth")
            if _spins_in_place(code):
                frame.f_trace, frame.f_trace_opcodes = self.on_line, True
            if self.observe:
                self._tell(frame, "call", None)
            return self.on_line
        if owner == "package":
            frame.f_trace_lines = False
            if self.steps > self.limit + LAST_LAP:
                self.stop(frame, "steps")
            if self.observe:
                self._tell(frame, "use", None)
        # A library is never stopped midway, as it may hold a lock. Our package holds none.
        elif code is _IMPORT:
            return self._leave_uncounted(frame)
        elif code.co_qualname.endswith("ExitAutocall.__call__"):
            self.stop(frame, "exit")  # a notebook's exit() would shut the kernel down
        return None

    def _count(self, frame: FrameType, event: str, arg: Any) -> None:
        self.steps += LINE
        if event == "return":
            self.depth -= 1
            if self.observe and not self.problem:
                self._tell(frame, event, arg)
        elif event == "exception":
            self.see_error(arg[1], frame)
        elif self.steps > self.next_look:
            self.look(frame, self.depth)
            if self.steps <= self.limit:
                self.next_look = self.steps + LOOK_EVERY

    def _count_and_observe(self, frame: FrameType, event: str, arg: Any) -> None:
        self._count(frame, event, arg)
        if event == "line" and not self.problem:
            self._tell(frame, event, arg)

    def _tell(self, frame: FrameType, event: str, arg: Any) -> None:
        try:
            self.observe(frame, event, arg)  # type: ignore[misc]
        except RecursionError:
            self.stop(frame, "depth")
        except Exception as error:
            self.fault = error
            self.stop(frame, "steps")

    def _leave_uncounted(self, frame: FrameType) -> Any:
        """Only the first call pays for an import, so it must not decide that call's fate."""
        before, start = (self.steps, self.limit), monotonic()
        self.limit += 50_000_000

        def on_return(frame: FrameType, event: str, arg: Any) -> None:
            if event == "return" and not self.problem:
                (self.steps, self.limit), self.next_look = before, 0
                self.output.waited += monotonic() - start

        frame.f_trace_lines = False
        return on_return

    def stop(self, frame: FrameType, kind: Kind) -> NoReturn:
        self.next_look, frame.f_trace = 0, _Rearm(self, frame)
        super().stop(frame, kind)


@lru_cache(maxsize=256)
def _spins_in_place(code: CodeType) -> bool:
    """`while True: pass` can be one jump to itself, which starts no new line."""
    return any(s.opcode in dis.hasjrel and s.argval == s.offset for s in dis.get_instructions(code))


class _Rearm:
    """Switches tracing back on after a stop, so that a bare `except:` cannot carry on.

    When a tracer raises, Python switches tracing off and then drops `frame.f_trace`. Before 3.12,
    that is the only sign of it.
    """

    def __init__(self, tracer: Tracer, frame: FrameType) -> None:
        self.tracer, self.frame = tracer, frame

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        """Never called: this object is dropped before the next event."""

    def __del__(self) -> None:
        self.frame.f_trace = self.tracer.on_line
        self.tracer.hand_to(self.tracer.on_call)

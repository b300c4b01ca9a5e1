"""Record a run line by line: the variables, and the squares that each line reads."""

import copy
import inspect
import reprlib
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Integral
from types import CodeType, FrameType
from typing import Any

from ..board import Board
from ..tokens import Square
from .guard import Outcome, forget, run_guarded

MAX_STEPS = 20_000  # the tracer's, which counts calls as well as lines


@dataclass(frozen=True)
class Read:
    """One look at a square. With `by_index`, it went through `board.grid` and not `board.get`."""

    square: Square
    by_index: bool = False


@dataclass
class Step:
    """One line of source, with the state of things once it has run."""

    source: tuple[str, ...]
    line: int  # an index into source
    board: Board
    variables: dict[str, str] = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    next_line: int | None = None
    calls: str | None = None
    returned: str | None = None
    depth: int = 1  # how many calls are under way

    @property
    def text(self) -> str:
        return self.source[self.line] if 0 <= self.line < len(self.source) else ""


@dataclass(frozen=True)
class Trace:
    steps: list[Step]
    outcome: Outcome


def trace(function: Callable[..., Any], board: Board, *args: Any) -> Trace:
    """Run `function(board, *args)` and record each line of it, and of the learner's helpers."""
    forget(function)
    recorder = _Recorder(board)
    outcome = run_guarded(function, _watched(board), *args, steps=MAX_STEPS, observe=recorder)
    return Trace(recorder.steps, outcome)


def board_argument(frame: FrameType) -> Board | None:
    """The first Board among a call's arguments."""
    names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    values = map(frame.f_locals.get, names)
    return next((value for value in values if isinstance(value, Board)), None)


@dataclass
class _Call:
    """A function that has started and not yet returned."""

    source: tuple[str, ...]
    first_line: int
    board: Board
    variables: dict[str, str]
    inline: bool  # a comprehension, which is shown as part of the function around it
    step: Step | None = None
    raising: bool = False


class _Recorder:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.steps: list[Step] = []
        self.calls: list[_Call] = []

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "call":
            self._enter(frame)
        elif self.calls and event == "use":
            self._note_use(frame, self.calls[-1].step)
        elif self.calls and event == "exception":
            self.calls[-1].raising = True
        elif self.calls and event == "line":
            self._start_line(frame, self.calls[-1])
        elif self.calls and event == "return":
            call = self.calls.pop()
            _finish_line(frame, call)
            if call.step and not call.raising and not call.inline:
                call.step.returned = short_repr(arg)

    def _enter(self, frame: FrameType) -> None:
        caller = self.calls[-1] if self.calls else None
        board = board_argument(frame) or (caller.board if caller else self.board)
        source, first_line = _source(frame.f_code)
        if caller and _is_inline(frame.f_code):
            source, first_line = caller.source, caller.first_line
        elif caller and caller.step:
            caller.step.calls = frame.f_code.co_name
        self.calls.append(
            _Call(source, first_line, board, _variables(frame), _is_inline(frame.f_code))
        )

    def _start_line(self, frame: FrameType, call: _Call) -> None:
        _finish_line(frame, call)
        line = frame.f_lineno - call.first_line
        if call.step:
            call.step.next_line = line
        call.step, call.raising = Step(call.source, line, call.board, call.variables), False
        call.step.depth = sum(not each.inline for each in self.calls)
        self.steps.append(call.step)

    def _note_use(self, frame: FrameType, step: Step | None) -> None:
        if step is None or not (frame.f_back and frame.f_back.f_trace):
            return  # only what the line itself calls
        step.board = board_argument(frame) or step.board
        names = frame.f_locals
        if frame.f_code is Board.get.__code__:
            read = Read((names["i"], names["j"]))
        elif frame.f_code is _Row.__getitem__.__code__:
            read = Read((names["self"].i, names["j"]), by_index=True)
        else:
            return
        if all(isinstance(number, Integral) for number in read.square):
            step.reads.append(read)


def _finish_line(frame: FrameType, call: _Call) -> None:
    before, call.variables = call.variables, _variables(frame)
    if call.step and not call.step.calls:  # a line that calls a helper is shown before it does
        call.step.variables = call.variables
        call.step.changed = [
            name for name, now in call.variables.items() if before.get(name) != now
        ]


def _is_inline(code: CodeType) -> bool:
    return code.co_name.endswith(("comp>", "<genexpr>"))


_repr = reprlib.Repr()
_repr.maxlist = _repr.maxtuple = 9
_repr.maxother = 60
short_repr = _repr.repr


def _variables(frame: FrameType) -> dict[str, str]:
    values = frame.f_locals
    code = frame.f_code
    return {
        name: short_repr(values[name])
        for name in (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
        if name in values and name.isidentifier() and not callable(values[name])
        if not isinstance(values[name], Board)
    }


def _source(code: CodeType) -> tuple[tuple[str, ...], int]:
    return _source_in(code, code.co_filename)  # code from two cells can compare equal


@lru_cache(maxsize=64)
def _source_in(code: CodeType, filename: str) -> tuple[tuple[str, ...], int]:
    try:
        lines, first_line = inspect.getsourcelines(code)
    except OSError:
        return (), code.co_firstlineno
    return tuple(textwrap.dedent("".join(lines)).splitlines()), first_line


class _Row(tuple[int, ...]):
    """A row whose indexing is a Python call, so that the tracer sees it."""

    i: int

    def __getitem__(self, j: Any) -> Any:
        return super().__getitem__(j)


class _Grid(tuple[tuple[int, ...], ...]):
    def __getitem__(self, i: Any) -> Any:
        if isinstance(i, slice):
            return super().__getitem__(i)
        row = _Row(super().__getitem__(i))
        row.i = i
        return row


def _watched(board: Board) -> Board:
    twin = copy.copy(board)
    # Moves go to the plain board, to keep the watched rows out of the cache of moves.
    vars(twin).update(grid=_Grid(board.grid), place=board.place, play=board.play)
    return twin

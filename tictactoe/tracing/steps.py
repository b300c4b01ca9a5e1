"""Record a run statement by statement. A step holds only what the probes reported."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from numbers import Integral
from types import CodeType, FrameType, FunctionType, MethodType
from typing import Any, Literal

from .._functions.bytecode import CACHED, board_argument, code_of
from .._functions.origins import is_learners, owner_of
from .._functions.sources import listing_of
from .._guard.guard import run_guarded
from .._guard.problems import Outcome, describe_error, short_repr
from ..board import Board
from ..players import name_of
from ..rules import RulePlayer
from ..tokens import Grid, Square
from .probes import instrumented
from .rows import Row

MAX_RECORDED = 5_000  # steps; the function then runs on to its result
MAX_STEPS = 3_000_000  # the guard's, of which a recorded step takes about twenty

Ending = Literal["", "done", "if", "while", "next", "exhausted", "call", "return", "raise"]


@dataclass(frozen=True)
class Read:
    """One look at a square. With `by_index`, it went through `board.grid` and not `board.get`."""

    board: Board
    square: Square
    by_index: bool = False
    start: Square | None = None  # a square read earlier, if this one was worked out from it


@dataclass
class Step:
    """A statement, or the part of one before or after a call that is stepped into."""

    listing: dict[int, str]  # the function's lines, by number
    lines: range
    board: Board  # the last that it read, or else was handed, or else gave a name to
    stack: tuple[str, ...]  # the open calls, outermost first
    seen: list[Read | str] = field(default_factory=list)  # or a call that is not stepped into
    reads: list[Read] = field(default_factory=list)
    ending: Ending = ""
    detail: Any = None  # the verdict, the call, the result or the error
    variables: dict[str, str] = field(default_factory=dict)  # once it has run
    changed: list[str] = field(default_factory=list)
    pictured: str = ""  # the variable that holds `board`, if one does
    start: Square | None = None  # the square that the code is working from

    @property
    def text(self) -> str:
        return self.listing.get(self.lines.start, "").strip()


@dataclass(frozen=True)
class Trace:
    steps: list[Step]
    outcome: Outcome
    is_whole: bool  # False if the run was too long, and only its start was recorded


def trace(function: Callable[..., Any], board: Board, *args: Any, steps: int = MAX_STEPS) -> Trace:
    """Run `function(board, *args)`, and record it and the learner's helpers."""
    recorder = _Recorder(function, board)
    outcome = run_guarded(recorder.stepped(function) or function, board, *args, steps=steps)
    is_whole = recorder.is_recording
    recorder.finish(outcome)
    return Trace(recorder.steps, outcome, is_whole)


def show(value: object) -> str:
    text = name_of(value) if inspect.isroutine(value) else short_repr(value)
    if isinstance(value, list | set | dict) and text.rstrip("]}").endswith("..."):
        return f"{text} ({len(value):,} items)"
    return text


def _contents(value: object) -> object:
    """Enough to see a change in a part that `show` leaves out."""
    if not isinstance(value, list | set | dict):
        return None
    return [*map(id, islice(value.values() if isinstance(value, dict) else value, 1000))]


@dataclass
class _Call:
    """A function that has started and not yet returned."""

    recorder: "_Recorder"
    frame: FrameType | None
    listing: dict[int, str]
    board: Board
    stack: tuple[str, ...]
    lines: range
    step: Step | None = None  # the statement that is under way
    variables: dict[str, str] = field(default_factory=dict)
    contents: dict[str, object] = field(default_factory=dict)
    boards: dict[str, Board] = field(default_factory=dict)
    result: tuple[Any, range] | None = None
    start: tuple[tuple[str, str], Square] | None = None  # two variables, last used as a square

    def open(self) -> Step:
        self.step = self.step or Step(self.listing, self.lines, self.board, self.stack)
        return self.step

    def close(self, ending: Ending, detail: Any = None, assigned: Iterable[str] = ()) -> None:
        step, texts, contents = self.open(), self.variables, self.contents
        if ending != "call":  # in mid-statement, Pythons differ on a comprehension's variables
            self.read_variables()
        step.ending, step.detail, step.variables = ending, detail, self.variables
        step.changed = [name for name in assigned if name in self.variables]
        for name, text in self.variables.items():
            is_changed = (text, self.contents[name]) != (texts.get(name), contents.get(name))
            if is_changed and name not in step.changed:
                step.changed.append(name)
        for name in filter(self.boards.__contains__, step.changed):
            self.board = self.boards[name]
            step.board = step.board if step.reads else self.board
        step.pictured = next((name for name, b in self.boards.items() if b is step.board), "")
        if self.start and [*map(self.variables.get, self.start[0])] == [*map(str, self.start[1])]:
            step.start = step.start or self.start[1]
        self.recorder.steps.append(step)
        self.step = None

    def read_variables(self) -> None:
        if self.frame:
            code, known = self.frame.f_code, self.frame.f_locals
            names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
            values = {n: known[n] for n in names if n in known and n not in ("self", "__class__")}
            same = {n: self.variables[n] for n, b in self.boards.items() if b is values.get(n)}
            self.variables = {name: same.get(name) or show(each) for name, each in values.items()}
            self.contents = {name: _contents(value) for name, value in values.items()}
            self.boards = {name: each for name, each in values.items() if isinstance(each, Board)}

    def __enter__(self) -> None:
        self.recorder.calls.append(self)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self.recorder.is_recording and isinstance(error, Exception):
            self.close("raise", describe_error(error))
        elif self.recorder.is_recording and self.result and not error:
            value, self.lines = self.result
            self.close("return", show(value))
        self.recorder.calls.pop()


class _Recorder:
    """Its public methods are the probes, which probes.py puts into the learner's code."""

    def __init__(self, function: Callable[..., Any], board: Board) -> None:
        code = code_of(function)
        self.steps: list[Step] = []
        self._ours = (
            [code, RulePlayer.choose.__code__] if isinstance(function, RulePlayer) else [code]
        )
        listing, first = (listing_of(code), code.co_firstlineno) if code else ({}, 1)
        # What happens outside any probed statement, as in a lambda, belongs to this call.
        self.calls = [_Call(self, None, listing, board, (), range(first, first + 1))]
        self._copies: dict[int, tuple[Any, Any]] = {}
        self._grids: dict[int, Grid] = {}  # by the id of a board, which `_rows` keeps alive
        self._rows: dict[int, tuple[Any, Board, int | None]] = {}  # None: the grid itself
        self._last_row: tuple[Any, int] = None, 0
        self._squares_read: set[Square] = set()
        self._is_over = False

    @property
    def is_recording(self) -> bool:
        return len(self.steps) < MAX_RECORDED and not self._is_over

    def finish(self, outcome: Outcome) -> None:
        """The last step gives the real result, even where no probe saw it."""
        last, outer = self.steps[-1] if self.steps else None, self.calls[0]
        ending = ("return", show(outcome.result), 1)
        is_told = last and (last.ending, last.detail, len(last.stack)) == ending and not outer.step
        if not (outcome.problem or is_told) or not last:
            outer.close("" if outcome.problem else "return", show(outcome.result))
        self._is_over = True

    def stepped(self, function: Any) -> Any:
        """A stand-in for a function whose statements are to be recorded; otherwise None."""
        if isinstance(function, MethodType):
            inner = self.stepped(function.__func__)
            return inner and MethodType(inner, function.__self__)
        if isinstance(function, partial):
            inner = self.stepped(function.func)
            return inner and partial(inner, *function.args, **function.keywords)
        if not isinstance(function, FunctionType | CACHED):
            method = inspect.getattr_static(type(function), "__call__", None)
            return (
                self.stepped(MethodType(method, function)) if inspect.isfunction(method) else None
            )
        if id(function) not in self._copies:
            self._copies[id(function)] = function, self._instrumented(function)
        return self._copies[id(function)][1]

    def _instrumented(self, function: Any) -> Any:
        if isinstance(function, CACHED):  # a cache of its own, so that there is a run to watch
            inner = self.stepped(function.__wrapped__)
            return inner and cache(inner)
        if any(constant is self for constant in function.__code__.co_consts):
            return function  # it was defined inside a copy
        if is_learners(function):
            return instrumented(function, self)
        if code_of(function) in self._ours:
            return instrumented(inspect.unwrap(function), self)
        return None

    def call(self) -> _Call:
        frame, caller = sys._getframe(1), self.calls[-1]
        code, board = frame.f_code, board_argument(frame) or caller.board
        first = range(code.co_firstlineno, code.co_firstlineno + 1)
        call = _Call(self, frame, {}, board, (), first)
        if self.is_recording:
            names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
            title = "player" if code.co_qualname == "RulePlayer.__call__" else code.co_name
            text = _as_called(title, [frame.f_locals[name] for name in names])
            if caller.frame or caller.step:
                caller.close("call", text)
            call.listing, call.stack = listing_of(code), (*caller.stack, text)
            call.read_variables()
        return call

    def begin(self, first: int, last: int) -> None:
        if self.is_recording:
            call = self.calls[-1]
            if call.step and call.step.seen:  # it was cut short in some way that we did not see
                call.close("")
            call.step, call.lines = None, range(first, last + 1)

    def end(self, ending: Ending = "done", assigned: Iterable[str] = ()) -> None:
        if self.is_recording:
            self.calls[-1].close(ending, assigned=assigned)

    def verdict(self, kind: Ending, verdict: bool) -> bool:
        if self.is_recording:
            self.calls[-1].close(kind, verdict)
        return verdict

    def loop(self, _: None, items: Iterable[Any]) -> Iterator[Any]:
        lines = self.calls[-1].lines
        for item in items:
            yield item
            self.begin(lines.start, lines.stop - 1)
        self.end("exhausted")

    def caught(self) -> None:
        if self.is_recording and (error := sys.exception()):
            self.calls[-1].close("raise", describe_error(error))

    def result(self, value: Any) -> Any:
        self.calls[-1].result = value, self.calls[-1].lines
        return value

    def fall_off(self) -> None:
        last = max(self.calls[-1].listing, default=0)
        self.calls[-1].result = None, range(last + 1, last + 1)  # no line says this

    def callee(self, function: Any, *bases: Any) -> Any:
        """What to call in place of `function`. `bases` are two variables' names and values."""
        if not self.is_recording:
            return function
        if isinstance(function, MethodType) and function.__func__ is Board.get:
            return partial(self._get, function, bases)
        if any(function is each for each in (map, filter, sorted, max, min)):
            return partial(self._with_stepped_arguments, function)
        copy, code = self.stepped(function), code_of(function) if callable(function) else None
        if code is None or isinstance(function, type) or code.co_flags & inspect.CO_GENERATOR:
            return copy or function
        if (copy and code.co_name != "<lambda>") or not _is_worth_telling(function, code):
            return copy or function
        return partial(self._use, name_of(function), copy or function)

    def _with_stepped_arguments(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if "key" in kwargs:
            kwargs["key"] = self.stepped(kwargs["key"]) or kwargs["key"]
        if function in (map, filter) and args and callable(args[0]):
            args = (self.callee(args[0]), *args[1:])
        return function(*args, **kwargs)

    def _use(self, name: str, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        if self.is_recording:
            step = self.calls[-1].open()
            call = _as_called(name, [*args, *kwargs.values()], "…")
            step.seen.append(f"`{call}` gives {show(result)}.")
            if not step.reads:
                step.board = next((each for each in args if isinstance(each, Board)), step.board)
        return result

    def _get(self, get: Any, bases: tuple[Any, ...], /, *args: Any, **kwargs: Any) -> Any:
        token = get(*args, **kwargs)
        at = *args, *(kwargs[name] for name in "ij" if name in kwargs)
        self.note_read(get.__self__, at, False, bases)
        return token

    def note_read(
        self, board: Board, at: tuple[Any, ...], by_index: bool, bases: tuple[Any, ...] = ()
    ) -> None:
        if not self.is_recording or not all(isinstance(n, Integral) for n in (*at, *bases[1:])):
            return
        call, square, start = self.calls[-1], (int(at[0]), int(at[1])), None
        self._squares_read.add(square)
        if bases and bases[1:] in self._squares_read and bases[1:] in board.squares:
            start = int(bases[1]), int(bases[2])
            call.start = bases[0], start
        step = call.open()
        step.reads.append(Read(board, square, by_index, start))
        step.seen.append(step.reads[-1])
        step.board, step.start = board, start

    def grid_of(self, thing: Any) -> Any:
        """In place of `thing.grid`. Boards share rows, so each gives out copies of its own."""
        if not isinstance(thing, Board) or not self.is_recording:
            return self._grids.get(id(thing)) or thing.grid
        if id(thing) not in self._grids:
            notes = (partial(self._note_in_row, thing, i) for i in range(thing.rows))
            grid = self._grids[id(thing)] = tuple(map(Row.of, thing.grid, notes))
            self._rows[id(grid)] = grid, thing, None
            self._rows |= {id(row): (row, thing, i) for i, row in enumerate(grid)}
        return self._grids[id(thing)]

    def _note_in_row(self, board: Board, i: int, j: int) -> None:
        self.note_read(board, (i, j), True)

    def item_of(self, items: Any, key: Any) -> Any:
        """In place of `items[key]`. A row that did not come from `grid_of` is not known."""
        item, (last_row, last_key), self._last_row = items[key], self._last_row, (None, 0)
        _, board, i = self._rows.get(id(items), (None, None, None))
        if board is not None and i is None:
            self._last_row = item, key  # the key may be negative, which is worth showing
        elif board is not None:
            self.note_read(board, (last_key if last_row is items else i, key), True)
        return item


def _is_worth_telling(function: Any, code: CodeType) -> bool:
    """The learner's functions and the course's are; a board's methods and a library's are not."""
    if isinstance(getattr(function, "__self__", None), Board) or name_of(function).startswith("_"):
        return False
    return owner_of(code.co_filename if code.co_filename.endswith(".py") else None) != "library"


def _as_called(name: str, arguments: list[Any], board: str = "") -> str:
    shown = [board if board and isinstance(each, Board) else show(each) for each in arguments]
    return f"{name}({', '.join(shown)})"

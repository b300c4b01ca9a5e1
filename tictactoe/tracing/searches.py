"""Record a search: the tree of its calls, what each returned, and what that proves."""

import opcode
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from types import CodeType, FrameType
from typing import Any, Literal

from .._guard.functions import negates_a_result
from .._guard.problems import Outcome
from ..board import Board
from ..trees import Route, legal_moves
from .proofs import UNKNOWN, Viewpoint, Visit, interpret, is_number
from .visits import Call, Watcher

MAX_STEPS = 700_000  # enough for alpha-beta from the empty board, and not for minimax

Window = dict[str, float]  # the two ends, under the learner's names for them


@dataclass(frozen=True)
class OpenCall:
    code: CodeType
    line: int
    board: Board | None
    numbers: dict[str, float]  # its other arguments, as they were passed


@dataclass(frozen=True)
class Moment:
    kind: Literal["enter", "narrow", "leave"]
    visit: Visit
    stack: tuple[OpenCall, ...]  # outermost first
    window: Window
    moved: str = ""  # the end of the window that has just narrowed


@dataclass(frozen=True)
class SearchTrace:
    root: Board
    visits: list[Visit]
    moments: list[Moment]
    outcome: Outcome
    viewpoint: Viewpoint | None  # None if its numbers are only reported, and not interpreted
    caveat: str  # why less is shown than usual

    @property
    def has_tree(self) -> bool:
        """Was the search seen to go below the top board, if there is anything below it?"""
        return len(self.visited()) > 1 or self.root.is_over

    def visited(self, now: float = inf) -> dict[Route, Visit]:
        """The latest visit to each place in the tree, up to a moment."""
        return {visit.route: visit for visit in self.visits if visit.entered <= now}


def trace_search(function: Callable[..., Any], board: Board) -> SearchTrace:
    recorder = _Recorder(function, board)
    outcome = recorder.run(MAX_STEPS)
    for visit, code in recorder.codes.items():
        visit.in_search = id(code) in recorder.searches
    viewpoint, caveat = None, ""
    negates = recorder.window_flips or any(map(negates_a_result, set(recorder.codes.values())))
    if recorder.left_the_tree:
        caveat = (
            "It also searches boards that are not one legal move further on, such as turned ones. "
            "They are not drawn, so its numbers are only shown as returned."
        )
    elif recorder.count == 1 and not board.is_over:
        caveat = (
            "No function was seen to call itself on a later Board, so there is no tree to follow."
        )
        if recorder.recursed_without_board:
            caveat = "It searches on something other than a Board, so its visits cannot be drawn."
    elif recorder.is_given_a_move:
        caveat = "It is given a move with the board, so a number may belong to the board after it."
    elif not (viewpoint := interpret(recorder.visits, negates)):
        caveat = "Its numbers are not +1, 0 and −1 for X or for the mover, so they are only shown."
    return SearchTrace(board, recorder.visits, recorder.moments, outcome, viewpoint, caveat)


@dataclass
class _Notes:
    """What the recorder keeps about an open call."""

    visit: Visit | None  # None for a board that is not in the tree
    board: Board | None
    numbers: dict[str, float]
    line: int
    window: Window = field(default_factory=dict)


class _Recorder(Watcher):
    def __init__(self, function: Callable[..., Any], board: Board) -> None:
        super().__init__(function, board)
        self.visits: list[Visit] = []
        self.moments: list[Moment] = []
        self.codes: dict[Visit, CodeType] = {}
        self.left_the_tree = self.window_flips = False
        self._notes: list[_Notes] = []
        self._window_names: dict[int, tuple[str, ...]] = {}  # by the id of a function's code

    def on_call(self, call: Call) -> None:
        frame, parent = call.frame, self._notes[-1].visit if self._notes else None
        code, values = frame.f_code, frame.f_locals
        arguments = {
            n: values[n] for n in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        }
        board = next((each for each in arguments.values() if isinstance(each, Board)), None)
        numbers = {name: value for name, value in arguments.items() if is_number(value)}
        visit = self._enter(call.board, parent) if call.is_visit else parent
        notes = _Notes(visit, board, numbers, frame.f_lineno)
        notes.window = self._find_window(frame, numbers) if board is not None else {}
        self._notes.append(notes)
        if visit and board == visit.board:
            visit.given += numbers.values()
        if visit and call.is_visit:
            self.codes[visit] = code
            if not visit.board.is_over:  # a finished game is entered and left in one moment
                self._mark("enter", visit)

    def on_line(self, call: Call) -> None:
        self._check_window(call.frame)
        self._notes[-1].line = call.frame.f_lineno

    def on_return(self, call: Call, value: Any) -> None:
        frame, visit = call.frame, self._notes[-1].visit
        if has_returned(frame):
            self._check_window(frame)
            if visit and call.is_visit:
                visit.left, visit.value = len(self.moments), value
                self._mark("leave", visit)
        self._notes.pop()

    def on_remembered(self, board: Board) -> None:
        if visit := self._enter(board, self._notes[-1].visit):
            visit.left, visit.value, visit.is_remembered = len(self.moments), UNKNOWN, True
            self._mark("leave", visit)

    def _enter(self, board: Board, parent: Visit | None) -> Visit | None:
        route: Route = ()
        if parent and board == parent.board:  # a wrapper hands over to the real search
            route, parent = parent.route, None
        elif self._notes:
            moves = [m for m in legal_moves(parent.board) if board.get(*m)] if parent else []
            if not (parent and moves and parent.board.play(*moves[0]) == board):
                self.left_the_tree = True
                return None
            route = (*parent.route, moves[0])
        visit = Visit(board, route, parent, len(self.moments))
        self.visits.append(visit)
        if parent:
            parent.children.append(visit)
        return visit

    def _mark(
        self, kind: Literal["enter", "narrow", "leave"], visit: Visit, moved: str = ""
    ) -> None:
        stack = tuple(
            OpenCall(call.frame.f_code, notes.line, notes.board, notes.numbers)
            for call, notes in zip(self.calls, self._notes, strict=True)
        )
        window = {} if visit.is_remembered else self._notes[-1].window
        self.moments.append(Moment(kind, visit, stack, window, moved))

    def _find_window(self, frame: FrameType, numbers: dict[str, float]) -> Window:
        """Two arguments that start as -n and +n, or are handed a window, whatever their names."""
        above = next((tuple(n.window.values()) for n in reversed(self._notes) if n.window), None)
        flipped = above and (-above[1], -above[0])
        if id(frame.f_code) not in self._window_names:
            for names in pairwise(numbers):
                low, high = ends = tuple(map(numbers.__getitem__, names))
                if ends in (above, flipped) if above else -low == high >= 1:
                    self._window_names[id(frame.f_code)] = names
        window = _read_window(frame, self._window_names.get(id(frame.f_code), ()))
        self.window_flips |= tuple(window.values()) == flipped != above
        return window

    def _check_window(self, frame: FrameType) -> None:
        notes = self._notes[-1]
        if notes.window and (window := _read_window(frame, tuple(notes.window))):
            moved = [name for name in window if window[name] != notes.window[name]]
            notes.window = window
            if moved and notes.visit:
                self._mark("narrow", notes.visit, moved[0])


def _read_window(frame: FrameType, names: tuple[str, ...]) -> Window:
    values = frame.f_locals
    window = {name: values.get(name) for name in names}
    return window if all(map(is_number, window.values())) else {}  # type: ignore[return-value]


def has_returned(frame: FrameType) -> bool:
    """The tracer also reports a return from a function that an error is passing through."""
    return opcode.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")

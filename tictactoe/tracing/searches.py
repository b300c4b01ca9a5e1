"""Record which boards a search visits, in what order, and what it makes of each."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf
from numbers import Real
from types import FrameType
from typing import Any, Literal

from ..board import Board
from ..search import score
from ..tokens import ONE, Square
from ..trees import Route
from .guard import Outcome, forget, run_guarded
from .steps import board_argument

MAX_STEPS = 500_000  # enough for alpha-beta from the empty board, and not for minimax

Window = tuple[float, float]  # alpha and beta


@dataclass
class Visit:
    """One board in the search. `entered` and `left` index the moments."""

    board: Board
    entered: int
    left: float = inf
    value: Any = None
    low: float = -inf  # what its children prove about its true value
    high: float = inf
    relation: str = ""  # whether the true value is at least ("≥"), at most ("≤") or just `value`


@dataclass(frozen=True)
class Moment:
    kind: Literal["enter", "narrow", "leave"]
    route: Route
    window: Window | None  # None unless the search has variables named alpha and beta


@dataclass(frozen=True)
class SearchTrace:
    root: Board
    visits: dict[Route, Visit]
    moments: list[Moment]
    outcome: Outcome
    for_x: bool  # False if it scores games some other way, such as for the side to move

    def skipped(self, route: Route) -> list[Square]:
        """The moves from a visited board that the search never tried."""
        return [
            move for move in self.visits[route].board.moves if (*route, move) not in self.visits
        ]


def trace_search(function: Callable[..., Any], board: Board) -> SearchTrace:
    """Run `function(board)`. A visit is a call that is given a board one move further on."""
    forget(function)
    recorder = _Recorder(board)
    outcome = run_guarded(function, board, steps=MAX_STEPS, seconds=20, observe=recorder)
    return SearchTrace(board, recorder.visits, recorder.moments, outcome, recorder.for_x)


def move_made(frame: FrameType) -> tuple[Board, Square] | None:
    """The board and the square, if this frame is a call of Board.play or Board.place."""
    if frame.f_code is Board.play.__code__ or frame.f_code is Board.place.__code__:
        names = frame.f_locals
        return names["self"], (names["i"], names["j"])
    return None


def count_visits(function: Callable[..., Any], board: Board = Board()) -> int:
    """How many boards `function(board)` looks at: this one, and one for each move it makes."""
    forget(function)
    count = 1

    def observe(frame: FrameType, event: str, arg: Any) -> None:
        nonlocal count
        count += event == "use" and move_made(frame) is not None

    outcome = run_guarded(function, board, steps=inf, seconds=60, observe=observe)
    if outcome.problem:
        raise RuntimeError(f"The search gave no answer. {outcome.problem}")
    return count


@dataclass
class _Open:
    """A visit that has begun and not yet ended."""

    frame: FrameType
    route: Route
    window: Window | None


@dataclass
class _Recorder:
    root: Board
    visits: dict[Route, Visit] = field(default_factory=dict)
    moments: list[Moment] = field(default_factory=list)
    stack: list[_Open] = field(default_factory=list)
    for_x: bool = True

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "call":
            self._call(frame)
        elif not self.stack:
            return
        elif event == "use":
            self._note_move(frame)
        elif frame is self.stack[-1].frame:
            self._check_window(self.stack[-1])
            if event == "return":
                self._leave(self.stack.pop(), arg)

    def _call(self, frame: FrameType) -> None:
        board = board_argument(frame)
        if board is None or frame.f_code.co_flags & inspect.CO_GENERATOR:
            return
        if not self.stack:
            self._enter(frame, (), board)
            return
        top = self.stack[-1]
        parent = self.visits[top.route].board
        if board == parent and top.window is None and _window(frame):
            top.frame, top.window = frame, _window(frame)  # a wrapper hands over to the real search
            self.moments[-1] = replace(self.moments[-1], window=top.window)
        elif len(board.empty_squares) == len(parent.empty_squares) - 1:
            move = next((move for move in parent.moves if board.get(*move)), None)
            if move and parent.play(*move) == board:
                self._enter(frame, (*top.route, move), board)

    def _enter(self, frame: FrameType, route: Route, board: Board) -> None:
        self.visits[route] = Visit(board, len(self.moments))
        self.stack.append(_Open(frame, route, _window(frame)))
        if not board.is_over:  # a finished game is entered and left in one moment
            self.moments.append(Moment("enter", route, self.stack[-1].window))

    def _note_move(self, frame: FrameType) -> None:
        """A cache can answer without a call, so a move that is only made counts as a visit too."""
        route, made = self.stack[-1].route, move_made(frame)
        board = self.visits[route].board
        if made and made[0] == board and made[1] in board.moves:
            now = len(self.moments)
            self.visits.setdefault((*route, made[1]), Visit(board.play(*made[1]), now, left=now))

    def _check_window(self, top: _Open) -> None:
        window = _window(top.frame)
        if window != top.window:
            top.window = window
            self.moments.append(Moment("narrow", top.route, window))

    def _leave(self, top: _Open, value: Any) -> None:
        visit = self.visits[top.route]
        visit.left, visit.value = len(self.moments), value
        if visit.board.is_over:
            visit.low = visit.high = score(visit.board)
        else:
            unseen = Visit(visit.board, 0)
            children = [self.visits.get((*top.route, move), unseen) for move in visit.board.moves]
            best = max if visit.board.turn == ONE else min
            visit.low, visit.high = best(c.low for c in children), best(c.high for c in children)
        self.for_x &= not visit.board.is_over or value == visit.low
        if self.for_x and isinstance(value, Real):
            visit.relation = _relation(visit, has_window=top.window is not None)
        self.moments.append(Moment("leave", top.route, top.window))


def _relation(visit: Visit, has_window: bool) -> str:
    if visit.low == visit.high == visit.value:
        return ""
    # Some alpha-betas return an end of the window, which is a looser bound than the children prove.
    if visit.value == visit.high or (has_window and visit.value > visit.high):
        return "≤"
    return "≥" if visit.value == visit.low or (has_window and visit.value < visit.low) else ""


def _window(frame: FrameType) -> Window | None:
    names = frame.f_locals
    alpha, beta = names.get("alpha"), names.get("beta")
    return (
        (alpha, beta) if isinstance(alpha, int | float) and isinstance(beta, int | float) else None
    )

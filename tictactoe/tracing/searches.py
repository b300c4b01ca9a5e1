"""Record a search: the tree of its calls, what each returned, and what that proves."""

import opcode
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from types import CodeType, FrameType
from typing import Any, Literal

from .._any_game import is_same
from .._drawing.tree_layout import is_small
from .._functions.bytecode import arguments_of, board_argument
from .._functions.sources import listing_of
from .._guard.problems import Outcome, Problem
from ..board import Board
from ..tokens import Square
from ..trees import Route, legal_moves, value_of
from .proofs import UNKNOWN, Viewpoint, Visit, interpret, is_number, sign_for
from .visits import Call, Enough, Watcher

MAX_VISITS, MAX_STEPS = 50_000, 500_000  # for alpha-beta from the empty board, not minimax
MAX_TRIES = 200  # of one move on one board

MomentKind = Literal["enter", "narrow", "leave"]
Window = dict[str, float]  # the two ends, under the learner's names for them


@dataclass
class OpenCall:
    code: CodeType
    line: int  # the latest that it has reached
    board: Board | None
    numbers: dict[str, float]  # its other arguments, as they were passed
    visit: Visit | None  # None for a board that is not in the tree
    window: Window = field(default_factory=dict)


@dataclass(frozen=True)
class Moment:
    kind: MomentKind
    visit: Visit
    stack: tuple[OpenCall, ...]  # outermost first
    line: int  # of the innermost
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
    memory: str  # the name of the dictionary that answered, if it did not search at all
    is_too_large: bool  # it was still reaching new boards when the recording had to end
    wrong: Visit | None  # the top visit, if its answer is not the board's value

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
    viewpoint, caveat, memory = None, "", ""
    if recorder.left_the_tree:
        caveat = (
            "It also searches boards that are not one legal move further on, such as turned ones. "
            "They are not drawn, so its numbers are only shown as returned."
        )
    elif recorder.visits and recorder.count == 1 and not board.is_over:
        caveat = (
            "No function was seen to call itself on a later Board, so there is no tree to follow."
        )
        if recorder.memory and not (recorder.moves_made or outcome.problem):
            memory = recorder.memory
            caveat = f"It answered from its memory. To see it search, run {memory}.clear() first."
        elif recorder.recursed_without_board:
            caveat = "It searches on something other than a Board, so its visits cannot be drawn."
    elif recorder.is_given_a_move:
        caveat = "It is given a move with the board, so a number may belong to the board after it."
    elif not (viewpoint := interpret(recorder.visits)):
        caveat = "The tree does not show its numbers to be values, so they are given as returned."
    ran_out = len(recorder.visits) == MAX_VISITS or outcome.steps > MAX_STEPS
    is_too_large = ran_out and max(recorder.tries.values(), default=1) == 1 < recorder.count
    wrong = _wrong_top(recorder.visits, viewpoint) if viewpoint and not outcome.problem else None
    found = viewpoint, caveat, memory, is_too_large, wrong
    return SearchTrace(board, recorder.visits, recorder.moments, outcome, *found)


def _wrong_top(visits: list[Visit], viewpoint: Viewpoint) -> Visit | None:
    """Lower down a bound may do, but the top board's answer has to be its value."""
    top = next((v for v in reversed(visits) if v.in_search and not v.route), None)
    if not top or top.value is UNKNOWN or not is_small(top.board):
        return None
    if top.value * sign_for(top.board, viewpoint) == value_of(top.board):
        return None
    top.relation = None
    return top


class _Recorder(Watcher):
    def __init__(self, function: Callable[..., Any], board: Board) -> None:
        super().__init__(function, board)
        self.visits: list[Visit] = []
        self.moments: list[Moment] = []
        self.codes: dict[Visit, CodeType] = {}
        self.left_the_tree, self.tries, self.memory = False, Counter[Route](), ""
        self._windows: dict[Visit, Window] = {}  # as each last stood, in whichever helper
        self._notes: list[OpenCall] = []
        self._window_names: dict[int, tuple[str, ...]] = {}  # by the id of a function's code

    def on_call(self, call: Call) -> None:
        frame, parent = call.frame, self._notes[-1].visit if self._notes else None
        code, board = frame.f_code, board_argument(frame, self.kind)
        numbers = {name: value for name, value in arguments_of(frame).items() if is_number(value)}
        visit = self._enter(call.board, parent) if call.is_visit else parent
        notes = OpenCall(code, frame.f_lineno, board, numbers, visit)
        if board is not None and (call.is_visit or id(code) in self.searches):
            notes.window = self._find_window(frame, numbers)
        self._notes.append(notes)
        if call.is_visit and self.count == 1:
            self.memory = self.memory or _filled_dictionary(frame)
        if visit and notes.window and not self._windows.get(visit):
            self._windows[visit], visit.window = notes.window, tuple(notes.window.values())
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
        if parent and is_same(board, parent.board):  # a wrapper hands over to the real search
            route, parent = parent.route, None
        elif self._notes:
            if not (parent and (moves := _moves_to(board, parent))):
                self.left_the_tree = True
                return None
            route = (*parent.route, moves[0])
            self.tries[route] += 1
            if self.tries[route] > MAX_TRIES:
                words = f"It tried {moves[0]} on one board over {MAX_TRIES} times, and was stopped."
                raise Enough(Problem("steps", words))
        if len(self.visits) == MAX_VISITS:
            raise Enough(Problem("steps", f"It was stopped after {MAX_VISITS:,} visits."))
        visit = Visit(board, route, parent, len(self.moments))
        self.visits.append(visit)
        if parent:
            parent.children.append(visit)
        return visit

    def _mark(self, kind: MomentKind, visit: Visit, moved: str = "") -> None:
        stack, window = tuple(self._notes), self._windows.get(visit, {})
        self.moments.append(Moment(kind, visit, stack, stack[-1].line, window, moved))

    def _find_window(self, frame: FrameType, numbers: dict[str, float]) -> Window:
        """Two arguments that start as -n and +n, or are handed a window, whatever their names."""
        above = next((tuple(n.window.values()) for n in reversed(self._notes) if n.window), None)
        flipped = above and (-above[1], -above[0])
        if id(frame.f_code) not in self._window_names:
            for names in [*pairwise(reversed(numbers)), *pairwise(numbers)]:
                low, high = ends = tuple(map(numbers.__getitem__, names))
                if ends in (above, flipped) if above else -low == high >= 1:
                    self._window_names[id(frame.f_code)] = names
        return _read_window(frame, self._window_names.get(id(frame.f_code), ()))

    def _check_window(self, frame: FrameType) -> None:
        notes = self._notes[-1]
        if not (notes.window and notes.visit):
            return
        window = _read_window(frame, tuple(notes.window))
        if window and window != notes.window:
            ends = zip(window, self._windows[notes.visit].values(), strict=True)
            moved = [name for name, old in ends if window[name] != old]
            notes.window = self._windows[notes.visit] = window
            if moved:
                self._mark("narrow", notes.visit, moved[0])


def _moves_to(board: Board, parent: Visit) -> list[Square]:
    """List the moves that lead there. Where several do, those not yet tried come first."""
    moves = legal_moves(parent.board)
    if isinstance(board, Board):
        moves = tuple(move for move in moves if board.get(*move))
    found = [move for move in moves if is_same(parent.board.play(*move), board)]
    return sorted(found, key=lambda move: move not in parent.skipped) if found[1:] else found


def _read_window(frame: FrameType, names: tuple[str, ...]) -> Window:
    values = frame.f_locals
    window = {name: values.get(name) for name in names}
    return window if all(map(is_number, window.values())) else {}  # type: ignore[return-value]


def _filled_dictionary(frame: FrameType) -> str:
    """The name of one that this function writes to, and that has entries before it starts."""
    text = "\n".join(listing_of(frame.f_code).values())
    written = re.findall(r"(?m)^[^#\n]*?(\w+)\[.*\] *=[^=]", text)
    values = {**frame.f_globals, **frame.f_locals}
    return next((n for n in written if isinstance(values.get(n), dict) and values[n]), "")


def has_returned(frame: FrameType) -> bool:
    """The tracer also reports a return from a function that an error is passing through."""
    return opcode.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")

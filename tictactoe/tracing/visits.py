"""Tell which calls are visits: a board is visited when the search is called on it.

The search is whichever of the learner's functions lead back to themselves on later boards. A
helper that is only handed a board is no part of it.
"""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from .._any_game import check_game, is_same
from .._arguments import accepts, advice_on_arguments, as_square, with_window
from .._functions.bytecode import (
    CACHED,
    arguments_of,
    board_argument,
    code_of,
    codes_in,
    taking_turns,
)
from .._functions.reach import caches_of, forget, is_followed, reachable
from .._guard.guard import Guard
from .._guard.problems import Outcome, Problem, problem_at
from ..board import Board

MAX_STEPS = 30_000_000  # for a count: about ten times what minimax needs from the empty board
MAX_IDLE = 400_000  # lines and calls between two visits, where lines are followed

MOVES = Board.play.__code__, Board.place.__code__


def count_visits(function: Callable[..., Any], board: Board = Board()) -> int:
    """How many boards the search in `function(board)` is called on, this one included.

    For a function that does not call itself, it is this board and one for each move that it makes.
    """
    watcher = Watcher(function, board)
    if problem := watcher.run(MAX_STEPS, lines=False).problem:
        raise RuntimeError(f"The search gave no answer. {problem}")
    if watcher.count > 1 and not watcher.is_given_a_move:
        return watcher.count
    if watcher.recursed_without_board and not watcher.moves_made:
        raise ValueError(
            "This search works on something other than a Board, so its visits cannot be counted. "
            "Let it make its moves with board.play."
        )
    return 1 + watcher.moves_made


@dataclass
class Call:
    """A function that has started and not yet returned."""

    frame: FrameType
    board: Board  # of the innermost visit
    is_visit: bool
    in_search: bool  # False in a function that only starts the search
    last_child: Board | None = None


class Enough(Exception):
    """A watcher raises this to end the run, with the Problem if there is one."""


class Watcher:
    """Follows the calls and counts the visits. A subclass can note more, in the `on_` methods."""

    def __init__(self, function: Callable[..., Any], board: Board) -> None:
        check_game(board)
        self.kind = Board if isinstance(board, Board) else type(board)
        self._plays = MOVES if self.kind is Board else (code_of(board.play),) * 2
        self._hash = getattr(self.kind.__hash__, "__code__", None)
        if not callable(function):
            raise TypeError(f"This needs a search function first, then a board; got {function!r}.")
        self.function, self.root, self.idle = function, board, 0
        self.count, self.moves_made, self.recursed_without_board = 1, 0, False
        self.is_given_a_move = False  # which it makes only after the call has begun
        self.calls: list[Call] = []
        self._found = _searches_in(function)
        self.searches = set(map(id, self._found))
        self._caches = [c for c in caches_of(function) if id(code_of(c)) in self.searches]
        self._met: set[int] = set()
        self._looked_up: tuple[Board, int] | None = None  # and the caches' hits until then

    def run(self, steps: int, lines: bool = True) -> Outcome:
        if not accepts(start := with_window(self.function), 1):
            return Outcome(None, Problem("error", advice_on_arguments(self.function, "board")))
        forget(self.function)
        own = [*filter(None, [code_of(self.function)]), *self._found]
        try:
            return Guard().run(start, self.root, steps=steps, observe=self, follow=own, lines=lines)
        except Enough as enough:
            return Outcome(None, enough.args[0])

    def on_call(self, call: Call) -> None: ...
    def on_line(self, call: Call) -> None: ...
    def on_return(self, call: Call, value: Any) -> None: ...
    def on_remembered(self, board: Board) -> None: ...

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        if self._looked_up:
            is_settled = event != "use" and frame.f_code.co_name not in ("__hash__", "__eq__")
            self._see_if_found(*self._looked_up, is_settled=is_settled)
        self.idle += 1
        if event == "line" and self.idle > MAX_IDLE:
            raise Enough(problem_at("steps", traceback.walk_stack(frame)))
        if event in ("use", "call"):  # a game of the learner's own has calls, where ours has uses
            code = frame.f_code
            self.moves_made += code is self._plays[0] or code is self._plays[1]
            if self._caches and code is self._hash:  # a cache answers without starting a frame
                self._looked_up = frame.f_locals[code.co_varnames[0]], self._hits()
            elif event == "call":
                self._call(frame)
        elif self.calls and frame is self.calls[-1].frame:
            if event == "line":
                self.on_line(self.calls[-1])
            else:
                self.on_return(self.calls[-1], arg)
                self.calls.pop()

    def _call(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_flags & inspect.CO_GENERATOR or code.co_name.endswith("comp>"):
            return
        if not self.calls:
            call = Call(frame, self.root, True, id(code) in self.searches)
        else:
            caller, board = self.calls[-1], board_argument(frame, self.kind)
            call = Call(frame, caller.board, False, caller.in_search)
            if board is None:
                self.recursed_without_board |= any(c.frame.f_code is code for c in self.calls)
            elif self._is_search(frame, board):
                is_later = _is_later(board, caller.board)
                self.count += is_later
                is_again = board == caller.last_child if is_later else caller.frame.f_code is code
                self.is_given_a_move |= is_again and _holds_a_move(frame, board)
                if is_later or not caller.in_search:
                    call, caller.last_child, self.idle = Call(frame, board, True, True), board, 0
        self.calls.append(call)
        self.on_call(call)

    def _is_search(self, frame: FrameType, board: Board) -> bool:
        code = frame.f_code
        if id(code) not in self.searches:
            # Its names do not show it, but it may still be seen to call itself on a later board.
            earlier = (
                board_argument(c.frame, self.kind) for c in self.calls if c.frame.f_code is code
            )
            if not any(before and _is_later(board, before) for before in earlier):
                return False
            self.searches.add(id(code))
        if id(code) not in self._met:  # a cache that is made during the run
            self._met.add(id(code))
            made = [each for each in frame.f_locals.values() if isinstance(each, CACHED)]
            self._caches += [c for c in made if code_of(c) is code and c not in self._caches]
        return True

    def _hits(self) -> int:
        return sum(cached.cache_info().hits for cached in self._caches)

    def _see_if_found(self, board: Board, hits: int, is_settled: bool) -> None:
        is_found = self._hits() > hits
        if is_found or is_settled:
            self._looked_up = None
        if is_found and self.calls and _is_later(board, self.calls[-1].board):
            self.count += 1
            self.on_remembered(board)


def _holds_a_move(frame: FrameType, board: Board) -> bool:
    arguments = arguments_of(frame).values()
    return any(type(each) is tuple and as_square(each) in board.moves for each in arguments)


def _is_later(board: Board, before: Board) -> bool:
    if not isinstance(board, Board):
        return not is_same(board, before)
    return len(board.empty_squares) < len(before.empty_squares)


def _searches_in(function: object) -> list[CodeType]:
    """Among a function and its helpers, those that make moves and lead back to themselves."""
    followed = filter(is_followed, reachable(function))
    with taking_turns():
        codes = [code for each in followed for code in codes_in(each.__code__)]
    mentions: dict[str, set[str]] = {}
    for code in codes:
        names = (name for part in codes_in(code) for name in (*part.co_names, *part.co_freevars))
        mentions.setdefault(code.co_name, set()).update(names)

    def is_search(name: str) -> bool:
        reached: set[str] = set()
        new = mentions[name]
        while new:
            reached |= new
            new = {further for each in new for further in mentions.get(each, ())} - reached
        makes_moves = not reached.isdisjoint({"play", "place", "drop", "Board", "children"})
        return makes_moves and name in reached and not hasattr(Board, name)

    return [code for code in codes if is_search(code.co_name)]

"""Call an answer on its cases. Every budget counts steps, so every computer tries the same ones."""

from collections.abc import Callable, Iterable
from types import FrameType, FunctionType
from typing import Any

from .._guard.guard import Guard
from .._guard.problems import Outcome
from ..board import Board
from ..tracing.searches import has_returned
from ..trees import tree_size
from .definitions import Case, FunctionExercise, SearchExercise, Trial

CALL_STEPS = 200_000  # for one call; a win check needs about 100
STEPS_PER_BOARD = 1_000  # more for each board in a search's tree; a plain minimax needs about 10
CHECK_STEPS = 150_000_000  # for a whole check
DIAGNOSIS_STEPS = 8_000_000  # for running on after a failure, to recognise the mistake
SMALL_TREE = 300  # boards; every position with four marks or more has such a tree

Progress = Callable[[str], object]


class Trials:
    """The calls of one function, in `done`."""

    def __init__(
        self, exercise: FunctionExercise, function: Callable[..., Any], progress: Progress = len
    ) -> None:
        self.exercise, self.function, self.progress = exercise, function, progress
        self.done: dict[Case, Trial] = {}
        self.has_failed = False
        self._guard, self._steps_left, self._is_over = Guard(), CHECK_STEPS, False

    def try_all(self, cases: list[Case]) -> None:
        if not isinstance(self.exercise, SearchExercise):
            self.try_each(cases)
            return
        if self.exercise.must_prune:
            # One of each depth first: a cache that is only ever filled from below is never wrong.
            ladder = {len(case[0].moves): case for case in cases}
            self.try_each(ladder[moves] for moves in sorted(ladder))
        self.try_each(small_trees(cases))
        if self.done and not self.has_failed:
            self._try_from_the_top(cases)
        self.try_each(cases)

    def try_each(self, cases: Iterable[Case]) -> None:
        for case in cases:
            if not self._is_over and case not in self.done:
                self._try(case)

    def _try(self, case: Case, **watching: Any) -> None:
        boards = tree_size(case[0]) if isinstance(self.exercise, SearchExercise) else 0
        allowed = CALL_STEPS + STEPS_PER_BOARD * boards
        steps = min(allowed, self._steps_left)
        outcome = self._guard.run(self.function, *case, steps=steps, **watching)
        self._steps_left -= outcome.steps
        kind = outcome.problem.kind if outcome.problem else "error"
        self._is_over = kind != "error" or self._steps_left <= 0
        if kind == "steps" and steps < allowed:
            return  # the check has run out, which is no fault of this call
        trial = self.done[case] = self._trial(case, outcome)
        if not trial.passed:
            self.has_failed, self._steps_left = True, min(self._steps_left, DIAGNOSIS_STEPS)
        self.progress(f"Checking… {len(self.done):,} cases so far.")

    def _trial(self, case: Case, outcome: Outcome) -> Trial:
        return Trial(case, outcome, self.exercise.tidy(outcome.result), self.exercise.right(*case))

    def _try_from_the_top(self, cases: list[Case]) -> None:
        """The largest tree holds the others, so its inner calls can stand in for them."""
        top = max(cases, key=lambda case: tree_size(case[0]))
        boards = sum(tree_size(case[0]) for case in self.done)
        pace = sum(trial.outcome.steps for trial in self.done.values()) / boards
        if top in self.done or pace * tree_size(top[0]) > self._steps_left:
            return
        witness = _Witness(self.function, {case[0] for case in cases if case not in self.done})
        self._try(top, observe=witness, lines=False)
        for case in cases:
            seen = [self._trial(case, Outcome(each)) for each in witness.results.get(case[0], ())]
            if len(case) == 1 and seen and all(trial.passed for trial in seen):
                self.done.setdefault(case, seen[0])


def small_trees(cases: list[Case]) -> list[Case]:
    return [case for case in cases if tree_size(case[0]) <= SMALL_TREE]


class _Witness:
    """Notes what a function of a board alone returns, when it calls itself on certain boards."""

    def __init__(self, function: Callable[..., Any], boards: set[Board]) -> None:
        code = function.__code__ if isinstance(function, FunctionType) else None
        self._code = code if code and code.co_argcount + code.co_kwonlyargcount == 1 else None
        self._boards = boards
        self._open: list[tuple[FrameType, Board]] = []
        self._passed_over: FrameType | None = None  # nothing beneath this call is of interest
        self.results: dict[Board, list[Any]] = {}

    def __call__(self, frame: FrameType, event: str, result: Any) -> None:
        if self._passed_over:
            if frame is self._passed_over and event == "return":
                self._passed_over = None
        elif event == "call" and frame.f_code is self._code:
            board = frame.f_locals[frame.f_code.co_varnames[0]]
            if isinstance(board, Board) and board in self._boards:
                self._open.append((frame, board))
            else:
                self._passed_over = frame
        elif event == "return" and self._open and frame is self._open[-1][0]:
            _, board = self._open.pop()
            if has_returned(frame):
                self.results.setdefault(board, []).append(result)

"""Call an answer on its cases. Every budget counts steps, so every computer tries the same ones."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, TypeVar

from .._guard.guard import Guard
from .._guard.problems import Outcome
from ..analysis.records import Status, unwatched
from ..board import Board
from ..trees import tree_size
from .definitions import Case, FunctionExercise, SearchExercise, Trial
from .snapshots import can_change, contents, copied

CALL_STEPS = 200_000  # for one call; a win check needs about 100
STEPS_PER_BOARD = 1_000  # more for each board in a search's tree; a plain minimax needs about 10
CHECK_STEPS = 150_000_000  # for a whole check
DIAGNOSIS_STEPS = 8_000_000  # for running on after a failure, to recognise the mistake
SMALL_TREE = 300  # boards; every position with four marks or more has such a tree

T = TypeVar("T")


class Bench:
    """An exercise's cases, on which any number of functions can be tried."""

    def __init__(self, exercise: FunctionExercise) -> None:
        self.exercise, self.cases = exercise, list(exercise.cases())
        self.is_search = isinstance(exercise, SearchExercise)
        self.must_prune = isinstance(exercise, SearchExercise) and exercise.must_prune
        self.prunes_for_both = isinstance(exercise, SearchExercise) and exercise.prunes_for_both
        self.small = [case for case in self.cases if self.boards(case) <= SMALL_TREE]
        self._guard = Guard()
        self._right: dict[int, Sequence[Any]] = {}  # by the case's id, as it may hold a list

    def boards(self, case: Case) -> int:
        return tree_size(case[0]) if self.is_search else 0

    def allowance(self, case: Case) -> int:
        return CALL_STEPS + STEPS_PER_BOARD * self.boards(case)

    def right(self, case: Case) -> Sequence[Any]:
        if id(case) not in self._right:
            self._right[id(case)] = self.exercise.right(*case)
        return self._right[id(case)]

    def trial(self, function: Callable[..., Any], case: Case, steps: int, **watching: Any) -> Trial:
        """It is given a copy of whatever can be changed, and the copy is looked at afterwards."""
        exercise, spoiled = self.exercise, ""
        given = after = copied(case)
        if after is not case:
            given = tuple(map(self._to_use_up, exercise.parameters, after))
        outcome = self._guard.run(function, *given, steps=steps, **watching)
        if outcome.problem:
            return Trial(case, outcome, None, self.right(case))
        if after is not case:
            for name, new, old in zip(exercise.parameters, after, case, strict=True):
                if name not in exercise.changes and contents(new) != contents(old):
                    spoiled = name
        got = exercise.tidy(outcome.result)
        if exercise.effect:
            got = exercise.effect(outcome.result, after, case)
        return Trial(case, outcome, got, self.right(case), spoiled)

    def cost(self, trial: Trial) -> int:
        """For a budget that stands for a wait: roughly, microseconds on a slow computer."""
        making_the_call = 900 if any(map(can_change, trial.case)) else 60
        return making_the_call + int(trial.outcome.steps * self.exercise.step_cost)

    def _to_use_up(self, name: str, argument: Any) -> Any:
        """It may empty such a list, and we still have to see what was in it."""
        is_its_own = isinstance(argument, list) and name in self.exercise.changes
        return list(argument) if is_its_own else argument


class Trials:
    """The calls of one function. With a `budget` of `Bench.cost`, they end at the first failure."""

    def __init__(
        self,
        bench: Bench,
        function: Callable[..., Any],
        status: Status = unwatched,
        budget: int | None = None,
    ) -> None:
        self.bench, self.function, self.status = bench, function, status
        self.wrong: list[Trial] = []
        self.steps_left = CHECK_STEPS if budget is None else budget
        self._is_quick, self._is_over = budget is not None, False
        self._done: dict[int, Trial] = {}

    @property
    def done(self) -> list[Trial]:
        """The simplest first."""
        return [self._done[id(case)] for case in self.bench.cases if id(case) in self._done]

    def try_all(self) -> None:
        cases = self.bench.cases
        if self.bench.must_prune:
            # One of each depth first: a cache that is only ever filled from below is never wrong.
            ladder = {len(case[0].moves): case for case in cases}
            self.try_each(ladder[moves] for moves in sorted(ladder))
        self.try_each(self.bench.small)
        if self.bench.is_search and self._done and not self.wrong:
            self._try_from_the_top(cases)
        self.try_each(cases)

    def try_each(self, cases: Iterable[Case]) -> None:
        for case in cases:
            if not self._is_over and id(case) not in self._done:
                self._try(case)

    def _try(self, case: Case) -> None:
        allowed = self.bench.allowance(case)
        steps = min(allowed, self.steps_left)
        trial = self.bench.trial(self.function, case, steps)
        self.steps_left -= self.bench.cost(trial) if self._is_quick else trial.outcome.steps
        kind = trial.outcome.problem.kind if trial.outcome.problem else "error"
        self._is_over = kind != "error" or self.steps_left <= 0
        if kind == "steps" and steps < allowed:
            return  # the check has run out, which is no fault of this call
        self._done[id(case)] = trial
        if not trial.passed:
            self.wrong.append(trial)
            self._is_over |= self._is_quick
            if not self._is_over:
                self.steps_left = min(self.steps_left, DIAGNOSIS_STEPS)
        self.status(f"Checking… {len(self._done):,} cases so far.")

    def _try_from_the_top(self, cases: list[Case]) -> None:
        """The largest tree holds the others, so its calls on itself can stand in for them."""
        function, top, done = self.function, max(cases, key=self.bench.boards), self.done
        pace = sum(t.outcome.steps for t in done) / sum(self.bench.boards(t.case) for t in done)
        if id(top) in self._done or pace * self.bench.boards(top) > self.steps_left:
            return
        left = {case[0]: case for case in cases if id(case) not in self._done and len(case) == 1}
        with _witnessing(function, left) as results:
            self._try(top)
        for board, found in results.items():
            case, tidy = left[board], self.bench.exercise.tidy
            seen = [Trial(case, Outcome(r), tidy(r), self.bench.right(case)) for r in found]
            if all(trial.passed for trial in seen):
                self._done.setdefault(id(case), seen[0])


def some_of(items: Sequence[T], count: int) -> list[T]:
    """The same few every time, from all over the list."""
    return Random(0).sample(items, min(count, len(items)))


@contextmanager
def _witnessing(function: Any, boards: Container[Board]) -> Iterator[dict[Board, list[Any]]]:
    """What a function of a board alone returns, when it calls itself by name on these boards."""
    results: dict[Board, list[Any]] = {}
    name = getattr(function, "__name__", "")
    names: Any = getattr(function, "__globals__", {})

    def witness(*args: Any, **more: Any) -> Any:
        is_wanted = len(args) == 1 and not more and isinstance(args[0], Board) and args[0] in boards
        names[name] = witness if is_wanted else function  # nothing beneath another is of interest
        result = function(*args, **more)
        names[name] = witness
        if is_wanted:
            results.setdefault(args[0], []).append(result)
        return result

    is_plain = names.get(name) is function and not (vars(function) or function.__defaults__)
    try:
        names.update({name: witness} if is_plain else {})
        yield results
    finally:
        names.update({name: function} if is_plain else {})

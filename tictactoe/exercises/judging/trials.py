"""Call an answer on its cases. Every budget counts steps, so every computer tries the same ones."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, TypeVar

from ..._functions.snapshots import Snapshot, is_shared
from ..._guard.budget import MAX_DEPTH
from ..._guard.guard import Guard
from ..._progress import Status, unwatched
from ...trees import tree_size
from ..definitions import Case, FunctionExercise, SearchExercise, Trial
from .arguments import contents, copied

CALL_STEPS = 400_000  # for one call; a win check needs about 50
SEARCH_STEPS = 8_000_000  # for one call on a large tree, or more if smaller ones took as many
SMALL_TREE = 300  # boards; every position with four marks or more has such a tree
STEPS_PER_BOARD = 1_200  # more for each board in a small tree; a plain minimax needs about 4

T = TypeVar("T")


class _Prepared:
    """What every call on one case needs: its right answers, and a way to copy it."""

    __slots__ = ("case", "copy", "cost", "held", "right")

    def __init__(self, case: Case, right: Sequence[Any]) -> None:
        self.case = case  # so that its id is never another case's
        self.right, self.cost = right, 0  # of a copy, in microseconds
        self.copy: Callable[[], Case] | None = None  # if nothing can change it
        if is_shared(case):
            return
        self.held = list(map(contents, case))
        if all(is_shared(tuple(each) if isinstance(each, list) else each) for each in case):
            self.copy, self.cost = partial(copied, case), 30
        else:
            snapshot = Snapshot(case)
            self.copy, self.cost = lambda: snapshot.copy().thing, 50 + len(snapshot.data) // 8


class Bench:
    """An exercise's cases, on which any number of functions can be tried."""

    def __init__(self, exercise: FunctionExercise) -> None:
        self.exercise, self.cases = exercise, list(exercise.cases())
        self.is_search = isinstance(exercise, SearchExercise)
        self.small = [case for case in self.cases if self.boards(case) <= SMALL_TREE]
        self.large = [case for case in self.cases if self.boards(case) > SMALL_TREE]
        self.extra = exercise.allowance()
        self._guard = Guard(depth=max(self.extra.depth, MAX_DEPTH))
        self._prepared: dict[int, _Prepared] = {}  # by the case's id, as it may hold a list

    def boards(self, case: Case) -> int:
        return tree_size(case[0]) if self.is_search else 0

    def allowance(self, case: Case) -> int:
        return (
            CALL_STEPS
            + self.extra.for_a_call
            + STEPS_PER_BOARD * min(self.boards(case), SMALL_TREE)
        )

    def trial(
        self, function: Callable[..., Any], case: Case, steps: float, **watching: Any
    ) -> Trial:
        """Make one call.

        It gets a copy of whatever can be changed, which is looked at afterwards.
        """
        known = self._prepare(case)
        given = after = known.copy() if known.copy else case
        if after is not case:
            given = tuple(map(self._to_use_up, self.exercise.parameters, after))
        outcome = self._guard.run(function, *given, steps=steps, **watching)
        if outcome.problem:
            return Trial(case, outcome, None, known.right)
        try:
            got, spoiled = self._examined(outcome.result, after, case)
        except Exception:  # such as a node that holds itself, or an __eq__ that raises
            got, spoiled = "it left values that make no sense here", ""
        return Trial(case, outcome, got, known.right, spoiled)

    def _examined(self, result: Any, after: Case, case: Case) -> tuple[Any, str]:
        """Give what is to be judged, and a parameter that was changed and should not be."""
        exercise, spoiled = self.exercise, ""
        if after is not case:
            before = self._prepare(case).held
            for name, new, old in zip(exercise.parameters, after, before, strict=True):
                if name not in exercise.changes and contents(new) != old:
                    spoiled = name
        got = exercise.effect(result, after, case) if exercise.effect else exercise.tidy(result)
        return got, spoiled

    def cost(self, trial: Trial) -> int:
        """Estimate the microseconds that a trial takes on a slow computer."""
        running = int(trial.outcome.steps * self.exercise.step_cost)
        return 60 + self._prepare(trial.case).cost + running

    def _prepare(self, case: Case) -> _Prepared:
        if not (known := self._prepared.get(id(case))):
            known = self._prepared[id(case)] = _Prepared(case, self.exercise.right(*case))
        return known

    def _to_use_up(self, name: str, argument: Any) -> Any:
        """It may empty such a list, and we still have to see what was in it."""
        is_its_own = isinstance(argument, list) and name in self.exercise.changes
        return list(argument) if is_its_own else argument


class Trials:
    """The calls of one copy of a function."""

    def __init__(
        self, bench: Bench, function: Callable[..., Any], status: Status = unwatched
    ) -> None:
        self.bench, self.function, self.status = bench, function, status
        self.wrong: list[Trial] = []
        self.steps = self.cost = 0
        self._most_steps, self._most_boards = 0, 1  # of any one call
        self._done: dict[int, Trial] = {}

    @property
    def done(self) -> list[Trial]:
        """The simplest first."""
        return [self._done[id(case)] for case in self.bench.cases if id(case) in self._done]

    @property
    def is_whole(self) -> bool:
        return len(self._done) == len(self.bench.cases)

    def untried(self, cases: Iterable[Case]) -> Iterable[Case]:
        return (case for case in cases if id(case) not in self._done)

    def until_wrong(
        self, cases: Iterable[Case], goes_on: Callable[[], bool] = lambda: True
    ) -> None:
        for case in cases:
            if self.wrong or not goes_on():
                return
            self.try_one(case)

    def try_one(self, case: Case) -> Trial:
        trial = self.bench.trial(self.function, case, self.allowance(case))
        self.steps += trial.outcome.steps
        self.cost += self.bench.cost(trial)
        self._done[id(case)] = trial
        if trial.passed:
            self._most_steps = max(self._most_steps, trial.outcome.steps)
            self._most_boards = max(self._most_boards, self.bench.boards(case))
        else:
            self.wrong.append(trial)
        self.status(f"Checking… {len(self._done):,} cases so far.")
        return trial

    def allowance(self, case: Case) -> int:
        """Give a large tree many times what the largest so far took, to stop only a runaway."""
        if (boards := self.bench.boards(case)) <= SMALL_TREE:
            return self.bench.allowance(case)
        return max(SEARCH_STEPS, 5 * self._most_steps * max(boards // self._most_boards, 2))


def some_of(items: Sequence[T], count: int) -> list[T]:
    """Pick the same few every time, from all over the list."""
    return Random(0).sample(items, min(count, len(items)))

"""Judge a function: on a copy, on every case, and on what it keeps between calls."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from ..._functions.snapshots import Copy, Snapshot
from ..._progress import Status, unwatched
from ..definitions import Case, Complaint, Trial
from .leftovers import Watch
from .memoizing import calls_itself, memoized_copy
from .trials import CALL_STEPS, Bench, Trials, some_of

CHECK_STEPS = 60_000_000  # for a whole check. Two thirds go to the cases in their order.
SLOW_STEPS = 6_000_000  # after these, a quick look at the largest cases may end the check sooner
REPEAT_STEPS = 6_000_000  # for calling it again, if it keeps something between calls
OPENINGS = 10  # the largest cases


@dataclass
class Finding:
    """What the cases showed.

    With no failure and no complaint, it is right on all that were tried.
    """

    trials: Trials
    failure: Trial | None = None
    remembers: list[str] = field(default_factory=list)  # the variables, if a first call is right
    complaint: Complaint | None = None

    @property
    def is_right(self) -> bool:
        return self.trials.is_whole and not (self.failure or self.complaint)

    @property
    def can_be_traced(self) -> bool:
        problems = (each.outcome.problem for each in (self.failure, *self.trials.wrong) if each)
        return not any(problem and problem.in_one_call for problem in problems)


def judge(
    bench: Bench,
    snapshot: Snapshot,
    status: Status = unwatched,
    goes_on: Callable[[Trials], bool] = lambda trials: True,
) -> Finding:
    """Try every case, until one fails or `goes_on` says no."""
    copy = _copy_for(bench, snapshot)
    watch, trials = Watch(snapshot, copy), Trials(bench, copy.thing, status)

    def within(steps: float) -> Callable[[], bool]:
        return lambda: trials.steps < steps + bench.extra.for_the_check and goes_on(trials)

    trials.until_wrong(bench.cases, within(SLOW_STEPS))
    if not (trials.wrong or trials.is_whole) and (quick := _quick_failure(bench, snapshot)):
        return Finding(trials, quick)
    trials.until_wrong(trials.untried(bench.cases), within(2 * CHECK_STEPS / 3))
    trials.until_wrong(trials.untried(bench.cases[-1:]), lambda: goes_on(trials))
    trials.until_wrong(trials.untried(reversed(bench.cases)), within(CHECK_STEPS))
    if trials.wrong:
        return _with_its_cause(trials, snapshot, watch)
    if watch.changed() and (later := _failure_in_another_order(trials, snapshot, watch)):
        return later
    exercise, complaint = bench.exercise, None
    if trials.is_whole and exercise.overall:
        complaint = exercise.overall(trials.done)
    if exercise.method and not complaint:
        complaint = exercise.method(snapshot.copy().thing)
    return Finding(trials, complaint=complaint)


def _copy_for(bench: Bench, snapshot: Snapshot) -> Copy:
    """Remembering results only slows a function that searches nothing. A teacher's may search."""
    may_search = bench.is_search or not bench.exercise.lesson
    is_recursive = any(calls_itself(each.__code__) for each in snapshot.functions)
    return memoized_copy(snapshot) if may_search or is_recursive else snapshot.copy()


def _quick_failure(bench: Bench, snapshot: Snapshot) -> Trial | None:
    """A slow search often has a rule of its own for the openings, which answers at once."""
    for case in bench.large[-OPENINGS:]:
        trial = bench.trial(snapshot.copy().thing, case, CALL_STEPS / 10)
        if not trial.passed and not trial.outcome.problem:
            return trial
    return None


def _failure_in_another_order(trials: Trials, snapshot: Snapshot, watch: Watch) -> Finding | None:
    """What it keeps may spoil a second call, or be right only if it is filled from below."""
    bench = trials.bench
    again = Trials(bench, trials.function, trials.status)
    again.until_wrong(bench.small, lambda: again.steps < REPEAT_STEPS)
    if again.wrong:
        return _with_its_cause(again, snapshot, watch)
    copy = _copy_for(bench, snapshot)
    watch, anew = Watch(snapshot, copy), Trials(bench, copy.thing, trials.status)
    ladder: list[Case] = list(
        {bench.boards(case).bit_length(): case for case in bench.cases}.values()
    )
    anew.until_wrong(
        chain(ladder, anew.untried(reversed(bench.cases))), lambda: anew.steps < REPEAT_STEPS
    )
    return _with_its_cause(anew, snapshot, watch) if anew.wrong else None


def _with_its_cause(trials: Trials, snapshot: Snapshot, watch: Watch) -> Finding:
    bench, failure = trials.bench, trials.wrong[0]
    if not watch.changed():
        return Finding(trials, failure)

    def call(function: Any) -> Trial:
        return bench.trial(function, failure.case, trials.allowance(failure.case))

    first = call(_copy_for(bench, snapshot).thing)
    if not first.passed:
        return Finding(trials, first)  # which the stepper will show too
    return Finding(trials, failure, watch.to_blame(lambda function: call(function).passed))


def probe(bench: Bench) -> Callable[[Any], bool]:
    """Give a way to call a function on a few cases, which says whether it got them all right."""
    cases = [*some_of(bench.small, 6), *bench.small[-2:]]

    def run(function: Any) -> bool:
        trials = [
            bench.trial(function, case, CALL_STEPS / 5 + bench.extra.for_a_call) for case in cases
        ]
        return all(trial.passed for trial in trials)

    return run

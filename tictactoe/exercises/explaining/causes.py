"""Name the likely cause of a failure, from what the answer does on many cases."""

from contextlib import suppress
from dataclasses import replace

from ..._functions.snapshots import Snapshot
from ..definitions import Behaviour, Mistake
from ..judging.functions import Finding
from .deadline import Deadline
from .mistakes.general import GENERAL
from .mistakes.other_shapes import other_shape

DIAGNOSIS_STEPS = 3_000_000  # for running on after a failure
ENOUGH_EVIDENCE = 2_000  # cases, for naming a mistake in a function that was not tried on all


def run_on(finding: Finding, deadline: Deadline) -> None:
    """Try more cases after a failure, unless the answer has run away."""
    trials, last = finding.trials, finding.failure
    end = trials.steps + DIAGNOSIS_STEPS
    for case in trials.untried(trials.bench.cases):
        ran_away = last and last.outcome.problem and last.outcome.problem.kind != "error"
        if ran_away or trials.steps >= end or deadline.has_passed:
            return
        last = trials.try_one(case)


def likely_cause(finding: Finding, snapshot: Snapshot) -> Mistake | None:
    assert finding.failure
    bench, done = finding.trials.bench, finding.trials.done
    exercise, has_evidence = bench.exercise, len(done) >= min(len(bench.cases), ENOUGH_EVIDENCE)
    if has_evidence and exercise.asks_for_values and (shape := other_shape(done)):
        return shape
    wrong = [
        finding.failure,
        *(t for t in done if not t.passed and t.case is not finding.failure.case),
    ]
    behaviour = Behaviour(snapshot.copy().thing, done, wrong, exercise.tidy)
    for mistake in (*GENERAL, *exercise.mistakes):
        with suppress(Exception):  # an answer too odd for this test has some other cause
            can_tell = has_evidence or not mistake.needs_every_case
            if can_tell and mistake.matches and (found := mistake.matches(behaviour)):
                return replace(mistake, advice=mistake.advice.replace("{}", str(found)))
    return None

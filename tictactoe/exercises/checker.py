"""Try an answer, and find the simplest case on which it fails."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from types import FunctionType
from typing import Any

from .._arguments import accepts, further_parameters, with_window
from .._guard.chance import borrowing_chance, course_dice, following, own_dice, reseed
from .._guard.guard import waiting_once
from .._guard.hush import hushed
from .._guard.problems import describe_error
from .._words import plural
from ..analysis.records import Status, unwatched
from . import shapes
from .attempts import is_untouched, takes_a_window, why_not_callable
from .borrowing import find_loan
from .definitions import (
    Behaviour,
    Exercise,
    FunctionExercise,
    Mistake,
    SearchExercise,
    Trial,
    ValueExercise,
)
from .earlier import note_answer, unfinished_helper
from .failures import failure_report
from .mistakes.general import GENERAL
from .report import Report
from .snapshots import Snapshot
from .trials import Bench, Trials, some_of
from .values import check_value

ENOUGH_EVIDENCE = 2_000  # cases, for naming a mistake in a function that was not tried on all
_EARLIER = Mistake("an earlier exercise", "", None)


def run_check(
    exercise: Exercise, answer: Any, status: Status = unwatched, finds_line: bool = True
) -> Report:
    note_answer(exercise, answer)
    if is_untouched(exercise, answer):
        if isinstance(exercise, FunctionExercise) and exercise.starter:
            expose = partial(_judge, exercise, answer, unwatched, finds_line=False)
            return Report(exercise, "not attempted", expose=expose)
        return Report(exercise, "not attempted")
    return _judge(exercise, answer, status, finds_line)


def _judge(exercise: Exercise, answer: Any, status: Status, finds_line: bool) -> Report:
    with borrowing_chance(), hushed(None), waiting_once():
        reseed(exercise.name)  # so that even an answer that uses chance gets one verdict
        try:
            if isinstance(exercise, ValueExercise):
                return _after_helpers(check_value(exercise, answer, status), answer)[0]
            assert isinstance(exercise, FunctionExercise)
            dice = [each for each in own_dice(answer) if isinstance(each, Random)]
            with following(exercise.name, dice + course_dice(answer)):
                return _check_function(exercise, answer, status, finds_line)
        except Exception as error:  # the learner's own errors stop at the guard
            text = "The checker failed, which says nothing about whether your answer is right."
            return Report(exercise, "error", (text, f"For the teacher: {describe_error(error)}"))


def _check_function(
    exercise: FunctionExercise, function: Any, status: Status, finds_line: bool
) -> Report:
    bench, before = Bench(exercise), None
    if complaint := why_not_callable(exercise, function):
        needs_more = callable(function) and not accepts(function, 1)
        if not (bench.must_prune and needs_more and takes_a_window(function)):
            is_search = needs_more and isinstance(exercise, SearchExercise)
            shape = shapes.OTHER_ARGUMENTS if is_search else None
            return Report(exercise, "failed", (complaint,), mistake=shape)
        first, *others = further_parameters(function)
        function = with_window(function) if others else partial(function, **{first: -inf})
    with suppress(Exception):  # it may use something that cannot be copied, such as an open file
        names = [getattr(function, "__name__", ""), *re.findall(r"\w+", exercise.answer)]
        before = Snapshot(function, names) if finds_line else None
    trials = Trials(bench, function, status)
    report, suspect = _after_helpers(_try(trials), function)
    if before and report.status == "failed" and report.board:
        from .slips import find_slip  # late, as most checks do without it

        status("Looking for the line that is at fault…")
        wrong = [trial for trial in trials.done if not trial.passed]
        with suppress(Exception):  # the report is true without a line
            if (wrong or bench.must_prune) and (slip := find_slip(bench, before, wrong, suspect)):
                return replace(report, slip=slip, mistake=slip.mistake or report.mistake)
    return report


def _try(trials: Trials) -> Report:
    bench, function, exercise = trials.bench, trials.function, trials.bench.exercise
    # First, while its cache is cold.
    prunes = shapes.prunes(function, bench.prunes_for_both) if bench.must_prune else True
    if prunes is False:
        trials.try_each(bench.small)
    else:
        trials.try_all()
    done = trials.done
    if trials.wrong:
        if all(map(_is_placeholder, done)):
            return Report(exercise, "not attempted")
        behaviour = Behaviour(function, done, [t for t in done if not t.passed], exercise.tidy)
        mistake = _diagnose(
            exercise, behaviour, len(done) >= min(len(bench.cases), ENOUGH_EVIDENCE)
        )
        return failure_report(exercise, function, behaviour.wrong[0], mistake)
    if prunes is False:
        text, probe = f"It is right on the {len(done):,} positions tried.", shapes.PROBE
        is_half_done = bench.prunes_for_both and shapes.prunes(function)
        lack = shapes.ONE_SIDED if is_half_done else shapes.NEVER_PRUNES
        return Report(exercise, "failed", (text,), probe, lack, function, (probe,))
    if exercise.overall and (complaint := exercise.overall(done)):
        return Report.of(exercise, complaint)
    remarks = []
    if isinstance(exercise, SearchExercise) and exercise.must_prune:
        unseen = "It was not seen to call itself on later boards, so its pruning was not seen."
        remarks.append(
            shapes.remark_on_pruning(function, exercise.model_visits) if prunes else unseen
        )
    return _pass(bench, function, done, remarks)


def _after_helpers(report: Report, answer: Any) -> tuple[Report, FunctionType | None]:
    """Until its helpers are right, an answer's behaviour says nothing about its own code."""
    if report.status == "failed" and (found := unfinished_helper(report.exercise, answer)):
        text, helper = found
        return replace(report, lines=(text, *report.lines), mistake=_EARLIER), helper
    return report, None


def _diagnose(
    exercise: FunctionExercise, behaviour: Behaviour, has_evidence: bool
) -> Mistake | None:
    if (
        has_evidence
        and exercise.asks_for_values
        and (shape := shapes.other_shape(behaviour.trials))
    ):
        return shape
    for mistake in (*GENERAL, *exercise.mistakes):
        with suppress(Exception):  # an answer too odd for this test has some other cause
            can_tell = has_evidence or not mistake.needs_every_case
            if can_tell and mistake.matches and (found := mistake.matches(behaviour)):
                return replace(mistake, advice=mistake.advice.replace("{}", str(found)))
    return None


def _is_placeholder(trial: Trial) -> bool:
    problem = trial.outcome.problem
    return isinstance(problem.error, NotImplementedError) if problem else trial.got is ...


def _pass(
    bench: Bench, function: Callable[..., Any], trials: list[Trial], remarks: list[str]
) -> Report:
    exercise, cases = bench.exercise, len(bench.cases)
    positions = len({trial.board for trial in trials})
    extent = f"Right on all {plural(positions, 'position')} tried."
    if len(trials) > positions:
        extent = f"Right in all {cases:,} cases tried, on {plural(positions, 'position')}."
    if len(trials) < cases:
        noun = "case" if len(trials) > positions else "position"
        extent = (
            f"Right on {len(trials):,} of the {plural(cases, noun)}. "
            "It takes too many steps to be tried on the rest."
        )
    if len(trials) < cases / 2:
        return Report(exercise, "failed", (extent, "That is too few to tell. Can it do less work?"))
    if printing := sum(trial.outcome.printed_length > 0 for trial in trials):
        remarks.append(f"It printed something in {plural(printing, 'call')}, which is not shown.")
    if exercise.remark:
        remarks.append(exercise.remark(trials))
    report = Report(exercise, "passed", (extent, *filter(None, remarks)))
    return report.noting(find_loan(exercise, function, some_of(bench.small, 12)))

"""Try an answer, and find the simplest case on which it fails."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from .._arguments import accepts, as_square
from .._guard.chance import borrowing_chance, reseed
from .._guard.guard import waiting_once
from .._guard.hush import hushed
from .._guard.problems import Problem, describe_error, short_repr
from .._words import plural
from . import shapes
from .attempts import is_untouched, takes_a_window, why_not_callable
from .borrowing import find_loan
from .definitions import (
    Behaviour,
    Case,
    Exercise,
    FunctionExercise,
    Mistake,
    SearchExercise,
    Trial,
    ValueExercise,
)
from .mistakes.general import GENERAL
from .mistakes.searches import NEVER_PRUNES
from .report import Report
from .trials import Progress, Trials, small_trees
from .values import check_value

ENOUGH_EVIDENCE = 2_000  # cases, for naming a mistake in a function that was not tried on all


def run_check(exercise: Exercise, answer: Any, progress: Progress) -> Report:
    if is_untouched(exercise, answer):
        if isinstance(exercise, FunctionExercise) and exercise.starter:
            expose = partial(_judge, exercise, answer, len)
            return Report(exercise, "not attempted", expose=expose)
        return Report(exercise, "not attempted")
    return _judge(exercise, answer, progress)


def _judge(exercise: Exercise, answer: Any, progress: Progress) -> Report:
    with borrowing_chance(), hushed(None), waiting_once():
        reseed(exercise.name)  # so that even an answer that uses chance gets one verdict
        try:
            if isinstance(exercise, ValueExercise):
                return check_value(exercise, answer, progress)
            assert isinstance(exercise, FunctionExercise)
            return _check_function(exercise, answer, progress)
        except Exception as error:  # the learner's own errors stop at the guard
            text = "The checker failed, which says nothing about whether your answer is right."
            return Report(exercise, "error", (text, f"For the teacher: {describe_error(error)}"))


def _check_function(exercise: FunctionExercise, function: Any, progress: Progress) -> Report:
    must_prune = isinstance(exercise, SearchExercise) and exercise.must_prune
    if complaint := why_not_callable(exercise, function):
        needs_more = callable(function) and not accepts(function, 1)
        is_search = needs_more and _gives_values(exercise)
        arguments = shapes.working_arguments(function) if is_search else None
        if must_prune and needs_more and takes_a_window(function, arguments):
            function = shapes.with_window(function)
        else:
            shape = shapes.other_arguments(function, arguments) if arguments else None
            return Report(exercise, "failed", (complaint,), mistake=shape)
    cases, trials = list(exercise.cases()), Trials(exercise, function, progress)
    prunes = shapes.prunes(function) if must_prune else True  # first, while its cache is cold
    if prunes is False:
        trials.try_each(small_trees(cases))
    else:
        trials.try_all(cases)
    done = [trials.done[case] for case in cases if case in trials.done]
    if trials.has_failed:
        behaviour = Behaviour(
            function, done, [trial for trial in done if not trial.passed], exercise.tidy
        )
        return _failure(exercise, behaviour, len(done) >= min(len(cases), ENOUGH_EVIDENCE))
    if prunes is False:
        text = f"It is right on the {len(done):,} positions tried, but it never prunes."
        probe = shapes.PROBE
        return Report(exercise, "failed", (text,), probe, NEVER_PRUNES, function, (probe,))
    remarks = []
    if must_prune:
        unseen = "It was not seen to call itself on later boards, so its pruning was not seen."
        remarks.append(shapes.remark_on_pruning(function) if prunes else unseen)
    return _pass(exercise, function, done, cases, remarks)


def _gives_values(exercise: FunctionExercise) -> bool:
    """Does it ask for each board's value, as minimax does?"""
    return isinstance(exercise, SearchExercise) and exercise.asks_for_values


def _diagnose(
    exercise: FunctionExercise, behaviour: Behaviour, has_evidence: bool
) -> Mistake | None:
    results = [(trial.board, trial.got) for trial in behaviour.trials]
    if has_evidence and _gives_values(exercise) and (shape := shapes.other_shape(results)):
        return shape
    for mistake in (*GENERAL, *exercise.mistakes):
        with suppress(Exception):  # an answer too odd for this test has some other cause
            if (has_evidence or not mistake.needs_every_case) and mistake.matches(behaviour):
                return mistake
    return None


def _failure(exercise: FunctionExercise, behaviour: Behaviour, has_evidence: bool) -> Report:
    if all(map(_is_placeholder, behaviour.trials)):
        return Report(exercise, "not attempted")
    trial = behaviour.wrong[0]
    outcome, setting = trial.outcome, _setting(exercise, trial)
    lines = [f"{setting}, your function returned `{short_repr(outcome.result)}`."]
    if outcome.problem:
        lines = [f"{setting}, your function gave no answer.", outcome.problem.message]
        if outcome.problem.line_number:
            lines.append(_where(outcome.problem))
    expected = [f"`{_as_typed(answer)}`" for answer in trial.right]
    expected[4:] = ["another"] if expected[4:] else []
    lines.append(f"Expected {' or '.join(expected)}. {exercise.why(*trial.case)}")
    if outcome.printed.strip():
        lines.append(f"It printed: `{outcome.printed.strip()[:80]}`")
    mistake = _diagnose(exercise, behaviour, has_evidence)
    return Report(
        exercise, "failed", tuple(lines), trial.board, mistake, behaviour.function, trial.case
    )


def _setting(exercise: FunctionExercise, trial: Trial) -> str:
    given = [
        f"`{name} = {('', 'ONE', 'TWO')[value] if name == 'token' else value}`"
        for name, value in zip(exercise.parameters[1:], trial.case[1:], strict=True)
    ]
    parts = ["On this board"]
    if given:
        parts.append(f"with {', '.join(given)}")
    if trial.board.k != 3:
        parts.append(f"where {trial.board.k} in a line wins")
    return ", ".join(parts)


def _where(problem: Problem) -> str:
    inside = f" in `{problem.function}`," if problem.function.isidentifier() else ""
    return f"It was{inside} at line {problem.line_number}: `{problem.line}`"


def _as_typed(answer: Any) -> str:
    """A collection of squares is shown as the list that the lessons ask for."""
    is_collection = isinstance(answer, tuple) and all(map(as_square, answer))
    return short_repr(list(answer) if is_collection else answer)


def _is_placeholder(trial: Trial) -> bool:
    problem = trial.outcome.problem
    return isinstance(problem.error, NotImplementedError) if problem else trial.got is ...


def _pass(
    exercise: FunctionExercise,
    function: Callable[..., Any],
    trials: list[Trial],
    cases: list[Case],
    remarks: list[str],
) -> Report:
    positions = len({case[0] for case in cases})
    noun, extent = "position", f"Right on all {plural(positions, 'position')} tried."
    if len(cases) > positions:
        noun = "case"
        extent = f"Right in all {len(cases):,} cases tried, on {plural(positions, 'position')}."
    if len(trials) < len(cases):
        extent = (
            f"Right on {len(trials):,} of the {plural(len(cases), noun)}. "
            "It takes too many steps to be tried on the rest."
        )
    if len(trials) < len(cases) / 2:
        return Report(exercise, "failed", (extent, "That is too few to tell. Can it do less work?"))
    if printing := sum(trial.outcome.printed_length > 0 for trial in trials):
        remarks.append(f"It printed something in {plural(printing, 'call')}, which is not shown.")
    if exercise.remark:
        remarks.append(exercise.remark(trials))
    report = Report(exercise, "passed", (extent, *filter(None, remarks)))
    sample = small_trees(cases) if isinstance(exercise, SearchExercise) else cases
    return report.noting(find_loan(exercise, function, sample[:: len(sample) // -12 or -1]))

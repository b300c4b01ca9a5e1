"""Try an answer, and find the simplest case on which it fails."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

from .._arguments import as_square
from .._classroom.cards import make_card
from .._classroom.contestant import Contestant, Forfeit, borrowing_chance
from .._drawing.markup import plural
from ..analysis import Record
from ..players import name_of
from ..tracing.guard import Problem, run_guarded
from ..tracing.steps import short_repr
from ..trees import tree_size
from .attempts import fitted, is_untouched, why_not_callable
from .definitions import (
    Behaviour,
    Case,
    Complaint,
    Exercise,
    FunctionExercise,
    Mistake,
    PlayerExercise,
    SearchExercise,
    Trial,
    ValueExercise,
)
from .mistakes.general import GENERAL
from .mistakes.searches import NEVER_PRUNES, PROBE, prunes
from .report import Report

CALL_STEPS, CALL_SECONDS = 200_000, 1.5  # for one call; a win check needs about 100 steps
STEPS_PER_BOARD = 1_000  # more for each board in a search's tree; a plain minimax needs 8
SEARCH_STEPS = 6_000_000  # for the whole check of a search
CHECK_SECONDS = 12  # for the whole of any check
DIAGNOSIS_SECONDS = 6  # for running on after a failure, to recognise the mistake
DIAGNOSIS_CASES = 4_000  # the same, for a search

Progress = Callable[[str], None]


def run_check(exercise: Exercise, answer: Any, progress: Progress) -> Report:
    if is_untouched(exercise, answer):
        if isinstance(exercise, FunctionExercise) and exercise.starter:
            expose = partial(_check_function, exercise, answer, lambda text: None)
            return Report(exercise, "not attempted", expose=expose)
        return Report(exercise, "not attempted")
    if isinstance(exercise, ValueExercise):
        return _check_value(exercise, answer, progress)
    assert isinstance(exercise, FunctionExercise)
    if complaint := why_not_callable(exercise, answer):
        return Report(exercise, "failed", (complaint,))
    return _check_function(exercise, fitted(exercise, answer), progress)


def _check_value(exercise: ValueExercise, answer: Any, progress: Progress) -> Report:
    try:
        if isinstance(exercise, PlayerExercise):
            answer = _exact_record(answer, progress)
        complaint = exercise.judge(answer)
    except (Forfeit, TypeError, ValueError) as error:
        complaint = Complaint(str(error))
    if complaint is None:
        return Report(exercise, "passed", (exercise.praise,))
    return Report(exercise, "failed", (complaint.text,), complaint.board, game=complaint.game)


def _exact_record(player: Any, progress: Progress) -> Record:
    with borrowing_chance():
        card = make_card(Contestant(name_of(player), player), 0, progress)
    if card.sampled:
        raise ValueError("It uses chance. This exercise needs one answer to each board.")
    return card.record


def _check_function(
    exercise: FunctionExercise, function: Callable[..., Any], progress: Progress
) -> Report:
    cases = list(exercise.cases())
    must_prune = isinstance(exercise, SearchExercise) and exercise.must_prune
    order = cases
    pruning = None
    if must_prune:
        pruning = prunes(function)  # first, while any cache of the learner's is still cold
        order = (
            _small_to_large_and_again(cases) if pruning is not False else cases[:DIAGNOSIS_CASES]
        )
    trials = _run_trials(exercise, function, order, progress)
    rank = {case: n for n, case in enumerate(cases)}
    wrong = sorted((trial for trial in trials if not trial.passed), key=lambda t: rank[t.case])
    if wrong:
        has_evidence = len(trials) == len(cases) or (
            isinstance(exercise, SearchExercise) and len(trials) >= DIAGNOSIS_CASES / 2
        )
        behaviour = Behaviour(function, trials, wrong)
        return _failure(exercise, behaviour, _diagnose(exercise, behaviour, has_evidence))
    if pruning is False:
        text = (
            f"It gave the right answer on the {len(trials):,} positions tried, but it never prunes."
        )
        return Report(exercise, "failed", (text,), PROBE, NEVER_PRUNES, function, (PROBE,))
    report = _pass(exercise, trials, cases)
    if must_prune and pruning is None:
        unseen = (
            "It made no moves with `board.play` on the test board, so its pruning was not seen."
        )
        report = replace(report, lines=(*report.lines, unseen))
    return report


def _small_to_large_and_again(cases: list[Case]) -> list[Case]:
    """One case of each depth first. A cache that is only ever filled from below is never wrong."""
    ladder = {len(case[0].moves): case for case in cases}
    return list(dict.fromkeys([*(ladder[moves] for moves in sorted(ladder)), *cases]))


def _run_trials(
    exercise: FunctionExercise, function: Callable[..., Any], cases: list[Case], progress: Progress
) -> list[Trial]:
    is_search = isinstance(exercise, SearchExercise)
    steps_left, deadline = SEARCH_STEPS if is_search else math.inf, monotonic() + CHECK_SECONDS
    trials: list[Trial] = []
    failures = 0
    for case in cases:
        boards = tree_size(case[0]) if is_search else 0
        steps, seconds = CALL_STEPS + STEPS_PER_BOARD * boards, CALL_SECONDS + boards / 1000
        limits = min(steps, steps_left), min(seconds, deadline - monotonic() + CALL_SECONDS)
        outcome = run_guarded(function, *case, steps=limits[0], seconds=limits[1])
        steps_left -= outcome.steps
        kind = outcome.problem.kind if outcome.problem else None
        if (kind == "steps" and limits[0] < steps) or (kind == "time" and limits[1] < seconds):
            break  # the check has run out, which is no fault of this call
        trial = Trial(case, outcome, exercise.tidy(outcome.result), exercise.right(*case))
        trials.append(trial)
        if not trial.passed:
            failures += 1
            deadline = min(deadline, monotonic() + DIAGNOSIS_SECONDS)
        always_raises = kind == "error" and failures == len(trials) >= 20
        seen_enough = is_search and failures and len(trials) >= DIAGNOSIS_CASES
        if kind not in (None, "error") or always_raises or seen_enough or monotonic() > deadline:
            break
        progress(f"Checking… {len(trials):,} of {len(cases):,} tried.")
    return trials


def _diagnose(
    exercise: FunctionExercise, behaviour: Behaviour, has_evidence: bool
) -> Mistake | None:
    known = [m for m in (*GENERAL, *exercise.mistakes) if has_evidence or not m.needs_every_case]
    return next((mistake for mistake in known if mistake.matches(behaviour)), None)


def _failure(exercise: FunctionExercise, behaviour: Behaviour, mistake: Mistake | None) -> Report:
    trial = behaviour.wrong[0]
    outcome = trial.outcome
    if all(map(_is_placeholder, behaviour.trials)):
        return Report(exercise, "not attempted")
    given = [
        f"`{name} = {('', 'ONE', 'TWO')[value] if name == 'token' else value}`"
        for name, value in zip(exercise.parameters[1:], trial.case[1:], strict=True)
    ]
    setting = "On this board" + f", with {', '.join(given)}" * bool(given)
    setting += f", where {trial.board.k} in a line wins" * (trial.board.k != 3)
    lines = [f"{setting}, your function returned `{short_repr(outcome.result)}`."]
    if outcome.problem:
        lines = [f"{setting}, your function gave no answer.", outcome.problem.message]
        if outcome.problem.line_number:
            lines.append(_where(outcome.problem))
    expected = " or ".join(f"`{_as_typed(answer)}`" for answer in trial.right[:4])
    lines.append(
        f"Expected {expected}{' or another' * (len(trial.right) > 4)}. {exercise.why(*trial.case)}"
    )
    if outcome.printed.strip():
        lines.append(f"It printed: `{outcome.printed.strip()[:80]}`")
    return Report(
        exercise, "failed", tuple(lines), trial.board, mistake, behaviour.function, trial.case
    )


def _where(problem: Problem) -> str:
    inside = f" in `{problem.function}`," if problem.function.isidentifier() else ""
    return f"It was{inside} at line {problem.line_number}: `{problem.line}`"


def _as_typed(answer: Any) -> str:
    """A collection of squares is shown as the list that the lessons ask for."""
    is_collection = isinstance(answer, tuple) and as_square(answer) is None
    return short_repr(list(answer) if is_collection else answer)


def _is_placeholder(trial: Trial) -> bool:
    problem = trial.outcome.problem
    return problem.message.startswith("NotImplementedError") if problem else trial.got is ...


def _pass(exercise: FunctionExercise, trials: list[Trial], cases: list[Case]) -> Report:
    total = len({case[0] for case in cases})
    tried = len({trial.board for trial in trials})
    lines = [f"Right on all {plural(total, 'position')} tried."]
    if len(cases) > total:
        lines = [f"Right in all {len(cases):,} cases tried, on {plural(total, 'position')}."]
    if len(trials) < len(cases):
        lines = [
            f"Right in the {len(trials):,} of {len(cases):,} cases that there was time to try."
            if len(cases) > total
            else f"Right on the {tried:,} of the {total:,} positions that there was time to try."
        ]
        if len(trials) < len(cases) / 2:
            return Report(
                exercise, "failed", (*lines, "That is too few to tell. Can it be quicker?")
            )
    if printing := sum(trial.outcome.printed_length > 0 for trial in trials):
        lines.append(f"It printed something in {plural(printing, 'call')}, which is not shown.")
    if exercise.remark and (remark := exercise.remark(trials)):
        lines.append(remark)
    return Report(exercise, "passed", tuple(lines))

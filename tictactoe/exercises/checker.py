"""Check an answer: copy it, judge the copy, and explain what was found."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from typing import Any

from .._arguments import accepts, further_parameters, with_window
from .._functions.dice import borrowing_chance, course_dice, following, own_dice, reseed
from .._functions.snapshots import Snapshot
from .._guard.capture import captured
from .._guard.guard import waiting_once
from .._guard.problems import describe_error
from .._progress import Status, unwatched
from .._words import plural
from ..board import Board
from .definitions import Exercise, FunctionExercise, Mistake, SearchExercise, Trial, ValueExercise
from .explaining.causes import likely_cause, run_on
from .explaining.deadline import Deadline
from .explaining.earlier import note_answer, unfinished_helper
from .explaining.failures import describe_failure, outline_of
from .explaining.mistakes.other_shapes import OTHER_ARGUMENTS
from .judging.attempts import is_blank, is_starter, starter_of, takes_a_window, why_not_callable
from .judging.borrowing import find_borrowing
from .judging.functions import Finding, judge, probe
from .judging.leftovers import Cleaned, without_leftovers
from .judging.methods import NO_RECURSION, remark_on_pruning
from .judging.single_answers import judge_single_answer, probe_player
from .judging.trials import Bench, some_of
from .reports.report import Report

_EARLIER = Mistake("an earlier exercise", "", None)
_REMEMBERS = Mistake("remembers earlier calls", "", None)


def run_check(
    exercise: Exercise, answer: Any, status: Status = unwatched, finds_line: bool = True
) -> Report:
    note_answer(exercise, answer)
    if is_blank(answer):
        return Report(exercise, "not attempted")
    if is_starter(exercise, answer):
        has_gaps = re.search(r"\.\.\.|NotImplemented", starter_of(exercise))
        expose = (
            None if has_gaps else partial(_check, exercise, answer, unwatched, finds_line=False)
        )
        return Report(exercise, "not attempted", expose=expose)
    return _check(exercise, answer, status, finds_line)


def _check(exercise: Exercise, answer: Any, status: Status, finds_line: bool) -> Report:
    with borrowing_chance(), captured(None), waiting_once():
        reseed(exercise.name)  # so that even an answer that uses chance gets one verdict
        try:
            # The learner's own dice are handed back, and each copy gets them seeded.
            dice = [each for each in own_dice(answer) if isinstance(each, Random)]
            with following(exercise.name, dice + course_dice(answer)):
                if isinstance(exercise, FunctionExercise):
                    return _check_function(exercise, answer, status, finds_line)
                assert isinstance(exercise, ValueExercise)
                return _check_single_answer(exercise, answer, status)
        except Exception as error:  # the learner's own errors stop at the guard
            text = "The checker failed, which says nothing about whether your answer is right."
            return Report(exercise, "error", (text, f"For the teacher: {describe_error(error)}"))


def _check_single_answer(exercise: ValueExercise, answer: Any, status: Status) -> Report:
    cleaned = None
    if callable(answer):
        cleaned = without_leftovers(Snapshot(answer), partial(probe_player, exercise), [])
    copy = cleaned.snapshot.copy().thing if cleaned else answer
    complaint, borrowing = judge_single_answer(exercise, copy, status)
    report = (
        Report.of(exercise, complaint)
        if complaint
        else Report(exercise, "passed", (exercise.praise,))
    )
    if report.status == "failed" and (helper := unfinished_helper(exercise, answer)):
        report = replace(report, lines=(helper.advice, *report.lines), mistake=_EARLIER)
    return report.noting(borrowing).adding(*_provisos(cleaned) if cleaned else ())


def _check_function(
    exercise: FunctionExercise, answer: Any, status: Status, finds_line: bool
) -> Report:
    function = answer
    if complaint := why_not_callable(exercise, answer):
        is_search = isinstance(exercise, SearchExercise)
        needs_more = is_search and callable(answer) and not accepts(answer, 1)
        prunes = isinstance(exercise, SearchExercise) and exercise.model_visits > 0
        if not (needs_more and prunes and takes_a_window(answer)):
            mistake = OTHER_ARGUMENTS if needs_more else None
            return Report(exercise, "failed", (complaint,), mistake=mistake)
        first, *others = further_parameters(answer)
        function = with_window(answer) if others else partial(answer, **{first: -inf})
    bench = Bench(exercise)
    names = [getattr(answer, "__name__", ""), *re.findall(r"\w+", exercise.solution)]
    as_it_is = Snapshot(function, names)
    cleaned = without_leftovers(as_it_is, probe(bench), names)
    snapshot, finding = cleaned.snapshot, judge(bench, cleaned.snapshot, status)
    if (
        finding.failure
        and all(map(_is_placeholder, finding.trials.done))
        and _is_all_gaps(bench, snapshot)
    ):
        return Report(exercise, "not attempted")

    deadline = Deadline()
    report = (
        _report_of_failure(finding, snapshot, deadline)
        if finding.failure
        else _report_of_cases(finding, snapshot)
    )
    report = report.adding(*_provisos(cleaned))
    if report.passed and cleaned.reset and judge(bench, as_it_is).failure:
        report = report.adding(
            f"As it is now, {_listed(cleaned.reset)} holds answers from an earlier version, which "
            "make "
            "your own calls go wrong. Run the cell that sets it up again."
        )
    if report.status != "failed":
        return report
    if helper := unfinished_helper(exercise, answer):
        report = replace(report, lines=(helper.advice, *report.lines), mistake=_EARLIER)
    is_shown = (report.board or finding.failure) and finding.can_be_traced
    if finds_line and is_shown and not (finding.remembers or snapshot.uncopied):
        from .explaining.faulty_line import find_faulty_line  # late, as most checks do without it

        status("Looking for the line that is at fault…")
        with suppress(Exception):  # the report is true without a line
            if fault := find_faulty_line(finding, snapshot, helper and helper.code, deadline):
                return replace(report, fault=fault, mistake=fault.mistake or report.mistake)
    return report


def _is_placeholder(trial: Trial) -> bool:
    problem = trial.outcome.problem
    return isinstance(problem.error, NotImplementedError) if problem else trial.got is ...


def _is_all_gaps(bench: Bench, snapshot: Snapshot) -> bool:
    function = snapshot.copy().thing
    return all(
        _is_placeholder(bench.trial(function, case, 10_000)) for case in some_of(bench.small, 50)
    )


def _report_of_failure(finding: Finding, snapshot: Snapshot, deadline: Deadline) -> Report:
    exercise, trial = finding.trials.bench.exercise, finding.failure
    assert trial
    if not finding.remembers or exercise.mistakes:
        run_on(finding, deadline)
    mistake = likely_cause(finding, snapshot) if finding.can_be_traced else None
    lines = describe_failure(exercise, trial, explains=not finding.remembers)
    if finding.remembers:
        lines.append(
            f"A first call like this one is right. But your function remembers earlier calls, in "
            f"{_listed(finding.remembers)}, and that spoils later ones."
        )
        mistake = mistake if mistake and mistake.is_about_memory else _REMEMBERS
    report = Report(
        exercise, "failed", tuple(lines), trial.picture, mistake, tree=outline_of(trial)
    )
    # The stepper only follows a function of a board.
    if not (isinstance(trial.subject, Board) and finding.can_be_traced):
        return report
    return replace(report, answer=snapshot, case=trial.case)


def _report_of_cases(finding: Finding, snapshot: Snapshot) -> Report:
    """Report on a function that is right on every case that was tried."""
    bench, done, complaint = finding.trials.bench, finding.trials.done, finding.complaint
    exercise, extent = bench.exercise, _extent(bench, done)
    borrowing = find_borrowing(exercise, snapshot.copy().thing, some_of(bench.small, 12))
    if complaint and not (complaint is NO_RECURSION and borrowing):
        report = Report.of(exercise, complaint)
        if complaint.board or not complaint.is_proved:  # it is about the method
            case = (complaint.board,)
            return replace(
                report,
                lines=(extent, *report.lines),
                answer=snapshot if complaint.board else None,
                case=case,
            )
        return report
    if not finding.trials.is_whole:
        text = "It takes too many steps to be tried on the rest. Can it do less work?"
        return Report(exercise, "unproved", (extent, text))
    remarks = [exercise.remark(done) if exercise.remark else ""]
    if isinstance(exercise, SearchExercise) and exercise.model_visits:
        remarks.append(remark_on_pruning(snapshot.copy().thing, exercise.model_visits))
    if any(trial.outcome.printed_length for trial in done):
        remarks.append("It printed something, which is not shown.")
    return Report(exercise, "passed", (extent,)).adding(*remarks).noting(borrowing)


def _extent(bench: Bench, done: list[Trial]) -> str:
    cases, positions = len(bench.cases), len({trial.picture for trial in done} - {None})
    if not positions:
        return f"Right in {len(done):,} of {plural(cases, 'case')}."
    if len(done) < cases:
        noun = "case" if len(done) > positions else "position"
        return f"Right on {len(done):,} of the {plural(cases, noun)}, among them the largest."
    if cases > positions:
        return f"Right in all {cases:,} cases tried, on {plural(positions, 'position')}."
    return f"Right on all {plural(positions, 'position')} tried."


def _provisos(cleaned: Cleaned) -> list[str]:
    """Say what was done to the learner's data, and what the check cannot promise."""
    said = []
    if cleaned.reset:
        said.append(
            f"The check started its own copy of {_listed(cleaned.reset)} afresh, without what "
            "earlier calls had left there."
        )
    if cleaned.seeded:
        said.append(
            f"The check took {_listed(cleaned.seeded)} as it is, with whatever an earlier version "
            "of your "
            "code left there. To be sure, run the cell that fills it again, and then this one."
        )
    if cleaned.snapshot.uncopied:
        said.append(
            f"The check could not copy {_listed(cleaned.snapshot.uncopied)}, so it used the real "
            "one. It may "
            "have changed that, and a second check may differ."
        )
    return said


def _listed(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in dict.fromkeys(names))

"""Inside the sandbox: record a student's answers at work, and find what can be asked about them."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from ..._functions.dice import reseed
from ..._functions.reach import cells_run_by
from ..._functions.snapshots import Snapshot
from ..._functions.sources import text_of
from ...board import Board
from ...exercises.definitions import Case, FunctionExercise, SearchExercise
from ...exercises.judging.arguments import copied
from ...exercises.judging.functions import probe
from ...exercises.judging.leftovers import without_leftovers
from ...exercises.judging.trials import Bench
from ...exercises.reports.report import Report
from ...exercises.session import session
from ...tokens import ONE
from ...tracing.steps import Step, trace
from ..marking.pictures import board_as_json

TRIES = 30  # cases for each exercise
MOST_STEPS, MOST_LINES, MOST_LETTERS = 25, 45, 30  # to follow by hand; to print; in an answer
_TIMES = ("first", "second", "third", "fourth")

_answers: dict[str, tuple[Report, Snapshot]] = {}


def start() -> None:
    session.listeners.append(_note)
    session.finds_lines = False


def _note(report: Report, answer: Any) -> None:
    """Keep each exercise's last pass or, with none, its last attempt."""
    name = report.exercise.name
    is_own = report.status in ("passed", "failed") and not report.borrowed
    is_best = report.passed or name not in _answers or not _answers[name][0].passed
    if is_own and is_best and isinstance(report.exercise, FunctionExercise):
        _answers[name] = report, Snapshot(answer)


def questions(lessons: list[str], luck: str) -> list[dict[str, Any]]:
    """Give the two best for each exercise of these lessons or, if there is none, of any."""
    wanted = [each for each in _answers.values() if each[0].exercise.lesson in lessons]
    found = []
    for report, snapshot in wanted or _answers.values():
        with suppress(Exception):  # code too odd to follow gets no question
            ranked = sorted(_about(report, snapshot, luck), key=lambda each: each["merit"])
            asked = {each["text"].partition("board. ")[2]: each for each in ranked}
            found += sorted(asked.values(), key=lambda each: -each["merit"])[:2]
    return found


def _about(report: Report, snapshot: Snapshot, luck: str) -> Iterator[dict[str, Any]]:
    exercise, dice = report.exercise, Random(f"{luck} {report.exercise.name}")
    assert isinstance(exercise, FunctionExercise)
    bench = Bench(exercise)
    snapshot = without_leftovers(snapshot, probe(bench), []).snapshot
    function = snapshot.copy().thing
    own = text_of(function.__code__)
    code = [own, *(cell for cell in cells_run_by(function) if cell.strip() != own.strip())]
    if sum(len(cell.splitlines()) for cell in code) > MOST_LINES:
        return
    cases = [case for case in bench.small if _fits_on_paper(exercise, case)]
    for case in dice.sample(cases, min(TRIES, len(cases))):
        steps = _recorded(snapshot, case, "one")
        again = _recorded(snapshot, case, "another")
        if [step.variables for step in steps] != [step.variables for step in again]:
            return  # it uses chance
        call = f"{function.__name__}({_arguments(exercise, case)})"
        is_recursive = any(step.stack[1:] and step.listing == steps[0].listing for step in steps)
        where = ", in this first call" if is_recursive else ""
        for n, time, name, merit in _moments(steps):
            when = f"line {steps[n].lines.start} has run for the {_TIMES[time - 1]} time{where}"
            question = f"What does `{name}` hold just after {when}?"
            yield {
                "exercise": exercise.name,
                "text": f"`{call}` is called on this board. {question}",
                "answer": steps[n].variables[name],
                "code": code,
                "steps": [_told(step) for step in steps[: n + 1] if _is_a_change(step)],
                "board": board_as_json(case[0]),
                "merit": 10 * (merit + 2 * report.passed) + dice.randrange(10),
            }


def _arguments(exercise: FunctionExercise, case: Case) -> str:
    others = zip(exercise.parameters[1:], case[1:], strict=True)
    shown = (("ONE" if v == ONE else "TWO") if name == "token" else repr(v) for name, v in others)
    return ", ".join(["board", *shown])


def _fits_on_paper(exercise: FunctionExercise, case: Case) -> bool:
    board, *others = case
    if not isinstance(board, Board) or len(board.squares) > 25:
        return False
    is_short = not isinstance(exercise, SearchExercise) or 2 <= len(board.moves) <= 3
    return is_short and all(_is_plain(repr(each), 50) for each in others)


def _is_plain(text: str, most: int) -> bool:
    """Is it a short value that a student could write down exactly?"""
    with suppress(ValueError, SyntaxError):
        ast.literal_eval(text.replace("inf", "0"))
        return len(text) <= most and not re.search(r"\.\.\.|\.\d{3}|\{", text)
    return False


def _recorded(snapshot: Snapshot, case: Case, seed: str) -> list[Step]:
    reseed(seed)
    return trace(snapshot.copy().thing, *copied(case), steps=100_000).steps


def _is_a_change(step: Step) -> bool:
    return len(step.stack) == 1 and step.ending in ("done", "next") and bool(step.changed)


def _moments(steps: list[Step]) -> Iterator[tuple[int, int, str, int]]:
    """Give each step to ask about, which run of its line it is, a variable, and its merit."""
    own = [n for n, step in enumerate(steps) if len(step.stack) == 1 and step.ending != "call"]
    runs: Counter[int] = Counter()
    for place, n in enumerate(own[:MOST_STEPS]):
        step = steps[n]
        runs[step.lines.start] += 1
        if (
            not _is_a_change(step)
            or runs[step.lines.start] > len(_TIMES)
            or not _stands_alone(step)
        ):
            continue
        for name in step.changed:
            value = step.variables[name]
            if _is_plain(value, MOST_LETTERS) and not step.text.endswith(f"= {value}"):
                is_telling = value not in ("0", "1", "True", "False", "None", "[]")
                merit = (
                    3 * (step.ending == "done") + 2 * (runs[step.lines.start] > 1) + 2 * is_telling
                )
                yield n, runs[step.lines.start], name, merit + (place > 4)


def _stands_alone(step: Step) -> bool:
    """With two statements on a line, "just after" it would be unclear."""
    text = textwrap.dedent("\n".join(step.listing[n] for n in step.lines))
    with suppress(SyntaxError):
        (statement, *others) = ast.parse(
            f"{text}\n    pass" if step.ending == "next" else text
        ).body
        return not others and (step.ending == "next" or not hasattr(statement, "body"))
    return False


def _told(step: Step) -> str:
    changes = ", ".join(f"{name} = {step.variables[name]}" for name in step.changed)
    return f"Line {step.lines.start}: {changes}"

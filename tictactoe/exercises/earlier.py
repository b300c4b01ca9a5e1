"""Notice that an answer calls the function of an earlier exercise, and that this does not pass."""

import ast
import inspect
from contextlib import suppress
from types import FunctionType
from typing import Any

from .._arguments import accepts
from .._guard.owners import is_learners
from .._guard.reach import reachable
from . import catalogue
from .attempts import is_untouched
from .definitions import Exercise, FunctionExercise
from .help import source_of
from .snapshots import Snapshot
from .trials import Bench, Trials, some_of

BUDGET = 150_000  # for each helper: a sample of its cases, as one failure is proof enough

_checked: dict[str, Any] = {}  # the latest answer to each exercise


def note_answer(exercise: Exercise, answer: Any) -> None:
    _checked[exercise.name] = answer


def unfinished_helper(exercise: Exercise, answer: Any) -> tuple[str, FunctionType] | None:
    """What to say, and the helper: one that was given to `check`, or has the lesson's name."""
    itself = inspect.unwrap(answer)
    helpers = [f for f in reachable(answer) if isinstance(f, FunctionType) and is_learners(f)]
    for earlier in catalogue.before(exercise):
        if not isinstance(earlier, FunctionExercise):
            continue
        for helper in helpers:
            is_it = helper is _checked.get(earlier.name) or helper.__name__ == _name_in(earlier)
            if is_it and helper is not itself and (fault := _fault(earlier, helper)):
                name = helper.__name__
                return f"Your answer uses `{name}`, from an earlier exercise, which {fault}", helper
    return None


def _name_in(exercise: Exercise) -> str:
    """The function's name in the lesson, which is that of the model answer's last."""
    names = [getattr(node, "name", "") for node in ast.parse(source_of(exercise)).body]
    return names[-1] if names else exercise.name


def _fault(exercise: FunctionExercise, helper: FunctionType) -> str:
    advice = f'Get `check("{exercise.name}", {helper.__name__})` to pass first.'
    if is_untouched(exercise, helper):
        return f"has not been done yet. {advice}"
    if accepts(helper, len(exercise.parameters)):  # else it is another function of that name
        with suppress(Exception):  # it uses something that cannot be copied
            bench = Bench(exercise)
            trials = Trials(bench, Snapshot(helper).copy().thing, budget=BUDGET)
            trials.try_each(some_of(bench.small, 2_000))
            if trials.wrong:
                return f"is not right yet. {advice}"
            if exercise.remark and (warning := exercise.remark(trials.done)):
                return f"passes with a warning. {warning}"
    return ""

"""Notice that an answer calls the function of an earlier exercise, and that this does not pass."""

import ast
import inspect
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from ..._arguments import accepts
from ..._functions.origins import is_learners
from ..._functions.reach import reachable
from ..._functions.snapshots import Snapshot
from .. import catalogue
from ..definitions import Exercise, FunctionExercise
from ..judging.attempts import is_blank, is_starter
from ..judging.functions import probe
from ..judging.leftovers import without_leftovers
from ..judging.trials import Bench, Trials, some_of

BUDGET = 150_000  # of `Bench.cost`, for each helper: one failure in a sample is proof enough

_checked: dict[str, Any] = {}  # the latest answer to each exercise


class Helper(NamedTuple):
    exercise: str
    advice: str
    code: CodeType


def note_answer(exercise: Exercise, answer: Any) -> None:
    _checked[exercise.name] = answer


def unfinished_helper(exercise: Exercise, answer: Any) -> Helper | None:
    """Find one that was given to `check`, or that has the lesson's name for it."""
    itself = inspect.unwrap(answer)
    helpers = [f for f in reachable(answer) if isinstance(f, FunctionType) and is_learners(f)]
    for earlier in catalogue.before(exercise):
        if not isinstance(earlier, FunctionExercise):
            continue
        for helper in helpers:
            is_it = helper is _checked.get(earlier.name) or helper.__name__ == name_in(earlier)
            if is_it and helper is not itself and (fault := _fault(earlier, helper)):
                advice = (
                    f"Your answer uses `{helper.__name__}`, from an earlier exercise, which {fault}"
                )
                return Helper(earlier.name, advice, helper.__code__)
    return None


def name_in(exercise: Exercise) -> str:
    """Give the function's name in the lesson, which is that of the model answer's last."""
    names = [getattr(node, "name", "") for node in ast.parse(exercise.solution).body]
    return names[-1] if names else exercise.name


def _fault(exercise: FunctionExercise, helper: FunctionType) -> str:
    advice = f'Get `check("{exercise.name}", {helper.__name__})` to pass first.'
    if is_blank(helper) or is_starter(exercise, helper):
        return f"has not been done yet. {advice}"
    if not accepts(helper, len(exercise.parameters)):  # it is another function of that name
        return ""
    bench = Bench(exercise)
    snapshot = without_leftovers(Snapshot(helper), probe(bench), []).snapshot
    trials = Trials(bench, snapshot.copy().thing)
    trials.until_wrong(some_of(bench.small, 2_000), lambda: trials.cost < BUDGET)
    if trials.wrong:
        return f"is not right yet. {advice}"
    warning = exercise.remark(trials.done) if exercise.remark else ""
    return warning and f"passes with a warning. {warning}"

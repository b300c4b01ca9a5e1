"""A teacher's own exercise, made from a model function. docs/marking.md shows how."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

from .._functions.dice import borrowing_chance
from .._functions.snapshots import Snapshot
from .._guard.budget import BROWSERS_DEPTH, FULL_DEPTH
from .._guard.guard import Guard
from .._guard.problems import short_repr
from .._hand_ins.sandbox.json_values import from_json, to_json
from ..analysis import positions
from ..board import Board
from ..tokens import ONE, TWO
from . import catalogue
from .definitions import Allowance, Case
from .judging.arguments import copied
from .judging.memoizing import memoized_copy
from .tables import Answers, Table

MODEL_STEPS = 200_000_000  # for one call
LEEWAY = 50  # times the model's steps

tables: dict[str, Table] = {}  # of those that were made from a model


def exercise(
    model: Callable[..., Any] | None = None,
    *,
    cases: Iterable[Any] | None = None,
    any_order: bool = False,
    hints: Sequence[str] = (),
) -> Any:
    """Put @exercise above a function. An answer passes if it always returns what that does.

    It is tried on every 3×3 position, or on `cases`: each an argument, or a tuple of them.
    """
    if model is None:
        return partial(exercise, cases=cases, any_order=any_order, hints=hints)
    if not inspect.isfunction(written := inspect.unwrap(model)):
        raise TypeError("Put @exercise above a function, which gives the exercise its name.")
    name, parameters = model.__name__, tuple(inspect.signature(model).parameters)
    calls = _calls(model, parameters, positions() if cases is None else cases)
    task = " ".join((model.__doc__ or "").split())
    hints = [hints] if isinstance(hints, str) else list(hints) or ["Ask your teacher."]
    # Not yet, as the model may call itself, or a function further down.
    answers = cache(partial(_answers, model, calls))
    table = Table(name, parameters, task, hints, any_order, calls, answers)
    file = written.__globals__.get("__file__")
    place = f"{file}, line {written.__code__.co_firstlineno}" if file else "this notebook"
    catalogue.add(table.exercise(model), place)
    tables[name] = table
    return model


def _calls(
    model: Callable[..., Any], parameters: Sequence[str], cases: Iterable[Any]
) -> list[Case]:
    calls: list[Case] = []
    for case in cases:
        is_a_call = isinstance(case, tuple | list) and len(case) == len(parameters)
        if isinstance(case, Board) and list(parameters[1:]) == ["token"]:
            calls += [(case, ONE), (case, TWO)]
        elif len(parameters) == 1:  # then a list is the argument itself
            is_wrapped = is_a_call and (isinstance(case, tuple) or isinstance(case[0], Board))
            calls.append(tuple(case) if is_wrapped else (case,))
        elif is_a_call:
            calls.append(tuple(case))
        else:
            calls.clear()
            break
    if not calls:
        raise TypeError(
            f"{model.__name__} takes ({', '.join(parameters)}). Give it cases=[...], in which each "
            "case is a tuple of those arguments."
        )
    return calls


def _answers(model: Callable[..., Any], cases: list[Case], depth: int = BROWSERS_DEPTH) -> Answers:
    """Run the model as an answer would be run, so that its steps tell what an answer may take."""
    function, guard = memoized_copy(Snapshot(model)).thing, Guard(depth=depth)
    values, steps = [], []
    with borrowing_chance():
        for case in cases:
            outcome = guard.run(function, *copied(case), steps=MODEL_STEPS)
            if outcome.problem and outcome.problem.kind == "depth" and depth < FULL_DEPTH:
                return _answers(model, cases, FULL_DEPTH)
            if outcome.problem:
                call = f"{model.__name__}({', '.join(map(short_repr, case))})"
                raise ValueError(f"The model gave no answer to {call}. {outcome.problem}")
            values.append(from_json(to_json(outcome.result)))
            steps.append(outcome.steps)
    if all(value is None for value in values):
        raise ValueError(
            f"The model {model.__name__} returns nothing, so there is nothing to judge."
        )
    return Answers(values, Allowance(LEEWAY * max(steps), LEEWAY * sum(steps), depth))

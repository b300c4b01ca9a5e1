"""A teacher's own exercise, made from a model function. docs/marking.md shows how."""

import inspect
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ..analysis import positions
from ..board import Board
from ..tokens import ONE, TWO
from . import catalogue
from .definitions import About, Case, FunctionExercise, in_any_order, plain
from .judging.arguments import copied


def exercise(
    model: Callable[..., Any] | None = None,
    *,
    cases: Iterable[Board | Case] | None = None,
    any_order: bool = False,
    hints: Sequence[str] = (),
) -> Any:
    """Put @exercise above a function. An answer passes if it always returns what that does.

    It is tried on every 3×3 position, or on `cases`: boards, or tuples of arguments.
    """
    if model is None:
        return partial(exercise, cases=cases, any_order=any_order, hints=hints)
    if not inspect.isfunction(written := inspect.unwrap(model)):
        raise TypeError("Put @exercise above a function, which gives the exercise its name.")
    parameters = tuple(inspect.signature(model).parameters)
    calls = _calls(model.__name__, parameters, positions() if cases is None else cases)
    task = " ".join((model.__doc__ or "").split())

    def tidy(answer: Any) -> Any:
        return in_any_order(answer) if any_order or isinstance(answer, set) else plain(answer)

    file = written.__globals__.get("__file__")
    catalogue.add(
        FunctionExercise(
            name=model.__name__,
            parameters=parameters,
            cases=lambda: calls,
            right=lambda *case: [_roughly(tidy(model(*copied(case))))],
            why=lambda *case: task,
            tidy=tidy,
            changes=parameters,
            hints=[hints] if isinstance(hints, str) else hints or ["Ask your teacher."],
            lesson="",
            answer=None,
            reasoning=task,
            originals=[model],
        ),
        f"{file}, line {written.__code__.co_firstlineno}" if file else "this notebook",
    )
    return model


def _roughly(answer: Any) -> Any:
    """The last digits of a float depend on the order in which it was added up."""
    if isinstance(answer, float) and math.isfinite(answer):
        return About(answer, 1e-9 * max(1, abs(answer)))
    return tuple(map(_roughly, answer)) if isinstance(answer, tuple) else answer


def _calls(name: str, parameters: Sequence[str], cases: Iterable[Board | Case]) -> list[Case]:
    calls: list[Case] = []
    for case in cases:
        if isinstance(case, Board) and list(parameters[1:]) == ["token"]:
            calls += [(case, ONE), (case, TWO)]
        else:
            calls.append(plain(case) if isinstance(case, tuple | list) else (case,))
    if not calls or not all(len(c) == len(parameters) and isinstance(c[0], Board) for c in calls):
        raise TypeError(
            f"{name} takes ({', '.join(parameters)}). Give it cases=[...], in which each case is "
            "a tuple of those arguments, with a Board first."
        )
    return calls

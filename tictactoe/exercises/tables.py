"""An exercise as a table of cases and answers, which can travel without its model."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple

from .._hand_ins.sandbox.json_values import from_json, to_json
from .definitions import About, Allowance, Case, FunctionExercise, Trial


class Answers(NamedTuple):
    values: list[Any]  # one for each case, or none if they are kept back
    allowance: Allowance


class _Anything:
    def __eq__(self, other: object) -> bool:
        return True


@dataclass(frozen=True)
class Table:
    name: str
    parameters: Sequence[str]
    task: str
    hints: Sequence[str]
    any_order: bool
    cases: list[Case]
    answers: Callable[[], Answers]
    is_a_sample: bool = False

    def of_cases(self, chosen: Sequence[int], with_answers: bool = True) -> "Table":
        """Make a table of some cases that holds nothing of the model, and can be pickled."""
        values, allowance = self.answers()
        fixed = Answers([values[n] for n in chosen] if with_answers else [], allowance)
        cases, any_order = [self.cases[n] for n in chosen], self._ignores_order()
        return replace(
            self, cases=cases, any_order=any_order, answers=partial(Answers._make, fixed)
        )

    def _ignores_order(self) -> bool:
        return self.any_order or any(isinstance(each, frozenset) for each in self.answers().values)

    def exercise(self, model: Callable[..., Any] | None = None) -> FunctionExercise:
        places = {tuple(map(id, case)): n for n, case in enumerate(self.cases)}
        ignores_order = cache(self._ignores_order)

        def tidy(answer: Any) -> Any:
            answer = from_json(to_json(answer))
            is_unordered = isinstance(answer, frozenset) or ignores_order()
            is_collection = isinstance(answer, tuple | frozenset)
            return tuple(sorted(answer, key=repr)) if is_unordered and is_collection else answer

        def right(*case: Any) -> list[Any]:
            values = self.answers().values
            return [_roughly(tidy(values[places[tuple(map(id, case))]])) if values else _Anything()]

        return FunctionExercise(
            name=self.name,
            lesson="",
            parameters=self.parameters,
            cases=lambda: self.cases,
            right=right,
            why=lambda *case: self.task,
            tidy=tidy,
            changes=self.parameters,
            allowance=lambda: self.answers().allowance,
            remark=_only_a_sample if self.is_a_sample else None,
            hints=self.hints,
            answer=None,
            reasoning=self.task,
            originals=[model] if model else [],
        )


def _only_a_sample(trials: list[Trial]) -> str:
    return "Those are a sample. Your teacher will try others too."


def _roughly(answer: Any) -> Any:
    """The last digits of a float depend on the order in which it was added up."""
    if isinstance(answer, float) and math.isfinite(answer):
        return About(answer, 1e-9 * max(1, abs(answer)))
    if isinstance(answer, dict):
        return {key: _roughly(value) for key, value in answer.items()}
    return tuple(map(_roughly, answer)) if isinstance(answer, tuple) else answer

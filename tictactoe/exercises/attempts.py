"""Before running an answer: has it been attempted, and can it be called?"""

import dis
import inspect
import reprlib
import textwrap
from collections.abc import Callable
from math import inf
from types import CodeType
from typing import Any

from .._arguments import accepts
from ..rules import RulePlayer
from ..tracing.guard import code_of
from .definitions import Exercise, FunctionExercise, SearchExercise


def is_untouched(exercise: Exercise, answer: Any) -> bool:
    """Is this `...`, a function that does nothing, or the starter as it was handed out?"""
    if answer is ... or (isinstance(answer, list | tuple) and any(a is ... for a in answer)):
        return True
    if isinstance(answer, RulePlayer):
        return any(is_untouched(exercise, rule.find) for rule in answer.rules)
    code = code_of(answer) if callable(answer) else None
    if code is None:
        return False
    starters = ["def f(): pass", "def f(): return ..."]
    if isinstance(exercise, FunctionExercise) and exercise.starter:
        starters.append(exercise.starter)
    return any(_instructions(code) == _instructions(_compiled(text)) for text in starters)


def why_not_callable(exercise: FunctionExercise, answer: Any) -> str | None:
    wanted = ", ".join(exercise.parameters)
    if not callable(answer):
        return (
            f"`check` needs your function itself, and got `{reprlib.repr(answer)}`. "
            "Pass the function's name, with no brackets after it."
        )
    function = fitted(exercise, answer)
    try:
        names = list(inspect.signature(function).parameters)
    except ValueError:  # a built-in that does not tell
        return None
    reordered = sorted(names) == sorted(exercise.parameters) and names != list(exercise.parameters)
    if reordered or not accepts(function, len(exercise.parameters)):
        return f"The function has to take `({wanted})`, and yours takes `({', '.join(names)})`."
    return None


def fitted(exercise: FunctionExercise, function: Callable[..., Any]) -> Callable[..., Any]:
    """An alpha-beta whose window has no defaults is given the widest one."""
    prunes = isinstance(exercise, SearchExercise) and exercise.must_prune
    if prunes and not accepts(function, 1) and accepts(function, 3):
        return lambda board: function(board, -inf, inf)
    return function


def _compiled(source: str) -> CodeType:
    constants = compile(textwrap.dedent(source), "<starter>", "exec").co_consts
    return next(constant for constant in constants if isinstance(constant, CodeType))


def _instructions(code: CodeType) -> list[tuple[str, object]]:
    """What the code does, apart from its comments, docstring and layout."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "NOP"]
    return [(step.opname, _operand(step)) for step in steps]


def _operand(step: dis.Instruction) -> object:
    if isinstance(step.argval, CodeType):  # a comprehension, which records its own line number
        return _instructions(step.argval)
    return None if step.opcode in dis.hasjrel else step.argval

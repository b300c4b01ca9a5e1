"""Before running an answer: has it been attempted, and can it be called?"""

import inspect
import reprlib
import textwrap
from collections.abc import Callable
from types import CodeType
from typing import Any

from .._arguments import accepts
from .._guard.functions import code_of, instructions
from ..rules import RulePlayer
from .definitions import Exercise, FunctionExercise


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
    if isinstance(exercise, FunctionExercise):
        starters += filter(None, [exercise.starter, exercise.former_starter])
    return any(instructions(code) == instructions(_compiled(text)) for text in starters)


def why_not_callable(exercise: FunctionExercise, answer: Any) -> str | None:
    wanted = ", ".join(exercise.parameters)
    if not callable(answer):
        return (
            f"`check` needs your function itself, and got `{reprlib.repr(answer)}`. "
            "Pass the function's name, with no brackets after it."
        )
    try:
        names = list(inspect.signature(answer).parameters)
    except ValueError:  # a built-in that does not tell
        return None
    reordered = sorted(names) == sorted(exercise.parameters) and names != list(exercise.parameters)
    if reordered or not accepts(answer, len(exercise.parameters)):
        return f"The function has to take `({wanted})`, and yours takes `({', '.join(names)})`."
    return None


def takes_a_window(function: Callable[..., Any]) -> bool:
    """Could its second and third arguments be alpha and beta?"""
    names = " ".join(list(inspect.signature(function).parameters)[1:3]).lower()
    is_another_shape = any(word in names for word in ("depth", "maximi", "player", "turn", "token"))
    return accepts(function, 3) and not is_another_shape


def _compiled(source: str) -> CodeType:
    constants = compile(textwrap.dedent(source), "<starter>", "exec").co_consts
    return next(constant for constant in constants if isinstance(constant, CodeType))

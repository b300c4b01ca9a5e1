"""Before running an answer: has it been attempted, and can it be called?"""

import inspect
import reprlib
from collections.abc import Callable
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from ..._arguments import accepts
from ..._functions.bytecode import code_of, instructions
from ..._functions.origins import is_learners
from ..._functions.reach import reachable
from ..._lesson_files.course import issued_cells
from ..._lesson_files.stamps import CHECK
from ...rules import RulePlayer
from ..definitions import Exercise, FunctionExercise


def is_blank(answer: Any) -> bool:
    """Is this `...`, or a function that does nothing?"""
    if answer is ... or (isinstance(answer, list | tuple) and any(a is ... for a in answer)):
        return True
    if isinstance(answer, RulePlayer):
        return any(is_blank(rule.find) for rule in answer.rules)
    code = code_of(answer) if callable(answer) else None
    blanks = _functions_in("def f(): pass\ndef g(): return ...")
    return code is not None and instructions(code) in blanks.values()


def is_starter(exercise: Exercise, answer: Any) -> bool:
    """Is this the code that the lesson hands out to be changed, helpers and all?"""
    starters = _functions_in(starter_of(exercise))
    code = code_of(answer) if callable(answer) else None
    if code is None or instructions(code) not in starters.values():
        return False
    helpers = [f for f in reachable(answer) if isinstance(f, FunctionType) and is_learners(f)]
    return all(
        instructions(f.__code__) == starters[f.__name__] for f in helpers if f.__name__ in starters
    )


def starter_of(exercise: Exercise) -> str:
    cells = (cell for cell in issued_cells(exercise.lesson) if exercise.name in CHECK.findall(cell))
    return next(cells, "")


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


@cache
def _functions_in(source: str) -> dict[str, object]:
    constants = compile(source, "<starter>", "exec").co_consts
    return {each.co_name: instructions(each) for each in constants if isinstance(each, CodeType)}

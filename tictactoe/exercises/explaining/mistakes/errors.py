"""Likely causes for an answer that raises an error."""

import re
import traceback
from difflib import get_close_matches
from functools import partial

from ...._guard.advice import FOR_ERRORS
from ....board import Board
from ...definitions import Behaviour, Mistake

# Not the course's functions: the missing one may be the learner's own version.
_IMPORTS = {
    **{name: f"from tictactoe import {name}" for name in ("ONE", "TWO", "EMPTY", "DI", "DJ")},
    **{name: f"import {name}" for name in ("math", "random")},
    "Board": "from tictactoe import Board",
    "inf": "from math import inf",
}


def _said(pattern: str, behaviour: Behaviour) -> str:
    """What the error that is shown says in the pattern's last group."""
    problem = behaviour.wrong[0].outcome.problem
    found = re.search(pattern, problem.message) if problem else None
    return found[found.lastindex or 0] if found else ""


def _missing_import(behaviour: Behaviour) -> str | None:
    return _IMPORTS.get(_said(r"^NameError: name '(\w+)'", behaviour))


def _has_no_value(behaviour: Behaviour) -> str | None:
    name = _said(r"^(NameError: name|UnboundLocalError: .* variable) '(\w+)'", behaviour)
    problem = behaviour.wrong[0].outcome.problem
    if not (name and problem and problem.error):
        return None
    frames = [frame for frame, _ in traceback.walk_tb(problem.error.__traceback__)]
    frame = next(each for each in reversed(frames) if each.f_code.co_name.isidentifier())
    known = ", ".join(f"`{each}`" for each in frame.f_locals if each.isidentifier())
    text = f"`{name}` has no value at that point. The variables that have one are {known}."
    if name == "token" and any(isinstance(each, Board) for each in frame.f_locals.values()):
        return f"{text} The player to move is `board.turn`."
    if isinstance(problem.error, UnboundLocalError):
        return f"{text} A name that a function assigns to anywhere hides any `{name}` outside it."
    return f"{text} A function or a variable from another cell is only there once that has run."


def _nearest_attribute(behaviour: Behaviour) -> str | None:
    name = _said(r"'(Board|ConnectFour)' object has no attribute '(\w+)'", behaviour)
    real = [each for each in dir(behaviour.wrong[0].board) if not each.startswith("_")]
    close = " or ".join(f"`{each}`" for each in get_close_matches(name, real, n=2))
    return f"`{name}`. It does have {close}" if close else None


ERRORS = [
    Mistake("not imported", "an import is missing: `{}`.", _missing_import, False),
    Mistake("unknown name", "{}", _has_no_value, False),
    Mistake("no such attribute", "a board has no {}.", _nearest_attribute, False),
    *(Mistake(name, text, partial(_said, pattern), False) for name, pattern, text in FOR_ERRORS),
]

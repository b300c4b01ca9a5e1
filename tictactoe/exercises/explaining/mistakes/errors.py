"""Python's own errors, put into the course's words. Each is known by its message."""

import re
import traceback
from difflib import get_close_matches
from functools import partial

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


def _error(name: str, pattern: str, advice: str) -> Mistake:
    return Mistake(name, advice, partial(_said, pattern), needs_every_case=False)


ERRORS = [
    Mistake("not imported", "an import is missing: `{}`.", _missing_import, False),
    Mistake("unknown name", "{}", _has_no_value, False),
    Mistake("no such attribute", "a board has no {}.", _nearest_attribute, False),
    _error(
        "not a function",
        r"^TypeError: '\w+' object is not callable",
        "brackets follow something that is not a function. `board.moves`, `board.turn` and "
        "`board.is_over` take none, and a variable hides a function of the same name.",
    ),
    _error(
        "appends two things",
        r"append\(\) takes exactly one argument \(2 given",
        "`append` takes one thing. A square is one pair, in brackets of its own: `append((i, j))`.",
    ),
    _error(
        "board for a list",
        r"'(Board|ConnectFour)' (object )?(is not .*(subscriptable|iterable)|has no len)",
        "a board is not a list. Its rows are in `board.grid`, and its squares in `board.squares`.",
    ),
    _error(
        "tuple for a list",
        r"'tuple' object (has no attribute '(append|pop|remove|sort|copy)'|does not support item)",
        "it takes a tuple for a list. `board.moves`, `board.empty_squares` and the rows of "
        "`board.grid` are tuples, which cannot be changed. `list(...)` makes a list of one.",
    ),
    _error(
        "taken square",
        r"^IllegalMoveError: .* taken",
        "it makes a move on a square that is taken. The free ones are in `board.empty_squares`.",
    ),
]

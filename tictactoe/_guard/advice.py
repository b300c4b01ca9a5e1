"""Python's own errors, put into the course's words. Each is known by its message."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .._arguments import further_parameters


class Advice(NamedTuple):
    name: str
    pattern: str
    text: str  # to follow "Likely cause:"


FOR_ERRORS = [
    Advice(
        "not a function",
        r"^TypeError: '\w+' object is not callable",
        "brackets follow something that is not a function. `board.moves`, `board.turn` and "
        "`board.is_over` take none, and a variable hides a function of the same name.",
    ),
    Advice(
        "appends two things",
        r"append\(\) takes exactly one argument \(2 given",
        "`append` takes one thing. A square is one pair, in brackets of its own: `append((i, j))`.",
    ),
    Advice(
        "board for a list",
        r"'(Board|ConnectFour)' (object )?(is not .*(subscriptable|iterable)|has no len)",
        "a board is not a list. Its rows are in `board.grid`, and its squares in `board.squares`.",
    ),
    Advice(
        "tuple for a list",
        r"'tuple' object (has no attribute '(append|pop|remove|sort|copy)'|does not support item)",
        "it takes a tuple for a list. `board.moves`, `board.empty_squares` and the rows of "
        "`board.grid` are tuples, which cannot be changed. `list(...)` makes a list of one.",
    ),
    Advice(
        "taken square",
        r"^IllegalMoveError: .* taken",
        "it makes a move on a square that is taken. The free ones are in `board.empty_squares`.",
    ),
]
_KAGGLE = (
    "it expects Kaggle's `(obs, config)`, and a player here is given a board. The reference, under "
    '"Players from elsewhere", has an adapter.'
)


def advice_for(message: str, player: Callable[..., Any]) -> str:
    """Give a sentence on the likely cause of a player's error, or an empty string."""
    causes = [each.text for each in FOR_ERRORS if re.search(each.pattern, message)]
    takes_config = any(name.startswith(("conf", "cfg")) for name in further_parameters(player))
    if takes_config and re.search(r"'(Board|ConnectFour|int)' object", message):
        causes = [_KAGGLE]
    return f"Likely cause: {causes[0]}" if causes else ""

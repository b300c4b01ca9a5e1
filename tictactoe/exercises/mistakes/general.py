"""Mistakes that any function can make."""

import re
from functools import partial

from ...tracing import trace
from ..definitions import Behaviour, Mistake


def _prints_instead(behaviour: Behaviour) -> bool:
    shown = behaviour.wrong[0].outcome
    returns_nothing = all(trial.outcome.result is None for trial in behaviour.trials)
    return returns_nothing and not shown.problem and shown.printed_length > 0


def _goes_nowhere(behaviour: Behaviour) -> bool:
    """At the end of a runaway, is it still reading one square, or going round the same states?"""
    shown = behaviour.wrong[0]
    if not shown.outcome.problem or shown.outcome.problem.kind != "steps":
        return False
    last = trace(behaviour.function, *shown.case).steps[-600:-10]
    squares = {read.square for step in last for read in step.reads}
    states = [(step.text, step.variables) for step in last]
    repeats = any(states[period:] == states[:-period] for period in range(1, 200))
    return len(last) > 400 and (len(squares) == 1 or repeats)


def _raises(pattern: str, behaviour: Behaviour) -> bool:
    problem = behaviour.wrong[0].outcome.problem
    return bool(problem and re.search(pattern, problem.message))


_ERRORS = {
    r"^NameError": "a name is misspelt, or its cell has not been run. Each lesson starts afresh, "
    "so a function from another one has to be copied in.",
    r"Board\.\w+\(\) missing .*'j'": "a method is given a square as one pair. Pass the row and "
    "the column apart, as in `board.get(i, j)`.",
    r"'Board' object is not (iterable|subscriptable)": "a board is not a list. Its rows are in "
    "`board.grid`, and its squares in `board.squares`.",
    r"'(tuple|bool|int)' object is not callable": "brackets follow something that is not a "
    "function. `board.squares`, `board.moves`, `board.turn` and `board.is_over` take none.",
}

GENERAL = [
    *(
        Mistake("common error", advice, partial(_raises, pattern), needs_every_case=False)
        for pattern, advice in _ERRORS.items()
    ),
    Mistake(
        "prints the answer",
        "it prints its answer and returns nothing. The caller only gets what follows `return`.",
        _prints_instead,
        needs_every_case=False,
    ),
    Mistake(
        "loop never advances",
        "a loop goes round without getting anywhere. Is its counter advanced on every pass?",
        _goes_nowhere,
        needs_every_case=False,
    ),
]

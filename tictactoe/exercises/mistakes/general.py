"""Mistakes that any function can make."""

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


GENERAL = [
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

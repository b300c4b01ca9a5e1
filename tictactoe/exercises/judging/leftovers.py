"""Deal with what earlier calls have left in an answer's variables."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..._functions.snapshots import Copy, Snapshot
from ..._functions.variables import (
    CONTAINERS,
    fingerprint,
    is_seeded,
    logs_of,
    start_afresh,
    variables_of,
)

Run = Callable[[Any], object]  # calls a copy of the answer, and gives whether it was right

MOST_VARIABLES = 30


class Cleaned(NamedTuple):
    snapshot: Snapshot
    reset: list[str]  # the variables that were put back to their start
    seeded: list[str]  # those that it writes to, and whose start is not known


def without_leftovers(snapshot: Snapshot, run: Run, names: list[str]) -> Cleaned:
    """Put back to its start each variable that the answer itself is seen to fill.

    A table that only a cell or another function fills, such as trained guesses, stays as it is.
    """
    own: list[int] = []
    variables, logs = variables_of(copy := snapshot.copy()), logs_of(copy)
    stale = [n for n, each in enumerate(variables) if each.name not in logs and start_afresh(each)]
    while found := [
        n for n in stale[:MOST_VARIABLES] if n not in own and _is_filled(snapshot, [*own, n], run)
    ]:
        own += found  # one full table can hide that another is ever used
    seeded = [
        each.name
        for n, each in enumerate(variables)
        if isinstance(each.get(), CONTAINERS)
        and each.name not in logs
        and is_seeded(each)
        and _is_filled_if_emptied(snapshot, n, run)
    ]
    if own:
        snapshot = Snapshot(_with_reset(snapshot, own).thing, names)
    return Cleaned(snapshot, [variables[n].name for n in own], seeded)


def _with_reset(snapshot: Snapshot, positions: list[int]) -> Copy:
    variables = variables_of(copy := snapshot.copy())
    for n in positions:
        start_afresh(variables[n])
    return copy


def _is_filled(snapshot: Snapshot, positions: list[int], run: Run) -> bool:
    """With these variables reset, does a run change the last of them?"""
    variable = variables_of(copy := _with_reset(snapshot, positions))[positions[-1]]
    before = fingerprint(variable.get())
    run(copy.thing)
    return fingerprint(variable.get()) != before


def _is_filled_if_emptied(snapshot: Snapshot, position: int, run: Run) -> bool:
    variable = variables_of(copy := snapshot.copy())[position]
    if not variable.get():
        return False
    variable.get().clear()
    run(copy.thing)
    return bool(variable.get())


class Watch:
    """Notices which of a copy's variables its calls change."""

    def __init__(self, snapshot: Snapshot, copy: Copy) -> None:
        self._snapshot, self._copy = snapshot, copy
        self._variables = variables_of(copy)
        self._before = [fingerprint(each.get()) for each in self._variables]

    def changed(self) -> list[int]:
        logs = logs_of(self._copy)
        return [
            n
            for n, (each, before) in enumerate(zip(self._variables, self._before, strict=True))
            if each.name not in logs and fingerprint(each.get()) != before
        ]

    def to_blame(self, run: Run) -> list[str]:
        """Name the variables that make a run fail which a fresh copy gets right."""
        if not (changed := self.changed()):
            return []
        guilty = []
        for n in changed:  # a fresh copy, with only this variable as the calls have left it
            variable = variables_of(copy := self._snapshot.copy())[n]
            variable.set(Snapshot(self._variables[n].get()).copy().thing)
            guilty += [] if run(copy.thing) else [n]
        return [self._variables[n].name for n in guilty or changed]

"""What a player remembers between moves: notice it, and put it back for a new game."""

import dis
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from types import FunctionType
from typing import Any

from .functions import codes_in, is_learners, reachable

TABLE = 50  # entries; a longer dict is a table of results, which holds for every game


class Memory:
    """A player's lists, dicts, sets and variables, as they are now."""

    def __init__(self, player: object) -> None:
        things = reachable(player)
        things += [vars(t) for t in things if is_learners(type(t)) and hasattr(t, "__dict__")]
        functions = [t for t in things if isinstance(t, FunctionType) and is_learners(t)]
        self._boxes = [(t, copy(t)) for t in things if isinstance(t, list | deque | set | dict)]
        self._globals = [
            (f.__globals__, name, f.__globals__[name])
            for f in functions
            for name in _globals_set_by(f)
            if name in f.__globals__
        ]
        self._cells = []
        for cell in (cell for f in functions for cell in f.__closure__ or ()):
            with suppress(ValueError):  # a variable that has no value yet
                self._cells.append((cell, cell.cell_contents))

    def put_back(self) -> bool:
        """Undo what the player has remembered since. Was there anything?"""
        changed = False
        for box, saved in self._boxes:
            if not (isinstance(box, dict) and len(box) > TABLE) and _ids(box) != _ids(saved):
                box.clear()
                (box.extend if isinstance(box, list | deque) else box.update)(saved)
                changed = True
        for names, name, value in self._globals:
            changed |= names.get(name) is not value
            names[name] = value
        for cell, value in self._cells:
            changed |= cell.cell_contents is not value
            cell.cell_contents = value
        return changed


def _globals_set_by(function: FunctionType) -> Iterator[str]:
    for code in codes_in(function.__code__):
        yield from (s.argval for s in dis.get_instructions(code) if s.opname == "STORE_GLOBAL")


def _ids(box: Any) -> object:
    """By identity, because == may run the player's own code."""
    if isinstance(box, dict):
        return [(id(key), id(value)) for key, value in box.items()]
    return set(map(id, box)) if isinstance(box, set) else list(map(id, box))

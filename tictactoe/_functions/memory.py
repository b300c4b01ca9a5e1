"""What a player remembers between moves: notice it, and put it back for a new game."""

import dis
from collections import deque
from collections.abc import Iterator
from copy import copy
from types import CodeType, FunctionType
from typing import Any

from ..board import Board
from .bytecode import codes_in
from .origins import is_learners
from .reach import cells_of, closure_of, reachable

TABLE = 50  # entries; a longer dict is a table of results, which holds for every game


class Memory:
    """A player's lists, dicts, sets and variables, as they are now.

    One that it adds to and never reads is its author's log. That is no memory, and is left alone.
    """

    def __init__(self, player: object) -> None:
        things = reachable(player)
        objects = [t for t in things if is_learners(type(t)) and not isinstance(t, Board)]
        attributes = [vars(t) for t in objects if hasattr(t, "__dict__")]
        functions = [t for t in things if isinstance(t, FunctionType) and is_learners(t)]
        uses = [(f, *use) for f in functions for use in uses_in(f.__code__)]
        read = {name for _, name, use in uses if use == "read"}
        logs = {name for _, name, use in uses if use == "add"} - read
        scopes = [*attributes, *(f.__globals__ for f in functions), *map(closure_of, functions)]
        log_ids, read_ids = (
            {id(scope[name]) for scope in scopes for name in names & scope.keys()}
            for names in (logs, read)
        )
        boxes = [t for t in things + attributes if isinstance(t, list | deque | set | dict)]
        self._boxes = [(box, copy(box)) for box in boxes if id(box) not in log_ids - read_ids]
        self._globals = [
            (f.__globals__, name, f.__globals__[name])
            for f, name, use in uses
            if use == "set" and name in f.__globals__ and name not in logs
        ]
        cells = [cell for f in functions for name, cell in cells_of(f).items() if name not in logs]
        self._cells = [(cell, cell.cell_contents) for cell in cells]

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


def uses_in(code: CodeType) -> Iterator[tuple[str, str]]:
    """Each name in the code, with "read", "add" for only adding to it, or "set" for a global."""
    for part in codes_in(code):
        steps = [step for step in dis.get_instructions(part) if step.opname != "EXTENDED_ARG"]
        for n, step in enumerate(steps):
            if step.opname == "STORE_GLOBAL":
                yield step.argval, "set"
            elif step.opname in ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_ATTR", "LOAD_METHOD"):
                yield step.argval, "add" if _only_adds(*steps[n : n + 4]) else "read"


def _only_adds(load: dis.Instruction, *after: dis.Instruction) -> bool:
    """As do `log.append(x)`, `log[key] = x` and `count += 1`."""
    match [
        (step.opname, step.argrepr if step.opname == "BINARY_OP" else step.argval) for step in after
    ]:
        case [("LOAD_ATTR" | "LOAD_METHOD", "append" | "add" | "extend"), *_]:
            return True
        case [(_, _), ("STORE_SUBSCR", _), *_]:
            return after[0].opname.startswith("LOAD_")
        case [_, ("BINARY_OP", "+="), ("STORE_GLOBAL" | "STORE_DEREF", name)]:
            return bool(name == load.argval)
    return False


def _ids(box: Any) -> object:
    """By identity, because == may run the player's own code."""
    if isinstance(box, dict):
        return [(id(key), id(value)) for key, value in box.items()]
    return set(map(id, box)) if isinstance(box, set) else list(map(id, box))

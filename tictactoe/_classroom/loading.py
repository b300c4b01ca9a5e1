"""Run an entry's code, and find its player."""

import ast
import inspect
import linecache
import re
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from .._guard.guard import run_guarded
from .._guard.problems import Outcome
from ..analysis.contestant import FLOODED, MAX_PRINTED, Entrant
from ..players import Player
from .hand_ins import File
from .reading import Unreadable, read_cells, read_text

LOAD_STEPS = 20_000_000  # enough to solve the whole game at the top of a file

_FOR_SHOW = ("tictactoe.widgets", "tictactoe.plots", "tictactoe.exercises")
_MAGIC = re.compile(r"^([ \t]*)(%%?|!)[a-zA-Z].*", re.MULTILINE)


class Forfeit(Exception):
    """An entry cannot play on."""

    def __init__(self, name: str, complaint: str) -> None:
        super().__init__(name, complaint)
        self.name, self.complaint = name, complaint


def contestant_for(player: Player, name: str, seed: int) -> Entrant:
    try:
        return Entrant(player, seed, name)
    except TypeError as error:
        raise Forfeit(name, str(error)) from None


def code_of(name: str, file: File) -> str | list[str]:
    """The text of a program, or the cells of a notebook."""
    if not file.kind:
        raise Forfeit(name, file.refusal or "It is not a .py file or a notebook.")
    try:
        return (read_text if file.kind == "py" else read_cells)(file.path)
    except Unreadable as why:
        raise Forfeit(name, str(why)) from None


def load_player(name: str, file: str, code: str | list[str], steps: int) -> Player:
    module = sys.modules["tournament_entry"] = ModuleType("tournament_entry")  # for dataclasses
    module.__file__ = file
    names = vars(module)
    try:
        if isinstance(code, str):
            outcome = _run(_parse(code, file), file, names, steps)
            trouble = FLOODED if outcome.printed_length > MAX_PRINTED else outcome.problem
        else:
            trouble = _run_cells(code, names, steps)
    except (SyntaxError, ValueError) as error:
        line = f" (line {error.lineno})" if isinstance(error, SyntaxError) and error.lineno else ""
        raise Forfeit(name, f"{type(error).__name__}: {error.args[0]}{line}") from None
    if trouble:
        raise Forfeit(name, f"While loading: {trouble}")
    own = [f for f in names.values() if inspect.isfunction(f) and f.__module__ == module.__name__]
    for candidate in [names.get("my_player"), names.get("player"), *(own if len(own) == 1 else [])]:
        if callable(candidate):
            player: Player = candidate
            return player
    raise Forfeit(name, "The file has no function named my_player.")


def _parse(source: str, file: str) -> list[ast.stmt]:
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    return ast.parse(source, file).body


def _run(statements: list[ast.stmt], file: str, names: dict[str, Any], steps: int) -> Outcome:
    return run_guarded(exec, compile(ast.Module(statements, []), file, "exec"), names, steps=steps)


def _run_cells(cells: list[str], names: dict[str, Any], steps: int) -> str:
    """As in Jupyter, an error elsewhere does not matter to the player. Gives one that does."""
    for file, statement in _statements(cells):
        outcome = _run([statement], file, names, steps)
        steps -= outcome.steps
        if outcome.problem and (
            outcome.problem.kind in ("steps", "time") or _sets_player(statement)
        ):
            return f"{outcome.problem} in {file}"
    return ""


def _sets_player(statement: ast.stmt) -> bool:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement]
    return any(getattr(t, "id", getattr(t, "name", "")) == "my_player" for t in targets)


def _statements(cells: list[str]) -> Iterator[tuple[str, ast.stmt]]:
    """All but those that check, draw or print: a lesson's own tournament must not run again."""
    for_show = {"display"}
    for n, cell in enumerate(cells, start=1):
        try:
            statements = _parse(_MAGIC.sub(r"\1pass", cell), f"code cell {n}")
        except SyntaxError:
            if re.search(r"^(def )?my_player\b", cell, re.MULTILINE):
                raise
            continue
        for statement in statements:
            if isinstance(statement, ast.ImportFrom) and f"{statement.module}".startswith(
                _FOR_SHOW
            ):
                for_show.update(alias.asname or alias.name for alias in statement.names)
            elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
                for_show.discard(statement.name)
                yield f"code cell {n}", statement
            elif not _shows(statement, for_show):
                yield f"code cell {n}", statement


def _shows(statement: ast.stmt, for_show: set[str]) -> bool:
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    called = {call.func.id for call in calls if isinstance(call.func, ast.Name)}
    return bool(called & for_show) or (isinstance(statement, ast.Expr) and "print" in called)

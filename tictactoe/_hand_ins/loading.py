"""Run an entry's code, and find its player."""

import ast
import inspect
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from .._functions.bytecode import instructions
from .._guard.guard import run_guarded
from .._guard.problems import Outcome
from ..analysis.contestant import FLOODED, MAX_PRINTED, Forfeit
from ..players import Player
from .reading import File, Unreadable, defines, read_cells, read_text

LOAD_STEPS = 20_000_000  # enough to solve the whole game at the top of a file

_FOR_SHOW = ("tictactoe.widgets", "tictactoe.plots", "tictactoe.exercises")
# What IPython makes of a line with % or !, and the magics that just run the code that they hold.
_MAGIC = re.compile(r"get_ipython\(\)\.(?:run_\w+_magic|system|getoutput)\((.*)\)$", re.MULTILINE)
_RUNNERS = ("'time', ", "'capture', ", "'prun', ")
_DOES_NOTHING = instructions((lambda: None).__code__)

_inside: list[File] = []  # the entry whose code this Python is running


def program_in(name: str, file: File) -> str | list[str]:
    """The text of a program, or the cells of a notebook."""
    if not file.kind:
        raise Forfeit(name, file.refusal or "It is not a .py file or a notebook.")
    try:
        if file.kind == "py":
            return read_text(file.path)
        return [_as_python(cell) for cell in read_cells(file.path)]
    except Unreadable as why:
        raise Forfeit(name, str(why)) from None


def _as_python(cell: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager  # late: it is slow to import

    def without_magic(call: re.Match[str]) -> str:
        is_runner = call[1].startswith(_RUNNERS)
        return _as_python(ast.literal_eval(call[1])[-1]).rstrip() if is_runner else "None"

    with suppress(SyntaxError, ValueError):  # which is told when the cell's turn comes
        cell = _MAGIC.sub(without_magic, TransformerManager().transform_cell(cell))
    return cell


@contextmanager
def inside(file: File) -> Iterator[None]:
    """Let an entry import its helpers, which the next entry must not get in place of its own."""
    names = [path.stem for path in Path(file.helpers).glob("*.py")] if file.helpers else []
    path, hidden = sys.path[:], {n: sys.modules.pop(n) for n in names if n in sys.modules}
    sys.path[:0] = [file.helpers] if names else []
    _inside.append(file)
    try:
        yield
    finally:
        _inside.pop()
        for name in names:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)
        sys.path[:] = path


def refuse_inside_an_entry() -> None:
    """An entry that entered itself would start processes without end."""
    if _inside:
        raise RuntimeError("An entry cannot run a tournament of files. Take that line out.")


def why_undefined(complaint: str, file: File) -> str:
    """What to add to a NameError that comes of a notebook's broken cell."""
    if (missing := re.search(r"NameError: name '(\w+)'", complaint)) and file.kind == "ipynb":
        for n, cell in enumerate(program_in("", file), start=1):
            try:
                if defines(cell, missing[1]):
                    ast.parse(cell)
            except SyntaxError as error:
                return f" It is in code cell {n}: SyntaxError: {error.msg} (line {error.lineno})"
    return ""


def load_player(name: str, entry: File, code: str | list[str], steps: int) -> Player:
    module = sys.modules["tournament_entry"] = ModuleType("tournament_entry")  # for dataclasses
    module.__file__ = file = str(entry.path)
    names = vars(module)
    try:
        if isinstance(code, str):
            outcome = _run(_parse(code, file), file, names, steps)
            trouble = FLOODED if outcome.printed_length > MAX_PRINTED else outcome.problem
        else:
            trouble = _run_cells(code, names, steps)
    except (SyntaxError, ValueError) as error:
        line = f" (line {error.lineno})" if isinstance(error, SyntaxError) and error.lineno else ""
        cell = "" if isinstance(code, str) else f" in {getattr(error, 'filename', 'a cell')}"
        raise Forfeit(name, f"{type(error).__name__}: {error.args[0]}{line}{cell}") from None
    if trouble:
        raise Forfeit(name, f"While loading: {trouble}")
    own = [f for f in names.values() if inspect.isfunction(f) and f.__module__ == module.__name__]
    for candidate in [names.get("my_player"), names.get("player"), *(own if len(own) == 1 else [])]:
        if candidate in own and instructions(candidate.__code__) == _DOES_NOTHING:
            raise Forfeit(name, f"Not attempted: its {candidate.__name__} does nothing yet.")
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
            statements = _parse(cell, f"code cell {n}")
        except SyntaxError:
            if defines(cell, "my_player"):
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

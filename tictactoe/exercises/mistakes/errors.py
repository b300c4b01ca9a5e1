"""Slips that end in one of Python's errors. Each is known by the operation that raised it."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import tictactoe

from ... import search
from ..._guard.owners import owner_of
from ..._guard.sources import node_at
from ...board import Board
from ..definitions import Behaviour, Mistake, Trial

_ARGUMENTS = {"get": 2, "play": 2, "place": 3}
# Not the course's functions: the missing one may be the learner's own version.
_IMPORTS = {
    **{
        name: f"from tictactoe import {name}"
        for name in ("ONE", "TWO", "EMPTY", "DI", "DJ", "Board")
    },
    **{name: f"import {name}" for name in ("math", "random")},
    "inf": "from math import inf",
}
_KNOWN = vars(builtins) | vars(tictactoe) | vars(search)


@dataclass(frozen=True)
class Crash:
    """An error, and the learner's expression that it came out of."""

    error: BaseException | None = None
    node: ast.expr | None = None
    inner: Any = None  # the variables there
    outer: Any = None  # those of the notebook

    def call(self, kind: type[Exception] = TypeError) -> ast.Call | None:
        return (
            self.node if isinstance(self.error, kind) and isinstance(self.node, ast.Call) else None
        )

    def value_of(self, node: ast.expr) -> object:
        return (self.outer | self.inner).get(node.id) if isinstance(node, ast.Name) else None


def crash_in(trial: Trial) -> Crash:
    error = trial.outcome.problem.error if trial.outcome.problem else None
    crash, step = Crash(error), error.__traceback__ if error else None
    while step:
        frame = step.tb_frame
        if owner_of(frame.f_globals.get("__file__")) == "learner":
            node = node_at(frame.f_code, step.tb_lasti)
            crash = Crash(error, node, dict(frame.f_locals), frame.f_globals)
        step = step.tb_next
    return crash


def _lacks(name: str, crash: Crash) -> bool:
    return type(crash.error) is NameError and crash.error.name == name


def _unknown_name(crash: Crash) -> bool:
    return type(crash.error) is NameError and crash.error.name not in _IMPORTS


def _hidden_function(crash: Crash) -> bool:
    if isinstance(crash.error, UnboundLocalError) and isinstance(crash.node, ast.Name):
        return callable(crash.outer.get(crash.node.id, vars(builtins).get(crash.node.id)))
    call = crash.call()
    if not call or not isinstance(call.func, ast.Name):
        return False
    name, variables = call.func.id, crash.outer | crash.inner
    was_a_function = callable(crash.outer.get(name)) or callable(_KNOWN.get(name))
    return was_a_function and name in variables and not callable(variables[name])


def _appends_two(crash: Crash) -> bool:
    call = crash.call()
    return call is not None and getattr(call.func, "attr", "") == "append" and len(call.args) == 2


def _board_attribute(crash: Crash) -> str:
    """The `get` of a failed `board.get(...)`."""
    call = crash.call()
    if call and isinstance(call.func, ast.Attribute):
        return call.func.attr if isinstance(crash.value_of(call.func.value), Board) else ""
    return ""


def _square_as_one_argument(crash: Crash) -> bool:
    call, needed = crash.call(), _ARGUMENTS.get(_board_attribute(crash))
    if not call or not needed or call.keywords or len(call.args) != needed - 1:
        return False
    first = call.args[0]  # `board.place(i, j)` lacks the token instead
    return not isinstance(first, ast.Starred | ast.Constant) and not isinstance(
        crash.value_of(first), int
    )


def _needless_brackets(crash: Crash) -> bool:
    name = _board_attribute(crash)
    return hasattr(Board(), name) and not callable(getattr(Board(), name))


def _error(name: str, advice: str, matches: Callable[[Crash], bool]) -> Mistake:
    def recognise(behaviour: Behaviour) -> bool:
        return matches(crash_in(behaviour.wrong[0]))

    return Mistake(name, advice, recognise, needs_every_case=False)


ERRORS = [
    *(
        _error(
            "not imported",
            f"`{name}` has not been imported. Put `{line}` at the top of the cell.",
            partial(_lacks, name),
        )
        for name, line in _IMPORTS.items()
    ),
    _error(
        "unknown name",
        "a name is misspelt, or its cell has not been run. Each lesson starts afresh, so a "
        "function from another one has to be copied in.",
        _unknown_name,
    ),
    _error(
        "hidden function",
        "a variable has the same name as the function that this line calls, and hides it. Give "
        "the variable another name. If it is in another cell, restart the kernel afterwards.",
        _hidden_function,
    ),
    _error(
        "appends two things",
        "`append` takes one thing. A square is one pair, in brackets of its own: `append((i, j))`.",
        _appends_two,
    ),
    _error(
        "square as one argument",
        "a square is passed as one pair. Pass the row and the column apart, as in "
        "`board.get(i, j)`.",
        _square_as_one_argument,
    ),
    _error(
        "needless brackets",
        "brackets follow something that is not a function. `board.squares`, `board.moves`, "
        "`board.turn` and `board.is_over` take none.",
        _needless_brackets,
    ),
]

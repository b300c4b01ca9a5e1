"""Mistakes that any function can make."""

import ast
import dis
import re
from types import FrameType
from typing import Any

from ...._functions.origins import owner_of
from ...._functions.reach import forget
from ...._guard.guard import run_guarded
from ....tracing.visits import MOVES
from ...definitions import Behaviour, Mistake
from ...judging.arguments import copied
from .errors import ERRORS


def _prints_instead(behaviour: Behaviour) -> bool:
    shown = behaviour.wrong[0]
    returns_nothing = all(trial.outcome.result is None for trial in behaviour.trials)
    is_all = not shown.outcome.problem and shown.got == behaviour.tidy(None)
    return returns_nothing and is_all and shown.outcome.printed_length > 0


def _drops_the_new_board(behaviour: Behaviour) -> bool:
    """On the board that is shown, does it make moves and throw every one of them away?"""
    dropped = []

    def observe(frame: FrameType, event: str, arg: Any) -> None:
        caller = frame.f_back
        is_a_move = event == "use" and frame.f_code in MOVES
        if is_a_move and caller and owner_of(caller.f_globals.get("__file__")) == "learner":
            dropped.append(_ignores_the_result(caller))

    forget(behaviour.function)
    run_guarded(behaviour.function, *copied(behaviour.wrong[0].case), steps=5_000, observe=observe)
    return bool(dropped) and all(dropped)


def _ignores_the_result(caller: FrameType) -> bool:
    bytecode, here = dis.Bytecode(caller.f_code), caller.f_lasti
    then = next(step for step in bytecode if step.offset > here)
    tries = bytecode.exception_entries  # type: ignore[attr-defined]
    # Inside a `try`, a move may be made only to see whether it is legal.
    return then.opname == "POP_TOP" and not any(each.start <= here < each.end for each in tries)


GENERAL = [
    Mistake(
        "new board thrown away",
        "it makes a move and throws the new board away. `place` and `play` never change a board: "
        "they return a new one.",
        _drops_the_new_board,
        needs_every_case=False,
    ),
    *ERRORS,
    Mistake(
        "prints the answer",
        "it prints, and returns nothing. The caller only gets what follows `return`.",
        _prints_instead,
        needs_every_case=False,
    ),
]

_LIST = Mistake(
    "tuple for a list",
    "it has a list where a tuple is needed. The two are never equal, even when empty.",
    None,
)
_LETTER = Mistake(
    "letter for a token",
    'it uses a letter, such as `"X"`, for a token. The letters are only for show: a square, '
    "`board.turn` and `board.winner` hold numbers.",
    None,
)


def cause_shown_by(old: str, new: str) -> Mistake | None:
    """Two slips that nobody sees by staring at the line. The edit that mended it is the proof."""
    if re.fullmatch(r"\[.*\]", old) and new == f"({old[1:-1]})":
        return _LIST if isinstance(ast.parse(new, mode="eval").body, ast.Tuple) else None
    is_a_letter = re.fullmatch(r"""(["'])[XxOo.]\1""", old)
    return _LETTER if is_a_letter and re.fullmatch(r"\(?(ONE|TWO|EMPTY|\d|token)\)?", new) else None

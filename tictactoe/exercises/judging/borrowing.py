"""Notice an answer that leaves the work to the course's own version of what was asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import tictactoe

from ..._functions.bytecode import board_argument, code_of
from ..._functions.origins import owner_of
from ..._functions.reach import forget
from ..._guard.guard import run_guarded
from ...players import name_of
from ..definitions import Case, Exercise
from .arguments import copied

FEW_LINES = 12  # run in one call: enough to pass a question on, and too few to answer it


@dataclass(frozen=True)
class Borrowing:
    name: str  # of the course's function
    is_whole: bool  # False if the answer also does work of its own

    @property
    def remark(self) -> str:
        if self.is_whole:
            return (
                f"That is the work of the course's own `{self.name}`, which is a fair way to see "
                "a pass. To learn how it is done, try again without it."
            )
        return f"On the way it calls the course's own `{self.name}`. Can it do without?"


def find_borrowing(
    exercise: Exercise, answer: Callable[..., Any], cases: Sequence[Case]
) -> Borrowing | None:
    """An original is borrowed if it is seen to be called in more than half of these cases."""
    for original in exercise.originals:
        if answer is original:
            return Borrowing(_name(original), True)
    calls = [_watch(exercise.originals, answer, case) for case in cases if exercise.originals]
    borrowings = [borrowing for borrowing in calls if borrowing]
    if len(borrowings) <= len(cases) / 2:
        return None
    return Borrowing(borrowings[0].name, all(borrowing.is_whole for borrowing in borrowings))


def _watch(originals: Sequence[Any], answer: Callable[..., Any], case: Case) -> Borrowing | None:
    lines = 0
    calls: list[tuple[object, object]] = []

    def observe(frame: FrameType, event: str, arg: Any) -> None:
        nonlocal lines
        lines += event == "line"
        if event == "use" and not calls:
            calls.extend((each, board_argument(frame)) for each in originals if _runs(frame, each))

    forget(answer)  # a cache would answer unseen
    run_guarded(answer, *copied(case), steps=600_000, observe=observe)
    if not calls:
        return None
    original, board = calls[0]
    return Borrowing(_name(original), board == case[0] and lines <= FEW_LINES)


def _runs(frame: FrameType, original: Any) -> bool:
    if hasattr(original, "decide"):  # a player, which shares its code with others of its class
        return frame.f_code.co_argcount > 0 and frame.f_locals.get("self") is original
    return frame.f_code is code_of(original) and not _is_inside_a_board(frame)


def _is_inside_a_board(frame: FrameType) -> bool:
    """`board.winner` calls `board.get`, which is none of the answer's doing."""
    caller = frame.f_back
    is_ours = caller is not None and owner_of(caller.f_globals.get("__file__")) == "package"
    return is_ours and frame.f_code.co_qualname.startswith("Board.")


def _name(original: object) -> str:
    """As the learner would type it."""
    return next((n for n, value in vars(tictactoe).items() if value is original), name_of(original))

"""Mistakes in a win check of (board, token)."""

from collections import Counter

from ....board import Board, lines_of
from ....lines import DI, DJ, direction_of, name_line
from ....tokens import EMPTY, Line
from ...definitions import Behaviour, Mistake

_KINDS = ("a rising diagonal", "a row", "a falling diagonal", "a column")


def _lines_never_seen(behaviour: Behaviour) -> set[Line]:
    """The lines that it is blind to, if that is all that is wrong with it and it sees others."""
    wins = [trial for trial in behaviour.trials if trial.got]
    if not wins or not behaviour.only_fails(lambda trial: trial.got is False):
        return set()
    missed = {line for trial in behaviour.wrong for line in lines_of(*trial.case)}
    return set() if any(missed.issuperset(lines_of(*trial.case)) for trial in wins) else missed


def _missing_directions(behaviour: Behaviour) -> str:
    missed = _lines_never_seen(behaviour)
    blind_to = sorted(set(map(direction_of, missed)))
    every_line = {line for trial in behaviour.trials for line in lines_of(*trial.case)}
    is_whole = missed == {line for line in every_line if direction_of(line) in blind_to}
    return " or ".join(_KINDS[d] for d in blind_to) if is_whole else ""


def _lines_seen(behaviour: Behaviour) -> str:
    missed = _lines_never_seen(behaviour)
    seen = set(Board().lines) - missed
    words, lines = ("only ever finds", seen) if len(seen) < 4 else ("never finds", missed)
    return f"{words} {' or '.join(name_line(each, 3, 3) for each in sorted(lines))}" * bool(missed)


def _is_misled_by_empty_lines(behaviour: Behaviour) -> bool:
    """It takes one for somebody's line, or it stops there and misses a real one."""
    if behaviour.only_fails(lambda trial: trial.got is False and lines_of(trial.board, EMPTY)):
        return len({line for trial in behaviour.wrong for line in lines_of(*trial.case)}) > 1
    return behaviour.acts_like(
        lambda board, token: bool(lines_of(board, EMPTY) or lines_of(board, token)),
        lambda board, token: bool(lines_of(board, EMPTY) or board.winner),
    )


def _has_wrapped_line(board: Board, token: int) -> bool:
    return any(
        all(
            board.get((i + DI[d] * n) % board.rows, (j + DJ[d] * n) % board.cols) == token
            for n in range(board.k)
        )
        for i, j in board.squares
        for d in range(4)
    )


def _has_k_on_a_ray(board: Board, token: int) -> bool:
    marks = [square for square in board.squares if board.get(*square) == token]
    rays = Counter((d, DJ[d] * i - DI[d] * j) for i, j in marks for d in range(4))
    return max(rays.values(), default=0) >= board.k


def _has_only_a_line(board: Board, token: int) -> bool:
    marks = {square for square in board.squares if board.get(*square) == token}
    return any(marks == set(line) for line in board.lines)


_ANY_WIN_CHECK = [
    Mistake.like(
        "exact line", "it only sees a line if the player has no other mark.", _has_only_a_line
    ),
    Mistake("direction missing", "it never finds {}.", _missing_directions),
]
_WRAPS = Mistake(
    "wraps round",
    "whenever it is wrong, the marks would make a line if a walk could leave the board and come "
    "back on the far side, as a negative index does in `board.grid`.",
    lambda did: did.only_fails(lambda t: t.got is True and _has_wrapped_line(*t.case)),
)

ON_3_BY_3 = [
    *_ANY_WIN_CHECK,
    Mistake(
        "empty line",
        "three empty squares in a line mislead it. They equal each other, but not `token`.",
        _is_misled_by_empty_lines,
    ),
    Mistake(
        "lines missed",
        "it {}. One line proves a win, and False is only known after every line has been tried.",
        _lines_seen,
    ),
    _WRAPS,
]

ON_ANY_SIZE = [
    *_ANY_WIN_CHECK,
    Mistake(
        "marks not adjacent",
        "whenever it is wrong, there are enough marks along a line, but with a gap between them.",
        lambda did: did.only_fails(lambda t: t.got is True and _has_k_on_a_ray(*t.case)),
    ),
    _WRAPS,
    Mistake(
        "square boards only",
        "it is right on every square board, and goes wrong when rows and columns differ in number.",
        lambda did: all(trial.board.rows != trial.board.cols for trial in did.wrong),
    ),
]

"""What a tree of calls proves about each board, and how a returned number stands to that."""

from dataclasses import dataclass, field, replace
from math import inf
from numbers import Real
from typing import Any, Literal

from .._any_game import has_a_key
from ..board import Board
from ..search import score
from ..tokens import ONE, Square
from ..trees import Route, legal_moves

Viewpoint = Literal["X", "mover"]  # whom the numbers are for; a negamax's are for the mover
Relation = Literal["=", "≥", "≤"]

UNKNOWN: Any = object()  # a value that was not seen


@dataclass(eq=False)
class Visit:
    """One call of the search. `entered` and `left` index the moments."""

    board: Board
    route: Route
    parent: "Visit | None"
    entered: int
    left: float = inf
    value: Any = UNKNOWN
    children: list["Visit"] = field(default_factory=list)
    window: tuple[float, ...] = ()  # the two ends that it was given, if it was seen to have any
    in_search: bool = True  # False for a function that only starts the search
    is_remembered: bool = False  # a cache answered

    # Filled in by `interpret`. The true value for X is proved to lie from `low` to `high`.
    low: float = -inf
    high: float = inf
    relation: Relation | None = None  # of the true value to `value`; None if nothing is proved
    alpha: float = -inf  # what X is proved to have elsewhere, when this call starts
    beta: float = inf  # and O

    @property
    def skipped(self) -> list[Square]:
        """The moves from here that the search was not called on."""
        tried = {child.route[-1] for child in self.children}
        return [move for move in legal_moves(self.board) if move not in tried]

    def sure_of(self, now: float) -> float:
        """The value for X that the side to move has made sure of, by this moment."""
        done = [child for child in self.children if child.left <= now]
        if self.board.turn == ONE:
            return max((child.low for child in done), default=-inf)
        return min((child.high for child in done), default=inf)

    def is_refuted(self) -> bool:
        """Does the opponent already have a choice, higher up, that is at least as good?"""
        return self.low >= self.beta if self.board.turn == ONE else self.high <= self.alpha


def sign_for(board: Board, viewpoint: str | None) -> int:
    """What to multiply a value for X by, to get the search's own number, or the other way round."""
    mover = 1 if board.turn == ONE else -1
    return {"mover": mover, "O": -1, "last mover": -mover}.get(viewpoint or "X", 1)


def interpret(visits: list[Visit]) -> Viewpoint | None:
    """Find whom the search's numbers are for, and give each visit its relation."""
    done = sorted((v for v in visits if v.left < inf and v.in_search), key=lambda v: v.left)
    _prove(done)
    _hand_down(visits)
    told = [visit for visit in done if visit.value is not UNKNOWN]
    if not all(map(_may_be_a_value, told)):
        return None
    finished = [visit for visit in told if visit.board.is_over]
    misfits = {
        side: sum(_relation(visit, side) is None for visit in told)
        for side in ("X", "mover", "O", "last mover")  # if two fit, either tells the truth
        if all(_relation(visit, side) == "=" for visit in finished)
    }
    best = min(misfits, key=misfits.__getitem__, default=None)
    if best not in ("X", "mover") or (misfits[best] and (best == "mover" or not finished)):
        return None
    for visit in told:
        visit.relation = _relation(visit, best)
    return "X" if best == "X" else "mover"


def _may_be_a_value(visit: Visit) -> bool:
    is_numbered = hasattr(visit.board, "utility")
    return is_number(visit.value) and (is_numbered or visit.value in (-1, 0, 1, *visit.window))


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _prove(done: list[Visit]) -> None:
    # Some searches score a finished game on the spot, and are never called on one.
    scores_on_the_spot = not any(visit.board.is_over for visit in done)
    earlier: dict[object, Visit] = {}  # all that was found out about a board so far
    for visit in done:
        board = visit.board
        before = earlier.get(key := board if has_a_key(board) else repr(board.__getstate__()))
        if board.is_over:
            visit.low = visit.high = score(board)
        elif before and not visit.children:  # it remembers what was proved then
            visit.low, visit.high = before.low, before.high
        else:
            ranges = [(child.low, child.high) for child in visit.children]
            for after in (board.play(*move) for move in visit.skipped):
                is_known = scores_on_the_spot and after.is_over
                ranges.append((score(after), score(after)) if is_known else (-inf, inf))
            best = max if board.turn == ONE else min
            visit.low, visit.high = best(low for low, _ in ranges), best(high for _, high in ranges)
        value = visit.value if is_number(visit.value) else UNKNOWN
        known = earlier.setdefault(key, replace(visit, value=value))
        known.low, known.high = max(known.low, visit.low), min(known.high, visit.high)
        if visit.is_remembered:
            visit.value, visit.window = known.value, known.window
        elif value != known.value:  # a cache could give either answer
            known.value = UNKNOWN


def _hand_down(visits: list[Visit]) -> None:
    """Give each visit the window that the visits before it prove. Parents come first."""
    for visit in visits:
        alpha, beta = visit.alpha, visit.beta
        for child in visit.children:
            child.alpha, child.beta = alpha, beta
            if visit.board.turn == ONE:
                alpha = max(alpha, child.low)
            else:
                beta = min(beta, child.high)


def _relation(visit: Visit, viewpoint: str) -> Relation | None:
    low, high, alpha, beta, value = visit.low, visit.high, visit.alpha, visit.beta, visit.value
    if sign_for(visit.board, viewpoint) < 0:
        low, high, alpha, beta = -high, -low, -beta, -alpha
    if low == high == value:
        return "="
    if visit.board.is_over:
        return None
    # Some alpha-betas return an end of the window, which is a looser bound than the tree proves.
    if value == high or (value > high and value in (alpha, *visit.window[:1])):
        return "≤"
    return "≥" if value == low or (value < low and value in (beta, *visit.window[1:])) else None

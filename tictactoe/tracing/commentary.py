"""One sentence for each moment of a recorded search."""

import reprlib
from typing import Any

from .._drawing.markup import plural
from ..tokens import MARKS, ONE, other
from .searches import Moment, SearchTrace, Visit

_IN_WORDS = {"": "", "≥": "at least ", "≤": "at most "}


def show_value(value: Any) -> str:
    """
    >>> [show_value(value) for value in (1, 0, float("-inf"))]
    ['+1', '0', '−∞']
    """
    if not isinstance(value, int | float):
        return reprlib.repr(value)
    return f"{value:+g}".replace("inf", "∞").replace("-", "−") if value else "0"


def comment(trace: SearchTrace, moment: Moment) -> str:
    visit = trace.visits[moment.route]
    board, mover = visit.board, MARKS[visit.board.turn]
    arrival = f"{MARKS[other(board.turn)]} tries {moment.route[-1]}." if moment.route else "Start."
    if not trace.for_x:  # its numbers are not values for X, so they are only reported
        if moment.kind == "narrow":
            return "The window narrows."
        returns = f"The search returns {show_value(visit.value)} for this board."
        return arrival if moment.kind == "enter" else f"{arrival * board.is_over} {returns}".strip()
    if moment.kind == "enter":
        return f"{arrival} {mover} is to move, and wants the {_wish(visit)} value."
    if moment.kind == "narrow" and moment.window:
        name, value = (
            ("alpha", moment.window[0]) if board.turn == ONE else ("beta", moment.window[1])
        )
        promise = "at least" if board.turn == ONE else "at most"
        return f"{mover} is now sure of {promise} {show_value(value)}, so that becomes {name}."
    if board.is_over:
        ending = f"{MARKS[board.winner]} has won" if board.winner else "It is a draw"
        return f"{arrival} {ending}: {show_value(visit.value)}."
    return _conclusion(trace, moment, visit)


def _wish(visit: Visit) -> str:
    return "highest" if visit.board.turn == ONE else "lowest"


def _conclusion(trace: SearchTrace, moment: Moment, visit: Visit) -> str:
    board, skipped = visit.board, trace.skipped(moment.route)
    worth = _IN_WORDS[visit.relation] + show_value(visit.value)
    if skipped and moment.window and moment.window[0] >= moment.window[1]:
        return (
            f"The window has closed: {MARKS[other(board.turn)]} does at least as well by never "
            f"coming here. Prune {plural(len(skipped), 'move')}; this board is worth {worth}."
        )
    if skipped:
        return f"The search leaves {plural(len(skipped), 'move')} untried, and returns {worth}."
    if visit.value == visit.low == visit.high:
        return f"Every move is tried. {MARKS[board.turn]} takes the {_wish(visit)}: {worth}."
    return f"Every move is tried, and the search returns {worth}."

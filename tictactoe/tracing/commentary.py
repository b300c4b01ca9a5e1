"""One sentence for each moment of a recorded search. A claim is made only if it is proved."""

from .._guard.problems import short_repr
from .._words import plural
from ..tokens import MARKS, ONE, other
from ..trees import value_of
from .proofs import Visit, is_number, sign_for
from .searches import Moment, SearchTrace, Window

_IN_WORDS = {"=": "", "≥": "at least ", "≤": "at most "}


def show_value(value: object, signed: bool = True) -> str:
    """
    >>> [show_value(value) for value in (1, 0, float("-inf"))]
    ['+1', '0', '−∞']
    """
    if not is_number(value):
        return short_repr(value)
    text = f"{float(value):{'+' if signed else ''},.10g}" if value else "0"  # type: ignore[arg-type]
    return text.replace("inf", "∞").replace("-", "−")


def what_went_amiss(trace: SearchTrace) -> str:
    """What went amiss with the search as a whole, if anything did."""
    if trace.is_too_large:
        return (
            "This tree is too large to follow to its end, so only its first "
            f"{len(trace.visited()):,} boards were recorded. Try a board with more marks."
        )
    if problem := trace.outcome.problem:
        return f"The recording ends early. {problem}" if trace.moments else str(problem)
    if top := trace.wrong:
        truth = value_of(top.board) * sign_for(top.board, trace.viewpoint)
        whom = MARKS[top.board.turn] if trace.viewpoint == "mover" else "X"
        return (
            f"It returns {show_value(top.value)} for the top board, which is wrong: with best play "
            f"that board is worth {show_value(truth)} for {whom}."
        )
    return ""


def comment(trace: SearchTrace, now: int) -> str:
    moment = trace.moments[now]
    visit, name = moment.visit, moment.stack[-1].code.co_name
    board, mover = visit.board, MARKS[visit.board.turn]
    arrival = f"`{name}` is called on the top board."
    if visit.parent:
        arrival = f"{MARKS[visit.parent.board.turn]} tries {visit.route[-1]}."
    if moment.kind == "narrow":
        return _narrowing(trace, moment, now)
    if moment.kind == "enter":
        if not (trace.viewpoint and visit.in_search):
            return arrival
        if trace.viewpoint == "mover":
            return (
                f"{arrival} {mover} is to move, so in this negamax the value here is for {mover}."
            )
        return f"{arrival} {mover} is to move, and wants the {_wish(visit)} value."
    if visit is trace.wrong:
        return what_went_amiss(trace)
    if visit.is_remembered:
        known = f": this board is worth {_worth(trace, visit)}" if visit.relation else ""
        return f"{arrival} The cache answers, with no search{known}."
    returns = f"`{name}` returns {show_value(visit.value, signed=bool(trace.viewpoint))}"
    if board.is_over:
        ending = f"{MARKS[board.winner]} has won" if board.winner else "It is a draw"
        if hasattr(board, "utility"):
            ending = "It is a leaf"
        return f"{arrival} {ending}: {_worth(trace, visit) if visit.relation else returns}."
    if visit.relation:
        return _conclusion(trace, visit, moment.window)
    if trace.viewpoint and visit.low == visit.high:
        proved = show_value(visit.low * sign_for(board, trace.viewpoint))
        whom = mover if trace.viewpoint == "mover" else "X"
        return (
            f"{returns}, though the boards below show that this one is worth {proved} for {whom}."
        )
    return f"{returns} from this call."


def _wish(visit: Visit) -> str:
    return "highest" if visit.board.turn == ONE else "lowest"


def _worth(trace: SearchTrace, visit: Visit) -> str:
    assert visit.relation
    whom = f" for {MARKS[visit.board.turn]}" if trace.viewpoint == "mover" else ""
    return f"{_IN_WORDS[visit.relation]}{show_value(visit.value)}{whom}"


def _narrowing(trace: SearchTrace, moment: Moment, now: int) -> str:
    board, value = moment.visit.board, moment.window[moment.moved]
    sign = sign_for(board, trace.viewpoint)
    if not trace.viewpoint or value * sign != moment.visit.sure_of(now):
        return f"`{moment.moved}` becomes {show_value(value)}."
    promise = "at least" if board.turn == ONE or trace.viewpoint == "mover" else "at most"
    return (
        f"{MARKS[board.turn]} is now sure of {promise} {show_value(value)}, "
        f"so that becomes `{moment.moved}`."
    )


def _conclusion(trace: SearchTrace, visit: Visit, window: Window) -> str:
    board, skipped, worth = visit.board, visit.skipped, _worth(trace, visit)
    mover, untried = MARKS[board.turn], plural(len(skipped), "move")
    if not visit.children:
        return f"The search goes no deeper. This board is worth {worth}."
    if skipped and visit.low != visit.high and visit.is_refuted():
        reached = ""
        if window:
            (low_name, low), (high_name, high) = window.items()
            if low < high and not low < visit.value < high:  # it left without closing the window
                end = low_name if visit.value <= low else high_name
                reached = f"The value has reached `{end}`. "
        return (
            f"{reached}{MARKS[other(board.turn)]} does at least as well by never coming here. "
            f"Prune {untried}; this board is worth {worth}."
        )
    if skipped:
        has_won = visit.sure_of(visit.left) == (1 if board.turn == ONE else -1)
        is_best = has_won and not hasattr(board, "utility")
        why = f"{mover} cannot do better than a win. " if is_best else ""
        return f"{why}The search is not called on {untried}. This board is worth {worth}."
    if visit.relation != "=":
        returned = show_value(visit.value)
        return f"Every move is tried, and it returns {returned}. This board is worth {worth}."
    if trace.viewpoint == "mover":
        return f"Every move is tried. {mover} negates each value and takes the highest: {worth}."
    return f"Every move is tried. {mover} takes the {_wish(visit)}: {worth}."

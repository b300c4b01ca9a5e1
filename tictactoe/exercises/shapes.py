"""Right searches in another shape, and right alpha-betas that prune less than they could."""

from collections.abc import Callable, Sequence
from itertools import product
from math import inf
from typing import Any

from ..board import Board
from ..tokens import ONE
from ..tracing import count_visits, trace_search
from .definitions import Mistake, Trial

PROBE = Board("XO./.X./...")  # small enough to search at once, with plenty to prune
_LARGER_PROBE = Board("X../.O./..X")  # on which even a feeble alpha-beta prunes
WASTEFUL = 1.25  # times the model's visits

_IS_RIGHT = "The search is right, in another shape."
_CHANGES = {
    "pair": "It returns a move along with the value: return the value alone.",
    "negamax": "It is a negamax, which scores for the side to move, and here a value is always for "
    "X: call it from a small function that negates its result when O is to move.",
    "scale": "Every sign is right, and only the scale differs: here a win is +1 or −1, however "
    "soon it comes.",
}


NEVER_PRUNES = Mistake(
    "never prunes", "from this board it explores every position.", None, lead="But it never prunes:"
)
ONE_SIDED = Mistake(
    "prunes for one side",
    "it was seen to stop early on one player's turns, and never on the other's.",
    None,
    lead="But it does only half of the job:",
)
OTHER_ARGUMENTS = Mistake(
    "other arguments",
    "check a small function of `board` alone, which calls yours with the first value of each: "
    "say `9` for a depth, `-inf, inf` for a window, or `board.turn == ONE` for maximising.",
    None,
    lead="If your search needs those,",
)


def other_shape(trials: Sequence[Trial]) -> Mistake | None:
    """What to change, if these are the right values in another shape."""
    results = [trial.got for trial in trials]
    has_pairs = any(isinstance(got, tuple) for got in results)
    for place, is_negamax in product((0, 1), (False, True)):
        values = [
            got[place] if isinstance(got, tuple) and len(got) == 2 else got for got in results
        ]
        truths = [t.right[0] * (-1 if is_negamax and t.board.turn != ONE else 1) for t in trials]
        if truths == [(v > 0) - (v < 0) if isinstance(v, int | float) else None for v in values]:
            found = {"pair": has_pairs, "negamax": is_negamax, "scale": truths != values}
            names = [name for name, applies in found.items() if applies]
            advice = " ".join(_CHANGES[name] for name in names)
            return Mistake(" and ".join(names), advice, None, lead=_IS_RIGHT) if names else None
    return None


def prunes(function: Callable[..., Any], for_both: bool = False) -> bool | None:
    """Does it ever leave a game unexplored? None if the function is not seen to search at all."""
    sides: set[int] = set()
    for board in (PROBE, _LARGER_PROBE):
        if (found := _sides_that_prune(function, board)) is None and board is PROBE:
            return None
        sides |= found or set()
        if len(sides) >= (2 if for_both else 1):
            return True
    return False


def _sides_that_prune(function: Callable[..., Any], board: Board) -> set[int] | None:
    trace = trace_search(function, board)
    if trace.outcome.problem or not trace.has_tree:
        return None
    first_seen = {visit.board: visit.entered for visit in reversed(trace.visits)}
    # It may score a finished game on the spot, or remember a board: neither is pruning.
    return {
        visit.board.turn
        for visit in trace.visits
        if visit.children and visit.in_search
        for after in (visit.board.play(*move) for move in visit.skipped)
        if not after.is_over and first_seen.get(after, inf) > visit.left
    }


def remark_on_pruning(function: Callable[..., Any], model_visits: int) -> str:
    try:
        yours = count_visits(function)
    except (RuntimeError, ValueError):
        return ""
    if not model_visits or yours <= WASTEFUL * model_visits:
        return ""
    return (
        f"It could prune more: from the empty board it visits {yours:,} boards, and the model "
        f"answer visits {model_visits:,}."
    )

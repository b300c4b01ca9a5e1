"""Right searches in another shape than the lesson's, and what to change in them."""

from collections.abc import Sequence
from itertools import product

from ....tokens import ONE
from ...definitions import Mistake, Trial

_IS_RIGHT = "The search is right, in another shape."
_CHANGES = {
    "pair": "It returns a move along with the value: return the value alone.",
    "negamax": "It is a negamax, which scores for the side to move, and here a value is always for "
    "X: call it from a small function that negates its result when O is to move.",
    "scale": "Every sign is right, and only the scale differs: here a win is +1 or −1, however "
    "soon it comes.",
}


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

"""The project's fixed ladder of Connect Four opponents."""

from collections.abc import Sequence

from ..lookahead import lookahead_player
from ..montecarlo import mcts_player
from ..players import Player, random_move
from ..priorities import next_move
from .records import Results

RUNGS: dict[str, Player] = {
    "random moves": random_move,
    "the four priorities": next_move,
    "MCTS, 100 games": mcts_player(100, seed=0),
    "look-ahead, depth 2": lookahead_player(2),
    "look-ahead, depth 4": lookahead_player(4),
}


def rungs_cleared(rungs: Sequence[Results]) -> int:
    """From the bottom, up to the first on which the player was not shown to be stronger."""
    return next((n for n, rung in enumerate(rungs) if rung.verdict != "stronger"), len(rungs))

"""The opponents on a game's menu, and the game's hint."""

from collections.abc import Callable

from ..board import Board, has_plain_rules
from ..forks import unbeatable_move
from ..players import Decision, Player, name_of, random_move
from ..priorities import FIRST_EMPTY, next_move, original_next_move
from ..solver.perfect import perfect_move

OPPONENTS: dict[str, Player | None] = {
    "a second person": None,
    "random moves": random_move,
    **{name_of(p): p for p in (original_next_move, next_move, unbeatable_move, perfect_move)},
}


def advise(board: Board, progress: Callable[[int, float], None]) -> Decision:
    """A best move. Where a rule finds one, its reason teaches more than a search's."""
    searched = perfect_move.decide(board, progress=progress)
    if searched.proven and searched.move and has_plain_rules(board):
        ruled = unbeatable_move.decide(board)
        as_good = ruled.move and searched.values[ruled.move] == searched.values[searched.move]
        if as_good and ruled.rule is not FIRST_EMPTY:
            return ruled
    return searched

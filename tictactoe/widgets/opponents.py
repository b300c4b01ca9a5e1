"""The opponents on a game's menu, the figure of each one's choice, and the game's hint."""

from collections.abc import Callable

from ..board import Board, has_plain_rules
from ..forks import unbeatable_move
from ..learning import Matchboxes
from ..players import Decision, Player, name_of, random_move
from ..plots.choices import ladder_of
from ..plots.guesses import labelled_moves, signed
from ..plots.picture import Picture
from ..plots.values import value_map
from ..priorities import FIRST_EMPTY, next_move, original_next_move
from ..rules import RulePlayer
from ..solver.perfect import perfect_move

OPPONENTS: dict[str, Player | None] = {
    "a second person": None,
    "random moves": random_move,
    **{name_of(p): p for p in (original_next_move, next_move, unbeatable_move, perfect_move)},
}


def figure_of(player: Player | None, board: Board, decision: Decision) -> Picture | None:
    """How a player came to its decision, if it tells."""
    if isinstance(player, RulePlayer):
        return ladder_of(player, board, decision)
    if isinstance(player, Matchboxes) and decision.move:
        labels = {move: str(beads) for move, beads in player.beads(board).items()}
        return labelled_moves("The beads in this board's box", board, labels, decision.move)
    if decision.scores and decision.move:
        labels = {move: signed(value) for move, value in decision.scores.items()}
        return labelled_moves("Each move's score for X", board, labels, decision.move)
    if decision.visits and decision.move:
        labels = {move: str(count) for move, count in decision.visits.items()}
        return labelled_moves("Random games given to each move", board, labels, decision.move)
    return value_map(board, decision.values) if decision.values else None


def advise(board: Board, progress: Callable[[int, float], None]) -> Decision:
    """A best move. Where a rule finds one, its reason teaches more than a search's."""
    searched = perfect_move.decide(board, progress=progress)
    if searched.proven and searched.move and has_plain_rules(board):
        ruled = unbeatable_move.decide(board)
        as_good = ruled.move and searched.values[ruled.move] == searched.values[searched.move]
        if as_good and ruled.rule is not FIRST_EMPTY:
            return ruled
    return searched

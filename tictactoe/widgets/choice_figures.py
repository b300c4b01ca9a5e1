"""The figure behind a game's "Show its choice"."""

from ..alphazero import AlphaZero
from ..board import Board
from ..learning import Matchboxes
from ..players import Decision, Player
from ..plots.choices import ladder_of
from ..plots.guesses import labelled_moves, show_score
from ..plots.networks import hunch_map
from ..plots.picture import Picture
from ..plots.values import value_map
from ..rules import RulePlayer


def figure_of(player: Player | None, board: Board, decision: Decision) -> Picture | None:
    """How a player came to its decision, if it tells."""
    if isinstance(player, RulePlayer):
        return ladder_of(player, board, decision)
    if isinstance(player, Matchboxes) and decision.move:
        labels = {move: str(beads) for move, beads in player.beads(board).items()}
        return labelled_moves("The beads in this board's box", board, labels, decision.move)
    if isinstance(player, AlphaZero) and decision.move:
        return hunch_map(player.search(board), exact=False)
    if decision.scores and decision.move:
        labels = {move: show_score(value) for move, value in decision.scores.items()}
        return labelled_moves("Each move's score for X", board, labels, decision.move)
    if decision.visits and decision.move:
        labels = {move: str(count) for move, count in decision.visits.items()}
        return labelled_moves("Random games given to each move", board, labels, decision.move)
    return value_map(board, decision.values) if decision.values else None

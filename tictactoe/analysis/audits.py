"""Measure exactly how often a player that is learning can lose."""

from collections.abc import Callable, Mapping
from functools import cache
from math import fsum

from .._standard_boards import shapes_after, standard
from ..board import Board
from ..players import Player
from ..tokens import ONE, TWO, Square


def chance_of_losing(beads: Callable[[Board], Mapping[Square, int]], worst: bool = False) -> float:
    """For X drawing these beads on 3×3: against random play, or against its worst opponent."""

    @cache
    def risk(board: Board) -> float:
        if board.is_over:
            return float(board.winner == TWO)
        if board.turn == ONE:
            box = beads(board)
            shares = [n * risk(standard(board.play(*move))) for move, n in box.items() if n]
            return fsum(shares) / sum(box.values())
        risks = [risk(child) for child in shapes_after(board)]
        return max(risks) if worst else fsum(risks) / len(risks)

    return risk(Board())


def count_losses(player: Player) -> int:
    """`record(player).lost` for a steady player of ours, but quick enough to ask often."""

    @cache
    def losses(board: Board, token: int) -> int:
        if board.is_over:
            return int(board.winner not in (None, token))
        moves = [player(board)] if board.turn == token else board.moves
        return sum(losses(board.play(*move), token) for move in moves)

    return losses(Board(), ONE) + losses(Board(), TWO)

"""Mistakes in the promise of a move, in Monte Carlo tree search and in AlphaZero's."""

from collections.abc import Callable
from typing import Any

from ....montecarlo import Node
from ....tokens import ONE
from ...definitions import About, Mistake


def wrong_sides(promise: Callable[[Any, Any], float], slack: float) -> list[Mistake]:
    """List the mistakes of turning an average round for the wrong player."""

    def with_signs(for_x: int, for_o: int) -> Callable[[Node, Node], About]:
        def model(parent: Node, child: Node) -> About:
            right, used = (1, for_x) if parent.board.turn == ONE else (-1, for_o)
            average = child.total / (child.visits or 1)
            return About(promise(parent, child) + (used - right) * average, slack)

        return model

    rule = (
        "A total is for X, so it has to be turned round when O chooses at the parent, and only "
        "then."
    )
    return [
        Mistake.like(
            "never turned round", f"it never turns the average round. {rule}", with_signs(1, 1)
        ),
        Mistake.like(
            "always turned round",
            f"it turns the average round for X too. {rule}",
            with_signs(-1, -1),
        ),
        Mistake.like(
            "turned round for X",
            f"it turns the average round for the wrong player. {rule}",
            with_signs(-1, 1),
        ),
    ]

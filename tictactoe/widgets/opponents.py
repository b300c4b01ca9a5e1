"""Ask any kind of player for a move and a reason, whatever it gets up to."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from .._arguments import as_player
from ..board import Board, IllegalMoveError
from ..forks import unbeatable_move
from ..players import Player, legal_move, name_of, random_move
from ..plots.choices import decision_ladder
from ..plots.picture import Picture
from ..plots.values import value_map
from ..priorities import FIRST_EMPTY, next_move, original_next_move
from ..rules import RulePlayer
from ..solver.perfect import PerfectPlayer, perfect_move
from ..tokens import Square
from ..tracing import run_guarded

OPPONENTS: dict[str, Player | None] = {
    "a second person": None,
    "random moves": random_move,
    **{name_of(p): p for p in (original_next_move, next_move, unbeatable_move, perfect_move)},
}
PATIENCE = 15  # seconds; a plain minimax, slowed by the tracer, needs about 5 for its first move

Progress = Callable[[int, float], None]


@dataclass(frozen=True)
class Reply:
    """A move and its reason. With no move, the reason says what went wrong."""

    move: Square | None
    reason: str
    figure: Callable[[], Picture] | None = None  # drawn only if somebody wants to see it


def ask(player: Player, board: Board, progress: Progress) -> Reply:
    if isinstance(player, PerfectPlayer):
        verdict = player.decide(board, progress=progress)
        figure = partial(value_map, board, verdict.values)
        return Reply(verdict.move, verdict.reason, figure)
    if player is random_move:
        return Reply(random_move(board), "Chosen at random.")
    name = name_of(player)
    question = player.decide if isinstance(player, RulePlayer) else as_player(player)
    if player in OPPONENTS.values():  # ours need no guard, and answer sooner without one
        answer, printed = question(board), ""
    else:
        outcome = run_guarded(question, board, steps=math.inf, seconds=PATIENCE)
        if outcome.problem:
            return Reply(None, f"No move from {name}. {outcome.problem}")
        answer = outcome.result
        printed = f" It printed: {outcome.printed.strip()}" if outcome.printed.strip() else ""
    try:
        move = legal_move(board, answer.move if isinstance(player, RulePlayer) else answer)
    except IllegalMoveError as error:
        return Reply(None, f"No legal move from {name}. {error}{printed}")
    if isinstance(player, RulePlayer):
        figure = partial(decision_ladder, player, board)
        return Reply(move, answer.reason + printed, figure)
    return Reply(move, f"Chosen by {name}.{printed}")


def advise(board: Board, progress: Progress) -> Reply:
    """A best move. Where a rule finds one, its reason teaches more than a search's."""
    verdict = perfect_move.decide(board, progress=progress)
    decision = unbeatable_move.decide(board)
    if verdict.proven and verdict.move and decision.move:
        as_good = verdict.values[decision.move] == verdict.values[verdict.move]
        if as_good and decision.rule is not FIRST_EMPTY:
            return Reply(decision.move, decision.reason)
    return Reply(verdict.move, verdict.reason)

"""Answer a referee's questions with the hand-in's `my_player`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from ...._functions.bytecode import code_of, instructions
from ...._functions.reach import cells_run_by
from ...._progress import unwatched
from ....analysis.cards import make_card
from ....analysis.contestant import Entrant, Forfeit
from ....board import Board
from ....rules import RulePlayer
from ...flags import flag_of
from ...referee import record_with_moves
from .notebook import module

_DOES_NOTHING = instructions((lambda: None).__code__)
_entrants: list[Entrant] = []


def _reporting_forfeits(question: Callable[..., dict[str, Any]]) -> Callable[..., dict[str, Any]]:
    @wraps(question)
    def ask(*args: Any) -> dict[str, Any]:
        try:
            answer = question(*args)
        except Forfeit as failure:
            return {"forfeit": failure.complaint}
        entrant = _entrants[-1]
        return answer | {
            "steps_left": float(entrant.steps_left),
            "remembers": entrant.remembers,
            "ignores_seed": entrant.ignores_seed,
            "reused_samples": entrant.reused_samples,
        }

    return ask


def look() -> dict[str, Any] | None:
    """Describe the player without running it."""
    if not callable(player := vars(module).get("my_player")):
        return None
    flag, why = flag_of(player)
    is_blank = (code := code_of(player)) is not None and instructions(code) == _DOES_NOTHING
    return {"flag": flag, "why": why, "is_blank": is_blank, "code": cells_run_by(player)}


@_reporting_forfeits
def enter(name: str, seed: int, steps: float, remembers: bool) -> dict[str, Any]:
    _entrants.append(entrant := Entrant(vars(module)["my_player"], seed, name))
    entrant.steps_left, entrant.remembers = steps, remembers
    if not isinstance(entrant.player, RulePlayer):
        entrant.count_steps()
    return {}


@_reporting_forfeits
def table(board: Board) -> dict[str, Any]:
    """Give its every answer on a small board, if it always answers alike."""
    entrant = _entrants[-1]
    card = make_card(entrant, unwatched, board)
    known = {} if card.sampled else record_with_moves(entrant.known_moves().get, "", board)[1]
    return {"table": list(known.values())}


@_reporting_forfeits
def move(how: str, board: Board, luck: str, is_new_game: bool) -> dict[str, Any]:
    """`how` names one of an Entrant's ways to be asked."""
    if is_new_game:
        _entrants[-1].end_game()
    return {"move": getattr(_entrants[-1], how)(board, luck)}

"""Mistakes in a function that chooses a square."""

from .... import next_winning_move, other
from ...._arguments import as_square
from ....priorities import block, safe_square
from ...definitions import Behaviour, Mistake, Trial


def _swaps(behaviour: Behaviour) -> bool:
    def swapped(trial: Trial) -> object:
        square = as_square(trial.got)
        return square[::-1] if square else trial.got

    return all(not t.outcome.problem and swapped(t) in t.right for t in behaviour.trials)


def _blocks_a_win_away(trial: Trial) -> bool:
    board, token = trial.case
    can_win = trial.got in board.moves and next_winning_move(board, token)
    return bool(can_win and board.place(*trial.got, other(token)).winner)


def _takes_any_safe_square(behaviour: Behaviour) -> bool:
    """It skips the centre with nothing to block, and gives up blocking against two threats."""
    threatened = [trial for trial in behaviour.wrong if block(*trial.case)]
    return (
        0 < len(threatened) < len(behaviour.wrong)
        and behaviour.only_fails(
            lambda t: t.got in t.board.moves and not next_winning_move(*t.case)
        )
        and not any(safe_square(*trial.case) for trial in threatened)
    )


ANY_MOVE = [
    Mistake("row and column swapped", "it gives `(column, row)`. The row comes first.", _swaps)
]

PRIORITIES = [
    *ANY_MOVE,
    Mistake(
        "blocks before winning",
        "it blocks when it could win. A win ends the game, so that rule goes first.",
        lambda did: did.only_fails(_blocks_a_win_away),
    ),
    Mistake(
        "safe square for block",
        "it blocks one threat, but with no threat it skips the centre, and against two it blocks "
        "neither. A square that leaves the opponent no win is not the same as a block.",
        _takes_any_safe_square,
    ),
]

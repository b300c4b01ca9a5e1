"""Mistakes in a function that chooses a square."""

from ..._arguments import as_square
from ...board import Board
from ...priorities import block, safe_square
from ...tokens import EMPTY, other
from ...wincheck import next_winning_move
from ..definitions import Behaviour, Mistake, Trial


def _swaps(behaviour: Behaviour) -> bool:
    def swapped(trial: Trial) -> object:
        square = as_square(trial.got)
        return square[::-1] if square else trial.got

    return all(not t.outcome.problem and swapped(t) in t.right for t in behaviour.trials)


def _takes_a_taken_square(behaviour: Behaviour) -> bool:
    shown = behaviour.wrong[0]
    square = as_square(shown.got)
    return square is not None and shown.board.get(*square) != EMPTY


def _blocks_first(behaviour: Behaviour) -> bool:
    def blocks(trial: Trial) -> bool:
        board, token = trial.case
        if trial.got not in board.moves or not next_winning_move(board, token):
            return False
        return bool(board.place(*trial.got, other(token)).winner)

    return all(map(blocks, behaviour.wrong))


def _takes_any_safe_square(behaviour: Behaviour) -> bool:
    """It skips the centre with nothing to block, and gives up blocking against two threats."""
    calm = [trial for trial in behaviour.wrong if not block(*trial.case)]
    threatened = [trial for trial in behaviour.wrong if block(*trial.case)]
    return (
        bool(calm and threatened)
        and all(t.got in t.board.moves and not next_winning_move(*t.case) for t in behaviour.wrong)
        and not any(safe_square(*trial.case) for trial in threatened)
    )


def _skips_the_centre(behaviour: Behaviour) -> bool:
    return all(
        trial.got in trial.board.moves
        and not (block(*trial.case) or next_winning_move(*trial.case))
        for trial in behaviour.wrong
    )


ANY_MOVE = [
    Mistake(
        "board for a square",
        "it makes the move and returns the new board. Return the square, as `(row, column)`.",
        lambda behaviour: isinstance(behaviour.wrong[0].got, Board),
        needs_every_case=False,
    ),
    Mistake("row and column swapped", "it gives `(column, row)`. The row comes first.", _swaps),
    Mistake(
        "taken square",
        "it does not check that the square is empty. That one is taken.",
        _takes_a_taken_square,
    ),
]

PRIORITIES = [
    *ANY_MOVE,
    Mistake(
        "blocks before winning",
        "it blocks when it could win. A win ends the game, so that rule goes first.",
        _blocks_first,
    ),
    Mistake(
        "safe square for block",
        "it takes the first square that leaves the opponent no win. With no threat, every square "
        "does. Ask where the opponent would win, and take that square.",
        _takes_any_safe_square,
    ),
    Mistake(
        "centre skipped",
        "with nothing to win or block, it does not get as far as taking the centre.",
        _skips_the_centre,
    ),
]

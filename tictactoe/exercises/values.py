"""Judge an answer that is one thing: a prediction, a board, a list of moves, or a player."""

import traceback
from typing import Any

from .._arguments import as_player
from .._words import plural
from ..analysis import positions
from ..analysis.contestant import Entrant, Forfeit
from ..analysis.records import SAMPLES, Record, Status, best_record
from ..board import Board
from ..players import legal_move
from .borrowing import find_loan
from .definitions import Complaint, PlayerExercise, ValueExercise
from .report import Report

_READERS = {Board.__init__.__code__, legal_move.__code__}  # they refuse with the reason
_WHY_NO_PROOF = (
    "A sample cannot prove how good it is: a rare throw of its dice, or a clever opponent, may "
    "lead to a game that the sample missed. To have every game tried, make it choose in a fixed "
    "way, such as the first of the moves that it likes best."
)


def check_value(exercise: ValueExercise, answer: Any, status: Status) -> Report:
    try:
        if isinstance(exercise, PlayerExercise):
            return _check_player(exercise, answer, status)
        report = _report(exercise, exercise.judge(answer))
    except Forfeit as failure:
        return _report(exercise, Complaint(failure.complaint, failure.board))
    except (TypeError, ValueError) as error:
        if not _is_refusal_of(answer, error):
            raise
        return _report(exercise, Complaint(str(error)))
    return report.noting(find_loan(exercise, answer, exercise.sample())) if report else report


def _is_refusal_of(answer: Any, error: Exception) -> bool:
    """Did the judge hand the answer itself to be read as a board or a move?"""
    return any(
        frame.f_code in _READERS and any(value is answer for value in frame.f_locals.values())
        for frame, _ in traceback.walk_tb(error.__traceback__)
    )


def _report(exercise: ValueExercise, complaint: Complaint | None) -> Report:
    if complaint is None:
        return Report(exercise, "passed", (exercise.praise,))
    return Report.of(exercise, complaint)


def _check_player(exercise: PlayerExercise, player: Any, status: Status) -> Report:
    if complaint := exercise.bar(player):
        return _report(exercise, complaint)
    record = best_record(Entrant(player, seed=0), status)
    if record.sampled:
        return _judge_sample(exercise, record)
    report = _report(exercise, exercise.judge(record))
    if not report.passed:
        return report
    quiet = [(board,) for board in positions() if len(board.moves) == 7][::9]  # nothing to block
    return report.noting(
        find_loan(exercise, player if player in exercise.originals else as_player(player), quiet)
    )


def _judge_sample(exercise: PlayerExercise, record: Record) -> Report:
    text = (
        f"It uses chance or a memory, so it played a sample: {SAMPLES} games a side against random "
        f"play. It won {record.as_x.won + record.as_o.won:,} and lost {record.lost:,}."
    )
    loss = record.shortest_loss
    if loss and not exercise.allows_losses:
        text += f" Here is the end of one, after {plural(len(loss.moves), 'move')}."
        return _report(exercise, Complaint(text, loss.boards[-1], loss))
    return Report(exercise, "unproved", (text, _WHY_NO_PROOF), game=loss)

"""Judge an answer that is one thing: a prediction, a board, a list of moves, or a player."""

import traceback
from typing import Any

from ..._arguments import accepts, as_player
from ..._guard.guard import run_guarded
from ..._progress import Status
from ..._words import plural
from ...analysis import positions
from ...analysis.contestant import Entrant, Forfeit
from ...analysis.records import SAMPLES, Record, best_record
from ...board import Board
from ...players import legal_move
from ..definitions import Complaint, PlayerExercise, ValueExercise
from .borrowing import Borrowing, find_borrowing

_READERS = {Board.__init__.__code__, legal_move.__code__}  # they refuse with the reason
_WHY_NO_PROOF = (
    "A sample cannot prove how good it is: a rare throw of its dice, or a clever opponent, may "
    "lead to a game that the sample missed. To have every game tried, make it choose in a fixed "
    "way, such as the first of the moves that it likes best."
)


def judge_single_answer(
    exercise: ValueExercise, answer: Any, status: Status
) -> tuple[Complaint | None, Borrowing | None]:
    try:
        if not isinstance(exercise, PlayerExercise):
            return exercise.judge(answer), None
        record = best_record(Entrant(answer, seed=0), status)
        complaint = _judge_sample(exercise, record) if record.sampled else exercise.judge(record)
    except Forfeit as failure:
        return Complaint(failure.complaint, failure.board), None
    except (TypeError, ValueError) as error:
        if not _is_refusal_of(answer, error):
            raise
        return Complaint(str(error)), None
    if complaint:
        return complaint, None
    quiet = [(board,) for board in positions() if len(board.moves) == 7][::9]  # nothing to block
    return None, find_borrowing(
        exercise, answer if answer in exercise.originals else as_player(answer), quiet
    )


def probe_player(exercise: ValueExercise, player: Any) -> None:
    """Ask a player for a few moves, so that it uses any table that it has."""
    if isinstance(exercise, PlayerExercise) and (accepts(player, 1) or accepts(player, 2)):
        for text in ("XOX/OO./.X.", "XO./.X./..O", "X../.O./..X"):
            run_guarded(as_player(player), Board(text), steps=500_000)


def _is_refusal_of(answer: Any, error: Exception) -> bool:
    """Did the judge hand the answer itself to be read as a board or a move?"""
    return any(
        frame.f_code in _READERS and any(value is answer for value in frame.f_locals.values())
        for frame, _ in traceback.walk_tb(error.__traceback__)
    )


def _judge_sample(exercise: PlayerExercise, record: Record) -> Complaint:
    text = (
        f"It uses chance or a memory, so it played a sample: {SAMPLES} games a side against random "
        f"play. It won {record.as_x.won + record.as_o.won:,} and lost {record.lost:,}."
    )
    loss = record.shortest_loss
    if loss and not exercise.allows_losses:
        text += f" Here is the end of one, after {plural(len(loss.moves), 'move')}."
        return Complaint(text, loss.boards[-1], loss)
    return Complaint(f"{text}\n{_WHY_NO_PROOF}", game=loss, is_proved=False)

"""A player that plays what the solver proves, and says so when it has no proof."""

from math import inf

from ..board import Board, has_plain_rules
from ..players import Decision
from ..tokens import Square
from .clock import Clock, OutOfTimeError, Progress, check_seconds
from .game_study import GameStudy
from .position import check_reachable
from .reasons import explain
from .study import Proof, Study, Values

SECONDS = 3
PROOFS_KEPT = 4


class PerfectPlayer:
    """Plays a best move, if it can prove one within `seconds`; otherwise its likeliest move.

    With 16 empty squares or fewer, it also wins soonest and loses latest.

    >>> perfect_move(Board("X../.../..."))
    (1, 1)
    >>> perfect_move.decide(Board("XO./.X./..O")).reason
    'X wins in 1 more move, whatever O does.'
    """

    reports_progress = True  # so `play` gives `decide` something to tell
    name = "the perfect player"

    def __init__(self, seconds: float = SECONDS) -> None:
        check_seconds(seconds)
        self.seconds = seconds
        self._proofs: tuple[Proof, ...] = ()  # replaced whole, so threads need no lock

    def __call__(self, board: Board) -> Square | None:
        """The same move as `decide` gives, without the time spent on the other squares."""
        study = _study(board, self.seconds)
        if board.is_over:
            return None
        return study.obvious_move() or self._choose(study)

    def decide(self, board: Board, progress: Progress | None = None) -> Decision:
        """The move and its reason. Any time left over goes to valuing the other squares."""
        study = _study(board, self.seconds, progress)
        if board.is_over:
            return Decision(None, "The game is over.", proven=True)
        move = self._choose(study)
        reason, squares = explain(study, move)
        return Decision(move, reason, squares, proven=study.proven, values=study.value_all())

    def _choose(self, study: Study | GameStudy) -> Square:
        if isinstance(study, GameStudy):
            return study.choose()
        try:
            move = study.choose()
        except OutOfTimeError:
            # A win that was proved on an earlier turn must not slip away for lack of time now.
            return study.recall(self._proofs) or study.still_standing()[0]
        if study.winner_after(move) == study.me and not study.counts_moves:
            self._proofs = (study.proof(), *self._proofs)[:PROOFS_KEPT]
        return move

    def __repr__(self) -> str:
        return f"<{self.name}: up to {self.seconds} s a move>"


def move_values(board: Board, seconds: float = SECONDS, progress: Progress | None = None) -> Values:
    """The value for X after each legal move: +1, 0, -1, or None if it is not proved in time.

    >>> move_values(Board("XOX/OOX/..."))
    {(2, 0): -1, (2, 1): 0, (2, 2): 1}
    """
    return _study(board, seconds, progress).value_all()


def _study(board: Board, seconds: float, progress: Progress | None = None) -> Study | GameStudy:
    clock = Clock(seconds, progress)
    check_reachable(board)
    return Study(board, clock) if has_plain_rules(board) else GameStudy(board, clock)


perfect_move = PerfectPlayer()

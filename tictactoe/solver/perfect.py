"""A player that plays what the solver proves, and says so when it has no proof."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from ..board import Board
from ..players import Decision
from ..tokens import MARKS, Square, other
from .exact import NEVER, VALUES, Clock, Progress, Solver, check_seconds
from .position import Position, check_reachable, threats

SECONDS = 3
FEW_SQUARES = 16  # with no more than this left, there is time to find the very shortest win
PROOFS_KEPT = 4

Values = dict[Square, int | None]
Proof = tuple[tuple[int, int, int], frozenset[int]]  # a board's size, and the keys of won positions


class PerfectPlayer:
    """Plays a best move, if it can prove one within `seconds`; otherwise its likeliest move.

    With 16 empty squares or fewer, it also wins soonest and loses latest.

    >>> perfect_move(Board("X../.../..."))
    (1, 1)
    >>> perfect_move.decide(Board("XO./.X./..O")).reason
    'X wins in 2 more moves, whatever O does.'
    """

    name = "the perfect player"

    def __init__(self, seconds: float = SECONDS) -> None:
        check_seconds(seconds)
        self.seconds = seconds
        self._proofs: tuple[Proof, ...] = ()  # replaced whole, so threads need no lock

    def __call__(self, board: Board) -> Square | None:
        """The same move as `decide` gives, without the time spent on the other squares."""
        study = _Study(board, self.seconds)
        if board.is_over:
            return None
        if study.wins_now or study.must_block:
            return study.candidates[0]
        return self._choose(study)

    def decide(self, board: Board, progress: Progress | None = None) -> Decision:
        """The move and its reason. Any time left over goes to valuing the other squares."""
        study = _Study(board, self.seconds, progress)
        if board.is_over:
            return Decision(None, "The game is over.", proven=True)
        move = self._choose(study)
        reason, squares = _explain(study, move)
        return Decision(move, reason, squares, proven=study.proven, values=study.value_all())

    def _choose(self, study: "_Study") -> Square:
        try:
            move = study.choose()
        except TimeoutError:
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
    return _Study(board, seconds, progress).value_all()


class _MoveCounter(Solver):
    """Every move costs 1 and the budget grows by 1, so the first win found is the shortest."""

    def cost(self, rank: int) -> int:
        return 1

    def budgets(self) -> Iterator[int]:
        return count(1)


class _Study:
    """What is known about the moves of one position.

    Each study has a new solver, so its answer depends on neither earlier games nor other threads.
    """

    def __init__(self, board: Board, seconds: float, progress: Progress | None = None) -> None:
        clock = Clock(seconds, progress)
        check_reachable(board)
        self.board, self.me, self.you = board, board.turn, other(board.turn)
        self.counts_moves = len(board.moves) <= FEW_SQUARES
        self.solver = _MoveCounter(board) if self.counts_moves else Solver(board)
        self.solver.clock = clock
        self.position = self.solver.shape.read(board)
        self.wins_now = self._squares(threats(self.position.mine))
        self.must_block = self._squares(threats(self.position.theirs))
        self.candidates = self._squares(self.solver.moves(self.position)) or list(board.moves[:1])
        self.proven = False
        self.length: int | None = None  # how many moves the winner needs, where that is known
        self.wins: dict[tuple[Square, int], bool] = {}  # can this token force a win after the move?
        for move in board.moves:
            if move in self.wins_now:
                self.wins[move, self.me] = True
            elif set(self.must_block) - {move}:
                self.wins[move, self.you] = True

    def choose(self) -> Square:
        """A best move, or a TimeoutError. Each round looks for a win, then checks the defence."""
        if self.wins_now:
            return self._settle(self.candidates[0], 1)
        budgets = self.solver.budgets()
        while True:
            budget, favourite = next(budgets), self.still_standing()[0]
            for rank, move in enumerate(self.candidates):
                if self.can_win(move, self.me, budget - self.solver.cost(rank)):
                    return self._settle(move, budget)
            holding = (move for move in self.candidates if not self.can_win(move, self.you, budget))
            safest = next(holding, None)
            if safest is None:  # all lose, and the favourite held out for the most rounds
                return self._settle(favourite, budget if self.counts_moves else None)
            no_win = all(self.known(move, self.me) is False for move in self.candidates)
            if no_win and self.known(safest, self.you) is False:
                return self._settle(safest, None)

    def value_all(self) -> Values:
        """Value the moves in rounds, so that one hard move does not use up all the time."""
        budgets = self.solver.budgets()
        with suppress(TimeoutError):
            while unknown := [move for move in self.board.moves if self.value(move) is None]:
                budget = next(budgets)
                for move in unknown:
                    self.can_win(move, self.you, budget)
                    self.can_win(move, self.me, budget)
        return {move: self.value(move) for move in self.board.moves}

    def can_win(self, move: Square, token: int, budget: int) -> bool:
        """Is there a proof, within the budget, that `token` wins after the move?"""
        if self.known(move, token) is None and budget > 0:
            effort = self.solver.search(self._after(move), token, budget)
            if effort <= budget or effort == NEVER:
                self.wins[move, token] = effort <= budget
        return self.known(move, token) is True

    def known(self, move: Square, token: int) -> bool | None:
        """Whether `token` wins after the move; None if that is still open."""
        return False if self.wins.get((move, other(token))) else self.wins.get((move, token))

    def winner_after(self, move: Square) -> int | None:
        return next((token for token in (self.me, self.you) if self.known(move, token)), None)

    def value(self, move: Square) -> int | None:
        if self.known(move, self.me) is None or self.known(move, self.you) is None:
            return None
        return VALUES[self.winner_after(move)]

    def still_standing(self) -> list[Square]:
        """The candidates that are not proved to lose; all of them if none is left."""
        return [m for m in self.candidates if not self.known(m, self.you)] or self.candidates

    def proof(self) -> Proof:
        won = (key for key, (_, most) in self.solver.table.items() if most < NEVER)
        return self.solver.shape.size, frozenset(won)

    def recall(self, proofs: tuple[Proof, ...]) -> Square | None:
        """A move that one of the proofs shows to win."""
        for size, won in proofs:
            if size == self.solver.shape.size and self.solver.key(self.position, self.me) in won:
                for move in self.candidates:
                    if self.solver.key(self._after(move), self.me) in won:
                        self.wins[move, self.me] = True
                        return self._settle(move, None)
        return None

    def _settle(self, move: Square, budget: int | None) -> Square:
        self.proven = True
        if budget is not None and (self.counts_moves or budget <= 2):  # 2 is a fork, on any board
            self.length = budget
        return move

    def _after(self, move: Square) -> Position:
        return self.solver.shape.play(self.position, move[0] * self.board.cols + move[1])

    def _squares(self, numbers: list[int]) -> list[Square]:
        return [self.board.squares[number] for number in numbers]


def _explain(study: _Study, move: Square) -> tuple[str, tuple[Square, ...]]:
    """One sentence on why, and the squares that it is about."""
    board, me, you = study.board, MARKS[study.me], MARKS[study.you]
    if study.wins_now:
        return f"{me} completes a line and wins.", board.play(*move).winning_line or ()
    squares = board.place(*move, study.you).winning_line or (move,)  # the line that it blocks
    winner = study.winner_after(move)
    when = f" in {study.length} more move{'s' * (study.length > 1)}" if study.length else ""
    if winner == study.me:
        return f"{me} wins{when or ' from here'}, whatever {you} does.", squares
    if winner == study.you:
        plan = f"but {me} blocks anyway" if study.must_block else f"so {me} plays for time"
        return f"{you} can force a win{when}, {plan}.", squares
    if study.proven and study.must_block:
        return f"{me} has to block, and best play from here is a draw.", squares
    if study.proven:
        return "Best play from here is a draw.", squares
    if study.must_block:
        return f"{me} has to block, but time ran out, so the result is unproven.", squares
    return f"Time ran out, so this move is {me}'s best guess: it is unproven.", squares


perfect_move = PerfectPlayer()

"""What is known about the moves of one position, under the plain rules."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from math import inf

from ..board import Board
from ..tokens import Square, other
from .clock import Clock, OutOfTimeError
from .exact import NEVER, VALUES, Solver
from .position import Position, threats

FEW_SQUARES = 16  # with no more than this left, there is time to find the very shortest win

Values = dict[Square, int | None]
Proof = tuple[tuple[int, int, int], frozenset[int]]  # a board's size, and the keys of won positions


class _MoveCounter(Solver):
    """Every move costs 1 and the budget grows by 1, so the first win found is the shortest."""

    def cost(self, rank: int) -> int:
        return 1

    def budgets(self) -> Iterator[int]:
        return count(1)


class Study:
    """What is known about the moves of one position.

    Each study has a new solver, so its answer depends on neither earlier games nor other threads.
    """

    def __init__(self, board: Board, clock: Clock) -> None:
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

    def obvious_move(self) -> Square | None:
        return self.candidates[0] if self.wins_now or self.must_block else None

    def blocks(self, move: Square) -> bool:
        return move in self.must_block

    def choose(self) -> Square:
        """A best move, if time allows. Each round looks for a win, then checks the defence."""
        if self.wins_now:
            return self._settle(self.candidates[0], 1)
        budgets = self.solver.budgets()
        while True:
            budget, favourite = next(budgets), self.still_standing()[0]
            for rank, move in enumerate(self.candidates):
                if self.can_win(move, self.me, budget - self.solver.cost(rank)):
                    return self._settle(move, budget)
            for safest in self.candidates:
                if not self.can_win(safest, self.you, budget):
                    break
            else:  # all lose, and the favourite held out for the most rounds
                return self._settle(favourite, budget if self.counts_moves else None)
            no_win = all(self.known(move, self.me) is False for move in self.candidates)
            if no_win and self.known(safest, self.you) is False:
                return self._settle(safest, None)

    def value_all(self) -> Values:
        """Value the moves in rounds, so that one hard move does not use up all the time."""
        budgets = self.solver.budgets()
        with suppress(OutOfTimeError):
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

"""Connect Four, searched to the end without making boards.

A set of squares is one whole number. Each column has a bit for each square from the bottom up,
and then a spare bit, so that no line runs on into the next column.
"""

from collections.abc import Callable
from math import inf

from ..board import Board
from ..tokens import ONE, TWO

PROVED = 10**15  # a win scores this plus the squares left empty, so that sooner is better


class Endgame:
    """Alpha-beta for one size of ConnectFour. It calls `tick` at each position."""

    table_size = 400_000  # positions; about 100 MB

    def __init__(self, board: Board, tick: Callable[[], None]) -> None:
        self.tick, self.k, self.height = tick, board.k, board.rows + 1
        inside_out = sorted(range(board.cols), key=lambda j: abs(2 * j + 1 - board.cols))
        self.columns = [(1 << board.rows) - 1 << j * self.height for j in inside_out]
        self.bottom = sum(1 << j * self.height for j in inside_out)
        self.squares = sum(self.columns)
        self.table: dict[tuple[int, int], tuple[float, float]] = {}

    def score(self, board: Board, alpha: float, beta: float) -> float:
        """The score for the side to move, or a bound if it is not between alpha and beta."""
        held = [0, 0, 0]  # by token
        for i, row in enumerate(reversed(board.grid)):
            for j, token in enumerate(row):
                held[token] |= 1 << j * self.height + i
        mine, theirs = held[board.turn], held[ONE + TWO - board.turn]
        return self._search(mine, theirs, self._threats(mine), alpha, beta)

    def _search(self, mine: int, theirs: int, my_threats: int, alpha: float, beta: float) -> float:
        self.tick()
        taken = mine | theirs
        moves, left = (taken + self.bottom) & self.squares, (self.squares ^ taken).bit_count()
        if my_threats & moves:
            return PROVED + left - 1
        danger = self._threats(theirs)
        if must_block := danger & moves:
            moves = must_block if must_block.bit_count() == 1 else 0
        moves &= ~(danger >> 1)  # a mark under a threat would hold up the winning one
        if not moves:
            return -(PROVED + left - 2)
        if left <= 2:
            return 0

        low, high = self.table.get((mine, theirs), (-inf, inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        best = -inf
        for column in self.columns:
            if move := moves & column:
                score = -self._search(theirs, mine | move, danger, -beta, -max(alpha, best))
                best = max(best, score)
                if best >= beta:
                    break
        if len(self.table) >= self.table_size:
            self.table.clear()
        self.table[mine, theirs] = best if best > alpha else low, best if best < beta else high
        return best

    def _threats(self, marks: int) -> int:
        """The squares, empty or not, on which one more mark would make a line."""
        found = 0
        for step in (1, self.height - 1, self.height, self.height + 1):
            behind = [-1]  # the squares with 0, 1, 2... marks in a row behind them
            for _ in range(1, self.k):
                behind.append((behind[-1] & marks) << step)
            ahead = -1
            for enough in reversed(behind):
                found |= enough & ahead
                ahead = (ahead & marks) >> step
        return found & self.squares

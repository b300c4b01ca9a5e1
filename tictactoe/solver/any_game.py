"""Alpha-beta for a game with its own rules. Its proofs rest on the board's own word alone.

A score is for one side. A win is PROVED plus the squares left empty, so that sooner is better,
and a loss is the opposite. A score in between is a guess, unless every game was seen to its end.
"""

from collections import defaultdict
from collections.abc import Callable
from math import inf

from ..board import Board, changed_rules
from ..connect_four import ConnectFour
from ..tokens import ONE, TWO, Square
from .bits import marks_on, plain_lines
from .endgame import PROVED, Endgame
from .position import centre_first


class GameSearch:
    """Searches boards of one size. It calls `tick` at each, and `guess` where it stops early."""

    table_size = 50_000  # boards; about 100 MB on 6×7

    def __init__(
        self, board: Board, tick: Callable[[], None], guess: Callable[[Board], int] | None = None
    ) -> None:
        self.tick, self.guess, self.endgame = tick, guess, Endgame(board, tick)
        # Boards of different games are never equal, so they never share an entry.
        self.table: dict[Board, tuple[int, float, float, Square | None]] = {}
        # The higher a square's merit, the sooner it is tried. At first that favours the centre.
        self.merit: dict[Square, float] = defaultdict(float)
        self.merit.update({square: 1 / (2 + n) for n, square in enumerate(centre_first(board))})

    def solve(self, board: Board) -> int:
        """The value for X."""
        for depth in depths(board):
            if value := self.value(board, depth):
                return value
        return 0

    def value(self, board: Board, depth: int) -> int | None:
        """The value for X, if looking `depth` moves ahead proves it."""
        score = self.score(board, ONE, depth, -1, +1)
        if abs(score) >= PROVED:
            return +1 if score > 0 else -1
        return 0 if board.is_over or depth >= len(board.empty_squares) else None

    def score(self, board: Board, token: int, depth: int, alpha: float, beta: float) -> float:
        """The score for `token`. One that is not strictly between alpha and beta is a bound."""
        self.tick()
        if board.is_over:
            return _final_score(board, token)
        if depth <= 0 and board.empty_squares:
            for_x = self.guess(board) if self.guess else 0
            return for_x if token == ONE else -for_x
        if board.turn == token:
            return self._best(board, depth, alpha, beta)
        return -self._best(board, depth, -beta, -alpha)

    def moves(self, board: Board) -> list[Square]:
        """The moves of an unfinished game, likeliest first."""
        moves = sorted(board.moves, key=self.merit.__getitem__, reverse=True)
        if not moves:
            raise ValueError(f"{board!r} has no moves, and yet its is_over is false.")
        if board.turn not in (ONE, TWO):
            raise ValueError(f"The turn of {board!r} is {board.turn!r}, not ONE or TWO.")
        return moves

    def _best(self, board: Board, depth: int, alpha: float, beta: float) -> float:
        me, left = board.turn, len(board.empty_squares)
        depth = min(depth, left)
        if depth == left and type(board) is ConnectFour:
            return self.endgame.score(board, alpha, beta)
        searched, low, high, favourite = self.table.get(board, (0, -inf, inf, None))
        if searched != depth:
            low, high = -inf, inf
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high

        moves, children = self.moves(board), {}
        for move in moves if depth > 1 else ():  # look for a win on the spot before going deeper
            children[move] = child = after(board, move)
            if child.winner == me and child.is_over:
                return _final_score(child, me)
        best = -inf
        for move in sorted(moves, key=favourite.__ne__) if favourite else moves:
            child = children.get(move) or after(board, move)
            score = self.score(child, me, depth - 1, max(alpha, best), beta)
            if score > best:
                best, favourite = score, move
            if best >= beta:
                self.merit[move] += 1  # what refutes one move often refutes the next
                break

        # Only a finished search gets here, so an interrupt leaves nothing false in the table.
        if len(self.table) >= self.table_size:
            self._forget()
        low, high = best if best > alpha else low, best if best < beta else high
        self.table[board] = depth, low, high, favourite
        return best

    def _forget(self) -> None:
        """Keep the half of the table that took the longest to search."""
        entries = sorted(self.table.items(), key=lambda item: item[1][0])
        self.table = dict(entries[len(entries) // 2 :])


def depths(board: Board) -> list[int]:
    """How far to look in each round. Every move fills a square, so the last round sees the end."""
    left = len(board.empty_squares)
    last_leap = 16 if type(board) is ConnectFour else 8  # cheaper than more rounds would be
    return [*range(2, left - last_leap, 2), left]


def after(board: Board, move: Square) -> Board:
    """The board after a move, or an error if the game's own `play` is beyond a search."""
    child = board.play(*move)
    if not isinstance(child, type(board)):
        raise TypeError(f"{type(board).__name__}.play must return its new board, not {child!r}.")
    if len(child.empty_squares) >= len(board.empty_squares):
        raise ValueError(
            f"Playing {move} on {board!r} leaves no fewer squares empty, so this game might never "
            "end. The solver needs every move to use up a square."
        )
    return child


def _final_score(board: Board, token: int) -> int:
    winner = board.winner
    if not winner:
        return 0
    if winner not in (ONE, TWO):
        raise ValueError(f"The winner of {board!r} is {winner!r}, not ONE, TWO or None.")
    score = PROVED + len(board.empty_squares)
    return score if winner == token else -score


def line_counter(board: Board) -> Callable[[Board], int] | None:
    """A guess for X from the lines still open to each side, if one of the usual lines wins."""
    if changed_rules(board) & {"winner", "winning_line", "lines"}:
        return None
    lines = plain_lines(board.rows, board.cols, board.k)
    worth = [marks**3 for marks in range(len(board.squares) + 1)]

    def guess(board: Board) -> int:
        xs, os = marks_on(board.grid)
        total = 0
        for line in lines:
            if not line & os:
                total += worth[(line & xs).bit_count()]
            elif not line & xs:
                total -= worth[(line & os).bit_count()]
        return total

    return guess

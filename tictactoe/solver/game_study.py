"""What is known about the moves of one position, in a game with other rules."""

from contextlib import suppress
from itertools import chain, islice
from math import inf

from ..board import Board, changed_rules
from ..tokens import Line, Square, other
from ..trees import legal_moves
from .any_game import GameSearch, after, depths, line_counter
from .clock import Clock, OutOfTimeError
from .endgame import PROVED
from .exact import VALUES
from .study import Values


class GameStudy:
    """As `Study`, for a game in which a line may not win, and a square may be out of reach."""

    def __init__(self, board: Board, clock: Clock) -> None:
        self.board, self.me, self.you = board, board.turn, other(board.turn)
        self.clock, self.proven = clock, False
        self.length: int | None = None
        self.glance = GameSearch(board, tick=lambda: None)  # one move ahead, even if time is up
        moves = [] if board.is_over else self.glance.moves(board)
        self.candidates = sorted(moves, key=lambda move: not line_through(board, move, self.you))
        self.children = {move: after(board, move) for move in legal_moves(board)}
        self.values: Values = {
            move: self.glance.value(child, 0) for move, child in self.children.items()
        }
        self.my_win = VALUES[self.me]

    def obvious_move(self) -> Square | None:
        """The only move that does not lose at once, if there is just one."""
        safe = list(islice(filter(self._is_safe, self.candidates), 2))
        return safe[0] if len(safe) == 1 else None

    def blocks(self, move: Square) -> bool:
        others = (rival for rival in self.candidates if rival != move)
        is_threat = line_through(self.board, move, self.you) is not None
        return is_threat and not any(map(self._is_safe, others))

    def choose(self) -> Square:
        """A best move, or else the likeliest. Each round looks further ahead."""
        for move in self.candidates:
            if self.children[move].is_over and self.values[move] == self.my_win:
                self.proven = True
                return move
        search = GameSearch(self.board, self.clock.tick, line_counter(self.board))
        try:
            for depth in depths(self.board):
                best = self._rank(search, depth)
                if abs(best) >= PROVED:
                    break
        except OutOfTimeError:
            return self._likeliest()
        move, self.proven = self.candidates[0], True
        if best == 0:
            self.values[move] = 0
        elif _lines_win(self.board):
            moves_left = len(self.board.empty_squares) - int(abs(best) - PROVED)
            self.length = (moves_left + 1) // 2
        return move

    def value_all(self) -> Values:
        search = GameSearch(self.board, self.clock.tick)
        with suppress(OutOfTimeError):
            for depth in depths(self.board):
                for move, child in self.children.items():
                    if self.values[move] is None:
                        self.values[move] = search.value(child, depth - 1)
        return self.values

    def winner_after(self, move: Square) -> int | None:
        return {self.my_win: self.me, -self.my_win: self.you}.get(self.values[move] or 0)

    def _rank(self, search: GameSearch, depth: int) -> float:
        """Bring the best move to the front, and give its score."""
        best = -inf
        for move in tuple(self.candidates):
            score = search.score(self.children[move], self.me, depth - 1, best, inf)
            # A score below the best is only a bound.
            if score <= -PROVED or score > max(best, PROVED - 1):
                self.values[move] = self.my_win if score > 0 else -self.my_win
            if score > best:
                best = score
                self.candidates.remove(move)
                self.candidates.insert(0, move)
        return best

    def _likeliest(self) -> Square:
        standing = (move for move in self.candidates if self.winner_after(move) != self.you)
        move = next(filter(self._is_safe, chain(standing, self.candidates)), self.candidates[0])
        all_lose = all(self.winner_after(move) == self.you for move in self.candidates)
        self.proven = all_lose or self.winner_after(move) == self.me
        return move

    def _is_safe(self, move: Square) -> bool:
        """Does it neither lose on the spot, nor lose to the next move?"""
        if self.glance.score(self.children[move], self.me, 1, -PROVED, 0) > -PROVED:
            return True
        self.values[move] = -self.my_win
        return False


def _lines_win(board: Board) -> bool:
    """Do the players take turns until one has a line, and so wins?"""
    return changed_rules(board) <= {"moves"}


def line_through(board: Board, move: Square, token: int) -> Line | None:
    """A line with which `token` would win on this square, in a game that is won like that."""
    for line in board.lines if _lines_win(board) else ():
        if move in line and all(board.get(*square) == token for square in line if square != move):
            return line
    return None
